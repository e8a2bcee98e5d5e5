"""Evidence that is a quotation: finding it in its source, at first and after the source has changed."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.types import Item
from lorewell.evidence import diffs
from lorewell.evidence.marks import PageMark
from lorewell.evidence.regions import Region
from lorewell.store.citations import Citation
from lorewell.text import formats, page_labels
from lorewell.text.quotations import Occurrence, QuotableText, prepared

_CONTEXT = 120  # characters on each side
_LONGEST_SHOWN = 400
_DIFF_WIDTH = 200


def locate(sources: Sequence[Item], mark: PageMark) -> tuple[Item, Region]:
    """Find a mark's words in the first of some sources that has them, or raise an error that says what is there."""
    words = mark.words or ""
    if not any(character.isalnum() for character in words):
        raise InputError('The quotation has no words. Put them between the marks, as in #"the words".')
    misplaced = None
    for source in sources:
        places = _text_of(source).find(words)
        pages = mark.pages_in(source) if places else None
        on_its_pages = [place for place in places if pages is None or place.is_on(pages)]
        if on_its_pages:
            return source, _region(source, on_its_pages[0], words)
        if places and misplaced is None:
            misplaced = f"In {_name_of(source)}, {quote(words)} is on {_page_of(source, places[0])}. Name that page."
    raise NotFoundError(misplaced or _not_found(sources[0], words))


def recorded(source: Item, region: Region) -> tuple[str, str]:
    """Return the source's own wording of a quotation that was located, and what stands around it."""
    mark = PageMark.read(region.name)
    text = _text_of(source)
    places = text.find(mark.words or "")
    place = min(places, key=lambda place: abs(_line_at(source, place.start) - region.start))
    return text.wording(place), "\n".join(_context(text, place))


def found_again(source: Item, citation: Citation) -> Citation | None:
    """Point a citation at its words in a text. Of several places, it takes the one with the same words around it."""
    mark = PageMark.read(citation.name)
    words = mark.words or ""
    text = _text_of(source)
    before, _, after = citation.setting.partition("\n")

    def likeness(place: Occurrence) -> tuple[int, int]:
        its_before, its_after = _context(text, place)
        shared = _shared_start(before[::-1], its_before[::-1]) + _shared_start(after, its_after)
        return shared, -abs((place.page or 0) - (mark.first or 0))

    place = max(text.find(words), key=likeness, default=None)
    if place is None:
        return None
    region = _region(source, place, words)
    return replace(citation, name=region.name, start_line=region.start, end_line=region.end, trouble="", diff="")


def diff_to_nearest(source: Item, citation: Citation) -> str:
    """Make a diff from a quotation that has gone to the words that are now most like it."""
    nearest = _text_of(source).nearest(citation.text) or ""
    return diffs.between(textwrap.fill(citation.text, _DIFF_WIDTH), textwrap.fill(nearest, _DIFF_WIDTH))


def _not_found(source: Item, words: str) -> str:
    """Word the error for a quotation that a source lacks."""
    message = f"The quotation {quote(words)} is not in {_name_of(source)}, as last indexed."
    text = _text_of(source)
    place = text.nearest_place(words)
    if place:
        where = f", on {_page_of(source, place)}," if place.page else ""
        return f"{message} The nearest wording{where} is {quote(text.wording(place), _LONGEST_SHOWN)}."
    if formats.is_divided(source.content_type) and formats.blank_pages(source.content):
        return f"{message} Some of its pages have no text, as scans have none until OCR reads them."
    return f"{message} Nothing there is like it. Copy the words from the source."


def _region(source: Item, place: Occurrence, words: str) -> Region:
    mark = PageMark(first=place.page, last=place.last_page, words=words)
    return Region(start=_line_at(source, place.start), end=_line_at(source, place.end) + 1, name=str(mark))


def _context(text: QuotableText, place: Occurrence) -> tuple[str, str]:
    before = Occurrence(start=max(place.start - _CONTEXT, 0), end=place.start, page=None, last_page=None)
    after = Occurrence(start=place.end, end=place.end + _CONTEXT, page=None, last_page=None)
    return text.wording(before), text.wording(after)


def _shared_start(one: str, other: str) -> int:
    """Count the characters with which two texts start alike."""
    for count, (character, its_match) in enumerate(zip(one, other, strict=False)):
        if character != its_match:
            return count
    return min(len(one), len(other))


def _page_of(source: Item, place: Occurrence) -> str:
    page = place.page or 0
    return page_labels.page_in_words(page, page_labels.label_of(source.metadata, page))


def _line_at(source: Item, offset: int) -> int:
    return source.content.count("\n", 0, offset)


def _name_of(source: Item) -> str:
    return quote(source.path or source.id)


def _text_of(source: Item) -> QuotableText:
    return prepared(source.content, source.content_type)
