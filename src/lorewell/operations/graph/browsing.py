"""The views of the base that a person browses: titles, links, the graph, decisions and errors."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.core.types import Header, Kind, State
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Limit, Line, Name, about
from lorewell.search.filters import build_filter
from lorewell.search.listing import Listing, Result
from lorewell.text.links import Link
from lorewell.write import linking

_MOST_NODES, _EDGES_A_NODE = 10_000, 10


@dataclass(frozen=True)
class LinkTarget:
    id: str | None


@dataclass(frozen=True)
class GraphNode:
    id: str
    title: str
    kind: Kind
    dimensions: list[str]


@dataclass(frozen=True)
class Graph:
    nodes: list[GraphNode]
    edges: list[tuple[int, int, str]]
    """The places of its ends in `nodes`, and its predicate."""
    complete: bool


@operation(Effect.READ)
def find_titles(
    context: Context, text: Annotated[Line, about("Any part of a title.")] = "", limit: Limit = 8
) -> Listing:
    """Find items by part of their title, newest first, as for completing a link."""
    context.settings.enforce_page(limit)
    found = [Result.listed(item) for item in context.store.items.titled(text, build_filter(context), limit)]
    return Listing(found, len(found))


@operation(Effect.READ)
def resolve_link(
    context: Context,
    target: Annotated[Name, about("A wiki-link's name, or a relative path.")],
    from_id: Annotated[ItemId | None, about("The item that the link is in.")] = None,
) -> LinkTarget:
    """Say which item a link means, if any."""
    source = (context.store.items.headers([from_id]).get(from_id) if from_id else None) or Header(id="")
    found = linking.resolve(context.store, source, [Link(target, wiki=True)])
    return LinkTarget(next((id for id, is_there in found.values() if is_there), None))


@operation(Effect.READ)
def get_graph(
    context: Context,
    id: Annotated[ItemId | None, about("Only this item's neighbourhood. Left out, the newest items.")] = None,
    depth: Annotated[int, Field(ge=1, le=3), about("How many edges away from it.")] = 2,
    limit: Annotated[int, Field(ge=1, le=_MOST_NODES), about("The most items.")] = 5_000,
) -> Graph:
    """Give items and the edges among them, for drawing."""
    store = context.store
    with store.snapshot():
        items = (
            _around(context, store.items.require(id), depth, limit + 1)
            if id
            else store.items.list(build_filter(context), "updated", limit + 1)
        )
        places = {item.key: place for place, item in enumerate(items[:limit])}
        edges = store.edges.between(places, _EDGES_A_NODE * _MOST_NODES)
    nodes = [
        GraphNode(item.id, (item.title or item.summary)[:80], item.kind, item.values("dimension"))
        for item in items[:limit]
    ]
    return Graph(nodes, [(places[start], places[end], name) for start, end, name in edges], len(items) <= limit)


def _around(context: Context, centre: Header, depth: int, limit: int) -> list[Header]:
    found, ring = {centre.key: centre}, [centre]
    for _ in range(depth):
        keys: set[int] = set()
        for item in ring:
            if len(found) + len(keys) < limit:
                edges = context.store.edges.touching(item, limit, stubs=False)
                keys |= {key for edge in edges for key in (edge.source_key, edge.target_key)} - found.keys()
        ring = [
            item for item in context.store.items.by_key(keys).values() if item.state is State.LIVE and not item.hidden
        ]
        found |= {item.key: item for item in ring}
    return list(found.values())
