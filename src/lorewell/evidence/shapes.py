"""The shape of some lines: what they say, apart from how they are laid out.

Two texts of one shape differ only as a formatter would make them. A shape is its tokens, from `tokens.py`, in a string.
Lines count from 0, and an end is the line after.
"""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from itertools import accumulate

from lorewell.evidence.tokens import BRACKETS, END_OF_STATEMENT, SEPARATOR, Token, syntax_tokens, word_tokens

_TOKENS_AROUND = 2
"""A shape with its surroundings has this many more tokens on each side."""


class Shapes:
    """The shapes of the lines of one text, which is prose if it has no `language`."""

    def __init__(self, text: str, language: str | None) -> None:
        self._text = text
        self._language = language

    def of(self, start: int, end: int) -> str:
        """Return the shape of some lines. If they hold no code, as with a comment, it is that of their words."""
        return self._syntax.shape(start, end) or self._words.shape(start, end)

    def with_surroundings(self, start: int, end: int) -> str:
        """Return the shape of some lines together with a little of what stands around them."""
        return self._syntax.shape(start, end, _TOKENS_AROUND) or self._words.shape(start, end, _TOKENS_AROUND)

    def find(self, shape: str, surroundings: str = "") -> list[tuple[int, int]]:
        """List the start and end of each stretch that has this shape.

        A stretch that shares its lines with other tokens counts only if its `surroundings` are the same too.
        """
        return self._syntax.find(shape, surroundings) or self._words.find(shape, surroundings)

    @cached_property
    def statements(self) -> dict[int, int]:
        """For each line on which a statement starts, the end of the outermost."""
        ends = {}
        for token in self._syntax.tokens:
            if token.text == END_OF_STATEMENT:
                ends[token.first_line] = token.last_line + 1
        return ends

    @cached_property
    def _syntax(self) -> "_TokenList":
        return _TokenList(syntax_tokens(self._text, self._language))

    @cached_property
    def _words(self) -> "_TokenList":
        return _TokenList(word_tokens(self._text, self._language))


class _TokenList:
    """The tokens of a whole text, which can be looked up by line or searched for a shape."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens

    def shape(self, start: int, end: int, around: int = 0) -> str:
        """Join the tokens of some lines, with `around` more on each side. Lines without tokens give "".

        A bracket counts only if all that it encloses is within the lines.
        """
        on_these_lines: set[int] = set()
        for line in range(start, end):
            on_these_lines.update(self._indexes_by_line.get(line, ()))

        indexes = []
        for index in sorted(on_these_lines):
            token = self.tokens[index]
            reaches_outside = token.first_line < start or token.last_line >= end
            if not token.loose and not (token.text in BRACKETS and reaches_outside):
                indexes.append(index)
        if not indexes:
            return ""
        return self._joined(indexes[0], indexes[-1], around)

    def find(self, shape: str, surroundings: str) -> list[tuple[int, int]]:
        """List the lines of each run of tokens of this shape that either fills its lines or has these surroundings."""
        if not shape:
            return []
        token_count = shape.count(SEPARATOR) - 1
        found = []
        offset = self._whole_shape.find(shape)
        while offset >= 0:
            first = bisect_left(self._offsets, offset)
            last = first + token_count - 1
            start = self.tokens[first].first_line
            end = self.tokens[last].last_line + 1
            if self._joined(first, last, _TOKENS_AROUND) == surroundings or self.shape(start, end) == shape:
                found.append((start, end))
            offset = self._whole_shape.find(shape, offset + 1)
        return found

    def _joined(self, first: int, last: int, around: int) -> str:
        """Join the tokens from one index to another, and `around` more on each side, with a separator around each."""
        tokens = self.tokens[max(first - around, 0) : last + 1 + around]
        return SEPARATOR + "".join(token.text + SEPARATOR for token in tokens)

    @cached_property
    def _indexes_by_line(self) -> dict[int, list[int]]:
        """For each line, the indexes of the tokens on it. A bracket is on its first line only."""
        indexes = defaultdict(list)
        for index, token in enumerate(self.tokens):
            last_line = token.first_line if token.text in BRACKETS else token.last_line
            for line in range(token.first_line, last_line + 1):
                indexes[line].append(index)
        return indexes

    @cached_property
    def _whole_shape(self) -> str:
        """All of the tokens, joined."""
        return self._joined(0, len(self.tokens) - 1, around=0)

    @cached_property
    def _offsets(self) -> list[int]:
        """For each token, where the separator before it stands in `_whole_shape`."""
        return list(accumulate((len(token.text) + 1 for token in self.tokens), initial=0))
