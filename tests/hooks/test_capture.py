"""What the hooks keep of a session, and what they must not."""

import json
import os
import subprocess
import time
from pathlib import Path

import pytest

from tests.support.coding_agents import ClaudeCode, Codex, Cursor, hook_log
from tests.support.credentials import PLANTED

BEFORE = "    return amount * RATES[currency]"
AFTER = "    return amount * RATES[currency.upper()]"


def fix_the_check(agent):
    agent.run("python check.py")
    agent.edit("prices.py", BEFORE, AFTER)
    agent.run("python check.py")


def errors(team):
    return team.call("list_errors")["results"]


def captured_ids(team):
    return [item["id"] for item in team.call("list_captured")["results"]]


@pytest.mark.databases
def test_a_fix_is_the_edits_and_commands_between_a_failure_and_its_pass(agent, team):
    agent.edit("check.py", "import prices", "import prices  # before the failure")
    agent.run("python check.py")
    agent.run("grep -n RATES prices.py")
    agent.run("touch rates.lock")
    agent.edit("prices.py", BEFORE, AFTER)
    agent.run("python check.py 2>&1 | tail -3")

    (error,) = errors(team)
    assert error["error_message"] == "KeyError: 'eur'"
    assert error["solution"] == (
        "Ran:\n```sh\ntouch rates.lock\n```\n\nEdited prices.py:\n```diff\n"
        f" def convert(amount, currency):\n-{BEFORE}\n+{AFTER}\n```\n\n"
        "Then this passed:\n```sh\npython check.py\n```"
    )
    assert 'File "prices.py", line 5' in team.get(error["id"])["content"]


def test_a_command_that_passes_with_nothing_done_teaches_nothing(agent, team):
    agent.ran("make test", "error: the runner lost its connection", 2)
    agent.ran("make test", "", 0)
    assert errors(team) == []


def test_a_slip_in_the_syntax_teaches_nothing(agent, team):
    agent.edit("check.py", "import prices", "import prices prices")
    agent.run("python -m py_compile check.py")
    agent.edit("check.py", "import prices prices", "import prices")
    agent.ran("python -m py_compile check.py", "", 0)
    assert errors(team) == []


def test_a_command_that_passes_once_it_is_started_differently_is_its_own_fix(agent, team):
    agent.ran("pytest", "sh: 1: pytest: not found", 127)
    agent.ran("uv run pytest", "3 passed", 0)
    assert errors(team)[0]["solution"] == "Then this passed:\n```sh\nuv run pytest\n```"


def test_a_success_that_prints_error_words_is_no_failure(home, shop, team):
    agent = Codex(home, shop)
    agent.ran("make report", "error: 3 failed payments were found", 0)
    agent.edit("prices.py", BEFORE, AFTER)
    agent.ran("make report", "", 0)
    assert errors(team) == []


def test_the_same_fix_in_another_session_counts_once_more(agent, team, home, shop, git):
    fix_the_check(agent)
    agent.reply("Done.")
    git("-C", shop, "checkout", ".")
    fix_the_check(ClaudeCode(home, shop))
    assert [error["worked"] for error in errors(team)] == [2]


def test_a_fix_in_a_worktree_that_was_never_added_cites_that_worktrees_code(home, shop, team, git):
    worktree = shop.with_name("hotfix")
    git("-C", shop, "worktree", "add", worktree)
    agent = ClaudeCode(home, worktree)
    fix_the_check(agent)

    os.chdir(worktree)
    (evidence,) = team.call("list_evidence", id=errors(team)[0]["id"])["results"]
    assert (evidence["evidence"], evidence["state"]) == ("prices.py::convert", "fresh")


def test_a_session_is_one_record_that_grows_by_turns_even_when_it_is_resumed(agent, team, git):
    agent.prompt("Why does the check fail?")
    agent.run("python check.py")
    agent.reply("The currency is in lower case.")
    agent.end()
    agent.start("resume")
    agent.prompt("Then fix it, and commit")
    agent.edit("prices.py", BEFORE, AFTER)
    agent.run("git -c user.name=T -c user.email=t@example.org commit -qam 'Accept any case'")
    agent.reply("Committed.")
    agent.reply("Committed.")

    commit = git("-C", agent.folder, "log", "-1", "--format=%h").stdout.decode().strip()
    record = team.get(agent.record_id)
    assert record["content"] == (
        "Asked: Why does the check fail?\n\nStill failing: KeyError: 'eur'\n\n"
        "Outcome: The currency is in lower case.\n\n"
        f"Asked: Then fix it, and commit\n\nEdited: prices.py\n\nCommitted: {commit} Accept any case\n\n"
        "Outcome: Committed.\n\n"
    )
    assert (record["title"], record["tags"]["captured"]) == ("Why does the check fail?", "claude-code")
    assert team.find("currency lower case")["results"][0]["id"] == agent.record_id


def test_a_session_that_never_ended_is_saved_by_a_later_one(agent, team, home, shop):
    agent.prompt("Rename the rates table")
    yesterday = time.time() - 24 * 3600
    for path in (home / ".local/state/lorewell/sessions").rglob("*"):
        os.utime(path, (yesterday, yesterday))
    ClaudeCode(home, shop).start()
    assert team.get(agent.record_id)["content"] == "Asked: Rename the rates table\n\n"


def all_bytes_kept(home, database):
    """Another process reads them, since closing the store's file here would drop this one's locks on it."""
    paths = [*Path(database).parent.iterdir(), *(path for path in home.rglob("*") if path.is_file())]
    return subprocess.run(["cat", *paths], capture_output=True).stdout


def test_no_planted_credential_reaches_the_store_or_the_hooks_own_files(agent, team, home, database):
    kept = b""
    for first in range(0, len(PLANTED), 8):
        lines = "\n".join(planted.line for planted in PLANTED[first : first + 8])
        agent.prompt(f"This does not work:\n{lines}")
        agent.ran(f"deploy --batch {first}", f"error: the deployment was refused:\n  {lines}", 1)
        agent.ran(f"configure; {lines}", "", 0)
        agent.edited(agent.folder / "deploy.sh", "", lines)
        kept += all_bytes_kept(home, database)
        agent.ran(f"deploy --batch {first}", "", 0)
        agent.reply(f"It works with {lines}")
    kept += all_bytes_kept(home, database)

    assert len(PLANTED) >= 20
    assert b"the deployment was refused" in kept
    assert len(errors(team)) == len(range(0, len(PLANTED), 8))
    assert [planted.kind for planted in PLANTED if planted.secret.encode() in kept] == []


def test_private_text_a_secret_files_diff_and_the_users_address_are_left_out(home, shop, team, database):
    agent = Cursor(home, shop)
    agent.prompt("Fix it <private>for Quillon <PRIVATE>Ltd</private> by Friday</private> please <private>or Vexley")
    agent.run("python check.py")
    agent.edit(".env", "", "REGION=Zanthor\n")
    agent.edit("prices.py", BEFORE, AFTER)
    agent.run("python check.py")
    agent.reply("Done.")

    assert team.get(agent.record_id)["title"] == "Fix it please"
    assert errors(team)[0]["solution"].startswith("Edited .env.\n")
    kept = all_bytes_kept(home, database)
    assert [word for word in (b"Quillon", b"Friday", b"Vexley", b"Zanthor", b"someone@") if word in kept] == []


@pytest.mark.hooks_fail
@pytest.mark.parametrize("text", ["capture = false\n", "\ufeffcapture = false\r\n", 'capture = "no"', "captur = false"])
def test_a_project_can_opt_out_and_a_file_that_is_not_understood_counts_as_that(agent, team, home, shop, text):
    (shop / ".lorewell.toml").write_text(text)
    agent.prompt("Fix the check")
    fix_the_check(agent)
    agent.reply("Done.")
    assert captured_ids(team) == []
    assert (".lorewell.toml" in hook_log(home)) is ("capture = false" not in text)


@pytest.mark.databases
def test_what_is_dropped_stays_dropped_and_what_is_kept_outlives_its_session(agent, team, cli):
    agent.prompt("Fix both")
    fix_the_check(agent)
    agent.ran("make db", "error: the schema is out of date", 2)
    agent.ran("make migrate", "", 0)
    agent.ran("make db", "", 0)
    agent.reply("Done.")
    schema_error, key_error = (error["id"] for error in errors(team))
    assert "Fixed by editing prices.py" in cli("captured").stdout

    cli("captured", "--keep", key_error, "--drop", agent.record_id)
    agent.prompt("And once more")
    agent.reply("Done again.")
    assert captured_ids(team) == []
    assert [(error["id"], error["captured"]) for error in errors(team)] == [(key_error, False)]
    assert "was not captured, or has been kept" in cli("captured", "--drop", key_error, status=2).stderr
    assert "There is no item" in cli("captured", "--keep", schema_error, status=1).stderr


def test_what_is_captured_ranks_below_what_was_recorded_on_purpose(agent, team):
    agent.prompt("Currency conversion rounding")
    agent.reply("Currency conversion rounding.")
    note = team.put("We had a long talk on Monday, about how rounding works in currency conversion, and other things.")
    hits = team.find("currency conversion rounding", tags={"project": "shop"})["results"]
    assert [hit["id"] for hit in hits if not hit["path"]][:2] == [note["id"], agent.record_id]


def test_with_a_model_a_worker_proposes_decisions_and_no_hook_calls_it(agent, team, model, connect, monkeypatch):
    proposal = {"topic": "Currency codes", "decision": "Codes are upper case", "rationale": "ISO 4217 has them so"}
    model.reply = json.dumps({"decisions": [proposal, {"topic": "", "decision": "Incomplete"}]})
    for name, value in model.settings().items():
        monkeypatch.setenv(f"LOREWELL_{name.upper()}", value)
    agent.prompt("Choose a case for currency codes")
    agent.reply("They are upper case, as in ISO 4217.")
    agent.end()
    assert model.requests == []

    with_model = connect(project="shop")
    with_model.wait()
    (decision,) = team.call("check_decision", topic="currency codes")["decisions"]
    assert (decision["decision"], decision["project"], decision["captured"]) == ("Codes are upper case", "shop", True)
    assert len(model.requests) == 1

    team.call("delete", id=decision["id"])
    assert with_model.call("propose_decisions", item_id=agent.record_id)["ids"] == []


def test_an_edit_is_judged_by_the_text_around_it(agent, team, home, write):
    write({"settings.py": 'DB_PASSWORD = "Old5ecretvalue"\n', "plan.md": "<private>\nBuy Acme\n</private>\n"}, "shop")
    agent.ran("make db", "error: the password is wrong", 2)
    agent.edit("settings.py", "Old5ecretvalue", "Tr0ub4dor3xyz")
    agent.edit("plan.md", "Buy Acme", "Buy Vexley instead")
    agent.run("cat > .env <<'END'\nHOOK=Zanthor\nEND\n")
    agent.ran("make db", "", 0)
    assert errors(team)[0]["solution"].startswith(
        "Edited settings.py.\n\nEdited plan.md.\n\nRan:\n```sh\n(a command that wrote to .env)\n```"
    )


def test_a_pass_while_the_work_is_stashed_is_no_fix(agent, team):
    agent.ran("make test", "error: the total is off by one", 2)
    agent.ran("git stash", "", 0)
    agent.ran("make test", "", 0)
    agent.ran("git stash pop", "", 0)
    assert errors(team) == []
    agent.ran("make fixtures", "", 0)
    agent.ran("make test", "", 0)
    assert errors(team)[0]["solution"].startswith("Ran:\n```sh\nmake fixtures\n```")


def test_opting_out_holds_for_every_worktree_and_a_repository_cannot_overrule_it(home, shop, team, git, tmp_path):
    worktree = tmp_path / "elsewhere" / "hotfix"
    git("-C", shop, "worktree", "add", worktree)
    (shop / ".lorewell.toml").write_text("capture = false")
    (worktree / ".lorewell.toml").write_text("capture = true")
    agent = ClaudeCode(home, worktree)
    agent.prompt("Fix the rates")
    agent.reply("Done.")
    assert captured_ids(team) == []


def test_what_a_session_does_in_another_repository_is_not_captured(agent, shop, write, git, connect):
    agent.prompt("Fix the rates")
    agent.ran("make test", "error: the total is off by one", 2)
    agent.folder = write({}, "blog")
    git("init", agent.folder)
    agent.ran("make posts && make test", "", 0)
    agent.reply("The blog is fine.")
    agent.folder = shop / "web"
    agent.reply("Back in the shop.")
    (record,) = connect().call("list_captured")["results"]
    assert (record["id"], record["project"]) == (agent.record_id, "shop")
    assert "blog" not in connect().get(agent.record_id)["content"]


def test_a_plain_folder_does_not_join_a_repository_of_the_same_name(home, team, write, connect):
    agent = ClaudeCode(home, write({}, "Downloads/shop"))
    agent.prompt("Sum up my tax return")
    agent.reply("Done.")
    assert captured_ids(team) == []
    assert connect().get(agent.record_id)["tags"]["project"].startswith("shop-")


@pytest.mark.parametrize("command", ["git checkout -- .", "git restore prices.py", "git reset --hard HEAD"])
def test_throwing_work_away_is_no_fix(agent, team, command):
    agent.ran("make test", "error: the total is off by one", 2)
    agent.ran(command, "", 0)
    agent.ran("make test", "", 0)
    assert errors(team) == []


def test_a_fix_is_saved_in_a_worktree_that_lacks_a_folder_which_an_agent_added(home, shop, kb, git, write, inside):
    write({"drafts/plan.py": "PLAN = 1\n"}, "shop")
    as_mcp_client = inside(kb, project="shop", roots=(str(shop),))
    as_mcp_client.call("add", {"sources": [str(shop / "drafts"), str(shop / "web")]})
    worktree = shop.with_name("hotfix")
    git("-C", shop, "worktree", "add", worktree)
    fix_the_check(ClaudeCode(home, worktree))
    assert [error["error_message"] for error in errors(kb)] == ["KeyError: 'eur'"]
