"""Saying what a vault leaves out of a store."""

from collections import Counter
from collections.abc import Iterable

from lorewell.core.errors import counted
from lorewell.core.types import Header, State
from lorewell.store import Store, row_export, whole_store
from lorewell.transfer.vaults.paths import is_bare_commit

_NOUNS = {
    "versions": "earlier version",
    "conversations": "chat",
    "runs": "agent run",
    "cursors": "stopped flow",
    "jobs": "queued job",
    "changes": "logged change",
    "spending": "logged model call",
    "watches": "watched source",
    "accounts": "account",
    "repositories": "repository name",
    "deleted_ids": "deleted id",
    "variants": "other checkout's version",
    "former_ids": "former id",
}
"""What one row of each table that a vault lacks is called."""
_NOT_MISSED = (
    "items",
    "files",
    "commits",
    "checkouts",
    "passed_over",
    "blobs",
    "tags",
    "citations",
    "names",
    "marks",
    "spaces",
    "vectors",
    "messages",
    "steps",
)
"""The tables that a vault holds, that are made again from it, or whose rows belong to those of another."""


class Omissions:
    """Counts what a vault leaves out."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._missing_files = 0

    def count_items(self, items: Iterable[Header]) -> None:
        """Count those of some items that get no file, or whose own file has vanished."""
        for item in items:
            if item.parent_key:
                self._counts["part"] += 1
            elif is_bare_commit(item):
                self._counts["commit"] += 1
            elif item.hidden:
                self._counts["dot-prefixed item"] += 1
            elif item.state is State.STUB and item.tags:
                self._counts["tagged stub"] += 1
            elif item.state is State.MISSING:
                self._missing_files += 1

    def count_tables(self, store: Store) -> None:
        """Count the rows of all that is not an item."""
        for table in row_export.TABLES:
            if table not in _NOT_MISSED:
                noun = _NOUNS.get(table, f"{table} record")
                self._counts[noun] += whole_store.row_count(store.db, table)

    def warnings(self) -> list[str]:
        """Word what has been counted."""
        warnings = []
        left_out = [counted(count, noun) for noun, count in self._counts.items() if count]
        if left_out:
            warnings.append(f"The vault leaves out {', '.join(left_out)}. A backup or a jsonl export has them.")
        if self._missing_files:
            missing = counted(self._missing_files, "missing file")
            warnings.append(f"The vault has {missing} as last read, with what people added.")
        return warnings
