"""What briefings and reminders say of an item: the one that stands in its place now, in a sentence or two."""

from lorewell.core.types import Filter, Item
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.store import Store
from lorewell.text import shortening
from lorewell.write.masking import masked_whole

LONGEST_ENTRY = 600


def current_items(store: Store, where: Filter, ids: list[str]) -> list[Item]:
    """Load some items in order, each once and each replaced by what supersedes it, if they pass a filter."""
    headers = store.items.headers(ids)
    successors = store.edges.final_successors([item.key for item in headers.values()])
    current_ids = []
    for id in ids:
        if id in headers:
            successor = successors.get(headers[id].key)
            current_ids.append(successor.id if successor else id)
    items = store.items.in_order(list(dict.fromkeys(current_ids)), where)
    # An error may have been stored before errors were masked.
    return [masked_whole(item) if item.kind == "errors" else item for item in items]


def gist(item: Item) -> str:
    """Say in a sentence or two what an item tells someone who is about to start work."""
    if item.kind == "decisions":
        decision = Decision.of(item)
        gist = f"{decision.decision.rstrip('.')}."
        if decision.rationale:
            gist += f" Why: {decision.rationale.rstrip('.')}."
        if decision.check:
            gist += " Reviews enforce this."
        return gist
    if item.kind == "errors":
        solution = Solution.of(item)
        if solution.status == "failed":
            return f"Did not work: {solution.solution}"
        if solution.status != "unknown":
            return f"Fix: {solution.solution}"
    return shortening.opening(item.content, LONGEST_ENTRY)
