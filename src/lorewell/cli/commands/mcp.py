"""`lorewell mcp`: serving a coding agent, and printing the settings that make its client do so."""

import gc
import json
import os
import sys
from contextlib import closing
from dataclasses import replace
from typing import Annotated

from typer import Option

from lorewell.cli import options, terminal
from lorewell.cli.terminal import note
from lorewell.core.errors import InputError, NotFoundError, quote, suggest
from lorewell.core.grants import MCP, Caller
from lorewell.core.settings import Settings, home_path

_CLIENTS = {
    "claude-code": ".mcp.json in your repository",
    "claude-desktop": "claude_desktop_config.json (Settings, Developer, Edit Config)",
    "cursor": ".cursor/mcp.json in your repository",
    "vscode": ".vscode/mcp.json in your repository",
    "codex": "~/.codex/config.toml",
}
"""The clients whose settings can be printed, each with the file that they go in."""


def mcp(
    role: options.Role = "owner",
    team: Annotated[str | None, Option(metavar="NAME", help="The team whose docs it writes.")] = None,
    project: options.RepositoryProject = None,
    directory: Annotated[str | None, Option(metavar="FOLDER", help="Start in this folder.")] = None,
    print_config: Annotated[
        str | None, Option(metavar="CLIENT", help=f"Print the settings for one of: {', '.join(_CLIENTS)}.")
    ] = None,
    store: options.Store = None,
) -> None:
    """Serve the knowledge base to an MCP client, over standard input and output."""
    caller = Caller.of("", role, project)
    settings = Settings.load(store=store)
    store = str(settings.store_path) if settings.store_is_file else settings.store  # the same from any folder
    if print_config is not None:
        flags = {"store": store, "role": None if role == "owner" else role, "team": team, "project": project}
        _print_config(_client_named(print_config), flags, directory)
        return
    try:
        os.chdir(home_path(directory or "."))
    except OSError as error:
        raise NotFoundError(f"Cannot start in {quote(directory)}: {error.strerror}. Name a folder.") from error
    _serve(store, replace(caller, direct=False, agent=MCP, team=team or ""), project_from_git=project is None)


def _serve(store: str, caller: Caller, *, project_from_git: bool) -> None:
    """Answer one MCP client, on behalf of `caller`, until it closes standard input."""
    import logging

    from lorewell.cli.mcp_connection import McpConnection
    from lorewell.server.mcp import build, serve_stdio

    gc.freeze()  # `main` turned the collector off while the libraries loaded
    gc.enable()
    terminal.show_log(logging.WARNING)
    if sys.stdin.isatty():
        note("Waiting for an MCP client. To set one up, see `lorewell mcp --print-config claude-code`.")
    with closing(McpConnection(store, caller, project_from_git=project_from_git)) as connection:
        server = build(role_of=lambda request: caller.role, context_for=lambda request: connection.context())
        serve_stdio(server)


def _client_named(text: str) -> str:
    """Return the key in `_CLIENTS` for a client's name, however it is spelt."""
    client = text.lower().replace(" ", "-").replace("_", "-").replace("vs-code", "vscode")
    if client not in _CLIENTS:
        raise InputError(f"Unknown client {quote(text)}. {suggest(client, _CLIENTS)}")
    return client


def _print_config(client: str, flags: dict[str, str | None], directory: str | None) -> None:
    """Print, in a client's own format, the settings that start this command with those flags that have a value."""
    arguments = ["-P", "-m", "lorewell", "mcp"]  # -P keeps a repository's own modules from shadowing ours
    for flag, value in flags.items():
        if value is not None:
            arguments += [f"--{flag}", value]
    if directory:
        arguments += ["--directory", str(home_path(directory).absolute())]
    elif client in ("cursor", "vscode"):
        arguments += ["--directory", "${workspaceFolder}"]

    server = {"command": sys.executable, "args": arguments}
    if client == "codex":
        print("[mcp_servers.lorewell]")
        for key, setting in server.items():
            print(f"{key} = {json.dumps(setting, ensure_ascii=False)}")  # JSON's strings and lists are TOML's too
    elif client == "vscode":
        terminal.print_json({"servers": {"lorewell": {"type": "stdio", **server}}})
    else:
        terminal.print_json({"mcpServers": {"lorewell": server}})
    note(f"Merge this into {_CLIENTS[client]}.")
