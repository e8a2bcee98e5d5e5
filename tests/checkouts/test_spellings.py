import os

import pytest

from tests.support import file_systems
from tests.support.replies import counts, ids, indexed_paths, reasons

COMPOSED = "caf\u00e9.md"
DECOMPOSED = "cafe\u0301.md"
FILES = {"Plans/Beds.md": "Mulch the beds.", "Pond.md": "Skim the pond."}


@pytest.fixture
def root(write, tmp_path, monkeypatch):
    """A folder on a file system that ignores case: the real one if it does, and otherwise a stand-in."""
    root = write(FILES, "disk/Notes")
    if not (tmp_path / "disk/NOTES").exists():
        file_systems.ignore_case(monkeypatch, tmp_path / "disk")
    return root


@pytest.fixture
def case_counts(tmp_path):
    if tmp_path.with_name(tmp_path.name.upper()).exists():
        pytest.skip("The temporary folder ignores case. Give pytest a --basetemp where it counts.")


def rename(path, name):
    """Change only the case of a name, in the two steps that some file systems need."""
    path.rename(path.with_name("between")).rename(path.with_name(name))


def annotate(kb, word="mulch"):
    kb.call("tag", id=ids(kb.find(word))[0], tags={"season": "autumn"})


def annotated(kb):
    return ids(kb.call("list_items", tags={"season": "autumn"}))


@pytest.mark.parametrize("spelling", ["notes", "NOTES/plans", "notes/plans/beds.md", "notes/plans/*.md"])
@pytest.mark.parametrize("first", [True, False], ids=["first", "second"])
def test_two_spellings_of_a_path_give_one_item(kb, root, spelling, first):
    sources = [root.parent / spelling, root]
    kb.add(sources[0] if first else sources[1])
    annotate(kb)
    assert kb.add(sources[1] if first else sources[0])["warnings"] == []
    assert (annotated(kb), indexed_paths(kb)) == ([(root / "Plans/Beds.md").as_uri()], sorted(FILES))


def test_a_file_is_found_by_any_spelling(kb, root):
    kb.add(root)
    assert kb.get(str(root.parent / "notes/pond.MD"))["content"] == "Skim the pond."


def test_both_forms_of_an_accent_give_one_item(kb, write, tmp_path, monkeypatch):
    root = write({DECOMPOSED: "Grind the beans."}, "disk")
    file_systems.ignore_case(monkeypatch, root)
    kb.add(root / COMPOSED)
    assert (counts(kb.add(root)), indexed_paths(kb)) == ({"unchanged": 1}, [DECOMPOSED])


@pytest.mark.parametrize("by_refresh", [False, True], ids=["add", "refresh"])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Notes/Plans/Beds.md", "Notes/Plans/beds.md"),
        ("Notes/Plans", "Notes/plans/Beds.md"),
        ("Notes", "notes/Plans/Beds.md"),
    ],
    ids=["file", "folder", "top folder"],
)
def test_a_rename_in_case_keeps_the_item_even_with_a_new_text(kb, root, monkeypatch, old, new, by_refresh):
    disk = root.parent
    kb.add(root)
    annotate(kb)
    rename(disk / old, new[: len(old)].rpartition("/")[2])
    (disk / new).unlink()
    (disk / new).write_text("Something else altogether.")
    if by_refresh:
        kb.put("See it", evidence=str(disk / new))
    else:
        kb.add(root)
    assert annotated(kb) == ids(kb.find("altogether")) == [(disk / new).as_uri()]
    assert (len(indexed_paths(kb)), kb.call("kb_stats")["missing"], kb.call("list_sources")["count"]) == (2, 0, 1)


def test_a_repository_that_is_renamed_in_case_stays_one_checkout(kb, root, git):
    git("-C", root, "init")
    git("-C", root, "add", ".")
    git("-C", root, "commit", "-m", "Start")
    kb.add(root)
    annotate(kb)
    rename(root, "notes")
    assert kb.put("See it", evidence=str(root / "Pond.md"))["warnings"] == []
    assert annotated(kb) == [(root.with_name("notes") / "Plans/Beds.md").as_uri()]
    assert (counts(kb.add(root)), kb.call("list_sources")["count"]) == ({"unchanged": 2}, 1)


def test_a_file_that_was_added_by_name_follows_a_rename_in_case(kb, root):
    kb.add(root / "Pond.md")
    annotate(kb, "skim")
    rename(root / "Pond.md", "pond.md")
    kb.add(root / "POND.md")
    assert (annotated(kb), indexed_paths(kb)) == ([(root / "pond.md").as_uri()], ["pond.md"])


@pytest.mark.parametrize("named", [False, True], ids=["in a folder", "by name"])
def test_items_that_a_store_has_for_two_spellings_become_one(kb, case_counts, write, monkeypatch, named):
    root = write({"Pond.md": "Skim the pond.", "pond.md": "Skim the pond."}, "disk/notes")
    kb.add(root)
    if named:
        kb.add(root / "pond.md")
    kb.call("tag", id=(root / "pond.md").as_uri(), tags={"season": "autumn"})
    (root / "pond.md").unlink()
    file_systems.ignore_case(monkeypatch, root.parent)
    kb.add(root)
    assert annotated(kb) == ids(kb.find("skim")) == [(root / "Pond.md").as_uri()]


def test_where_case_counts_each_spelling_and_each_hard_link_is_a_file(kb, case_counts, write):
    root = write({"A.md": "Upper", "a.md": "Lower", COMPOSED: "Composed", DECOMPOSED: "Decomposed"})
    os.link(root / "A.md", root / "A.MD")
    kb.add(root / "a.md")
    kb.add(root)
    assert indexed_paths(kb) == ["A.MD", "A.md", "a.md", DECOMPOSED, COMPOSED]


def test_a_junction_is_skipped_as_a_link_is(kb, write, monkeypatch):
    root = write({"real/a.md": "Inside", "cloud/b.md": "Synchronised"})
    (root / "loop").symlink_to(root)
    (root / "twice").symlink_to(root / "real")
    (root / "out").symlink_to(write({"c.md": "Private"}, "elsewhere"))
    tags = dict.fromkeys(["loop", "twice", "out"], file_systems.JUNCTION) | {"cloud": file_systems.CLOUD_FOLDER}
    with monkeypatch.context() as patch:
        file_systems.show_as_reparse_points(patch, tags)
        report = kb.add(root)
    assert indexed_paths(kb) == ["cloud/b.md", "real/a.md"]
    assert reasons(report, root) == {
        "loop": "it is a link to another place in this folder",
        "twice": "it is a link to another place in this folder",
        "out": "it is a link out of this folder; add it by name to index its target",
    }
