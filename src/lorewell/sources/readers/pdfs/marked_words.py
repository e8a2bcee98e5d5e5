"""Finding the words of a page that lie under a mark.

Marks and characters are placed in the same space, so neither a page's rotation nor its crop box matters.
"""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from lorewell.sources.readers.pdfs.page_characters import PageCharacters

_WORD = re.compile(r"[0-9A-Za-zÀ-ÖØ-öø-\u052f\ufb00-\ufb06]+")  # in scripts that put spaces between words


class PagePoint(NamedTuple):
    """A place on a page, in points from its lower left corner."""

    x: float
    y: float


class Quad:
    """An area with four corners. Viewers list them in several orders, so none is assumed."""

    def __init__(self, xs: Sequence[float], ys: Sequence[float]) -> None:
        self._corners = [PagePoint(x, y) for x, y in zip(xs, ys, strict=True)]
        self._left = min(xs)
        self._right = max(xs)
        self._bottom = min(ys)
        self._top = max(ys)

    def holds(self, point: PagePoint) -> bool:
        if not (self._bottom < point.y < self._top and self._left < point.x < self._right):
            return False
        return any(_is_in_triangle(point, *corners) for corners in combinations(self._corners, 3))


class MarkableText:
    """A page's characters, prepared once for any number of marks."""

    def __init__(self, characters: PageCharacters) -> None:
        self._characters = characters
        self._words = [range(*word.span()) for word in _WORD.finditer(characters.text)]
        self._centres: dict[int, PagePoint] = {}
        for index, written in enumerate(characters.written):
            if written.strip() and not characters.text[index].isspace():
                box = characters.box(index)
                self._centres[index] = PagePoint((box.left + box.right) / 2, (box.bottom + box.top) / 2)

    def runs_under(self, quads: Sequence[Quad]) -> tuple[range, ...]:
        """Return the stretches of characters that some areas cover. There are several if words between are unmarked."""
        covered: set[int] = set()
        for quad in quads:
            covered.update(index for index, centre in self._centres.items() if quad.holds(centre))
        runs: list[range] = []
        for index in sorted(self._in_whole_words(covered)):
            if runs and not any(map(str.isalnum, self.written(range(runs[-1].stop, index)))):
                runs[-1] = range(runs[-1].start, index + 1)
            else:
                runs.append(range(index, index + 1))
        with_words = [run for run in runs if any(map(str.isalnum, self.written(run)))]
        return tuple(with_words or runs)

    def written(self, run: range) -> str:
        """Return a stretch of the text. The round trip joins the surrogate pairs that pdfium gives as two."""
        text = "".join(self._characters.written[run.start : run.stop])
        return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def _in_whole_words(self, covered: set[int]) -> set[int]:
        """Complete each word that is at least half covered, and drop the others, unless that would leave no word."""
        touched = [word for word in self._words if not covered.isdisjoint(word)]
        grazed = [word for word in touched if 2 * len(covered.intersection(word)) < len(word)]
        whole = covered.union(*touched)
        if len(grazed) == len(touched):
            return whole
        return whole.difference(*grazed)


def _is_in_triangle(point: PagePoint, first: PagePoint, second: PagePoint, third: PagePoint) -> bool:
    """Say whether a point is on the same side of all of a triangle's edges."""
    sides = []
    for start, end in ((first, second), (second, third), (third, first)):
        sides.append((end.x - start.x) * (point.y - start.y) - (end.y - start.y) * (point.x - start.x))
    return min(sides) >= 0 or max(sides) <= 0
