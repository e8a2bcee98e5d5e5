"""Finding a linter's configuration and its program, from a file's folder up to the top of the checkout."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

_PROGRAM_FOLDERS = (".venv/bin", ".venv/Scripts", "venv/bin", "venv/Scripts", "node_modules/.bin")


def folders_up(start: Path, top: Path) -> list[Path]:
    """List a folder and those above it, as far as `top`."""
    return [folder for folder in (start, *start.parents) if folder.is_relative_to(top)]


def nearest(names: Sequence[str], start: Path, top: Path) -> Path | None:
    """Return the first of these files or folders that is in `start`, or else in the nearest folder above it."""
    for folder in folders_up(start, top):
        for name in names:
            if os.path.exists(folder / name):  # noqa: PTH110 (it never raises)
                return folder / name
    return None


def text_of(path: Path) -> str:
    """Return a configuration file's text, or "" if there is none to be read."""
    try:
        return path.read_text("utf-8", errors="replace") if path.is_file() else ""
    except OSError:
        return ""


def find_program(name: str, start: Path, top: Path) -> Path | None:
    """Return a program from the project's own environments, or else from PATH. A path is taken from `top`."""
    if Path(name).name != name:
        found = shutil.which(top / os.path.expanduser(name))  # noqa: PTH111 (it never raises)
        return Path(found) if found else None

    places = []
    for folder in folders_up(start, top):
        places += [str(folder / programs) for programs in _PROGRAM_FOLDERS]
    places += os.get_exec_path()
    for place in places:
        found = shutil.which(name, path=place)
        if found and Path(found).is_absolute():  # Windows looks in the working directory too
            return Path(found)
    return None
