"""Names and titles: as they are compared and sorted, whatever their case and accents, and as they are cited."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

_ACCENTS = re.compile("[\u0300-\u036f\u00ad]")
_APOSTROPHES = re.compile("['’ʼ‘`]")
_OTHER_PUNCTUATION = re.compile(r"[\s!-/:-@\[-^_{-~\u00a1\u00ab\u00bb\u00bf\u2010-\u2027]+")
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ŧ": "t", "æ": "ae", "œ": "oe", "þ": "th"}
)
_ARTICLES = ("the ", "a ", "an ")
_MOST_AUTHORS_NAMED = 2
_MOST_REMEMBERED = 80_000
"""Completion reads every name and title of a library again at each keystroke."""


@lru_cache(_MOST_REMEMBERED)
def plain(text: str) -> str:
    """Reduce a text to its words in lower case and without accents: `O'Brien-Sørén` to `obrien soren`."""
    text = text.casefold()
    if not text.isascii():
        text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).translate(_PLAIN_LETTERS)
    if text.isalnum():
        return text
    return _OTHER_PUNCTUATION.sub(" ", _APOSTROPHES.sub("", text)).strip()


def plain_title(text: str) -> str:
    """Do the same for a title or a journal's name, and drop an English article at its start."""
    words = plain(text)
    if words.startswith(_ARTICLES):
        return words.partition(" ")[2]
    return words


def author_and_year(surnames: Sequence[str], year: int | str | None) -> str:
    """Name a work as a citation does: `Smith 2004`, `Smith and Chen 2004`, `Smith et al. 2004`."""
    authors = " and ".join(surnames)
    if len(surnames) > _MOST_AUTHORS_NAMED:
        authors = f"{surnames[0]} et al."
    return f"{authors} {year or ''}".strip()
