"""A text reduced to its letters, digits and signs, in which a quotation can be sought however either was typed."""

import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate

HIDDEN = "\0"
"""Stands in the place of each character that a reader does not see, so that the others keep their offsets."""
HYPHENS = "-\u2010\u2011\xad"
DASHES = HYPHENS + "\u2012\u2013\u2014\u2015\u2212\u207b\u208b\ufe58\ufe63\uff0d"
APOSTROPHES = "'\u2018\u2019\u02bc\xb4"
PRIMES = "\u2032\u2033\u2034"
QUOTES = APOSTROPHES + PRIMES + '"`“”„‟‚‛«»‹›「」『』＂＇'

_LEFT_OUT = DASHES + QUOTES + "^_•◦▪\u0640"
_LOOK_ALIKES = str.maketrans("。、⁄∕∗∣∼⋅∙∆∶◦⩽⩾", ".,//*|~··δ:∘≤≥")
_BLOCK = 64  # characters


class _BareForms(dict[int, str]):
    """A table for `str.translate` that works out what each character is reduced to when it is first met."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        form = ""
        if character not in _LEFT_OUT and not is_unseen(character):
            folded = unicodedata.normalize("NFKD", character).casefold().translate(_LOOK_ALIKES)
            form = "".join(unicodedata.normalize("NFKD", folded).split())
        self[code] = form
        return form


_FORMS = _BareForms()


class BareText:
    """A text without its case, spaces, dashes and quotation marks.

    A *position* counts in what is left, and an *offset* in the whole text. Offsets are worked out when they are asked
    for, so preparing a book takes no step in Python for each character.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        blocks = [bare(text[start : start + _BLOCK]) for start in range(0, len(text), _BLOCK)]
        self.characters = "".join(blocks)
        self._block_positions = [0, *accumulate(map(len, blocks))]

    def position_of(self, offset: int) -> int:
        """Count the bare characters that come before an offset."""
        block = offset // _BLOCK
        return self._block_positions[block] + len(bare(self.text[block * _BLOCK : offset]))

    def offsets_from(self, position: int) -> Iterator[int]:
        """Yield the offset of each bare character from a position on. The letters of a ligature share one."""
        block = bisect_right(self._block_positions, position) - 1
        reached = self._block_positions[block]
        for offset in range(block * _BLOCK, len(self.text)):
            for _ in _FORMS[ord(self.text[offset])]:
                if reached >= position:
                    yield offset
                reached += 1

    def offset_of(self, position: int) -> int:
        """Return the offset of one bare character."""
        return next(self.offsets_from(position))

    def gap_after(self, offset: int) -> str:
        """Return what was left out between the character at an offset and the next one that was kept."""
        end = offset + 1
        while end < len(self.text) and not _FORMS[ord(self.text[end])]:
            end += 1
        return self.text[offset + 1 : end]


def bare(text: str) -> str:
    """Reduce a text to its letters, digits and signs, in lower case and in one form of Unicode."""
    return text.translate(_FORMS)


def is_unseen(character: str) -> bool:
    """Say whether a character takes no room, as a joiner or a mark of direction does."""
    if character.isspace() or character in HYPHENS:
        return False
    return unicodedata.category(character) in ("Cc", "Cf") or "\ufe00" <= character <= "\ufe0f"
