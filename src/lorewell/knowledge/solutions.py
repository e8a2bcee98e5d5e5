"""A solution to an error, with its track record, as it is read from its item."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from lorewell.core.types import Item
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.knowledge.fingerprints import fingerprint
from lorewell.store import Store
from lorewell.text import credentials, shortening

_ERROR_THEN_SOLUTION = re.compile(r"(?P<fence>`{3,})text\n(?P<error>.*?)\n(?P=fence)\n+(?P<solution>.*)", re.DOTALL)
_LONGEST_BRIEF_ERROR = 600


@dataclass(frozen=True, kw_only=True)
class Solution:
    """Something that was tried for an error, and how it has fared."""

    id: str
    error_message: str
    solution: str
    worked: int
    failed: int
    """How often it was reported to work, and to fail."""
    status: str
    """`worked`, `failed` or `mixed`; `unknown` for a note that someone filed under errors."""
    contexts: list[str]
    project: str
    updated: str
    stale: list[Evidence]
    captured: bool = False
    """Whether it was taken from an agent's session, and nobody has kept it yet."""

    @classmethod
    def of(cls, item: Item) -> "Solution":
        """Read a solution from its item: the error in a fence, then what was done. Its record is in the metadata.

        Any note can be filed under errors, so none of that is taken for granted. One that was stored before errors were
        masked is masked here.
        """
        error_message = item.title or item.content
        solution = item.content
        parts = _ERROR_THEN_SOLUTION.fullmatch(item.content)
        if parts:
            error_message = parts["error"]
            solution = parts["solution"]
        error_message, solution = credentials.mask_together([error_message, solution])

        worked = _count(item, "worked")
        failed = _count(item, "failed")
        contexts = item.metadata.get("contexts")
        if not isinstance(contexts, list):
            contexts = []
        return cls(
            id=item.id,
            error_message=error_message,
            solution=solution,
            worked=worked,
            failed=failed,
            status=_status(worked, failed),
            contexts=[credentials.mask(str(context)) for context in contexts],
            project=item.project,
            updated=item.updated,
            stale=[],
            captured=item.is_captured,
        )

    @classmethod
    def all_of(cls, store: Store, items: Collection[Item]) -> "list[Solution]":
        """Read some solutions, each with its stale evidence."""
        stale = stale_evidence(store, [item.key for item in items])
        return [replace(cls.of(item), stale=stale[item.key]) for item in items]

    def in_brief(self) -> "Solution":
        """Return it with only the headline of its error, and no traceback."""
        headline = fingerprint(self.error_message).headline
        return replace(self, error_message=shortening.shorten(headline, _LONGEST_BRIEF_ERROR))

    @property
    def chance_of_working(self) -> float:
        """The chance that it works next time, by Laplace's rule of succession."""
        return (self.worked + 1) / (self.worked + self.failed + 2)


def has_only_failed(item: Item) -> bool:
    """Say whether a solution has been tried, and has never worked."""
    return _status(_count(item, "worked"), _count(item, "failed")) == "failed"


def _count(item: Item, name: str) -> int:
    """Read a count from an item's metadata, or 0 if that is not a whole number."""
    value = item.metadata.get(name)
    return value if isinstance(value, int) else 0


def _status(worked: int, failed: int) -> str:
    """Sum up a solution's record in a word."""
    if worked and failed:
        return "mixed"
    if worked:
        return "worked"
    if failed:
        return "failed"
    return "unknown"
