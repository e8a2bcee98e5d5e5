"""Finding the raised and lowered digits on a PDF's page, by their size and their place on the line."""

import re
from collections.abc import Callable

from lorewell.sources import raised_text
from lorewell.sources.readers.pdfs import mending
from lorewell.sources.readers.pdfs.page_characters import Glyph, PageCharacters

_NUMBER = re.compile(r"[-+−–]?[0-9]+")
_LONGEST_RUN = 24  # characters
_FARTHEST_NEIGHBOUR = 150  # points

# As shares of the size of the line's own text.
_SMALLER = 0.9
_WIDEST_GAP = 0.3
_RAISED_BY = (0.2, 0.75)
_LOWERED_BY = (0.08, 0.55)


def mark(page: PageCharacters) -> None:
    """Rewrite the raised and lowered runs that start with a number or follow one, so that 10³ does not become 103."""
    done = 0
    for number in _NUMBER.finditer(page.text):
        if number.end() <= done or _is_level(page, number.start(), number.end()):
            continue
        after = page.neighbour(number.end() - 1, 1)
        for index in (*range(*number.span()), after):
            if index is not None and index >= done:
                done = max(done, _mark_runs(page, index))
        if done <= number.start():
            _mark_leading(page, number.start())


def mark_endings(page: PageCharacters, uneven_words: list[range]) -> None:
    """Rewrite the raised letters that end a word, such as a footnote's mark, so that the word itself can be found."""
    for word in uneven_words:
        for index in word[1:]:
            if not page.written[index - 1].isalpha() or page.written[index] != page.text[index]:
                continue
            base = page.glyph(index - 1)
            is_raised = _shift(base, page.glyph(index), base.end) is raised_text.raised
            if is_raised and _end_of_run(page, index) >= word.stop:
                _mark_runs(page, index)
                break


def _is_level(page: PageCharacters, start: int, end: int) -> bool:
    """Say whether a number is on one baseline with what it touches, as nearly all are. This is quick to tell."""
    x, y = page.origin(start)
    for index in {page.neighbour(start, -1), end - 1, page.neighbour(end - 1, 1)} - {start}:
        if index is not None:
            other_x, other_y = page.origin(index)
            is_on_another_line = abs(other_x - x) > _FARTHEST_NEIGHBOUR
            if abs(other_y - y) > 0.1 and not is_on_another_line:
                return False
    return True


def _mark_runs(page: PageCharacters, start: int) -> int:
    """Rewrite the shifted runs from an index on, such as a lowered and then a raised one. Returns where they end."""
    last = page.neighbour(start, -1)
    if last is None or not page.written[last] or not page.written[start]:
        return 0
    base = page.glyph(last)
    reach = base.end
    index: int | None = start
    end = 0
    while index is not None:
        write = _shift(base, page.glyph(index), reach)
        if write is None:
            break
        end = _end_of_run(page, index)
        run = "".join(page.text[index:end].split())
        page.erase(last + 1, end)
        is_prime = run == "0" and write is raised_text.raised and page.is_unmapped(index)  # its number in TeX's font
        page.written[index] = "′" if is_prime else write(run)
        last = end - 1
        reach = max(reach, page.glyph(last).end)
        index = page.neighbour(last, 1)
    if end and index is not None:
        mending.continue_line(page, base, reach, end, index)
    elif end and page.text.startswith("\r\n ", end):  # pdfium took the step back to the baseline for a new line
        mending.continue_line(page, base, reach, end, end + 2)
    return end


def _mark_leading(page: PageCharacters, start: int) -> None:
    """Rewrite a raised number that stands before its word, as a footnote's does, or an isotope's."""
    end = _end_of_run(page, start)
    after = page.neighbour(end - 1, 1)
    if after is None or not page.written[start] or not _NUMBER.fullmatch(page.text, start, end):
        return
    first = page.glyph(start)
    base = page.glyph(after)
    reach = page.glyph(end - 1).end
    is_beside = abs(base.start - reach) < _WIDEST_GAP * base.size
    if is_beside and first.size <= _SMALLER * base.size and _shift(base, first, first.start) is raised_text.raised:
        page.erase(start, end)
        page.written[start] = raised_text.raised(page.text[start:end])
        mending.continue_line(page, base, reach, end, after)


def _shift(base: Glyph, glyph: Glyph, reach: float) -> Callable[[str], str] | None:
    """Return how to write a glyph that is shifted from its base, or None. The text before it goes as far as `reach`."""
    if not base.size or abs(glyph.angle - base.angle) > 0.01:
        return None
    gap = (glyph.start - reach) / base.size
    rise = (glyph.baseline - base.baseline) / base.size
    if glyph.size <= _SMALLER * base.size:
        is_attached = gap < _WIDEST_GAP and glyph.start > min(base.start, reach - 0.01)
    else:  # a writer may shift text without making it smaller, but then leaves no gap at all
        is_attached = abs(glyph.size - base.size) < 0.01 and abs(gap) < 0.02 and abs(rise) > _RAISED_BY[0]
    if is_attached and _RAISED_BY[0] < rise < _RAISED_BY[1]:
        return raised_text.raised
    if is_attached and _LOWERED_BY[0] < -rise < _LOWERED_BY[1]:
        return raised_text.lowered
    return None


def _end_of_run(page: PageCharacters, start: int) -> int:
    """Return the index after the last character that follows one closely, on its baseline and in its size."""
    first = page.glyph(start)
    reach = first.end
    last = start
    while last - start < _LONGEST_RUN:
        index = page.neighbour(last, 1)
        if index is None:
            break
        glyph = page.glyph(index)
        is_alike = max(abs(glyph.baseline - first.baseline), abs(glyph.size - first.size)) < 0.05 * first.size
        if not is_alike or abs(glyph.start - reach) > _WIDEST_GAP * first.size:
            break
        reach = glyph.end
        last = index
    return last + 1
