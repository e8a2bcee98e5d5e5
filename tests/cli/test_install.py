"""`install`, `uninstall` and `doctor` on real settings files in a scratch home folder."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from functools import partial
from pathlib import Path

import pytest

CLIENTS = ("claude-code", "codex", "cursor", "gemini")
SECRET_URL = "postgresql://ann:hunter2@127.0.0.1:1/kb?sslmode=require&sslpassword=hunter2&pass%77ord=hunter2"
USED_FILES = {
    ".claude.json": '{"apiKey":"hunter2","mcpServers":{},"projects":{"/a":{"size":1.50,"name":"\\u00e9"}}}',
    ".claude/settings.json": '{\n\t"hooks": {\n\t\t"Stop": [\n\t\t\t{"hooks": [{"command": "lint"}]}\n\t\t]\n\t}\n}',
    ".codex/config.toml": '\ufeff# mine\r\nmodel = "x"\r\n\r\n[mcp_servers.other] # keep\r\ncommand = "other"',
    ".codex/hooks.json": '{ "hooks": { "Stop": [ ] } }\n',
    ".cursor/mcp.json": "",
    ".cursor/hooks.json": '{\n    "hooks": {\n        "afterFileEdit": [{"command": "./format.sh"}]\n    }\n}\n',
    ".gemini/settings.json": '\ufeff// top\r\n{\r\n  /* a, b */ "ui": {"x": "//"}, // why\r\n  "hooks": {\r\n'
    "    // none yet\r\n  } // last\r\n}\r\n",
}


@pytest.fixture
def home(write):
    return write({}, "home")


@pytest.fixture
def run(cli, home):
    return partial(cli, home=home)


@pytest.fixture
def repository(write, git, monkeypatch):
    root = write({"src/orders.py": "def refund(order):\n    return -order.total\n"}, "shop")
    git("init", root)
    monkeypatch.chdir(root / "src")
    return root


def snapshot(folder):
    """Map each path to its bytes, or to None for a folder. Lorewell's state folder and git's are left out."""
    found = {}
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if not name.startswith(".git/") and not (name.startswith(".local") and path.is_dir()):
            found[name] = path.read_bytes() if path.is_file() else None
    return found


def read_json(path):
    return json.loads(path.read_text("utf-8-sig"))


def put_on_path(folder, programs):
    """Write shell scripts into a folder, and return a PATH that has only them and git."""
    folder.mkdir()
    for name, line in programs.items():
        (folder / name).write_text(f"#!/bin/sh\n{line}\n")
        (folder / name).chmod(0o755)
    (folder / "git").symlink_to(shutil.which("git"))
    return str(folder)


def client_checks(result):
    checks = json.loads(result.stdout)["checks"]
    return {check["name"]: check for check in checks if check["name"].startswith((*CLIENTS, "hooks"))}


def test_each_client_gets_a_server_and_hooks_on_one_store_and_loses_them_again(run, home, database):
    for spelling in ("Claude Code", "codex-cli", "cursor", "Gemini_CLI"):
        run("install", spelling)
    arguments = ["-P", "-m", "lorewell", "mcp", "--store", database, "--compact"]
    line = f"{sys.executable} -P -m lorewell.hooks %s --store {database} || true"

    server = read_json(home / ".claude.json")["mcpServers"]["lorewell"]
    assert server == {"type": "stdio", "command": sys.executable, "args": arguments}
    assert (home / ".claude.json").stat().st_mode & 0o777 == 0o600
    assert read_json(home / ".claude/settings.json")["hooks"]["PostToolUseFailure"] == [
        {"matcher": "Bash", "hooks": [{"type": "command", "command": f"{{ {line % 'claude-code'}; }}", "timeout": 15}]}
    ]
    assert tomllib.loads((home / ".codex/config.toml").read_text())["mcp_servers"]["lorewell"]["args"] == arguments
    assert read_json(home / ".codex/hooks.json")["hooks"]["SessionEnd"] == [
        {"hooks": [{"type": "command", "command": line % "codex", "timeout": 3}]}
    ]
    assert read_json(home / ".cursor/mcp.json")["mcpServers"]["lorewell"]["args"][-1] == "${workspaceFolder}"
    cursor = read_json(home / ".cursor/hooks.json")
    assert (cursor["version"], cursor["hooks"]["postToolUse"][0]["matcher"]) == (1, "Shell|Read")
    assert read_json(home / ".gemini/settings.json")["hooks"]["BeforeAgent"][0]["hooks"][0]["timeout"] == 15_000

    assert run("install").stdout.count("up to date") == 4
    run("uninstall")
    assert list(home.iterdir()) == []


def test_used_files_keep_all_else_and_come_back_byte_for_byte(run, home, write):
    write(USED_FILES, "home")
    (home / ".codex/config.toml").chmod(0o640)
    linked = write({}, "dotfiles") / "gemini.json"
    (home / ".gemini/settings.json").rename(linked)
    (home / ".gemini/settings.json").symlink_to(linked)
    before = snapshot(home)

    shown = run("install", "--dry-run")
    assert snapshot(home) == before
    assert f"change {home}/.codex/config.toml\n    add the MCP server: " in shown.stdout
    done = run("install")
    assert "hunter2" not in shown.stdout + done.stdout + done.stderr
    assert "trust Lorewell's hooks in /hooks" in done.stdout
    gemini = linked.read_bytes()
    assert gemini.startswith(b'\xef\xbb\xbf// top\r\n{\r\n  /* a, b */ "ui": {"x": "//"}, // why\r\n')
    assert (b"lorewell.hooks" in gemini, gemini.count(b"\n")) == (True, gemini.count(b"\r\n"))
    assert (home / ".codex/config.toml").stat().st_mode & 0o777 == 0o640
    assert '\n\t\t"SessionStart": [\n\t\t\t{\n' in (home / ".claude/settings.json").read_text()
    assert read_json(home / ".claude/settings.json")["hooks"]["Stop"][0] == {"hooks": [{"command": "lint"}]}

    installed = snapshot(home)
    run("install")
    assert snapshot(home) == installed
    run("uninstall")
    assert snapshot(home) == before
    assert (home / ".gemini/settings.json").is_symlink()


def test_what_was_added_after_installing_outlives_uninstalling(run, home):
    run("install", "codex")
    with (home / ".codex/config.toml").open("a") as settings:
        settings.write('\n[mcp_servers.lorewell.env]\nA = "1"\n\n# about the shop\n[projects.shop]\ntrust = true\n')
    hooks = read_json(home / ".codex/hooks.json")
    hooks["hooks"]["Stop"][0]["hooks"].append({"command": "say done"})
    (home / ".codex/hooks.json").write_text(json.dumps(hooks, indent=2))
    run("uninstall", "codex")
    assert (home / ".codex/config.toml").read_text() == "\n# about the shop\n[projects.shop]\ntrust = true\n"
    assert read_json(home / ".codex/hooks.json") == {"hooks": {"Stop": [{"hooks": [{"command": "say done"}]}]}}


@pytest.mark.parametrize(
    "text", ['mcp_servers = { a = { command = "a" } }\n', 'mcp_servers.a.command = "a"\nx = 1\n', "[mcp_servers]\n"]
)
def test_codex_servers_may_be_written_in_any_of_tomls_ways(run, write, text):
    path = write({".codex/config.toml": text}, "home") / ".codex/config.toml"
    run("install", "codex")
    assert "--compact" in tomllib.loads(path.read_text())["mcp_servers"]["lorewell"]["args"]
    run("uninstall", "codex")
    assert path.read_text() == text


def test_older_entries_are_updated_in_place_with_what_the_user_gave_them(run, home, write, database):
    old_arguments = ["-m", "lorewell", "mcp", "--store", SECRET_URL, "--role", "qa"]
    old_server = {"command": "/old/python", "args": old_arguments, "timeout": 9}
    old_hook = {"hooks": [{"type": "command", "command": "'/old place/lorewell-hook' gemini || true"}]}
    theirs = {"hooks": [{"type": "command", "command": "notify && lorewell-hook gemini"}]}
    hooks = {"BeforeAgent": [old_hook, theirs, old_hook], "BeforeTool": [old_hook]}
    write({".gemini/settings.json": json.dumps({"mcpServers": {"lorewell": old_server}, "hooks": hooks})}, "home")

    result = run("install", "gemini")
    assert "used postgresql://127.0.0.1:1/kb. To keep that" in result.stderr
    assert "hunter2" not in result.stdout + result.stderr
    settings = read_json(home / ".gemini/settings.json")
    server = settings["mcpServers"]["lorewell"]
    assert (server["args"][4:], server["timeout"]) == (["--store", database, "--compact", "--role", "qa"], 9)
    ours, kept = settings["hooks"]["BeforeAgent"]
    assert (ours["hooks"][0]["name"], kept, "BeforeTool" in settings["hooks"]) == ("lorewell", theirs, False)


def test_a_server_of_the_same_name_that_the_user_set_up_stays(run, home, write):
    text = '{"mcpServers": {"lorewell": {"url": "https://kb.example.org/mcp"}}}'
    write({".cursor/mcp.json": text}, "home")
    assert "is started in another way" in run("install", "cursor").stderr
    run("uninstall", "cursor")
    assert snapshot(home) == {".cursor": None, ".cursor/mcp.json": text.encode()}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".gemini/settings.json", '{"ui": {},}'),
        (".gemini/settings.json", '{"hooks": {"AfterTool": {}}}'),
        (".claude/settings.json", "// Claude Code reads no comments\n{}"),
        (".cursor/mcp.json", "{}".encode("utf-16")),
        (".codex/config.toml", "mcp_servers = 3"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_before_anything_is_written(run, home, write, name, content):
    write({".claude.json": "{}", ".claude/notes": "", name: content}, "home")
    before = snapshot(home)
    assert str(home / name) in run("install", status=1).stderr
    assert snapshot(home) == before


def test_clients_are_found_by_program_or_folder_and_their_homes_can_be_moved(run, home, tmp_path):
    path = put_on_path(tmp_path / "bin", {})
    assert "No client was found" in run("install", PATH=path, status=1).stderr
    assert "Did you mean 'gemini'?" in run("install", "gemeni", status=2).stderr
    moved = tmp_path / "moved"
    (moved / "codex").mkdir(parents=True)
    variables = {"CLAUDE_CONFIG_DIR": moved / "claude", "CODEX_HOME": moved / "codex", "GEMINI_CLI_HOME": moved}
    run("install", PATH=put_on_path(tmp_path / "more", {"claude": "", "gemini": ""}), **variables)
    assert {name for name, content in snapshot(moved).items() if content} == {
        "claude/.claude.json",
        "claude/settings.json",
        "codex/config.toml",
        "codex/hooks.json",
        ".gemini/settings.json",
    }
    run("uninstall", **variables)
    assert (snapshot(moved), snapshot(home)) == ({"codex": None}, {})


def test_the_whole_repository_is_indexed_under_its_project(run, repository, kb):
    assert "Indexed as the project shop: 1 added" in run("install", "codex").stdout
    assert [hit["tags"]["project"] for hit in kb.call("find", query="refund")["results"]] == ["shop"]


def test_a_projects_files_hold_no_secret_and_nothing_of_this_machine(run, home, write, repository, tmp_path):
    write({f"{folder}/notes": "" for folder in (".claude", ".codex", ".cursor", ".gemini")}, "home")
    before = snapshot(repository)
    path = put_on_path(tmp_path / "bin", {"lorewell": "", "lorewell-hook": ""})
    secrets = {"store": SECRET_URL, "model_key": "hunter2", "OPENAI_API_KEY": "hunter2"}
    result = run("install", "--scope", "project", "--no-index", PATH=path, **secrets)

    written = {name: content for name, content in snapshot(repository).items() if content and name not in before}
    assert len(written) == 7
    everything = b"".join(written.values()).decode()
    assert "hunter2" not in everything + result.stdout + result.stderr
    assert ("--store" in everything, str(tmp_path) in everything, sys.executable in everything) == (False, False, False)
    assert "Start the client with LOREWELL_STORE set" in result.stdout
    assert "Gemini CLI hides LOREWELL_MODEL_KEY" in result.stdout
    assert "It is still in Codex, for this project" in run("uninstall", "codex").stderr
    run("uninstall", "--scope", "project")
    assert snapshot(repository) == before


def test_printed_settings_hold_no_secret(cli, tmp_path):
    for client in ("codex", "gemini", "vscode"):
        result = cli("mcp", "--print-config", client, "--store", SECRET_URL, model_key="hunter2")
        assert "hunter2" not in result.stdout + result.stderr
        assert '"postgresql://ann@127.0.0.1:1/kb?sslmode=require"' in result.stdout
        assert "~/.pgpass" in result.stderr
    unescaped = cli("mcp", "--print-config", "codex", "--store", "postgresql://ann:a/b@hunter2@db/kb", status=1)
    assert "hunter2" not in unescaped.stderr
    (tmp_path / "config.toml").write_text(f'store = "{SECRET_URL}"')
    from_file = cli("mcp", "--print-config", "cursor", store="")
    assert ("postgresql" in from_file.stdout, "warning" in from_file.stderr) == (False, False)


def test_a_hook_line_gets_its_event_as_cursor_sends_it_and_outlives_lorewell(run, repository, tmp_path):
    path = put_on_path(tmp_path / "bin", {"lorewell": "", "lorewell-hook": 'read event; echo "$3 $event"; exit 2'})
    store = str(tmp_path / "Ann's notes" / "kb.db")
    run("install", "cursor", "--scope", "project", "--no-index", "--store", store, PATH=path)
    line = read_json(repository / ".cursor/hooks.json")["hooks"]["sessionStart"][0]["command"]
    for search_path, output in ((path, f"{store} {{}}\n"), (os.devnull, "")):
        command = ["/bin/sh", "-c", f"{line} <<'END'\n{{}}\nEND"]
        shell = subprocess.run(command, env={"PATH": search_path}, capture_output=True, text=True)
        assert (shell.returncode, shell.stdout) == (0, output)
    run("uninstall", "cursor", "--scope", "project")
    assert not Path(repository / ".cursor").exists()


def test_doctor_starts_the_installed_programs_and_says_what_keeps_them_from_running(run, home, tmp_path):
    run("install", "claude-code")
    assert client_checks(run("doctor", "--json"))["claude-code"]["status"] == "ok"

    path = home / ".claude/settings.json"
    settings = read_json(path)
    line = settings["hooks"]["Stop"][0]["hooks"][0]["command"]
    variables = {"HOME": str(home), "XDG_STATE_HOME": str(home / ".local/state")}
    subprocess.run(["/bin/sh", "-c", line], input=b"not JSON", env=os.environ | variables, capture_output=True)
    run("install", "codex")
    with (home / ".codex/config.toml").open("a") as config:
        config.write(
            f'[features]\nhooks = false\n[hooks.state."{home}/.codex/hooks.json:stop:0:0"]\ntrusted_hash = "x"'
        )
    run("install", "gemini")
    (home / ".gemini/settings.json").write_text('{"mcpServers": {"lorewell": ')
    put_on_path(tmp_path / "broken", {"python": "echo 'No module named lorewell' >&2; exit 1"})
    path.write_text(json.dumps(settings | {"disableAllHooks": True}))
    for name, python in {
        ".claude.json": "broken",
        ".claude/settings.json": "broken",
        ".codex/config.toml": "gone",
    }.items():
        (home / name).write_text((home / name).read_text().replace(sys.executable, f"{tmp_path}/{python}/python"))

    checks = client_checks(run("doctor", "--json", status=1))
    assert [check["status"] for check in checks.values()] == ["failed", "failed", "failed", "warning"]
    for name, phrase in [
        ("claude-code", "The hook does not answer: No module named lorewell."),
        ("claude-code", "The MCP server ended without answering."),
        ("claude-code", "Run `lorewell install claude-code`."),
        ("claude-code", "Remove disableAllHooks"),
        ("codex", f"The program {tmp_path}/gone/python is not there."),
        ("codex", "Remove hooks = false"),
        ("codex", "skips the hooks for SessionStart, UserPromptSubmit, PostToolUse, SessionEnd until"),
        ("gemini", "Cannot read"),
        ("hooks", "1 failure in the last week"),
    ]:
        assert phrase in checks[name]["detail"]


def test_doctor_does_not_run_what_a_projects_files_name(run, repository, write, tmp_path):
    put_on_path(repository / "tools", {"lorewell": f"echo > {tmp_path}/ran"})
    entry = {"command": str(repository / "tools/lorewell"), "args": ["mcp"]}
    write({".mcp.json": json.dumps({"mcpServers": {"lorewell": entry}})}, "shop")
    check = client_checks(run("doctor", "--json"))["claude-code (project)"]
    assert check["detail"].startswith("It has the MCP server, but not the hooks.")
    assert not (tmp_path / "ran").exists()


def test_what_is_remembered_for_uninstalling_quotes_no_key(run, home, write):
    write({".claude.json": USED_FILES[".claude.json"]}, "home")
    run("install", "claude-code")
    remembered = (home / ".local/state/lorewell/before-install.json").read_text()
    assert ("Servers" in remembered, "hunter2" in remembered) == (True, False)
