"""The operation that gives the graph, for drawing."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.core.types import Header, Kind
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, about
from lorewell.search.filters import build_filter
from lorewell.search.neighbours import is_attachment, neighbourhood

_MOST_NODES = 20_000
_MOST_EDGES = 100_000
_LONGEST_LABEL = 80
_SMALLEST_PAGE = 1_000


@dataclass(frozen=True, kw_only=True)
class GraphNode:
    """An item as the graph draws it."""

    id: str
    title: str
    has_title: bool
    """False if `title` is the start of its summary."""
    kind: Kind
    dimensions: list[str]

    @classmethod
    def of(cls, item: Header) -> "GraphNode":
        """Label an item with its title, or with its summary if it has none."""
        return cls(
            id=item.id,
            title=item.label[:_LONGEST_LABEL],
            has_title=bool(item.title),
            kind=item.kind,
            dimensions=item.values("dimension"),
        )


@dataclass(frozen=True, kw_only=True)
class Graph:
    """Some items, and the edges among them."""

    nodes: list[GraphNode]
    """An item whose neighbourhood was asked for comes first."""
    edges: list[tuple[int, int, str]]
    """The places of its ends in `nodes`, and its predicate."""
    complete: bool
    """False if items or edges are left out for being too many."""


@operation(Effect.READ)
def get_graph(
    context: Context,
    id: Annotated[ItemId | None, about("Only this item's neighbourhood. Left out, the newest items.")] = None,
    depth: Annotated[int, Field(ge=1, le=3), about("How many edges away from it.")] = 2,
    limit: Annotated[int, Field(ge=1, le=_MOST_NODES), about("The most items.")] = 5_000,
    attachments: Annotated[bool, about("Whether to include pictures, recordings and `.base` files.")] = True,
) -> Graph:
    """Give items and the edges among them, for drawing."""
    store = context.store
    with store.snapshot():
        # One more than the limit shows whether any are left out.
        if id:
            found = neighbourhood(store, store.items.require(id), depth, limit + 1, attachments=attachments)
        else:
            found = _newest(context, limit + 1, attachments=attachments)
        items = found[:limit]
        places = {item.key: place for place, item in enumerate(items)}
        stored_edges = store.edges.between(places, _MOST_EDGES + 1)
    nodes = [GraphNode.of(item) for item in items]
    edges = [(places[source], places[target], predicate) for source, target, predicate in stored_edges[:_MOST_EDGES]]
    return Graph(nodes=nodes, edges=edges, complete=len(found) <= limit and len(stored_edges) <= _MOST_EDGES)


def _newest(context: Context, count: int, *, attachments: bool) -> list[Header]:
    """List the items that were changed last: at least `count`, if there are so many."""
    page_size = max(count, _SMALLEST_PAGE)
    found: list[Header] = []
    offset = 0
    while len(found) < count:
        page = context.store.items.list(build_filter(context), "updated", page_size, offset)
        found += [item for item in page if attachments or not is_attachment(item)]
        if len(page) < page_size:
            break
        offset += page_size
    return found
