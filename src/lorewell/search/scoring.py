"""Ranking passages: scores from meaning, keywords and exact matches, fused into one."""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lorewell.core.types import Filter, Kind
from lorewell.search import conversation_turns
from lorewell.search.candidates import NOISE, Candidates, Probe
from lorewell.search.support import Support, exact_matches, weigh
from lorewell.store import Store
from lorewell.store.index.passages import Owner

# Meaning's share of the fused score. People ask about code in words that it does not contain.
_MEANING_SHARE: dict[Kind, float] = {"code": 0.85}
_USUAL_MEANING_SHARE = 0.55
_THREAD_SHARE = 0.23

_SUPERSEDED = 0.9
_LONGEST_SUCCESSION = 20
_MOST_BOOSTED = 2_000
_TURNS_IN_CONTEXT = 40


class Match(NamedTuple):
    """Its score is 1 - exp(-sum(parts) * product(boosts)), times the product of its factors."""

    passage_key: int
    owner: Owner
    score: float
    similarity: float | None
    """Calibrated; None without a vector."""
    parts: Mapping[str, float]
    boosts: Mapping[str, float]
    factors: Mapping[str, float] = {}

    def scaled(self, reason: str, factor: float) -> "Match":
        return (
            self if factor == 1 else self._replace(score=self.score * factor, factors={**self.factors, reason: factor})
        )


def rank(
    store: Store, probe: Probe, where: Filter, bias: Mapping[str, float], count: int, *, per_item: bool
) -> list[Match]:
    """Matching passages, best first: enough to fill `count` places, with one item to a place if `per_item`."""
    found = Candidates(store, probe, where)
    found.gather(count, per_item=per_item)
    if boosted := tuple(id for id, factor in bias.items() if factor > 1):
        found.admit(store.passages.keys(replace(where, ids=boosted), _MOST_BOOSTED))

    exact, owners = exact_matches(found), found.owners
    turns = [key for key, owner in owners.items() if owner.speaker is not None]
    support = weigh(found, probe, [key for key, owner in owners.items() if owner.speaker is None])
    if turns:  # those that do best alone are weighed again with their neighbours
        alone = {
            key: each._replace(boosts=conversation_turns.boosts(probe, owners[key].speaker, owners[key].created))
            for key, each in weigh(found, probe.topic or probe, turns).items()
        }
        best = dict.fromkeys(match.owner.key for match in _fuse(alone, exact, owners, bias))
        support |= conversation_turns.weigh_in_context(found, list(islice(best, max(_TURNS_IN_CONTEXT, count))))
    return _fuse(support, exact, owners, bias)


def below_successors(matches: list[Match], successors: Mapping[int, int]) -> list[Match]:
    """Scale down each superseded item's matches until they rank below the item that replaces it."""
    if not successors:
        return matches
    best = {match.owner.key: match.score for match in reversed(matches)}
    lowered = dict(best)
    for _ in range(_LONGEST_SUCCESSION):  # each pass settles one more link of a chain
        for old, new in successors.items():
            if old in best:
                lowered[old] = _SUPERSEDED * min(best[old], lowered.get(new, math.inf))
    scaled = [m.scaled("superseded", lowered[m.owner.key] / (best[m.owner.key] or 1)) for m in matches]
    return sorted(scaled, key=lambda match: -match.score)


def is_relevant(similarity: float | None, coverage: float) -> bool:
    """By absolute evidence: calibrated similarity, and the share of the query's terms that are matched."""
    return coverage >= 0.5 if similarity is None else coverage == 1 or similarity + 0.4 * coverage >= 0.7


def score_of(kind: Kind, similarity: float | None, keywords: float) -> float:
    """The fused score, mapped into 0..1."""
    return 1 - math.exp(-sum(_parts(kind, similarity, keywords).values()))


def _parts(kind: Kind, similarity: float | None, keywords: float) -> dict[str, float]:
    """`keywords` is a share of the best passage's."""
    share = _MEANING_SHARE.get(kind, _USUAL_MEANING_SHARE)
    if similarity is None:  # not embedded: its keywords stand in, at a discount
        return {"keywords": (1 - share / 2) * keywords}
    return {"meaning": share * max(similarity, 0.0), "keywords": (1 - share) * keywords}


def _fuse(
    support: Mapping[int, Support],
    exact: Mapping[int, Mapping[str, float]],
    owners: Mapping[int, Owner],
    bias: Mapping[str, float],
) -> list[Match]:
    best = max((each.keywords for each in support.values()), default=0.0) or 1.0
    fused = {
        key: _parts(owners[key].kind, each.similarity, each.keywords / best)
        for key, each in support.items()
        if each.keywords or key in exact or (each.similarity or 0) >= NOISE
    }
    best_in: dict[str, float] = defaultdict(float)
    for key, parts in fused.items():
        if thread := support[key].thread:
            best_in[thread] = max(best_in[thread], sum(parts.values()))
    matches = []
    for key, parts in fused.items():
        similarity, _, thread, boosts = support[key]
        if thread:
            parts = {name: (1 - _THREAD_SHARE) * part for name, part in parts.items()}
            parts["thread"] = _THREAD_SHARE * best_in[thread]
        parts |= exact.get(key, {})
        score = 1 - math.exp(-sum(parts.values()) * math.prod(boosts.values()))
        matches.append(
            Match(key, owners[key], score, similarity, parts, boosts).scaled("bias", bias.get(owners[key].id, 1))
        )
    return sorted(matches, key=lambda match: (-match.score, match.passage_key))
