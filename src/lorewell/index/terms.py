"""Cutting text into the terms of the keyword index. Queries and passages go through the same cuts."""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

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
# A log's colour codes, and in code, the prefix and line feed that interrupt a message written over several lines.
_NOT_WORDS = re.compile(r"""\x1b\[[0-9;?]*[A-Za-z]|\n[ \t]*[frbu]{1,2}(?=["'])|(?:\\n)+(?![a-z])""")
_RUN = re.compile(r"\S+")
_LONGEST_TERM = 64

STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after again all also am an and any are as at be because been before being between both but by can
        could d did didn do does doesn doing don during each for from get had has have having he her here hers him his
        how i if in into is isn it its just ll m me might more most must my no nor not of on once only or other our
        ours over re s shall she should so some such t than that the their theirs them then there these they this
        those through to too until us ve very was we were what when where which while who whom whose why will with
        would you your yours""",
    )
)

_stemmer = Stemmer.Stemmer("english", 0)
_stemming = threading.Lock()


def words(text: str) -> list[str]:
    text = _NOT_WORDS.sub(" ", text)
    if not text.isascii():
        text = unicodedata.normalize("NFC", _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKD", text)))
    return _WORD.findall(text)


class Cut(NamedTuple):
    ordered: tuple[str, ...]
    """A word's terms as a phrase has them. They do not depend on its case."""
    extra: tuple[str, ...]
    """The other terms that it can be found by."""
    asked: tuple[str, ...]
    """Those that a query looks for."""

    @property
    def all(self) -> tuple[str, ...]:
        return self.ordered + self.extra


@lru_cache(maxsize=50_000)
def cut(word: str) -> Cut:
    """`load_user_prefs` and `loadUserPrefs` both give `load`, `user`, `pref` and `loaduserpref`.

    A run of an unspaced script gives its pairs of characters, and each character.
    """
    if _IS_UNSPACED.match(word):
        pairs = tuple(word[n : n + 2] for n in range(len(word) - 1))
        return Cut(pairs, tuple(word), pairs) if pairs else Cut((word,), (), (word,))
    word = word.replace("++", "pp").replace("#", "sharp")
    ordered = [part.casefold() for part in word.split("_") if part]
    others = [*(part.casefold() for part in _IDENTIFIER_BREAK.split(word)), "".join(ordered)]
    forms = [*ordered, *(form for form in dict.fromkeys(others) if form and form not in ordered)]
    with _stemming:
        stems = tuple(_stemmer.stemWords([form[:_LONGEST_TERM] for form in forms]))
    asked = tuple(stem for form, stem in zip(forms, stems, strict=True) if form not in STOP_WORDS)
    return Cut(stems[: len(ordered)], stems[len(ordered) :], asked)


def sequence(text: str) -> list[str]:
    """The terms of a text in order, as a phrase has them."""
    return [term for word in words(text) for term in cut(word).ordered]


def indexed(text: str) -> str:
    """All the terms of a text. The extra ones come last, so that they interrupt no phrase."""
    cuts = [cut(word) for word in words(text)]
    return " ".join(
        [term for found in cuts for term in found.ordered] + [term for found in cuts for term in found.extra]
    )


def content_terms(text: str) -> list[str]:
    """The terms that say something: all but the stop words."""
    return [term for word in words(text) for term in cut(word).asked]


def commonest(text: str, count: int = 24) -> tuple[str, ...]:
    """List the content terms that a text uses most."""
    counts = Counter(content_terms(text))
    return tuple(term for term, _ in counts.most_common(count))


def places(text: str, wanted: Collection[str]) -> list[tuple[int, str]]:
    """Each of these terms that a text has, with about where it ends."""
    wanted, found, at = set(wanted), [], 0
    own = words(text)
    having = {word: terms for word in set(own) if (terms := wanted.intersection(cut(word).all))}
    for word in filter(having.__contains__, own):
        start = text.find(word, at)
        if start < 0:  # the text has it with accents
            start = _plain_start(text, word, at)
        at = start + len(word)
        unspaced = _IS_UNSPACED.match(word)
        found += [(start + word.find(term) + len(term) if unspaced else at, term) for term in having[word]]
    return found


def _plain_start(text: str, word: str, at: int) -> int:
    return next((run.start() for run in _RUN.finditer(text, at) if word in words(run[0])), at)
