"""What processing actions change, and applying it unless the item has changed first."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from lorewell.core.grants import Access
from lorewell.core.types import PINNED, Data, Item
from lorewell.registry import Context
from lorewell.write.writer import Writer


@dataclass(frozen=True)
class SkippedAction:
    reason: str
    method: str = "none"
    skipped: bool = True
    applied: bool = False


@dataclass(frozen=True, kw_only=True)
class Processed:
    method: str
    mutations: list[Data]
    applied: bool
    """False if they changed nothing, or were dropped because the item changed meanwhile."""


def target(context: Context, id: str) -> Item:
    """Checked before any model is paid for."""
    item = context.store.items.require(id)
    context.caller.authorise(item, Access.DERIVE)
    return item


def done_before(context: Context, item: Item, action: str, mark: str | None) -> bool:
    """Whether background work has nothing to add: it was done in this way, or with no `mark`, in any way."""
    found = context.store.processing_marks.get(item, action) if context.background else None
    return found is not None and mark in (None, found)


def apply(
    context: Context,
    item: Item,
    change: Callable[[Item], Item] = lambda item: item,
    *,
    parts: list[Item] | None = None,
    mark: tuple[str, str] | None = None,
) -> bool:
    """Make the change in one transaction, and say whether that changed anything."""
    changed = change(item)
    if set(changed.tags) == set(item.tags) and replace(changed, tags=item.tags) == item and parts is None and not mark:
        return False
    store, writer = context.store, Writer(context)
    with writer.transaction():
        current = store.items.get(item.id)
        if current is None or _written(current) != _written(item):
            return False
        saved = writer.save(current, change(current), Access.DERIVE)
        if parts is not None:
            writer.replace_parts(saved, parts)
        if mark:
            store.processing_marks.set(saved, *mark)
    return saved is not current or parts is not None


def _written(item: Item) -> tuple[object, ...]:
    """Edges are left out: a new one queues no enrichment, so it must not void what is under way."""
    tags = {tag for tag in item.tags if not (tag.derived or tag.edge_id or tag.key == PINNED)}
    given = item.summary if item.summary_method == "given" else ""
    return item.key, item.state, item.kind, item.project, item.title, item.content, item.notes, given, tags
