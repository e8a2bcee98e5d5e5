"""How much of their wording two texts share."""

import re

_WORD = re.compile(r"[\u3040-\u9fff]|\w+")
_MOST_READ = 200_000


def shingles(text: str, size: int = 3) -> set[tuple[str, ...]]:
    """Each run of `size` words."""
    words = _WORD.findall(text[:_MOST_READ].casefold())
    return {tuple(words[n : n + size]) for n in range(max(len(words) - size + 1, bool(words)))}


def jaccard(first: set[tuple[str, ...]], second: set[tuple[str, ...]]) -> float:
    return len(first & second) / (len(first | second) or 1)
