"""Whole sessions of each client, through the hooks that `install` has written."""

import os

import pytest

from tests.support import processes
from tests.support.coding_agents import ALL_CLIENTS, hook_log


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
