"""Ranking passages: scores from meaning, keywords and exact matches, fused into one."""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from lorewell.providers.embedder import Floats
from lorewell.search.indexing import name_term
from lorewell.search.query import Query, phrase
from lorewell.store import Store
from lorewell.store.passages import Owner
from lorewell.store.vectors import Space
from lorewell.types import Filter, Kind

# Meaning's share of the fused score. People ask about code in words that it does not contain, while the turns of
# a conversation are too short and too much alike for their vectors to tell them apart.
_MEANING_SHARE: dict[Kind, float] = {"code": 0.85, "conversation": 0.35}
_USUAL_MEANING_SHARE = 0.65

# What exact matches add to a fused score, which is about 1 for a good hit.
_NAME_ALONE = 1.5
_NAME_AMONG_WORDS = 0.4
_QUOTED = 1.0
_TERM_IN_A_ROW = 0.15
_AS_TYPED = 0.4

_SUPERSEDED = 0.9
_LONGEST_SUCCESSION = 20

_NOISE = 0.3
"""Calibrated similarity below which a passage with none of the query's words is no match."""
_NARROW = 10_000
"""A filter that leaves at most this many passages goes into the indexes. A wider one sifts what they return."""
_DEPTH = 200
_MOST_BOOSTED = 2_000


@dataclass(frozen=True)
class Probe:
    """A query, with its vector if there is one."""

    query: Query
    space: Space | None = None
    vector: Floats | None = None


@dataclass(frozen=True)
class Match:
    passage_key: int
    owner: Owner
    score: float
    similarity: float | None
    """Calibrated; None without a vector."""
    keywords: float
    """BM25, as a share of the best passage's."""
    exact: float


@dataclass(frozen=True)
class _Candidates:
    """The best passages by each method."""

    keywords: dict[int, float]
    nearest: dict[int, float]
    quoted: dict[str, Collection[int]]
    phrases: dict[str, Collection[int]]
    names: Collection[int]

    def lists(self) -> list[Collection[int]]:
        return [self.keywords, self.nearest, *self.quoted.values(), *self.phrases.values(), self.names]


def rank(
    store: Store, probe: Probe, where: Filter, bias: Mapping[str, float], count: int, *, per_item: bool
) -> list[Match]:
    """Matching passages, best first: enough to fill `count` places, with one item to a place if `per_item`."""
    found, owners = _gather(store, probe, where, count, per_item)
    if boosted := tuple(id for id, factor in bias.items() if factor > 1):
        owners |= store.passages.owners(store.passages.keys(replace(where, ids=boosted), _MOST_BOOSTED), where)

    # A passage that one method found needs the other's score too.
    keywords, similarities = found.keywords, found.nearest
    if len(keywords) >= _DEPTH:
        keywords = keywords | store.keywords.best(probe.query.terms, len(owners), owners.keys() - keywords.keys())
    if probe.space and probe.vector is not None:
        rest = store.vectors.similarities(probe.space, probe.vector, owners.keys() - similarities.keys())
        similarities = {key: probe.space.calibrated(value) for key, value in (similarities | rest).items()}
    best = max((keywords.get(key, 0.0) for key in owners), default=0.0) or 1.0
    exact = _exact(store, probe.query, found, owners)

    matches = []
    for key, owner in owners.items():
        similarity, lexical = similarities.get(key), keywords.get(key, 0.0) / best
        if key in keywords or key in exact or (similarity or 0) >= _NOISE:
            score = score_of(owner.kind, similarity, lexical, exact.get(key, 0.0)) * bias.get(owner.id, 1.0)
            matches.append(Match(key, owner, score, similarity, lexical, exact.get(key, 0.0)))
    return sorted(matches, key=lambda match: (-match.score, match.passage_key))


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
    scaled = [replace(m, score=m.score * lowered[m.owner.key] / (best[m.owner.key] or 1)) for m in matches]
    return sorted(scaled, key=lambda match: -match.score)


def is_relevant(similarity: float | None, coverage: float) -> bool:
    """By absolute evidence: calibrated similarity, and the share of the query's terms that are matched."""
    return coverage >= 0.5 if similarity is None else coverage == 1 or similarity + 0.4 * coverage >= 0.7


def score_of(kind: Kind, similarity: float | None, keywords: float, exact: float = 0.0) -> float:
    """The fused score, mapped into 0..1."""
    share = _MEANING_SHARE.get(kind, _USUAL_MEANING_SHARE)
    if similarity is None:  # not embedded: its keywords stand in, at a discount
        similarity = keywords / 2
    return 1 - math.exp(-(share * max(similarity, 0.0) + (1 - share) * keywords + exact))


def _gather(
    store: Store, probe: Probe, where: Filter, count: int, per_item: bool
) -> tuple[_Candidates, dict[int, Owner]]:
    """Go deeper into the indexes until each has given enough passages that pass the filter, or has no more."""
    among = store.passages.keys(where, _NARROW + 1) if where.selective else None
    if among is not None and len(among) > _NARROW:
        among = None
    depth = max(_DEPTH, 4 * count)
    while True:
        found = _candidates(store, probe, depth, among)
        owners = store.passages.owners({key for keys in found.lists() for key in keys}, where)
        if all(
            len(keys) < depth
            or len({owners[key].key if per_item else key for key in keys if key in owners}) >= 2 * count
            for keys in found.lists()
        ):
            return found, owners
        depth *= 4


def _candidates(store: Store, probe: Probe, depth: int, among: Collection[int] | None) -> _Candidates:
    query, space, nearest = probe.query, probe.space, {}
    if space and probe.vector is not None:
        scored = store.vectors.nearest(space, probe.vector, depth, among)
        nearest = {key: value for key, value in scored.items() if space.calibrated(value) >= _NOISE}
    return _Candidates(
        keywords=store.keywords.best(query.terms, depth, among),
        nearest=nearest,
        quoted={text: store.keywords.best([phrase(text)], depth, among) for text in query.quoted},
        phrases={terms: store.keywords.best([terms], depth, among) for terms in query.phrases},
        names=store.keywords.defining([name_term(name) for name in query.names], depth, among),
    )


def _exact(store: Store, query: Query, found: _Candidates, owners: Mapping[int, Owner]) -> dict[int, float]:
    """The index ignores case, punctuation and word endings; a passage that has them as typed too gains more."""
    to_read = {key for keys in (*found.quoted.values(), found.names) for key in keys if key in owners}
    passages = store.passages.load(to_read) if to_read else {}
    gains: dict[int, float] = defaultdict(float)
    for terms, keys in found.phrases.items():
        for key in keys:
            gains[key] = min(gains[key] + _TERM_IN_A_ROW * max(terms.count(" "), 1), _QUOTED)
    for text, keys in found.quoted.items():
        for key in passages.keys() & keys:
            as_typed = " ".join(text.split()) in " ".join(passages[key].text.split())
            gains[key] += (_QUOTED + _AS_TYPED * as_typed) / len(found.quoted)
    for key in passages.keys() & found.names:
        as_typed = any(f".{name}".endswith(f".{asked}") for name in passages[key].names for asked in query.names)
        gains[key] += (_NAME_ALONE if query.is_name else _NAME_AMONG_WORDS) * (1 if as_typed else 0.25)
    return gains
