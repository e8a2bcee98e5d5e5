"""Repairing a SQLite store whose file has been cut short or has damaged pages."""

import json
import random
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from lorewell import Lorewell
from lorewell.store.rescue.pages import Branch, PageReader
from tests.support import histories
from tests.support.replies import edges, ids

PAGE = 4096
NOTES = {f"note{number}": f"Batch{number} was fired on day {number}. " + "It held. " * 30 for number in range(60)}
LONG = "\n\n".join(f"Paragraph {number} says that the kiln cools slowly." for number in range(600))


@pytest.fixture
def store(database):
    """A closed store with many short notes, and a long one."""
    with Lorewell() as kb:
        kb.call("put", content=LONG, id="long", title="Cooling", notes="Mind the lid.")
        for id, text in NOTES.items():
            kb.put(text, id=id, tags={"topic": id, "relates_to": "long"})
    return Path(database)


def wipe(store, offset, filling=b"\0"):
    """Overwrite the page that has this offset."""
    with store.open("r+b") as file:
        file.seek(offset // PAGE * PAGE)
        file.write(filling * PAGE)


def root_of(store, name):
    with closing(sqlite3.connect(store)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (name,)).fetchone()
    return (page - 1) * PAGE


def offsets_of(store, text):
    data = store.read_bytes()
    return [start for start in range(0, len(data), PAGE) if text in data[start : start + PAGE]]


def repair(cli):
    """Repair the store, and return what each item has lost."""
    reply = json.loads(cli("call", "repair", "{}").stdout)
    assert (reply["found"][0].startswith("the file was damaged"), reply["left"]) == (True, [])
    return {loss["id"]: loss["what"] for loss in reply["lost"]}


def changed_ids():
    """The ids of the items that are not as they were written."""
    with Lorewell() as kb:
        changed = {"long"} if kb.get("long").get("content") != LONG else set()
        for id, text in NOTES.items():
            item = kb.get(id)
            if item.get("content") != text or item["tags"] != {"kind": "note", "topic": id, "relates_to": "long"}:
                changed.add(id)
    return changed


@pytest.mark.parametrize("missing", [10, PAGE, 10 * PAGE, 25 * PAGE + 7])
def test_a_store_that_was_cut_short_is_saved_and_every_loss_is_named(store, cli, missing):
    damaged = store.read_bytes()[:-missing]
    store.write_bytes(damaged)
    assert "lorewell doctor --repair" in cli("doctor", status=1).stdout
    assert "is sound" in cli("doctor", "--repair").stdout
    assert next(store.parent.glob("*.damaged-*[0-9]")).read_bytes() == damaged
    listed = "".join(path.read_text() for path in store.parent.glob("*.txt"))
    named = {line.split("\t")[0] for line in listed.splitlines()}
    assert changed_ids() <= named or "perhaps" in listed
    assert "note0" in cli("find", "Batch0").stdout


@pytest.mark.parametrize("name", ["header", "items", "tags"])
def test_rows_are_found_without_the_page_that_leads_to_them(store, cli, name):
    wipe(store, 0 if name == "header" else root_of(store, name), b"\xff")
    lost = repair(cli)
    assert (changed_ids(), lost.keys() - {None}) == (set(), set())


def test_a_lost_page_of_items_is_pieced_together_from_the_index(store, cli):
    wipe(store, offsets_of(store, b"note30notelive")[0])
    output = cli("doctor", "--repair").stdout
    assert ("pieced together from the search index: " in output, "note30" in output) == (True, True)
    with Lorewell() as kb:
        assert (kb.get("note30")["content"].strip(), kb.get("note30")["tags"]["topic"]) == (
            NOTES["note30"].strip(),
            "note30",
        )
        assert (edges(kb, "note30"), ids(kb.find("Batch30"))[0]) == ({"relates_to": ["long"]}, "note30")


@pytest.mark.parametrize("paragraph", [300, 599])
def test_a_long_text_with_a_wiped_page_is_noticed_and_made_whole_from_its_passages(store, cli, paragraph):
    wipe(store, offsets_of(store, f"Paragraph {paragraph} says".encode())[0])
    assert "is damaged" in cli("doctor", status=1).stdout
    assert (repair(cli), changed_ids()) == ({}, set())
    with Lorewell() as kb:
        assert (kb.get("long")["title"], kb.get("long")["notes"]) == ("Cooling", "Mind the lid.")


def test_a_repair_keeps_the_vectors(store, connect, embeddings):
    with Lorewell(**embeddings.settings()) as kb:
        kb.wait()
        before = kb.call("kb_stats")
    wipe(store, root_of(store, "postings"))
    kb = connect(**embeddings.settings())
    assert kb.call("repair")["lost"] == []
    assert kb.call("kb_stats")["embedded"] == before["embedded"] == before["passages"]


def test_lost_tags_are_named_by_their_items(store, cli):
    wipe(store, offsets_of(store, b"topicnote30note30person")[0])
    lost = repair(cli)
    assert (lost["note30"], set(lost)) == ("tags or edges", changed_ids())


def test_the_writes_in_the_log_of_a_crashed_store_are_saved(store, cli):
    script = "import os, lorewell; kb = lorewell.Lorewell(); kb.put('Last words', id='last'); os._exit(0)"
    subprocess.run([sys.executable, "-c", script], check=True)
    wipe(store, offsets_of(store, b"Paragraph 300 says")[0])
    repair(cli)
    assert cli("get", "last", "--raw").stdout == "Last words"


@pytest.mark.parametrize("data", [b"Dear diary\n" * 1000, random.Random(1).randbytes(5 * PAGE), None])
def test_a_file_without_any_item_is_left_alone(store, cli, data):
    store.write_bytes(data or store.read_bytes()[:PAGE])
    before = store.read_bytes()
    assert "stays as it is. Run `lorewell restore BACKUP`" in cli("doctor", "--repair", status=1).stdout
    assert (store.read_bytes(), list(store.parent.iterdir())) == (before, [store])


@pytest.fixture
def folder(database, write):
    """A folder of files that a closed store has, each in its third version and with a note. `saved` is a backup."""
    with Lorewell() as kb:
        for state in ("wet", "dry", "fired"):
            root = write(
                {f"pot{number}.md": f"Pot{number} is {state}. " + f"Clay{number}. " * 30 for number in range(12)}
            )
            kb.add(root)
        for number in range(12):
            kb.call("append", id=f"pot{number}.md", text=f"Mark{number}")
        kb.put(id=(root / "pot5.md").as_uri(), evidence=["pot6.md"], tags={"relates_to": (root / "pot6.md").as_uri()})
        kb.call("pin", id="pot5.md")
        kb.wait()
        kb.call("backup", path="saved")
    return root


def wipe_table(store, name):
    """Overwrite all the pages of a table, but not those of its indexes."""
    with store.open("rb") as stream:
        branch = Branch(root=root_of(store, name) // PAGE + 1)
        list(PageReader(stream, PAGE).records(branch))
    for page in branch.pages:
        wipe(store, (page - 1) * PAGE)


def wipe_tables(store, names):
    for name in names:
        wipe_table(store, name)


@pytest.mark.parametrize("tables", [["items"], ["items", "changes"], ["items", "files"]])
def test_a_rebuilt_item_is_numbered_after_its_versions(folder, database, cli, write, tables):
    wipe_tables(Path(database), tables)
    repair(cli)
    with Lorewell(refresh="none") as kb:
        before = kb.get((folder / "pot5.md").as_uri())["version"]
        write({"pot5.md": "Pot5 is glazed."})
        assert kb.add(folder)["skipped"] == []
        assert (before > 3, kb.get("pot5.md")["content"]) == (True, "Pot5 is glazed.")


@pytest.mark.parametrize("also_lost", [["files"], ["files", "checkouts"], ["items", "files"]])
def test_a_repaired_store_gets_back_from_a_backup_what_people_added_to_files(folder, database, cli, also_lost):
    wipe_tables(Path(database), ["tags", *also_lost])
    repair(cli)
    pot = (folder / "pot5.md").as_uri()
    with Lorewell() as kb:
        assert kb.call("import_store", path="saved")["skipped"] == []
        kb.add(folder)
        assert (ids(kb.call("list_pins")), kb.get("pot5.md")["notes"]) == ([pot], "Mark5")
        assert (edges(kb, pot), kb.get(pot)["tags"]["kind"]) == (
            {"relates_to": [(folder / "pot6.md").as_uri()]},
            "docs",
        )


def test_a_file_that_only_the_change_log_names_is_rebuilt_where_its_folder_has_moved_to(folder, database, cli):
    moved = folder.rename(folder.with_name("moved"))
    with Lorewell() as kb:
        kb.add(moved)
    with closing(sqlite3.connect(database)) as connection:
        indexes = connection.execute("SELECT name FROM sqlite_master WHERE type = 'index' AND tbl_name = 'items'")
        names = [name for (name,) in indexes]
    wipe_tables(Path(database), [*names, "items", "files"])
    repair(cli)
    with Lorewell() as kb:
        kb.add(moved)
        assert ids(kb.find("Clay3")) == [(moved / "pot3.md").as_uri()]
        assert (kb.get("pot3.md")["notes"], kb.get("pot3.md")["tags"]["kind"]) == ("Mark3", "docs")


def test_lost_edges_are_made_again_from_the_links_in_texts(store, cli):
    with Lorewell() as kb:
        kb.put("As in [[note7]].", id="linking")
        kb.wait()
    wipe_table(store, "tags")
    repair(cli)
    with Lorewell() as kb:
        kb.wait()
        assert edges(kb, "linking") == {"references": ["note7"]}


@pytest.mark.parametrize("has_versions", [False, True])
def test_an_item_of_which_only_a_stub_is_left_comes_back_from_a_backup(store, cli, has_versions):
    with Lorewell() as kb:
        kb.put("First words" if has_versions else "Last words", id="lost", evidence=["note0"])
        kb.put("Last words", id="lost")
        kb.call("backup", path="saved")
    wipe(store, offsets_of(store, b"lostnotelive")[0])
    wipe_table(store, "passages")
    assert repair(cli)["lost"] == "the item, but for its tags and edges"
    with Lorewell() as kb:
        kb.call("import_store", path="saved")
        assert kb.get("lost")["content"] == "Last words"
        assert [each["evidence"] for each in kb.call("list_evidence", id="lost")["results"]] == ["note0"]


@pytest.mark.parametrize("table", ["commits", "tags"])
def test_commits_are_linked_again_after_a_repair(database, cli, git, tmp_path, monkeypatch, table):
    repo = histories.start(tmp_path / "shop")
    repo.commit("Start", {"a.py": "A = 1"})
    with Lorewell() as kb:
        kb.add(repo.root)
    wipe(Path(database), root_of(Path(database), table))
    repair(cli)
    monkeypatch.chdir(repo.root)
    with Lorewell() as kb:
        assert histories.subjects(kb) == histories.commits_of(kb, "a.py") == ["Start"]
