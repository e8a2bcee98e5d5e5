"""Showing a hit in a paper as a reader knows it: by its work's title and printed page, and without running heads."""

from collections.abc import Collection
from dataclasses import replace

from lorewell.core.types import Header, Passage
from lorewell.search import excerpts
from lorewell.store import Store
from lorewell.text import formats, running_heads
from lorewell.works.showing import WorkDisplay


class PaperPassages:
    """Prepares the passages of one search for showing, and reads each PDF once."""

    def __init__(self, store: Store, items: Collection[Header]) -> None:
        self.display = WorkDisplay(store)
        self.display.prepare(items)
        self._margins: dict[str, dict[int, str]] = {}

    def shown(self, item: Header, passage: Passage, wanted: set[str]) -> Passage:
        """Give a passage its printed page, and drop its margins, unless only they have any of the wanted terms."""
        page = passage.location.page
        pdf = self.display.paged(item.id) if page and item.content_type == formats.PDF else None
        if pdf is None or page is None:
            return passage
        location = replace(passage.location, page_label=self.display.page_label(item.id, page))
        if item.id not in self._margins:
            self._margins[item.id] = running_heads.margin_lines(pdf.content, pdf.metadata)
        margins = self._margins[item.id]
        lines = enumerate(passage.text.split("\n"), start=location.start_line)
        text = "\n".join(line for number, line in lines if margins.get(number) != line.strip()).strip()
        if not text or (excerpts.matched(passage.text, wanted) and not excerpts.matched(text, wanted)):
            text = passage.text
        return replace(passage, text=text, location=location)
