"""A source that is moved, or copied to another machine with its store."""

import shutil

import pytest

from lorewell import NotFoundError
from tests.support.replies import counts, edges, ids, indexed_paths, paths
from tests.support.shop import ANNOTATED, AUTH, FILES, annotate, annotations, checkouts, evidence
from tests.support.waiting import eventually

pytestmark = pytest.mark.databases


@pytest.fixture(params=["repository", "folder"])
def old(request, write):
    if request.param == "repository":
        return request.getfixturevalue("repo")
    return write(FILES, "shop")


def carried(old, name="laptop/shop"):
    """Copy a folder, so that no inode stays, and remove the original."""
    new = old.parent / name
    shutil.copytree(old, new)
    shutil.rmtree(old)
    return new


def test_a_folder_on_a_second_laptop_keeps_all_that_was_added(kb, old):
    kb.add(old)
    kb.wait()
    old_id = (old / "src/auth.py").as_uri()
    decision = annotate(kb, old_id)
    before = kb.get(old_id)
    new = carried(old)
    (new / "src/cart.py").write_text("def total(lines):\n    return 0\n")
    report = kb.add(new)
    assert (counts(report), report["warnings"], indexed_paths(kb)) == ({"updated": 4}, [], sorted(FILES))

    new_id = (new / "src/auth.py").as_uri()
    assert (ids(kb.find("gazebo")), annotations(kb, new_id)) == ([new_id], ANNOTATED)
    assert kb.get(old_id) == before | {"id": new_id, "link": new_id}
    assert evidence(kb, decision) == [("src/auth.py::lifetime", "fresh")]
    kb.wait()
    assert edges(kb, "README.md") == {"references": [(new / "docs/guide.md").as_uri()]}
    (new / "src/auth.py").write_text(AUTH.replace("30", "7"))
    assert ids(kb.call("stale")) == [decision]


@pytest.mark.parametrize("added", ["laptop", "laptop/shop/src", "laptop/shop/src/auth.py", "laptop/shop/**/*.py"])
def test_it_is_recognised_from_a_part_or_from_its_parent(kb, old, added):
    kb.add(old)
    annotate(kb, "src/auth.py")
    new = carried(old)
    kb.add(added)
    assert (ids(kb.find("gazebo")), kb.call("kb_stats")["missing"]) == ([(new / "src/auth.py").as_uri()], 0)
    assert (len(indexed_paths(kb)), len(checkouts(kb))) == (4, 1)


def test_parts_stubs_and_long_ids_move_too(kb, write):
    long_name = "/".join(["資料" * 30] * 3) + ".md"
    manual = "".join(f"# Part {n}\n\n{'The kiln cools slowly. ' * 60}\n\n" for n in range(3))
    old = write({"manual.md": manual + "[Later](later.md)", long_name: "deep"}, "shop")
    kb.add(old)
    kb.wait()
    kb.put("On cooling", id="note", tags={"relates_to": "manual.md@p2"})
    kb.call("append", id=long_name, text="Far down")
    new = carried(old)
    (new / "later.md").write_text("Written after the move")
    assert counts(kb.add(new)) == {"added": 1, "updated": 2}
    assert kb.get("note")["tags"]["relates_to"] == f"{(new / 'manual.md').as_uri()}@p2"
    assert edges(kb, "later.md") == {"referenced_by": [(new / "manual.md").as_uri()]}
    assert (kb.get(str(new / long_name))["notes"], kb.get(long_name)["id"].startswith(new.as_uri())) == (
        "Far down",
        True,
    )


def test_a_watch_follows(kb, old, serve):
    kb.add([old, old / "src/*.py"], watch=True)
    new = carried(old)
    kb.add(new)
    assert kb.call("list_watches")["sources"] == [str(new), f"{new}/src/*.py"]
    serve()
    (new / "later.md").write_text("Written later")
    eventually(lambda: "later.md" in indexed_paths(kb))


def test_where_it_is_unclear_it_asks_and_relocate_merges(kb, write, cli):
    old = write(FILES, "shop")
    kb.add(old, watch=True)
    decision = annotate(kb, "src/auth.py")
    new = carried(old)
    for name in ("README.md", "docs/guide.md", "src/cart.py"):
        (new / name).write_text(f"Nothing of {name} is left")
    added = cli("add", new)
    assert f'`lorewell relocate "{old}" "{new}"`' in added.stderr
    assert f"may be {old}" in cli("sources").stdout
    kb.call("append", id=str(new / "src/auth.py"), text="Written meanwhile")

    cli("relocate", old, new)
    assert (indexed_paths(kb), checkouts(kb)) == (sorted(FILES), [["shop"]])
    assert annotations(kb, "src/auth.py") == ANNOTATED | {"notes": "Ask about the gazebo\nWritten meanwhile"}
    assert (evidence(kb, decision)[0][1], kb.call("list_watches")["sources"]) == ("fresh", [str(new)])
    assert kb.get("README.md")["content"] == "Nothing of README.md is left"


def test_relocate_needs_no_likeness_and_takes_a_parent(kb, write, tmp_path):
    kb.add([write({"a.md": "apricot"}, "home/one"), write({"b.md": "bramble"}, "home/two")], tags="mine")
    shutil.rmtree(tmp_path / "home")
    write({"one/a.md": "quite another", "two/b.md": "text", "two/c.md": "cherry"}, "users")
    kb.call("relocate", old="home", new="users")
    assert sorted(paths(kb.find(tags="mine"))) == ["a.md", "b.md", "c.md"]
    assert ids(kb.find("another")) == [(tmp_path / "users/one/a.md").as_uri()]
    for wrong in ({"old": "nowhere", "new": "users"}, {"old": "users", "new": "nowhere"}):
        with pytest.raises(NotFoundError):
            kb.call("relocate", wrong)


def test_an_unrelated_folder_with_the_same_licence_is_not_taken_for_it(kb, write):
    licence = {"LICENSE": "Permission is granted to anyone, for any purpose."}
    old = write(licence | {"README.md": "A shop", "a.py": "a = 1", "b.py": "b = 2", "c.py": "c = 3"}, "shop")
    kb.add(old)
    shutil.rmtree(old)
    report = kb.add(write(licence | {"README.md": "Bread and how to bake it"}, "bakery"))
    assert (report["warnings"], checkouts(kb)) == ([], [["shop"], ["bakery"]])


def test_a_place_that_now_holds_another_repository_leaves_its_source(kb, repo, git, write):
    clone = repo.with_name("clone")
    git("clone", repo, clone)
    kb.add([repo, clone])
    annotate(kb, "src/auth.py")
    clone.rename(repo.with_name("kept"))
    write({"src/auth.py": "print('another project')\n"}, "clone")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Other"]):
        git("-C", clone, *arguments)
    kb.add(clone)
    assert (checkouts(kb), kb.get(str(clone / "src/auth.py"))["notes"]) == ([["shop"], ["clone"]], "")


def test_a_folder_that_becomes_part_of_a_larger_one_keeps_its_items(kb, write, git):
    root = write(FILES, "shop")
    kb.add(root / "src")
    annotate(kb, "auth.py")
    git("-C", root, "init")
    kb.add(root / "docs")
    assert (indexed_paths(kb), checkouts(kb)) == (["docs/guide.md", "src/auth.py", "src/cart.py"], [["shop"]])
    assert annotations(kb, "src/auth.py") == ANNOTATED


@pytest.mark.parametrize("order", ["add, import", "import, add"])
def test_a_backup_from_another_path_restores_what_was_added(kb, connect, old, order):
    first = connect("first.db")
    first.add(old)
    decision = annotate(first, "src/auth.py")
    first.call("backup", path="backup.db")
    new = carried(old)
    for step in [*order.split(", "), "import"]:
        report = kb.add(new) if step == "add" else kb.call("import_store", path="backup.db")
    assert (report["added"], report["skipped"], indexed_paths(kb)) == (0, [], sorted(FILES))
    assert (ids(kb.find("gazebo")), annotations(kb, "src/auth.py")) == ([(new / "src/auth.py").as_uri()], ANNOTATED)
    assert (evidence(kb, decision), checkouts(kb)) == ([("src/auth.py::lifetime", "fresh")], [["shop"]])


def test_a_folder_whose_subfolders_were_renamed_on_the_way_is_recognised(kb, write):
    old = write({f"old/{name}": text for name, text in FILES.items()}, "shop")
    kb.add(old)
    annotate(kb, "old/src/auth.py")
    new = carried(old)
    (new / "old").rename(new / "new")
    kb.add(new)
    assert (checkouts(kb), annotations(kb, "new/src/auth.py")) == ([["shop"]], ANNOTATED)


@pytest.mark.parametrize("has_moved", [True, False])
def test_relocate_merges_a_file_that_has_another_name_in_the_new_place(kb, write, has_moved):
    old = write(FILES, "shop")
    kb.add(old)
    annotate(kb, "src/auth.py")
    new = write({"lib/sessions.py": AUTH.replace("sliding", "rolling"), "other.md": "walrus"}, "store")
    if has_moved:
        shutil.rmtree(old)
    kb.add(new)
    assert len(checkouts(kb)) == 2
    kb.call("relocate", old=old, new=new)
    assert annotations(kb, str(new / "lib/sessions.py")) == ANNOTATED


@pytest.mark.parametrize("order", [("shop", "archive"), ("archive", "shop")])
def test_notes_follow_a_folder_when_a_new_one_takes_its_place(kb, write, tmp_path, order):
    old = write(FILES, "shop")
    kb.add(old)
    kb.call("append", id="README.md", text="About the old shop")
    old.rename(tmp_path / "archive")
    write({"README.md": "A fresh start"}, "shop")
    for name in (*order, "shop"):
        kb.add(tmp_path / name)
    assert checkouts(kb) == [["archive"], ["shop"]]
    assert [kb.get(str(tmp_path / name / "README.md"))["notes"] for name in ("archive", "shop")] == [
        "About the old shop",
        "",
    ]


def test_a_repository_that_takes_the_place_of_another_is_reported_and_can_be_put_right(kb, repo, git, write):
    kb.add(repo)
    annotate(kb, "src/auth.py")
    moved = repo.rename(repo.with_name("kept"))
    write({"src/auth.py": "print('another project')\n"}, "shop")
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Other"]):
        git("-C", repo, *arguments)
    assert f'`lorewell relocate "{repo}" NEW_PLACE`' in kb.add(repo)["warnings"][0]
    kb.call("relocate", old=repo, new=moved)
    kb.add(repo)
    assert (checkouts(kb), annotations(kb, str(moved / "src/auth.py"))) == ([["kept"], ["shop"]], ANNOTATED)
    assert kb.get(str(repo / "src/auth.py"))["notes"] == ""
