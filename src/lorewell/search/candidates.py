"""Gathering the passages that are worth scoring: the best by each method, among those that pass the filter."""

from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from lorewell.core.types import Filter
from lorewell.index.bm25 import KeywordScorer, as_keys
from lorewell.index.entries import name_term
from lorewell.providers.embedders.base import Floats
from lorewell.search.query import Query, phrase
from lorewell.store import Store
from lorewell.store.index.passages import Owner
from lorewell.store.index.postings import Keys
from lorewell.store.index.spaces import Space

NOISE = 0.3
"""Calibrated similarity below which a passage with none of the query's words is no match."""
_DEPTH = 100
_NARROW = 200
"""A filter that leaves at most this many times the depth goes into the indexes. A wider one sifts what they return."""


@dataclass(frozen=True)
class Probe:
    """A query, with its vector if there is one."""

    query: Query
    space: Space | None = None
    vector: Floats | None = None
    speakers: Collection[str] = ()
    """The speakers in conversations whom it names."""
    topic: "Probe | None" = None
    """The same without those names. People seldom say their own name, so it is no guide to what they said."""


@dataclass
class Candidates:
    store: Store
    probe: Probe
    where: Filter
    owners: dict[int, Owner] = field(default_factory=dict)
    quoted: dict[str, list[int]] = field(default_factory=dict)
    phrases: dict[str, list[int]] = field(default_factory=dict)
    defining: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._probes = [self.probe, *filter(None, [self.probe.topic])]
        self._names = [name_term(name) for name in self.probe.query.names]
        self._similarities: dict[Query, dict[int, float]] = {probe.query: {} for probe in self._probes}
        self._sifted: set[int] = set()
        self.lexicon = KeywordScorer(
            self.store, [*self._names, *(term for p in self._probes for term in p.query.terms)]
        )

    def gather(self, count: int, *, per_item: bool) -> None:
        """Go deeper into the indexes until each has given enough passages that pass the filter, or has no more."""
        depth, among, narrow = max(_DEPTH, 4 * count), None, self.where.highly_selective
        while True:
            if (
                among is None
                and narrow
                and (keys := self.store.passages.within(self.where, _NARROW * depth)) is not None
            ):
                among = np.sort(as_keys(keys))
            lists = self._lists(depth, among)
            self.admit({key for keys in lists for key in keys})
            places = (
                {self.owners[key].key if per_item else key for key in keys if key in self.owners}
                for keys in lists
                if len(keys) >= depth
            )
            if all(len(filled) >= 2 * count for filled in places):
                return
            depth, narrow = 4 * depth, self.where.selective or self.store.caller.projects is not None

    def admit(self, keys: Collection[int]) -> None:
        """Take in those of these passages that pass the filter."""
        if unknown := set(keys) - self._sifted:
            self.owners |= self.store.passages.owners(unknown, self.where)
            self._sifted |= unknown

    def similarities(self, probe: Probe, keys: Collection[int]) -> dict[int, float]:
        """Calibrated, for those of these passages that have a vector."""
        if probe.space is None or probe.vector is None:
            return {}
        known = self._similarities[probe.query]
        if unknown := set(keys) - known.keys():
            known |= self.store.vectors.similarities(probe.space, probe.vector, unknown)
        return {key: probe.space.calibrated(known[key]) for key in keys if key in known}

    def _lists(self, depth: int, among: Keys | None) -> list[list[int]]:
        query, lexicon = self.probe.query, self.lexicon
        self.quoted = {text: lexicon.holding(phrase(text), depth, among, thorough=True) for text in query.quoted}
        self.phrases = {terms: lexicon.holding(terms, depth, among, thorough=False) for terms in query.phrases}
        self.defining = lexicon.best(self._names, depth, among) if self._names else []
        lists = [*self.quoted.values(), *self.phrases.values(), self.defining]
        for probe in self._probes:
            lists.append(lexicon.best(probe.query.terms, depth, among))
            if (space := probe.space) and probe.vector is not None:
                nearest = self.store.vectors.nearest(space, probe.vector, depth, among)
                self._similarities[probe.query] |= nearest
                lists.append([key for key, value in nearest.items() if space.calibrated(value) >= NOISE])
        return lists
