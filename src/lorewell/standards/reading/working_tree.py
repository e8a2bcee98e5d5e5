"""Finding a file under review on this machine: its path in its checkout, and its text in the caller's repository."""

import posixpath
from pathlib import Path

from lorewell.core.errors import DeniedError
from lorewell.core.grants import MCP
from lorewell.core.settings import MB
from lorewell.core.unicode_text import decode_unicode
from lorewell.registry import Context
from lorewell.sources import exclusions
from lorewell.sources.locations import path_of
from lorewell.sources.repositories import RepositoryTops


def saved_text(context: Context, path: str) -> str:
    """Read a file in the repository that the caller works in. Returns "" unless the caller may have it read."""
    folder = _local_folder(context)
    top = RepositoryTops().of(folder) if folder else None
    if top is None or exclusions.is_secret_file(Path(path)):
        return ""
    try:
        file = (top / path).resolve()
        context.caller.require_path(file)
        if not file.is_relative_to(top.resolve()) or exclusions.is_secret_file(file) or not file.is_file():
            return ""
        if file.stat().st_size > context.settings.max_text_mb * MB:
            return ""
        return decode_unicode(file.read_bytes())
    except (DeniedError, OSError, RuntimeError, ValueError):
        return ""


def from_top(context: Context, path: str) -> str:
    """Rewrite a path that finds a file only from the caller's working directory, to start at the repository's top."""
    folder = _local_folder(context)
    top = RepositoryTops().of(folder) if folder else None
    if folder is None or top is None or top == folder or Path(path).is_absolute():
        return path
    try:
        file = Path(posixpath.normpath((folder / path).as_posix()))
        context.caller.require_path(file.resolve())
        if file.is_file() and not (top / path).exists():
            return file.relative_to(top).as_posix()
    except (DeniedError, OSError, RuntimeError, ValueError):
        return path
    return path


def path_in_checkout(context: Context, path: str) -> str:
    """Return a file's path from the top of its repository or indexed folder. If that is not known, only tidy it."""
    if not path:
        return ""
    if path.startswith("file:"):
        path = path_of(path).as_posix()
    path = posixpath.normpath(path)
    in_repository = _path_in_repository(context, path)
    if in_repository:
        return in_repository
    if Path(path).is_absolute() and context.caller.projects is None:
        tops = [path_of(checkout.root) for checkout in context.view.checkouts]
        around = [top for top in tops if top in Path(path).parents]
        if around:
            return Path(path).relative_to(max(around)).as_posix()
    return path


def _path_in_repository(context: Context, path: str) -> str:
    """Return a file's path from the top of the repository that it is in, or "" if the caller can see none."""
    folder = _local_folder(context)
    if folder is None:
        return ""
    tops = RepositoryTops()
    start = folder if path.startswith("../") else tops.of(folder) or folder
    try:
        file = Path(posixpath.normpath((start / Path(path).expanduser()).as_posix()))
        context.caller.require_path(file.resolve())
        top = tops.of(file.parent)
    except (DeniedError, OSError, RuntimeError, ValueError):
        return ""
    return file.relative_to(top).as_posix() if top else ""


def _local_folder(context: Context) -> Path | None:
    """Return the working directory of the command line, Python or `lorewell mcp`. No other caller's disk is read.

    A flow keeps the caller who set it off, but does what an item says.
    """
    caller = context.caller
    if context.nesting or caller.projects is not None or not (caller.direct or caller.agent == MCP):
        return None
    return context.view.folder
