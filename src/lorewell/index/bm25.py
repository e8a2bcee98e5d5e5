"""One search's use of the keyword index: BM25 scores, and the passages that have a phrase."""

import math
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lorewell.providers.embedders.base import Floats
from lorewell.store import Store
from lorewell.store.index.postings import COUNTS, LENGTHS, Keys, counts_of

# BM25's usual constants: how soon repeats of a term stop counting, and how much a passage's length counts against it.
_K1 = 1.2
_B = 0.75
_SATURATION_PER_PASSAGE = 0.18
"""In a text of several passages, a term needs this share more uses for each further one to count as much."""

_PASSAGES_CHECKED_AT_ONCE = 400
_TINY_SCORE = np.finfo(np.float32).tiny


class _TermWeights(NamedTuple):
    """The passages that have one term, in order of key, and what the term adds to the BM25 of each."""

    keys: Keys
    weights: Floats
    shapes: NDArray[np.integer]
    rarity: float


class KeywordScorer:
    """The BM25 weights of some terms. It keeps what it has read, so use it within one snapshot.

    Where a method takes `among`, that is a sorted array of the passage keys to consider, or None for all.
    `own_stems` pairs some terms with stems of other languages. A passage with such a stem counts as having the term.
    """

    def __init__(self, store: Store, terms: Collection[str], own_stems: Collection[tuple[str, str]] = ()) -> None:
        self._index = store.keywords
        self._own_stems = own_stems
        totals = self._index.totals()
        self._passage_count = totals.passages
        mean_length = max(totals.terms / max(totals.passages, 1), 1)
        # The index stores a term's count and its passage's length in one number, which is a place in this table.
        saturation = COUNTS + _K1 * (1 - _B + _B * LENGTHS / mean_length)
        self._weight_table = (COUNTS * (_K1 + 1) / saturation).ravel()
        self._mean_length = mean_length
        self._terms: dict[str, _TermWeights] = {}
        self._read(terms)

    def best(self, terms: Sequence[str], limit: int, among: Keys | None) -> list[int]:
        """List the keys of the passages with the highest BM25 for some terms, best first."""
        if among is not None:
            return _top(among, self.weights(terms, among).sum(axis=0), limit)
        present = [self._terms[term] for term in terms if len(self._terms[term].keys)]
        highest_key = max((term.keys[-1] for term in present), default=-1)
        score_by_key = np.zeros(highest_key + 1, np.float32)
        for term in present:
            np.add.at(score_by_key, term.keys, term.weights)
        # The best of the passages that have one rare term are a bar that all of the best must reach.
        bar = _TINY_SCORE
        with_enough = [term.keys for term in present if len(term.keys) >= limit]
        if with_enough:
            bar = np.partition(score_by_key[min(with_enough, key=len)], -limit)[-limit]
        keys = np.flatnonzero(score_by_key >= bar)
        return _top(keys, score_by_key[keys], limit)

    def weights(self, terms: Sequence[str], keys: Keys) -> Floats:
        """Return a table of what each term, a row, adds to the BM25 of each of these passages, a column."""
        table = np.zeros((len(terms), len(keys)), np.float32)
        for row, term in enumerate(terms):
            having, weights, _, _ = self._terms[term]
            if len(having):
                places = _places_in(having, keys)
                table[row] = np.where(having[places] == keys, weights[places], 0)
        return table

    def of_groups(self, terms: Sequence[str], keys: Keys, starts: Sequence[int], lengths: Floats) -> Floats:
        """Return the BM25 of some groups of passages, each taken as one text of a given length, or 0 if unknown.

        The groups follow each other in `keys`, and begin at `starts`.
        """
        sizes = np.diff([*starts, len(keys)])
        passage_lengths = np.where(lengths > 0, lengths / sizes, self._mean_length)
        saturation = _K1 * (1 - _B + _B * passage_lengths / self._mean_length)
        saturation *= 1 + _SATURATION_PER_PASSAGE * (sizes - 1)
        scores = np.zeros(len(starts), np.float32)
        for term in terms:
            having, _, shapes, rarity = self._terms[term]
            if len(having):
                places = _places_in(having, keys)
                in_passages = np.where(having[places] == keys, counts_of(shapes[places]), 0)
                counts = np.add.reduceat(in_passages, starts)
                scores += rarity * counts / (counts + saturation)
        return scores

    def rarity_shares(self, terms: Sequence[str]) -> dict[str, float]:
        """Return each term's share of the rarity of them all. One that no passage has counts for nothing."""
        rarities = {term: self._terms[term].rarity if len(self._terms[term].keys) else 0 for term in terms}
        total = sum(rarities.values()) or 1
        return {term: rarity / total for term, rarity in rarities.items()}

    def with_phrase(self, phrase: str, limit: int, among: Keys | None, *, thorough: bool) -> list[int]:
        """List the best passages that have the terms of `phrase` in a row.

        The index does not know where in a passage a term stands, so the passages that have all of the terms are read
        and checked, best first. Unless `thorough`, that stops after about `limit` of them.
        """
        phrase_terms = list(dict.fromkeys(phrase.split()))
        terms = [term for term in phrase_terms if term in self._terms]
        if not terms:  # it is all stop words, which the query left out
            terms = self._read(phrase_terms)
        keys = self._with_all(terms, among)
        scores = self.weights(terms, keys).sum(axis=0)
        likeliest = keys[np.argsort(-scores, kind="stable")]

        most_checked = len(likeliest) if thorough else min(len(likeliest), limit)
        found: list[int] = []
        for start in range(0, most_checked, _PASSAGES_CHECKED_AT_ONCE):
            batch = likeliest[start : start + _PASSAGES_CHECKED_AT_ONCE].tolist()
            stored = self._index.of(batch)
            for key in batch:
                if key in stored and f" {phrase} " in f" {stored[key].head} | {stored[key].body} ":
                    found.append(key)
            if len(found) >= limit:
                break
        return found[:limit]

    def _with_all(self, terms: Sequence[str], among: Keys | None) -> Keys:
        """Return the keys of the passages that have every one of these terms."""
        key_lists = [self._terms[term].keys for term in terms]
        if among is not None:
            key_lists.append(among)
        keys, *longer_lists = sorted(key_lists, key=len)
        for others in longer_lists:
            keys = keys[others[_places_in(others, keys)] == keys]
        return keys

    def _read(self, terms: Iterable[str]) -> list[str]:
        """Load and weigh the postings of some terms, and return those terms."""
        wanted = list(dict.fromkeys(terms))
        own_stems = [(term, stem) for term, stem in self._own_stems if term in wanted]
        postings = self._index.postings({*wanted, *(stem for _, stem in own_stems)})
        for term, stem in own_stems:
            postings[term] = postings[term].joined(postings[stem])

        for term in wanted:
            keys, shapes = postings[term]
            without_it = max(self._passage_count - len(keys) + 0.5, 0.5)
            rarity = math.log(1 + without_it / (len(keys) + 0.5))
            weights = self._weight_table.take(shapes) * np.float32(rarity)
            self._terms[term] = _TermWeights(keys=keys, weights=weights, shapes=shapes, rarity=rarity)
        return wanted


def as_keys(keys: Collection[int]) -> Keys:
    """Turn passage keys into an array, in the same order."""
    return np.fromiter(keys, np.int64, len(keys))


def _places_in(sorted_keys: Keys, keys: Keys) -> Keys:
    """Find each key's place in a sorted array. A key that is not there gets the place of some other."""
    places: Keys = np.minimum(np.searchsorted(sorted_keys, keys), len(sorted_keys) - 1)
    return places


def _top(keys: Keys, scores: Floats, limit: int) -> list[int]:
    """List the keys with the highest scores above 0, best first. Of equals, the oldest comes first."""
    lowest_kept = 0
    if len(scores) > limit:
        lowest_kept = np.partition(scores, -limit)[-limit]
    places = np.flatnonzero((scores >= lowest_kept) & (scores > 0))
    best_places = places[np.argsort(-scores[places], kind="stable")[:limit]]
    return list(keys[best_places].tolist())
