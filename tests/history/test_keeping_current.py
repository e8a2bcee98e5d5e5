"""The commits in the store follow the history of the checkouts, with no further `add`."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.histories import RETRY, commits_of, subjects

ALL = ["Explain the ports", "Wait between tries", "Start"]


@pytest.fixture
def added(kb, repo, monkeypatch):
    kb.add(repo.root)
    monkeypatch.chdir(repo.root)
    return kb


@pytest.mark.databases
def test_new_amended_and_rebased_commits_are_followed(added, repo):
    repo.git("switch", "-c", "work")
    repo.commit("Draft", {"a.py": "A = 1"})
    assert commits_of(added, "a.py") == ["Draft"]
    repo.commit("Final", {}, "--amend")
    assert commits_of(added, "a.py") == ["Final"]
    repo.git("switch", "main")
    repo.commit("Meanwhile", {"b.py": "B = 1"})
    assert subjects(added) == ["Meanwhile", *ALL]
    repo.git("rebase", "main", "work")
    repo.git("reflog", "expire", "--expire=now", "--all")
    repo.git("gc", "--prune=now")
    assert subjects(added) == ["Meanwhile", "Final", *ALL]
    assert added.call("kb_stats")["missing"] == 0


def test_an_unchanged_head_runs_no_git(added, connect, repo, monkeypatch, tmp_path):
    spy = tmp_path / "bin/git"
    spy.parent.mkdir()
    spy.write_text(f"#!/bin/sh\necho ran > {tmp_path}/ran\nexit 1\n")
    spy.chmod(0o755)
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(spy.parent))
        assert (subjects(connect()), (tmp_path / "ran").exists()) == (ALL, False)
    repo.commit("More")
    monkeypatch.setenv("PATH", str(spy.parent))
    assert "was not taken in" in connect().find("bank")["warnings"][0]
    assert subjects(connect()) == ALL


def test_a_commit_comes_back_with_its_branch_and_its_notes(added, repo):
    repo.git("switch", "-c", "work")
    id = repo.commit("Try a queue", {"src/client.py": RETRY.format(3)})
    added.call("append", id=id, text="Too slow")
    repo.git("switch", "main")
    assert added.find("queue")["count"] == 0
    repo.git("checkout", "--detach", "work")
    assert [hit["id"] for hit in added.find("slow")["results"]] == [id]


def test_a_rename_with_a_late_merge_keeps_all_of_a_files_commits(added, repo):
    repo.git("switch", "-c", "old")
    repo.commit("Late work", {"src/client.py": RETRY.format(3)})
    repo.git("switch", "main")
    repo.commit("Rename", {"src/client.py": None, "src/bank.py": RETRY.format(2)})
    assert commits_of(added, "src/bank.py") == ["Rename", "Wait between tries", "Start"]
    repo.git("merge", "old", "-m", "Merge")
    assert commits_of(added, "src/bank.py") == ["Rename", "Late work", "Wait between tries", "Start"]


@pytest.mark.databases
@pytest.mark.parametrize("command", [["worktree", "add", "-b", "other"], ["clone", "."]])
def test_worktrees_and_clones_share_their_commits(added, repo, monkeypatch, command):
    other = repo.beside("other")
    repo.git(*command, other.root)
    assert added.add(other.root)["commits"] == 0
    monkeypatch.chdir(other.root)
    other.git("reset", "--hard", "HEAD^")
    other.commit("Only there", {"src/client.py": RETRY.format(3)})
    assert subjects(added) == ["Only there", *ALL]
    monkeypatch.chdir(repo.root)
    shutil.rmtree(other.root)
    added.add(repo.root)
    assert subjects(added) == ALL


def test_a_moved_repository_keeps_its_commits(added, repo, monkeypatch):
    moved = repo.beside("moved")
    repo.root.rename(moved.root)
    added.add(moved.root)
    monkeypatch.chdir(moved.root)
    moved.commit("More", {"src/client.py": RETRY.format(3)})
    assert subjects(added) == ["More", *ALL]
    assert commits_of(added, "src/client.py") == ["More", "Wait between tries", "Start"]


def test_a_new_ignore_rule_takes_commits_out(added, repo):
    (repo.root / ".lorewellignore").write_text("docs/")
    assert subjects(added) == ALL[1:]


def test_old_commits_make_room_unless_someone_has_used_them(connect, repo, monkeypatch):
    kb = connect(history=3)
    kb.add(repo.root)
    monkeypatch.chdir(repo.root)
    kb.call("tag", id=kb.find("bans")["results"][0]["id"], tags={"topic": "bank"})
    for number in range(3):
        repo.commit(f"New {number}")
    assert subjects(kb) == ["New 2", "New 1", "New 0", "Wait between tries"]


@pytest.mark.databases
def test_a_deleted_commit_stays_deleted_until_it_is_forced_back(added, repo):
    added.call("delete", id=added.find("bans")["results"][0]["id"])
    repo.commit("Rename", {"src/client.py": None, "src/bank.py": RETRY.format(2)})
    repo.git("clone", ".", repo.beside("clone").root)
    added.add([repo.root, repo.beside("clone").root])
    assert subjects(added) == ["Rename", "Explain the ports", "Start"]
    assert added.add(repo.root, force=True)["commits"] == 1


def test_processes_that_meet_new_commits_together_store_each_once(added, connect, repo):
    others = [connect() for _ in range(3)]
    repo.commit("Rename", {"src/client.py": None, "src/bank.py": RETRY.format(2)})
    with ThreadPoolExecutor() as pool:
        warnings = list(pool.map(lambda kb: kb.find("bank")["warnings"], others))
    assert (warnings, subjects(added)) == ([[]] * 3, ["Rename", *ALL])
