"""How strongly each candidate passage matches, by each method, before `scoring` fuses them into one score."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from lorewell.core.types import Passage
from lorewell.index.bm25 import as_keys
from lorewell.search.candidates import Candidates, PreparedQuery
from lorewell.search.query import Query

# What exact matches add to a fused score, which is about 1 for a good hit.
_NAME_ALONE = 1.5
_NAME_AMONG_WORDS = 0.4
_QUOTATION = 1.0
_AS_TYPED = 0.4
_TERM_IN_A_ROW = 0.15
_MOST_FOR_PHRASES = 1.0
_MOST_FOR_QUOTATIONS = 1.5
_SHARE_FOR_OTHER_SPELLING = 0.25


class MatchStrength(NamedTuple):
    """How well one passage matches a query, by meaning and by keyword."""

    similarity: float | None
    """Calibrated; None without a vector."""
    keywords: float
    """BM25."""
    thread: str = ""
    """Set for a turn of a conversation."""
    boosts: Mapping[str, float] = {}
    """Factors for a turn's speaker, date and length, by name."""


def measure(candidates: Candidates, prepared: PreparedQuery, keys: Collection[int]) -> dict[int, MatchStrength]:
    """Measure the similarity and the BM25 of some passages, by their keys."""
    similarities = candidates.similarities(prepared, keys)
    weights = candidates.keywords.weights(prepared.query.terms, as_keys(keys))
    strengths = {}
    for key, bm25 in zip(keys, weights.sum(axis=0).tolist(), strict=True):
        strengths[key] = MatchStrength(similarity=similarities.get(key), keywords=bm25)
    return strengths


def exact_match_bonuses(candidates: Candidates) -> dict[int, dict[str, float]]:
    """Work out what phrases, quotations and definitions add to each passage's score, by its key and by name.

    The index ignores case, punctuation and word endings. A passage that also has the text as it was typed gains more.
    """
    query = candidates.prepared.query
    with_whole_query = candidates.phrases.get(query.whole_phrase, [])
    to_read = {*candidates.defining, *with_whole_query}
    for keys in candidates.quoted.values():
        to_read.update(keys)
    to_read &= candidates.owners.keys()
    passages = candidates.store.passages.load(to_read) if to_read else {}

    bonuses: dict[int, dict[str, float]] = defaultdict(dict)
    for phrase, keys in candidates.phrases.items():
        bonus = _TERM_IN_A_ROW * max(phrase.count(" "), 1)
        for key in keys:
            so_far = bonuses[key].get("phrase", 0)
            bonuses[key]["phrase"] = min(so_far + bonus, _MOST_FOR_PHRASES)
    for key in passages.keys() & with_whole_query:
        if _has_as_typed(passages[key], query.text):
            bonuses[key]["phrase"] += _AS_TYPED
    for quotation, keys in candidates.quoted.items():
        for key in passages.keys() & keys:
            bonus = _quotation_bonus(quotation, passages[key]) / len(candidates.quoted)
            so_far = bonuses[key].get("quotation", 0)
            bonuses[key]["quotation"] = min(so_far + bonus, _MOST_FOR_QUOTATIONS)
    for key in passages.keys() & candidates.defining:
        if candidates.owners[key].kind != "commits":
            bonuses[key]["definition"] = _definition_bonus(query, passages[key])
        elif candidates.roles.asks_for_history:  # its names are those that it touched
            bonuses[key]["definition"] = _NAME_AMONG_WORDS
    return dict(bonuses)


def is_exact(bonuses: Mapping[str, float]) -> bool:
    """Say whether a passage's bonuses are for a quotation or a long phrase, which no text has by chance."""
    return "quotation" in bonuses or bonuses.get("phrase", 0) > _AS_TYPED


def _quotation_bonus(quotation: str, passage: Passage) -> float:
    """Return the bonus for a passage that has a quotation's terms in a row."""
    if _has_as_typed(passage, quotation):
        return _QUOTATION + _AS_TYPED
    return _QUOTATION


def _has_as_typed(passage: Passage, text: str) -> bool:
    """Say whether a passage has a text letter for letter, however it is spaced."""
    return " ".join(text.split()) in " ".join(passage.text.split())


def _definition_bonus(query: Query, passage: Passage) -> float:
    """Return the bonus for a passage that defines one of a query's names, though perhaps in another case."""
    bonus = _NAME_ALONE if query.is_name else _NAME_AMONG_WORDS
    for defined in passage.names:
        if any(f".{defined}".endswith(f".{asked}") for asked in query.names):
            return bonus
    return bonus * _SHARE_FOR_OTHER_SPELLING
