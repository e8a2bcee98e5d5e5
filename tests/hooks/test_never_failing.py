"""Whatever is wrong, a hook exits with 0, gives a valid reply, and logs why it did nothing."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.coding_agents import ClaudeCode, hook_log, run_hook
from tests.support.ports import free_port

pytestmark = pytest.mark.hooks_fail

SLOW_TO_IMPORT = {"sqlalchemy", "numpy", "pydantic", "typer", "dataclasses", "platformdirs", "subprocess"}


@pytest.mark.parametrize(
    ("data", "arguments", "logged"),
    [
        (b"", ["codex"], "codex sent 0 bytes that are not a JSON object"),
        (b"\xff\xfe[1", ["gemini"], "not a JSON object"),
        (b"[" * 100_000, ["cursor"], "not a JSON object"),
        (b'{"hook_event_name": "Stop", "cwd": "/"}', ["codex"], "without the id of its session"),
        (b'{"hook_event_name": "Stop", "session_id": "a"}', ["codex"], "which folder"),
        (b"{}", ["claude-code", "--from-a-newer-version"], "command line is not understood"),
        (b"{}", [], "command line is not understood"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_is_logged(home, data, arguments, logged):
    assert run_hook(home, data, *arguments) == {}
    assert logged in hook_log(home)


def test_fields_of_the_wrong_type_an_unknown_event_and_a_byte_order_mark_are_no_fault(agent, home, shop):
    assert agent.send("PostToolUse", tool_name="Bash", tool_input=7, tool_response=[None]) == ""
    assert agent.send("PostToolUse", tool_name="Edit", tool_input={"file_path": "a", "edits": [3]}) == ""
    assert (
        agent.send("SomethingNew") + agent.prompt(None) + agent.prompt("Lone \ud800 and \0") + agent.reply("Ok") == ""
    )
    payload = {"hook_event_name": "SessionStart", "session_id": "../../Ünï code", "cwd": str(shop)}
    briefing = run_hook(home, b"\xef\xbb\xbf" + json.dumps(payload).encode(), "claude-code")
    assert "Lone ? and" in briefing["hookSpecificOutput"]["additionalContext"]
    assert hook_log(home) == ""


def test_a_missing_store_is_not_made(home, shop, database):
    agent = ClaudeCode(home, shop)
    assert agent.start() + agent.prompt("Hello there") + agent.read("prices.py") + agent.reply("Hello") == ""
    assert not Path(database).exists()
    assert "claude-code SessionStart: There is no store at" in hook_log(home)


def test_a_broken_store_is_left_as_it_is(home, shop, write, monkeypatch):
    store = write({"kb.db": b"not a database, " * 500}, "broken") / "kb.db"
    monkeypatch.setenv("LOREWELL_STORE", str(store))
    agent = ClaudeCode(home, shop)
    assert agent.start() + agent.read("prices.py") == ""
    assert store.read_bytes() == b"not a database, " * 500
    assert hook_log(home).count(str(store)) == 2


def test_a_server_that_is_down_is_logged_without_its_password(home, shop, monkeypatch):
    monkeypatch.setenv("LOREWELL_STORE", f"postgresql://team:tangerine&x=1@127.0.0.1:{free_port()}/kb")
    assert ClaudeCode(home, shop).start() == ""
    assert ("127.0.0.1" in hook_log(home), "tangerine" in hook_log(home)) == (True, False)


def test_a_locked_store_is_still_read_and_what_could_not_be_saved_is_saved_later(agent, team, home, database):
    team.call("record_decision", topic="Rounding", decision="Round half up", evidence="prices.py")
    agent.prompt("Set up the database")
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "Round half up" in agent.read("prices.py")
        agent.ran("make db", "error: the schema is out of date", 2)
        agent.ran("make migrate && make db", "", 0)
        assert "PostToolUse" in hook_log(home)
    agent.reply("Done.")
    assert [item["kind"] for item in team.call("list_captured")["results"]] == ["conversation", "errors"]


def test_a_client_that_never_closes_the_input_is_not_waited_for(home):
    environment = os.environ | {"XDG_STATE_HOME": str(home / ".local/state")}
    command = [sys.executable, "-m", "lorewell.hooks", "codex"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, **pipes) as hook:
        assert (hook.wait(60), hook.stdout.read()) == (0, b"{}\n")
    assert "gave up" in hook_log(home)


@pytest.mark.parametrize(
    "fields",
    [
        {"tool_name": "Read", "tool_input": {"file_path": "check.py"}},
        {"tool_name": "Edit", "tool_input": {"file_path": "check.py", "old_string": "a", "new_string": "b"}},
        {"tool_name": "Bash", "tool_input": {"command": "cat check.py && make | tail"}},
        {
            "hook_event_name": "PostToolUseFailure",
            "tool_name": "Bash",
            "tool_input": {"command": "make"},
            "error": "Exit code 2",
        },
    ],
)
def test_a_tool_call_with_nothing_to_say_imports_nothing_slow(agent, team, home, fields):
    team.call("record_decision", topic="Rounding", decision="Round half up", evidence="prices.py")
    team.call("record_error_solution", error_message="OSError: the disk is full", solution="Prune the images")
    agent.start()
    payload = {"hook_event_name": "PostToolUse"} | agent.identity() | fields
    environment = os.environ | {"XDG_STATE_HOME": str(home / ".local/state")}
    command = [sys.executable, "-X", "importtime", "-m", "lorewell.hooks", "claude-code"]
    done = subprocess.run(command, input=json.dumps(payload), env=environment, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "lorewell.hooks.handling" in imported
    assert imported & SLOW_TO_IMPORT == set()


def test_a_session_that_ends_while_the_store_is_locked_is_saved_when_the_next_starts(agent, team, home, database):
    agent.prompt("Go on")
    with closing(sqlite3.connect(database)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        agent.end()
    ClaudeCode(home, agent.folder).start()
    assert team.get(agent.record_id)["content"] == "Asked: Go on\n\n"
