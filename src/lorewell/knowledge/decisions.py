"""A decision as it is read from its item, and the decisions that replaced it. `deciding.py` records one."""

import re
from dataclasses import dataclass, field, replace

from lorewell.core.types import CAPTURED, Filter, Item
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.store import Store

_SECTION_HEADING = re.compile(r"\n\n## (Rationale|Alternatives|Machine check)\n\n")
_LONGEST_SUCCESSION = 20


@dataclass(frozen=True, kw_only=True)
class Decision:
    """What the team chose on a topic, and why."""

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
    captured: bool = False
    """Whether it was proposed from an agent's session, and nobody has kept it yet."""

    @classmethod
    def of(cls, item: Item) -> "Decision":
        """Read a decision from its item, whose content is what was chosen, followed by sections."""
        chosen, *headings_and_texts = _SECTION_HEADING.split(item.content)
        sections = dict(zip(headings_and_texts[::2], headings_and_texts[1::2], strict=True))
        alternatives = sections.get("Alternatives", "").split("\n")
        return cls(
            id=item.id,
            topic=item.title,
            decision=chosen,
            rationale=sections.get("Rationale", ""),
            alternatives=[line.removeprefix("- ") for line in alternatives if line],
            project=item.project,
            author=item.author,
            date=item.created[:10],
            check=sections.get("Machine check", ""),
            captured=bool(item.values(CAPTURED)),
        )

    @classmethod
    def all_of(cls, store: Store, items: list[Item]) -> "list[Decision]":
        """Read some decisions, each with what supersedes it and its stale evidence."""
        keys = [item.key for item in items]
        successor_ids = {key: successor.id for key, successor in store.edges.successors(keys).items()}
        stale = stale_evidence(store, keys)
        decisions = []
        for item in items:
            decisions.append(replace(cls.of(item), superseded_by=successor_ids.get(item.key), stale=stale[item.key]))
        return decisions


def with_successors(store: Store, ids: list[str]) -> list[Decision]:
    """Load some decisions and whatever has replaced them. Those that still stand come first, the captured last."""
    found: dict[str, Decision] = {}
    for _ in range(_LONGEST_SUCCESSION):
        new_ids = [id for id in dict.fromkeys(ids) if id not in found]
        if not new_ids:
            break
        for decision in Decision.all_of(store, store.items.in_order(new_ids, Filter())):
            found[decision.id] = decision
        ids = [decision.superseded_by for decision in found.values() if decision.superseded_by]
    return sorted(found.values(), key=lambda decision: (decision.superseded_by is not None, decision.captured))
