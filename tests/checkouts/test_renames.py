"""Files that are renamed, or that go and come back."""

import os

import pytest

from tests.support.replies import counts, edges, indexed_paths, paths
from tests.support.shop import ANNOTATED, AUTH, FILES, annotate, annotations, evidence
from tests.support.waiting import eventually

pytestmark = pytest.mark.databases


def rewritten(old, new, text):
    """Write a new file and then remove the old, so that the two have different inodes."""
    new.parent.mkdir(exist_ok=True)
    new.write_text(text)
    old.unlink()


@pytest.mark.parametrize("added", [".", "lib/sessions.py"])
def test_a_rename_with_an_edit_keeps_all_that_was_added(kb, write, added):
    kb.add(root := write(FILES))
    old_id = (root / "src/auth.py").as_uri()
    decision = annotate(kb, old_id)
    rewritten(root / "src/auth.py", root / "lib/sessions.py", AUTH.replace("sliding", "rolling"))
    assert kb.add(root / added)["updated"] == 1
    new_id = (root / "lib/sessions.py").as_uri()
    assert [kb.get(name)["id"] for name in (old_id, "src/auth.py", str(root / "src/auth.py"))] == [new_id] * 3
    assert (annotations(kb, new_id), evidence(kb, decision)) == (ANNOTATED, [("lib/sessions.py::lifetime", "fresh")])
    assert (paths(kb.find(tags={"relates_to": old_id})), kb.find(tags={"relates_to": old_id})["count"]) == ([], 1)


def test_the_likest_file_gets_the_item(kb, write):
    kb.add(root := write(FILES))
    annotate(kb, "src/auth.py")
    (root / "src/a_copy.py").write_text(AUTH.replace("token", "ticket", 2))
    rewritten(root / "src/auth.py", root / "src/z.py", AUTH.replace("30", "31"))
    assert (counts(kb.add(root))["added"], paths(kb.find("gazebo"))) == (1, ["src/z.py"])


def test_a_file_of_two_lines_is_followed_and_an_unrelated_one_is_not(kb, write):
    kb.add(root := write({"a.py": "def lifetime(user):\n    return 30\n", "b.py": "def one():\n    return 1\n"}))
    kb.call("tag", items=["a.py", "b.py"], tags="old")
    rewritten(root / "a.py", root / "c.py", "def lifetime(user):\n    return 7\n")
    rewritten(root / "b.py", root / "d.py", "def two():\n    return 2\n")
    assert (counts(kb.add(root)), paths(kb.find(tags="old"))) == ({"added": 1, "updated": 1, "removed": 1}, ["c.py"])


def test_the_date_is_unchanged_by_a_rename_or_by_tagging(kb, write):
    root = write({"a.md": "apricot"})
    os.utime(root / "a.md", (1e9, 1e9))
    kb.add(root)
    rewritten(root / "a.md", root / "b.md", "apricot")
    kb.add(root, tags="fruit")
    kb.call("tag", id="b.md", tags={"topic": "jam"})
    kb.put(id="b.md", tags={"colour": "orange"})
    kb.call("create_edge", from_id="b.md", to_id=kb.put("Other")["id"], explanation="why")
    assert kb.get("b.md")["updated"] == "2001-09-09T01:46:40.000000Z"


def test_links_to_a_renamed_file_still_lead_to_it(kb, write):
    kb.add(root := write(FILES))
    rewritten(root / "docs/guide.md", root / "docs/packing.md", FILES["docs/guide.md"] + "More.\n")
    (root / "README.md").write_text(FILES["README.md"] + "Edited.\n")
    kb.add(root)
    kb.put(f"See <{(root / 'docs/guide.md').as_uri()}>", id="note")
    kb.wait()
    assert edges(kb, "README.md") == {"references": [(root / "docs/packing.md").as_uri()]}


def test_a_file_that_an_editor_set_aside_gets_its_notes_back(kb, write):
    kb.add(root := write(FILES))
    annotate(kb, "src/auth.py")
    (root / "src/auth.py").rename(root / "src/auth.py.bak")
    kb.add(root)
    (root / "src/auth.py").write_text(AUTH + "# saved\n")
    kb.add(root)
    (root / "src/auth.py.bak").unlink()
    kb.add(root)
    assert (indexed_paths(kb), annotations(kb, "src/auth.py")) == (sorted(FILES), ANNOTATED)


def test_a_file_that_was_renamed_and_deleted_comes_back_under_its_first_name(kb, write):
    kb.add(root := write(FILES))
    annotate(kb, "src/auth.py")
    (root / "src/auth.py").rename(root / "trash.py")
    kb.add(root)
    (root / "trash.py").unlink()
    kb.add(root)
    kb.add(write({"src/auth.py": "rewritten = True\n"}))
    assert annotations(kb, "src/auth.py") == ANNOTATED


@pytest.mark.parametrize("watched", [".", "src/auth.py"])
def test_a_watched_file_that_is_deleted_and_comes_back_has_its_notes(connect, write, serve, watched):
    kb = connect(refresh="none")
    root = write(FILES)
    kb.add(root / watched, watch=True)
    annotate(kb, "auth.py")
    serve()
    (root / "src/auth.py").unlink()
    eventually(lambda: paths(kb.find("gazebo")) == [])
    (root / "src/auth.py").write_text("rewritten = True\n")
    eventually(lambda: kb.get("auth.py").get("content") == "rewritten = True\n")
    assert annotations(kb, "auth.py") == ANNOTATED


def test_a_rename_in_a_folder_that_is_sent_to_a_server_is_followed(kb, write, server, cli):
    token = kb.call("create_token", name="remote", role="pm")["token"]
    cli("add", root := write(FILES), "--server", server.url, token=token)
    old_id = kb.get("src/auth.py")["id"]
    decision = annotate(kb, old_id)
    rewritten(root / "src/auth.py", root / "lib/sessions.py", AUTH.replace("sliding", "rolling"))
    cli("add", root, "--server", server.url, token=token)
    assert (kb.get(old_id)["path"], annotations(kb, "lib/sessions.py")) == ("lib/sessions.py", ANNOTATED)
    assert evidence(kb, decision) == [("lib/sessions.py::lifetime", "fresh")]


def test_alike_files_that_came_on_different_branches_stay_apart(kb, repo, git, monkeypatch):
    migration = "from db import migrate\n\n\ndef up(connection):\n    connection.execute('alter table users add {}')\n"
    for name in ("phone", "email"):
        git("-C", repo, "checkout", "-b", name, "main")
        (repo / f"{name}.py").write_text(migration.format(name))
        git("-C", repo, "add", ".")
        git("-C", repo, "commit", "-m", name)
    kb.add(repo)
    monkeypatch.chdir(repo)
    kb.call("append", id="email.py", text="About email")
    git("-C", repo, "checkout", "phone")
    assert kb.get("phone.py")["notes"] == ""
    git("-C", repo, "checkout", "email")
    assert kb.get("email.py")["notes"] == "About email"


def test_files_that_share_only_a_template_are_not_one(kb, write):
    template = "# Daily\n## Tasks for today\n- check the mail\n- water the plants\n## Notes about the day\n"
    days = {"mon.md": "saw a heron", "tue.md": "rain until noon", "wed.md": "mended the gate", "thu.md": "read all day"}
    root = write({name: template + text for name, text in days.items()})
    kb.add(root)
    kb.call("append", id="mon.md", text="About Monday")
    rewritten(root / "mon.md", root / "fri.md", template + "picked quinces")
    kb.add(root)
    assert kb.get("fri.md")["notes"] == ""
