"""Working out what installing or uninstalling changes in a client's files, and then changing them."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

from tomlkit.exceptions import TOMLKitError

from lorewell.cli.clients import hook_entries, leftovers, server_entries
from lorewell.cli.clients.files import ClientFile
from lorewell.cli.clients.known import Installation
from lorewell.cli.clients.launching import Launcher
from lorewell.cli.clients.store_argument import shown_store
from lorewell.core.errors import SettingsError, one_line
from lorewell.core.types import Data


@dataclass(kw_only=True)
class PlannedEdit:
    """What is to become of one file."""

    file: ClientFile
    text: str | None
    """None removes the file."""
    steps: list[str] = field(default_factory=list)
    """What changes, for the user. They quote nothing from the file, which may hold secrets."""
    warnings: list[str] = field(default_factory=list)


def plan_install(installation: Installation, launcher: Launcher) -> list[PlannedEdit]:
    """Work out how each of a client's files gets Lorewell's present entries. One that has them gets no steps."""
    changes = []
    for file in read_files(installation):
        change = PlannedEdit(file=file, text=file.editable_text())
        with refusing_odd_shapes(file):
            if file.path == installation.server_path:
                _put_server(change, installation, launcher)
            if file.path == installation.hooks_path:
                _put_hooks(change, installation, launcher)
        changes.append(change)
    return changes


def plan_uninstall(installation: Installation) -> list[PlannedEdit]:
    """Work out how each of a client's files loses Lorewell's entries."""
    changes = []
    for file in read_files(installation):
        change = _stripped(installation, file, file.editable_text())
        change.text = leftovers.restored_text(file.path, change.text)
        changes.append(change)
    return changes


def install(installation: Installation, changes: list[PlannedEdit]) -> None:
    """Write the files that `plan_install` has changed."""
    folder = installation.folder
    if folder.is_dir() and not any(folder.iterdir()):
        leftovers.remember_folder(folder)
    for change in changes:
        if not change.steps:
            continue
        file = change.file
        if file.text is None:
            leftovers.forget(file.path)
        elif not _stripped(installation, file, file.editable_text()).steps:
            stripped = _stripped(installation, file, change.text or "").text
            leftovers.remember_text(file.path, original=file.text, stripped=stripped)
        file.write(change.text, private=installation.project_root is None)


def uninstall(installation: Installation, changes: list[PlannedEdit]) -> None:
    """Write or remove the files that `plan_uninstall` has changed, and the client's folder if it held nothing else."""
    changed = [change for change in changes if change.steps]
    for change in changed:
        change.file.write(change.text, private=installation.project_root is None)
        leftovers.forget(change.file.path)
    if changed and not leftovers.forget(installation.folder):
        with suppress(OSError):  # it is not empty
            installation.folder.rmdir()


def read_files(installation: Installation) -> list[ClientFile]:
    """Read the one or two files of a client, and refuse any that it could not read itself."""
    paths = dict.fromkeys([installation.server_path, installation.hooks_path])
    files = [ClientFile.read(path) for path in paths]
    for file in files:
        file.settings(comments=installation.client.allows_comments)
    return files


@contextmanager
def refusing_odd_shapes(file: ClientFile) -> Iterator[None]:
    """Turn the complaint that a file's servers or hooks have the wrong shape into an error that names the file."""
    try:
        yield
    except (ValueError, TOMLKitError) as error:
        raise SettingsError(f"Cannot use {file.path}: {one_line(error)}. Correct the file.") from error


def _put_server(change: PlannedEdit, installation: Installation, launcher: Launcher) -> None:
    """Add the MCP server to a change, or bring it up to date."""
    client = installation.client
    text = change.text or ""
    present = server_entries.find(client, text)
    if present and not server_entries.is_own(present):
        change.warnings.append(
            f"{change.file.path} has a server named lorewell that is started in another way. It stays as it is, "
            "and may use another store than the hooks. To replace it, remove it and install again."
        )
        return
    entry = server_entries.wanted(client, launcher, present)
    if present:
        change.warnings += _warnings_about(present, launcher, change.file)
    if entry != present:
        change.text = server_entries.put(client, text, entry)
        verb = "update" if present else "add"
        change.steps.append(f"{verb} the MCP server: {shlex.join([entry['command'], *entry['args']])}")


def _warnings_about(present: Data, launcher: Launcher, file: ClientFile) -> list[str]:
    """Say what in an existing server's entry bears on where it reads and writes."""
    warnings = []
    old_store = server_entries.flag_value(present["args"], "--store")
    if old_store and shown_store(old_store) != shown_store(launcher.store or ""):
        warnings.append(f"The server in {file.path} used {shown_store(old_store)}. To keep that, name it with --store.")
    if server_entries.flag_value(present["args"], "--project") is not None:
        warnings.append(f"The server in {file.path} keeps its --project, while the hooks use each repository's own.")
    variables = present.get("env")
    if isinstance(variables, dict) and not launcher.store:
        for name in ("LOREWELL_STORE", "LOREWELL_CONFIG"):
            if variables.get(name, f"${{{name}}}") != f"${{{name}}}":
                warnings.append(f"The server in {file.path} has a {name} of its own, which the hooks do not see.")
    return warnings


def _put_hooks(change: PlannedEdit, installation: Installation, launcher: Launcher) -> None:
    """Add the hooks to a change, or bring them up to date."""
    client = installation.client
    text = change.text or ""
    line = launcher.hook_line(client)
    verb = "update" if hook_entries.find(client, text) else "add"
    change.text = hook_entries.put(client, text, line)
    if change.text != text:
        change.steps.append(f"{verb} the hooks for {', '.join(client.events)}: {line}")


def _stripped(installation: Installation, file: ClientFile, text: str) -> PlannedEdit:
    """Return the change that removes Lorewell's entries from a text of a file, and the file if that leaves nothing."""
    client = installation.client
    steps = []
    with refusing_odd_shapes(file):
        if file.path == installation.hooks_path and hook_entries.find(client, text):
            text = hook_entries.remove(client, text)
            steps.append("remove the hooks")
        if file.path == installation.server_path and server_entries.is_own(server_entries.find(client, text) or {}):
            text = server_entries.remove(client, text)
            steps.append("remove the MCP server")
    is_empty = "".join(text.split()) in ("", "{}")
    if is_empty and not file.path.is_symlink():
        return PlannedEdit(file=file, text=None, steps=steps)
    return PlannedEdit(file=file, text=text, steps=steps)
