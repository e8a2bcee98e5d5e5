"""Taking one edit back out of a text that has been edited again since."""

from difflib import SequenceMatcher
from itertools import pairwise


def reverted(before: str, after: str, now: str) -> str | None:
    """`now` without the change from `before` to `after`. None if the lines which that change made have been edited."""
    if now == after:
        return before
    old, new, lines = (text.split("\n") if text else [] for text in (before, after, now))
    places, anchors = _aligned(new, lines), [(-1, -1), *_aligned(new, old).items(), (len(new), len(old))]
    for (start, first), (end, last) in reversed(list(pairwise(anchors))):
        made, removed, start = new[start + 1 : end], old[first + 1 : last], start + 1
        if made:
            at = places.get(start)
            if at is None or lines[at : at + len(made)] != made:
                at = _only_place(made, lines)
        elif removed:  # they go back beside one of their neighbours
            at = 0 if start == 0 else places[start - 1] + 1 if start - 1 in places else places.get(start)
            if at is not None and lines[at : at + len(removed)] == removed != new[start : start + len(removed)]:
                continue  # someone has put them back
        else:
            continue
        if at is None:
            return None
        lines[at : at + len(made)] = removed
    return "\n".join(lines)


def _aligned(these: list[str], those: list[str]) -> dict[int, int]:
    """For each of these lines that is among those, its place there. A common start and end are matched first."""
    shortest = min(len(these), len(those))
    head = next((n for n in range(shortest) if these[n] != those[n]), shortest)
    tail = next((n for n in range(shortest - head) if these[-1 - n] != those[-1 - n]), shortest - head)
    middle = SequenceMatcher(None, these[head : len(these) - tail], those[head : len(those) - tail], autojunk=False)
    blocks = [(head + a, head + b, size) for a, b, size in middle.get_matching_blocks()]
    blocks = [(0, 0, head), *blocks, (len(these) - tail, len(those) - tail, tail)]
    return {a + step: b + step for a, b, size in blocks for step in range(size)}


def _only_place(block: list[str], lines: list[str]) -> int | None:
    found = [at for at, line in enumerate(lines) if line == block[0] and lines[at : at + len(block)] == block]
    return found[0] if len(found) == 1 and len(block) > 1 else None
