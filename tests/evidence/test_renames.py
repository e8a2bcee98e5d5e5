"""Following a cited definition to another name, class or file."""

from dataclasses import replace

import pytest

from lorewell.core.types import State
from lorewell.evidence.recheck import EvidenceRecheck

pytestmark = pytest.mark.databases

REFRESH = """def refresh(user, scopes):
    if user.expired and not user.banned:
        audit.record(user.name, scopes)
        return issue(user, "again", scopes)
    return None
"""
RENEW = REFRESH.replace("def refresh", "def renew")
EXTEND = REFRESH.replace("def refresh", "def extend")
SESSION = """class Session:
    def close(self):
        self.stream.close()
        self.open = False

    def copy(self):
        return Session(self.stream, self.user, self.deadline)

    def age(self):
        return clock.now() - self.started
"""
OTHER = "LIMIT = 3\n"
EITHER_ORDER = pytest.mark.parametrize("home", ["a.py", "z.py"], ids=["indexed before", "indexed after"])


@pytest.fixture
def cite(kb, change):
    def cite(files, evidence):
        change(files)
        kb.put("Quinces keep.", id="n", evidence=evidence)

    return cite


def fates(kb):
    results = kb.call("list_evidence", id="n")["results"]
    return [(each["evidence"], each["state"], each["renamed_from"]) for each in results]


def test_a_function_is_followed_through_two_renames_and_back(kb, cite, change):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": OTHER + RENEW})
    (stale,) = kb.get("n")["stale"]
    assert (stale["start_line"], stale["end_line"]) == (2, 6)
    assert stale["diff"].split("\n")[:3] == [
        "@@ -1,3 +1,3 @@",
        "-def refresh(user, scopes):",
        "+def renew(user, scopes):",
    ]
    assert fates(kb) == [("m.py::renew", "renamed", "refresh")]
    change({"m.py": RENEW})
    assert fates(kb) == [("m.py::renew", "renamed", "refresh")]
    change({"m.py": EXTEND})
    assert fates(kb) == [("m.py::extend", "renamed", "refresh")]
    change({"m.py": RENEW})
    assert fates(kb) == [("m.py::renew", "renamed", "refresh")]
    change({"m.py": REFRESH})
    assert fates(kb) == [("m.py::refresh", "fresh", None)]


def test_confirming_takes_the_new_name_as_the_cited_one(kb, cite, change):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": RENEW})
    assert kb.call("confirm", id="n")["cleared"][0]["state"] == "renamed"
    assert fates(kb) == [("m.py::renew", "fresh", None)]
    change({"m.py": REFRESH})
    assert fates(kb) == [("m.py::refresh", "renamed", "renew")]


def test_a_rename_with_an_edit_is_a_change_at_the_new_name(kb, cite, change):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": RENEW.replace("not ", "")})
    assert fates(kb) == [("m.py::renew", "changed", "refresh")]
    change({"m.py": RENEW})
    assert fates(kb) == [("m.py::renew", "renamed", "refresh")]
    change({"m.py": "def refresh():\n    pass\n"})
    assert fates(kb) == [("m.py::refresh", "changed", None)]


def test_a_function_that_was_rewritten_earlier_is_still_followed(kb, cite, change):
    rewritten = "def refresh(token):\n    return vault.rotate(token, days=7, force=True)\n"
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": rewritten})
    change({"m.py": rewritten.replace("refresh", "renew")})
    assert fates(kb) == [("m.py::renew", "changed", "refresh")]


@EITHER_ORDER
@pytest.mark.parametrize("left", [OTHER, None, "refresh = new.renew\n"], ids=["file stays", "file goes", "alias"])
@pytest.mark.parametrize(("code", "state"), [(RENEW, "renamed"), (RENEW.replace("not ", ""), "changed")])
@pytest.mark.one_case_on_postgres
def test_a_function_is_followed_to_another_name_in_another_file(kb, cite, change, home, left, code, state):
    cite({"m.py": REFRESH, home: OTHER}, "m.py::refresh")
    change({"m.py": left, home: OTHER + code})
    assert fates(kb) == [(f"{home}::renew", state, "refresh")]
    change({"m.py": REFRESH, home: OTHER})
    assert fates(kb) == [("m.py::refresh", "fresh", None)]


@EITHER_ORDER
def test_a_short_function_is_followed_elsewhere_only_under_a_like_name(kb, cite, change, home):
    cite({"m.py": "def lifetime(user):\n    return 30\n\ndef stop(self):\n    pass\n"}, ["lifetime", "stop"])
    change({"m.py": OTHER, home: "def token_lifetime(user):\n    return 30\n\ndef paint(self):\n    pass\n"})
    assert fates(kb) == [(f"{home}::token_lifetime", "renamed", "lifetime"), ("stop", "removed", None)]


@EITHER_ORDER
@pytest.mark.parametrize("lookalike", ["b.py", "m.py", "y.py"])
@pytest.mark.one_case_on_postgres
def test_the_function_itself_is_preferred_to_one_like_it(kb, cite, change, home, lookalike):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": OTHER, home: REFRESH} | {lookalike: RENEW.replace("not ", "")})
    assert fates(kb) == [(f"{home}::refresh", "fresh", None)]


def test_a_later_copy_hides_no_rename_but_a_return_ends_it(kb, cite, change):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": OTHER, "z.py": RENEW})
    change({"copy.py": REFRESH})
    assert fates(kb) == [("z.py::renew", "renamed", "refresh")]
    change({"m.py": REFRESH})
    assert fates(kb) == [("m.py::refresh", "fresh", None)]


def test_a_renamed_function_can_go_and_come_back(kb, cite, change):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": RENEW})
    change({"m.py": OTHER})
    assert fates(kb) == [("m.py::refresh", "removed", None)]
    assert kb.get("n")["stale"][0]["diff"].startswith("@@")
    change({"m.py": RENEW})
    assert fates(kb) == [("m.py::renew", "renamed", "refresh")]


@pytest.mark.parametrize("twin", [RENEW, RENEW.replace("not ", "")], ids=["exact", "similar"])
def test_a_twin_under_another_name_is_not_a_rename(kb, cite, change, twin):
    cite({"m.py": REFRESH + twin, "a.py": twin, "z.py": twin}, "m.py::refresh")
    change({"m.py": twin, "a.py": OTHER + twin, "z.py": OTHER + twin})
    assert fates(kb) == [("m.py::refresh", "removed", None)]


@pytest.mark.parametrize("home", ["a.py", "m.py", "z.py"])
def test_the_successor_of_a_neighbour_is_not_taken(kb, cite, change, home):
    cite({"m.py": REFRESH + RENEW.replace("not ", "")}, "m.py::refresh")
    change({"m.py": OTHER} | {home: EXTEND.replace("not ", "")})
    assert fates(kb) == [("m.py::refresh", "removed", None)]


def test_an_unrelated_function_in_its_place_is_not_a_rename(kb, cite, change):
    cite({"m.py": REFRESH}, "m.py::refresh")
    change({"m.py": "def greet(user):\n    print('Hello', user.name)\n    return None\n"})
    assert fates(kb) == [("m.py::refresh", "removed", None)]


def test_a_recursive_function_is_renamed_with_its_calls(kb, cite, change):
    code = "def depth(node):\n    return 1 + max(map(depth, node.left), depth(node.right))\n"
    cite({"m.py": code}, "depth")
    change({"m.py": code.replace("depth", "height")})
    assert fates(kb) == [("m.py::height", "renamed", "depth")]


def test_a_method_is_renamed_though_it_calls_a_namesake(kb, cite, change):
    cite({"m.py": SESSION}, "Session.close")
    change({"m.py": SESSION.replace("def close", "def end")})
    assert fates(kb) == [("m.py::Session.end", "renamed", "Session.close")]


@pytest.mark.parametrize("home", ["a.py", "m.py", "z.py"])
def test_the_methods_of_a_renamed_class_go_with_it(kb, cite, change, home):
    cite({"m.py": SESSION}, ["Session", "Session.age", "Session.close", "Session.copy"])
    change({"m.py": OTHER} | {home: SESSION.replace("Session", "Visit").replace("def age", "def get_age")})
    assert fates(kb) == [
        (f"{home}::Visit", "changed", "Session"),
        (f"{home}::Visit.get_age", "renamed", "Session.age"),
        (f"{home}::Visit.close", "fresh", None),
        (f"{home}::Visit.copy", "changed", "Session.copy"),
    ]
    change({home: SESSION.replace("Session", "Visit")})
    assert fates(kb)[:2] == [(f"{home}::Visit", "renamed", "Session"), (f"{home}::Visit.age", "fresh", None)]


def test_equal_methods_stay_with_their_own_classes(kb, cite, change):
    code = "class {}:\n    def close(self): pass\n    def read(self): pass\n"
    code += "class {}:\n    def close(self): pass\n    def write(self): pass\n"
    cite({"m.py": code.format("A", "B")}, ["A.close", "B.close"])
    change({"m.py": code.format("Source", "Sink")})
    assert fates(kb) == [("m.py::Source.close", "fresh", None), ("m.py::Sink.close", "fresh", None)]


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("file", "code", "scope"),
    [
        ("m.ts", "export const walk = (n: Node): number =>\n  n.next ? walk(n.next) : 0;\n", ""),
        ("m.js", "class Tree {\n  walk(n) {\n    return this.walk(n.next);\n  }\n}\n", "Tree."),
        ("m.go", "package m\n\nfunc (t *Tree) walk(n int) int {\n\treturn t.walk(n - 1)\n}\n", "Tree."),
        ("m.rs", "impl Tree {\n    fn walk(&self) -> u8 {\n        self.next.walk()\n    }\n}\n", "Tree."),
        ("M.java", "class Tree {\n  int walk(int n) {\n    return walk(n - 1);\n  }\n}\n", "Tree."),
        ("m.rb", "def walk(n)\n  walk(n - 1)\nend\n", ""),
        ("m.c", "int walk(int n) {\n  return walk(n - 1);\n}\n", ""),
        ("m.sh", 'walk() {\n  ls "$1"\n}\n', ""),
        ("m.lua", "function walk(n)\n  return walk(n - 1)\nend\n", ""),
        ("m.py", "walk = 30\n", ""),
    ],
)
def test_a_rename_is_followed_in_each_language(kb, cite, change, file, code, scope):
    cite({file: code}, f"{file}::walk")
    change({file: code.replace("walk", "visit")})
    assert fates(kb) == [(f"{file}::{scope}visit", "renamed", f"{scope}walk")]


def test_each_view_gives_both_names(kb, change, cli):
    change({"m.py": REFRESH})
    kb.call("record_decision", topic="Quinces", decision="Keep them", evidence="m.py::refresh")
    change({"m.py": RENEW})
    assert "Stale: m.py::renew was renamed from refresh." in cli("stale").stdout
    assert "STALE, as m.py::renew was renamed from refresh." in kb.call("brief", task="quinces")["text"]
    assert "(stale: m.py::renew was renamed from refresh)" in kb.ask("keep quinces")["answer"]
    change({"m.py": RENEW.replace("not ", "")})
    assert "Stale: m.py::renew was changed, and renamed from refresh." in cli("stale").stdout


@pytest.mark.parametrize("stored", [REFRESH + OTHER, REFRESH.replace("not ", ""), RENEW, OTHER, None])
def test_a_citation_in_any_state_can_be_judged_against_another_text(kb, cite, change, stored):
    cite({"m.py": REFRESH, "other.py": OTHER}, "m.py::refresh")
    change({"m.py": stored})
    store = kb._context.store
    (citation,) = store.citations.of(store.items.require("n"))
    item = store.items.require(kb.call("list_evidence", id="n")["results"][0]["id"])

    def judged(**fields):
        outcome = EvidenceRecheck(store, item, replace(item, **fields)).rechecked(citation)
        return outcome.trouble if outcome.trouble == "removed" else (outcome.name, outcome.trouble)

    assert judged(content=REFRESH, state=State.LIVE) == ("refresh", "")
    assert judged(content=REFRESH.replace("None", "1"), state=State.LIVE) == ("refresh", "changed")
    assert judged(content=EXTEND, state=State.LIVE) == ("extend", "renamed")
    assert judged(content=OTHER, state=State.LIVE) == "removed"
    assert judged(state=State.MISSING) == "removed"
    assert store.citations.of(store.items.require("n")) == [citation]


@pytest.mark.parametrize(("body", "state"), [("return n", "fresh"), ("return n + 1", "changed")])
def test_a_go_method_that_was_cited_without_its_type_is_still_followed(kb, cite, change, inside, body, state):
    code = "package m\n\nfunc (t *Tree) walk(n int) int {\n\tt.visit(n, t.depth)\n\treturn n\n}\n"
    cite({"m.go": code}, "m.go::walk")
    store = inside(kb).store
    with store.transaction():
        citations = store.citations.of_items([store.items.require("n").key])
        store.citations.exchange(citations, [replace(citation, name="walk") for citation in citations])
    change({"m.go": code.replace("return n", body) + "\nfunc other() {}\n"})
    (evidence,) = kb.call("list_evidence", id="n")["results"]
    assert (evidence["evidence"], evidence["state"]) == ("m.go::Tree.walk", state)
