"""Stems by the rules of other languages than English, for all that Snowball has.

Every text has the terms of `terms.py`, which are English stems. A passage in another language has that language's stems
as well, each marked with the language: `Kinder` gives `ger:kind`. A query is often too short to tell its language, so
each of its words is looked up under its stem in every language of the store.
"""

import threading
from functools import cache, lru_cache

import Stemmer

from lorewell.index import terms
from lorewell.store.index.languages import mark_of
from lorewell.text import common_words
from lorewell.text.natural_languages import ENGLISH

_LONGEST_WORD = 64
_SNOWBALL = frozenset(Stemmer.algorithms())

_stemming = threading.Lock()


def has_own_stems(language: str) -> bool:
    """Say whether a language is one of Snowball's, and not English."""
    return language != ENGLISH and language in _SNOWBALL


def of_text(text: str, language: str) -> list[str]:
    """List the marked stem of each word of a text."""
    return [of_word(word, language) for word in terms.accented_words(text)]


@lru_cache(maxsize=50_000)
def of_word(word: str, language: str) -> str:
    """Return a word's stem with its language's mark. The rules need the word's accents, so they go afterwards."""
    with _stemming:
        stem = _stemmer(language).stemWord(_lower_case(word[:_LONGEST_WORD], language))
    return mark_of(language) + terms.without_accents(stem).casefold()


@cache
def _stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language, 0)


@cache
def stop_words(language: str) -> frozenset[str]:
    """Return the words that say nothing in a language other than English, without accents. Some have no list."""
    from stop_words import safe_get_stop_words  # a query in English has no use for it

    words = [*safe_get_stop_words(language), *common_words.OTHER_LANGUAGES.get(language, ())]
    return frozenset(terms.without_accents(word).casefold() for word in words)


def _lower_case(word: str, language: str) -> str:
    """Put a word in lower case. In Turkish, the dot on an i is kept or left out in both cases."""
    if language == "turkish":
        word = word.replace("I", "ı").replace("İ", "i")
    return word.lower()
