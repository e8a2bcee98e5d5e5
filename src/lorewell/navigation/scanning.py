"""Reading through the items that pass a filter, for a limited time, and saying what that may have missed."""

import time
from collections.abc import Iterator, Sequence

from lorewell.core.types import Filter, Item
from lorewell.registry import Context
from lorewell.search import changed_files
from lorewell.store import text_scan

SECONDS_ALLOWED = 10.0
_BATCH_SIZE = 20
_LONGEST_LINE_SHOWN = 240
_SHOWN_BEFORE_A_MATCH = 80


class TextScan:
    """One pass over the items that may have one of some `needles`, as the caller's checkout has them."""

    def __init__(self, context: Context, where: Filter, needles: Sequence[str]) -> None:
        self._context = context
        self._where = where
        self._keys = text_scan.keys_with_any(context.store.scope, where, needles)
        self._finished_count = 0
        self._current: Item | None = None
        self._deadline = time.monotonic() + SECONDS_ALLOWED

    def items(self) -> Iterator[Item]:
        """Yield the items in order of id. Raises TimeoutError once the time is up."""
        for start in range(0, len(self._keys), _BATCH_SIZE):
            batch = self._keys[start : start + _BATCH_SIZE]
            loaded = {item.key: item for item in self._context.store.items.iter_by_key(batch)}
            for key in batch:
                if key in loaded:  # unless it was deleted meanwhile
                    self._current = loaded[key]
                    self.seconds_left()
                    yield loaded[key]
                self._finished_count += 1

    def seconds_left(self) -> float:
        """Return how long the scan may still take, or raise TimeoutError if the time is up."""
        left = self._deadline - time.monotonic()
        if left <= 0:
            raise TimeoutError
        return left

    def timeout_warning(self, advice: str) -> str:
        """Say how far the scan had come when its time ran out."""
        assert self._current is not None
        return (
            f"The search was stopped after {SECONDS_ALLOWED:g} seconds, in {self._current.path or self._current.id}. "
            f"It had read {self._finished_count:,} of {len(self._keys):,} items, so there may be more. {advice}"
        )

    def stale_index_warnings(self) -> list[str]:
        """Warn if files that pass the filter have changed since they were indexed. Only so many are looked at."""
        return changed_files.warnings(changed_files.count(self._context, self._where))


def paging_warnings(things: str, offset: int, shown: int, total: int, *, can_skip: bool = True) -> list[str]:
    """Say that a page is not the last, and how to get more. Without `can_skip`, the operation has no `offset`."""
    end = offset + shown
    if end >= total:
        return []
    advice = f"For the next, ask again with offset={end}." if can_skip else "For more, ask for more results."
    return [f"These are {things} {offset + 1:,}-{end:,} of {total:,}. {advice}"]


def shown_line(line: str, column: int) -> str:
    """Return a line as a reply shows it. Of a long one, that is the stretch around a column, between ellipses."""
    line = line.removesuffix("\r")
    if len(line) <= _LONGEST_LINE_SHOWN:
        return line
    start = max(min(column - _SHOWN_BEFORE_A_MATCH, len(line) - _LONGEST_LINE_SHOWN), 0)
    end = start + _LONGEST_LINE_SHOWN
    before = "…" if start > 0 else ""
    after = "…" if end < len(line) else ""
    return before + line[start:end] + after
