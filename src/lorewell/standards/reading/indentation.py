"""Telling how some quoted lines are indented differently from their file, as an excerpt or a retyped diff may be."""

from collections.abc import Sequence
from dataclasses import dataclass

_TAB_WIDTHS = (4, 2, 8)
_BLOCK_OPENERS = (":", "{", "(", "[", ",")


@dataclass(frozen=True, kw_only=True)
class Reindentation:
    """What turns the indentation of quoted lines into their file's."""

    margin: str = ""
    """What the file has before every line."""
    given_step: str = "\t"
    file_step: str = "\t"

    def of(self, line: str) -> str:
        """Return a quoted line as the file would have it."""
        if not line.strip():
            return line
        return self.margin + indentation_of(line).replace(self.given_step, self.file_step) + line.lstrip()


def reindentation(given: Sequence[str], present: Sequence[str], others: Sequence[str]) -> Reindentation | None:
    """Find what turns some lines into those that are present, if one thing does, with the least margin.

    `others` are the lines that would take their place. None of the three has blank lines.
    """
    if given == present:
        return Reindentation()
    found = []
    for given_step, file_step in _steps([*given, *others], present):
        converted = Reindentation(given_step=given_step, file_step=file_step).of(given[0])
        margin = present[0].removesuffix(converted)
        candidate = Reindentation(margin=margin, given_step=given_step, file_step=file_step)
        if not margin.strip() and [candidate.of(line) for line in given] == present:
            found.append(candidate)
    return min(found, key=lambda each: len(each.margin), default=None)


def holds_for(found: Reindentation, given: Sequence[str], others: Sequence[str]) -> bool:
    """Say whether the margin that some lines lack is surely lacking from the others too, which take their place."""
    if not found.margin or not others:
        return True
    if found.margin == " ":  # context that lost its marker, which the added lines did not
        return False
    if indentation_of(others[0]) != indentation_of(given[0]):
        return False
    if len(given) > 1 or len(others) == 1:
        return True
    # A quote that starts within a line lacks the margin on that line only.
    return indentation_of(others[1]) == indentation_of(others[0]) or others[0].endswith(_BLOCK_OPENERS)


def indentation_of(line: str) -> str:
    """Return the blanks with which a line starts."""
    return line.removesuffix(line.lstrip())


def _steps(quoted: Sequence[str], present: Sequence[str]) -> list[tuple[str, str]]:
    """List what one level of indentation may be, in the quoted lines and in the file."""
    quotes_tabs = any(line.startswith("\t") for line in quoted)
    has_tabs = any(line.startswith("\t") for line in present)
    if has_tabs and not quotes_tabs:
        return [(" " * width, "\t") for width in _TAB_WIDTHS]
    if quotes_tabs and not has_tabs:
        return [("\t", " " * width) for width in _TAB_WIDTHS]
    return [("\t", "\t")]
