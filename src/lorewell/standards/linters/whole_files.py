"""Finding the whole file that a change leads to, and which of its lines are changed.

A linter needs all of a file: given a part, it would report the names that the rest defines.
"""

from pathlib import Path

from lorewell.core.errors import one_line
from lorewell.core.settings import MB, Settings
from lorewell.core.unicode_text import decode_unicode
from lorewell.standards.linters.records import LintedFile, NotLintedError
from lorewell.standards.reading import parts, placing
from lorewell.standards.reading.changes import FileChange
from lorewell.standards.reading.placing import FittedFile


def whole_file(change: FileChange, path: Path, settings: Settings, *, is_fragment: bool) -> LintedFile:
    """Return the file at a path as it is after a change. Raises `NotLintedError` if that cannot be told.

    `is_fragment` says that the text is surely not all of the file.
    """
    raw = _read(path, settings)
    saved = decode_unicode(raw)
    placed = _placed(change, saved, is_fragment=is_fragment)
    if placed:
        text = placed.after
        numbers = placed.new_numbers
    else:
        text = change.after
        numbers = {line: line for line in range(1, len(placing.lines_of(text)) + 1)}
    if change.hunks and not text.endswith("\n"):
        text += "\n"
    # A diff or an agent's text says little of whether a file ends with a line break.
    is_on_disk = text.removesuffix("\n") == saved.removesuffix("\n") and path.exists()
    return LintedFile(
        path=path,
        text=saved if is_on_disk else text,
        is_on_disk=is_on_disk,
        changed_lines={numbers[line]: line for line in change.added_lines if line in numbers},
        line_end="\r\n" if b"\r\n" in raw else "\n",
    )


def _placed(change: FileChange, saved: str, *, is_fragment: bool) -> FittedFile | None:
    """Fit a diff or a part into the saved text. Returns None if the change has all of the file itself."""
    if change.is_whole:
        return None
    if change.hunks:
        placed = placing.place_hunks(change.hunks, saved)
        if not placed.is_sure:
            raise NotLintedError("the diff does not fit the file on disk. Give the whole file")
        return placed

    part = parts.place_part(change.after, change.before, saved, change.language)
    if part:
        return part
    if is_fragment or not parts.is_surely_whole(change.after, saved, change.language):
        raise NotLintedError(
            "the code seems to be a part of the file, and is not found in it. "
            "Save it first, or give all of the file with whole_file"
        )
    return None


def _read(path: Path, settings: Settings) -> bytes:
    """Return a file's bytes, up to one more than can be reviewed. An absent file has none."""
    try:
        with path.open("rb") as stream:
            return stream.read(int(settings.max_text_mb * MB) + 1)
    except FileNotFoundError:
        return b""
    except OSError as error:
        raise NotLintedError(f"the file cannot be read: {one_line(error)}") from error
