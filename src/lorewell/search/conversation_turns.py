"""Weighing the turns of conversations. A turn is short and leans on its neighbours, often answering one of them."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lorewell.index.bm25 import as_keys
from lorewell.search.candidates import Candidates, PreparedQuery
from lorewell.search.match_strength import MatchStrength
from lorewell.store.index.turns import TurnPassage

# How much a word or a meaning counts when it is in a neighbouring passage, and not in the passage itself.
_BEFORE = 0.7
_QUESTION_BEFORE = 1.0
_AFTER = 0.6
_TWO_BEFORE = 0.6
_TWO_AFTER = 0.4
# How much a speaker's name counts as a keyword. A turn that has it is mostly said to them, not by them.
_SPEAKERS_NAME = 0.1

_SPEAKER_BOOST = 0.5
_DATE_BOOST = 1.5
_FULL_TURN = 60  # words, below which a turn is likelier to be small talk
_LENGTH_EXPONENT = 0.1
_CHARACTERS_PER_WORD = 8  # for scripts that have no spaces


class _Neighbours(NamedTuple):
    """For each passage of a list, the place in that list of its neighbour on one side, and how much that one counts.

    The place after the list's last stands for no neighbour, so arrays of scores have one more entry, which is 0.
    """

    places: NDArray[np.int64]
    weight: float | NDArray[Any]


def boosts(prepared: PreparedQuery, speaker: str | None, created: str) -> dict[str, float]:
    """Return the factors for a turn whose speaker the query names, or whose time lies in a period that it names."""
    factors = {}
    if speaker in prepared.speakers:
        factors["speaker"] = 1 + _SPEAKER_BOOST
    if prepared.query.periods:
        day = date.fromisoformat(created[:10])
        nearness = max(period.nearness(day) for period in prepared.query.periods)
        if nearness:
            factors["date"] = 1 + _DATE_BOOST * nearness
    return factors


def measure_in_context(candidates: Candidates, item_keys: Collection[int]) -> dict[int, MatchStrength]:
    """Measure the passages of some turns, letting each borrow from its neighbours, which become candidates too."""
    stretches = candidates.store.turns.around(item_keys)
    passages: dict[int, TurnPassage] = {}
    for stretch in stretches:
        for passage in stretch:
            passages[passage.key] = passage
    candidates.admit(passages)

    adjacent, two_away = _neighbours(passages, stretches)
    keywords = _keywords_in_context(candidates, passages, adjacent + two_away)
    own_similarities = candidates.similarities(candidates.prepared.topic or candidates.prepared, passages)
    similarity_row = np.array([own_similarities.get(key, 0) for key in passages] + [0])
    similarities = _best_with_neighbours(similarity_row, adjacent).tolist()

    strengths = {}
    for place, (key, passage) in enumerate(passages.items()):
        if key not in candidates.owners:
            continue
        factors = boosts(candidates.prepared, passage.speaker, passage.created)
        factors["length"] = _length_factor(passage.text)
        strengths[key] = MatchStrength(
            similarity=similarities[place] if key in own_similarities else None,
            keywords=keywords[place],
            thread=passage.thread,
            boosts=factors,
        )
    return strengths


def _neighbours(
    passages: dict[int, TurnPassage], stretches: Sequence[Sequence[TurnPassage]]
) -> tuple[list[_Neighbours], list[_Neighbours]]:
    """Find the passages that are next to each one in its conversation, and those that are two away."""
    places = {key: place for place, key in enumerate(passages)}
    following = {}
    for stretch in stretches:
        for first, second in pairwise(stretch):
            following[places[first.key]] = places[second.key]

    nobody = len(passages)
    before = np.full(nobody + 1, nobody)
    after = np.full(nobody + 1, nobody)
    for first_place, second_place in following.items():
        after[first_place] = second_place
        before[second_place] = first_place

    is_question = np.array(["?" in passage.text or "？" in passage.text for passage in passages.values()] + [False])
    weight_of_before = np.where(is_question[before], _QUESTION_BEFORE, _BEFORE)
    adjacent = [_Neighbours(before, weight_of_before), _Neighbours(after, _AFTER)]
    two_away = [_Neighbours(before[before], _TWO_BEFORE), _Neighbours(after[after], _TWO_AFTER)]
    return adjacent, two_away


def _keywords_in_context(candidates: Candidates, keys: Collection[int], sides: list[_Neighbours]) -> list[float]:
    """Work out the BM25 of some passages, in which each term counts where it counts most: there, or in a neighbour."""
    terms = candidates.prepared.query.terms
    topic = candidates.prepared.topic or candidates.prepared
    weights = candidates.keywords.weights(terms, as_keys(keys))
    weights = np.pad(weights, ((0, 0), (0, 1)))
    is_name = [term not in topic.query.terms for term in terms]
    weights[is_name] *= _SPEAKERS_NAME
    return list(_best_with_neighbours(weights, sides).sum(axis=0).tolist())


def _best_with_neighbours(scores: NDArray[Any], sides: list[_Neighbours]) -> NDArray[Any]:
    """Raise each passage's score to its best neighbour's weighted one. The last axis of `scores` is the passages."""
    borrowed = [scores[..., side.places] * side.weight for side in sides]
    best: NDArray[Any] = np.max([scores, *borrowed], axis=0)
    return best


def _length_factor(text: str) -> float:
    """Return a factor near 1 that favours a full turn over a short one."""
    words = max(len(text.split()), len(text) / _CHARACTERS_PER_WORD)
    fullness = min(words, _FULL_TURN) / (_FULL_TURN / 2)
    return float((fullness + 0.1) ** _LENGTH_EXPONENT)
