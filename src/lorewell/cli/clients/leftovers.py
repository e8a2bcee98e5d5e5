"""Remembering the empty things that were there before `install`, so that `uninstall` leaves them.

Uninstalling removes the lists, files and folders that it leaves empty, as installing will have made them. Where that
would not give back what was there, such as a file that held only `{}`, the difference is kept in the state folder.
"""

import hashlib
import json
from difflib import SequenceMatcher
from pathlib import Path

from platformdirs import user_state_path

from lorewell.cli.clients.files import ClientFile
from lorewell.core.types import Data


def remember_text(path: Path, *, original: str, stripped: str | None) -> None:
    """Record how a file's original text differs from what removing Lorewell's entries gives. None is no file."""
    if original == stripped:
        forget(path)
        return
    stripped_lines = (stripped or "").splitlines(keepends=True)
    original_lines = original.splitlines(keepends=True)
    edits = []
    for kind, start, end, first, last in SequenceMatcher(None, stripped_lines, original_lines).get_opcodes():
        if kind != "equal":
            edits.append({"start": start, "end": end, "lines": original_lines[first:last]})
    _save(_load() | {str(path): {"digest": _digest(stripped), "edits": edits}})


def restored_text(path: Path, stripped: str | None) -> str | None:
    """Return a file's original text, if only Lorewell's entries have changed since, or else `stripped`."""
    record = _load().get(str(path), {})
    if record.get("digest") != _digest(stripped):
        return stripped
    lines = (stripped or "").splitlines(keepends=True)
    for edit in reversed(record["edits"]):
        lines[edit["start"] : edit["end"]] = edit["lines"]
    return "".join(lines)


def remember_folder(folder: Path) -> None:
    """Record that a folder was there already, though empty."""
    _save(_load() | {str(folder): {}})


def forget(path: Path) -> bool:
    """Drop what was recorded of a file or a folder, and return whether there was anything."""
    records = _load()
    if str(path) not in records:
        return False
    del records[str(path)]
    _save(records)
    return True


def _file() -> ClientFile:
    return ClientFile.read(user_state_path("lorewell", appauthor=False) / "before-install.json")


def _load() -> Data:
    """Return the records by path. If they are damaged there are none, which costs only some empty brackets."""
    try:
        return dict(json.loads(_file().text or "{}"))
    except (ValueError, TypeError):
        return {}


def _save(records: Data) -> None:
    _file().write(json.dumps(records) if records else None, private=True)


def _digest(text: str | None) -> str:
    return hashlib.sha256((text or "").encode()).hexdigest()
