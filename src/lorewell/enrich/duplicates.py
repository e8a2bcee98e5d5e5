"""Linking an item to those that have exactly the same content."""

from dataclasses import dataclass

from lorewell.core.grants import Access
from lorewell.core.types import Item, Tag
from lorewell.enrich import mutations
from lorewell.enrich.mutations import Processed, SetTags, SkippedAction
from lorewell.registry import Context
from lorewell.text import formats
from lorewell.write.tagging import new_edge, with_derived

_MOST_DUPLICATES = 20


@dataclass(frozen=True, kw_only=True)
class Duplicates(Processed):
    """The ids of the items that have the same content as this one."""

    duplicates: list[str]


def resolve_duplicates(context: Context, item_id: str, predicate: str) -> Duplicates | SkippedAction:
    """Give an item an edge to each of its copies, and remove the edges between it and its former copies."""
    item = mutations.target(context, item_id)
    origin = f"duplicates:{predicate}"
    has_text = bool(formats.unmarked(item.content).strip())
    copy_ids: list[str] = []
    if has_text and not item.parent_key:
        copy_ids = context.store.items.copies(item, _MOST_DUPLICATES)
    edges = [new_edge(predicate, id, origin) for id in copy_ids]
    applied = _replace_edges(context, item, origin, edges)
    if item.version > 1:
        _unlink_former_copies(context, item, origin)

    if item.parent_key:
        return SkippedAction("It is a part.")
    if not has_text:
        return SkippedAction("It has no text.")
    changes = []
    if copy_ids:
        changes.append(SetTags(tags={predicate: copy_ids}).to_data())
    return Duplicates(duplicates=copy_ids, method="hash", mutations=changes, applied=applied)


def _unlink_former_copies(context: Context, item: Item, origin: str) -> None:
    """Remove the edges that point at an edited item from those whose content is no longer the same as its."""
    store = context.store
    source_keys = [edge.source_key for edge in store.edges.incoming(item, origin)]
    for header in store.items.by_key(source_keys).values():
        other = store.items.require(header.id)
        if other.content != item.content and context.caller.may(other, Access.DERIVE):
            kept = [tag for tag in other.tags if tag.origin == origin and tag.value != item.id]
            _replace_edges(context, other, origin, kept)


def _replace_edges(context: Context, item: Item, origin: str, edges: list[Tag]) -> bool:
    """Save these edges in place of the item's others of the same origin. Returns whether anything changed."""
    if not edges and not any(tag.origin == origin for tag in item.tags):
        return False
    return mutations.apply(context, item, lambda current: with_derived(current, origin, edges))
