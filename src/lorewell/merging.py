"""Taking one edit back out of a text that has been edited again since."""

from difflib import SequenceMatcher


def reverted(before: str, after: str, now: str) -> str | None:
    """`now` without the change from `before` to `after`. None if the lines which that change made have been edited."""
    if now == after:
        return before
    old, new, lines = (text.split("\n") if text else [] for text in (before, after, now))
    places = {
        block.a + step: block.b + step
        for block in SequenceMatcher(None, new, lines, autojunk=False).get_matching_blocks()
        for step in range(block.size)
    }
    for change, start, end, first, last in reversed(SequenceMatcher(None, new, old, autojunk=False).get_opcodes()):
        if change == "equal":
            continue
        if start == end:  # the edit removed lines, which go back beside one of their neighbours
            at = 0 if start == 0 else places[start - 1] + 1 if start - 1 in places else places.get(start)
        else:
            at = places.get(start)
        if at is None or any(places.get(line) != at + line - start for line in range(start, end)):
            return None
        lines[at : at + end - start] = old[first:last]
    return "\n".join(lines)
