"""Who may have linters run, and on which files. A linter runs the project's code with the owner's rights."""

from pathlib import Path

from lorewell.core.errors import DeniedError
from lorewell.core.grants import MCP
from lorewell.core.linter_settings import linter_folders
from lorewell.registry import Context
from lorewell.standards.linters.records import NotLintedError


def may_run_linters(context: Context) -> bool:
    """Say whether a call comes straight from the command line, Python, or a client of `lorewell mcp`.

    A flow or a job keeps the caller who set it off, but does what an item says.
    """
    if context.over_http or context.nesting or context.background:
        return False
    caller = context.caller
    if caller.account or caller.roots == ():  # as Lorewell's own agents have, whatever they are called
        return False
    return caller.direct or caller.agent == MCP


def checkout_top() -> Path:
    """Return the top of the repository that the working directory is in, or else that directory."""
    top = _top_of(_working_directory())
    if _is_too_wide(top):
        raise NotLintedError("the working directory is in no project. Start Lorewell in the project's folder")
    return top


def top_for(path: Path) -> Path:
    """Return the top of the checkout that has a file, which may be another than that of the working directory."""
    top = _top_of(_working_directory())
    if path.is_relative_to(top) and not _is_too_wide(top):
        return top
    return _top_of(path.parent)


def _top_of(folder: Path) -> Path:
    """Return the top of the repository that a folder is in, or else that folder."""
    for each in (folder, *folder.parents):
        if (each / ".git").exists() and not _is_too_wide(each):
            return each
    return folder


def permitted_file(context: Context, top: Path, name: str) -> Path:
    """Return the file that a name means, if linters may run on it. It need not exist."""
    path = readable_file(context, name)
    if not path.is_relative_to(top):
        raise NotLintedError("the file is outside the checkout that Lorewell was started in")
    folders = linter_folders(context.settings.linter_folders)
    if folders and not any(path.is_relative_to(folder.resolve()) for folder in folders):
        raise NotLintedError("the file is outside the setting linter_folders")
    return path


def readable_file(context: Context, name: str) -> Path:
    """Return the file that a name means, with its links resolved, if the caller may read it.

    A name is taken from the top of the checkout, unless it is only found from the working directory.
    """
    try:
        path = _top_of(_working_directory()) / name
        if not path.exists() and Path(name).exists():
            path = Path(name)
        path = path.resolve()
        is_special = path.exists() and not path.is_file()
    except (OSError, ValueError, RuntimeError) as error:
        raise NotLintedError("no file can have this path") from error
    try:
        context.caller.require_path(path)
    except DeniedError as error:
        raise NotLintedError("the file is outside the folders that this caller may read") from error
    if is_special:
        raise NotLintedError("the path is not that of a file")
    return path


def _working_directory() -> Path:
    try:
        return Path.cwd().resolve()
    except OSError as error:
        raise NotLintedError("the working directory is gone") from error


def _is_too_wide(folder: Path) -> bool:
    """Say whether a folder is the home folder or above it, and so holds every clone and download."""
    return Path.home().resolve().is_relative_to(folder) or folder == folder.parent
