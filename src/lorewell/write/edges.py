"""Making, changing and removing single edges. An edge is a tag of the item that it leaves."""

from dataclasses import dataclass, replace

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Item, Tag
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.works.tag_keys import DISTINCT_FROM, LISTED_IN, MAYBE_VERSION_OF, VERSION_OF
from lorewell.write import tag_specs
from lorewell.write.tag_specs import TagSpec
from lorewell.write.tagging import new_edge, origin_of, with_values
from lorewell.write.writer import Status, Writer, status_of

_EDGES_OF_WORKS = frozenset([VERSION_OF, MAYBE_VERSION_OF, DISTINCT_FROM, LISTED_IN])


@dataclass(frozen=True, kw_only=True)
class EdgeOutcome:
    """An edge after a write."""

    source_id: str
    edge: Tag
    status: Status


def connect(context: Context, source_id: str, target_id: str, predicate: str, explanation: str) -> EdgeOutcome:
    """Add an edge between two stored items. If it is there already, only a new explanation is saved."""
    store = context.store
    access = Access.DERIVE if context.background else _access_to(predicate)
    writer = Writer(context)
    with writer.transaction():
        source = store.items.require(source_id)
        target = store.items.require(target_id)
        spec = _edge_spec(store, predicate, target.id)

        wanted = new_edge(predicate, target_id, origin_of(context))
        tags = with_values(source.tags, [wanted], predicate, keep_others=not spec.singular)
        edge = next(tag for tag in tags if tag.key == predicate and tag.value == target_id)
        explained = replace(edge, explanation=explanation.strip() or edge.explanation)
        tags[tags.index(edge)] = explained
        saved = writer.save(source, replace(source, tags=tuple(tags)), access)

    status: Status = "created"
    if any(tag.edge_id == edge.edge_id for tag in source.tags):
        status = status_of(source, saved)
    return EdgeOutcome(source_id=source_id, edge=explained, status=status)


def change(context: Context, edge_id: str, predicate: str | None, explanation: str | None) -> EdgeOutcome:
    """Give an edge another predicate or explanation. If it was derived from a link, it becomes the caller's."""
    writer = Writer(context)
    with writer.transaction():
        source, before = _find(context.store, edge_id)
        after = before
        if predicate and predicate != before.key:
            if before.value in source.values(predicate):
                raise InputError(f"These items have a {predicate} edge already. Change that one instead.")
            after = replace(after, key=predicate)
        _edge_spec(context.store, after.key, after.value)
        if explanation is not None:
            after = replace(after, explanation=explanation.strip())
        if before.derived:
            after = replace(after, origin=origin_of(context))

        tags = list(source.tags)
        tags[tags.index(before)] = after
        saved = writer.save(source, replace(source, tags=tuple(tags)), _access_to(before.key, after.key))
    return EdgeOutcome(source_id=source.id, edge=after, status=status_of(source, saved))


def remove(context: Context, edge_id: str) -> None:
    """Remove an edge from the item that it leaves."""
    writer = Writer(context)
    with writer.transaction():
        source, edge = _find(context.store, edge_id)
        tags = tuple(tag for tag in source.tags if tag != edge)
        writer.save(source, replace(source, tags=tags), _access_to(edge.key))


def _access_to(*predicates: str) -> Access:
    """Return what it takes to change some edges. Those that make up a library's works count as their item's tags."""
    return Access.LINK if _EDGES_OF_WORKS.isdisjoint(predicates) else Access.ANNOTATE


def _edge_spec(store: Store, predicate: str, target_id: str) -> TagSpec:
    """Return a predicate's tag spec, or refuse if the spec allows no edge to this target."""
    spec = tag_specs.specs(store, [predicate])[predicate]
    if spec.constrained and not spec.inverse:
        raise InputError(f"The tag {predicate} takes set values, not edges. Choose another predicate.")
    tag_specs.conforming(store, spec, [target_id])
    return spec


def _find(store: Store, edge_id: str) -> tuple[Item, Tag]:
    """Return the item that an edge leaves, and the edge's tag on that item."""
    edges = store.edges.where(1, edge_id=edge_id)
    if not edges:
        raise NotFoundError(f"There is no edge {quote(edge_id)}. Look up its id with query_edge.")
    source_key = edges[0].source_key
    header = store.items.by_key([source_key])[source_key]
    source = store.items.require(header.id)
    edge = next(tag for tag in source.tags if tag.edge_id == edge_id)
    return source, edge
