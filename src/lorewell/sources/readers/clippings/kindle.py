"""A Kindle's `My Clippings.txt`.

The device only ever appends to it. So a highlight that was extended, or a note that was edited, is there in each of
its states, and a note is an entry of its own, which only its location ties to its highlight.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime
from difflib import SequenceMatcher

from lorewell.sources.document import Document, Highlight, Original, as_title
from lorewell.sources.readers.clippings import contents, kindle_lines
from lorewell.sources.readers.clippings.kindle_lines import ClippingDetails, KindleBook

_SEPARATOR = re.compile(r"^[ \t]*={10}[ \t]*$", re.MULTILINE)
_NOTICE = re.compile(r"<[^<>]{10,200}>\Z")
_LIMIT = re.compile(r"l[ií]mi[et]|grenze|maxim|上限|лимит|предел|максим", re.IGNORECASE)
_LEAST_OVERLAP = 20  # characters, of two states of a highlight whose ends have both moved
_LEAST_LIKENESS = 0.7  # of two states of a note
_CHARACTERS_COMPARED = 1000


@dataclass(kw_only=True)
class _Clipping:
    number: int
    """Its place in the file."""
    book: KindleBook
    details: ClippingDetails
    text: str
    is_cut_short: bool
    """Whether the device left words out, as the publisher limits how much may be copied."""
    notes: list[str] = field(default_factory=list)


def read(original: Original, text: str) -> Document | None:
    """Read a text as clippings if it starts with one, and most of its entries are. Else return None."""
    pieces = _SEPARATOR.split(text.replace("\ufeff", ""))
    entries = [piece.strip() for piece in pieces if piece.strip()]
    if len(pieces) == 1 or not entries or _clipping(0, entries[0]) is None:
        return None
    parsed = [_clipping(number, entry) for number, entry in enumerate(entries)]
    clippings = [clipping for clipping in parsed if clipping]
    unread = len(entries) - len(clippings)
    if unread > len(clippings):
        return None

    by_book = defaultdict(list)
    for clipping in clippings:
        if clipping.text and not clipping.details.is_bookmark:
            by_book[clipping.book].append(clipping)
    highlights = [_as_highlight(clipping) for of_book in by_book.values() for clipping in _last_states(of_book)]

    warnings = []
    if unread:
        warnings.append(f"{unread:,} of its entries are not in the form of a clipping, and are left out")
    cut_short = sum(clipping.is_cut_short for clipping in clippings)
    if cut_short:
        warnings.append(f"the Kindle left words out of {cut_short:,} of its highlights, at a book's clipping limit")
    undated = sum(not highlight.created for highlight in highlights)
    if undated:
        warnings.append(f"the dates of {undated:,} of its highlights are not understood, so they have the file's")
    return contents.document_for(original, "a Kindle", highlights, warnings)


def _clipping(number: int, entry: str) -> _Clipping | None:
    """Read one entry. None if it is no clipping. A document without a title has no first line."""
    lines = [line.strip() for line in entry.split("\n")]
    if kindle_lines.is_description(lines[0]):
        lines.insert(0, "")
    if len(lines) < 2 or not kindle_lines.is_description(lines[1]):
        return None
    text = "\n".join(lines[2:]).strip()
    notice = _NOTICE.search(text)
    is_cut_short = False
    if notice and _LIMIT.search(notice[0]):
        is_cut_short = True
        text = text[: notice.start()].strip()
    return _Clipping(
        number=number,
        book=kindle_lines.book_in(lines[0]),
        details=kindle_lines.details_in(lines[1]),
        text=text,
        is_cut_short=is_cut_short,
    )


def _last_states(clippings: list[_Clipping]) -> list[_Clipping]:
    """Return one book's highlights as they were last, each with its notes, and the notes that have no highlight."""
    marked: list[_Clipping] = []
    for clipping in clippings:
        if not clipping.details.is_note:
            marked = [earlier for earlier in marked if not _is_earlier_state(earlier, clipping)]
            marked.append(clipping)

    lone_notes: list[_Clipping] = []
    for note in clippings:
        if not note.details.is_note:
            continue
        owner = _owner(note, marked) or _owner(note, lone_notes)
        if owner is None:
            owner = note
            lone_notes.append(note)
        owner.notes = [*(earlier for earlier in owner.notes if not _is_draft(earlier, note.text)), note.text]
    return sorted(marked + lone_notes, key=lambda clipping: clipping.number)


def _is_earlier_state(earlier: _Clipping, later: _Clipping) -> bool:
    """Say whether two highlights are at one place and share words. Neighbours often share only a location."""
    if not _are_at_one_place(earlier.details, later.details):
        return False
    if earlier.text in later.text or later.text in earlier.text:
        return True
    return _runs_into(earlier.text, later.text) or _runs_into(later.text, earlier.text)


def _runs_into(first: str, second: str) -> bool:
    """Say whether one text ends with the words with which another starts."""
    start = first.find(second[:_LEAST_OVERLAP])
    return start >= 0 and second.startswith(first[start:])


def _are_at_one_place(one: ClippingDetails, other: ClippingDetails) -> bool:
    if one.locations and other.locations:
        return one.locations.start < other.locations.stop and other.locations.start < one.locations.stop
    return one.page == other.page


def _owner(note: _Clipping, marked: list[_Clipping]) -> _Clipping | None:
    """Find a note's highlight. A note is at its highlight's last location, and is written next to it in the file."""

    def distance(clipping: _Clipping) -> tuple[bool, int, float]:
        ends_elsewhere = clipping.details.locations.stop != note.details.locations.stop
        return ends_elsewhere, abs(clipping.number - note.number), _seconds_apart(clipping, note)

    return min((each for each in marked if _are_at_one_place(each.details, note.details)), key=distance, default=None)


def _seconds_apart(one: _Clipping, other: _Clipping) -> float:
    if not (one.details.created and other.details.created):
        return 0
    between = datetime.fromisoformat(one.details.created) - datetime.fromisoformat(other.details.created)
    return abs(between.total_seconds())


def _is_draft(earlier: str, later: str) -> bool:
    if later.startswith(earlier):
        return True
    matcher = SequenceMatcher(None, earlier[:_CHARACTERS_COMPARED], later[:_CHARACTERS_COMPARED])
    return matcher.ratio() >= _LEAST_LIKENESS


def _as_highlight(clipping: _Clipping) -> Highlight:
    details = clipping.details
    ends = [*details.locations[:1], *details.locations[1:][-1:]]
    return Highlight(
        text="" if details.is_note else clipping.text,
        comment="\n\n".join(clipping.notes),
        created=details.created,
        book=as_title(clipping.book.title),
        authors=list(clipping.book.authors),
        printed_page=details.page,
        location="-".join(map(str, ends)),
    )
