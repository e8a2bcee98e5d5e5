"""The command that serves coding agents."""

import gc
import json
import logging
import os
import sys
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option, Typer

from lorewell.cli import options, terminal
from lorewell.cli.session import session
from lorewell.core.errors import InputError, LorewellError, NotFoundError, quote, suggest
from lorewell.core.grants import MCP, Caller
from lorewell.core.settings import Settings, home_path
from lorewell.core.types import storable

if TYPE_CHECKING:
    from lorewell.registry import Context

app = Typer()

_CLIENTS = {
    "claude-code": ".mcp.json in your repository",
    "claude-desktop": "claude_desktop_config.json (Settings, Developer, Edit Config)",
    "cursor": ".cursor/mcp.json in your repository",
    "vscode": ".vscode/mcp.json in your repository",
    "codex": "~/.codex/config.toml",
}
_OPEN_AFTER = 0.5  # seconds


@app.command()
def mcp(
    role: Annotated[str, Option(metavar="NAME", help="owner, pm, developer, documenter, qa or reader.")] = "owner",
    team: Annotated[str | None, Option(metavar="NAME", help="The team whose docs it writes.")] = None,
    project: Annotated[str | None, Option(metavar="NAME", help="Left out, the git repository's name.")] = None,
    directory: Annotated[str | None, Option(metavar="FOLDER", help="Start in this folder.")] = None,
    print_config: Annotated[
        str | None, Option(metavar="CLIENT", help=f"Print the settings for one of: {', '.join(_CLIENTS)}.")
    ] = None,
    store: options.Store = None,
) -> None:
    """Serve the knowledge base to an MCP client, over standard input and output."""
    caller = Caller.of("", role, project)
    settings = Settings.load(store=store)
    store = str(settings.store_path) if settings.store_is_file else settings.store
    if print_config is not None:
        flags = {"store": store, "role": None if role == "owner" else role, "team": team, "project": project}
        _print_config(print_config, flags, directory)
        return
    try:
        os.chdir(home_path(directory or "."))
    except OSError as error:
        raise NotFoundError(f"Cannot start in {quote(directory)}: {error.strerror}. Name a folder.") from error

    from lorewell.server.mcp import build, serve_stdio

    gc.freeze()
    gc.enable()
    terminal.show_log(logging.WARNING)
    if sys.stdin.isatty():
        terminal.note("Waiting for an MCP client. To set one up, see `lorewell mcp --print-config claude-code`.")
    with closing(
        _Connection(store, replace(caller, direct=False, agent=MCP, team=team or ""), project is None)
    ) as connection:
        serve_stdio(build(lambda request: role, lambda request: connection.context()))


class _Connection:
    """Opens the store at the first call, or after a moment, so that the list of tools need not wait for it."""

    def __init__(self, store: str, caller: Caller, from_git: bool) -> None:
        self._store, self._caller, self._from_git = store, caller, from_git
        self._context: Context | None = None
        self._lock, self._opened = threading.Lock(), ExitStack()
        self._timer = threading.Timer(_OPEN_AFTER, self._open_early)
        self._timer.start()

    def context(self) -> "Context":
        """All that one connection does is one run."""
        from lorewell.ingest.projects import project_at

        with self._lock:
            if self._context is None:
                with ExitStack() as stack:
                    kb = stack.enter_context(session(self._store, embeds=True))
                    kb.context.db.open()
                    caller = replace(self._caller, actor=kb.context.caller.actor, roots=kb.settings.readable_roots())
                    if self._from_git:
                        caller = replace(caller, project=project_at(kb.context.store, Path.cwd()))
                    context = kb.runtime.context(caller).in_run()
                    _record(context)
                    stack.enter_context(kb.runtime.working())
                    self._context, self._opened = context, stack.pop_all()
            return self._context

    def close(self) -> None:
        self._timer.cancel()
        self._timer.join()
        with self._lock:
            self._opened.close()

    def _open_early(self) -> None:
        try:
            self.context()
        except LorewellError as error:  # each call will report it too
            terminal.error(str(error))


def _record(context: "Context") -> None:
    """So that the list of runs says what this one is."""
    from lorewell.store.runs import Run

    caller = context.caller
    task = f"MCP connection in {caller.project or storable(Path.cwd().name) or 'no project'}"
    with context.store.transaction():
        context.store.runs.add(Run(id=caller.run, kind="mcp", task=task, status="completed", caller=caller))


def _print_config(client: str, flags: dict[str, str | None], directory: str | None) -> None:
    name = client.lower().replace(" ", "-").replace("_", "-").replace("vs-code", "vscode")
    if name not in _CLIENTS:
        raise InputError(f"Unknown client {quote(client)}. {suggest(name, _CLIENTS)}")
    usual = "${workspaceFolder}" if name in ("cursor", "vscode") else None
    flags["directory"] = str(home_path(directory).absolute()) if directory else usual
    # -P keeps a repository's own modules from shadowing ours.
    arguments = ["-P", "-m", "lorewell", "mcp"]
    arguments += [word for flag, value in flags.items() if value is not None for word in (f"--{flag}", value)]
    server = {"command": sys.executable, "args": arguments}
    if name == "codex":  # JSON's strings and lists are TOML's too
        lines = (f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in server.items())
        print("[mcp_servers.lorewell]", *lines, sep="\n")
    elif name == "vscode":
        terminal.print_json({"servers": {"lorewell": {"type": "stdio", **server}}})
    else:
        terminal.print_json({"mcpServers": {"lorewell": server}})
    terminal.note(f"Merge this into {_CLIENTS[name]}.")
