"""Checking the clients that Lorewell is installed in, for `doctor`."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from lorewell.cli.clients import hook_entries, known, obstacles, planning, server_entries
from lorewell.cli.clients.known import CLIENTS_BY_NAME, CODEX, Installation
from lorewell.cli.clients.launching import Launcher, server_environment
from lorewell.cli.clients.store_argument import shown_store, store_argument
from lorewell.core.errors import SettingsError
from lorewell.core.settings import Settings
from lorewell.core.types import Data


@dataclass(kw_only=True)
class ClientFindings:
    """What is amiss with one installation."""

    faults: list[str] = field(default_factory=list)
    """What keeps it from working at all."""
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class _Entries:
    """Lorewell's entries in a client's files."""

    server: Data | None
    server_words: list[str]
    """Empty if there is no server, or it is not one that `install` would write."""
    hooks: list[hook_entries.OwnHook]
    hook_words: list[str]


def installed() -> list[Installation]:
    """List the user's settings, and those of the project that they are in, that have Lorewell's entries."""
    root = known.repository_root() or Path.cwd()
    roots = [None] if known.holds_home(root) else [None, root]
    found = []
    for client in CLIENTS_BY_NAME.values():
        for project_root in roots:
            installation = Installation(client=client, project_root=project_root)
            if is_mentioned(installation):
                found.append(installation)
    return found


def is_mentioned(installation: Installation) -> bool:
    """Tell whether a client's files have an entry of Lorewell's, or may have one that cannot be read."""
    try:
        entries = _entries(installation)
    except SettingsError:
        paths = (installation.server_path, installation.hooks_path)
        return any(os.access(path, os.R_OK) and path.is_file() and b"lorewell" in path.read_bytes() for path in paths)
    return bool(entries.server_words or entries.hook_words)


def check(installation: Installation, settings: Settings) -> ClientFindings:
    """Check that a client's entries are complete, current and switched on, and that their programs answer."""
    entries = _entries(installation)
    again = f"Run `lorewell install {installation.arguments}`."
    findings = ClientFindings()
    programs = [words[0] for words in (entries.server_words, entries.hook_words) if words]
    for program in dict.fromkeys(programs):
        if not shutil.which(program):
            findings.faults.append(f"The program {program} is not there. {again}")

    shared = installation.project_root is not None
    by_name = shared and programs[0] in ("lorewell", "lorewell-hook")
    argument = store_argument(settings, shared=shared)
    changes = planning.plan_install(installation, Launcher(store=argument.value, by_name=by_name))
    is_current = not any(change.steps for change in changes)
    if is_current:
        findings.warnings += [warning for change in changes for warning in change.warnings]
    else:
        findings.warnings.append(f"{_how_outdated(entries, argument.value)} {again}")
    findings.warnings += obstacles.in_the_way(installation)
    skipped = obstacles.events_codex_skips(installation, entries.hooks) if installation.client is CODEX else []
    if skipped:
        findings.warnings.append(f"Codex skips the hooks for {', '.join(skipped)} until you trust them in /hooks.")

    # A project's files may come from anyone, so only the very commands that `install` would write there are run.
    if not findings.faults and (is_current or not shared):
        findings.faults += _probe(installation, entries)
    return findings


def _entries(installation: Installation) -> _Entries:
    """Read Lorewell's entries from a client's files."""
    files = planning.read_files(installation)
    with planning.refusing_odd_shapes(files[0]):
        server = server_entries.find(installation.client, files[0].editable_text())
    with planning.refusing_odd_shapes(files[-1]):
        hooks = hook_entries.find(installation.client, files[-1].editable_text())
    server_words = [server["command"], *server["args"]] if server and server_entries.is_own(server) else []
    hook_words = hook_entries.words_of(hooks[0].line) if hooks else []
    return _Entries(server=server, server_words=server_words, hooks=hooks, hook_words=hook_words)


def _how_outdated(entries: _Entries, wanted_store: str | None) -> str:
    """Name the weightiest way in which the entries differ from those that `install` would write now."""
    if entries.server is None:
        return "It has the hooks, but not the MCP server."
    if not entries.hook_words:
        return "It has the MCP server, but not the hooks."
    hooks_store = server_entries.flag_value(entries.hook_words, "--store")
    if entries.server_words and server_entries.flag_value(entries.server_words, "--store") != hooks_store:
        return "The MCP server and the hooks name different stores."
    if hooks_store and hooks_store != wanted_store:
        return f"It uses another store, {shown_store(hooks_store)}."
    return "Its entries are not those that this Lorewell would write."


def _probe(installation: Installation, entries: _Entries) -> list[str]:
    """Start the programs that the entries name, and list what is wrong with them."""
    from lorewell.cli.clients import probing

    faults = []
    if entries.hook_words:
        faults.append(probing.hook_fault(entries.hook_words))
    if entries.server and entries.server_words:
        settings = Settings.load(store=server_entries.flag_value(entries.server_words, "--store"))
        if settings.store_is_file and not settings.store_path.exists():  # the server would make one
            faults.append(
                f"There is no store at {settings.store_name}. Run `lorewell install {installation.arguments}`."
            )
        else:
            environment = server_environment(installation.client, entries.server)
            faults.append(probing.server_fault(entries.server_words, environment))
    return [fault for fault in faults if fault]
