"""When work has passed, has failed, or is unchecked."""

import json
import sys

import pytest

from lorewell.standards.checking import model_review
from tests.standards.forbidding import forbid, places, review

TOO_DEEP = "total = a" + ".b()" * sys.getrecursionlimit()


@pytest.fixture
def kb(kb):
    return forbid(kb)


def outcome(reply):
    return reply["verdict"], reply["approved"], reply["score"]


def validate(kb, context, action_type="auth_change", **more):
    return kb.call("validate_action", action_type=action_type, context=context, **more)


def test_a_reply_names_the_rules_that_ran_and_those_that_could_not(kb):
    in_python = review(kb, "total = 1", "a.py")
    in_go = review(kb, "total := 1", "a.go")
    assert outcome(in_python) == outcome(in_go) == ("passed", True, 100)
    assert {"NO-1", "NO-2"} <= set(in_python["checked_rules"])
    assert ("NO-1" in in_go["checked_rules"], "NO-2" in in_go["checked_rules"]) == (True, False)
    assert ("NO-1" in in_go["unchecked_rules"], "NO-2" in in_go["unchecked_rules"]) == (False, True)


@pytest.mark.parametrize(
    ("path", "code", "why"),
    [
        ("a.rb", "forbidden(x)", "no rule has a check for ruby"),
        ("ci.yml", "run: forbidden(x)", "no rule has a check for yaml"),
        ("README.md", "Call it so:\n```python\nx = f(1)\n```\n", "it is in no language that the checks read"),
        ("", "This is only a sentence.", "it is in no language that the checks read"),
        ("", "@@ -1 +1 @@\n+x = f(1)\n@@ -9 +9 @@\n+puts the name", "it is in no language that the checks read"),
        ("a.py", "def f(:", "it does not parse at line 1"),
        ("", "def f(:", "it does not parse at line 1"),
        ("a.py", "def f():\nreturn 1", "it does not parse at line 2"),
        ("a.go", "func f() {", "it does not parse at line 1"),
        ("a.java", "int x = 1", "it does not parse at line 1"),
        ("", "```python\nx = f(1)\n```\n```ruby\nputs x\n```", "no rule has a check for ruby"),
    ],
)
def test_what_no_check_could_read_is_unchecked(kb, path, code, why):
    reply = review(kb, code, path)
    assert (outcome(reply), reply["comments"]) == (("unchecked", False, 0), [])
    assert (reply["files"][0]["why_unchecked"], reply["notices"][0]) == (why, f"Not checked, since {why}.")


def test_a_pattern_passes_only_the_files_that_its_rule_names(kb):
    kb.call("record_decision", topic="Wording", decision="No blame", check="```check text\nblame\n```")
    assert review(kb, "Be kind.", "README.md")["verdict"] == "unchecked"
    assert review(kb, "We blame them.", "README.md")["verdict"] == "failed"
    assert review(kb, "rich==14.0\n", "requirements.txt")["verdict"] == "passed"
    assert validate(kb, "rich==14.0", "add_dependency")["verdict"] == "passed"
    assert validate(kb, "Add a library for dates", "add_dependency", file_path="package.json")["verdict"] == "unchecked"


def test_sql_passes_only_by_a_teams_own_rule(kb):
    assert (
        validate(kb, "GRANT ALL ON *.* TO PUBLIC;", "database_migration", file_path="1.sql")["verdict"] == "unchecked"
    )
    assert validate(kb, "ALTER TABLE a ADD b text;", "database_migration")["verdict"] == "unchecked"
    assert review(kb, "DROPP TABEL ((( users", "migrations/1.sql", change_type="add")["verdict"] == "unchecked"
    kb.put("## DB-1: No grants\n- Paths: *.sql\n```check text\ngrant\n```", tags={"kind": "standards"})
    assert review(kb, "ALTER TABLE a ADD b text;", "migrations/1.sql")["verdict"] == "passed"


@pytest.mark.parametrize(
    ("path", "text", "verdict"),
    [
        ("package.json", '{"name": "a"}', "passed"),
        ("package.json", '{"name": "a",}', "failed"),
        ("tsconfig.json", '{"url": "http://a", // A comment\n"b": [1,],}', "passed"),
        ("tsconfig.json", '{"b": [1', "unchecked"),
    ],
)
def test_json_that_does_not_parse_never_passes(kb, path, text, verdict):
    kb.put("## JS-1: No blame\n- Paths: *.json\n```check text\nblame\n```", tags={"kind": "standards"})
    assert review(kb, text, path, change_type="add")["verdict"] == verdict


@pytest.mark.parametrize("plan", ["Approach: unsigned\nExpiry: never", "auth: off\nverify_ssl: false", "Plan: skip"])
def test_labelled_lines_are_not_code(kb, plan):
    replies = [validate(kb, plan), validate(kb, plan, file_path="auth.py"), review(kb, plan)]
    assert [reply["verdict"] for reply in replies] == ["unchecked"] * 3


@pytest.mark.parametrize(
    ("code", "language"),
    [
        ('system($_GET["x"]);', "php"),
        ("User.where(\"name = '#{name}'\")", "ruby"),
        ("strcpy(buf, argv[1]);", "c"),
        ('Process.Start("sh", name);', "csharp"),
    ],
)
def test_code_with_the_marks_of_another_language_is_unchecked(kb, code, language):
    assert review(kb, code)["files"][0]["why_unchecked"] == f"no rule has a check for {language}"


def test_a_pass_on_a_guessed_language_says_so(kb):
    guessed = "The language was guessed to be python. If it is not, give file_path."
    code = 'def f(a):\n    return f"#{a[:size]}"'
    assert guessed in review(kb, code)["notices"]
    assert guessed not in review(kb, code, "a.py")["notices"] + validate(kb, code, language="python")["notices"]
    assert review(kb, 'return "<b>" + names[0]')["verdict"] == "passed"


@pytest.mark.parametrize(
    "code",
    [
        "export const A = () => <p>Terms & Conditions :)</p>;",
        "const é = <p>Q&A: see (https://x.org/faq) — é &</p>;",
        'const a = b && <a href="/x?a=1&b=2">&nbsp;</a>;',
        'export type * from "./a";',
    ],
)
def test_valid_typescript_that_the_grammar_lacks_is_checked(kb, code):
    assert review(kb, code, "a.tsx", whole_file=True)["verdict"] == "passed"
    assert places(review(kb, f"{code}\nforbidden(a & b);", "a.jsx", whole_file=True)) == [("a.jsx", 2)]
    assert outcome(review(kb, f"{code}\nfunction f() {{\n", "a.tsx", whole_file=True))[1] is False


def test_a_reply_lists_only_the_gravest_of_very_many_findings(kb):
    code = "breakpoint()\n" * 399 + "forbidden(a)\n"
    reply = review(kb, code, "a.py")
    assert (places(reply), len(reply["comments"]) < 400) == ([("a.py", 400)], True)
    assert reply["notices"][0].startswith(f"Only the gravest {len(reply['comments'])} of 400 findings are listed.")
    validation = validate(kb, code, file_path="a.py")
    assert len(validation["violations"] + validation["warnings"]) == len(reply["comments"])


def test_a_fault_that_two_readings_find_is_reported_once(kb):
    comments = review(kb, 'eval(request.args["x"])')["comments"]
    assert [(each["rule"], each["severity"]) for each in comments] == [("SEC-005", "error")]


def test_the_notices_do_not_gainsay_a_finding_or_blame_the_rules_for_bad_syntax(kb):
    reply = validate(kb, "stop checking JWT signatures")
    assert ("SEC-008" in reply["checked_rules"], "SEC-008" in reply["unchecked_rules"]) == (True, False)
    assert reply["notices"][0] == "Not fully checked, since no check can show that a plan in words is sound."
    assert review(kb, "def f(:")["notices"] == ["Not checked, since it does not parse at line 1."]


def test_nothing_passes_when_every_rule_is_off(kb):
    ids = [f".standard/{rule['rule_id']}" for rule in kb.call("get_standards")["standards"]]
    kb.call("tag", items=ids, tags={"active": False})
    reply = review(kb, "forbidden(x)", "a.py")
    assert (outcome(reply), reply["notices"]) == (("unchecked", False, 0), ["Not checked, since no rule is in force."])


def test_a_deletion_is_checked_only_where_the_code_is_indexed(kb, write):
    code = "def send(order):\n    return order\n"
    assert review(kb, code, "shop/mail.py", change_type="delete")["verdict"] == "unchecked"
    kb.add(write({"mail.py": code, "cart.py": "total = 1"}, "shop"))
    assert review(kb, code, "shop/mail.py", change_type="delete")["checked_rules"] == ["FLOW-005"]
    assert review(kb, code, "blog/post.py", change_type="delete")["verdict"] == "unchecked"
    assert review(kb, "LIMIT = 3", "shop/mail.py", change_type="delete")["verdict"] == "unchecked"


def test_an_error_fails_code_that_does_not_all_parse(kb):
    assert outcome(review(kb, "forbidden(x)\ndef f(:", "a.py")) == ("failed", False, 75)


@pytest.mark.parametrize(
    ("path", "code", "line"),
    [
        ("a.py", "import os\ndef f(:\n    pass\n", 2),
        ("a.py", "def f():\n    a = 1\n  b = 2\n", 3),
        ("a.py", "x = f'{a}'\nprint 'old'\n", 2),
        ("a.py", "x = f'{a}' +\n", 1),
        ("a.py", 'open(mode="rt", path)\n', 1),
        ("a.py", 'f(a=1, "t", "b")  # type A = B\n', 1),
        ("a.py", 'x = f"{a!z}"\n', 1),
        ("a.py", 'x = f"{a}\n', 1),
        ("a.py", "def f(a=1, b): return f\"{a['x']:#x}\"\n", 1),
        ("a.py", "try:\n    f()\nexcept ValueError, e:\n    raise\n", 3),
        ("a.py", "try:\n    f()\nexcept KeyError, OSError as error:\n    raise\n", 3),
        ("a.py", "f(a=1, 2)\ntype Pair = tuple\n", 1),
        ("a.ts", "let a = 1;\nfunction f( {\n}\n", 2),
        ("a.js", "let a = 1;\nconst b = ;\n", 2),
        ("a.go", "package a\n\nfunc f() {\n\tg()\n", 3),
        ("a.go", "package a\n\nfunc f() {\n\tx :=\n}\n", 4),
        ("A.java", "class A {\n  void f() {\n    int x = 1\n  }\n}\n", 3),
        ("a.rs", "fn f<'a>(x: &'a str) {\n    g(x;\n}\n", 2),
        ("a.ts", "let a;\n<<<<<<< HEAD\na = 1;\n=======\na = 2;\n>>>>>>> other\n", 2),
    ],
)
def test_a_whole_file_that_does_not_parse_fails(kb, path, code, line):
    for saying_whole in ({"change_type": "add"}, {"whole_file": True}):
        reply = review(kb, code, path, **saying_whole)
        assert outcome(reply) == ("failed", False, 0)
        assert [(each["rule"], each["line"]) for each in reply["comments"]] == [("SYNTAX", line)]
    assert review(kb, code, path, change_type="add", whole_file=False)["verdict"] == "unchecked"


def test_the_text_of_an_indexed_file_is_whole_and_one_broken_before_is_unchecked(kb, write):
    kb.add(write({"a.py": "def f(:\n"}, "shop"))
    assert review(kb, "def f(:\n", "shop/a.py")["verdict"] == "failed"
    assert review(kb, "def f(:\nx = 1", "b.py", previous="def f(:", whole_file=True)["verdict"] == "unchecked"
    assert review(kb, "def f(:\nx = 1", "b.py", previous="x = 1", whole_file=True)["verdict"] == "failed"


@pytest.mark.parametrize(
    ("path", "code", "verdict"),
    [
        ("a.py", "def f[T = int](a: T): ...\n", "unchecked"),
        ("a.py", 'pattern = "\\d"\n', "passed"),
        ("a.py", "{% if database %}\nimport sqlite3\n{% endif %}\n", "unchecked"),
        (
            "a.js",
            "// @flow\nopaque type Id = string;\nfunction f(a: ?string): {| b: number |} { return g(/[(]/); }\n",
            "unchecked",
        ),
        ("a.go", "package a\n\nvar p = new(1 + 2)\n", "unchecked"),
        ("a.rs", 'fn f() {\n    let a = r"";\n    m! { a = ; }\n}\n', "passed"),
        ("head.c", "for (;;) {\n", "unchecked"),
        ("a.c", "#if A\nvoid f() {\n#else\nvoid f(int a) {\n#endif\n}\n", "unchecked"),
    ],
)
def test_valid_code_that_a_parser_rejects_is_no_error(kb, path, code, verdict):
    reply = review(kb, code, path, whole_file=True)
    assert (reply["verdict"], reply["comments"]) == (verdict, [])


@pytest.mark.parametrize(
    ("code", "since"),
    [
        ("type Pair[T] = tuple[T, T]", (3, 12)),
        ("def first[T](a: list[T]) -> T: ...", (3, 12)),
        ('a = f"{b["c"]}"', (3, 12)),
        ('a = g(f"{b["("]}")', (3, 12)),
        ("a = f\"{'\\n'.join(b)}\"", (3, 12)),
    ],
)
def test_a_later_python_is_checked_with_a_notice_that_its_syntax_is_not(kb, code, since):
    reply = review(kb, f"size = 1\n{code}\n", "a.py", whole_file=True)
    has_notice = any("the syntax is not confirmed from line 2 on" in notice for notice in reply["notices"])
    assert (outcome(reply), has_notice) == (("passed", True, 100), sys.version_info < since)
    assert places(review(kb, f"{code}\nforbidden(a)\n", "a.py", whole_file=True)) == [("a.py", 2)]


@pytest.mark.parametrize(
    ("path", "code", "is_allowed"),
    [
        ("a.py", 'a = "it\'s"; forbidden(a)  # lorewell: allow NO-1', True),
        ("a.rs", "fn f<'a>() { forbidden(a); } // lorewell: allow NO-2, NO-1", True),
        ("a.py", 'a = """\n# lorewell: allow NO-1\n"""; forbidden(a)', False),
        ("a.py", 'a = """\n# lorewell: allow NO-1\n"""; forbidden(a)\ndef f(:', False),
        ("a.py", 'a = """\n# lorewell: allow NO-1 """; forbidden(a)', False),
        ("a.ts", "const a = `\n// lorewell: allow NO-1\n${forbidden(b)}`;", False),
    ],
)
def test_only_a_real_comment_allows_a_finding(kb, path, code, is_allowed):
    assert (places(review(kb, code, path)) == []) == is_allowed


FRAGMENTS = [
    ("a.py", "python", "        a = 1\n        forbidden(a)\n    return a"),
    ("a.py", "python", "    except KeyError:\n        forbidden(a)"),
    ("a.ts", "typescript", "async save(name: string) {\n  return forbidden(name);\n}"),
    ("a.tsx", "tsx", "const page = (\n  <b>{forbidden(a)}</b>\n);"),
    ("a.go", "go", "a, err := load()\nforbidden(a, err)"),
    ("A.java", "java", "public Shop(String name) {\n  forbidden(name);\n}"),
    ("A.java", "java", "@Override public void save(String name) {\n  forbidden(name);\n}"),
    ("a.rs", "rust", "fn save() {\n    forbidden(a);\n}"),
    ("a.rs", "rust", "let mut a = load()?;\nforbidden(&a)"),
]


@pytest.mark.parametrize(("path", "language", "code"), FRAGMENTS)
def test_an_ordinary_fragment_is_checked_with_its_path_or_without(kb, path, language, code):
    harmless = code.replace("forbidden", "keep")
    for given in (path, ""):
        assert places(review(kb, code, given)) == [(given, 2)]
        reply = review(kb, harmless, given)
        assert (reply["verdict"], reply["files"][0]["language"]) == ("passed", language)


@pytest.mark.parametrize("language", ["Go", "java", "rs"])
def test_a_named_language_is_tried_first_but_is_only_a_hint(kb, language):
    assert validate(kb, "banned(a);", language=language)["verdict"] == "passed"
    assert validate(kb, "def f():\n    banned(a)", language=language)["verdict"] == "failed"
    assert validate(kb, "Move the login form to its own page", language=language)["files"][0]["language"] is None


def test_a_components_script_is_checked_and_its_markup_is_not(kb):
    component = '<template>\n  <b v-html="a" />\n</template>\n<script setup lang="ts">\nforbidden(a);\n</script>\n'
    assert places(review(kb, component, "a.vue")) == [("a.vue", 5)]
    assert review(kb, component.replace("forbidden", "keep"), "a.svelte", whole_file=True)["verdict"] == "unchecked"


def test_what_the_model_has_read_is_checked_unless_it_does_not_parse(connect, model):
    kb = connect(**model.settings())
    model.reply = json.dumps({"findings": []})
    assert outcome(review(kb, "puts name", "a.rb")) == ("passed", True, 100)
    assert validate(kb, "Move the login form to its own page")["verdict"] == "passed"
    assert review(kb, "puts name\n" * (model_review.MOST_READ // 5), "a.rb")["verdict"] == "unchecked"
    assert review(kb, TOO_DEEP, "a.ts")["verdict"] == "unchecked"
    assert review(kb, "def f(:", "a.py")["verdict"] == "unchecked"
    model.reply = "Looks fine."
    assert review(kb, "puts name", "a.rb")["verdict"] == "unchecked"


def test_a_plan_is_allowed_but_unchecked_even_beside_sound_code(kb):
    for plan in ("Move the login form to its own page", "Move the login form, so:\n```python\nshow(form)\n```"):
        reply = validate(kb, plan)
        assert (reply["verdict"], reply["allowed"]) == ("unchecked", True)
    assert validate(kb, "```python\nshow(form)\n```")["verdict"] == "passed"


def test_a_plan_brings_the_rules_and_the_standing_decisions_that_it_is_about(either):
    either.put("## PAY-1: Refunds\nA refund goes back to the card that paid.", tags={"kind": "standards"})
    old = either.call("record_decision", topic="JWT algorithm", decision="Sign with HS256")["id"]
    either.call("record_decision", topic="Token signing", decision="Sign with RS256", supersedes=[old])
    either.call("record_decision", topic="Invoice numbering", decision="Count up each year")
    reply = validate(either, "Tidy the page. Stop checking JWT signatures. Send each refund by cheque.", "file_upload")
    assert [decision["topic"] for decision in reply["related_decisions"]] == ["Token signing"]
    nearest = reply["relevant_standards"][:4]
    assert "PAY-1" in [rule["rule_id"] for rule in nearest]
    assert any("Token" in rule["rule_title"] for rule in nearest)


def test_a_plan_finds_a_rule_by_meaning_in_an_empty_store(hybrid):
    reply = validate(hybrid, "Save each user's passphrase unencrypted", "file_upload")
    assert "SEC-001" in [rule["rule_id"] for rule in reply["relevant_standards"][:3]]


def test_a_plan_that_quotes_code_is_still_a_plan(kb):
    kb.call("record_decision", topic="Refunds", decision="Only to the card that paid")
    reply = validate(kb, "Call pay(order, cheque=True) for refunds")
    assert (reply["verdict"], [each["topic"] for each in reply["related_decisions"]]) == ("unchecked", ["Refunds"])


def test_code_that_is_too_deep_to_follow_is_unchecked(kb):
    reply = review(kb, TOO_DEEP, "a.ts")
    assert (reply["verdict"], reply["notices"][0]) == (
        "unchecked",
        "Not checked, since it is nested too deeply for some checks.",
    )


def test_a_method_or_a_function_that_is_added_to_a_file_is_a_fragment(kb, write):
    def verdict(code, path):
        return kb.call("review_code", code=code, file_path=path, change_type="add")["verdict"]

    kb.add(write({"store.py": "import os\n\n\ndef load():\n    return os.getcwd()\n"}, "src"))
    assert verdict("    async def load(self, key):\n        return await self.cache.get(key)\n", "new.py") == "passed"
    assert (verdict("def save(:\n", "store.py"), verdict("def save(:\n", "new.py")) == ("unchecked", "failed")


def test_the_cases_of_a_switch_and_the_fields_of_a_record_are_checked(kb):
    fragments = {
        "a.ts": '    case "add":\n      return eval(req.query.sum);\n',
        "a.go": "\tcase <-ctx.Done():\n\t\treturn ctx.Err()\n",
        "a.rs": "        Some(x) => x + 1,\n        None => 0,\n",
        "a.py": '    "timeout": 30,\n    "retries": 2,\n',
    }
    verdicts = [kb.call("review_code", code=code, file_path=path)["verdict"] for path, code in fragments.items()]
    assert verdicts == ["failed", "passed", "passed", "passed"]


def test_switches_that_name_no_file_can_fail_but_not_pass(kb):
    settings = ["AUTH_ENABLED=false", "[server]\nauth.enabled = false", "session.verify = False"]
    replies = [kb.call("validate_action", action_type="auth_change", context=text) for text in settings]
    assert [reply["verdict"] for reply in replies] == ["unchecked", "unchecked", "failed"]
