"""Finding the stretch of a text that is most like a quotation which it does not have."""

import re
from collections import Counter, defaultdict
from difflib import SequenceMatcher

from lorewell.text.quoting.bare_text import bare

_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:[.,'’][^\W_{_UNSPACED}]+)*")
_REST_OF_COMPOUND = re.compile(r"(?:-\s{0,2}\w{1,40}){0,4}")
_START_OF_COMPOUND = re.compile(r"(?:\w{1,40}-\s{0,2}){1,4}\Z|[-−]\Z")
_LONGEST_COMPOUND = 60  # characters
_MOST_WORDS_COMPARED = 300
_MOST_VOTES = 50_000
_PLACES_COMPARED = 8
_SLACK = 8  # words by which the text may be longer or shorter
_LEAST_SHARE = 0.5


class WordPlaces:
    """Where each word of a text is."""

    def __init__(self, text: str) -> None:
        self._text = text
        matches = list(_WORD.finditer(text))
        self._spans = [match.span() for match in matches]
        self._words = [bare(match[0]) for match in matches]
        self._indexes: dict[str, list[int]] = defaultdict(list)
        for index, word in enumerate(self._words):
            self._indexes[word].append(index)

    def nearest(self, quotation: str) -> tuple[int, int] | None:
        """Return the offsets of the stretch with most of a quotation's words in order. None if none has half."""
        wanted = [bare(word) for word in _WORD.findall(quotation)[:_MOST_WORDS_COMPARED]]
        compared = [self._compared(wanted, start) for start in self._likely_starts(wanted)]
        shared, first, last = max(compared, key=lambda each: (each[0], each[1] - each[2]), default=(0, 0, 0))
        if not shared or shared < _LEAST_SHARE * len(wanted):
            return None
        return self._in_whole_compounds(self._spans[first][0], self._spans[last][1])

    def _in_whole_compounds(self, start: int, end: int) -> tuple[int, int]:
        """Widen a stretch that starts or ends at a hyphen, as that may be all that is wrong with a quotation."""
        before = _START_OF_COMPOUND.search(self._text, max(start - _LONGEST_COMPOUND, 0), start)
        after = _REST_OF_COMPOUND.match(self._text, end)
        return before.start() if before else start, after.end() if after else end

    def _likely_starts(self, wanted: list[str]) -> list[int]:
        """List the indexes at which most of some words say that they start. The rarest words vote first."""
        places = {place: self._indexes.get(word, []) for place, word in enumerate(wanted)}
        votes: Counter[int] = Counter()
        cast = 0
        for place in sorted(places, key=lambda place: len(places[place])):
            votes.update(index - place for index in places[place])
            cast += len(places[place])
            if cast > _MOST_VOTES:
                break
        return [start for start, _ in votes.most_common(_PLACES_COMPARED)]

    def _compared(self, wanted: list[str], start: int) -> tuple[int, int, int]:
        """Count the wanted words that the text has about an index, and give the indexes of its first and last word."""
        low = max(start - _SLACK, 0)
        window = self._words[low : start + len(wanted) + _SLACK]
        blocks = SequenceMatcher(None, wanted, window, autojunk=False).get_matching_blocks()[:-1]
        if not blocks:
            return 0, 0, 0
        # The words that stand in the place of a wrong first or last one are what the reader needs to see.
        first = low + blocks[0].b - blocks[0].a
        last = low + blocks[-1].b + len(wanted) - blocks[-1].a - 1
        return sum(block.size for block in blocks), max(first, 0), min(last, len(self._words) - 1)
