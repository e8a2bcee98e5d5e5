"""How much of their wording two texts share."""

import re
from itertools import pairwise

_WORD = re.compile(r"[\u3040-\u9fff]|\w+")
"""A word, or one character of Chinese or Japanese, which are written without spaces."""
_MOST_CHARACTERS_READ = 200_000


def shingles(text: str, size: int = 3) -> set[tuple[str, ...]]:
    """Return each run of `size` words in a text, without case. A text with fewer words is one shorter run."""
    words = _WORD.findall(text[:_MOST_CHARACTERS_READ].casefold())
    if not words:
        return set()
    last_start = max(len(words) - size, 0)
    return {tuple(words[start : start + size]) for start in range(last_start + 1)}


def word_pairs(text: str) -> set[int]:
    """Return a hash of each two neighbouring words in a text. Its start and its end count as words."""
    words = _WORD.findall(text[:_MOST_CHARACTERS_READ].casefold())
    if not words:
        return set()
    return {hash(pair) for pair in pairwise(["", *words, ""])}


def dice(first: set[int], second: set[int]) -> float:
    """Return how much of two texts' word pairs, taken together, is in both, from 0 to 1. It is 0 if neither has any."""
    return 2 * len(first & second) / max(len(first) + len(second), 1)


def jaccard(first: set[tuple[str, ...]], second: set[tuple[str, ...]]) -> float:
    """Return the share of two texts' shingles that both have, from 0 to 1. It is 0 if neither has any."""
    union = first | second
    if not union:
        return 0.0
    return len(first & second) / len(union)
