"""`lorewell mcp`: serving a coding agent, and printing the settings that make its client do so."""

import gc
import os
import sys
from contextlib import closing
from dataclasses import replace
from typing import Annotated

from typer import Option

from lorewell.cli import options, terminal
from lorewell.cli.terminal import note
from lorewell.core.errors import NotFoundError, quote
from lorewell.core.grants import MCP, Caller
from lorewell.core.settings import Settings, home_path

_CLIENTS = {
    "claude-code": ".mcp.json in your repository",
    "claude-desktop": "claude_desktop_config.json (Settings, Developer, Edit Config)",
    "cursor": ".cursor/mcp.json in your repository",
    "vscode": ".vscode/mcp.json in your repository",
    "codex": "~/.codex/config.toml",
    "gemini": "~/.gemini/settings.json",
}
"""The clients whose settings can be printed, each with the file that they go in."""


def mcp(
    role: options.Role = "owner",
    team: Annotated[str | None, Option(metavar="NAME", help="The team whose docs it writes.")] = None,
    project: options.RepositoryProject = None,
    directory: Annotated[str | None, Option(metavar="FOLDER", help="Start in this folder.")] = None,
    compact: Annotated[bool, Option("--compact", help="Give a short list of tools, and short replies.")] = False,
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
        flags = ["--compact"] if compact else []
        for flag, value in {"--role": None if role == "owner" else role, "--team": team, "--project": project}.items():
            if value is not None:
                flags += [flag, value]
        _print_config(print_config, settings, flags, directory)
        return
    if directory == "${workspaceFolder}":  # a client that does not fill this in has started the server there
        directory = None
    try:
        os.chdir(home_path(directory or "."))
    except OSError as error:
        raise NotFoundError(f"Cannot start in {quote(directory)}: {error.strerror}. Name a folder.") from error
    _serve(
        store,
        replace(caller, direct=False, agent=MCP, team=team or ""),
        project_from_git=project is None,
        compact=compact,
    )


def _serve(store: str, caller: Caller, *, project_from_git: bool, compact: bool) -> None:
    """Answer one MCP client, on behalf of `caller`, until it closes standard input."""
    import logging

    from lorewell.cli.mcp_connection import McpConnection
    from lorewell.server.mcp import build, serve_stdio

    gc.freeze()  # `main` turned the collector off while the libraries loaded
    gc.enable()
    terminal.show_log(logging.WARNING)
    if sys.stdin.isatty():
        note("Waiting for an MCP client. To set one up, run `lorewell install`.")
    with closing(McpConnection(store, caller, project_from_git=project_from_git)) as connection:
        server = build(
            role_of=lambda request: caller.role,
            context_for=lambda request: connection.context(),
            is_compact=lambda request: compact,
        )
        serve_stdio(server)


def _print_config(name: str, settings: Settings, flags: list[str], directory: str | None) -> None:
    """Print, in a client's own format, the settings that start this command with some flags. They hold no secret."""
    from lorewell.cli.clients import known, toml_edits
    from lorewell.cli.clients.launching import Launcher, advice_on_hidden_keys
    from lorewell.cli.clients.store_argument import store_argument

    client = known.name_among(name, list(_CLIENTS))
    argument = store_argument(settings, shared=False)
    if directory:
        directory = str(home_path(directory).absolute())
    server = Launcher(store=argument.value).server_entry(client, flags, directory)
    if client == "codex":
        print(toml_edits.table_text(server), end="")
    elif client == "vscode":
        terminal.print_json({"servers": {"lorewell": {"type": "stdio", **server}}})
    else:
        terminal.print_json({"mcpServers": {"lorewell": server}})
    note(f"Merge this into {_CLIENTS[client]}.")
    if argument.advice:
        terminal.warn([argument.advice])
    if client == "gemini":
        terminal.warn(advice_on_hidden_keys(server))
