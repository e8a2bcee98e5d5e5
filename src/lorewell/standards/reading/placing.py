"""Fitting hunks into a file's text, to get all of the file before and after.

The text may be from before the change or after it. Line numbers, blank lines, indentation and the outer lines of
context need not agree. A placement says whether it is sure, since only a sure one may decide a verdict.

For code that is not a diff, such as a fragment with its previous text, `parts.place_part` makes the hunks.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from lorewell.standards.reading import indentation
from lorewell.standards.reading.diffs import Hunk
from lorewell.standards.reading.indentation import Reindentation

_CONTEXT_TRIED = (3, 1)
"""If a hunk does not fit as it is, its lines of context are cut to these numbers."""


@dataclass(frozen=True, kw_only=True)
class FittedFile:
    """A whole file on either side of the hunks that were found in it."""

    before: str
    after: str
    hunks: tuple[Hunk, ...] = ()
    """Those that were found, in the file's order, with its line numbers and its own blank lines."""
    new_numbers: dict[int, int]
    """By the number that the given hunks have for a line of their new side, the one that it has in `after`."""
    unplaced: int
    """How many hunks were not found."""
    is_sure: bool
    """Whether each hunk is there with all its context, indented in step, at its stated line or in one place."""


@dataclass(frozen=True, kw_only=True)
class _Fit:
    """The lines of a text, from `start` up to `end`, that are one side of a hunk."""

    hunk: Hunk
    is_applied: bool
    """Whether they are its new side."""
    start: int
    end: int
    size: int
    """How many of them are not blank."""
    distance: int | None
    """How far they are from the hunk's stated line, if it states one."""
    is_exact: bool
    is_indented_alike: bool
    reindentation: Reindentation
    is_indented_in_step: bool
    """Whether `reindentation` is surely right for the hunk's other side."""
    has_all_context: bool = True
    has_rival: bool = False
    """Whether the hunk fits as well in another place."""

    @property
    def is_at_its_line(self) -> bool:
        return self.distance == 0

    @property
    def is_sure(self) -> bool:
        return self.has_all_context and self.is_indented_in_step and not self.has_rival


def place_hunks(hunks: Sequence[Hunk], text: str, *, are_numbered: bool = True) -> FittedFile:
    """Find some hunks in a text, by their old sides or by their new ones, whichever fit better."""
    file = _SearchedFile(text, are_numbered=are_numbered)
    applied = file.fits_of(hunks, as_applied=[True])
    unapplied = file.fits_of(hunks, as_applied=[False])
    fits = max(applied, unapplied, key=_likelihood)
    if len(unapplied) == len(hunks) and _is_yet_to_apply(unapplied, applied):
        fits = unapplied
    is_sure = len(fits) == len(hunks) and _are_sure(fits)
    if len(fits) < len(hunks):
        partly_applied = file.fits_of(hunks, as_applied=[True, False])
        fits = max(fits, partly_applied, key=len)
    return _placement(text, fits, unplaced=len(hunks) - len(fits), is_sure=is_sure)


def hunk_between(before: Sequence[str], after: Sequence[str]) -> Hunk:
    """Make the hunk that turns some lines into others. Those that both start or end with are its context."""
    leading = _shared_start(before, after)
    trailing = _shared_start(before[leading:][::-1], after[leading:][::-1])
    lines = [f" {line}" for line in before[:leading]]
    lines += [f"-{line}" for line in before[leading : len(before) - trailing]]
    lines += [f"+{line}" for line in after[leading : len(after) - trailing]]
    lines += [f" {line}" for line in after[len(after) - trailing :]]
    return Hunk(lines=lines)


def lines_of(text: str) -> list[str]:
    """Split a text into lines. A line break at its end starts none."""
    if not text:
        return []
    return text.removesuffix("\n").split("\n")


class _SearchedFile:
    """A file's lines, ready for many hunks to be looked for in them."""

    def __init__(self, text: str, *, are_numbered: bool) -> None:
        self.lines = lines_of(text)
        self._are_numbered = are_numbered
        self._filled = [index for index, line in enumerate(self.lines) if line.strip()]
        self._stripped = [self.lines[index].strip() for index in self._filled]
        self._places: dict[str, list[int]] = defaultdict(list)
        for place, line in enumerate(self._stripped):
            self._places[line].append(place)

    def fits_of(self, hunks: Sequence[Hunk], *, as_applied: Sequence[bool]) -> list[_Fit]:
        """List where each hunk fits best, in the file's order. One that would overlap another is left out."""
        found: list[_Fit] = []
        for hunk in hunks:
            fit = self._best_fit(hunk, as_applied, earliest=found[-1].end if found else 0)
            if fit:
                found.append(fit)
        apart: list[_Fit] = []
        for fit in sorted(found, key=lambda fit: fit.start):
            if not apart or apart[-1].end <= fit.start:
                apart.append(fit)
        return apart

    def _best_fit(self, hunk: Hunk, as_applied: Sequence[bool], earliest: int) -> _Fit | None:
        """Find a hunk with as much of its context as fits, and if possible below the hunk before it."""
        for trimmed in _with_less_context(hunk):
            fits = [fit for is_applied in as_applied for fit in self._fits(trimmed, is_applied)]
            fits = [fit for fit in fits if fit.start >= earliest] or fits
            if not fits:
                continue
            best = max(fits, key=lambda fit: (_likelihood([fit]), -(fit.distance or 0)))
            as_good = [fit for fit in fits if fit.is_indented_alike or not best.is_indented_alike]
            has_rival = len(as_good) > 1 and not best.is_at_its_line
            return replace(best, has_all_context=trimmed is hunk, has_rival=has_rival)
        return None

    def _fits(self, hunk: Hunk, is_applied: bool) -> Iterator[_Fit]:
        """Yield each place where one side of a hunk stands."""
        side = hunk.new_lines if is_applied else hunk.old_lines
        stated = (hunk.new_start if is_applied else hunk.old_start) - 1
        wanted = _without_blanks(side)
        others = _without_blanks(hunk.old_lines if is_applied else hunk.new_lines)
        # A hunk without a header says line 1 too, so that needs some text to bear it out.
        is_stated = self._are_numbered and (bool(wanted) or stated > 0)
        for start, end in self._spans_of(side, stated):
            present = _without_blanks(self.lines[start:end])
            found = indentation.reindentation(wanted, present, others)
            yield _Fit(
                hunk=hunk,
                is_applied=is_applied,
                start=start,
                end=end,
                size=len(wanted),
                distance=abs(start - stated) if is_stated else None,
                is_exact=self.lines[start:end] == side,
                is_indented_alike=present == wanted,
                reindentation=found or indentation.reindentation(wanted[:1], present[:1], others) or Reindentation(),
                is_indented_in_step=found is not None and indentation.holds_for(found, wanted, others),
            )

    def _spans_of(self, side: Sequence[str], stated: int) -> Iterator[tuple[int, int]]:
        """Yield the start and the end of each run of lines with a side's text. One without text is at its own line."""
        wanted = [line.strip() for line in side if line.strip()]
        if not wanted:
            end = stated + len(side)
            if self._are_numbered and end <= len(self.lines) and not _without_blanks(self.lines[stated:end]):
                yield stated, end
            return
        blanks_above = _blanks_at_start(side)
        blanks_below = _blanks_at_start(side[::-1])
        for place in self._places.get(wanted[0], []):
            if self._stripped[place : place + len(wanted)] == wanted:
                start = self._filled[place]
                end = self._filled[place + len(wanted) - 1] + 1
                start -= _blanks_at_start(self.lines[max(start - blanks_above, 0) : start][::-1])
                end += _blanks_at_start(self.lines[end : end + blanks_below])
                yield start, end


def _likelihood(fits: Sequence[_Fit]) -> tuple[int, ...]:
    """Rank one way in which some hunks fit, by each kind of evidence in turn.

    Both sides of a hunk fit if it only adds or removes lines at its edge. The longer one is then the better evidence.
    """
    return (
        len(fits),
        sum(fit.has_all_context for fit in fits),
        sum(fit.is_at_its_line and fit.is_indented_alike for fit in fits),
        _are_sure(fits) and all(fit.is_indented_alike for fit in fits),
        sum(fit.is_at_its_line for fit in fits),
        sum(fit.size for fit in fits),
        _are_sure(fits),
        sum(fit.is_exact for fit in fits),
        sum(fit.end - fit.start for fit in fits),
    )


def _is_yet_to_apply(unapplied: Sequence[_Fit], applied: Sequence[_Fit]) -> bool:
    """Say whether a text still has some hunks' old sides, so that any new sides in other places are mere copies."""
    if not _are_sure(unapplied) or any(fit.is_at_its_line for fit in applied):
        return False
    return not any(old.start < new.end and new.start < old.end for old in unapplied for new in applied)


def _are_sure(fits: Sequence[_Fit]) -> bool:
    """Say whether some fits are beyond doubt. Line numbers alone do not show that a diff is of this text."""
    return all(fit.is_sure for fit in fits) and any(fit.size for fit in fits)


def _with_less_context(hunk: Hunk) -> Iterator[Hunk]:
    """Yield a hunk, and then the same with less and less context."""
    yield hunk
    changed = [index for index, line in enumerate(hunk.lines) if line[0] != " "]
    if not changed:
        return
    for kept in _CONTEXT_TRIED:
        start = max(changed[0] - kept, 0)
        lines = hunk.lines[start : changed[-1] + 1 + kept]
        if len(lines) < len(hunk.lines):
            yield Hunk(old_start=hunk.old_start + start, new_start=hunk.new_start + start, lines=lines)


def _placement(text: str, fits: Sequence[_Fit], *, unplaced: int, is_sure: bool) -> FittedFile:
    """Put together a file before and after the hunks that fit its text."""
    lines = lines_of(text)
    ending = "\n" if text.endswith("\n") else ""
    before: list[str] = []
    after: list[str] = []
    hunks = []
    new_numbers = {}
    position = 0
    for fit in fits:
        before += lines[position : fit.start]
        after += lines[position : fit.start]
        hunk = Hunk(old_start=len(before) + 1, new_start=len(after) + 1)
        for line, given_number in _as_in_file(fit, lines[fit.start : fit.end]):
            hunk.lines.append(line)
            if line[0] != "+":
                before.append(line[1:])
            if line[0] != "-":
                after.append(line[1:])
            if given_number is not None:
                new_numbers[given_number] = len(after)
        hunks.append(hunk)
        position = fit.end
    return FittedFile(
        before="\n".join([*before, *lines[position:]]) + ending,
        after="\n".join([*after, *lines[position:]]) + ending,
        hunks=tuple(hunks),
        new_numbers=new_numbers,
        unplaced=unplaced,
        is_sure=is_sure,
    )


def _as_in_file(fit: _Fit, present: Sequence[str]) -> Iterator[tuple[str, int | None]]:
    """Yield a hunk's marked lines as the file has or would have them, each with its given number on the new side."""
    absent_marker = "-" if fit.is_applied else "+"
    position = 0
    next_number = fit.hunk.new_start
    for line in fit.hunk.lines:
        marker = line[0]
        text = line[1:]
        number = None
        if marker != "-":
            number = next_number
            next_number += 1
        if marker == absent_marker:
            yield marker + fit.reindentation.of(text), number
            continue
        while text.strip() and not present[position].strip():  # blank lines that the hunk lacks
            yield f" {present[position]}", None
            position += 1
        if position < len(present) and present[position].strip() == text.strip():  # or else the file lacks this one
            yield marker + present[position], number
            position += 1


def _without_blanks(lines: Sequence[str]) -> list[str]:
    """Leave out blank lines, and the spaces at the ends of the others."""
    return [line.rstrip() for line in lines if line.strip()]


def _blanks_at_start(lines: Sequence[str]) -> int:
    return next((index for index, line in enumerate(lines) if line.strip()), len(lines))


def _shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    """Count the lines with which two texts both start."""
    count = 0
    while count < min(len(first), len(second)) and first[count] == second[count]:
        count += 1
    return count
