"""How well a whole item matches a query: all of its words, and the mean of its passages' vectors.

A file that is about a subject throughout is a better answer than one that mentions it once, even if in better words.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from lorewell.index.bm25 import as_keys
from lorewell.search.candidates import Candidates
from lorewell.store.index.postings import Keys

_ITEMS_COMPARED = 50
"""So many of the best items have their vectors read. The others' similarity is estimated from their best passage."""
_ESTIMATED_SIMILARITY = 0.8
_PASSAGES_SAMPLED = 40


class ItemStrength(NamedTuple):
    """How well all of one item matches a query."""

    similarity: float | None
    """Calibrated; None without a vector."""
    keywords: float
    """Its BM25, as a share of the best item's."""


def measure(
    candidates: Candidates, best_passages: Sequence[int], similarities: Mapping[int, float | None]
) -> dict[int, ItemStrength]:
    """Measure some items, each given by the key of its best passage, best first. The result has the same keys.

    `similarities` are those passages' own. An item that waits to be indexed again is measured by that passage alone.
    """
    if not best_passages:
        return {}
    passages_by_item = _passages_of_items(candidates, best_passages)
    keywords = _keyword_shares(candidates, best_passages, passages_by_item)

    compared = {key: passages_by_item[key] for key in best_passages[:_ITEMS_COMPARED] if key in passages_by_item}
    of_whole_items = _similarities_of_means(candidates, compared)
    strengths = {}
    for key, share in zip(best_passages, keywords, strict=True):
        similarity = of_whole_items.get(key, similarities[key])
        if similarity is not None and key in passages_by_item and key not in of_whole_items:
            similarity *= _ESTIMATED_SIMILARITY
        strengths[key] = ItemStrength(similarity=similarity, keywords=share)
    return strengths


def _passages_of_items(candidates: Candidates, best_passages: Sequence[int]) -> dict[int, Keys]:
    """Find all the passages of those items that have more than one, by the key of the best."""
    owners = {key: candidates.owners[key] for key in best_passages if candidates.owners[key].size > 1}
    lists = candidates.store.profiles.passage_lists({owner.key for owner in owners.values()})
    return {key: lists[owner.key, owner.variant].keys for key, owner in owners.items()}


def _keyword_shares(
    candidates: Candidates, best_passages: Sequence[int], passages_by_item: Mapping[int, Keys]
) -> list[float]:
    """Work out each item's BM25 as if it were one text, as a share of the highest."""
    keys: list[int] = []
    starts = []
    for key in best_passages:
        starts.append(len(keys))
        keys += passages_by_item[key].tolist() if key in passages_by_item else [key]

    lengths = np.array([candidates.owners[key].length for key in best_passages], np.float32)
    scores = candidates.keywords.of_groups(candidates.prepared.query.terms, as_keys(keys), starts, lengths)
    is_asked = [not candidates.roles.is_unasked_commit(candidates.owners[key]) for key in best_passages]
    highest = scores[is_asked].max(initial=0) or scores.max() or 1
    return list(np.minimum(scores / highest, 1).tolist())


def _similarities_of_means(candidates: Candidates, passages_by_item: Mapping[int, Keys]) -> dict[int, float]:
    """Compare the query with the mean of each item's vectors, or of a sample that is spread over a long item."""
    space = candidates.prepared.space
    query_vector = candidates.prepared.vector
    if space is None or query_vector is None or not passages_by_item:
        return {}
    item_of_passage = {}
    for best, keys in passages_by_item.items():
        step = math.ceil(len(keys) / _PASSAGES_SAMPLED)
        item_of_passage.update(dict.fromkeys([best, *keys[::step].tolist()], best))

    found_keys, matrix = candidates.vectors(item_of_passage)
    items = as_keys([item_of_passage[key] for key in found_keys])
    similarities = {}
    for best in np.unique(items).tolist():
        total = matrix[items == best].sum(axis=0)
        cosine = float(total @ query_vector) / max(float(np.linalg.norm(total)), 1e-12)
        similarities[best] = space.calibrated(cosine)
    return similarities
