"""How much of their wording two texts share."""

import re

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


def jaccard(first: set[tuple[str, ...]], second: set[tuple[str, ...]]) -> float:
    """Return the share of two texts' shingles that both have, from 0 to 1. It is 0 if neither has any."""
    union = first | second
    if not union:
        return 0.0
    return len(first & second) / len(union)
