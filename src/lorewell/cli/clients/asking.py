"""What `install` and `uninstall` share: choosing the clients, showing the changes, and asking before making them."""

import sys
from pathlib import Path

from typer import confirm

from lorewell.cli import terminal
from lorewell.cli.clients import known
from lorewell.cli.clients.known import CLIENTS_BY_NAME, Installation
from lorewell.cli.clients.planning import PlannedEdit
from lorewell.cli.terminal import style
from lorewell.core.errors import InputError, quote


def installations_named(client: str | None, scope: str) -> list[Installation]:
    """Return the settings that a command's arguments mean: one client's, or without a name every client's."""
    if scope not in ("user", "project"):
        raise InputError(f"Unknown scope {quote(scope)}. Choose user or project.")
    root = None
    if scope == "project":
        root = known.repository_root() or Path.cwd()
        if known.holds_home(root):
            raise InputError(f"{root} is not a project. Run this in a repository, or leave out --scope project.")
    names = list(CLIENTS_BY_NAME) if client is None else [known.name_among(client, list(CLIENTS_BY_NAME))]
    return [Installation(client=CLIENTS_BY_NAME[name], project_root=root) for name in names]


def show_changes(installation: Installation, changes: list[PlannedEdit], if_none: str) -> None:
    """Print what changes in each of a client's files, and refuse a file that could not be written."""
    changed = [change for change in changes if change.steps]
    print(style(f"{installation.title}:", bold=True), *([] if changed else [if_none]))
    for change in changed:
        change.file.require_writable()
        print(f"  {_verb(change)} {style(str(change.file.path), 'cyan')}")
        for step in change.steps:
            print(f"    {style(step)}")
    sys.stdout.flush()
    for change in changes:
        terminal.warn(change.warnings)


def user_agrees(*, yes: bool) -> bool:
    """Ask whether to make the changes that were shown. A script has no terminal, and its command is its consent."""
    if yes or not sys.stdin.isatty():
        return True
    return confirm("Go ahead?", default=True, err=True)


def _verb(change: PlannedEdit) -> str:
    if change.file.text is None:
        return "create"
    return "delete" if change.text is None else "change"
