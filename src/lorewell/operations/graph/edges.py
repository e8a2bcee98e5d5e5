"""Making edges and following them."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access, Grant
from lorewell.core.types import Header, Item, State, Tag
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, ItemIds, Limit, Words, about
from lorewell.search.listing import Result
from lorewell.write import tag_specs
from lorewell.write.tag_specs import Predicate
from lorewell.write.tagging import new_edge, origin_of, with_values
from lorewell.write.writer import Status, Writer, status_of

EdgeId = Annotated[Words, about("An edge's id.")]


@dataclass(frozen=True)
class MadeEdge:
    edge_id: str
    from_id: str
    to_id: str
    predicate: str
    explanation: str
    status: Status


@dataclass(frozen=True)
class EdgeEntry:
    edge_id: str
    from_id: str
    from_title: str
    predicate: str
    to_id: str
    to_title: str
    explanation: str


@dataclass(frozen=True)
class EdgeList:
    results: list[EdgeEntry]
    count: int


@dataclass(frozen=True)
class Neighbour:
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


@dataclass(frozen=True)
class Neighbours:
    edges: dict[str, list[Neighbour]]
    count: int


@dataclass(frozen=True)
class Groups:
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
    store, writer = context.store, Writer(context)
    with writer.transaction():
        old, spec = store.items.require(from_id), _check_predicate(context, predicate, store.items.require(to_id).id)
        tags = with_values(
            old.tags, [new_edge(predicate, to_id, origin_of(context))], predicate, keep_others=not spec.singular
        )
        (index,) = (n for n, tag in enumerate(tags) if (tag.key, tag.value) == (predicate, to_id))
        tags[index] = made = replace(tags[index], explanation=explanation.strip() or tags[index].explanation)
        saved = writer.save(old, replace(old, tags=tuple(tags)), Access.DERIVE if context.background else Access.LINK)
    existed = any(tag.edge_id == made.edge_id for tag in old.tags)
    status = status_of(old if existed else None, saved)
    return MadeEdge(made.edge_id or "", from_id, to_id, predicate, made.explanation, status)


@operation(Effect.WRITE, needs=[Grant.NOTES])
def update_edge(
    context: Context,
    edge_id: EdgeId,
    predicate: Predicate | None = None,
    explanation: Annotated[str | None, Field(max_length=10_000), about("Why they are connected.")] = None,
) -> MadeEdge:
    """Change an edge's predicate or explanation. One that was derived from a link becomes yours."""
    writer = Writer(context)
    with writer.transaction():
        old, before = _edge(context, edge_id)
        key, why = predicate or before.key, before.explanation if explanation is None else explanation.strip()
        if key != before.key and before.value in old.values(key):
            raise InputError(f"These items have a {key} edge already. Change that one instead.")
        _check_predicate(context, key, before.value)
        after = replace(
            before, key=key, explanation=why, origin=origin_of(context) if before.derived else before.origin
        )
        saved = writer.save(
            old, replace(old, tags=tuple(after if tag == before else tag for tag in old.tags)), Access.LINK
        )
    return MadeEdge(edge_id, old.id, after.value, key, why, status_of(old, saved))


@operation(Effect.DESTROY, needs=[Grant.NOTES])
def delete_edge(context: Context, edge_id: EdgeId) -> EdgeList:
    """Remove an edge. One that comes from a link in a text returns when that text is next read."""
    writer = Writer(context)
    with writer.transaction():
        removed, (old, tag) = query_edge(context, edge_id=edge_id), _edge(context, edge_id)
        writer.save(old, replace(old, tags=tuple(other for other in old.tags if other != tag)), Access.LINK)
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
    store = context.store
    with store.snapshot():
        own, source, target = (store.items.require(each).key if each else 0 for each in (id, from_id, to_id))
        ends = [(own, target), (source, own)] if own else [(source, target)]
        found = {
            edge
            for start, end in ends
            if source in (0, start) and target in (0, end)
            for edge in store.edges.where(
                limit, edge_id=edge_id or "", source=start, target=end, predicate=predicate or ""
            )
        }
        edges = sorted(found, key=lambda edge: edge.created, reverse=True)[:limit]
        items = store.items.by_key({key for edge in edges for key in (edge.source_key, edge.target_key)})
    results = [
        EdgeEntry(edge.edge_id, start.id, start.title, edge.predicate, end.id, end.title, edge.explanation)
        for edge in edges
        for start, end in [(items[edge.source_key], items[edge.target_key])]
    ]
    return EdgeList(results, len(results))


@operation(Effect.READ)
def resolve_edges(
    context: Context, id: ItemId, limit: Annotated[Limit, about("The most for each predicate.")] = 5
) -> Neighbours:
    """List an item's edges by predicate. Those that point at it come under the predicate's inverse."""
    context.settings.enforce_page(limit)
    groups: dict[str, dict[str, Neighbour]] = {}
    with context.store.snapshot():
        item = context.store.items.headers([id]).get(id)
        for neighbour, _ in _neighbours(context, item, limit) if item else ():
            if len(group := groups.setdefault(neighbour.predicate, {})) < limit:
                group.setdefault(neighbour.id, neighbour)
    return Neighbours({name: list(group.values()) for name, group in groups.items()}, sum(map(len, groups.values())))


@operation(Effect.READ)
def traverse(context: Context, items: ItemIds, limit: Annotated[Limit, about("The most for each item.")] = 5) -> Groups:
    """Find what is one edge away from each item, either way. For an item without edges, what shares its rarer tags."""
    context.settings.enforce_page(max(limit, len(items)))
    store, groups = context.store, {}
    with store.snapshot():
        sources = store.items.headers(items)
        for item in (sources[id] for id in items if id in sources):
            near = {other.id: other for _, other in _neighbours(context, item, limit, live=True) if not other.hidden}
            related = list(near.values())[:limit]
            if not related:
                keys = store.edges.sharing_tags(item, limit)
                related = list(map(store.items.by_key(keys).__getitem__, keys))
            if related:
                groups[item.id] = [Result.listed(other) for other in related]
    return Groups(groups, sum(map(len, groups.values())))


def _check_predicate(context: Context, predicate: str, target: str) -> tag_specs.TagSpec:
    spec = tag_specs.specs(context.store, [predicate])[predicate]
    if spec.constrained and not spec.inverse:
        raise InputError(f"The tag {predicate} takes set values, not edges. Choose another predicate.")
    tag_specs.conforming(context.store, spec, [target])
    return spec


def _edge(context: Context, edge_id: str) -> tuple[Item, Tag]:
    """The item that an edge leaves, and its tag there."""
    for found in context.store.edges.where(1, edge_id=edge_id):
        item = context.store.items.require(context.store.items.by_key([found.source_key])[found.source_key].id)
        return item, next(tag for tag in item.tags if tag.edge_id == edge_id)
    raise NotFoundError(f"There is no edge {quote(edge_id)}. Look up its id with query_edge.")


def _neighbours(context: Context, item: Header, limit: int, *, live: bool = False) -> list[tuple[Neighbour, Header]]:
    store = context.store
    edges = store.edges.touching(item, limit, stubs=not live)
    others = store.items.by_key({key for found in edges for key in (found.source_key, found.target_key)})
    specs = tag_specs.specs(store, list({found.predicate for found in edges if found.target_key == item.key}))
    result = []
    for found in edges:
        out = found.source_key == item.key
        other = others[found.target_key if out else found.source_key]
        name = found.predicate if out else specs[found.predicate].inverse or f"inverse_{found.predicate}"
        about_edge = found.edge_id, found.explanation
        stub = other.state is State.STUB
        neighbour = Neighbour(
            other.id, other.summary, name, found.created[:10], other.title, *about_edge, "out" if out else "in", stub
        )
        result.append((neighbour, other))
    return result
