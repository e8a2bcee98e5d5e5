"""What processing actions change, and applying it unless the item has changed first."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace

from lorewell.core.grants import Access
from lorewell.core.types import PINNED, Data, Item, Tag, TagMap
from lorewell.registry import Context
from lorewell.write.writer import Writer


@dataclass(frozen=True)
class SkippedAction:
    """The result of a processing action that had nothing to do."""

    reason: str
    method: str = "none"
    skipped: bool = True
    applied: bool = False


@dataclass(frozen=True, kw_only=True)
class Processed:
    """What every processing action reports when it has run."""

    method: str
    mutations: list[Data]
    """Each is the JSON form of a `Mutation`."""
    applied: bool
    """False if they changed nothing, or were dropped because the item changed meanwhile."""


@dataclass(frozen=True, kw_only=True)
class Mutation:
    """A change that an action made or would have made, as it is reported to the caller."""

    op: str

    def to_data(self) -> Data:
        return asdict(self)


@dataclass(frozen=True, kw_only=True)
class SetSummary(Mutation):
    """The item gets this summary."""

    op: str = field(default="set_summary", init=False)
    summary: str


@dataclass(frozen=True, kw_only=True)
class SetTags(Mutation):
    """The item gets these tags, in place of those that the same action gave it before."""

    op: str = field(default="set_tags", init=False)
    tags: TagMap


@dataclass(frozen=True, kw_only=True)
class SetContent(Mutation):
    """The item gets this content."""

    op: str = field(default="upsert_item", init=False)
    content: str


@dataclass(frozen=True, kw_only=True)
class Mark:
    """A record that an action has been done to an item's present text, so that background work need not repeat it."""

    action: str
    how: str
    """Whatever would make the outcome differ if it changed, such as the model's name or the digest of a file."""


def target(context: Context, id: str) -> Item:
    """Return the item that an action is to work on, checking the caller's grants before any model is paid for."""
    store = context.store.without_view()  # what is derived belongs to the item's own text
    item = store.last_item.get(id) or store.items.require(id)
    context.caller.authorise(item, Access.DERIVE)
    return item


def done_before(context: Context, item: Item, mark: Mark, *, in_any_way: bool = False) -> bool:
    """Say whether background work can skip an action, because the item has its mark.

    With `in_any_way`, a mark of the same action counts however it was done, as by another model. An action
    that someone asks for directly is never skipped.
    """
    if not context.background:
        return False
    how = context.store.processing_marks.get(item, mark.action)
    if how is None:
        return False
    return in_any_way or how == mark.how


def apply(
    context: Context,
    item: Item,
    change: Callable[[Item], Item] = lambda item: item,
    *,
    parts: list[Item] | None = None,
    mark: Mark | None = None,
    beside: Callable[[], None] = lambda: None,
) -> bool:
    """Save a change to an item, with any new parts and mark, in one transaction. Returns whether anything changed.

    `item` is the item as the action read it. Nothing is saved if someone has edited it since. `change` is called
    to see whether a write is needed at all, and again inside the transaction if the store may have changed meanwhile.
    `beside` writes whatever goes with the change. It is called in that transaction, or alone if no change is needed.
    """
    store = context.store
    changed = change(item)
    if _same_but_for_tag_order(changed, item) and parts is None and mark is None:
        beside()
        return False
    writer = Writer(context)
    with writer.transaction():
        current = store.last_item.get(item.id)
        if current is None or _was_edited(item, current):
            return False
        if current is not item:  # which it is only if nothing at all has been written since it was read
            changed = change(current)
        saved = writer.save(current, changed, Access.DERIVE)
        beside()
        if parts is not None:
            writer.replace_parts(saved, parts)
        if mark:
            store.processing_marks.set(saved, mark.action, mark.how)
    return saved is not current or parts is not None


def _same_but_for_tag_order(one: Item, other: Item) -> bool:
    return set(one.tags) == set(other.tags) and replace(one, tags=other.tags) == other


def _was_edited(before: Item, now: Item) -> bool:
    """Say whether what people and agents write differs between two states of an item. Derived fields do not count."""
    return (
        before.key != now.key
        or before.state != now.state
        or before.kind != now.kind
        or before.project != now.project
        or before.title != now.title
        or before.content != now.content
        or before.notes != now.notes
        or _given_summary(before) != _given_summary(now)
        or _given_tags(before) != _given_tags(now)
    )


def _given_summary(item: Item) -> str:
    return item.summary if item.summary_method == "given" else ""


def _given_tags(item: Item) -> set[Tag]:
    """Return the tags that someone set, without edges and pins.

    A new edge queues no enrichment, so it must not void what is under way.
    """
    return {tag for tag in item.tags if not (tag.derived or tag.edge_id or tag.key == PINNED)}
