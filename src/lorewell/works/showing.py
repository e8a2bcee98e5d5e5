"""How a work's files and highlights are shown: under the work's title, and with its printed pages.

A PDF may be joined to its record, or parted from it, at any time. So this is worked out on reading, and never stored.
"""

from collections.abc import Collection
from dataclasses import replace

from lorewell.core.types import Header, Item
from lorewell.store import Store
from lorewell.text import formats, page_labels
from lorewell.works import highlights, pagination
from lorewell.works.citing import CitedWork, works_of
from lorewell.works.highlights import Marking


class WorkDisplay:
    """Looks up what one reply shows of some items' works, each item once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._works: dict[str, CitedWork | None] = {}
        self._paged: dict[str, Item | None] = {}

    def prepare(self, items: Collection[Header]) -> None:
        """Look up the works of many items at once."""
        ids = {_source_id(item) for item in items} - self._works.keys()
        named = works_of(self._store, self._store.items.headers(ids).values())
        self._works |= {id: named.get(id) for id in ids}

    def work_of(self, item: Header) -> CitedWork | None:
        """Name the work that an item is a version of, or that a highlight was made in."""
        if _source_id(item) not in self._works:
            self.prepare([item])
        return self._works[_source_id(item)]

    def title_of(self, item: Header) -> str:
        """Return the title to show for an item. A highlight that someone has retitled keeps its own."""
        work = self.work_of(item)
        if work is None:
            return item.title
        if item.content_type != formats.HIGHLIGHT:
            return work.title or item.title
        highlight = self._store.items.get(item.id)
        if highlight is None or highlight.title != Marking.of(highlight).title:
            return item.title
        return self.marking_of(highlight, Marking.of(highlight)).title

    def marking_of(self, highlight: Header, marking: Marking) -> Marking:
        """Return a highlight's marking with its work's title and its printed page."""
        work = self.work_of(highlight)
        if work and work.title:
            marking = replace(marking, source_title=work.title)
        if work and marking.page and not marking.printed_page:
            marking = replace(marking, printed_page=self.page_label(_source_id(highlight), marking.page) or "")
        return marking

    def page_label(self, id: str, page: int) -> str | None:
        """Return what is printed on a page of an item; None if that is not known."""
        item = self.paged(id)
        return page_labels.label_of(item.metadata, page) if item else None

    def paged(self, id: str) -> Item | None:
        """Load an item with the labels of its printed pages."""
        if id not in self._paged:
            item = self._store.items.get(id)
            self._paged[id] = pagination.with_printed_pages(self._store, item) if item else None
        return self._paged[id]


def _source_id(item: Header) -> str:
    return highlights.source_id(item) or item.id
