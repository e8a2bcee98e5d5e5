"""Listing highlights, each as its source has it now."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lorewell.core.types import Filter, Item
from lorewell.ingest.highlights.locating import MarkedSource
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works import highlights, lookup
from lorewell.works.citing import CitedWork
from lorewell.works.highlights import Marking, letters
from lorewell.works.showing import WorkDisplay

_NUMBER = re.compile(r"[0-9]{1,9}")


@dataclass(frozen=True, kw_only=True)
class PlacedHighlight:
    """A highlight, and what has become of its words."""

    item: Item
    marking: Marking
    source: Item | None
    work: CitedWork | None = None
    start: int = 0
    """Its offset in its source's text, if it is found."""
    is_found: bool | None = None
    """None if the store has no text in which to look."""


@dataclass(frozen=True, kw_only=True)
class HighlightPage:
    """Some of a list of highlights."""

    highlights: list[PlacedHighlight]
    total: int


class HighlightLister:
    """Lists highlights, loading each source once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._display = WorkDisplay(store)
        self._sources: dict[str, MarkedSource | None] = {}

    def of_source(self, id: str, where: Filter, book: str, shown: slice) -> HighlightPage:
        """List, in reading order, the highlights in all versions of a work, or those that an export lists."""
        item = self._store.items.require(id)
        work = self._store.items.get(lookup.work_id(item)) or item
        ids = [id, work.id, *(version.id for version in lookup.versions_of(self._store, work))]
        found = highlights.made_in(self._store, dict.fromkeys(ids))
        passing = self._store.items.in_order([each.id for each in found], where)
        placed = [self.placed(each) for each in self._of_book(passing, book)]
        placed.sort(key=lambda each: _reading_order(each, ids))
        return HighlightPage(highlights=placed[shown], total=len(placed))

    def of_all(self, where: Filter, book: str, shown: slice) -> HighlightPage:
        """List highlights newest first, or in reading order if a book is named."""
        found = self._of_book(self._store.items.many(replace(where, content_types=(formats.HIGHLIGHT,))), book)
        if book:
            placed = sorted(map(self.placed, found), key=lambda each: _reading_order(each, []))
            return HighlightPage(highlights=placed[shown], total=len(placed))
        found.sort(key=lambda item: item.created, reverse=True)
        return HighlightPage(highlights=[self.placed(item) for item in found[shown]], total=len(found))

    def placed(self, item: Item) -> PlacedHighlight:
        """Look for a highlight's words in its source."""
        marking = Marking.of(item)
        source = self._source(highlights.source_id(item))
        if source is None:
            return PlacedHighlight(item=item, marking=marking, source=None)
        place = source.locate(marking)
        return PlacedHighlight(
            item=item,
            marking=self._display.marking_of(item, source.placed(marking, place)),
            source=source.item,
            work=self._display.work_of(item),
            start=place.start if place else 0,
            is_found=bool(place) or source.has(marking),
        )

    def _source(self, id: str | None) -> MarkedSource | None:
        if id is None:
            return None
        if id not in self._sources:
            item = self._display.paged(id)
            self._sources[id] = MarkedSource(item) if item else None
        return self._sources[id]

    def _of_book(self, items: Sequence[Item], book: str) -> list[Item]:
        """Keep the highlights whose source's or work's title and authors have all of some words."""
        words = [letters(word) for word in book.split()]
        if not words:
            return list(items)
        self._display.prepare(items)
        kept = []
        for item in items:
            marking = Marking.of(item)
            described = f"{marking.source_title} {marking.authors}"
            work = self._display.work_of(item)
            if work:
                described += f" {work.title} {work.label}"
            if all(word in letters(described) for word in words):
                kept.append(item)
        return kept


def _reading_order(placed: PlacedHighlight, source_ids: list[str]) -> tuple[object, ...]:
    """Sort by source, those that are named first, and then by place. A Kindle's location is finer than its page."""
    marking = placed.marking
    source_id = placed.source.id if placed.source else ""
    rank = source_ids.index(source_id) if source_id in source_ids else len(source_ids)
    book = source_id if rank < len(source_ids) else marking.source_title.casefold()
    within = (marking.page, _first_number(marking.location), _first_number(marking.printed_page), placed.start)
    if marking.page:
        within = (marking.page, 0, 0, placed.start)
    return rank, book, within, placed.item.key


def _first_number(text: str) -> int:
    number = _NUMBER.search(text)
    return int(number[0]) if number else 0
