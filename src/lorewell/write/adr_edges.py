"""What follows from saving the file of an ADR: its kind, and the edges between it and the records that it replaces."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import replace

from lorewell.core.grants import Access
from lorewell.core.types import FileType, Filter, Header, Item
from lorewell.store import Store
from lorewell.text import adr_status, adrs
from lorewell.write.tagging import new_edge, with_derived

_ORIGIN = "adr"
_FILE_TYPES = tuple(FileType(suffix=suffix) for suffix in adrs.SUFFIXES)
_EVER_STOOD = (adr_status.ACCEPTED, adr_status.SUPERSEDED, adr_status.DEPRECATED)


def is_adr(item: Header | None) -> bool:
    """Say whether an item mirrors the file of an ADR."""
    return item is not None and item.path is not None and bool(item.values(adrs.ADR_STATUS))


def collection_of(item: Header) -> str:
    """Name the checkout, or the uploaded folder, that gives a file's item its text."""
    assert item.mirror is not None
    return item.mirror.checkout or item.mirror.uri.removesuffix(item.mirror.path)


def with_kind_of_file(old: Item | None, new: Item) -> Item:
    """File a doc under decisions as it becomes an ADR, and back as it stops being one. Any other kind stays."""
    if old is None or is_adr(old) == is_adr(new):
        return new
    if is_adr(new):
        return replace(new, kind="decisions") if new.kind == "docs" else new
    new = with_derived(new, _ORIGIN, [])
    return replace(new, kind="docs") if new.kind == "decisions" else new


def changed_edges(store: Store, collections: Collection[str]) -> Iterator[tuple[Item, Item]]:
    """Work out the succession among the ADRs of some collections. Gives each that changes, as it is and should be.

    All are looked at, since a record may name one that arrives later. Only records of one checkout are joined, so that
    an ADR on a branch supersedes nothing for the rest of the team until it is merged.
    """
    records = defaultdict(list)
    for item in store.items.many(Filter(kinds=("decisions",), file_types=_FILE_TYPES)):
        if is_adr(item) and collection_of(item) in collections:
            records[collection_of(item)].append(item)
    for siblings in records.values():
        for item in siblings:
            linked = _with_edges(item, siblings)
            if set(linked.tags) != set(item.tags) and store.caller.may(item, Access.DERIVE):
                yield item, linked


def _with_edges(item: Item, siblings: list[Item]) -> Item:
    """Give a record the edges that it states. A proposal supersedes nothing until it is accepted."""
    adr = adrs.parse(item.content, posixpath.basename(item.path or ""))
    if adr is None:
        return item
    stated = [("superseded_by", name) for name in adr.superseded_by]
    if adr.status in _EVER_STOOD:
        stated += [("supersedes", name) for name in adr.supersedes]
    edges = []
    for key, name in stated:
        target = _record_named(name, item, siblings)
        if target and target.key != item.key:
            edges.append(new_edge(key, target.id, _ORIGIN))
    return with_derived(item, _ORIGIN, edges)


def _record_named(name: str, source: Item, siblings: list[Item]) -> Item | None:
    """Find the one record that another means by a path, by a file's name, or by a number in its own folder."""
    folder = posixpath.dirname(source.path or "")
    path = posixpath.normpath(posixpath.join(folder, name))
    file_name = posixpath.basename(name)
    number = adrs.number_of(file_name)
    by_path = []
    by_name = []
    by_number = []
    for item in siblings:
        its_folder, its_name = posixpath.split(item.path or "")
        if item.path == path:
            by_path.append(item)
        if file_name in (its_name, posixpath.splitext(its_name)[0]):
            by_name.append(item)
        # A link that has gone dead as its target was renamed still has the number.
        is_same_series = its_folder == posixpath.dirname(path) and "://" not in name
        if is_same_series and number is not None and adrs.number_of(its_name) == number:
            by_number.append(item)
    for found in (by_path, by_name, by_number):
        if len(found) == 1:
            return found[0]
    return None
