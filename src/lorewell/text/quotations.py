"""Finding a quotation in a text.

Case, spacing, ligatures, the kind of dash or quotation mark, Markdown's marks and page breaks make no difference.
Another word, number or sign does.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache

from lorewell.text import formats
from lorewell.text.quoting import edits, markup, page_breaks
from lorewell.text.quoting.bare_text import DASHES, HIDDEN, QUOTES
from lorewell.text.quoting.near_wording import WordPlaces
from lorewell.text.quoting.verbatim import SoughtWords, Spans, VerbatimSearch

_PAGE_LABEL = re.compile(r"^\[(?:Page|Slide) (\d{1,9})\]$", re.MULTILINE)
_LINE_END_HYPHEN = re.compile(r"(?<=\w-)[ \t\r]*\n\s*(?=\w)")


@dataclass(frozen=True, kw_only=True)
class Occurrence:
    """A place where a text has a quotation."""

    start: int
    end: int
    """Offsets in the text."""
    page: int | None
    last_page: int | None
    """The pages on which it starts and ends, counted from 1; None in a text without pages."""
    spans: Spans = ()
    """Its stretches, if a running head, a footnote or the like interrupts it."""

    def is_on(self, pages: range) -> bool:
        """Say whether any of it is on some pages."""
        return (self.page or 0) < pages.stop and (self.last_page or 0) >= pages.start


class QuotableText:
    """An item's text, prepared once for any number of quotations."""

    def __init__(self, content: str, content_type: str) -> None:
        self._is_markdown = formats.is_markdown(content_type)
        self._is_divided = formats.is_divided(content_type)
        self._text = markup.without_marks(markup.own_text(content, content_type), is_markdown=self._is_markdown)
        self._content = content
        labels = list(_PAGE_LABEL.finditer(content)) if self._is_divided else []
        self._page_starts = [label.start() for label in labels]
        self._page_numbers = [int(label[1]) for label in labels]

    def find(self, quotation: str) -> list[Occurrence]:
        """List the places that have a quotation's words, in order.

        `…` or `[...]` stands for words that are left out, and other brackets for a change, as in `reduce[s]`.
        """
        quotation = markup.without_marks(quotation, is_markdown=self._is_markdown)
        words = SoughtWords.of(quotation)
        if words is None:
            return []
        places = self._search.find(words) or edits.find_edited(self._search, self._text, quotation)
        if not places and "0" in quotation and self._search_with_zeros:
            places = self._search_with_zeros.find(words)

        found: list[Occurrence] = []
        for spans in places:
            if not found or spans[0][0] >= found[-1].end:
                found.append(self._occurrence(self._with_punctuation(spans, words)))
        return found

    def wording(self, occurrence: Occurrence) -> str:
        """Return the text's own words at a place, on one line."""
        pieces: list[str] = []
        for start, end in occurrence.spans or ((occurrence.start, occurrence.end),):
            if pieces and self._content[start - 1].isspace():
                pieces.append(self._content[start - 1])
            pieces.append(self._text[start:end])
        shown = "".join(pieces).replace(HIDDEN, "")
        return " ".join(_LINE_END_HYPHEN.sub("", shown).split())

    def nearest(self, quotation: str) -> str | None:
        """Return the text's own words that are most like a quotation. None if no place has half of its words."""
        place = self.nearest_place(quotation)
        return self.wording(place) if place else None

    def nearest_place(self, quotation: str) -> Occurrence | None:
        """Find the place whose words `nearest` gives."""
        span = self._word_places.nearest(quotation)
        return self._occurrence((span,)) if span else None

    @cached_property
    def _search(self) -> VerbatimSearch:
        return VerbatimSearch(self._text, self._optional_spans, is_typeset=self._is_divided)

    @cached_property
    def _search_with_zeros(self) -> VerbatimSearch | None:
        """A search for words that were copied from a viewer, which takes the prime of TeX's older fonts for a 0."""
        if not self._is_divided or "′" not in self._text:
            return None
        return VerbatimSearch(self._text.replace("′", "0"), self._optional_spans, is_typeset=True)

    @cached_property
    def _optional_spans(self) -> list[tuple[int, int]]:
        in_lines = markup.optional_spans(self._text, is_markdown=self._is_markdown)
        return [*in_lines, *page_breaks.spans_between_pages(self._text, self._page_starts)]

    @cached_property
    def _word_places(self) -> WordPlaces:
        return WordPlaces(self._text)

    def _with_punctuation(self, spans: Spans, words: SoughtWords) -> Spans:
        """Widen a place by the marks at the ends of the quotation, as far as the text has them too."""
        start = spans[0][0]
        for mark in reversed(words.before.strip()):
            if start and _is_same_mark(mark, self._text[start - 1]):
                start -= 1
        end = spans[-1][1]
        for mark in words.after.strip():
            if end < len(self._text) and _is_same_mark(mark, self._text[end]):
                end += 1
        if len(spans) == 1:
            return ((start, end),)
        return ((start, spans[0][1]), *spans[1:-1], (spans[-1][0], end))

    def _occurrence(self, spans: Spans) -> Occurrence:
        start = spans[0][0]
        end = spans[-1][1]
        return Occurrence(
            start=start,
            end=end,
            page=self._page_at(start),
            last_page=self._page_at(end - 1),
            spans=spans if len(spans) > 1 else (),
        )

    def _page_at(self, offset: int) -> int | None:
        index = bisect_right(self._page_starts, offset) - 1
        return self._page_numbers[index] if index >= 0 else None


@lru_cache(maxsize=4)
def prepared(content: str, content_type: str) -> QuotableText:
    """Return a text made ready for quotations. The last few are kept, as a book's highlights are saved one by one."""
    return QuotableText(content, content_type)


def _is_same_mark(one: str, other: str) -> bool:
    return one == other or any(one in kind and other in kind for kind in (QUOTES, DASHES))
