"""What people decide about works: joining two, parting a version from its work, and refusing an offer."""

from collections.abc import Sequence

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Item, State, fold
from lorewell.ingest.works.groups import Bond, GroupWriter, WorkGroup
from lorewell.registry import Context
from lorewell.text import formats
from lorewell.works import lookup
from lorewell.works.tag_keys import MAYBE_VERSION_OF
from lorewell.write.tagging import origin_of
from lorewell.write.writer import Writer

_NEVER_WORKS = (formats.LIBRARY, formats.CLIPPINGS, formats.HIGHLIGHT)


def item_named(context: Context, name: str) -> Item:
    """Return the item that has an id, or else the record that has a citation key, with or without its `@`."""
    store = context.store
    item = store.items.get(name)
    if item and item.state is State.LIVE:
        return item
    key = name.removeprefix("@")
    for project in (context.caller.project or "", ""):
        record = lookup.by_keys(store, [key], project).get(key)
        if record:
            return record
    if item and item.state is State.MISSING:
        return item
    raise NotFoundError(f"There is no work with the id or citation key {quote(name)}. Look it up with list_works.")


def join(context: Context, names: Sequence[str]) -> Item:
    """Make one work of some items and all their versions, and return the item that stands for it."""
    store = context.store
    writer = Writer(context)
    with writer.transaction():
        first, *others = [_joinable(context, name) for name in names]
        if all(other.key == first.key for other in others):
            raise InputError("It takes two items to join. Name another.")
        groups = GroupWriter(context, writer, Access.ANNOTATE)
        group = WorkGroup.around(store, first.key)
        for other in others:
            if fold(other.project) != fold(first.project):
                raise InputError(
                    f"{quote(first.id)} and {quote(other.id)} are in different projects. Move one of them first."
                )
            if other.id not in group.ids:
                groups.merge(group, WorkGroup.around(store, other.key), Bond("joined on request", origin_of(context)))
                group = WorkGroup.around(store, first.key)
    return group.head.item


def split(context: Context, name: str, other_name: str | None) -> list[Item]:
    """Part an item from its work, or keep it from the works offered for it. Returns what stands for each of those."""
    store = context.store
    writer = Writer(context)
    with writer.transaction():
        item = item_named(context, name)
        other = item_named(context, other_name) if other_name else None
        if other and other.key == item.key:
            raise InputError("An item cannot be parted from itself. Name another, or none.")
        groups = GroupWriter(context, writer, Access.ANNOTATE)
        group = WorkGroup.around(store, item.key)
        if len(group.members) > 1 and (other is None or other.id in group.ids):
            groups.take_out(group, item)
            other_keys = [group.without(item).head.item.key]
        elif other:
            other_keys = [other.key]
        else:
            other_keys = sorted(store.papers.linked_to([item.key], MAYBE_VERSION_OF))
        if not other_keys:
            raise InputError(
                f"{quote(item.id)} is joined to nothing, and has no offer. See its versions with get_work."
            )

        heads = {}
        for key in other_keys:
            other_group = WorkGroup.around(store, key)
            groups.keep_apart(WorkGroup.around(store, item.key), other_group, origin_of(context))
            heads[other_group.head.item.key] = other_group.head.item
    return list(heads.values())


def _joinable(context: Context, name: str) -> Item:
    item = item_named(context, name)
    if item.content_type in _NEVER_WORKS or item.parent_key or item.hidden:
        raise InputError(f"{quote(item.id)} cannot be a version of a work. Name a reference, a file or a page.")
    return item
