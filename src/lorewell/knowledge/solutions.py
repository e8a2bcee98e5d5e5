"""A solution to an error, with its track record, as it is read from its item."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from lorewell.core.types import Item
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.knowledge.fingerprints import fingerprint
from lorewell.store import Store
from lorewell.text import shortening

_LAYOUT = re.compile(r"(`{3,})text\n(.*?)\n\1\n+(.*)", re.DOTALL)


@dataclass(frozen=True)
class Solution:
    id: str
    error_message: str
    solution: str
    worked: int
    failed: int
    """How often it was reported to."""
    status: str
    """`worked`, `failed` or `mixed`; `unknown` for a note that someone filed under errors."""
    contexts: list[str]
    project: str
    updated: str
    stale: list[Evidence]

    @classmethod
    def all_of(cls, store: Store, items: Collection[Item]) -> "list[Solution]":
        doubted = stale_evidence(store, [item.key for item in items])
        return [replace(cls.of(item), stale=doubted[item.key]) for item in items]

    @classmethod
    def of(cls, item: Item) -> "Solution":
        parts = _LAYOUT.fullmatch(item.content)
        message, solution = (parts[2], parts[3]) if parts else (item.title or item.content, item.content)
        worked, failed = (n if isinstance(n := item.metadata.get(name), int) else 0 for name in ("worked", "failed"))
        status = "mixed" if worked and failed else "worked" if worked else "failed" if failed else "unknown"
        contexts = [*map(str, listed)] if isinstance(listed := item.metadata.get("contexts"), list) else []
        return cls(item.id, message, solution, worked, failed, status, contexts, item.project, item.updated, [])

    def in_brief(self) -> "Solution":
        return replace(self, error_message=shortening.shorten(fingerprint(self.error_message).headline, 600))

    @property
    def promise(self) -> float:
        """The chance that it works, by Laplace's rule."""
        return (self.worked + 1) / (self.worked + self.failed + 2)
