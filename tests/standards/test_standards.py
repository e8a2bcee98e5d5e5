import json
import time
from pathlib import Path

import httpx2
import pydantic
import pytest

from lorewell import InputError
from lorewell.core import builtin
from lorewell.standards.rules.records import ACTION_TYPES
from lorewell.standards.rules.rulebook import rules_in
from tests.support.replies import ids

RULES = [rule for id, item in builtin.items().items() if item.kind == "standards" for rule in rules_in(item)]
PLAINTEXT = """
def create_user(email, password):
    account = User(email=email, password=password)
    db.add(account)
"""
HASHED = PLAINTEXT.replace("=password", "=bcrypt.hashpw(password, bcrypt.gensalt())")
TEAM = """---
language: python
---
# Our standards

## SHOP-1: Use the logger
**Severity:** high
**Paths:** src/**

Printed text is lost in production.

### Bad
```python
print("paid")
```
### Good
```python
log.info("paid")
```
```check
pattern: print($$$)
```

## SEC-005: Evaluation is forbidden
Severity: error
```yaml check python
pattern: eval($$$)
```
"""


def validate(kb, context, action_type="create_endpoint"):
    return kb.call("validate_action", action_type=action_type, context=context)


def broken(reply):
    return [finding["rule_id"] for finding in reply["violations"] + reply["warnings"]]


def review(kb, code, path="src/a.py", **more):
    reply = kb.call("review_code", code=code, file_path=path, **more)
    return reply["score"], reply["approved"], [(comment["rule"], comment["line"]) for comment in reply["comments"]]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_a_starter_rule_judges_its_own_examples(kb, rule):
    action = next(iter(rule.action_types), "create_endpoint")
    assert (rule.problems, bool(rule.good and rule.bad and rule.rationale and rule.suggestion)) == ((), True)
    for example in rule.good:
        assert broken(validate(kb, example.text, action)) == []
    for example in rule.bad if rule.checks else ():
        assert rule.id in broken(validate(kb, example.text, action)), example.text


def test_the_starter_set_covers_every_domain_language_and_action(kb):
    def checked(**where):
        return [rule for rule in kb.call("get_standards", **where)["standards"] if rule["machine_checked"]]

    for domain in ("coding", "security", "workflow", "architecture"):
        assert all(checked(domain=domain, language=language) for language in ("Python", "ts"))
    assert all(checked(action_type=action) for action in ACTION_TYPES)
    assert [rule["rule_id"] for rule in checked(domain="coding", language="python")] == [
        "CODE-001",
        "CODE-002",
        "CODE-003",
    ]


def test_a_plaintext_password_is_refused_and_a_hashed_one_allowed(kb):
    reply = validate(kb, PLAINTEXT)
    (violation,) = reply["violations"]
    assert [violation[key] for key in ("rule_id", "rule_title", "message", "severity", "line")] == [
        *("SEC-001", "Password Hashing", "Password stored in plaintext", "error", 3)
    ]
    assert (reply["allowed"], reply["method"], validate(kb, HASHED)["allowed"]) == (False, "heuristic", True)
    assert "SEC-010" in [rule["rule_id"] for rule in reply["relevant_standards"]]
    assert "SEC-010" in reply["notices"][0]


@pytest.mark.parametrize(
    "fragment",
    [
        "        user = User(password=password)\n        db.add(user)",
        "def create_user(...):\n    db.add(User(password=password))\n    if",
        f"I plan to add this:\n\n```python{PLAINTEXT}```\nThoughts?",
        "@@ -1,2 +1,2 @@\n def f(password):\n-    pass\n+    db.add(User(password=password))\n",
        PLAINTEXT.replace("\n", "\r\n"),
        f"```python3{PLAINTEXT}```",
        "```diff" + PLAINTEXT.replace("\n", "\n+") + "\n```",
        "async create(name: string, password: string) {\n  return this.repo.save({ name, password });\n}",
    ],
)
def test_a_fragment_is_checked(kb, fragment):
    assert broken(validate(kb, fragment)) == ["SEC-001"]


def test_comments_strings_and_removed_lines_trip_nothing(kb):
    code = f'# db.add(User(password=password)); DROP TABLE users\nHELP = """{PLAINTEXT} eval(x)"""\n'
    assert (broken(validate(kb, code, "database_migration")), review(kb, code)) == ([], (100, True, []))
    assert broken(validate(kb, "@@ -1 +1 @@\n-eval(x)\n+parse(x)\n")) == []


@pytest.mark.parametrize("package", [httpx2, pydantic], ids=lambda package: package.__name__)
def test_a_well_kept_codebase_has_no_error(kb, package):
    files = sorted(path for path in Path(package.__file__).parent.rglob("*.py") if path.stat().st_size)
    replies = [kb.call("review_code", code=path.read_text("utf-8"), file_path=path.name) for path in files]
    assert len(files) > 20
    assert [comment for reply in replies for comment in reply["comments"] if comment["severity"] == "error"] == []


def test_the_score_and_approval(kb):
    assert review(kb, "eval(a)\n" * 3) == (70, True, [("SEC-005", 1), ("SEC-005", 2), ("SEC-005", 3)])
    assert review(kb, "eval(a)\n" * 4)[:2] == (60, False)
    assert review(kb, PLAINTEXT) == (75, False, [("SEC-001", 3)])
    assert review(kb, "let a: any;", "a.ts") == (97, True, [("CODE-004", 1)])
    assert review(kb, "eval(a)  # lorewell: allow SEC-005\neval(b)")[2] == [("SEC-005", 2)]
    assert review(kb, "rich\n", "requirements.txt")[2] == [("FLOW-001", 1)]


def test_the_type_of_change_decides_what_is_judged(kb, write):
    code = "def send_receipt(order):\n    eval(order)\n    breakpoint()\n"
    assert review(kb, code, change_type="modify", previous="eval(order)")[2] == [("CODE-003", 3)]
    assert len(review(kb, code, change_type="add", previous="eval(order)")[2]) == 2
    assert review(kb, "@@ -40,1 +40,2 @@\n eval(a)\n+breakpoint()\n")[2] == [("CODE-003", 41)]
    hashing = PLAINTEXT.replace("    account =", "    password = hasher.hash(password)\n    account =")
    assert review(kb, PLAINTEXT, previous=hashing)[2] == [("SEC-001", 3)]
    kb.add(write({"mail.py": code}, "src"))
    assert review(kb, code, "src/mail.py", change_type="delete") == (100, True, [])
    kb.add(write({"checkout.py": "def pay(order):\n    send_receipt(order)\n"}, "src"))
    (comment,) = kb.call("review_code", code=code, file_path="src/mail.py", change_type="delete")["comments"]
    assert (comment["rule"], comment["message"]) == (
        "FLOW-005",
        "send_receipt is still named in checkout.py, as last indexed",
    )


def test_a_review_points_to_related_decisions_and_known_errors(kb):
    for topic in ("Session storage", "Invoice numbering"):
        kb.call("record_decision", topic=topic, decision="Use Redis")
    for message in ("Redis connection timed out", "The printer is out of paper"):
        kb.call("record_error_solution", error_message=message, solution="Retry")
    reply = kb.call(
        "review_code", code="def load_session(id):\n    return redis.connection().get(id)", file_path="a.py"
    )
    assert [decision["topic"] for decision in reply["related_decisions"]] == ["Session storage"]
    assert [error["error_message"] for error in reply["known_errors"]] == ["Redis connection timed out"]


def test_a_teams_file_adds_and_overrides_rules_for_its_project(connect, write):
    shop = connect(project="shop", role="documenter")
    blog = connect(project="blog")
    assert shop.call("kb_index_docs", sources=[write({"standards/code.md": TEAM, "a.md": "x"})])["warnings"][
        0
    ].startswith("standards/code.md: Its rule SEC-005 replaces")
    assert review(shop, "print(1)", "/srv/shop/src/a.py")[0] == 75
    assert review(shop, "print(1)\neval(a)") == (50, False, [("SHOP-1", 1), ("SEC-005", 2)])
    assert (review(shop, "print(1)", "tools/a.py")[2], review(blog, "print(1)\neval(a)")[0]) == ([], 90)
    assert shop.get(".standard/SHOP-1")["title"] == "Use the logger"
    Path("notes/standards/code.md").unlink()
    shop.add("notes")
    assert review(shop, "print(1)")[2] == []


def test_the_owner_overrides_a_starter_rule_or_turns_it_off(kb):
    kb.put(kb.get(".standard/SEC-001")["content"].replace("Severity: error", "Severity: info"), id=".standard/SEC-001")
    assert review(kb, PLAINTEXT)[:2] == (97, True)
    kb.call("tag", id=".standard/SEC-005", tags={"active": False})
    assert review(kb, "eval(a)")[2] == []


def test_plain_standards_without_ids_load_too(kb):
    text = "# Handbook\n\n## Security\n\n### Rotate keys\nEvery quarter.\n\n## UTF-8 names\nSpell words out.\n"
    kb.put(text, title="Handbook", tags={"kind": "standards"})
    own = [rule for rule in kb.call("get_standards")["standards"] if not rule["source"].startswith(".")]
    assert [(rule["rule_id"], rule["domain"], rule["rationale"]) for rule in own] == [
        ("handbook/rotate-keys", "security", "Every quarter."),
        ("handbook/utf-8-names", "coding", "Spell words out."),
    ]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("high", "dire", "not a severity"),
        ("pattern: print($$$)", "kind: nonsense", "not a valid ast-grep rule"),
        ("pattern: print($$$)", "pattern: echo($$$)", "passes its bad example"),
        ("```check\n", "```check cobol\n", "names no language"),
    ],
)
def test_an_unsound_rule_is_refused(kb, old, new, cause):
    with pytest.raises(InputError, match=f"SHOP-1, line 6: .*{cause}"):
        kb.put(TEAM.replace(old, new), tags={"kind": "standards"})


def test_a_files_broken_check_is_reported_and_is_no_pass(kb, write):
    report = kb.add(write({"a.md": TEAM.replace("pattern: print($$$)", "kind: nonsense")}, "standards"))
    assert report["warnings"][0].startswith("a.md: The rule SHOP-1")
    assert review(kb, "x = 1") == (75, False, [("SHOP-1", None)])


def test_search_finds_rules_only_when_asked_for_standards(either):
    assert ids(either.call("kb_search", query="password hashing", index_types=["standards"]))[0] == ".standard/SEC-001"
    assert ids(either.call("kb_search", query="password hashing")) == []


def test_a_model_adds_findings_but_overrules_nothing_and_cites_only_its_rules(connect, model):
    findings = [
        {"rule_id": "SEC-010", "line": 2, "message": "Anyone can call it", "severity": "error"},
        {"rule_id": "MADE-UP", "line": 1, "message": "Invented"},
        {"rule_id": "FLOW-002", "line": 1, "message": "Not among those given"},
    ]
    kb = connect(**model.settings())
    model.reply = json.dumps({"allowed": True, "findings": findings})
    reply = validate(kb, PLAINTEXT)
    assert (reply["method"], reply["allowed"], broken(reply)) == ("llm", False, ["SEC-001", "SEC-010"])
    assert (reply["warnings"][0]["found_by"], validate(kb, HASHED)["allowed"]) == ("model", True)
    assert all(text in model.prompts[0] for text in ("SEC-001: Password Hashing", "create_user"))


@pytest.mark.parametrize("trouble", ["down", "slow", "prose", "another shape"])
def test_when_the_model_fails_the_heuristics_answer_and_say_so(connect, model, trouble):
    model.status = 500 if trouble == "down" else 200
    model.reply = {"prose": "Looks fine.", "another shape": '{"ok": true}'}.get(
        trouble, lambda _: time.sleep(3) or "{}"
    )
    reply = validate(connect(**model.settings(), review_timeout=1 if trouble == "slow" else 30), PLAINTEXT)
    assert (reply["method"], broken(reply)) == ("heuristic", ["SEC-001"])
    assert reply["notices"][0].startswith("Only the heuristics answered.")


@pytest.mark.parametrize("language", ["python", "Python 3.12", "fastapi"])
def test_a_language_is_only_a_hint(kb, language):
    for work in (PLAINTEXT, "We will store the password in plain text"):
        assert not kb.call("validate_action", action_type="auth_change", context=work, language=language)["allowed"]


def test_a_change_to_a_long_file_brings_the_decisions_on_what_it_touches(kb):
    for topic in ("Session storage", "Invoice numbering"):
        kb.call("record_decision", topic=topic, decision="Use Redis")
    before = "invoice = numbering()\n" + "pass\n" * 1_000 + "session = storage()\n"
    reply = kb.call("review_code", code=before + "session.clear()\n", previous=before, file_path="a.py")
    assert [decision["topic"] for decision in reply["related_decisions"]] == ["Session storage"]
