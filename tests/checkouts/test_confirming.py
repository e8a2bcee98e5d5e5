"""Confirming a stale item where its source has several checkouts."""

import pytest

from tests.support.replies import ids
from tests.support.shop import AUTH, annotate, evidence

pytestmark = pytest.mark.databases

WITHOUT_LIFETIME = AUTH[AUTH.index("def refresh") :]
NEW_FUNCTION = "\n\ndef revoke(store, name):\n    store.blacklist.add(name.casefold())\n"


def test_confirming_on_a_branch_leaves_main_fresh(kb, repo, worktree, monkeypatch):
    kb.add([repo, worktree])
    decision = annotate(kb, "src/auth.py")
    monkeypatch.chdir(worktree)
    for days in (7, 8):
        (worktree / "src/auth.py").write_text(AUTH.replace("30", str(days)))
        assert [each["state"] for each in kb.call("confirm", id=decision)["cleared"]] == ["changed"]
        assert kb.call("stale")["count"] == 0
    monkeypatch.chdir(repo)
    assert kb.call("stale")["count"] == 0
    (repo / "src/auth.py").write_text(AUTH.replace("30", "90"))
    assert ids(kb.call("stale")) == [decision]


@pytest.mark.parametrize("text", [AUTH.replace("lifetime", "span"), WITHOUT_LIFETIME], ids=["renamed", "removed"])
def test_confirming_a_rename_or_a_removal_on_a_branch_leaves_mains_evidence(kb, repo, worktree, monkeypatch, text):
    kb.add([repo, worktree])
    decision = annotate(kb, "src/auth.py")
    (worktree / "src/auth.py").write_text(text)
    monkeypatch.chdir(worktree)
    assert len(kb.call("confirm", id=decision)["cleared"]) == 1
    assert kb.call("stale")["count"] == 0

    monkeypatch.chdir(repo)
    assert evidence(kb, decision) == [("src/auth.py::lifetime", "fresh")]
    (repo / "src/auth.py").write_text(AUTH.replace("30", "90"))
    assert ids(kb.call("stale")) == [decision]


def test_confirming_on_main_keeps_evidence_that_only_a_branch_has(kb, repo, worktree, monkeypatch):
    kb.add([repo, worktree])
    (worktree / "src/auth.py").write_text(AUTH + NEW_FUNCTION)
    monkeypatch.chdir(worktree)
    kb.put("Names have no case", id="note", evidence="auth.py::revoke")
    monkeypatch.chdir(repo)
    kb.call("confirm", id="note")
    assert kb.call("stale")["count"] == 0
    monkeypatch.chdir(worktree)
    assert evidence(kb, "note") == [("src/auth.py::revoke", "fresh")]

    monkeypatch.chdir(repo)
    (repo / "src/auth.py").write_text(AUTH + NEW_FUNCTION)
    assert evidence(kb, "note") == [("src/auth.py::revoke", "fresh")]
    (repo / "src/auth.py").write_text(AUTH)
    assert ids(kb.call("stale")) == ["note"]


def test_a_return_to_the_text_before_a_confirmation_on_main_is_stale(kb, repo, worktree, monkeypatch):
    kb.add([repo, worktree])
    decision = annotate(kb, "src/auth.py")
    monkeypatch.chdir(repo)
    (repo / "src/auth.py").write_text(AUTH.replace("30", "7"))
    kb.call("confirm", id=decision)
    (repo / "src/auth.py").write_text(AUTH)
    assert ids(kb.call("stale")) == [decision]
