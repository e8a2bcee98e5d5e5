"""Stubs: the empty items that stand for an edge's target until the real one arrives."""

import re
from collections.abc import Collection

from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Header, Item, State
from lorewell.store import Store
from lorewell.store.item_writes import ItemWrites
from lorewell.write.names import names_of

_PART_OR_VERSION = re.compile(r"@(V\{-?\d+\}|p\d+)$")


def make_stubs(store: Store, old: Header | None, new: Header) -> None:
    """Give each of an item's new edges a target, which is a stub if no item has that id."""
    earlier = _edge_targets(old) if old else []
    attached = set(earlier)
    targets = [id for id in _edge_targets(new) if id not in attached]
    if new.id in targets:
        raise InputError(f"An edge cannot lead from {quote(new.id)} to itself. Name another item.")
    stored = store.tags.target_keys(targets)
    for id in targets:
        if id in stored:
            continue
        if id.startswith(".") or _PART_OR_VERSION.search(id):
            raise NotFoundError(f"An edge points at {quote(id)}, which is not a stored item. Name one that is.")
        stub = ItemWrites(store.scope).save(None, Item(id=id, state=State.STUB), Access.DERIVE)
        store.edges.add_names(stub, names_of(stub), fresh=True)


def absorb_stub(store: Store, id: str, item: Header) -> None:
    """If this id is a stub's, hand its edges to the item that it turned out to mean."""
    stub = store.items.headers([id]).get(id)
    if stub and stub.state is State.STUB and stub.key != item.key:
        take_over(store, [stub.key], item)


def take_over(store: Store, stub_keys: Collection[int], item: Header) -> None:
    """Point the edges of some stubs at an item, and remove the stubs."""
    for key in stub_keys:
        store.edges.take_over(key, item)
    emptied = store.items.by_key(stub_keys).values()
    ItemWrites(store.scope).drop_stubs([stub.id for stub in emptied])


def _edge_targets(item: Header) -> list[str]:
    """List the ids that an item's edges point at, each once."""
    return list(dict.fromkeys(tag.value for tag in item.tags if tag.edge_id))
