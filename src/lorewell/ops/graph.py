"""Making edges and following them."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from lorewell import formats
from lorewell.errors import InputError
from lorewell.grants import Access, Grant
from lorewell.links import links
from lorewell.ops import linking, mutations, vocabulary
from lorewell.ops.arguments import ItemId, ItemIds, Limit, about
from lorewell.ops.mutations import Processed, Skipped, Target
from lorewell.ops.search import Result
from lorewell.ops.tagging import edge, origin_of, with_derived, with_values
from lorewell.ops.writing import Status, Writer, status_of
from lorewell.registry import Context, Effect, operation
from lorewell.types import Header, Item, State, fold

_MOST_LINKS = 2_000
_MOST_DUPLICATES = 20


def _edge_key(text: str) -> str:
    key = vocabulary.predicate(text)
    if key.startswith("_") or key in (*vocabulary.NEVER_DERIVED, "tag"):
        raise ValueError("expected a key that is free for edges, such as relates_to")
    return key


Predicate = Annotated[str, AfterValidator(_edge_key), about("The edge's tag key, such as relates_to or supersedes.")]


@dataclass(frozen=True)
class MadeEdge:
    edge_id: str
    from_id: str
    to_id: str
    predicate: str
    explanation: str
    status: Status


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


@dataclass(frozen=True)
class Links(Processed):
    links: list[str]
    unresolved: list[str]


@dataclass(frozen=True)
class Duplicates(Processed):
    duplicates: list[str]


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
        old, spec = store.items.require(from_id), vocabulary.specs(store, [predicate])[predicate]
        store.items.require(to_id)
        if spec.constrained and not spec.inverse:
            raise InputError(f"The tag {predicate} takes set values, not edges. Choose another predicate.")
        vocabulary.conforming(store, spec, [to_id])
        tags = with_values(
            old.tags, [edge(predicate, to_id, origin_of(context))], predicate, keep_others=not spec.singular
        )
        (index,) = (n for n, tag in enumerate(tags) if (tag.key, tag.value) == (predicate, to_id))
        tags[index] = made = replace(tags[index], explanation=explanation.strip() or tags[index].explanation)
        saved = writer.save(old, replace(old, tags=tuple(tags)), Access.DERIVE if context.background else Access.LINK)
    existed = any(tag.edge_id == made.edge_id for tag in old.tags)
    status = status_of(old if existed else None, saved)
    return MadeEdge(made.edge_id or "", from_id, to_id, predicate, made.explanation, status)


@operation(Effect.READ)
def resolve_edges(
    context: Context, id: ItemId, limit: Annotated[Limit, about("The most for each predicate.")] = 5
) -> Neighbours:
    """List an item's edges by predicate. Those that point at it come under the predicate's inverse."""
    context.settings.enforce("max_results", limit, "The number of results")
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
    context.settings.enforce("max_results", max(limit, len(items)), "The number of results")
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


@operation(Effect.WRITE, slow=True)
def extract_links(
    context: Context,
    item_id: Target,
    tag: Predicate = "references",
    create_targets: Annotated[bool, about("Make a stub for each target that does not exist.")] = True,
) -> Links:
    """Turn an item's Markdown links, wiki-links and embeds into edges, in place of those found before.

    A link under a front matter key that takes edges, such as `supersedes`, makes an edge of that key.
    """
    item, origin = mutations.target(context, item_id), f"links:{tag}"
    texts = [item.content if formats.is_markdown(item.content_type) else "", item.notes]
    found = list(islice(dict.fromkeys(link for text in texts for link in links(text)), _MOST_LINKS))
    specs = vocabulary.specs(context.store, list({fold(link.property) for link in found if link.property}))
    keys = {link: fold(link.property) for link in found if link.property and specs[fold(link.property)].inverse}
    targets: dict[str, bool] = {}

    def linked(item: Item) -> Item:
        """Run again inside the write, where no target can arrive between being sought and being stubbed."""
        resolved = linking.resolve(context.store, item, found)
        taken = context.store.items.out_of_sight([id for id, there in resolved.values() if not there])
        wanted = {link: pair for link, pair in resolved.items() if pair[1] or (create_targets and pair[0] not in taken)}
        targets.clear()
        targets.update(wanted.values())
        edges = [edge(keys.get(link, tag), id, origin, link.property) for link, (id, _) in wanted.items()]
        return with_derived(item, origin, edges)

    applied = mutations.apply(context, item, linked)
    changes = [{"op": "set_tags", "tags": {tag: list(targets)}}]
    unresolved = [id for id, there in targets.items() if not there]
    return Links(list(targets), unresolved, method="markdown", mutations=changes, applied=applied)


@operation(Effect.WRITE, slow=True)
def resolve_duplicates(context: Context, item_id: Target, tag: Predicate = "duplicates") -> Duplicates | Skipped:
    """Link an item to those with exactly the same content."""
    store, item, origin = context.store, mutations.target(context, item_id), f"duplicates:{tag}"
    comparable = bool(formats.unmarked(item.content).strip()) and not item.parent_key
    copies = store.items.copies(item, _MOST_DUPLICATES) if comparable else []
    tags = [edge(tag, id, origin) for id in copies]
    applied = mutations.apply(context, item, lambda item: with_derived(item, origin, tags))
    if item.version > 1:  # items that were its copies may be so no longer
        for header in store.items.by_key([found.source_key for found in store.edges.incoming(item, origin)]).values():
            other = store.items.require(header.id)
            if other.content != item.content and context.caller.may(other, Access.DERIVE):
                kept = [each for each in other.tags if each.origin == origin and each.value != item.id]
                mutations.apply(context, other, lambda other, kept=kept: with_derived(other, origin, kept))  # type: ignore[misc]
    if not comparable:
        return Skipped("It is a part." if item.parent_key else "It has no text.")
    changes = [{"op": "set_tags", "tags": {tag: copies}}] if copies else []
    return Duplicates(copies, method="hash", mutations=changes, applied=applied)


def _neighbours(context: Context, item: Header, limit: int, *, live: bool = False) -> list[tuple[Neighbour, Header]]:
    store = context.store
    edges = store.edges.touching(item, limit, stubs=not live)
    others = store.items.by_key({key for found in edges for key in (found.source_key, found.target_key)})
    specs = vocabulary.specs(store, list({found.predicate for found in edges if found.target_key == item.key}))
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
