"""Searching among the rules in force. There are few, and the starter set is in no index, so each is scored here."""

from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from lorewell.core.errors import ProviderError
from lorewell.core.types import MARKDOWN, STANDARD_PREFIX, Location
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.registry import Context
from lorewell.search import excerpts
from lorewell.search.listing import PassageHit
from lorewell.search.relevance import is_relevant
from lorewell.search.request import SearchRequest
from lorewell.search.scoring import score_of
from lorewell.standards.rules import rulebook
from lorewell.standards.rules.records import Standard

_gist_vectors: WeakKeyDictionary[Embedder, dict[str, Floats]] = WeakKeyDictionary()
"""For each embedder, the vector of every rule's gist that it has embedded."""


class ScoredRule(NamedTuple):
    """A rule, and how well it fits a search."""

    score: float
    rule: Standard


def ranked(request: SearchRequest, rules: Sequence[Standard]) -> list[ScoredRule]:
    """Return those of the rules that bear on a search, best first."""
    terms = request.prepared.query.terms
    scored = []
    for rule, similarity in zip(rules, similarities(request, rules), strict=True):
        searchable = " ".join([rule.gist, rule.domain, *rule.action_types, rule.message])
        coverage = len(excerpts.matched(searchable, terms)) / max(len(terms), 1)
        if is_relevant(similarity, coverage):
            scored.append(ScoredRule(score=score_of("standards", similarity, coverage), rule=rule))
    return sorted(scored, key=lambda each: -each.score)


def rule_hits(
    context: Context, request: SearchRequest, project: str | None, domain: str | None = None, *, stored: bool
) -> list[PassageHit]:
    """Return the rules in force that bear on a search, as hits, best first.

    Unless `stored`, the rules in documents and decisions are left out, since the search itself finds those.
    """
    rules = []
    for rule in rulebook.in_force(context, project):
        is_in_domain = domain is None or rule.domain == domain
        if is_in_domain and (stored or rule.source.startswith(STANDARD_PREFIX)):
            rules.append(rule)
    return [_as_hit(scored) for scored in ranked(request, rules)]


def with_rules(
    context: Context, request: SearchRequest, hits: list[PassageHit], *, project: str | None, limit: int
) -> list[PassageHit]:
    """Merge into a search's hits the rules that bear on it and are not in the index, and keep the best `limit`."""
    merged = hits + rule_hits(context, request, project, stored=False)
    return sorted(merged, key=lambda hit: -hit.score)[:limit]


def _as_hit(scored: ScoredRule) -> PassageHit:
    rule = scored.rule
    return PassageHit(
        id=STANDARD_PREFIX + rule.id,
        content=rule.gist,
        source=STANDARD_PREFIX + rule.id,
        location=Location(start_line=1, end_line=rule.text.count("\n") + 1),
        score=round(scored.score, 6),
        index_type="standards",
        title=rule.title,
        content_type=MARKDOWN,
        outdated=None,
        superseded_by=None,
        stale=[],
    )


def similarities(request: SearchRequest, rules: Sequence[Standard]) -> list[float | None]:
    """Return how near each rule is to the query in meaning. All are None if either cannot be embedded."""
    embedder = request.embedder
    space = request.prepared.space
    query_vector = request.prepared.vector
    if embedder is None or space is None or query_vector is None:
        return [None] * len(rules)

    vectors = _gist_vectors.setdefault(embedder, {})
    # A vector of another length is from before the embedder's server changed its model.
    unembedded = [rule.gist for rule in rules if len(vectors.get(rule.gist, ())) != len(query_vector)]
    if unembedded:
        try:
            vectors.update(zip(unembedded, embedder.passages(unembedded), strict=True))
        except ProviderError:
            return [None] * len(rules)
    return [space.calibrated(float(np.dot(vectors[rule.gist], query_vector))) for rule in rules]
