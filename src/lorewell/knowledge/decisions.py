"""A decision as it is read from its item, and the decisions that replaced it. `deciding.py` records one."""

import posixpath
import re
from dataclasses import dataclass, field, replace

from lorewell.core.types import Filter, Item
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.store import Store
from lorewell.text import adr_status, adrs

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
    status: str = adr_status.ACCEPTED
    """Only an `accepted` one stands. Others are `superseded` or, for an ADR, `proposed`, `rejected` and so on."""
    superseded_by: str | None = None
    stale: list[Evidence] = field(default_factory=list)
    captured: bool = False
    """Whether it was proposed from an agent's session, and nobody has kept it yet."""

    @property
    def stands(self) -> bool:
        """Whether the team holds to it."""
        return self.status == adr_status.ACCEPTED

    @classmethod
    def of(cls, item: Item) -> "Decision":
        """Read a decision from its item, whose content is an ADR, or else what was chosen, followed by sections."""
        if item.path and item.values(adrs.ADR_STATUS):
            adr = adrs.parse(item.content, posixpath.basename(item.path))
            if adr:
                return cls._of_adr(item, adr)
        chosen, sections = split_sections(item.content)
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
            captured=item.is_captured,
        )

    @classmethod
    def _of_adr(cls, item: Item, adr: adrs.Adr) -> "Decision":
        """Make the decision of an ADR. One that does not stand says so in its topic, for those who read no status."""
        topic = adr.title if adr.status == adr_status.ACCEPTED else f"[{adr.status}] {adr.title}"
        return cls(
            id=item.id,
            topic=topic,
            decision=adr.decision,
            rationale=adr.rationale,
            alternatives=list(adr.alternatives),
            project=item.project,
            author=adr.deciders or item.author,
            date=adr.date or item.created[:10],
            check="",
            status=adr.status,
        )

    @classmethod
    def all_of(cls, store: Store, items: list[Item]) -> "list[Decision]":
        """Read some decisions, each with what supersedes it and its stale evidence."""
        keys = [item.key for item in items]
        successor_ids = {key: successor.id for key, successor in store.edges.successors(keys).items()}
        stale = stale_evidence(store, keys)
        decisions = []
        for item in items:
            decision = replace(cls.of(item), stale=stale[item.key])
            if item.key in successor_ids:
                decision = replace(decision, status=adr_status.SUPERSEDED, superseded_by=successor_ids[item.key])
            decisions.append(decision)
        return decisions


def split_sections(content: str) -> tuple[str, dict[str, str]]:
    """Split a decision's content into what was chosen and its sections, by heading. A repeated section is joined."""
    chosen, *headings_and_texts = _SECTION_HEADING.split(content)
    sections: dict[str, str] = {}
    for heading, text in zip(headings_and_texts[::2], headings_and_texts[1::2], strict=True):
        if heading in sections:
            sections[heading] += f"\n\n{text}"
        else:
            sections[heading] = text
    return chosen, sections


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
    return sorted(found.values(), key=lambda decision: (not decision.stands, decision.captured))
