"""Fitting hunks into a file's text, which may have them applied already, to get all of it before and after."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from lorewell.standards.effects.records import Replacement

_CONTEXT_TRIED = (3, 1)
"""If a hunk does not fit as it is, its lines of context are cut to these numbers."""


@dataclass(frozen=True, kw_only=True)
class PlacedTexts:
    """A whole file on either side of the hunks that were found in it."""

    before: str
    after: str
    unplaced: int = 0
    """How many hunks were not found."""


class _Fit(NamedTuple):
    """The lines of a text that are one side of a hunk. The greater of two fits is the likelier."""

    is_at_its_line: bool
    size: int
    nearness: int
    start: int
    end: int
    is_applied: bool


def place(hunks: Sequence[Replacement], text: str) -> PlacedTexts:
    """Find each hunk in a text, by either of its sides. Blank lines and indentation need not agree."""
    lines = text.split("\n")
    found = []
    for hunk in hunks:
        for trimmed in _with_less_context(hunk):
            fit = max(_fits(trimmed, lines), default=None)
            if fit:
                found.append((fit, trimmed))
                break

    before: list[str] = []
    after: list[str] = []
    position = 0
    placed = 0
    for fit, hunk in sorted(found, key=lambda pair: pair[0].start):
        if fit.start < position:
            continue
        present = lines[fit.start : fit.end]
        before += lines[position : fit.start]
        after += lines[position : fit.start]
        if fit.is_applied:
            before += _in_place_of(present, hunk.after, hunk.before)
            after += present
        else:
            before += present
            after += _in_place_of(present, hunk.before, hunk.after)
        position = fit.end
        placed += 1
    rest = lines[position:]
    return PlacedTexts(before="\n".join(before + rest), after="\n".join(after + rest), unplaced=len(hunks) - placed)


def _with_less_context(hunk: Replacement) -> Iterator[Replacement]:
    """Yield a hunk without the blank lines that both sides start or end with, and then with less and less context."""
    leading = _shared_start(hunk.before, hunk.after)
    trailing = _shared_start(hunk.before[leading:][::-1], hunk.after[leading:][::-1])
    for kept in (max(leading, trailing), *_CONTEXT_TRIED):
        start = max(leading - kept, 0)
        cut = max(trailing - kept, 0)
        while start < leading and not hunk.before[start].strip():
            start += 1
        while cut < trailing and not hunk.before[-1 - cut].strip():
            cut += 1
        trimmed = Replacement(
            before=hunk.before[start : len(hunk.before) - cut], after=hunk.after[start : len(hunk.after) - cut]
        )
        if hunk.before_line is not None and hunk.after_line is not None:
            trimmed = replace(trimmed, before_line=hunk.before_line + start, after_line=hunk.after_line + start)
        yield trimmed


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    """Count the lines with which two texts both start."""
    count = 0
    while count < min(len(first), len(second)) and first[count] == second[count]:
        count += 1
    return count


def _fits(hunk: Replacement, lines: Sequence[str]) -> Iterator[_Fit]:
    """Yield each place where a side of a hunk stands. A side without text stands only at its own line."""
    numbers = [number for number, line in enumerate(lines) if line.strip()]
    stripped = [lines[number].strip() for number in numbers]
    for is_applied, side, line in ((False, hunk.before, hunk.before_line), (True, hunk.after, hunk.after_line)):
        wanted = [each.strip() for each in side if each.strip()]
        if not wanted:
            if line is not None and line + len(side) <= len(lines) and not "".join(lines[line : line + len(side)]):
                yield _Fit(True, 0, 0, start=line, end=line + len(side), is_applied=is_applied)
            continue
        for index, text in enumerate(stripped):
            if text != wanted[0] or stripped[index : index + len(wanted)] != wanted:
                continue
            start = numbers[index]
            end = numbers[index + len(wanted) - 1] + 1
            distance = 0 if line is None else abs(start - line - _blank_at_start(side))
            yield _Fit(distance == 0, len(wanted), -distance, start=start, end=end, is_applied=is_applied)


def _blank_at_start(lines: Sequence[str]) -> int:
    return next((number for number, line in enumerate(lines) if line.strip()), 0)


def _in_place_of(present: Sequence[str], side: Sequence[str], other_side: Sequence[str]) -> list[str]:
    """Return a hunk's other side, indented as the file is where the first side stands, as an excerpt may be less so."""
    if not "".join(side).strip():
        return list(other_side)
    given = side[_blank_at_start(side)]
    margin = present[0].rstrip().removesuffix(given.rstrip())
    if margin.strip():
        margin = ""
    return [margin + line if line.strip() else line for line in other_side]
