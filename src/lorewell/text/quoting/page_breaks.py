"""What may stand between the halves of a sentence at a page break: footnotes, page numbers and running heads."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from lorewell.text.quoting.bare_text import HIDDEN

_LINE = re.compile(r"[^\n]+")
_NUMBER = r"(?:[A-Z]?\d{1,5}|(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3}))"
_PAGE_NUMBER = re.compile(rf"\W{{0,3}}(?:[Pp]age |p\. ?)?{_NUMBER}(?: ?(?:of|/) ?\d{{1,5}})?\W{{0,3}}")
_IMPRINT = re.compile(r"©|\bdoi\b|https?://|www\.|^Downloaded |^Copyright |\bet al\b\.?(?:$| [/|(\d])", re.IGNORECASE)
_FOOTNOTE = re.compile(r"[⁰¹²³⁴-⁹*∗†‡§¶]|\^\0|\[?\d{1,3}[.)\]]? ?[A-ZÀ-Þ“\"]|\d{1,3} ?http")
_ITEM_NUMBER = re.compile(r"(\d{1,3})[.)] ")
_BEFORE_GLUED_LINE = re.compile(r"(?<=[^\W\d_]-)(?![a-z])(?=\S)")
_SENTENCE_END = re.compile(r"[.?!](?: |$)")
_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_NUMBER_OF_PAGE = re.compile(r"^\d{1,5}\b|\b\d{1,5}$|\b[Pp]age \d{1,5}\b")
_MOST_MARGIN_LINES = 4
_MOST_FOOTNOTE_LINES = 25
_LONGEST_HEAD = 120  # characters
_LONGEST_LINE = 300
_MOST_WORDS_IN_SHORT_HEAD = 8


class _PageLine(NamedTuple):
    start: int
    text: str


def spans_between_pages(text: str, page_starts: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yield each stretch from where a page's running text may end to where the next page's may start.

    What is a running head can only be guessed, so there are several for one break, and the quotation picks its own.
    """
    pages = [_lines(text, start, end) for start, end in pairwise([*page_starts, len(text)])]
    pages = [lines for lines in pages if lines]
    repeated = _repeated_in_margins(pages)

    ends: list[int] = []
    for lines, following in pairwise(pages):
        is_only_margins = len(lines) <= _MOST_MARGIN_LINES and all(_is_marginal(line.text, repeated) for line in lines)
        ends = ends[:_MOST_MARGIN_LINES] if is_only_margins else []
        ends += [*_text_ends(lines, repeated), following[0].start]
        for start in _text_starts(following, repeated):
            yield from ((end, start) for end in ends)


def without_margins(page_texts: Sequence[str]) -> list[list[str]]:
    """Give each page's running text and its footnotes, without the lines that are surely its head and its foot."""
    pages = [_lines(text, 0, len(text)) for text in page_texts]
    repeated = _repeated_in_margins(pages)
    all_pieces = []
    for lines in pages:
        texts = [line.text for line in lines]
        is_own = [not _is_surely_marginal(text, repeated) for text in texts]
        if any(is_own):
            above = min(is_own.index(True), _MOST_MARGIN_LINES)
            below = min(is_own[::-1].index(True), _MOST_MARGIN_LINES)
            texts = texts[above : len(texts) - below]
        notes = next((index for index, text in enumerate(texts) if _FOOTNOTE.match(text)), len(texts))
        all_pieces.append([" ".join(piece) for piece in (texts[:notes], texts[notes:]) if piece])
    return all_pieces


def _repeated_in_margins(pages: list[list[_PageLine]]) -> set[str]:
    """Return the patterns of the lines that several pages have at their top or their bottom."""
    counts: Counter[str] = Counter()
    for lines in pages:
        counts.update({_pattern(line.text) for line in lines[:_MOST_MARGIN_LINES] + lines[-_MOST_MARGIN_LINES:]})
    return {pattern for pattern, count in counts.items() if count > 1}


def _lines(text: str, start: int, end: int) -> list[_PageLine]:
    """List the lines of a page that have any text of its own."""
    lines = [_PageLine(start=line.start(), text=line[0].strip()) for line in _LINE.finditer(text, start, end)]
    return [line for line in lines if line.text.strip(HIDDEN)]


def _text_starts(lines: list[_PageLine], repeated: set[str]) -> Iterator[int]:
    """Yield the offset of a page's first line, and of each that has only running heads above it."""
    for line in lines[: _MOST_MARGIN_LINES + 1]:
        yield line.start
        if not _is_marginal(line.text, repeated):
            return


def _text_ends(lines: list[_PageLine], repeated: set[str]) -> Iterator[int]:
    """Yield the offsets from which the rest of a page may be its footnotes and its foot."""
    is_in_foot = True
    list_items = _list_items(lines)
    for count, line in enumerate(reversed(lines[-_MOST_FOOTNOTE_LINES:])):
        is_in_foot = is_in_foot and count < _MOST_MARGIN_LINES
        # The reader takes whatever follows a hyphen at the end of a line for the rest of the word.
        for glued in _BEFORE_GLUED_LINE.finditer(line.text, max(len(line.text) - _LONGEST_LINE, 0)):
            rest = line.text[glued.start() :]
            if _FOOTNOTE.match(rest) or (is_in_foot and _is_marginal(rest, repeated)):
                yield line.start + glued.start()
        is_in_foot = is_in_foot and _is_marginal(line.text, repeated)
        if is_in_foot or (_FOOTNOTE.match(line.text) and line.start not in list_items):
            yield line.start


def _list_items(lines: list[_PageLine]) -> set[int]:
    """Return the offsets of the lines that follow a colon, or are numbered on from one that does. They are no notes."""
    starts = set()
    next_number = None
    for above, line in pairwise(lines):
        numbered = _ITEM_NUMBER.match(line.text)
        if above.text.endswith(":") or (numbered and int(numbered[1]) == next_number):
            starts.add(line.start)
            if numbered:
                next_number = int(numbered[1]) + 1
    return starts


def _is_marginal(line: str, repeated: set[str]) -> bool:
    """Say whether a line at the top or the bottom of a page looks like a page number, a running head or an imprint."""
    if _is_surely_marginal(line, repeated):
        return True
    words = line.split()
    if len(line) > _LONGEST_HEAD or line[0].islower():
        return False
    is_numbered = words[0].isdecimal() or words[-1].isdecimal()
    if is_numbered and len(words) <= _MOST_WORDS_IN_SHORT_HEAD and not line.islower():
        return True
    long_words = _LONG_WORD.findall(line)
    capitalised = [word for word in long_words if word[0].isupper()]
    return 2 * len(capitalised) > len(long_words) and not line.endswith((".", ","))


def _is_surely_marginal(line: str, repeated: set[str]) -> bool:
    if _PAGE_NUMBER.fullmatch(line) or _IMPRINT.search(line):
        return True
    if _pattern(line) not in repeated:
        return False
    if not line[0].islower():
        return True
    return 2 < len(line.split()) <= _MOST_WORDS_IN_SHORT_HEAD and not _SENTENCE_END.search(line)


def _pattern(line: str) -> str:
    """Reduce a line to what a running head has on every page."""
    return _NUMBER_OF_PAGE.sub("", line).strip()
