"""A decision as it is read from its item, and the decisions that replaced it."""

import re
from dataclasses import dataclass, field, replace

from lorewell.core.types import Filter, Item
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.store import Store

_SECTION = re.compile(r"\n\n## (Rationale|Alternatives|Machine check)\n\n")
PATHS = re.compile(r"(?im)^(- )?paths?:.*\n*")
_LONGEST_SUCCESSION = 20


@dataclass(frozen=True)
class Decision:
    id: str
    topic: str
    decision: str
    rationale: str
    alternatives: list[str]
    project: str
    author: str
    date: str
    check: str
    """Its machine check, if it has one."""
    superseded_by: str | None = None
    stale: list[Evidence] = field(default_factory=list)

    @classmethod
    def all_of(cls, store: Store, items: list[Item]) -> "list[Decision]":
        keys = [item.key for item in items]
        successors, doubted = (
            {key: id for key, (_, id) in store.edges.successors(keys).items()},
            stale_evidence(store, keys),
        )
        return [
            replace(cls.of(item), superseded_by=successors.get(item.key), stale=doubted[item.key]) for item in items
        ]

    @classmethod
    def of(cls, item: Item) -> "Decision":
        decision, *rest = _SECTION.split(item.content)
        sections = dict(zip(rest[::2], rest[1::2], strict=True))
        rejected = [line.removeprefix("- ") for line in sections.get("Alternatives", "").split("\n") if line]
        about = item.project, item.author, item.created[:10], sections.get("Machine check", "")
        return cls(item.id, item.title, decision, sections.get("Rationale", ""), rejected, *about)


def with_successors(store: Store, ids: list[str]) -> list[Decision]:
    """These decisions and whatever has replaced them, those that still stand first."""
    found: dict[str, Decision] = {}
    for _ in range(_LONGEST_SUCCESSION):
        if not (ids := [id for id in ids if id not in found]):
            break
        items = sorted(store.items.many(Filter(ids=tuple(ids))), key=lambda item: ids.index(item.id))
        found |= {decision.id: decision for decision in Decision.all_of(store, items)}
        ids = [decision.superseded_by for decision in found.values() if decision.superseded_by]
    return sorted(found.values(), key=lambda decision: decision.superseded_by is not None)
