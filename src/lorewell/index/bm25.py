"""One search's use of the keyword index: BM25, phrases and names."""

import math
from collections.abc import Collection, Iterable, Sequence

import numpy as np

from lorewell.providers.embedders.base import Floats
from lorewell.store import Store
from lorewell.store.index.postings import COUNTS, LENGTHS, Keys

_K1, _B = 1.2, 0.75
_VERIFIED_AT_ONCE = 400


class KeywordScorer:
    """Keeps what it has read, so it lasts for one snapshot. `among` is always sorted."""

    def __init__(self, store: Store, terms: Collection[str]) -> None:
        self._index = store.keywords
        totals = self._index.totals()
        self._size = totals.passages
        usual = max(totals.terms / max(totals.passages, 1), 1)
        self._table = (COUNTS * (_K1 + 1) / (COUNTS + _K1 * (1 - _B + _B * LENGTHS / usual))).ravel()
        self._weights: dict[str, tuple[Keys, Floats]] = {}
        self._read(terms)

    def best(self, terms: Sequence[str], limit: int, among: Keys | None) -> list[int]:
        """The passages with the highest BM25."""
        if among is not None:
            return _top(among, self.weights(terms, among).sum(axis=0), limit)
        found = [self._weights[term] for term in terms if len(self._weights[term][0])]
        scores = np.zeros(max((keys[-1] + 1 for keys, _ in found), default=0), np.float32)
        for keys, weights in found:
            scores[keys] += weights
        keys = np.flatnonzero(scores > 0)
        return _top(keys, scores[keys], limit)

    def weights(self, terms: Sequence[str], keys: Keys) -> Floats:
        """What each term, a row, adds to the BM25 of each passage, a column."""
        table = np.zeros((len(terms), len(keys)), np.float32)
        for row, (held, weights) in zip(table, map(self._weights.__getitem__, terms), strict=True):
            if len(held):
                places = np.minimum(np.searchsorted(held, keys), len(held) - 1)
                row[:] = weights[places] * (held[places] == keys)
        return table

    def holding(self, phrase: str, limit: int, among: Keys | None, *, thorough: bool) -> list[int]:
        """The best passages that have these terms in a row. Unless `thorough`, only the likeliest are checked."""
        own = list(dict.fromkeys(phrase.split()))
        terms = [term for term in own if term in self._weights] or self._read(own)
        lists = [self._weights[term][0] for term in terms]
        keys, *others = sorted(lists if among is None else [*lists, among], key=len)
        for held in others:
            keys = keys[held[np.minimum(np.searchsorted(held, keys), len(held) - 1)] == keys]
        likeliest = keys[np.argsort(-self.weights(terms, keys).sum(axis=0), kind="stable")]
        found, wanted = list[int](), f" {phrase} "
        for start in range(0, len(likeliest) if thorough else min(len(likeliest), limit), _VERIFIED_AT_ONCE):
            batch = likeliest[start : start + _VERIFIED_AT_ONCE].tolist()
            stored = self._index.of(batch)
            found += [key for key in batch if key in stored and wanted in f" {stored[key].head} | {stored[key].body} "]
            if len(found) >= limit:
                break
        return found[:limit]

    def _read(self, terms: Iterable[str]) -> list[str]:
        found = self._index.postings(set(terms))
        for term, (keys, shapes) in found.items():
            rarity = math.log(1 + max(self._size - len(keys) + 0.5, 0.5) / (len(keys) + 0.5))
            self._weights[term] = keys, self._table[shapes] * np.float32(rarity)
        return list(found)


def as_keys(keys: Collection[int]) -> Keys:
    return np.fromiter(keys, np.int64, len(keys))


def _top(keys: Keys, scores: Floats, limit: int) -> list[int]:
    """Best first. Of equals, the oldest."""
    least = np.partition(scores, -limit)[-limit] if len(scores) > limit else 0
    chosen = np.flatnonzero((scores >= least) & (scores > 0))
    return list(keys[chosen[np.argsort(-scores[chosen], kind="stable")[:limit]]].tolist())
