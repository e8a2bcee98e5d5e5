"""Figures about a whole ranking, by which a flow decides whether to trust it or search again."""

import math
from collections import Counter
from collections.abc import Sequence

from lorewell.core.types import Header, TagMap

_MOST_FACETS = 3


def margin(scores: Sequence[float]) -> float:
    """Measure how far the first hit leads the second: 0 for a tie or no hit, 1 when it is alone."""
    if not scores or not scores[0]:
        return 0.0
    if len(scores) == 1:
        return 1.0
    return (scores[0] - scores[1]) / scores[0]


def entropy(scores: Sequence[float]) -> float:
    """Measure how evenly the scores are spread: 0 when one hit has it all, 1 when all are equal."""
    total = sum(scores)
    if len(scores) < 2 or not total:
        return 0.0
    shares = [score / total for score in scores if score]
    return -sum(share * math.log(share) for share in shares) / math.log(len(scores))


def lineage(item_keys: Sequence[int]) -> tuple[float, int | None]:
    """Find the item that has the most of the top passages, given each passage's item.

    Returns its share of them and its key, or 0 and None if no item has two.
    """
    if not item_keys:
        return 0.0, None
    key, count = Counter(item_keys).most_common(1)[0]
    if count < 2:
        return 0.0, None
    return count / len(item_keys), key


def user_tags(item: Header) -> TagMap:
    """Return an item's tags, without its kind and without the system's own."""
    return {key: value for key, value in item.tag_map().items() if key != "kind" and not key.startswith("_")}


def facets(items: Sequence[Header]) -> list[dict[str, str]]:
    """List up to three tags that at least two of the items share, commonest first, each as it is first spelt."""
    counts: Counter[tuple[str, str]] = Counter()
    spellings: dict[tuple[str, str], str] = {}
    for item in items:
        for key, values in user_tags(item).items():
            if isinstance(values, str):
                values = [values]
            for value in values:
                counts[key, value.casefold()] += 1
                spellings.setdefault((key, value.casefold()), value)

    shared = []
    for (key, folded_value), count in counts.most_common(_MOST_FACETS):
        if count > 1:
            shared.append({key: spellings[key, folded_value]})
    return shared
