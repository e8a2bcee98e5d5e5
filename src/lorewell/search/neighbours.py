"""Finding the items that lie next to an item in the graph."""

from dataclasses import dataclass
from typing import Literal

from lorewell.core.types import Header
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.edges import Edge


@dataclass(frozen=True, kw_only=True)
class Adjacent:
    """An edge as one of its ends sees it."""

    edge: Edge
    direction: Literal["out", "in"]
    other: Header
    """The item at its other end."""


def adjacent_to(store: Store, item: Header, limit: int, *, stubs: bool) -> list[Adjacent]:
    """List an item's edges in both directions, at most `limit` for each predicate. `stubs` keeps those to stubs."""
    edges = store.edges.touching(item, limit, stubs=stubs)
    end_keys = {edge.source_key for edge in edges} | {edge.target_key for edge in edges}
    ends = store.items.by_key(end_keys)
    adjacent = []
    for edge in edges:
        if edge.source_key == item.key:
            adjacent.append(Adjacent(edge=edge, direction="out", other=ends[edge.target_key]))
        else:
            adjacent.append(Adjacent(edge=edge, direction="in", other=ends[edge.source_key]))
    return adjacent


def related_items(context: Context, item: Header, limit: int) -> list[Header]:
    """List the items that are one edge away, either way. For an item without edges, those that share its rarer tags."""
    store = context.store
    linked: dict[str, Header] = {}
    for adjacent in adjacent_to(store, item, limit, stubs=False):
        if not adjacent.other.hidden:
            linked[adjacent.other.id] = adjacent.other
    if linked:
        return list(linked.values())[:limit]
    keys = store.edges.sharing_tags(item, limit)
    items = store.items.by_key(keys)
    return [items[key] for key in keys]
