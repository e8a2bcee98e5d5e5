"""Weighing the turns of conversations. A turn is short and leans on its neighbours, often answering one of them."""

from collections.abc import Collection, Mapping
from datetime import date
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from lorewell.index.bm25 import as_keys
from lorewell.search.candidates import Candidates, Probe
from lorewell.search.support import Support

# How much a word or a meaning counts when it is in a neighbouring passage, and not in the passage itself.
_BEFORE, _QUESTION_BEFORE, _AFTER = 0.7, 1.0, 0.6
_TWO_BEFORE, _TWO_AFTER = 0.6, 0.4
_NAME = 0.1

_SPEAKER = 0.5
_DATE = 1.5
_FULL_TURN = 60  # words, below which a turn is likelier to be small talk
_BREVITY = 0.1


def boosts(probe: Probe, speaker: str | None, created: str) -> dict[str, float]:
    found = {"speaker": 1 + _SPEAKER} if speaker in probe.speakers else {}
    if periods := probe.query.periods:
        day = date.fromisoformat(created[:10])
        if nearness := max(period.nearness(day) for period in periods):
            found["date"] = 1 + _DATE * nearness
    return found


def weigh_in_context(found: Candidates, item_keys: Collection[int]) -> dict[int, Support]:
    """The support for the passages of these turns and of their neighbours, which become candidates too."""
    stretches = found.store.turns.around(item_keys)
    said = {each.key: each for stretch in stretches for each in stretch}
    found.admit(said)
    places = {key: place for place, key in enumerate(said)}
    pairs = {places[first.key]: places[then.key] for stretch in stretches for first, then in pairwise(stretch)}
    after, before = _links(pairs, len(said)), _links({then: first for first, then in pairs.items()}, len(said))
    asks = np.array([*("?" in each.text or "？" in each.text for each in said.values()), False])
    leading = np.where(asks[before], _QUESTION_BEFORE, _BEFORE)

    probe, topic = found.probe, found.probe.topic or found.probe
    terms = np.pad(found.lexicon.weights(probe.query.terms, as_keys(said)), ((0, 0), (0, 1)))
    terms[[term not in topic.query.terms for term in probe.query.terms]] *= _NAME
    sides = ((before, leading), (after, _AFTER), (before[before], _TWO_BEFORE), (after[after], _TWO_AFTER))
    keywords = np.max([terms, *(terms[:, side] * weight for side, weight in sides)], axis=0).sum(axis=0).tolist()
    own = found.similarities(topic, said)
    meanings = np.array([*(own.get(key, 0) for key in said), 0])
    similarities = np.max([meanings, *(meanings[side] * weight for side, weight in sides[:2])], axis=0).tolist()

    return {
        key: Support(
            similarities[place] if key in own else None,
            keywords[place],
            said[key].thread,
            boosts(probe, said[key].speaker, said[key].created) | _length(said[key].text),
        )
        for key, place in places.items()
        if key in found.owners
    }


def _links(pairs: Mapping[int, int], size: int) -> NDArray[np.int64]:
    """The place of each passage's neighbour. One more place, which holds no support, stands for none."""
    return np.array([pairs.get(place, size) for place in range(size + 1)])


def _length(text: str) -> dict[str, float]:
    words = max(len(text.split()), len(text) / 8)  # some scripts have no spaces
    return {"length": (min(words, _FULL_TURN) / (_FULL_TURN / 2) + 0.1) ** _BREVITY}
