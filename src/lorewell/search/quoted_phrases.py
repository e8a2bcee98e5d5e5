"""Checking whether the phrases that a query has in quotes are anywhere, so that loose hits are not taken for them."""

import re
from dataclasses import dataclass, field, replace

from lorewell.core.errors import quote
from lorewell.core.types import Filter
from lorewell.index import terms
from lorewell.index.bm25 import KeywordScorer
from lorewell.search.broken_phrases import PhrasePlaces, find_broken
from lorewell.search.joined_words import hyphenated
from lorewell.search.query import Query, phrase
from lorewell.search.request import SearchRequest
from lorewell.store import Store

_PLENTY = 50  # passages
# How many characters of items are read for one phrase.
_READ_TO_ADD_HITS = 500_000
_READ_TO_PROVE_ABSENCE = 10_000_000

# What a program has written, with quotes of its own or within those of whoever pasted it.
_ERROR_MESSAGE = re.compile(
    r"[a-z](?:Error|Exception|Warning)\b|\b(?i:error|fatal|warning|panic|traceback|errno|err)(?: ?[A-Z]{0,3}\d+)?[:!\[]"
    r"|\bE[A-Z]{4,}:|\w:\d+:\d+|\", line \d|^(?:Cannot|Could not|Unable to|Failed to|No such|Uncaught) "
)
_AROUND_A_VALUE = re.compile(
    r"[{}=<>\\]|\b(?:error|failed|invalid|unknown|unrecogni[sz]ed|unexpected|expected|undefined|unable|denied|cannot"
    r"|violates|missing|no such|could not|not found|not exist|already exists|is not)\b",
    re.IGNORECASE,
)
_QUESTION = re.compile(r"\?\s*$")


@dataclass(frozen=True, kw_only=True)
class PhraseCheck:
    """What has been found out about a query's quoted phrases."""

    request: SearchRequest
    """It knows the passages in which a phrase starts that the index does not have in one piece."""
    absent: list[str] = field(default_factory=list)
    """The phrases that were sought in all the text that may have them, and are not there."""
    rules_out_hits: bool = False
    warnings: list[str] = field(default_factory=list)
    """Why a phrase may have been missed."""
    notices: list[str] = field(default_factory=list)


def check_phrases(store: Store, request: SearchRequest) -> PhraseCheck:
    """Seek each quoted phrase of a request. If none is found there are to be no hits, unless it is an error message.

    A message's quotes hold names and values, which differ from one time to the next.
    """
    query = request.prepared.query
    phrases = _phrases_to_check(query)
    if not phrases:
        return PhraseCheck(request=request)
    is_message = _is_error_message(query)
    with store.snapshot():
        places = {}
        for each in phrases:
            places[each] = _places_of(store, request.where, hyphenated(query, each), is_message=is_message)

    starts = {each: found.passage_keys for each, found in places.items()}
    request = replace(request, prepared=replace(request.prepared, quoted_passages=starts))
    missing = [each for each in phrases if not starts[each]]
    absent = [each for each in missing if places[each].is_complete]
    rules_out_hits = len(missing) == len(phrases) and not is_message
    advice = "Leave out the quotes to search by meaning." if rules_out_hits else "Any hits match in other ways."

    notices = [f"The phrase {quote(each)} occurs nowhere in the text that was searched. {advice}" for each in absent]
    warnings = [
        f"No passage has the phrase {quote(each)}, but not all text was checked for it across page and line breaks. "
        f"{advice}"
        for each in missing
        if each not in absent and not is_message
    ]
    return PhraseCheck(
        request=request, absent=absent, rules_out_hits=rules_out_hits, warnings=warnings, notices=notices
    )


def holders_of_phrases(store: Store, request: SearchRequest) -> list[set[str]]:
    """For each quoted phrase of a checked request, give the ids of the items in which it was found."""
    holders = []
    for passage_keys in request.prepared.quoted_passages.values():
        holders.append({owner.id for owner in store.passages.owners(passage_keys, request.where).values()})
    return holders


def _phrases_to_check(query: Query) -> list[str]:
    """List what was put in quotes. One word among others is only stressed, or is a name."""
    if not query.has_quotes:
        return []
    if not terms.words(query.outside_quotes):
        return list(query.quoted)
    return [each for each in query.quoted if len(each.split()) > 1 or len(terms.sequence(each)) > 2 or "-" in each]


def _is_error_message(query: Query) -> bool:
    """Say whether a query reads as what a program has reported."""
    if _ERROR_MESSAGE.search(query.text.strip('"')):
        return True
    if any('"' in each for each in query.quoted):
        return True
    if not terms.words(query.outside_quotes):
        return False
    if all(len(each.split()) == 1 and each.isascii() for each in query.quoted):
        return True
    return not _QUESTION.search(query.text) and _AROUND_A_VALUE.search(query.outside_quotes) is not None


def _places_of(store: Store, where: Filter, quoted: str, *, is_message: bool) -> PhrasePlaces:
    """Find the passages that have a phrase's terms in a row, and those in which it starts and is then broken."""
    in_a_row = phrase(quoted)
    keys = []
    if in_a_row.split() == terms.sequence(quoted):  # or else the index could vouch only for its start
        keywords = KeywordScorer(store, in_a_row.split())
        keys = keywords.with_phrase(in_a_row, _PLENTY, None, thorough=True)
        if len(keys) == _PLENTY and not store.passages.owners(keys, where):
            keys = keywords.with_phrase(in_a_row, store.passages.total(), None, thorough=True)
    owners = store.passages.owners(keys, where)
    if len(owners) >= _PLENTY:
        return PhrasePlaces(passage_keys=list(owners)[:_PLENTY])

    budget = _READ_TO_ADD_HITS if owners or is_message else _READ_TO_PROVE_ABSENCE
    broken = find_broken(store, where, quoted, {owner.key for owner in owners.values()}, budget)
    return replace(broken, passage_keys=[*owners, *broken.passage_keys])
