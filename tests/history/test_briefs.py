"""What a briefing makes of a repository's files and history."""

import re

import pytest

from tests.support.histories import RETRY

TASK = "Wait longer between tries"


@pytest.fixture
def known(either, repo):
    """A knowledge base of a client that has been fixed, reverted and renamed, mostly together with its test."""
    for number, message in enumerate(
        ["Fix a typo", "Fix the leak of sockets\n\nThey were never closed.", "Send in parallel", "Log the tries"],
        start=3,
    ):
        repo.commit(message, {"src/client.py": RETRY.format(number), "tests/check.py": f"N = {number}"})
    repo.git("revert", "--no-edit", "HEAD")
    repo.commit("Rename", {"src/client.py": None, "src/bank.py": RETRY.format(5)})
    repo.commit("Fix the totals", {"src/tax.py": "def levy():\n    return 1\n"})
    either.add(repo.root, project="shop")
    either.wait()
    return either


def without_ids(briefing):
    return re.sub(r", \d{4}-\d\d| \[\w+:[^\]]+\]", "", briefing["text"])


@pytest.mark.databases
def test_a_brief_names_the_given_files_reverts_fixes_and_companions(known):
    briefing = known.call("brief", task="Paint zebras", files=["src/bank.py"])
    assert without_ids(briefing) == (
        '## Reverts and fixes\n- Revert "Log the tries" (src/bank.py)\n'
        "- Fix the leak of sockets: They were never closed. (src/bank.py)\n\n"
        "## Usually changed together\n- src/bank.py: tests/check.py (5 of 8)"
    )
    assert briefing["files"] == ["src/bank.py", "tests/check.py"]
    assert "Fix the totals" in known.call("brief", task="Paint zebras", files=["src"])["text"]


def test_without_files_a_brief_guesses_them_from_similar_commits(known):
    briefing = known.call("brief", task=TASK)
    assert briefing["text"].startswith("## Likely files\n- src/bank.py")
    assert (briefing["files"][0], "Fix the leak of sockets" in briefing["text"]) == ("src/bank.py", True)


def test_a_brief_says_so_when_nothing_bears_on_the_task_or_may_be_seen(known, connect):
    assert (
        known.call("brief", task="Bake sourdough bread")["text"] == "Nothing in the knowledge base bears on this task."
    )
    for briefing in (
        known.call("brief", task="Close the sockets", files=["src/bank.py"], project="other"),
        connect(projects=["other"]).call("brief", task="Close the sockets", files=["src/bank.py"]),
    ):
        assert ("leak" in briefing["text"], briefing["files"]) == (False, [])


def test_history_takes_only_the_room_that_is_left(known):
    known.call("record_decision", topic="Wait between tries", decision="One second", rationale="The bank says so " * 4)
    briefing = known.call("brief", task=TASK, token_budget=60)
    assert "One second" in briefing["text"]
    assert (briefing["tokens"] <= 60, briefing["omitted"] > 0, "Reverts" in briefing["text"]) == (True, True, False)


def test_a_brief_has_only_the_callers_own_branch_and_repository(kb, repo, monkeypatch):
    other = repo.beside("other")
    repo.git("worktree", "add", "-b", "other", other.root)
    other.commit("Fix the wait", {"src/client.py": RETRY.format(3), "src/wait.py": "def wait_between_tries(): ..."})
    kb.add([repo.root, other.root])
    texts = []
    for root in (repo.root, other.root):
        monkeypatch.chdir(root)
        texts.append(kb.call("brief", task=TASK)["text"])
    assert [("Fix the wait" in text, "src/wait.py" in text) for text in texts] == [(False, False), (True, True)]


def test_captured_entries_are_marked_and_come_after_the_others(kb):
    kb.put("Wait longer between tries", id="a", tags={"status": "open", "captured": "codex"})
    kb.put("I will wait between tries, some day", id="b", tags={"status": "open"})
    assert kb.call("brief", task=TASK)["text"].endswith(
        "- I will wait between tries, some day [b]\n- (captured) Wait longer between tries [a]"
    )
