"""Finding the lines of a PDF that are surely its running heads and page numbers, so that an excerpt can omit them.

`quoting/page_breaks.py` may guess, since a quotation picks among its guesses. Here a wrong guess would hide real text,
so a line goes only if other pages bear it out.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

from lorewell.core.types import Data
from lorewell.text import formats, page_labels

_BARE_NUMBER = re.compile(r"[-–—\[(] ?(\d{1,5}) ?[-–—\])]|(?:[Pp]age |p\. ?)?(\d{1,5})(?: ?(?:of|/) ?\d{1,5})?")
_NUMBER_AT_AN_END = re.compile(r"^(\d{1,5})(?= )|(?<= )(\d{1,5})$")
_FIGURE = re.compile(r"[-−+(]?\.?\d[\d.,]*[%)]?")
_WORD = re.compile(r"[^\W\d_]{2}")
_IMPRINT = re.compile(r"©|^Downloaded |^Copyright |\bet al\.$")
_LINES_IN_A_MARGIN = 3
_LONGEST_HEAD = 160  # characters
_PAGES_THAT_PROVE = 3
_LEAST_SHARE_OF_PAGES = 0.4
"""Left and right pages may each have a head of their own."""


class _TextLine(NamedTuple):
    number: int
    text: str


class _Recurrence(NamedTuple):
    """What a line in a margin has in common with its like on other pages."""

    edge: Literal["top", "foot"]
    words: str
    offset: int | None
    """How far the number in it is from its page's count; None if it is the same on each page."""


def margin_lines(content: str, metadata: Data) -> dict[int, str]:
    """Return the running heads and page numbers of a PDF's text, by their lines, which count from 1."""
    pages = _PageMargins(content)
    found = {}
    for page in pages.lines:
        for line in pages.in_margins(page, page_labels.label_of(metadata, page)):
            found[line.number] = line.text
    return found


class _PageMargins:
    """The lines of a PDF's pages, and on which pages each line near an edge recurs."""

    def __init__(self, content: str) -> None:
        self.lines = _lines_by_page(content)
        self._pages: dict[_Recurrence, set[int]] = defaultdict(set)
        self._pages_by_offset: dict[int | None, set[int]] = defaultdict(set)
        self._in_bodies: set[str] = set()
        for page, lines in self.lines.items():
            self._in_bodies.update(line.text for line in lines[_LINES_IN_A_MARGIN:-_LINES_IN_A_MARGIN])
            for edge, inwards in _from_each_edge(lines):
                for line in inwards[:_LINES_IN_A_MARGIN]:
                    for recurrence in _recurrences(line.text, page, edge):
                        self._pages[recurrence].add(page)
                        self._pages_by_offset[recurrence.offset].add(page)

    def in_margins(self, page: int, label: str | None) -> list[_TextLine]:
        """List a page's head and foot. It has one number at most, and is never all margin."""
        found = []
        has_number = False
        for edge, inwards in _from_each_edge(self.lines[page]):
            for line, following in pairwise(inwards[: _LINES_IN_A_MARGIN + 1]):
                recurrences = list(_recurrences(line.text, page, edge))
                is_number = line.text == label or any(self._counts_pages(each) for each in recurrences)
                if is_number and not has_number:
                    has_number = True
                elif not any(self._is_head(each, following.text) for each in recurrences):
                    break
                found.append(line)
        return found if len(set(found)) < len(self.lines[page]) else []

    def _counts_pages(self, recurrence: _Recurrence) -> bool:
        """Say whether a line has a number that goes up with the pages."""
        if recurrence.offset is None:
            return False
        if not recurrence.words:
            return len(self._pages[recurrence]) >= self._enough_pages()
        # Each chapter may have a head of its own, but the numbers in them all run on.
        runs_on = len(self._pages_by_offset[recurrence.offset]) >= _LEAST_SHARE_OF_PAGES * len(self.lines)
        return runs_on and len(self._pages[recurrence]) >= _PAGES_THAT_PROVE

    def _is_head(self, recurrence: _Recurrence, following: str) -> bool:
        """Say whether a line is the same on many pages, and is neither a sentence nor part of a table."""
        words = recurrence.words
        if recurrence.offset is not None or not self._is_usual(recurrence) or words in self._in_bodies:
            return False
        if _IMPRINT.search(words):
            return True
        is_prose = words[0].islower() or words.endswith((".", "?", "!", ":", ","))
        return not (is_prose or _is_row(words) or _is_row(following))

    def _is_usual(self, recurrence: _Recurrence) -> bool:
        return len(self._pages[recurrence]) >= max(self._enough_pages(), _LEAST_SHARE_OF_PAGES * len(self.lines))

    def _enough_pages(self) -> int:
        return 2 if len(self.lines) <= _PAGES_THAT_PROVE else _PAGES_THAT_PROVE


def _lines_by_page(content: str) -> dict[int, list[_TextLine]]:
    """List each page's own lines."""
    pages: dict[int, list[_TextLine]] = {}
    lines: list[_TextLine] = []
    for number, line in enumerate(content.split("\n"), start=1):
        label = formats.label_of(line) if line.startswith("[") else None
        if label:
            lines = pages.setdefault(formats.page_of(label) or 0, [])
        elif line.strip() and not line.startswith((formats.COMMENT_MARK, formats.FIELD_MARK)):
            lines.append(_TextLine(number=number, text=line.strip()))
    return pages


def _from_each_edge(lines: list[_TextLine]) -> Iterator[tuple[Literal["top", "foot"], list[_TextLine]]]:
    yield "foot", lines[::-1]
    yield "top", lines


def _recurrences(line: str, page: int, edge: Literal["top", "foot"]) -> Iterator[_Recurrence]:
    """Yield each way in which a line might recur: as it is, or with a number that counts the pages."""
    bare = _BARE_NUMBER.fullmatch(line)
    if bare:
        yield _Recurrence(edge=edge, words="", offset=int(bare[1] or bare[2]) - page)
    elif len(line) <= _LONGEST_HEAD and _WORD.search(line):
        yield _Recurrence(edge=edge, words=line, offset=None)
        for number in _NUMBER_AT_AN_END.finditer(line):
            words = line[: number.start()] + line[number.end() :]
            if len(words.split()) > 1:  # or else it is a heading, such as "Exercise 3"
                yield _Recurrence(edge=edge, words=words, offset=int(number[0]) - page)


def _is_row(line: str) -> bool:
    """Say whether a line has several cells, of which half are numbers."""
    cells = line.split()
    return len(cells) > 1 and 2 * sum(bool(_FIGURE.fullmatch(cell)) for cell in cells) >= len(cells)
