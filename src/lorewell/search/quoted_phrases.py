"""Checking whether the phrases that a query has in quotes are anywhere, so that loose hits are not taken for them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import islice

from lorewell.core.errors import quote
from lorewell.core.types import Filter, fold
from lorewell.index import terms
from lorewell.index.bm25 import KeywordScorer
from lorewell.search.broken_phrases import find_broken
from lorewell.search.joined_words import hyphenated
from lorewell.search.query import Query, phrase
from lorewell.search.request import SearchRequest
from lorewell.store import Store
from lorewell.store.index.passages import Owner
from lorewell.works.tag_keys import SURNAME

_PLENTY = 50  # passages
# How many characters of items are read for one phrase.
_READ_TO_ADD_HITS = 500_000
_READ_TO_PROVE_ABSENCE = 10_000_000

# What a program has written, with quotes of its own or within those of whoever pasted it.
_ERROR_MESSAGE = re.compile(
    r"[a-z](?:Error|Exception|Warning)\b|\b(?i:error|fatal|warning|panic|traceback|errno|err)(?: ?[A-Z]{0,3}\d+)?[:!\[]"
    r"|\bE[A-Z]{4,}:|\w:\d+:\d+|\", line \d|^(?:Cannot|Could not|Unable to|Failed to|No such|Uncaught) "
)
_CODE = re.compile(r"[{}=<>\\]")
_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, kw_only=True)
class PhraseCheck:
    """What has been found out about a query's quoted phrases."""

    request: SearchRequest
    """It knows the passages in which a phrase starts that the index does not have in one piece."""
    absent: list[str] = field(default_factory=list)
    """The phrases that were sought in all the text that may have them, and are not there."""
    traced: list[str] = field(default_factory=list)
    """The phrases that are there, and of which every place is known."""
    rules_out_hits: bool = False
    warnings: list[str] = field(default_factory=list)
    """Why a phrase may have been missed."""
    notices: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class _PhraseFinding:
    """What was found of one phrase."""

    passage_keys: list[int]
    """The passages in which it starts, also with other endings to its words."""
    is_verbatim: bool
    """Whether any has its very words."""
    is_complete: bool
    """False if some text that may have it was not read."""


def check_phrases(store: Store, request: SearchRequest) -> PhraseCheck:
    """Seek each quoted phrase of a request. If the query is about them and none is found, there are to be no hits.

    An error message keeps its hits, as its quotes hold names and values, which differ from one time to the next.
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
    absent = [each for each, found in places.items() if found.is_complete and not found.is_verbatim]
    rules_out_hits = len(missing) == len(phrases) and not is_message and _is_about_phrases(store, query)
    advice = "Leave out the quotes to search by meaning." if rules_out_hits else "Any hits match in other ways."

    notices = []
    for each in absent:
        if each in missing:
            notices.append(f"The phrase {quote(each)} occurs nowhere in the text that was searched. {advice}")
        else:
            notices.append(f"The phrase {quote(each)} occurs only with other forms of its words. Do not quote it so.")
    warnings = [
        f"No passage has the phrase {quote(each)}, but not all text was checked for it across page and line breaks. "
        f"{advice}"
        for each in missing
        if each not in absent and not is_message
    ]
    traced = [each for each, found in places.items() if found.is_complete and found.is_verbatim and not is_message]
    return PhraseCheck(
        request=request, absent=absent, traced=traced, rules_out_hits=rules_out_hits, warnings=warnings, notices=notices
    )


def loose_hit_notices(store: Store, check: PhraseCheck, hit_ids: list[str]) -> list[str]:
    """Say which hits have each quoted phrase, if the items of some do not."""
    notices = []
    for each in check.traced:
        owners = store.passages.owners(check.request.prepared.quoted_passages[each], check.request.where)
        holders = {owner.id for owner in owners.values()}
        places = [str(place) for place, id in enumerate(hit_ids, start=1) if id in holders]
        if len(places) < len(hit_ids):
            which = f"only in hit {', '.join(places)}" if places else "in none of these hits"
            notices.append(f"The phrase {quote(each)} is {which}. The rest match in other ways.")
    return notices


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
    return _CODE.search(query.outside_quotes) is not None


def _is_about_phrases(store: Store, query: Query) -> bool:
    """Say whether a query has more telling words inside its quotes than outside. Authors' names do not count."""
    quoted = " ".join(query.quoted)
    inside = set(terms.content_terms(quoted) or terms.sequence(quoted))
    outside = set(terms.sequence(query.outside_quotes)) & set(query.terms)
    if len(outside) >= len(inside):
        outside -= set(terms.sequence(" ".join(store.tag_values.distinct(SURNAME))))
    return len(outside) < len(inside)


def _places_of(store: Store, where: Filter, quoted: str, *, is_message: bool) -> _PhraseFinding:
    """Find the passages that have a phrase's terms in a row, and those in which it starts and is then broken."""
    in_a_row = phrase(quoted)
    keys = []
    if in_a_row.split() == terms.sequence(quoted):  # or else the index could vouch only for its start
        keywords = KeywordScorer(store, in_a_row.split())
        keys = keywords.with_phrase(in_a_row, _PLENTY, None, thorough=True)
        if len(keys) == _PLENTY and not store.passages.owners(keys, where):
            keys = keywords.with_phrase(in_a_row, store.passages.total(), None, thorough=True)
    owners = store.passages.owners(keys, where)
    is_verbatim = _is_verbatim_in(store, dict(islice(owners.items(), _PLENTY)), quoted)
    if len(owners) >= _PLENTY:
        return _PhraseFinding(passage_keys=list(owners)[:_PLENTY], is_verbatim=is_verbatim, is_complete=False)

    budget = _READ_TO_ADD_HITS if owners or is_message else _READ_TO_PROVE_ABSENCE
    known_items = {owner.key for owner in owners.values()} if is_verbatim else set()
    broken = find_broken(store, where, quoted, known_items, budget)
    return _PhraseFinding(
        passage_keys=list(dict.fromkeys([*owners, *broken.passage_keys])),
        is_verbatim=is_verbatim or bool(broken.passage_keys),
        is_complete=broken.is_complete,
    )


def _is_verbatim_in(store: Store, owners: Mapping[int, Owner], quoted: str) -> bool:
    """Say whether any of some passages has a phrase's very words, whatever punctuation is between them."""
    if not owners:
        return False
    wanted = _spaced_words(quoted)
    if any(terms.is_unspaced(word) for word in wanted.split()):
        wanted = wanted.strip()
    items = store.items.by_key({owner.key for owner in owners.values()})
    for key, passage in store.passages.load(list(owners)).items():
        title = items[owners[key].key].title
        if wanted in _spaced_words(f"{title} {passage.location.heading} {passage.text}"):
            return True
    return False


def _spaced_words(text: str) -> str:
    """Write a text's words without case, and with one space before and after each."""
    return f" {' '.join(_WORD.findall(fold(text)))} "
