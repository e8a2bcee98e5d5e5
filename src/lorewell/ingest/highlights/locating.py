"""Finding a highlight's words in its source, as that is now."""

from dataclasses import replace
from functools import cached_property

from lorewell.core.types import Item, State
from lorewell.text import formats, page_labels, quotations
from lorewell.text.quotations import Occurrence, QuotableText
from lorewell.works.highlights import Marking, letters

_CHARACTERS_BEFORE = 80
_LETTERS_COMPARED = 24
_LEAST_LETTERS_SHARED = 4
_SHORTEST_DISTINCT = 24
"""In letters. Fewer may well stand elsewhere by chance."""


class MarkedSource:
    """An item in which highlights were made, prepared once for all of them."""

    def __init__(self, item: Item) -> None:
        self.item = item

    @cached_property
    def text(self) -> QuotableText:
        return quotations.prepared(self.item.content, self.item.content_type)

    @property
    def is_record(self) -> bool:
        """Whether it only describes a work, so that words which it lacks may still be the work's."""
        return self.item.content_type == formats.REFERENCE

    def locate(self, marking: Marking) -> Occurrence | None:
        """Find a highlight's words. Among repeats, the words before it decide, and then the nearest page."""
        if self.item.state is not State.LIVE or not marking.text:
            return None
        places = self.text.find(marking.text)
        if marking.is_annotation:
            places = [place for place in places if place.page == marking.page]
        if len(places) <= 1:
            return next(iter(places), None)

        def likeness(place: Occurrence) -> tuple[int, int]:
            return self.shared_before(place, marking.before), -abs((place.page or 0) - marking.page)

        best = max(places, key=likeness)
        is_common = len(letters(marking.text)) < _SHORTEST_DISTINCT and bool(marking.before)
        if is_common and (best.page or 0) != marking.page and not self.shared_before(best, marking.before):
            return None
        return best

    def has(self, marking: Marking) -> bool | None:
        """Say whether a highlight's words are there. None if that cannot be told."""
        if self.item.state is not State.LIVE:
            return False
        if marking.is_annotation or self.locate(marking):
            return True
        return None if self.is_record or not marking.text else False

    def placed(self, marking: Marking, place: Occurrence | None) -> Marking:
        """Return a marking with the page on which it is. Without a place, it keeps the one where it last was."""
        page = place.page if place else None
        if marking.is_annotation:
            page = marking.page
        if not page:
            return marking
        return replace(marking, page=page, printed_page=page_labels.label_of(self.item.metadata, page) or "")

    def before(self, place: Occurrence) -> str:
        """Return the words that precede a place, on one line."""
        preceding = self.item.content[max(place.start - _CHARACTERS_BEFORE, 0) : place.start]
        return " ".join(formats.unmarked(preceding).split())

    def shared_before(self, place: Occurrence, before: str) -> int:
        """Count the letters just before a place with which a text ends too. A few are chance, and give 0."""
        here = letters(self.before(place))
        earlier = letters(before)
        for count in range(min(len(earlier), _LETTERS_COMPARED), _LEAST_LETTERS_SHARED - 1, -1):
            if here.endswith(earlier[-count:]):
                return count
        return 0
