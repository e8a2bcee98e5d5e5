import json

import pytest

from lorewell import DeniedError, InputError, NotFoundError
from lorewell.evidence.shapes import Shapes
from tests.support.replies import ids

pytestmark = pytest.mark.databases

AUTH = """import time

LIFETIME = 30


def refresh_token(user, scopes):
    if user.expired and not user.banned:
        return issue(user, 'refresh', scopes)
    return None


class Session:
    def close(self):
        self.open = False
"""
REFORMATTED = """def refresh_token(
    user,
    scopes,
):
    \"\"\"Issue another.\"\"\"
    if (
        user.expired
        and not user.banned  # or anyone could
    ):
        return issue(
            user, "refresh", scopes,
        )
    return None
"""
FUNCTION = AUTH[AUTH.index("def ") : AUTH.index("\n\nclass")]
HTTPX = """```python bad
import requests
```

```python good
import httpx  # not requests
```

```check python
any: [{pattern: import requests}, {pattern: from requests import $$$}]
```"""


@pytest.fixture
def index(change):
    change({"src/auth.py": AUTH})
    return change


def states(kb, id="n"):
    return {each["evidence"]: each["state"] for each in kb.call("list_evidence", id=id)["results"]}


@pytest.mark.parametrize("home", ["src/a_tokens.py", "src/tokens.py"], ids=["indexed before", "indexed after"])
def test_a_decision_survives_reformatting_and_a_move_but_not_new_logic(kb, index, git, home, monkeypatch):
    def commit(files):
        index(files)
        git("-C", "repo", "add", ".")
        git("-C", "repo", "commit", "-m", "Change")

    git("init", "repo")
    commit({})
    id = kb.call(
        "record_decision", topic="Tokens", decision="Never refresh a banned user", evidence="src/auth.py::refresh_token"
    )["id"]
    commit({"src/auth.py": AUTH.replace(FUNCTION, REFORMATTED).replace("False", "None").replace("\n", "\r\n")})
    assert states(kb, id) == {"src/auth.py::refresh_token": "fresh"}
    commit({"src/auth.py": AUTH.replace(FUNCTION, ""), home: f"import os\n\n{REFORMATTED}"})
    assert (states(kb, id), kb.call("stale")["count"]) == ({f"{home}::refresh_token": "fresh"}, 0)
    commit({home: REFORMATTED.replace("and not user.banned", "or user.banned")})
    (found,) = kb.call("stale")["results"]
    changed = [line for line in found["stale"][0]["diff"].split("\n") if line[0] in "+-"]
    assert (found["id"], changed) == (
        id,
        ["-        and not user.banned  # or anyone could", "+        or user.banned  # or anyone could"],
    )
    git("-C", "repo", "checkout", "HEAD~1")
    index({})
    assert kb.call("stale")["count"] == 0


@pytest.mark.parametrize(
    ("evidence", "old", "new", "expected"),
    [
        ("auth.py:7-8", "import time\n", "import os\nimport time\n", {"src/auth.py:8-9": "fresh"}),
        ("auth.py#L7-L8", FUNCTION, REFORMATTED, {"src/auth.py:11-16": "fresh"}),
        ("auth.py:8", "scopes)\n    return", "scopes, 1)\n    return", {"src/auth.py:8": "changed"}),
        ("auth.py:8", "scopes)\n    return", "scopes)\n        log()\n    return", {"src/auth.py:8": "fresh"}),
        ("auth.py:7-9", "    return None", "        return None", {"src/auth.py:7-9": "changed"}),
        ("auth.py:14", "False", "False or self.open", {"src/auth.py:14": "changed"}),
        ("auth.py:14", "self.open = False", "was = self.open = False", {"src/auth.py:14": "changed"}),
        ("auth.py:9", "    return None\n", "", {"auth.py:9": "removed"}),
        ("auth.py::LIFETIME", "30", "30 * 2", {"src/auth.py::LIFETIME": "changed"}),
        ("auth.py::Session::close", "class Session", "class Visit", {"src/auth.py::Visit.close": "fresh"}),
        ("close", "    def close", "    @cached\n    def close", {"src/auth.py::Session.close": "changed"}),
        ("refresh_token()", "def refresh_token", "def renew", {"src/auth.py::renew": "renamed"}),
        ("src/auth.py", "'refresh'", '"refresh"', {"src/auth.py": "fresh"}),
        ("src/auth.py", "'refresh'", "'re fresh'", {"src/auth.py": "changed"}),
    ],
)
@pytest.mark.one_case_on_postgres
def test_what_an_edit_does_to_evidence(kb, index, evidence, old, new, expected):
    kb.put("It holds.", id="n", evidence=evidence)
    index({"src/auth.py": AUTH.replace(old, new)})
    assert states(kb) == expected


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("language", "text", "same", "other"),
    [
        (
            "typescript",
            "const f = x => g('a', x)",
            'export const f = (x) =>\n  g("a", x,);',
            "const f = x => g(x, 'a')",
        ),
        ("python", "x = (a + b) * c", "x = ((a + b)\n  * c)", "x = a + b * c"),
        ("python", "f(a, b)", "f(a, (b))", "f((a, b))"),
        ("go", "func f() { a(); b() }", "func f() {\n\ta() // first\n\tb()\n}", "func f() { b(); a() }"),
        ("rust", "fn f(a: u8) -> u8 { a }", "fn f(\n    a: u8,\n) -> u8 {\n    a\n}", "fn f(a: u8) -> u8 { !a }"),
        ("yaml", "a: 'x'\nb: 1", 'a:  "x"\n\nb: 1', "a: 'x'\nb: 10"),
        ("python", "x = f'{a+1}\\xA0' 'b'", 'x = f"{a + 1}\\xa0b"', "x = f'{a+1}\\xA0' 'B'"),
        ("python", "strip('')", 'strip("")', "strip('\"')"),
        ("python", "a, = rows", "(a,) = rows", "a = rows"),
        ("python", "for (a) in b: c", "for a in b: c", "for a, in b: c"),
        ("python", "table[a,]", "table[\n    a,\n]", "table[a]"),
        ("python", "class A(): b", "class A: b", "class A(B): b"),
        ("python", "x = 1_000 * .50", "x = 1000 * 0.5", "x = 1000 * 0.05"),
        ("python", "x = 1.", "x = 1.0", "x = 1"),
        ("python", r"match('\d\\w')", r"match(r'\d\w')", r"match(r'\d\\w')"),
        ("python", r"x = '\n'", r'x = "\n"', r"x = r'\n'"),
        ("python", r"x = '\x4AB'", r"x = '\x4aB'", r"x = '\x4ab'"),
        ("python", "x = f'{a+1: d}'", "x = f'{a + 1: d}'", "x = f'{a + 1:d}'"),
        ("python", "x = f\"{', '.join( a )}\"", "x = f\"{', '.join(a)}\"", "x = f\"{','.join(a)}\""),
        ("python", "x = f'{a}' '{b}'", "x = f'{a}{{b}}'", "x = f'{a}{b}'"),
        ("python", "return x", "return (x)", "return x,"),
        ("tsx", "x = <p k={{'a':1}}>a <b/></p>", 'x = <p k={{a: 1}}>a{" "}\n<b/></p>', "x = <p k={{a: 1}}>a <i/></p>"),
        ("typescript", "type A = B | C", "type A =\n  | B\n  | C;", "type A = B & C"),
        ("rust", "fn f() { g() }", "fn f() {\n g()\n}", "fn f() { g(); }"),
        ("bash", 'rm "$a"', 'rm  "$a"', "rm '$a'"),
        ("yaml", "a:\n  b: 1\n  c: 2", "a:\n    b: 1\n    c: 2", "a:\n  b: 1\nc: 2"),
        (None, "One two three.", "One two\nthree.", "One two four."),
    ],
)
def test_only_layout_keeps_a_shape(language, text, same, other):
    first, second, third = (Shapes(each, language).of(0, 99) for each in (text, same, other))
    assert first == second != third


def test_lines_are_followed_to_another_file_and_a_copy_does_not_hide_a_change(kb, index):
    kb.put("lines", id="lines", evidence="auth.py:7-8")
    index({"src/auth.py": "x = 1\n", "src/b.py": "\n\n" + FUNCTION})
    assert states(kb, "lines") == {"src/b.py:4-5": "fresh"}
    kb.put("name", id="name", evidence="refresh_token")
    index({"src/copy.py": FUNCTION})
    index({"src/b.py": FUNCTION.replace("not ", "")})
    assert (states(kb, "lines"), states(kb, "name")) == (
        {"src/b.py:2-3": "changed"},
        {"src/b.py::refresh_token": "changed"},
    )


def test_a_vanished_file_makes_it_stale_until_it_returns(kb, index):
    kb.put("It holds.", id="n", evidence="auth.py::refresh_token")
    index({"src/auth.py": None})
    assert kb.get("n")["stale"][0]["diff"].split("\n")[1] == "-def refresh_token(user, scopes):"
    index({"src/auth.py": AUTH})
    assert kb.get("n")["stale"] == []


def test_only_unambiguous_names_in_backticks_count(kb, index):
    index({"src/other.py": "def close(): pass\ndef spare(): pass", "lib/other.py": "x = 1"})
    kb.put("text", id="nothing")
    kb.put("`refresh_token()`, `close`, `other.py`, `nothing`, `lib/other.py` and\n```\n`spare`\n```", id="n")
    assert list(states(kb)) == ["lib/other.py", "src/auth.py::refresh_token"]
    kb.put("`close` in `src/auth.py`", id="n")
    assert list(states(kb)) == ["src/auth.py::Session.close"]
    index({"src/auth.py": AUTH.replace("False", "True")})
    kb.call("append", id="n", text="An edit is no confirmation.")
    assert list(states(kb).values()) == ["changed"]


@pytest.mark.parametrize(
    ("evidence", "error", "message"),
    [
        ("src/auth.py::refresh_tokn", NotFoundError, "Did you mean 'refresh_token'"),
        ("src/absent.py::f", NotFoundError, "Add its file first"),
        ("src/auth.py:9-99", InputError, "lines 1 to 14"),
        ("src/auth.py:4", InputError, "blank"),
        ("n", InputError, "its own evidence"),
    ],
)
def test_bad_evidence_is_refused_and_nothing_is_saved(kb, index, evidence, error, message):
    with pytest.raises(error, match=message):
        kb.put("text", id="n", evidence=evidence)
    assert kb.get("n") == {}


def test_every_view_shows_the_mark_until_it_is_confirmed(kb, index, cli, connect):
    cited = {"evidence": ["auth.py::LIFETIME"]}
    kb.put("Quinces keep for a month.", id="n", **cited)
    kb.call("record_decision", topic="Quinces", decision="Keep them", **cited)
    kb.call("record_error_solution", error_message="Quinces rot", solution="Wait", **cited)
    path = kb.call("docs_write", filename="q.md", doc_type="api", title="Quinces", content="Keep.", **cited)["path"]
    index({"src/auth.py": AUTH.replace("30", "7")})
    answer = kb.ask("quinces month")
    views = [
        *(kb.call(name, query="quinces")["results"][0] for name in ("find", "kb_search")),
        kb.call("check_decision", topic="quinces")["decisions"][0],
        kb.call("search_error", error_message="Quinces rot")["results"][0],
        *(kb.call("docs_read", path=path), kb.get("n"), answer["citations"][0]),
    ]
    assert all("-LIFETIME = 30\n+LIFETIME = 7" in view["stale"][0]["diff"] for view in views)
    assert "(stale: src/auth.py::LIFETIME was changed)" in answer["answer"]
    assert cli("stale").stdout.count("+LIFETIME = 7") == 4
    with pytest.raises(DeniedError):
        connect(role="reader").call("confirm", id="n")
    assert json.loads(cli("confirm", "n", "--json").stdout)["cleared"][0]["state"] == "changed"
    assert (kb.get("n")["stale"], kb.call("stale")["count"]) == ([], 3)
    index({"src/auth.py": AUTH})
    assert ids(kb.call("stale")) == ["n"]


def test_a_correction_travels_to_what_cites_the_item(kb):
    kb.put("# Limits\n\nTen a minute.\n\n# Other\n\nText.", id="old")
    kb.put("So wait six seconds.", id="n", evidence="old#limits")
    kb.call("append", id="old", text="More, elsewhere.")
    assert states(kb) == {"old#Limits": "fresh"}
    kb.put("Twenty a minute.", id="new", tags={"supersedes": "old"}, evidence="old")
    assert [(hit["id"], hit["stale"][0]["superseded_by"]) for hit in kb.call("stale")["results"]] == [("n", "new")]
    kb.call("confirm", id="n")
    assert kb.call("stale")["count"] == 0
    kb.put("Thirty a minute.", id="newer", tags={"supersedes": "new"})
    assert kb.get("n")["stale"][0]["superseded_by"] == "newer"
    kb.call("delete", id="old")
    assert [(each["state"], each["diff"]) for each in kb.get("n")["stale"]] == [("deleted", "")]
    assert kb.call("confirm", id="n")["evidence"] == []


def test_a_diff_is_as_hidden_as_its_project(kb, connect):
    kb.put("rate = 1", id="pay.py", tags={"kind": "code", "project": "secret"})
    kb.put("Pay is fair.", id="n", evidence="pay.py")
    kb.put("rate = 2", id="pay.py")
    outsider = connect(projects=["shop"])
    assert (kb.call("stale")["count"], outsider.call("stale")["count"], states(outsider)) == (1, 0, {})


def test_a_decision_stops_a_commit_until_it_is_superseded(kb, cli, git, write):
    decided = {"topic": "HTTP client", "rationale": "One client for sync and async"}
    id = kb.call("record_decision", decision="Use httpx, not requests", check=HTTPX, paths=["src/**"], **decided)["id"]
    git("init")
    write({"src/a.py": "import httpx  # not: import requests\n", "tools/b.py": "import requests\n"}, ".")
    git("add", "src", "tools")
    cli("review", "--staged")
    write({"src/c.py": "import requests\n"}, ".")
    git("add", "src")
    assert cli("review", "--staged", status=1).stdout.startswith(
        f"src/c.py:1: error {id} This goes against the decision on HTTP client: Use httpx, not requests. "
        "Why: One client for sync and async\n"
    )
    action = {"action_type": "external_api", "context": "from requests import get"}
    assert [each["rule_id"] for each in kb.call("validate_action", **action)["violations"]] == [id]
    assert kb.call("validate_action", **action, file_path="tools/b.py")["allowed"]
    assert kb.call("review_code", code=f"import requests  # lorewell: allow {id}", file_path="src/c.py")["approved"]
    kb.call("record_decision", decision="Use either", supersedes=id, **decided)
    cli("review", "--staged")


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (HTTPX.replace("import requests\n```", "import urllib\n```"), "passes its bad example"),
        (HTTPX.replace("import httpx  #", "import requests  #"), "fails its good example"),
        (HTTPX.replace("any:", "anny:"), "not a valid ast-grep rule"),
        ("No requests, please.", "It has no check"),
    ],
)
def test_a_check_that_does_not_hold_is_refused(kb, check, message):
    with pytest.raises(InputError, match=message):
        kb.call("record_decision", topic="HTTP client", decision="Use httpx", check=check)
    assert kb.call("list_decisions")["count"] == 0


@pytest.mark.parametrize(
    ("evidence", "text", "old", "new", "state"),
    [
        ("a.md:3", "Rules.\n\nuse requests.\n", "use", "Do not use", "changed"),
        ("a.md:4", "Rules.\n\nWe use\nhttpx here\nfor now.\n", "use\nhttpx here\n", "use httpx here ", "fresh"),
        ("a.py:3", "x = [\n    1,\n    30,\n    2,\n]\n", "30", "-30", "changed"),
        ("a.py:3", "x = [\n    1,\n    30,\n    2,\n]\n", "\n    ", " ", "fresh"),
        ("a.json:2", '{\n"ttl": 30\n}', "30", "30.5", "changed"),
        ("QUERY", 'QUERY = """\nselect a\n"""\n', "select a", "select b", "changed"),
        ("a.yaml::admins", "admins:\n- one\n# later\n- two\nother: 1\n", "two", "three", "changed"),
        ("a.yaml::admins", "admins:\n- one\n# later\nother: 1\n", "1", "2", "fresh"),
    ],
)
@pytest.mark.one_case_on_postgres
def test_all_of_a_line_or_a_constant_is_evidence(kb, index, evidence, text, old, new, state):
    name = evidence.partition(":")[0] if ":" in evidence else "a.py"
    index({name: text})
    kb.put("It holds.", id="n", evidence=evidence)
    index({name: text.replace(old, new)})
    assert list(states(kb).values()) == [state]


def test_a_twin_that_was_there_all_along_is_not_where_evidence_went(kb, index):
    index({"tests/fake.py": FUNCTION, "src/b.py": "class Visit:\n    def close(self):\n        self.open = False\n"})
    kb.put("It holds.", id="n", evidence=["auth.py::refresh_token", "auth.py::Session.close"])
    index({"src/auth.py": "x = 1"})
    assert list(states(kb).values()) == ["removed", "removed"]
    index({"src/auth.py": AUTH})
    assert list(states(kb).values()) == ["fresh", "fresh"]
    index({"src/auth.py": AUTH.replace(FUNCTION, "refresh_token = new.refresh_token\n"), "src/new.py": FUNCTION})
    assert states(kb)["src/new.py::refresh_token"] == "fresh"
    index({"src/auth.py": AUTH, "src/new.py": None})
    assert states(kb)["src/auth.py::refresh_token"] == "fresh"


def test_a_check_keeps_its_paths_and_a_project_ends_a_shared_one_only_for_itself(kb, connect):
    for paths in (["src/**"], None):
        id = kb.call("record_decision", topic="HTTP", decision="httpx", check=HTTPX, paths=paths)["id"]
    connect(project="blog").call("record_decision", topic="HTTP", decision="requests", supersedes=id)
    cases = [("shop", "src/a.py"), ("shop", "tests/a.py"), ("blog", "src/a.py")]
    reviews = [
        kb.call("review_code", code="import requests", project=project, file_path=path) for project, path in cases
    ]
    assert [review["approved"] for review in reviews] == [False, True, True]
