"""Taking one edit back out of a text that has been edited again since."""

from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple


class _EditedStretch(NamedTuple):
    """A stretch of lines that an edit changed."""

    start: int
    """Its first line in the text after the edit."""
    added: list[str]
    removed: list[str]


def reverted(before: str, after: str, now: str) -> str | None:
    """Return `now` without the change from `before` to `after`.

    Returns None if the lines which that change made have been edited since, or if those that it removed have lost
    their place.
    """
    if now == after:
        return before
    after_lines = _lines(after)
    lines = _lines(now)
    places_now = _align(after_lines, lines)
    # From the last to the first, so that undoing one stretch does not move those that are still to be undone.
    for stretch in reversed(_edited_stretches(_lines(before), after_lines)):
        if stretch.added:
            place = _find_added(stretch, lines, places_now)
        else:
            place = _find_gap(stretch, places_now)
            if place is not None and _is_put_back(stretch, place, lines, after_lines):
                continue
        if place is None:
            return None
        lines[place : place + len(stretch.added)] = stretch.removed
    return "\n".join(lines)


def _lines(text: str) -> list[str]:
    if not text:
        return []
    return text.split("\n")


def _edited_stretches(before: list[str], after: list[str]) -> list[_EditedStretch]:
    """List, in order, the stretches in which two texts differ. Each lies between two lines that both have."""
    unchanged = [(-1, -1), *_align(after, before).items(), (len(after), len(before))]
    stretches = []
    for (previous_after, previous_before), (next_after, next_before) in pairwise(unchanged):
        added = after[previous_after + 1 : next_after]
        removed = before[previous_before + 1 : next_before]
        if added or removed:
            stretches.append(_EditedStretch(start=previous_after + 1, added=added, removed=removed))
    return stretches


def _find_added(stretch: _EditedStretch, lines: list[str], places_now: dict[int, int]) -> int | None:
    """Return where the lines that an edit added now start, or None if they are no longer there as they were.

    `places_now` maps the number of a line just after the edit to its number now. If they are not where it says, they
    may have been moved. That is believed only of several lines which occur just once.
    """
    place = places_now.get(stretch.start)
    if place is not None and _has_at(lines, place, stretch.added):
        return place
    if len(stretch.added) == 1:
        return None
    first = stretch.added[0]
    found = [at for at, line in enumerate(lines) if line == first and _has_at(lines, at, stretch.added)]
    if len(found) != 1:
        return None
    return found[0]


def _find_gap(stretch: _EditedStretch, places_now: dict[int, int]) -> int | None:
    """Return where the lines that an edit only removed go back: beside one of their neighbours, if either is left.

    `places_now` maps the number of a line just after the edit to its number now.
    """
    if stretch.start == 0:
        return 0
    line_above = stretch.start - 1
    if line_above in places_now:
        return places_now[line_above] + 1
    return places_now.get(stretch.start)


def _is_put_back(stretch: _EditedStretch, place: int, lines: list[str], after_lines: list[str]) -> bool:
    """Say whether someone has restored removed lines: they stand in their place now, and did not after the edit."""
    return _has_at(lines, place, stretch.removed) and not _has_at(after_lines, stretch.start, stretch.removed)


def _has_at(lines: list[str], start: int, block: list[str]) -> bool:
    return lines[start : start + len(block)] == block


def _align(these: list[str], those: list[str]) -> dict[int, int]:
    """Map, in order, the number of each of these lines that is among those to its number there.

    A common start and end are matched first, and only what lies between them is searched.
    """
    head = _count_common_start(these, those)
    tail = _count_common_start(these[head:][::-1], those[head:][::-1])
    these_end = len(these) - tail
    those_end = len(those) - tail

    places = {number: number for number in range(head)}
    matcher = SequenceMatcher(None, these[head:these_end], those[head:those_end], autojunk=False)
    for this_start, that_start, size in matcher.get_matching_blocks():
        for step in range(size):
            places[head + this_start + step] = head + that_start + step
    for step in range(tail):
        places[these_end + step] = those_end + step
    return places


def _count_common_start(these: list[str], those: list[str]) -> int:
    """Count the lines that two texts start with alike."""
    count = 0
    for this, that in zip(these, those, strict=False):
        if this != that:
            break
        count += 1
    return count
