"""Whether an embedder understands a query's language.

To a model that knows only English, any two texts in Chinese look alike, and so, nearly, do any two in German. Its
similarities are then no evidence at all. So it is tried on a few built-in questions and answers that share no words.
"""

import json
import re
from weakref import WeakKeyDictionary

import numpy as np

from lorewell.core import builtin
from lorewell.index import terms
from lorewell.providers.embedders.base import Embedder
from lorewell.search.query import Query

_LEAST_ANSWERED = 0.7
"""The share of the questions whose own answer must be the nearest."""
_LATIN = re.compile(r"[a-zß-ɏḀ-ỿ]", re.IGNORECASE)
_LETTERS_PER_IDEOGRAPH = 3

_results: WeakKeyDictionary[Embedder, dict[str, bool]] = WeakKeyDictionary()
"""For each embedder, whether it passed in each language in which it was tried."""


def understands(embedder: Embedder, query: Query) -> bool:
    """Say whether an embedder's similarities mean anything for a query. One in English is always understood."""
    language = _language_to_try(query)
    if language is None:
        return True
    results = _results.setdefault(embedder, {})
    if language not in results:
        results[language] = _passes(embedder, language)
    return results[language]


def _language_to_try(query: Query) -> str | None:
    """Choose the built-in language that stands for a query's: by its script, or else by its own language."""
    latin = 0
    unspaced = 0
    other = 0
    for word in terms.words(query.text):
        if terms.is_unspaced(word):
            unspaced += _LETTERS_PER_IDEOGRAPH * len(word)
        elif _LATIN.search(word):
            latin += len(word)
        elif not word.isdecimal():
            other += len(word)
    if unspaced + other > latin:
        return "chinese" if unspaced > other else "russian"
    # Terse English is now and then taken for another language. If the store has none of that, meaning does no harm.
    may_be_english = query.text.isascii() and query.language not in query.languages
    if query.is_english or may_be_english:
        return None
    return "german"


def _passes(embedder: Embedder, language: str) -> bool:
    pairs = json.loads(builtin.read("comprehension.json"))[language]
    questions = np.stack([embedder.query(question) for question, _ in pairs])
    answers = embedder.passages([answer for _, answer in pairs])
    nearest = (questions @ answers.T).argmax(axis=1)
    return bool(np.mean(nearest == np.arange(len(pairs))) >= _LEAST_ANSWERED)
