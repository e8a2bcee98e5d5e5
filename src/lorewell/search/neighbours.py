"""Finding the items that lie next to an item in the graph."""

from dataclasses import dataclass
from typing import Literal

from lorewell.core.types import Header, State
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.edges import Edge
from lorewell.text import formats

_ANY = 0
"""In place of an item's key, no condition on that end of an edge."""


@dataclass(frozen=True, kw_only=True)
class Adjacent:
    """An edge as one of its ends sees it."""

    edge: Edge
    direction: Literal["out", "in"]
    other: Header
    """The item at its other end."""


@dataclass(frozen=True, kw_only=True)
class EdgeQuery:
    """The conditions that an edge must meet. An empty one holds for every edge."""

    edge_id: str = ""
    predicate: str = ""
    source_id: str = ""
    target_id: str = ""
    either_id: str = ""
    """An item that must be at one of its ends."""


@dataclass(frozen=True, kw_only=True)
class EdgeWithEnds:
    """An edge, and the two items that it joins."""

    edge: Edge
    source: Header
    target: Header


def adjacent_to(
    store: Store, item: Header, limit: int, *, stubs: bool, commits: bool = False, links: bool = True
) -> list[Adjacent]:
    """List an item's edges in both directions, at most `limit` for each predicate.

    `stubs` keeps those to stubs, `commits` those from the commits that touched it, and `links` those that links make.
    """
    edges = store.edges.touching(item, limit, stubs=stubs, commits=commits, links=links)
    ends = store.items.by_key(_end_keys(edges))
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


def neighbourhood(store: Store, centre: Header, depth: int, limit: int, *, attachments: bool) -> list[Header]:
    """List an item and the live, ordinary items within `depth` edges of it, nearest first, and at most `limit`.

    Without `attachments`, those are left out, and so is what is reached only through them.
    """
    found = {centre.key: centre}
    frontier = [centre.key]
    for _ in range(depth):
        new_keys = store.edges.adjacent_keys(frontier) - found.keys()
        frontier = []
        for item in store.items.by_key(new_keys).values():
            if item.state is State.LIVE and not item.hidden and (attachments or not is_attachment(item)):
                frontier.append(item.key)
                found[item.key] = item
        if len(found) >= limit:
            break
    return list(found.values())[:limit]


def is_attachment(item: Header) -> bool:
    """Say whether an item is a file that serves notes: a picture, a recording, or one of Obsidian's saved views."""
    if item.content_type == formats.YOUTUBE:
        return False
    is_saved_view = (item.path or "").endswith(".base")
    return is_saved_view or item.content_type.startswith(("image/", "audio/", "video/"))


def matching_edges(store: Store, query: EdgeQuery, limit: int) -> list[EdgeWithEnds]:
    """List the edges that meet a query, newest first. An id that no item has is an error."""
    with store.snapshot():
        either = _key_of(store, query.either_id)
        source = _key_of(store, query.source_id)
        target = _key_of(store, query.target_id)

        end_pairs = []
        if either == _ANY:
            end_pairs.append((source, target))
        else:
            if source in (_ANY, either):
                end_pairs.append((either, target))
            if target in (_ANY, either):
                end_pairs.append((source, either))

        found: set[Edge] = set()
        for start, end in end_pairs:
            found.update(
                store.edges.where(limit, edge_id=query.edge_id, source=start, target=end, predicate=query.predicate)
            )
        edges = sorted(found, key=lambda edge: edge.created, reverse=True)[:limit]
        ends = store.items.by_key(_end_keys(edges))
    return [EdgeWithEnds(edge=edge, source=ends[edge.source_key], target=ends[edge.target_key]) for edge in edges]


def _key_of(store: Store, id: str) -> int:
    """Return the key of the item with this id, or `_ANY` if no id is given."""
    if not id:
        return _ANY
    return store.items.require(id).key


def _end_keys(edges: list[Edge]) -> set[int]:
    """Collect the keys of the items at either end of some edges."""
    keys = set()
    for edge in edges:
        keys.add(edge.source_key)
        keys.add(edge.target_key)
    return keys
