"""Finding a compound such as `long-lasting` where a line of a PDF ended at its hyphen.

The reader cannot tell that hyphen from one that only broke a word, so the text has `longlasting`.
"""

import re
from dataclasses import replace

from lorewell.core.types import Filter
from lorewell.index import terms
from lorewell.search.query import Query
from lorewell.store import Store
from lorewell.text import formats

_NEIGHBOURS = re.compile(r"\b([^\W\d_]{3,30})[ \-‐‑](?=([^\W\d_]{3,30})\b)")
_MOST_PAIRS = 12
_MOST_PASSAGES = 20
"""What more passages have is a word in its own right."""


def with_joined_words(store: Store, where: Filter, query: Query) -> Query:
    """Let two neighbouring words of a query be matched by the two as one, if only a few passages of PDFs have that."""
    halves_by_term = {}
    for first, second in _NEIGHBOURS.findall(query.text)[:_MOST_PAIRS]:
        halves = [term for term in terms.sequence(f"{first} {second}") if term in query.terms]
        joined = terms.sequence(f"{first}{second}".lower())
        if halves and len(joined) == 1:
            halves_by_term[joined[0]] = halves
    if not halves_by_term:
        return query

    joined_forms = []
    for term, postings in store.keywords.postings(halves_by_term).items():
        if not 0 < len(postings.keys) <= _MOST_PASSAGES:
            continue
        owners = store.passages.owners(postings.keys.tolist(), where).values()
        if owners and all(owner.content_type == formats.PDF for owner in owners):
            joined_forms += [(half, term) for half in halves_by_term[term]]
    return replace(query, joined_forms=tuple(joined_forms)) if joined_forms else query


def hyphenated(query: Query, phrase: str) -> str:
    """Put a hyphen between the words of a phrase that a PDF has as one. In a quotation, that matches either way."""
    joined_terms = {joined for _, joined in query.joined_forms}

    def with_hyphen(pair: re.Match[str]) -> str:
        is_joined = joined_terms.intersection(terms.sequence(f"{pair[1]}{pair[2]}".lower()))
        return f"{pair[1]}-" if is_joined else pair[0]

    return _NEIGHBOURS.sub(with_hyphen, phrase)
