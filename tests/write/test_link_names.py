"""The names that links are written with, and what they mean once their targets have been renamed."""

import re
from contextlib import suppress

import pytest

from lorewell.core.errors import StoreError
from lorewell.store.link_memory import LinkMemory
from tests.support.replies import edges

pytestmark = pytest.mark.databases


def put(kb, id, content=None, **arguments):
    kb.put(content, id=id, **arguments)
    kb.wait()


def linked(kb, id):
    """What an item's links lead to in the graph."""
    return edges(kb, id).get("references", [])


def clicked(kb, name, from_id):
    return kb.call("resolve_link", target=name, from_id=from_id)["id"]


def name_for(kb, id, from_id="diary"):
    return kb.call("resolve_link", target=id, from_id=from_id, with_name=True)["name"]


@pytest.fixture
def renamed(kb):
    """The diary links to a note by a title that has since passed to another."""
    put(kb, "first", "Ferments fast.", title="Rye")
    put(kb, "diary", "Bought [[Rye]].")
    put(kb, "first", title="Rye flour")
    assert (linked(kb, "diary"), clicked(kb, "Rye", "diary")) == (["first"], "first")
    put(kb, "second", "A whisky.", title="Rye")


def test_a_new_note_with_an_old_title_takes_over_no_link(kb, renamed):
    assert (linked(kb, "diary"), clicked(kb, "Rye", "diary")) == (["first"], "first")
    put(kb, "diary", "Bought more [[rye#Price|of it]] today.")
    assert (linked(kb, "diary"), clicked(kb, "rye", "diary")) == (["first"], "first")
    assert (name_for(kb, "first"), name_for(kb, "second")) == ("Rye flour", "second")


def test_a_new_link_with_an_old_title_leads_to_the_new_note(kb, renamed):
    put(kb, "list", "Buy [[Rye flour]].")
    put(kb, "list", "Buy [[Rye flour]] and [[Rye]].")
    put(kb, "list", "Buy [[Rye flour]] and [[Rye]] today.")
    assert (linked(kb, "list"), clicked(kb, "Rye", "list")) == (["first", "second"], "second")

    put(kb, "diary", "Bought nothing.")
    put(kb, "diary", "Drank [[Rye]].")
    assert (linked(kb, "diary"), clicked(kb, "Rye", "diary")) == (["second"], "second")


def test_links_outlast_a_second_rename_and_end_with_their_target(kb, renamed):
    put(kb, "bar", "Pour [[Rye]].")
    put(kb, "second", title="Rye whisky")
    put(kb, "third", "A town.", title="Rye")
    assert (linked(kb, "diary"), linked(kb, "bar")) == (["first"], ["second"])
    kb.call("delete", id="first")
    kb.wait()
    assert linked(kb, "diary") == ["third"]


def test_a_link_stays_when_another_note_gets_the_same_title(kb):
    put(kb, "z", "Ferments fast.", title="Rye")
    put(kb, "diary", "Bought [[Rye]].")
    put(kb, "a", "A whisky.", title="Rye")
    assert (linked(kb, "diary"), name_for(kb, "z"), name_for(kb, "a")) == (["z"], "Rye", "a")


def test_a_link_in_a_file_stays_with_a_renamed_note(kb, write):
    put(kb, "first", "Ferments fast.", title="Rye")
    root = write({"diary.md": "Bought [[Rye]]."})
    kb.add(root)
    put(kb, "first", title="Rye flour")
    put(kb, "second", "A whisky.", title="Rye")
    assert linked(kb, (root / "diary.md").as_uri()) == ["first"]


def test_a_link_in_a_note_stays_with_a_renamed_file(kb, write):
    root = write({"Rye.md": "Ferments fast, and makes a dense loaf."})
    kb.add(root)
    put(kb, "diary", "Bought [[Rye]].")
    (root / "Rye.md").rename(root / "Flour.md")
    kb.add(root)
    put(kb, "second", "A whisky.", title="Rye")
    assert linked(kb, "diary") == [(root / "Flour.md").as_uri()]


def test_a_file_is_named_by_as_little_of_its_path_as_tells_it_apart(kb, write):
    paths = ["Rye.md", "drinks/Rye.md", "drinks/Gin.md", "drinks/No #1.md"]
    root = write(dict.fromkeys(paths, "# Some heading"))
    kb.add(root)
    ids = [(root / path).as_uri() for path in paths]
    assert [name_for(kb, id) for id in ids] == ["Rye", "drinks/Rye", "Gin", ids[3]]


def test_a_title_that_cannot_stand_in_a_link_gives_way_to_the_id(kb):
    for title in ["A | B", "C#", "x^2", "[draft] Rye", "`rye`", "a\\b", "{{date}}", ""]:
        put(kb, "odd", "Text.", title=title)
        assert name_for(kb, "odd") == "odd"
    put(kb, "a|b", "Text.", title="A | B")
    assert name_for(kb, "a|b") is None


def test_a_link_to_its_own_note_is_followed_and_makes_no_edge(kb):
    put(kb, "diary", "See [[Diary#May]].", title="Diary")
    assert (clicked(kb, "Diary", "diary"), linked(kb, "diary")) == ("diary", [])


def test_many_names_are_resolved_at_once_and_a_bad_one_means_nothing(kb, write):
    root = write({"Diary.md": "Text."})
    kb.add(root)
    id = (root / "Diary.md").as_uri()
    bad_names = ["", " ", "x" * 5000, "./" + "x" * 5000, "http://[", "file://%", "Spelt"]
    reply = kb.call("resolve_link", target="Rye", from_id=id, more=["diary", *bad_names])
    assert (reply["id"], reply["more_ids"]) == (None, [id] + [None] * 7)


def reserved_rows(kb, tmp_path):
    """The rows of the table of names that say what links have meant, or which works a note waits for."""
    export = tmp_path / "export.jsonl"
    kb.call("export_store", path=str(export), force=True)
    return re.findall(r'"((?:means|cites)\|[^"]+)"', export.read_text())


def test_what_is_remembered_of_links_is_no_name_and_goes_with_either_item(kb, tmp_path):
    put(kb, "rye", "Text.", title="Rye flour")
    put(kb, "spelt", "Text.", title="Spelt flour")
    put(kb, "diary", "See [[Rye flour]], [[Spelt flour]] and [@ito2020].")
    rows = reserved_rows(kb, tmp_path)
    assert len(rows) == 3
    put(kb, "odd", "Text.", title=rows[0])
    assert [clicked(kb, row, "spelt") for row in rows] == [None] * 3
    kb.call("delete", id="odd")

    kb.call("delete", id="rye")
    assert len(reserved_rows(kb, tmp_path)) == 2
    kb.call("delete", id="diary")
    assert reserved_rows(kb, tmp_path) == []


def test_a_links_edge_is_not_saved_without_what_it_meant(kb, monkeypatch):
    def fail(*arguments):
        raise StoreError("The disk is full.")

    put(kb, "rye", "Text.", title="Rye flour")
    monkeypatch.setattr(LinkMemory, "replace", fail)
    with suppress(StoreError):
        put(kb, "diary", "See [[Rye flour]].")
    assert linked(kb, "diary") == []
