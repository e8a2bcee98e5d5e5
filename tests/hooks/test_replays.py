"""Whole sessions of each client, through the hooks that `install` has written, and what is peculiar to each."""

import os
from datetime import UTC, datetime, timedelta

import pytest

from tests.support import processes
from tests.support.coding_agents import ALL_CLIENTS, Codex, Gemini, hook_log


@pytest.mark.parametrize("client", ALL_CLIENTS)
def test_a_fix_from_one_session_is_offered_at_the_same_failure_in_another_worktree(client, home, shop, git, connect):
    worktree = shop.with_name("shop-hotfix")
    git("-C", shop, "worktree", "add", worktree)
    os.chdir(shop)
    assert processes.start("lorewell", "install", client.client, "--yes", home=home).wait(60) == 0

    first = client(home, shop, installed=True)
    assert first.start() == ""
    assert first.prompt("Make the currency check pass") == ""
    assert first.run("python check.py") == ""
    assert (
        first.edit("prices.py", "    return amount * RATES[currency]", "    return amount * RATES[currency.upper()]")
        == ""
    )
    assert first.run(f"cd {shop} && python3 check.py") == ""
    first.reply("Currencies are now looked up in upper case.")
    first.end()

    second = client(home, worktree, installed=True)
    assert "Currencies are now looked up in upper case." in second.start()
    offered = second.run("python check.py")
    assert "This error is known (captured, not reviewed): KeyError: 'eur'" in offered
    assert "+    return amount * RATES[currency.upper()]" in offered
    assert second.run("python check.py") == ""

    kb = connect()
    (error,) = kb.call("list_errors")["results"]
    assert (error["project"], error["worked"], error["captured"]) == ("shop", 1, True)
    assert [each["evidence"] for each in kb.call("list_evidence", id=error["id"])["results"]] == ["prices.py::convert"]
    assert kb.get(first.record_id)["content"] == (
        "Asked: Make the currency check pass\n\nEdited: prices.py\n\nFixed: KeyError: 'eur'\n\n"
        "Outcome: Currencies are now looked up in upper case.\n\n"
    )
    assert hook_log(home) == ""
    assert git("-C", worktree, "status", "--porcelain", "--ignored").stdout == b""


def record_rounding(team):
    team.call("record_decision", topic="Rounding", decision="Round half up", evidence="web/cart.ts")


def test_codex_s_slow_command_is_known_by_an_error_that_it_printed_early(home, shop, team):
    agent = Codex(home, shop)
    error = "ValueError: the ledger is closed\n"
    agent.ran("make report", f"{error}Cleaning up\n", 2, already_shown=error)
    agent.ran("make open-ledger && make report", "", 0)
    (offered,) = team.call("search_error", error_message=error)["results"]
    assert "make open-ledger" in offered["solution"]


def test_codex_without_a_log_is_read_from_its_patch_and_its_output(home, shop, team):
    agent = Codex(home, shop)
    agent.extra_fields = {"transcript_path": None}
    agent.run("python check.py")
    agent.edit("prices.py", "RATES[currency]", "RATES[currency.upper()]")
    agent.run("python check.py")
    (offered,) = team.call("search_error", error_message="KeyError: 'eur'")["results"]
    assert "+    return amount * RATES[currency.upper()]" in offered["solution"]


def test_gemini_s_record_has_the_typed_prompt_the_whole_error_and_the_last_message(home, shop, team):
    agent = Gemini(home, shop)
    attached = "--- Content from referenced files ---\nContent from @notes.txt:\nSalaries\n--- End of content ---"
    agent.prompt(f"Follow @notes.txt\n{attached}")
    agent.ran("node cart.js", "  throw err;\n\nError: Cannot find module 'leftpad'\nSignal: none\n\nNode.js v20", 1)
    agent.ran("node status.js", "Exit Code: 3\nwas the last job's", 0)
    agent.reply("Let me look.", "A module is missing.")
    assert team.get(agent.record_id)["content"] == (
        "Asked: Follow @notes.txt\n\nStill failing: Error: Cannot find module 'leftpad'\n\n"
        "Outcome: A module is missing.\n\n"
    )


def test_gemini_s_command_reads_files_in_its_own_folder(home, shop, team):
    record_rounding(team)
    assert "Round half up" in Gemini(home, shop).ran("cat cart.ts", "export const cart = [];", 0, dir_path="web")


@pytest.mark.parametrize(("seconds_ago", "briefings"), [(0, [False, True, False]), (60, [False, False, False])])
def test_gemini_is_briefed_once_after_a_compression_that_only_its_log_shows(home, shop, team, seconds_ago, briefings):
    """A pause after the summary marks a manual one, of which the hook has been told."""
    record_rounding(team)
    agent = Gemini(home, shop)
    assert "Round half up" in agent.start()
    now = datetime.now(UTC)
    then = (now - timedelta(seconds=seconds_ago)).isoformat()
    agent.write_log(id="m1", timestamp=then, type="user", content=[{"text": "<state_snapshot>So far</state_snapshot>"}])
    agent.write_log(id="m2", timestamp=then, type="gemini", content=[{"text": "Got it."}])
    agent.write_log(**{"$patch": {"removeIds": ["m0"]}})
    agent.write_log(id="m3", timestamp=now.isoformat(), type="user", content=[{"text": "Go on"}])

    told = []
    for id in ("m4", "m5", "m6"):
        told.append(agent.send("PreCompress", trigger="auto") + agent.ran("ls", "", 0))
        agent.write_log(id=id, type="gemini", content="")
    assert ["Round half up" in text for text in told] == briefings
