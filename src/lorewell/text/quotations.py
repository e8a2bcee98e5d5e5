"""Finding a quotation in a text."""

import re
from dataclasses import dataclass

from lorewell.text import formats


@dataclass(frozen=True, kw_only=True)
class Occurrence:
    """A place where a text has a quotation."""

    start: int
    end: int
    """Offsets in the text."""
    page: int | None
    last_page: int | None
    """The pages on which it starts and ends, counted from 1; None in a text without pages."""


class QuotableText:
    """An item's text, prepared once for any number of quotations."""

    def __init__(self, content: str, content_type: str) -> None:
        self._content = content
        self._is_divided = formats.is_divided(content_type)

    def find(self, quotation: str) -> list[Occurrence]:
        """List the places that have a quotation's words, in order."""
        words = [re.escape(word) for word in quotation.split()]
        if not words:
            return []
        found = []
        for match in re.finditer(r"\s+".join(words), self._content, re.IGNORECASE):
            page = self._page_at(match.start())
            found.append(Occurrence(start=match.start(), end=match.end(), page=page, last_page=page))
        return found

    def wording(self, occurrence: Occurrence) -> str:
        """Return the text's own words at a place, on one line."""
        return " ".join(self._content[occurrence.start : occurrence.end].split())

    def _page_at(self, offset: int) -> int | None:
        if not self._is_divided:
            return None
        labels = list(formats.divisions(self._content[:offset]))
        return formats.page_of(labels[-1]) if labels else None
