"""Which of a query's terms a text has, and what share of the query that is."""

import re
from typing import NamedTuple

from lorewell.index import stems, terms
from lorewell.search import excerpts
from lorewell.search.query import Query

# Where words are not spaced, a query's pairs of characters also straddle words and take in its grammar: Chinese
# particles and question words, Japanese hiragana, and Korean endings. Such a pair is no loss when a text lacks it.
_GRAMMAR = re.compile(
    r"[的是了吗呢吧么麼怎什如何在哪谁誰为為有和与我你们們这這那个個\u3041-\u309f은는이가을를에의요나까]"
)


class Coverage(NamedTuple):
    """What a text has of a query."""

    terms: set[str]
    """The query's terms that it has, in any of their forms."""
    share: float
    """Their share of the query."""
    spellings: set[str]
    """The terms of the text's own words for them: `kinder` if the query has `Kind`."""


def measure(query: Query, text: str, *, is_of_its_period: bool = False) -> Coverage:
    """Look for a query's terms in a text. One from the period that the query names need not name that itself."""
    found = excerpts.matched(text, query.terms)
    spellings = set(found)
    for term, word in _other_forms(query, text):
        found.add(term)
        spellings.update(terms.sequence(word))

    needed = {term for term in query.terms if term in found or not _GRAMMAR.search(term)}
    if is_of_its_period and query.is_only_dates:
        return Coverage(terms=found, share=1, spellings=spellings)
    if is_of_its_period:
        needed -= set(query.date_terms) - found
    return Coverage(terms=found, share=len(found) / (len(needed) or 1), spellings=spellings)


def _other_forms(query: Query, text: str) -> list[tuple[str, str]]:
    """Pair each of a query's terms with the text's words that have the same stem in a language of the store."""
    if not query.own_stems:
        return []
    terms_by_stem = {stem: term for term, stem in query.own_stems}
    pairs = []
    for word in set(terms.accented_words(text)):
        for language in query.languages:
            term = terms_by_stem.get(stems.of_word(word, language))
            if term:
                pairs.append((term, word))
    return pairs
