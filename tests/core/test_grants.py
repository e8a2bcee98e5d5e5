import pytest

from lorewell import ConflictError, DeniedError, InputError, NotFoundError
from tests.support.replies import counts, ids

pytestmark = pytest.mark.databases

ACTIONS = {
    "note": lambda kb: kb.put("new"),
    "doc": lambda kb: kb.put("new", tags={"kind": "docs"}),
    "append to doc": lambda kb: kb.call("append", id="doc", text="more"),
    "turn doc into note": lambda kb: kb.put("taken", id="doc", tags={"kind": "note"}),
    "turn note into doc": lambda kb: kb.call("tag", id="note", tags={"kind": "docs"}),
    "index code": lambda kb: kb.add("notes/a.py")["added"],
    "index docs": lambda kb: kb.add("notes/a.md")["added"],
    "delete": lambda kb: kb.call("delete", id="spare"),
    "dot item": lambda kb: kb.put("new", id=".mine"),
}
DOCS = {"note", "doc", "append to doc", "turn doc into note", "turn note into doc"}


@pytest.mark.parametrize(
    ("role", "expected"),
    [
        ("owner", set(ACTIONS)),
        ("pm", DOCS | {"index code", "index docs"}),
        ("developer", {"note", "index code"}),
        ("documenter", DOCS | {"index docs"}),
        ("qa", {"note"}),
        ("reader", set()),
    ],
)
def test_each_role_may_do_only_its_part(kb, connect, write, role, expected):
    write({"a.py": "a = 1", "a.md": "text"})
    for id, kind in {"doc": "docs", "note": "note", "spare": "note"}.items():
        kb.put("text", id=id, tags={"kind": kind})
    caller = connect(role=role)
    allowed = set()
    assert caller.get("doc")["content"] == "text"
    for name, action in ACTIONS.items():
        try:
            allowed |= {name} if action(caller) else set()
        except DeniedError:
            continue
    assert allowed == expected


def test_a_kind_tag_does_not_get_round_the_indexing_grants(connect, write):
    report = connect(role="developer").add(write({"a.md": "text"}), tags={"kind": "code"})
    assert (counts(report), "may not index docs" in report["skipped"][0]["reason"]) == ({}, True)


def test_an_unknown_role_is_refused(connect):
    with pytest.raises(InputError, match="Did you mean 'developer'"):
        connect(role="develper")


@pytest.fixture
def projects(kb):
    for id, project in {"shop": "shop", "blog": "blog", "loose": ""}.items():
        kb.put("first", id=id, tags={"project": project, "topic": "x"})
        kb.put("pricing", id=id)


@pytest.mark.usefixtures("projects")
def test_a_default_project_covers_itself_and_loose_items(connect):
    kb = connect(project="shop")
    assert sorted(ids(kb.find("pricing"))) == ["loose", "shop"]
    assert sorted(ids(kb.find("pricing", project="*"))) == ["blog", "loose", "shop"]
    assert ids(kb.find("pricing", tags={"project": "BLOG"})) == ["blog"]
    assert kb.get(kb.put("new")["id"])["tags"]["project"] == "shop"
    assert kb.get(kb.put("new", tags={"project": ""})["id"])["tags"] == {"kind": "note"}


@pytest.mark.usefixtures("projects")
def test_a_limited_caller_neither_sees_nor_touches_other_projects(connect, inside):
    kb = connect(projects=["Shop"])
    searches = [kb.find("pricing", project="*"), kb.find(tags={"topic": "x"}), kb.call("kb_search", query="pricing")]
    assert [sorted(ids(reply)) for reply in searches] == [["loose", "shop"]] * 3
    assert (kb.get("blog"), kb.get("blog@V{1}"), kb.call("list_versions", id="blog")["count"]) == ({}, {}, 0)
    stats = kb.call("kb_stats")
    assert (stats["by_project"], stats["passages"], stats["versions"]) == ({"shop": 1}, 2, 2)
    assert {change.item_id for change in inside(kb).store.changes.after(0, 99)} == {"shop", "loose"}
    for operation, arguments in {"delete": {}, "append": {"text": "x"}, "tag": {"tags": "x"}}.items():
        with pytest.raises(NotFoundError):
            kb.call(operation, id="blog", **arguments)
    with pytest.raises(DeniedError):
        kb.put("mine now", id="blog")
    with pytest.raises(DeniedError):
        kb.put("planted", tags={"project": "blog"})


def test_changing_the_kind_does_not_get_round_a_grant(kb, connect):
    kb.put("pay()", id="pay.py", tags={"kind": "code"})
    qa = connect(role="qa")
    for operation, arguments in {"tag": {"tags": {"kind": "note"}}, "append": {"text": "steal()"}}.items():
        with pytest.raises(DeniedError):
            qa.call(operation, id="pay.py", **arguments)
    assert qa.call("tag", id="pay.py", tags={"tested": "yes"})["count"] == 1


def test_versions_from_another_project_stay_hidden(kb, connect):
    kb.put("salaries", id="x", tags={"project": "hr"})
    kb.put("prices", id="x", tags={"project": "shop"})
    shop = connect(projects=["shop"])
    assert (shop.get("x@V{1}"), shop.call("list_versions", id="x")["count"]) == ({}, 0)


def test_one_projects_default_does_not_write_over_anothers_item(connect, write):
    first = connect(project="a")
    second = connect(project="b")
    first.put("A's plan", id="plan")
    with pytest.raises(ConflictError, match="belongs to the project a"):
        second.put("B's plan", id="plan")
    first.add(write({"a.md": "text"}))
    assert "under the project a" in second.add("notes")["warnings"][0]
