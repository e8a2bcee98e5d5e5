"""Only the owner's settings turn linters on, and only for the owner's own calls in a checkout."""

import asyncio
import os
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from lorewell import InputError, SettingsError
from tests.standards.linters.reading import FINDS_SUDO, by_path, command, runs_of_command, statuses

ARGUMENTS = {"code": "sudo make\n", "file_path": "run.sh"}
REFUSAL = "No linter ran: they run only for the command line, Python and `lorewell mcp` in a project's folder."
REVIEWING_RULE = "- id: checked\n  do: review_code\n  with: {code: sudo make, file_path: run.sh}\n"


@pytest.fixture
def on(project):
    """The settings that turn on a linter for run.sh."""
    project({"run.sh": "sudo make\n"})
    return {"linters": "auto", "linter_commands": command(FINDS_SUDO)}


def test_they_are_off_by_default_and_the_command_line_says_how_to_turn_them_on(on, project, cli):
    project({"ruff.toml": "", "a.py": "size = 1\n", "b.py": "size = 2\n"})
    project({"config.toml": 'linters = "auto"\n', ".env": "LOREWELL_LINTERS=auto\n"})
    told = cli("review", ".", linter_commands=on["linter_commands"]).stderr
    assert (told.count("ruff, shlint"), told.count('linters = "auto"'), runs_of_command()) == (1, 1, [])
    assert "linters" not in cli("review", ".", linters="none").stderr


def test_the_settings_file_turns_them_on(on, connect):
    Path(os.environ["LOREWELL_CONFIG"]).write_text(f"linters = 'auto'\nlinter_commands = '''{on['linter_commands']}'''")
    assert statuses(connect().call("review_code", ARGUMENTS)) == {"shlint": "checked"}


def test_an_argument_cannot_turn_them_on(on, kb):
    with pytest.raises(InputError, match="linters"):
        kb.call("review_code", ARGUMENTS, linters="auto")


def test_only_the_named_linters_run(on, review):
    assert review("run.sh", **on | {"linters": "ruff, eslint"})["linters"] == []


def test_a_queued_job_cannot_run_them(on, connect):
    kb = connect(**on)
    noting = "- do: put\n  with: {id: told, content: 'Told: {checked.notices}'}\n  when: item.id == 'first'\n"
    kb.put(REVIEWING_RULE + noting, id=".state/after-write")
    kb.put("A note", id="first")
    kb.wait()
    assert "No linter ran: they run only for" in kb.get("told")["content"]
    assert runs_of_command() == []


def test_a_flow_cannot_run_them(on, connect):
    reply = connect(**on).call(
        "run_flow", yaml=f"rules:\n{REVIEWING_RULE}- return: {{status: done, with: {{told: '{{checked.notices}}'}}}}"
    )
    assert REFUSAL in reply["data"]["told"]
    assert runs_of_command() == []


@pytest.mark.parametrize("caller", [{"agent": "wise", "roots": ()}, {"agent": "mcp", "roots": ()}, {"agent": "codex"}])
def test_an_agent_or_a_hook_cannot_run_them(on, connect, inside, caller):
    reply = inside(connect(**on), direct=False, **caller).call("review_code", ARGUMENTS)
    assert (REFUSAL in reply["notices"], runs_of_command()) == (True, [])


def test_no_caller_over_http_can_run_them_or_change_their_settings(on, serve):
    server = serve(**on)
    assert REFUSAL in server.call("review_code", **ARGUMENTS)["notices"]
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
    request["params"] = {"name": "review_code", "arguments": ARGUMENTS}
    assert (
        REFUSAL
        in server.http.post("/mcp", json=request, headers={"accept": "application/json, text/event-stream"}).text
    )
    assert runs_of_command() == []
    for name in ("linters", "linter_commands", "linter_folders", "linter_timeout"):
        assert "The workspace cannot change" in server.http.put("/api/settings", json={name: "auto"}).text


def test_an_mcp_server_that_the_owner_started_runs_them(on):
    variables = os.environ | {f"LOREWELL_{name.upper()}": value for name, value in on.items()}
    started = StdioServerParameters(command=sys.executable, args=["-m", "lorewell", "mcp"], env=variables)

    async def call():
        async with Client(started) as client:
            return await client.call_tool("review_code", ARGUMENTS)

    assert statuses(asyncio.run(call()).structured_content) == {"shlint": "checked"}


@pytest.mark.parametrize("path", ["../other/run.sh", "{other}/run.sh", "link/run.sh"])
def test_a_path_cannot_lead_out_of_the_checkout(on, write, review, path):
    other = write({"run.sh": "sudo make\n"}, "other")
    Path("link").symlink_to(other)
    reply = review(path.format(other=other), **on)
    assert "No linter ran: the file is outside the checkout that Lorewell was started in." in reply["notices"]
    assert runs_of_command() == []


def test_the_home_folder_is_no_checkout(on, review, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    reply = review("project/run.sh", **on)
    assert any(notice.startswith("No linter ran: the working directory is in no") for notice in reply["notices"])


def test_they_can_be_limited_to_some_folders(on, review, tmp_path):
    elsewhere = review("run.sh", **on, linter_folders=tmp_path / "proj")
    assert "No linter ran: the file is outside the setting linter_folders." in elsewhere["notices"]
    assert runs_of_command() == []
    both = os.pathsep.join([str(tmp_path / "proj"), str(tmp_path / "project")])
    assert statuses(review("run.sh", **on, linter_folders=both)) == {"shlint": "checked"}


@pytest.mark.parametrize("outside", ["linter_folders", "the checkout"])
def test_ci_can_insist_on_a_linter_that_is_refused_a_file(project, write, cli, tmp_path, outside):
    files = {"ruff.toml": "", "a.py": "size = 1\n", "A.java": "class A {}\n"}
    folder = project(files) if outside == "linter_folders" else write(files, "other")
    settings = {"linters": "auto", "linter_folders": tmp_path / "trusted"}
    refused = cli("review", str(folder / "a.py"), "--fail-on-unchecked", "--json", status=1, **settings)
    (review,) = by_path(refused).values()
    assert (review["verdict"], statuses(review)) == ("passed", {"ruff": "not_run"})
    cli("review", str(folder / "a.py"), status=0, **settings)
    cli("review", str(folder / "A.java"), "--fail-on-unchecked", status=0, **settings)


@pytest.mark.parametrize(
    ("setting", "advice"),
    [
        ({"linters": "rufff"}, "Did you mean 'ruff'"),
        ({"linters": True}, 'Give "auto", "none" or names'),
        ({"linter_folders": "."}, "Write it in full"),
        ({"linter_commands": "*.sh: lint {file}"}, "as a word"),
        ({"linter_commands": "shellcheck"}, "Write it as in"),
        ({"linter_commands": "*.sh: lint 'open"}, "Correct its quotes"),
    ],
)
def test_a_malformed_setting_is_refused(connect, setting, advice):
    with pytest.raises(SettingsError, match=advice):
        connect(**setting)
