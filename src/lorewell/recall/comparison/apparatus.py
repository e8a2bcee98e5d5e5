"""The parts of a paper in which it says nothing: its title block and its lists of references."""

from lorewell.core.types import Item, Location
from lorewell.recall.comparison.sentences import title_block
from lorewell.search import coverage
from lorewell.search.query import Query
from lorewell.text import formats
from lorewell.text.reference_lists import listed_lines

_ENOUGH_OF_QUESTION = 0.6
"""What is left of a passage stays if it has this share of the question, whatever was taken out."""


class Apparatus:
    """The lines of one item that a comparison passes over."""

    def __init__(self, item: Item) -> None:
        lines = item.content.split("\n")
        indexes: set[int] = set()
        if item.content_type not in (formats.REFERENCE, formats.HIGHLIGHT):
            indexes = listed_lines(lines)
        if item.content_type == formats.PDF:
            first_page = formats.divisions(item.content).get("Page 1", "")
            indexes.update(range(1, 1 + title_block(first_page).count("\n")))  # after the page's label
        self._lines = {index + 1: lines[index] for index in indexes}
        self.length = sum(map(len, self._lines.values()))
        """In characters."""

    def removed_from(self, passage: str, location: Location, query: Query) -> str:
        """Return a passage without these lines. Nothing is left of one that matches the query mainly by them."""
        numbers = range(location.start_line, location.end_line + 1)
        passed_over = "\n".join(self._lines[number] for number in numbers if number in self._lines)
        if not passed_over.strip():
            return passage
        kept = [line for line in passage.split("\n") if not line.strip() or line.strip() not in passed_over]
        rest = "\n".join(kept).strip()
        share = coverage.measure(query, rest).share
        if share < min(_ENOUGH_OF_QUESTION, coverage.measure(query, passed_over).share):
            return ""
        return rest
