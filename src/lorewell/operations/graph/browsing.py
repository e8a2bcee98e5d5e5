"""The operations behind browsing in the workspace: completing a title, following a link, drawing the graph."""

from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from lorewell.core.types import Header, Kind
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Limit, Line, Name, about
from lorewell.search.filters import build_filter
from lorewell.search.listing import Listing, Result
from lorewell.search.neighbours import neighbourhood
from lorewell.write import link_names

_MOST_LINKS = 500
_MOST_NODES = 10_000
_MOST_EDGES = 100_000
_LONGEST_LABEL = 80


@dataclass(frozen=True, kw_only=True)
class LinkTarget:
    """The item that a link means, if there is one."""

    id: str | None
    page: int | None = None
    """The page of a PDF that a citation names, by the PDF's own count."""
    name: str | None = None
    """With `with_name`, the shortest name for it in a wiki-link, if it has one that can be written there."""
    more_ids: list[str | None] = field(default_factory=list)
    """The item that each of `more` means."""


@dataclass(frozen=True, kw_only=True)
class GraphNode:
    """An item as the graph draws it."""

    id: str
    title: str
    kind: Kind
    dimensions: list[str]

    @classmethod
    def of(cls, item: Header) -> "GraphNode":
        """Label an item with its title, or with its summary if it has none."""
        label = item.title or item.summary
        return cls(id=item.id, title=label[:_LONGEST_LABEL], kind=item.kind, dimensions=item.values("dimension"))


@dataclass(frozen=True, kw_only=True)
class Graph:
    """Some items, and the edges among them."""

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
    items = context.store.items.titled(text, build_filter(context), limit)
    return Listing(results=[Result.listed(item) for item in items], count=len(items))


@operation(Effect.READ)
def resolve_link(
    context: Context,
    target: Annotated[Name, about("A wiki-link's name, a relative path, or a citation: `[@key, p. 3]`.")],
    from_id: Annotated[ItemId | None, about("The item that the link is in.")] = None,
    with_name: Annotated[bool, about("Also give the shortest name that means the item there.")] = False,
    more: Annotated[
        list[str] | None, Field(max_length=_MOST_LINKS), about("More names or paths in that item, to resolve at once.")
    ] = None,
) -> LinkTarget:
    """Say which item a link means, if any. A citation means its work's PDF, or else its record."""
    source = Header(id="", project=context.caller.project or "")
    if from_id:
        source = context.store.items.headers([from_id]).get(from_id, source)
    id, *more_ids = link_names.ids_meant(context.store, source, [target, *(more or [])])
    if target.startswith("[@") and target.endswith("]"):
        return replace(_cited_target(context, target, source.project or context.caller.project), more_ids=more_ids)
    name = None
    if id and with_name:
        name = link_names.shortest_name(context.store, source, context.store.items.require(id))
    return LinkTarget(id=id, name=name, more_ids=more_ids)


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
        # One more than the limit shows whether any are left out.
        if id:
            found = neighbourhood(store, store.items.require(id), depth, limit + 1)
        else:
            found = store.items.list(build_filter(context), "updated", limit + 1)
        items = found[:limit]
        places = {item.key: place for place, item in enumerate(items)}
        stored_edges = store.edges.between(places, _MOST_EDGES)
    nodes = [GraphNode.of(item) for item in items]
    edges = [(places[source], places[target], predicate) for source, target, predicate in stored_edges]
    return Graph(nodes=nodes, edges=edges, complete=len(found) <= limit)


def _cited_target(context: Context, citation: str, project: str | None) -> LinkTarget:
    from lorewell.manuscripts import cited_places

    with context.store.snapshot():
        place = cited_places.place_of(context.store, citation, project or "")
    if place is None:
        return LinkTarget(id=None)
    return LinkTarget(id=place.id, page=place.page)
