"""Why an item is stale: what has become of its evidence."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from lorewell.core.types import Header
from lorewell.store import Store
from lorewell.store.citations import CitationSummary
from lorewell.text.shortening import shorten

_BRIEF_DIFF, _MOST_BRIEFLY = 600, 3

Standing: TypeAlias = Literal["fresh", "changed", "removed", "deleted", "superseded"]


@dataclass(frozen=True)
class Evidence:
    evidence: str
    """Where it is now, or if it has gone, how it was given."""
    id: str | None
    """The item that holds it."""
    state: Standing
    diff: str
    superseded_by: str | None
    start_line: int | None
    end_line: int | None

    def __str__(self) -> str:
        fate = f"was superseded by {self.superseded_by}" if self.state == "superseded" else f"was {self.state}"
        return f"{self.evidence} {fate}"


def evidence_of(store: Store, item_keys: Collection[int]) -> dict[int, list[Evidence]]:
    found = defaultdict(list)
    with store.snapshot():
        if cited := store.citations.summaries(item_keys):
            targets = store.items.by_key({each.target_key for each in cited if each.target_key})
            successors = store.edges.final_successors(targets)
            for each in cited:
                key, id = successors.get(each.target_key or 0, (0, None))
                # What replaces an item may well cite it.
                successor = None if key in (each.accepted, each.item_key) else id
                found[each.item_key].append(_shown(each, targets.get(each.target_key or 0), successor))
    return found


def stale_evidence(
    store: Store, item_keys: Collection[int], *, whole: bool = False
) -> defaultdict[int, list[Evidence]]:
    """The evidence that is not fresh. Unless `whole`, as much of it as suits a search result."""
    found = defaultdict[int, list[Evidence]](list)
    for key, evidence in evidence_of(store, item_keys).items():
        stale = [each for each in evidence if each.state != "fresh"]
        brief = [replace(each, diff=shorten(each.diff, _BRIEF_DIFF)) for each in stale[:_MOST_BRIEFLY]]
        found[key] = stale if whole else brief
    return found


def _shown(cited: CitationSummary, target: Header | None, successor: str | None) -> Evidence:
    state: Standing = cited.trouble or ("superseded" if successor else "fresh")
    if target is None or cited.trouble == "removed":
        return Evidence(cited.given, target.id if target else None, state, cited.diff, successor, None, None)
    first, last, mark = cited.start_line + 1, cited.end_line, "::" if target.kind == "code" else "#"
    ending = {"name": mark + cited.name, "lines": f":{first}-{last}" if last > first else f":{first}", "whole": ""}
    return Evidence(
        (target.path or target.id) + ending[cited.form], target.id, state, cited.diff, successor, first, last
    )
