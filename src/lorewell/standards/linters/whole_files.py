"""Finding the whole file that a change leads to, and which of its lines are changed.

A linter needs all of a file: given a part, it would report the names that the rest defines.
"""

from dataclasses import dataclass
from pathlib import Path

from lorewell.core.errors import one_line
from lorewell.core.settings import MB, Settings
from lorewell.sources import decoding
from lorewell.standards.linters.records import LintedFile, NotLintedError
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.placing import place_hunks

_MOST_LINES_LOST = 20
"""Code that is shorter than its file by more lines than this, and by more than half, is taken for a part of it."""


@dataclass(frozen=True, kw_only=True)
class _Placed:
    """The text of a whole file, and its changed lines as `LintedFile` has them."""

    text: str
    changed_lines: dict[int, int]


def whole_file(change: FileChange, path: Path, settings: Settings, *, is_fragment: bool) -> LintedFile:
    """Return the file at a path as it is after a change. Raises `NotLintedError` if that cannot be told.

    `is_fragment` says that the text is surely not all of the file.
    """
    raw = _read(path, settings)
    saved = decoding.decode(raw)
    if change.is_whole:
        placed = _shifted(change, change.after, 0)
    elif change.hunks:
        placed = _place_diff(change, saved)
    else:
        placed = _place_code(change, saved) or _as_whole(change, saved, is_fragment=is_fragment)
    # A diff or an agent's text says little of whether a file ends with a line break.
    is_on_disk = placed.text.removesuffix("\n") == saved.removesuffix("\n") and path.exists()
    return LintedFile(
        path=path,
        text=saved if is_on_disk else placed.text,
        is_on_disk=is_on_disk,
        changed_lines=placed.changed_lines,
        line_end="\r\n" if b"\r\n" in raw else "\n",
    )


def _read(path: Path, settings: Settings) -> bytes:
    """Return a file's bytes, up to one more than can be reviewed. An absent file has none."""
    try:
        with path.open("rb") as stream:
            return stream.read(int(settings.max_text_mb * MB) + 1)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise NotLintedError(f"the file cannot be read: {one_line(error)}") from error


def _shifted(change: FileChange, text: str, lines_above: int) -> _Placed:
    """Place a change in a file's text, below so many of its lines."""
    if change.hunks and not text.endswith("\n"):
        text += "\n"
    own_count = len(_lines(change.after))
    return _Placed(
        text=text, changed_lines={lines_above + line: line for line in change.added_lines if line <= own_count}
    )


def _place_diff(change: FileChange, saved: str) -> _Placed:
    """Find the file after a diff, whether or not the diff has been applied to the saved text."""
    placed = place_hunks(change.hunks, saved)
    if not placed.is_sure:
        raise NotLintedError("the diff does not fit the file on disk. Give the whole file")
    changed_lines = {placed.new_numbers[line]: line for line in change.added_lines if line in placed.new_numbers}
    return _Placed(text=placed.after, changed_lines=changed_lines)


def _place_code(change: FileChange, saved: str) -> _Placed | None:
    """Find some code in the saved text, or put it where the previous code is. Returns None if neither is there."""
    lines = saved.split("\n")
    new_lines = _lines(change.after)
    # The code may be a mere part of what it replaces, so the longer of the two is looked for first.
    for present in sorted([new_lines, _lines(change.before)], key=len, reverse=True):
        start = _only_place(present, lines)
        if start is not None:
            lines[start : start + len(present)] = new_lines
            return _shifted(change, "\n".join(lines), start)
    return None


def _as_whole(change: FileChange, saved: str, *, is_fragment: bool) -> _Placed:
    """Take some code for the new text of the whole file, unless it looks like a part."""
    new_count = len(_lines(change.after))
    lines_lost = len(_lines(saved)) - new_count
    starts_as_part = change.after.lstrip("\n").startswith((" ", "\t", "```"))
    if is_fragment or starts_as_part or lines_lost > max(_MOST_LINES_LOST, new_count):
        raise NotLintedError(
            "the code seems to be a part of the file, and is not found in it. "
            "Save it first, or give all of the file with whole_file"
        )
    return _shifted(change, change.after, 0)


def _only_place(part: list[str], lines: list[str]) -> int | None:
    """Return how many lines come before a part, if they hold it exactly once."""
    if not part:
        return None
    text = "\n".join(["", *lines, ""])
    wanted = "\n".join(["", *part, ""])
    position = text.find(wanted)
    if position < 0 or position != text.rfind(wanted):
        return None
    return text.count("\n", 0, position)


def _lines(text: str) -> list[str]:
    if not text:
        return []
    return text.removesuffix("\n").split("\n")
