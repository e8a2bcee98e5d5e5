"""Scoring and ranking passages: meaning, keywords and exact matches are fused into one score for each hit.

`match_strength.py` measures those for a passage, and `whole_items.py` and `item_names.py` for its item.
`conversation_turns.py` adjusts them for the turns of conversations. Roles and dates then multiply the sum.
"""

import math
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime
from typing import NamedTuple, TypeAlias

from lorewell.core.types import Filter, Kind
from lorewell.search import conversation_turns, dated_items, match_strength, whole_items
from lorewell.search.candidates import NOISE, Candidates, PreparedQuery
from lorewell.search.item_names import NameMatcher
from lorewell.search.match_strength import MatchStrength
from lorewell.store import Store
from lorewell.store.index.passages import Owner

# Meaning's share of the fused score. People ask about code in words that it does not contain.
_MEANING_SHARE: dict[Kind, float] = {"code": 0.85, "docs": 0.5}
_USUAL_MEANING_SHARE = 0.55
# The share of a turn's score that comes from the best turn of its conversation.
_THREAD_SHARE = 0.23
# The share of any other passage's score that comes from all of its item. It grows from 0 as that gets more passages.
_ITEM_SHARE = 0.45
_SHORT_ITEM_SIZE = 2
_FULL_ITEM_SIZE = 6
_MEANING_SHARE_OF_ITEMS = 0.7
# What the second best passage of a code file adds, as a share of its own score. Each further one adds less.
_FURTHER_PASSAGE_SHARE = 0.12
_FURTHER_PASSAGE_DECAY = 0.6

_FURTHER_COMMIT_FACTOR = 0.94
_LEAST_COMMIT_FACTOR = 0.5
_SUPERSEDED_FACTOR = 0.9
_LONGEST_SUCCESSION = 20
_MOST_BOOSTED_PASSAGES = 2_000
_TURNS_IN_CONTEXT = 40


Parts: TypeAlias = dict[str, float]
"""The summands of a score, by name."""


class Match(NamedTuple):
    """A scored passage. Its score is 1 - exp(-sum(parts) * product(boosts)), times the product of its factors."""

    passage_key: int
    owner: Owner
    score: float
    similarity: float | None
    """Calibrated; None without a vector."""
    parts: Mapping[str, float]
    boosts: Mapping[str, float]
    factors: Mapping[str, float] = {}

    def scaled(self, reason: str, factor: float) -> "Match":
        """Return the match with its score multiplied, and the reason recorded among its factors."""
        if factor == 1:
            return self
        return self._replace(score=self.score * factor, factors={**self.factors, reason: factor})


def rank(
    store: Store, prepared: PreparedQuery, where: Filter, bias: Mapping[str, float], count: int, *, per_item: bool
) -> list[Match]:
    """List the matching passages, best first: enough to fill `count` places, with one item to a place if `per_item`.

    `bias` multiplies the scores of the items that it names by id.
    """
    candidates = Candidates(store, prepared, where)
    candidates.gather(count, per_item=per_item)
    dated_items.gather(candidates, datetime.now(UTC).date())
    boosted_ids = tuple(id for id, factor in bias.items() if factor > 1)
    if boosted_ids:  # their bias may lift them from below the depth that was gathered
        candidates.admit(store.passages.keys(replace(where, ids=boosted_ids), _MOST_BOOSTED_PASSAGES))
    bonuses = match_strength.exact_match_bonuses(candidates)

    turn_keys = []
    other_keys = []
    for key, owner in candidates.owners.items():
        if owner.speaker is None:
            other_keys.append(key)
        else:
            turn_keys.append(key)

    strengths = match_strength.measure(candidates, prepared, other_keys)
    if turn_keys:  # those that do best alone are measured again with their neighbours
        alone = _fuse(candidates, _measure_turns_alone(candidates, turn_keys), bonuses, bias)
        best_turns = list(dict.fromkeys(match.owner.key for match in alone))
        strengths |= conversation_turns.measure_in_context(candidates, best_turns[: max(_TURNS_IN_CONTEXT, count)])
    matches = _fuse(candidates, strengths, bonuses, bias)
    return matches if where.kinds else _with_commits_thinned(matches)


def below_successors(matches: list[Match], successors: Mapping[int, int]) -> list[Match]:
    """Scale down each superseded item's matches until they rank below the item that replaces it.

    `matches` come best first, and `successors` maps an item's key to its successor's.
    """
    if not successors:
        return matches
    best_scores: dict[int, float] = {}
    for match in matches:
        best_scores.setdefault(match.owner.key, match.score)

    lowered_scores = dict(best_scores)
    for _ in range(_LONGEST_SUCCESSION):  # each pass settles one more link of a chain
        for old, new in successors.items():
            if old in best_scores:
                successors_score = lowered_scores.get(new, math.inf)
                lowered_scores[old] = _SUPERSEDED_FACTOR * min(best_scores[old], successors_score)

    scaled = []
    for match in matches:
        factor = lowered_scores[match.owner.key] / (best_scores[match.owner.key] or 1)
        scaled.append(match.scaled("superseded", factor))
    return sorted(scaled, key=lambda match: -match.score)


def score_of(kind: Kind, similarity: float | None, keywords: float) -> float:
    """Fuse a similarity and a keyword score from 0 to 1 into one score, for a text that is not in the index."""
    parts = _weighted_parts(kind, similarity, keywords)
    return 1 - math.exp(-sum(parts.values()))


def _with_commits_thinned(matches: list[Match]) -> list[Match]:
    """Lower each commit by more than the one before, as dozens may match alike, and leave no room for code and docs."""
    factors: dict[int, float] = {}
    thinned = []
    for match in matches:
        if match.owner.kind == "commits":
            factor = factors.setdefault(
                match.owner.key, max(_FURTHER_COMMIT_FACTOR ** len(factors), _LEAST_COMMIT_FACTOR)
            )
            match = match.scaled("further_commit", factor)
        thinned.append(match)
    return sorted(thinned, key=lambda match: -match.score)


def _measure_turns_alone(candidates: Candidates, keys: list[int]) -> dict[int, MatchStrength]:
    """Measure the passages of some turns by their own text, speaker and date."""
    prepared = candidates.prepared
    strengths = {}
    for key, strength in match_strength.measure(candidates, prepared.topic or prepared, keys).items():
        turn = candidates.owners[key]
        strengths[key] = strength._replace(boosts=conversation_turns.boosts(prepared, turn.speaker, turn.created))
    return strengths


def _weighted_parts(kind: Kind, similarity: float | None, keywords: float) -> dict[str, float]:
    """Weigh meaning against keywords, as suits an item's kind. `keywords` is a share of the best passage's BM25."""
    meaning_share = _MEANING_SHARE.get(kind, _USUAL_MEANING_SHARE)
    if similarity is None:  # it is not embedded, so its keywords stand in, at a discount
        return {"keywords": (1 - meaning_share / 2) * keywords}
    return {"meaning": meaning_share * max(similarity, 0.0), "keywords": (1 - meaning_share) * keywords}


def _fuse(
    candidates: Candidates,
    strengths: Mapping[int, MatchStrength],
    bonuses: Mapping[int, Mapping[str, float]],
    bias: Mapping[str, float],
) -> list[Match]:
    """Give each passage one score, and rank them. `strengths` and `bonuses` are by passage key, and `bias` is by id."""
    owners = candidates.owners
    own_parts = _own_parts(candidates, strengths, bonuses)
    of_turns = {key: parts for key, parts in own_parts.items() if owners[key].speaker is not None}
    of_others = {key: parts for key, parts in own_parts.items() if key not in of_turns}
    parts_by_key = _with_threads(of_turns, strengths) | _with_items(candidates, of_others, strengths, bonuses)
    date_boosts = dated_items.boosts(candidates, of_others)

    matches = []
    for key, parts in parts_by_key.items():
        if key in bonuses:
            parts.update(bonuses[key])
        if key in candidates.unasked:
            parts["period"] = dated_items.part_for_period(candidates.prepared.query)
        boosts = {**strengths[key].boosts, **candidates.roles.boosts(owners[key], has_quotation="quotation" in parts)}
        if key in date_boosts:
            boosts["date"] = date_boosts[key]
        total = sum(parts.values()) * math.prod(boosts.values())
        match = Match(
            passage_key=key,
            owner=owners[key],
            score=1 - math.exp(-total),
            similarity=strengths[key].similarity,
            parts=parts,
            boosts=boosts,
        )
        matches.append(match.scaled("bias", bias.get(match.owner.id, 1)))
    return sorted(matches, key=lambda match: (-match.score, match.passage_key))


def _own_parts(
    candidates: Candidates, strengths: Mapping[int, MatchStrength], bonuses: Mapping[int, Mapping[str, float]]
) -> dict[int, Parts]:
    """Weigh each passage's meaning and keywords.

    A passage with no keyword, no bonus for an exact match and only a chance similarity is dropped.
    """
    bm25s = {key: strength.keywords for key, strength in strengths.items()}
    of_asked = [bm25 for key, bm25 in bm25s.items() if not candidates.roles.is_unasked_commit(candidates.owners[key])]
    best_bm25 = max(of_asked, default=0.0) or max(bm25s.values(), default=0.0) or 1.0
    parts_by_key = {}
    for key, strength in strengths.items():
        is_near = (strength.similarity or 0) >= NOISE
        if strength.keywords or is_near or key in bonuses or key in candidates.unasked:
            kind = candidates.owners[key].kind
            parts_by_key[key] = _weighted_parts(kind, strength.similarity, min(strength.keywords / best_bm25, 1))
    return parts_by_key


def _with_threads(own_parts: Mapping[int, Parts], strengths: Mapping[int, MatchStrength]) -> dict[int, Parts]:
    """Give each turn a share of the score of the best one in its conversation."""
    best_in_thread: dict[str, float] = defaultdict(float)
    for key, parts in own_parts.items():
        thread = strengths[key].thread
        best_in_thread[thread] = max(best_in_thread[thread], sum(parts.values()))

    parts_by_key = {}
    for key, parts in own_parts.items():
        thread = strengths[key].thread
        if thread:
            parts = _scaled(parts, 1 - _THREAD_SHARE)
            parts["thread"] = _THREAD_SHARE * best_in_thread[thread]
        parts_by_key[key] = parts
    return parts_by_key


def _with_items(
    candidates: Candidates,
    own_parts: Mapping[int, Parts],
    strengths: Mapping[int, MatchStrength],
    bonuses: Mapping[int, Mapping[str, float]],
) -> dict[int, Parts]:
    """Add to each passage's parts those of its item: all of its text, its name, and its further matching passages.

    An item's best passage gets them in full. The others get less, or one good file would fill a list of passages.
    """
    own_scores = {key: sum(parts.values()) for key, parts in own_parts.items()}
    totals = {key: score + sum(bonuses.get(key, {}).values()) for key, score in own_scores.items()}
    keys_by_item = defaultdict(list)
    for key in sorted(totals, key=lambda key: (-totals[key], key)):
        keys_by_item[candidates.owners[key].key].append(key)

    best_passages = [keys[0] for keys in keys_by_item.values()]
    similarities = {key: strengths[key].similarity for key in best_passages}
    wholes = whole_items.measure(candidates, best_passages, similarities)
    query = candidates.prepared.query
    names = NameMatcher(candidates.keywords.rarity_shares(query.terms if query.typed else ()))

    parts_by_key = {}
    for best, *further in keys_by_item.values():
        owner = candidates.owners[best]
        whole = sum(_whole_item_parts(owner.kind, wholes[best]).values())
        # An exact match is what was sought, whatever the rest of its item is about.
        if match_strength.is_exact(bonuses.get(best, {})):
            whole = max(whole, own_scores[best])
        item_share = _item_share(owner.size)
        item_parts = {"item": item_share * whole, "name": names.score(owner)}
        if further and owner.kind == "code" and owner.path:
            item_parts["passages"] = _further_score([own_scores[key] for key in further])
        parts_by_key[best] = _scaled(own_parts[best], 1 - item_share) | item_parts
        for key in further:
            share = (totals[key] / (totals[best] or 1)) ** 2
            parts_by_key[key] = _scaled(own_parts[key], 1 - item_share) | _scaled(item_parts, share)
    return parts_by_key


def _item_share(size: int) -> float:
    """Return how much of a passage's score comes from all of its item, which has `size` passages."""
    growth = (size - _SHORT_ITEM_SIZE) / (_FULL_ITEM_SIZE - _SHORT_ITEM_SIZE)
    return _ITEM_SHARE * min(max(growth, 0), 1)


def _whole_item_parts(kind: Kind, strength: whole_items.ItemStrength) -> Parts:
    """Weigh an item's meaning against its keywords. Without vectors, it is weighed as its passages are."""
    if strength.similarity is None:
        return _weighted_parts(kind, None, strength.keywords)
    return {
        "meaning": _MEANING_SHARE_OF_ITEMS * max(strength.similarity, 0.0),
        "keywords": (1 - _MEANING_SHARE_OF_ITEMS) * strength.keywords,
    }


def _further_score(scores: list[float]) -> float:
    """Return what a code file gains from these scores of its passages after the best."""
    gain = 0.0
    share = _FURTHER_PASSAGE_SHARE
    for score in scores:
        gain += share * score
        share *= _FURTHER_PASSAGE_DECAY
    return gain


def _scaled(parts: Parts, factor: float) -> Parts:
    return {name: factor * part for name, part in parts.items()}
