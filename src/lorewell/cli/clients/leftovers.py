"""Remembering the empty things that were there before `install`, so that `uninstall` leaves them.

Uninstalling removes the lists, files and folders that it leaves empty, as installing will have made them. Where that
would not give back what was there, such as a file that held only `{}`, the difference is kept in the state folder.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path

from platformdirs import user_state_path

from lorewell.cli.clients.files import ClientFile
from lorewell.core.types import Data

_PIECE = re.compile(r"\w+|\W")


def remember_text(path: Path, *, original: str, stripped: str | None) -> None:
    """Record how a file's original text differs from what removing Lorewell's entries gives. None is no file."""
    if original == stripped:
        forget(path)
        return
    edits = list(_edits(stripped or "", original))
    _save(_load() | {str(path): {"digest": _digest(stripped), "edits": edits}})


def restored_text(path: Path, stripped: str | None) -> str | None:
    """Return a file's original text, if only Lorewell's entries have changed since, or else `stripped`."""
    record = _load().get(str(path), {})
    if record.get("digest") != _digest(stripped):
        return stripped
    text = stripped or ""
    for edit in reversed(record["edits"]):
        text = text[: edit["start"]] + edit["text"] + text[edit["end"] :]
    return text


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


def _edits(stripped: str, original: str) -> Iterator[Data]:
    """Yield the changes that turn one text into the other. They quote no word that both have, which may be a key."""
    offset = _same_at_start(stripped, original)
    same_at_end = _same_at_start(stripped[offset:][::-1], original[offset:][::-1])
    ours = _PIECE.findall(stripped[offset : len(stripped) - same_at_end])
    theirs = _PIECE.findall(original[offset : len(original) - same_at_end])
    starts = list(accumulate(map(len, ours), initial=offset))
    for kind, start, end, first, last in SequenceMatcher(None, ours, theirs).get_opcodes():
        if kind != "equal":
            yield {"start": starts[start], "end": starts[end], "text": "".join(theirs[first:last])}


def _same_at_start(one: str, other: str) -> int:
    """Count the characters that two texts start with alike."""
    differing = (number for number, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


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
