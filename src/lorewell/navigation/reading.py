"""Reading some of an item: a place in it, a page of that, or its outline. What is left out is always said."""

from dataclasses import dataclass

from lorewell.core.errors import InputError
from lorewell.core.types import Item
from lorewell.navigation.landmarks import LandmarkKind, landmarks_of
from lorewell.navigation.places import Place, example_of_lines, find_place, is_file, line_count
from lorewell.text import page_labels
from lorewell.text.languages import language_of

_CHARACTERS_PER_ENTRY = 75
"""About what an entry of an outline takes up in JSON, besides its name."""


@dataclass(frozen=True, kw_only=True)
class Extent:
    """Which of an item's content a reply has, when it is not all. Lines count from 1 and include both ends."""

    start_line: int
    end_line: int
    total_lines: int
    name: str
    """The symbol, heading or page that was asked for, in full."""
    next_offset: int | None
    """The `offset` at which to read on. None if this is the end of what was asked for."""
    note: str
    """All of this in words, with what was left out."""
    page: int | None = None
    """The first page that was asked for, or that of a quotation, counted from 1."""
    page_label: str | None = None
    """What is printed on that page, if the PDF or its record says."""


@dataclass(frozen=True, kw_only=True)
class OutlineEntry:
    """A symbol, a heading, a page or a time in an item, with its lines."""

    name: str
    kind: LandmarkKind
    depth: int
    """How many others it is inside."""
    start_line: int
    end_line: int


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What one reply shows of an item's content."""

    content: str = ""
    outline: list[OutlineEntry] | None = None
    extent: Extent | None = None
    """None if `content` is all of it."""


def read_text(item: Item, mark: str, offset: int, room: int | None, *, whole_lines: bool = True) -> Reading:
    """Read the place that a mark names, from `offset` characters into it, and at most `room` characters of it.

    With `whole_lines`, a page ends at the end of a line, unless its first line is longer than the page.
    """
    text = item.content
    place = find_place(item, mark)
    place_start = _start_of_line(text, place.start_line)
    place_end = _start_of_line(text, place.end_line + 1)
    start = min(place_start + offset, place_end)
    end = place_end
    if room is not None and start + room < place_end:
        end = start + room
        last_line_break = text.rfind("\n", start, end)
        if whole_lines and last_line_break >= 0:
            end = last_line_break + 1
    if not mark and (start, end) == (0, len(text)):
        return Reading(content=text)

    total = line_count(text)
    first = text.count("\n", 0, start) + 1
    last = text.count("\n", 0, max(end - 1, 0)) + 1
    next_offset = end - place_start if end < place_end else None
    if start == end:
        first = last = place.end_line
        sentences = [f"Nothing is left at offset {offset}: the text ends at {place_end - place_start}."]
    else:
        sentences = [_what_is_shown(first, last, total, place), *_what_is_left_out(text, start, end, first, last)]
    label = page_labels.label_of(item.metadata, place.page) if place.page else None
    if label:
        sentences.append(f"Page {place.page} is printed as {label}.")
    if next_offset is not None:
        sentences.append(f"To read on, ask again with offset={next_offset}. To pick a place, ask for the outline.")
    extent = Extent(
        start_line=first,
        end_line=last,
        total_lines=total,
        name=place.name,
        next_offset=next_offset,
        note=" ".join(sentences),
        page=place.page,
        page_label=label,
    )
    return Reading(content=text[start:end], extent=extent)


def read_outline(item: Item, mark: str, offset: int, room: int | None) -> Reading:
    """List what starts in the place that a mark names, after `offset` entries, and in about `room` characters."""
    place = find_place(item, mark)
    entries = _entries_in(item, place)
    if offset and offset >= len(entries):
        raise InputError(f"The outline ends at offset {len(entries)}. Give a lower one, or leave it out.")
    page = _first_that_fit(entries[offset:], room)
    end = offset + len(page)
    next_offset = end if end < len(entries) else None

    total = line_count(item.content)
    note = f"This is the outline of {_lines(place.start_line, place.end_line)} of {total}, without the text."
    if not entries:
        note += f" {_why_no_entries(item, mark)} To read some of it, put {example_of_lines(item)} after the id."
    else:
        separator = "#" if entries[0].kind in ("heading", "page", "time") else "::"
        note += f" To read an entry, put {separator}NAME or its lines, as in {example_of_lines(item)}, after the id."
    if len(page) < len(entries):
        note += f" It has entries {offset + 1}-{end} of {len(entries)}."
    if next_offset is not None:
        note += f" For the next, ask again with offset={next_offset}."
    extent = Extent(
        start_line=place.start_line,
        end_line=place.end_line,
        total_lines=total,
        name=place.name,
        next_offset=next_offset,
        note=note,
    )
    return Reading(outline=page, extent=extent)


def _why_no_entries(item: Item, mark: str) -> str:
    """Say what an empty outline means."""
    things = "definitions" if language_of(item.content_type) else "definitions, headings or pages"
    if mark:
        return f"No {things} are known to start there."
    return f"The {'file' if is_file(item) else 'item'} has no {things} that are known."


def _entries_in(item: Item, place: Place) -> list[OutlineEntry]:
    """List the landmarks of an item that start in a place."""
    entries = []
    for landmark in landmarks_of(item):
        if place.start_line <= landmark.start_line <= place.end_line:
            entry = OutlineEntry(
                name=landmark.name,
                kind=landmark.kind,
                depth=landmark.depth,
                start_line=landmark.start_line,
                end_line=landmark.end_line,
            )
            entries.append(entry)
    return entries


def _first_that_fit(entries: list[OutlineEntry], room: int | None) -> list[OutlineEntry]:
    """Keep the first entry, and as many more as fit in `room` characters."""
    if room is None:
        return entries
    used = 0
    for count, entry in enumerate(entries):
        used += len(entry.name) + _CHARACTERS_PER_ENTRY
        if used > room:
            return entries[: max(count, 1)]
    return entries


def _start_of_line(text: str, line: int) -> int:
    """Return the offset at which a line starts, or the text's length if it has no such line."""
    pieces = text.split("\n", line - 1)
    if len(pieces) < line:
        return len(text)
    return len(text) - len(pieces[-1])


def _what_is_shown(first: int, last: int, total: int, place: Place) -> str:
    """Say which lines a reply has, and what they are of."""
    shown = f"This is {_lines(first, last)} of {total}"
    if not place.name:
        return f"{shown}."
    if (first, last) == (place.start_line, place.end_line):
        return f"{shown}: {place.name}."
    return f"{shown}, from {place.name}, which is {_lines(place.start_line, place.end_line)}."


def _what_is_left_out(text: str, start: int, end: int, first: int, last: int) -> list[str]:
    """Say, in a sentence or in none, what a text has before and after the piece between two offsets."""
    total = line_count(text)
    missing = []
    if first > 1:
        missing.append(_lines(1, first - 1))
    if start > 0 and text[start - 1] != "\n":
        missing.append(f"the start of line {first}")
    if end < len(text) and text[end - 1] != "\n":
        missing.append(f"the rest of line {last}")
    if last < total:
        missing.append(_lines(last + 1, total))
    if not missing:
        return []
    return [f"Left out: {' and '.join(missing)}."]


def _lines(first: int, last: int) -> str:
    """Write a range of lines in the form in which one is asked for."""
    if last < first:
        return "no lines"
    if first == last:
        return f"line {first}"
    return f"lines {first}-{last}"
