import re
from pathlib import Path

import pytest

from lorewell import ConflictError, InputError, LimitError, NotFoundError
from lorewell.core.grants import Access
from lorewell.core.types import Item, Tag
from lorewell.store.item_writes import ItemWrites
from tests.support.replies import ids

pytestmark = pytest.mark.databases


def test_a_note_reads_back_whole(kb):
    text = "Line one\r\n\ttabbed 🦉 '); DROP TABLE items; --\n" * 2000
    metadata = {"n": 1, "nested": {"ok": True, "list": [1.5, None]}}
    saved = kb.put(text, id="a b@c", title="Owls", link="https://example.org", metadata=metadata, created="2020-02-03")
    assert saved == {"id": "a b@c", "version": 1, "status": "created", "warnings": [], "possible_conflicts": []}
    item = kb.get("a b@c")
    assert (item["content"], item["title"], item["metadata"]) == (text, "Owls", metadata)
    assert (item["link"], item["created"]) == ("https://example.org", "2020-02-03T00:00:00.000000Z")


def test_an_absent_item_reads_as_empty(kb):
    assert kb.get("nothing") == {}


def test_an_id_is_made_from_the_project_and_text(kb):
    assert kb.put("abc")["id"] == "%ba7816bf8f01"
    assert kb.put("abc")["status"] == "unchanged"
    other = kb.put("abc", tags={"project": "shop"})["id"]
    assert re.fullmatch("%[0-9a-f]{12}", other)
    assert other != "%ba7816bf8f01"


def test_saving_a_text_again_does_not_undo_edits_to_its_first_copy(kb):
    first = kb.put("Shopping")["id"]
    kb.call("append", id=first, text="eggs")
    second = kb.put("Shopping")["id"]
    assert [kb.get(id)["content"] for id in (first, second)] == ["Shopping\neggs", "Shopping"]
    assert kb.put("Shopping")["id"] == second


def test_ids_are_compared_in_one_unicode_form(kb):
    kb.put("menu", id="cafe\u0301")
    assert kb.get("caf\u00e9")["content"] == "menu"


def test_what_a_put_leaves_out_is_kept(kb):
    kb.put("one", id="n", title="T", tags={"a": "1", "b": "2"}, metadata={"k": 1}, summary="Mine")
    kb.put("two", id="n", tags={"b": ["3", "4"]})
    item = kb.get("n")
    assert (item["title"], item["metadata"], item["summary"]) == ("T", {"k": 1}, "Mine")
    assert item["tags"] == {"kind": "note", "a": "1", "b": ["3", "4"]}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("front", "summary"),
    [
        ('tags:\n  - rye\n  - "[[Oats]]"\ncast: []\nyear:\nmade: {{date}}', "tags: rye, [[Oats]] · made: {{date}}"),
        ("url: https://example.org/a\nlow:\n- -4", "url: https://example.org/a · low: -4"),
        ("year:", "Title"),
        ("Only a line between rules", "Only a line between rules"),
    ],
)
@pytest.mark.one_case_on_postgres
def test_a_note_without_a_body_is_summarised_by_its_properties(kb, front, summary, newline):
    kb.put(f"---\n{front}\n---\n".replace("\n", newline), id="n", title="Title")
    assert kb.get("n")["summary"] == summary
    kb.wait()
    assert kb.get("n")["summary"] == summary


def test_the_summary_follows_the_text_until_one_is_given(kb):
    kb.put("First\n\ntext", id="n")
    assert kb.get("n")["summary"] == "First text"
    kb.put(id="n", summary="About quinces")
    assert ids(kb.find("quinces")) == ["n"]
    kb.put("Second", id="n", summary="")
    assert (kb.get("n")["summary"], ids(kb.find("quinces"))) == ("Second", [])


def test_versions_are_kept_newest_first(kb):
    for text in ("one", "two", "two", "three"):
        kb.put(text, id="n", tags={"step": text}, created="2026-03-15" if text == "one" else None)
    listed = kb.call("list_versions", id="n")
    assert [(v["offset"], v["summary"], v["id"]) for v in listed["versions"]] == [
        (1, "two", "n@V{1}"),
        (2, "one", "n@V{2}"),
    ]
    assert (listed["count"], listed["versions"][1]["date"]) == (2, "2026-03-15")
    assert [kb.get(f"n@V{{{n}}}").get("content") for n in (0, 1, 2, 3, -1)] == ["three", "two", "one", None, "one"]
    assert kb.get("n@V{1}")["tags"]["step"] == "two"


def test_every_change_raises_the_version_but_only_some_keep_a_copy(kb):
    kb.put("text", id="n", metadata={"on": 1})
    assert kb.put(id="n", metadata={"on": True})["version"] == 2
    kb.call("tag", id="n", tags={"a": "1"})
    assert (kb.get("n")["version"], kb.call("list_versions", id="n")["count"]) == (3, 0)
    kb.put(id="n", tags={"a": "2"})
    kb.put(id="n", title="T")
    assert (kb.get("n")["version"], kb.call("list_versions", id="n")["count"]) == (5, 2)


def test_if_version_refuses_a_write_over_a_newer_one(kb):
    kb.put("one", id="n", if_version=0)
    kb.put("two", id="n", if_version=1)
    with pytest.raises(ConflictError, match="is at version 2, not at version 1"):
        kb.put("mine", id="n", if_version=1)
    assert kb.get("n")["content"] == "two"


def test_append_adds_a_searchable_line(kb):
    kb.put("one", id="n")
    assert kb.call("append", id="n", text="walnut")["version"] == 2
    assert (kb.get("n")["content"], ids(kb.find("walnut"))) == ("one\nwalnut", ["n"])
    with pytest.raises(NotFoundError, match="no item 'typo'"):
        kb.call("append", id="typo", text="lost?")


@pytest.mark.parametrize(
    "tags", [["tea", "oolong"], '["tea","oolong"]', "tea, oolong", {"Tag": ["#tea", " oolong", "TEA"]}]
)
def test_bare_tags_in_any_form(kb, tags):
    kb.put('["x"]', id="n", tags=tags, metadata='{"shelf":2}')
    item = kb.get("n")
    assert (item["tags"]["tag"], item["content"], item["metadata"]) == (["tea", "oolong"], '["x"]', {"shelf": 2})


def test_tags_are_replaced_added_and_removed(kb):
    kb.put("text", id="n", tags={"Colour": "Red", "size": 3, "done": False})

    def tag(tags, mode):
        kb.call("tag", id="n", tags=tags, mode=mode)
        return kb.get("n")["tags"]

    assert tag({"colour": ["red", "Blue"]}, "add") == {
        "kind": "note",
        "colour": ["Red", "Blue"],
        "size": "3",
        "done": "false",
    }
    assert tag({"colour": "RED", "size": []}, "remove") == {"kind": "note", "colour": "Blue", "done": "false"}
    assert tag({"colour": "green", "done": "", "kind": "docs", "project": "P"}, "replace") == {
        "kind": "docs",
        "project": "P",
        "colour": "green",
    }


def test_search_results_are_tagged_together_or_not_at_all(kb):
    kb.put("pear", id="a")
    kb.put("pear tree", id="b")
    with pytest.raises(NotFoundError):
        kb.call("tag", items=["a", "absent"], tags={"seen": "no"})
    assert kb.get("a")["tags"] == {"kind": "note"}
    assert kb.call("tag", items=kb.find("pear")["results"], tags={"seen": True}) == {
        "count": 2,
        "warnings": [],
        "ids": ["a", "b"],
        "mutations": [{"op": "set_tags", "target": id, "tags": {"seen": "true"}} for id in "ab"],
    }


@pytest.mark.sqlite
def test_delete_leaves_no_trace_of_the_text(connect, embeddings, inside):
    kb = connect(**embeddings.settings())
    kb.put("Zanzibar Draft", id="n", title="Zanzibar Title", tags={"place": "Zanzibar Town"})
    kb.put("Zanzibar Final", id="n", title="Zanzibar Other", tags={"place": "Zanzibar Port"})
    kb.put("unrelated", id="other")
    assert kb.call("delete", id="n") == {"deleted": "n", "entries": 0}
    assert (kb.get("n"), kb.get("n@V{1}"), "n" in ids(kb.find("zanzibar"))) == ({}, {}, False)
    assert inside(kb).store.integrity.problems() == []
    kb.close()
    assert b"Zanzibar" not in b"".join(path.read_bytes() for path in Path("store").iterdir())


def test_an_edge_goes_with_its_target(kb, inside):
    kb.put("target", id="to")
    store = inside(kb).store
    with store.transaction():
        ItemWrites(store.scope).save(None, Item(id="from", tags=(Tag("relates_to", "to", edge_id="e1"),)), Access.WRITE)
    assert (kb.get("from")["tags"]["relates_to"], kb.call("kb_stats")["edges"]) == ("to", 1)
    kb.call("delete", id="to")
    assert (kb.get("from")["tags"], kb.call("kb_stats")["edges"]) == ({"kind": "note"}, 0)


def test_each_write_is_logged_with_its_actor_and_what_it_replaced(connect, inside):
    kb = connect(actor="writer")
    kb.put("one", id="n", tags={"a": "1"})
    kb.put("one", id="n")
    kb.call("tag", id="n", tags={"a": "2"})
    kb.call("append", id="n", text="two")
    log = inside(kb).store.changes.after(0, 10)
    assert [(c.actor, c.operation, c.action, c.version) for c in log] == [
        ("writer", "put", "create", 1),
        ("writer", "tag", "update", 2),
        ("writer", "append", "update", 3),
    ]
    assert len({change.run for change in log}) == 3
    assert ([tag.value for tag in log[1].reversal.removed], log[2].reversal.archived) == (["1"], 2)


@pytest.mark.parametrize(
    ("operation", "arguments", "message"),
    [
        ("put", {"content": "  "}, "nothing to save"),
        ("put", {"content": "", "id": "n"}, "nothing to save in 'n'"),
        ("put", {"contnt": "x"}, "no argument 'contnt'. Did you mean 'content'?"),
        ("put", {"content": "x", "id": "a" * 1025}, "1 to 1,024 characters"),
        ("put", {"content": "x", "id": "a\nb"}, "on one line"),
        ("put", {"content": "x", "id": "n@V{1}"}, "earlier version"),
        ("put", {"content": "a\0b"}, "NUL"),
        ("put", {"content": "a\ud800"}, "not valid Unicode"),
        ("put", {"content": "x", "created": "last week"}, "ISO date"),
        ("put", {"content": "x", "tags": {"kind": "doc"}}, "Did you mean 'docs'?"),
        ("put", {"content": "x", "tags": {"project": ["a", "b"]}}, "one project"),
        ("put", {"content": "x", "tags": {"_own": "1"}}, "system's"),
        ("put", {"content": "x", "tags": {"a": {"b": 1}}}, "text or a list"),
        ("put", {"content": "x", "metadata": {"a": float("nan")}}, "finite"),
        ("put", {"content": "x", "metadata": {"a": object()}}, "JSON can carry"),
        ("put", {"content": "x", "metadata": '{"a": "\\ud800"}'}, "Bad metadata"),
        ("append", {"id": "n"}, "needs the argument text"),
        ("tag", {"tags": {"a": "1"}}, "Give id or items"),
        ("tag", {"id": "n", "tags": {"a": "1"}, "mode": "set"}, "'replace', 'add' or 'remove'"),
        ("putt", {}, "Did you mean 'put'?"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(kb, inside, operation, arguments, message):
    kb.put("kept", id="n")
    with pytest.raises(InputError, match=re.escape(message)) as caught:
        kb.call(operation, **arguments)
    assert "\n" not in str(caught.value)
    assert len(inside(kb).store.changes.after(0, 10)) == 1


def test_text_past_the_limit_is_refused_with_its_setting(connect):
    with pytest.raises(LimitError, match=r"limit of 20 MB.*max_text_mb"):
        connect().put("x" * 20_000_001)
    small = connect(max_text_mb=0.001)
    small.put("é" * 400, id="n")
    with pytest.raises(LimitError):
        small.call("append", id="n", text="é" * 101)
    assert small.get("n")["version"] == 1


@pytest.mark.sqlite
def test_a_growing_log_is_stored_once_and_every_version_reads_back(kb):
    line = "é" + "x" * 500
    kb.put(line, id="log")
    for _ in range(150):
        kb.call("append", id="log", text=line)
    kb.put("rewritten", id="log")
    kb.call("append", id="log", text="again")
    assert [kb.get(f"log@V{{{n}}}")["content"] for n in (1, -1, -3)] == ["rewritten", line, "\n".join([line] * 3)]
    kb.close()
    assert Path("store/kb.db").stat().st_size < 2_000_000  # whole copies would take 6 MB
