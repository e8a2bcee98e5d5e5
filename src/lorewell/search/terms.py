"""Cutting text into the terms of the keyword index. Queries and passages go through the same cuts."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

# Scripts that do not mark where words end: Thai, Lao, Burmese, Khmer, kana, Han, and Hangul with its attached endings.
_UNSPACED = (
    "\u0e01-\u0ede\u1000-\u1049\u1780-\u17d3\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uac00-\ud7a3\U00020000-\U0003134f"
)
_INDIC = "\u0900-\u0963\u0966-\u0dff"  # their vowel signs are not letters to `\w`
_WORD = re.compile(rf"[{_UNSPACED}]+|\b[CFcf](?:\+\+|#)(?!\w)|(?:[^\W{_UNSPACED}]|[{_INDIC}])+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
# Accents on Latin, Greek and Cyrillic letters, Hebrew and Arabic vowel points, and the soft hyphen.
_OPTIONAL_MARKS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652\u0640\u00ad]")
_IDENTIFIER_BREAK = re.compile(r"_+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_LONGEST_TERM = 64

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also am an and any are as at be because been before being between both but by can
        could d did didn do does doesn doing don during each for from had has have having he her here hers him his how
        i if in into is isn it its just ll m me might more most must my no nor not of on once only or other our ours
        over re s shall she should so some such t than that the their theirs them then there these they this those
        through to too until us ve very was we were what when where which while who whom whose why will with would you
        your yours""",
    )
)

_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


def words(text: str) -> list[str]:
    if not text.isascii():
        text = unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text)))
    return _WORD.findall(text)


@lru_cache(maxsize=50_000)
def cut(word: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """A word's terms in order, and the other terms that it can be found by.

    `loadUserPrefs` is `load user pref` and also `loaduserpref`. An unspaced run is its pairs of characters
    and also each character.
    """
    if _IS_UNSPACED.match(word):
        pairs = tuple(word[n : n + 2] for n in range(len(word) - 1))
        return (pairs, tuple(word)) if pairs else ((word,), ())
    parts = pieces(word.replace("++", "pp").replace("#", "sharp"))
    whole = ["".join(parts)] if len(parts) > 1 else []
    with _stemming:
        stems = _stemmer.stemWords([part[:_LONGEST_TERM] for part in parts + whole])
    return tuple(stems[: len(parts)]), tuple(stems[len(parts) :])


def pieces(word: str) -> list[str]:
    return [part.casefold() for part in _IDENTIFIER_BREAK.split(word) if part]


def sequence(text: str) -> list[str]:
    """The terms of a text in order, as a phrase has them."""
    return [term for word in words(text) for term in cut(word)[0]]


def indexed(text: str) -> str:
    """All the terms of a text. The extra ones come last, so that they interrupt no phrase."""
    cuts = [cut(word) for word in words(text)]
    return " ".join([term for half in (0, 1) for found in cuts for term in found[half]])


def is_unspaced(word: str) -> bool:
    return _IS_UNSPACED.match(word) is not None
