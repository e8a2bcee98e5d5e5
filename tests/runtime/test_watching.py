import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from lorewell import InputError, NotFoundError
from tests.support.replies import counts, edges, indexed_paths, paths
from tests.support.waiting import eventually

LONG = "The pond was dug in March, lined with clay, and filled from the roof over three wet weeks."


@contextmanager
def running(*arguments):
    with subprocess.Popen([sys.executable, "-m", "lorewell", *arguments], stderr=subprocess.PIPE, text=True) as process:
        try:
            assert "Stop with Ctrl-C" in process.stderr.readline()
            yield process
        finally:
            process.send_signal(signal.SIGTERM)
        assert (process.stderr.read().endswith("Stopped.\n"), process.wait()) == (True, 0)


@pytest.mark.parametrize("text", [LONG, LONG + " Newts came."])
def test_a_rename_keeps_history_notes_and_edges(kb, write, text):
    kb.add(root := write({"pond.md": "first", "diary.md": "See [[pond]] and [[Water]]."}))
    kb.add(write({"pond.md": LONG}))
    old = (root / "pond.md").as_uri()
    new = (root / "garden/Water.md").as_uri()
    diary = (root / "diary.md").as_uri()
    kb.call("append", id=old, text="Check the liner")
    kb.put("Buy plants", id="todo", tags={"relates_to": old})
    kb.wait()
    (root / "garden").mkdir()
    (root / "pond.md").rename(root / "garden/Water.md")
    assert counts(kb.add(write({"garden/Water.md": text}))) == {"updated": 1, "unchanged": 1}
    kb.add(write({"diary.md": "See [[pond]], still."}))
    kb.wait()
    item = kb.get(new)
    assert (item["path"], item["notes"], item["content"]) == ("garden/Water.md", "Check the liner", text)
    assert (kb.get(old)["id"], kb.get(f"{new}@V{{-1}}")["content"]) == (new, "first")
    assert edges(kb, new) == {"referenced_by": [diary], "relates_to": ["todo"]}
    assert kb.get("todo")["tags"]["relates_to"] == new


def test_a_renamed_folder_keeps_its_items(kb, write):
    kb.add(root := write({f"{n}.md": f"note {n}" for n in range(5)}), tags="kept")
    assert counts(kb.add(root.rename(root.with_name("moved")))) == {"updated": 5}
    assert (kb.find(tags="kept")["count"], kb.call("kb_stats")["items"]) == (5, 5)


def test_a_copy_or_an_unrelated_file_is_no_rename(kb, write):
    kb.add(root := write({"a.md": LONG, "b.md": "apricot jam"}), tags="old")
    (root / "b.md").rename(root / "c.md")  # the same inode, as a new file may also have
    assert counts(kb.add(write({"copy.md": LONG, "c.md": "quince"}))) == {"added": 2, "unchanged": 1, "removed": 1}
    assert paths(kb.find(tags="old")) == ["a.md"]


def test_add_watch_follows_edits_renames_and_deletions(kb, write):
    root = write({"a.md": "apricot", "b.md": "blackberry"})
    with running("add", "--watch", "notes", "-t", "fruit"):
        write({"a.md": "apple", "deep/c.md": "cherry"})
        (root / "b.md").unlink()
        eventually(lambda: indexed_paths(kb) == ["a.md", "deep/c.md"] and paths(kb.find("apple")))
        (root / "a.md").rename(root / "z.md")
        eventually(lambda: indexed_paths(kb) == ["deep/c.md", "z.md"])
    assert kb.get(f"{(root / 'z.md').as_uri()}@V{{-1}}")["content"] == "apricot"
    assert kb.find(tags="fruit")["count"] == 2


def test_a_worker_catches_up_on_remembered_folders_and_takes_on_new_ones(kb, write, cli, tmp_path):
    kb.add(root := write({"a.md": "apricot"}), watch=True)
    write({"missed.md": "while nothing ran"})
    with running("worker"):
        eventually(lambda: "missed.md" in indexed_paths(kb))
        kb.add(write({"x.py": "x = 1"}, "src") / "*.py", watch=True)
        write({"y.py": "y = 1", "z.txt": "no"}, "src")
        eventually(lambda: indexed_paths(kb) == ["a.md", "missed.md", "x.py", "y.py"])
    assert cli("watches").stdout == f"{root}\n{tmp_path}/src/*.py\n"
    assert cli("watches", "--remove", "notes").stdout == f"{tmp_path}/src/*.py\n"
    with pytest.raises(NotFoundError, match="is not watched"):
        kb.call("unwatch", source="notes")
    with pytest.raises(InputError, match="Only files and folders"):
        kb.add("http://wiki.test/a", watch=True)


def test_a_rename_onto_a_former_name_and_an_unrelated_empty_file(kb, write):
    kb.add(root := write({"a.md": LONG, "b.md": "old", "empty.md": "", "stays.md": "x", "too.md": "y"}))
    for name in ("a.md", "empty.md"):
        kb.call("append", id=(root / name).as_uri(), text=f"about {name}")
    for name in ("b.md", "empty.md"):
        (root / name).unlink()
    kb.add(root)
    (root / "a.md").rename(root / "b.md")
    kb.add(write({"untitled.md": ""}))
    assert [kb.get((root / name).as_uri())["notes"] for name in ("b.md", "untitled.md")] == ["about a.md", ""]
