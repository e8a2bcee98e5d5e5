"""A spell of typing is one version and one run."""

import pytest

from lorewell import ConflictError, InputError
from lorewell.text import times
from lorewell.write import spells

pytestmark = pytest.mark.databases


def autosave(kb, *texts, spell="tab", field="content", id="a"):
    for text in texts:
        item = kb.call("get", id=id)
        version = item["version"] if item and item["state"] != "stub" else 0
        kb.call("put", {field: text}, id=id, if_version=version, spell=spell)


def history(kb, field="content", id="a"):
    versions = kb.call("list_versions", id=id, limit=100)["versions"]
    return [kb.get(version["id"])[field] for version in versions]


def runs(kb):
    return [row["run"] for row in kb.call("list_runs")["results"]]


@pytest.fixture
def wait(monkeypatch):
    def wait(seconds):
        now = times.now
        monkeypatch.setattr(times, "now", lambda plus_seconds=0: now(plus_seconds + seconds))

    return wait


def test_a_spell_is_one_version_and_one_run_that_is_undone_whole(kb):
    kb.put("Rye", id="a", title="Old")
    autosave(kb, "Rye is", "Rye is sour, see [[Spelt]]", "Oats, see [[Spelt]]")
    autosave(kb, "New", field="title")
    kb.call("append", id="a", text="\nTheirs")
    assert history(kb) == ["Oats, see [[Spelt]]", "Rye"]
    _, typing, _ = runs(kb)
    assert kb.call("undo", run=typing)["not_reversed"] == []
    assert (kb.get("a")["title"], kb.get("a")["content"]) == ("Old", "Rye\n\nTheirs")


def test_each_save_is_guarded_and_seen_by_other_processes(kb, connect, inside):
    other = connect()
    kb.put("Rye", id="a")
    autosave(kb, "Rye flour")
    version = other.get("a")["version"]
    seq = inside(other).store.changes.latest()
    assert other.find("barley")["results"] == []
    autosave(kb, "Barley flour")
    assert inside(other).store.changes.latest() > seq
    assert [hit["id"] for hit in other.find("barley")["results"]] == ["a"]
    with pytest.raises(ConflictError):
        other.call("put", id="a", content="Stale", if_version=version, spell="tab")
    with pytest.raises(InputError, match="if_version"):
        other.call("put", id="a", content="Unguarded", spell="tab")


@pytest.mark.parametrize("is_stub", [False, True])
def test_a_new_note_is_one_run_and_has_no_history(kb, is_stub):
    kb.put("Other", id="b", tags={"relates_to": "a"} if is_stub else {})
    autosave(kb, "R", "Rye", "Oats")
    assert history(kb) == []
    typing, _ = runs(kb)
    kb.call("undo", run=typing)
    assert kb.call("get", id="a").get("content", "") == ""


def test_other_people_agents_editors_and_plain_saves_are_never_joined(kb, connect, inside):
    kb.put("0", id="a")
    autosave(kb, "1")
    autosave(connect(actor="ada"), "2")
    autosave(kb, "3")
    autosave(kb, "4", spell="another tab")
    for text in "56":
        arguments = {"id": "a", "content": text, "if_version": kb.get("a")["version"], "spell": "another tab"}
        inside(kb, agent="scribe").call("put", arguments)
    autosave(kb, "7")
    kb.put("8", id="a")
    autosave(kb, "9")
    assert history(kb) == list("876543210")
    assert len(runs(kb)) == 10


def test_a_pause_or_its_length_ends_a_spell(kb, wait):
    kb.put("0", id="a")
    autosave(kb, "1")
    wait(spells.LONGEST_PAUSE_SECONDS + 1)
    autosave(kb, "2")
    assert history(kb) == ["1", "0"]
    step = spells.LONGEST_PAUSE_SECONDS // 2
    for count in range(spells.LONGEST_SPELL_SECONDS // step + 1):
        wait(step)
        autosave(kb, f"2 and {count}")
    assert len(history(kb)) == 3


def test_text_that_is_typed_and_then_cut_is_kept(kb):
    long_text = "Rye. " * spells.LARGEST_CUT
    autosave(kb, "Rye.", long_text, "x", "xy")
    assert history(kb) == [long_text]


def test_text_that_is_pasted_over_is_kept(kb):
    typed = "Rye. " * spells.LARGEST_CUT
    autosave(kb, "R", typed, "Oats, " * spells.LARGEST_CUT)
    assert history(kb) == [typed]


def test_text_that_is_deleted_bit_by_bit_is_kept(kb):
    bit = "x" * (spells.LARGEST_CUT * 2 // 5)
    autosave(kb, "R", bit * 5, bit * 4, bit * 3, bit * 2, bit)
    assert history(kb) == [bit * 3]


def test_small_edits_far_apart_and_moved_lines_stay_in_the_spell(kb):
    rye = "Rye. " * spells.LARGEST_CUT
    oats = "Oats. " * spells.LARGEST_CUT
    autosave(kb, f"A {rye}\n{oats} B\n", f"C {rye}\n{oats} D\n", f"{oats} D\nC {rye}\n", f"{oats}\nD\nC {rye}\n")
    assert history(kb) == []


def test_typing_after_an_undo_is_a_new_run(kb):
    kb.put("Rye", id="a")
    autosave(kb, "Rye flour", "Rye")
    kb.call("undo", run=runs(kb)[0])
    autosave(kb, "Oats")
    kb.call("undo", run=runs(kb)[0])
    assert kb.get("a")["content"] == "Rye"


def test_a_state_that_was_cited_is_kept(kb):
    autosave(kb, "Rye", "Rye is sour")
    kb.call("put", id="b", content="Use rye", evidence=["a"])
    autosave(kb, "Oats", "Oats are sweet")
    assert history(kb) == ["Rye is sour"]


def test_notes_on_a_file_are_one_version_until_the_file_changes(kb, write):
    folder = write({"rye.md": "Rye"})
    kb.add(folder)
    id = kb.get("rye.md")["id"]
    autosave(kb, "S", "Sour", field="notes", id=id)
    kb.add(write({"rye.md": "Rye flour"}))
    autosave(kb, "Sweet", "Sweeter", field="notes", id=id)
    assert history(kb, "notes", id) == ["Sour", "Sour", ""]
    assert history(kb, "content", id) == ["Rye flour", "Rye", "Rye"]


def test_history_is_read_in_pages(kb):
    for text in "01234":
        kb.put(text, id="a")
    page = kb.call("list_versions", id="a", limit=2, offset=1)["versions"]
    assert [(version["id"], version["summary"]) for version in page] == [("a@V{2}", "2"), ("a@V{3}", "1")]
