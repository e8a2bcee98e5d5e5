"""The operations that make edges and follow them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from lorewell.core.grants import Grant
from lorewell.core.types import State
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, ItemIds, Limit, Words, about
from lorewell.search import neighbours
from lorewell.search.listing import Result
from lorewell.search.neighbours import Adjacent, EdgeQuery, EdgeWithEnds
from lorewell.write import edges, tag_specs
from lorewell.write.edges import EdgeOutcome
from lorewell.write.tag_specs import Predicate, TagSpec
from lorewell.write.writer import Status

EdgeId = Annotated[Words, about("An edge's id.")]


@dataclass(frozen=True, kw_only=True)
class MadeEdge:
    """An edge after a write, and what the write did."""

    edge_id: str
    from_id: str
    to_id: str
    predicate: str
    explanation: str
    status: Status

    @classmethod
    def of(cls, outcome: EdgeOutcome) -> "MadeEdge":
        """Describe the outcome of making or changing an edge."""
        return cls(
            edge_id=outcome.edge.edge_id or "",
            from_id=outcome.source_id,
            to_id=outcome.edge.value,
            predicate=outcome.edge.key,
            explanation=outcome.edge.explanation,
            status=outcome.status,
        )


@dataclass(frozen=True, kw_only=True)
class EdgeEntry:
    """An edge, with the ids and titles of its ends."""

    edge_id: str
    from_id: str
    from_title: str
    predicate: str
    to_id: str
    to_title: str
    explanation: str

    @classmethod
    def of(cls, found: EdgeWithEnds) -> "EdgeEntry":
        """Show an edge as callers see it."""
        return cls(
            edge_id=found.edge.edge_id,
            from_id=found.source.id,
            from_title=found.source.title,
            predicate=found.edge.predicate,
            to_id=found.target.id,
            to_title=found.target.title,
            explanation=found.edge.explanation,
        )


@dataclass(frozen=True, kw_only=True)
class EdgeList:
    """Some edges, newest first."""

    results: list[EdgeEntry]
    count: int


@dataclass(frozen=True, kw_only=True)
class Neighbour:
    """The item at the other end of an edge, and the edge that leads there."""

    id: str
    summary: str
    predicate: str
    date: str
    title: str
    edge_id: str
    explanation: str
    direction: Literal["out", "in"]
    stub: bool
    """Whether the target is only a name so far."""

    @classmethod
    def of(cls, adjacent: Adjacent, specs: dict[str, TagSpec]) -> "Neighbour":
        """Describe an adjacent item. An incoming edge is named by the inverse that `specs` gives its predicate."""
        predicate = adjacent.edge.predicate
        if adjacent.direction == "in":
            predicate = specs[predicate].inverse or f"inverse_{predicate}"
        return cls(
            id=adjacent.other.id,
            summary=adjacent.other.summary,
            predicate=predicate,
            date=adjacent.edge.created[:10],
            title=adjacent.other.title,
            edge_id=adjacent.edge.edge_id,
            explanation=adjacent.edge.explanation,
            direction=adjacent.direction,
            stub=adjacent.other.state is State.STUB,
        )


@dataclass(frozen=True, kw_only=True)
class Neighbours:
    """An item's neighbours, by predicate."""

    edges: dict[str, list[Neighbour]]
    count: int


@dataclass(frozen=True, kw_only=True)
class Groups:
    """For each of some items, the items that are related to it."""

    groups: dict[str, list[Result]]
    count: int


@operation(Effect.WRITE, needs=[Grant.NOTES])
def create_edge(
    context: Context,
    from_id: Annotated[ItemId, about("The item that the edge leaves.")],
    to_id: Annotated[ItemId, about("The item that it points at.")],
    predicate: Predicate = "relates_to",
    explanation: Annotated[str, Field(max_length=10_000), about("Why they are connected.")] = "",
) -> MadeEdge:
    """Connect two items. Doing it again only updates the explanation."""
    return MadeEdge.of(edges.connect(context, from_id, to_id, predicate, explanation))


@operation(Effect.WRITE, needs=[Grant.NOTES])
def update_edge(
    context: Context,
    edge_id: EdgeId,
    predicate: Predicate | None = None,
    explanation: Annotated[str | None, Field(max_length=10_000), about("Why they are connected.")] = None,
) -> MadeEdge:
    """Change an edge's predicate or explanation. One that was derived from a link becomes yours."""
    return MadeEdge.of(edges.change(context, edge_id, predicate, explanation))


@operation(Effect.DESTROY, needs=[Grant.NOTES])
def delete_edge(context: Context, edge_id: EdgeId) -> EdgeList:
    """Remove an edge. One that comes from a link in a text returns when that text is next read."""
    with context.store.transaction():
        removed = query_edge(context, edge_id=edge_id)
        edges.remove(context, edge_id)
    return removed


@operation(Effect.READ)
def query_edge(
    context: Context,
    id: Annotated[ItemId | None, about("An item, for its edges in both directions.")] = None,
    from_id: ItemId | None = None,
    to_id: ItemId | None = None,
    predicate: Predicate | None = None,
    edge_id: EdgeId | None = None,
    limit: Limit = 25,
) -> EdgeList:
    """List edges, with their explanations, newest first."""
    context.settings.enforce_page(limit)
    query = EdgeQuery(
        edge_id=edge_id or "",
        predicate=predicate or "",
        source_id=from_id or "",
        target_id=to_id or "",
        either_id=id or "",
    )
    entries = [EdgeEntry.of(found) for found in neighbours.matching_edges(context.store, query, limit)]
    return EdgeList(results=entries, count=len(entries))


@operation(Effect.READ)
def resolve_edges(
    context: Context,
    id: ItemId,
    limit: Annotated[Limit, about("The most for each predicate.")] = 5,
    links: Annotated[bool, about("Whether to list the edges that links in texts make, too.")] = True,
) -> Neighbours:
    """List an item's edges by predicate. Those that point at it come under the predicate's inverse."""
    context.settings.enforce_page(limit)
    store = context.store
    with store.snapshot():
        item = store.items.headers([id]).get(id)
        if item is None:
            return Neighbours(edges={}, count=0)
        adjacent = neighbours.adjacent_to(store, item, limit, stubs=True, commits=True, links=links)
        incoming_predicates = {each.edge.predicate for each in adjacent if each.direction == "in"}
        specs = tag_specs.specs(store, list(incoming_predicates))

    # A predicate can be its own inverse, so that one group gets edges from both directions, even from one item.
    groups: dict[str, dict[str, Neighbour]] = {}
    for each in adjacent:
        neighbour = Neighbour.of(each, specs)
        group = groups.setdefault(neighbour.predicate, {})
        if len(group) < limit:
            group.setdefault(neighbour.id, neighbour)
    by_predicate = {predicate: list(group.values()) for predicate, group in groups.items()}
    return Neighbours(edges=by_predicate, count=sum(map(len, by_predicate.values())))


@operation(Effect.READ)
def traverse(context: Context, items: ItemIds, limit: Annotated[Limit, about("The most for each item.")] = 5) -> Groups:
    """Find what is one edge away from each item, either way. For an item without edges, what shares its rarer tags."""
    context.settings.enforce_page(max(limit, len(items)))
    groups = {}
    with context.store.snapshot():
        stored = context.store.items.headers(items)
        for id in items:
            if id not in stored:
                continue
            related = neighbours.related_items(context, stored[id], limit)
            if related:
                groups[id] = [Result.listed(item) for item in related]
    return Groups(groups=groups, count=sum(map(len, groups.values())))
