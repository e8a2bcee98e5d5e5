"""Figures about a whole ranking, by which a flow decides whether to trust it or search again."""

import math
from collections import Counter
from collections.abc import Sequence

from lorewell.core.types import Header, TagMap


def margin(scores: Sequence[float]) -> float:
    """How far the first hit leads the second: 0 for a tie or no hit, 1 when it is alone."""
    if not scores or not scores[0]:
        return 0.0
    return (scores[0] - scores[1]) / scores[0] if len(scores) > 1 else 1.0


def entropy(scores: Sequence[float]) -> float:
    """How evenly the scores are spread: 0 when one hit has it all, 1 when all are equal."""
    if len(scores) < 2 or not (total := sum(scores)):
        return 0.0
    return -sum(score / total * math.log(score / total) for score in scores if score) / math.log(len(scores))


def lineage(item_keys: Sequence[int]) -> tuple[float, int | None]:
    """The share of the top passages that the most frequent item has, and that item. None unless it has two."""
    for key, count in Counter(item_keys).most_common(1):
        if count > 1:
            return count / len(item_keys), key
    return 0.0, None


def user_tags(item: Header) -> TagMap:
    return {key: value for key, value in item.tag_map().items() if key != "kind" and not key.startswith("_")}


def facets(items: Sequence[Header]) -> list[dict[str, str]]:
    """Up to three tags that at least two of the items share, commonest first."""
    pairs = [
        (key, value)
        for item in items
        for key, values in user_tags(item).items()
        for value in ([values] if isinstance(values, str) else values)
    ]
    counts = Counter((key, value.casefold()) for key, value in pairs)
    spelling = {(key, value.casefold()): value for key, value in reversed(pairs)}
    return [{pair[0]: spelling[pair]} for pair, count in counts.most_common(3) if count > 1]
