"""Gathering the passages that are worth scoring: the best by each method, among those that pass the filter."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import numpy as np

from lorewell.core.types import Filter
from lorewell.index.bm25 import KeywordScorer, as_keys
from lorewell.index.entries import name_term
from lorewell.providers.embedders.base import Floats
from lorewell.search.query import Query, phrase
from lorewell.search.role_factors import RoleFactors
from lorewell.store import Store
from lorewell.store.index.passages import Owner
from lorewell.store.index.postings import Keys
from lorewell.store.index.spaces import Space

NOISE = 0.3
"""Calibrated similarity below which a passage with none of the query's words is no match."""
_LEAST_DEPTH = 100
"""How many passages are taken from each index at first."""
_NARROW = 200
"""A filter that leaves at most this many times the depth goes into the indexes. A wider one sifts what they return."""


@dataclass(frozen=True)
class PreparedQuery:
    """A query that is ready for the indexes: parsed, and embedded if there is an embedder."""

    query: Query
    space: Space | None = None
    vector: Floats | None = None
    speakers: Collection[str] = ()
    """The speakers in conversations whom it names."""
    topic: "PreparedQuery | None" = None
    """The same without those names. People seldom say their own name, so it is no guide to what they said."""
    passage_vectors: Mapping[int, Floats] = field(default_factory=dict)
    """By key, the vectors that were made for this search, of passages that have none in the store."""
    quoted_passages: Mapping[str, list[int]] = field(default_factory=dict)
    """For some quoted parts, passages in which they start. A page break or a hyphen may hide those from the index."""


class Candidates:
    """The passages that one search has gathered from the indexes, all known by their keys."""

    def __init__(self, store: Store, prepared: PreparedQuery, where: Filter) -> None:
        self.store = store
        self.prepared = prepared
        self.owners: dict[int, Owner] = {}
        """The passages that pass the filter, each with its item. The three fields below may hold others too."""
        self.quoted: dict[str, list[int]] = {}
        """For each quoted part of the query, the passages that have it."""
        self.phrases: dict[str, list[int]] = {}
        """For each of its unquoted phrases, the passages that have it."""
        self.defining: list[int] = []
        """The passages that define a function or class which it names."""
        self.unasked: set[int] = set()
        """The passages that are hits even if they match in no other way."""
        self.where = where
        self.roles = RoleFactors(prepared.query.text, where.kinds)

        self._checked_keys: set[int] = set()
        self._name_terms = [name_term(name) for name in prepared.query.names]
        if where.admits_commits and self.roles.asks_for_history:  # a commit knows a method without its class
            self._name_terms += [name_term(name.rpartition(".")[2]) for name in prepared.query.names if "." in name]
        self._queries = [prepared]
        if prepared.topic:
            self._queries.append(prepared.topic)
        self._raw_similarities: dict[Query, dict[int, float]] = {each.query: {} for each in self._queries}

        terms = list(self._name_terms)
        for each in self._queries:
            terms += each.query.terms
        self.keywords = KeywordScorer(store, terms, prepared.query.own_stems + prepared.query.joined_forms)

    def gather(self, count: int, *, per_item: bool) -> None:
        """Go deeper into the indexes until each has given enough passages that pass the filter, or has no more.

        `count` is how many results are wanted: items if `per_item`, and otherwise passages.
        """
        first_depth = max(_LEAST_DEPTH, 4 * count)
        depth = first_depth
        allowed_keys = None
        filter_may_be_narrow = self.where.highly_selective
        while True:
            if allowed_keys is None and filter_may_be_narrow:
                allowed_keys = self._keys_within_filter(_NARROW * depth)
            rankings = self._rankings(depth, allowed_keys)
            self.admit(set().union(*rankings))
            unfinished = [ranking for ranking in rankings if len(ranking) >= depth]
            # Tests and the like rank lower, so it is worth one more step to look for other hits behind them.
            counts_lowered = depth > first_depth
            results = [self._results_in(each, per_item=per_item, counts_lowered=counts_lowered) for each in unfinished]
            if all(number >= 2 * count for number in results):
                return
            depth *= 4
            filter_may_be_narrow = self.where.selective or self.store.caller.projects is not None

    def gather_among(self, keys: Collection[int]) -> None:
        """Add the best of these passages by keywords and by meaning."""
        if keys:
            self.admit(set().union(*self._rankings_by_likeness(_LEAST_DEPTH, np.sort(as_keys(keys)))))

    def admit(self, keys: Collection[int]) -> None:
        """Add to `owners` those of these passages that pass the filter."""
        unchecked = set(keys) - self._checked_keys
        if unchecked:
            self.owners |= self.store.passages.owners(unchecked, self.where)
            self._checked_keys |= unchecked

    def similarities(self, prepared: PreparedQuery, keys: Collection[int]) -> dict[int, float]:
        """Return the calibrated similarity to a query of each of these passages that has a vector."""
        if prepared.space is None or prepared.vector is None:
            return {}
        known = self._raw_similarities[prepared.query]
        unknown = set(keys) - known.keys()
        if unknown:
            known |= self.store.vectors.similarities(prepared.space, prepared.vector, unknown)
            for key in unknown & prepared.passage_vectors.keys():
                known[key] = float(prepared.passage_vectors[key] @ prepared.vector)
        return {key: prepared.space.calibrated(known[key]) for key in keys if key in known}

    def vectors(self, keys: Collection[int]) -> tuple[list[int], Floats]:
        """Return those of these passages that have a vector, and a matrix with a row for each."""
        assert self.prepared.space is not None
        found_keys, matrix = self.store.vectors.load(self.prepared.space, keys)
        made_keys = [key for key in self.prepared.passage_vectors if key in keys]
        if not made_keys:
            return found_keys, matrix
        return found_keys + made_keys, np.vstack([matrix, *(self.prepared.passage_vectors[key] for key in made_keys)])

    def _keys_within_filter(self, limit: int) -> Keys | None:
        """Return sorted keys that include every passage which passes the filter, or None if they are too many."""
        keys = self.store.passages.within(self.where, limit)
        if keys is None:
            return None
        return np.sort(as_keys(keys))

    def _results_in(self, ranking: list[int], *, per_item: bool, counts_lowered: bool) -> int:
        """Count the results that a ranking could fill, after the filter, with or without those of a lowered role."""
        passing = {key for key in ranking if key in self.owners}
        if not counts_lowered:
            passing = {key for key in passing if not self.roles.lowering_role(self.owners[key])}
        if per_item:
            return len({self.owners[key].key for key in passing})
        return len(passing)

    def _rankings(self, depth: int, among: Keys | None) -> list[list[int]]:
        """Ask each method for its best `depth` passages: quotations, phrases, definitions, keywords and meaning."""
        query = self.prepared.query
        for quotation in query.quoted:
            in_a_row = self.keywords.with_phrase(phrase(quotation), depth, among, thorough=True)
            self.quoted[quotation] = list(dict.fromkeys([*in_a_row, *self.prepared.quoted_passages.get(quotation, [])]))
        for terms in query.phrases:
            self.phrases[terms] = self.keywords.with_phrase(terms, depth, among, thorough=False)
        if self._name_terms:
            self.defining = self.keywords.best(self._name_terms, depth, among)

        exact = [*self.quoted.values(), *self.phrases.values(), self.defining]
        return exact + self._rankings_by_likeness(depth, among)

    def _rankings_by_likeness(self, depth: int, among: Keys | None) -> list[list[int]]:
        """Ask for the best `depth` passages by keywords, and by meaning."""
        rankings = []
        for prepared in self._queries:
            rankings.append(self.keywords.best(prepared.query.terms, depth, among))
            if prepared.space and prepared.vector is not None:
                nearest = self.store.vectors.nearest(prepared.space, prepared.vector, depth, among)
                self._raw_similarities[prepared.query] |= nearest
                rankings.append([key for key, value in nearest.items() if prepared.space.calibrated(value) >= NOISE])
        return rankings
