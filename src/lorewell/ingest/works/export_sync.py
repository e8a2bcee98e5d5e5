"""Bringing the records of an export's works into line with its references."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from lorewell.core.errors import some_of
from lorewell.core.types import Header, Item
from lorewell.ingest.works import record_items
from lorewell.ingest.works.export_plan import ExportPlan, PlannedEntry, plan_for
from lorewell.ingest.works.record_items import with_listings
from lorewell.ingest.works.record_writes import RecordWriter
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.works.lookup import LISTINGS
from lorewell.works.tag_keys import CITEKEY, JOIN_ORIGIN, LIBRARY_ORIGIN, LISTED_IN
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.bibliography.records import Reference

_RECORDS_PER_TRANSACTION = 2000


def sync(context: Context, source: Item, found: Sequence["Reference"], tags: Mapping[str, list[str]]) -> list[str]:
    """Make these the source's only works, and return a clause about it if some could not have their own keys."""
    rekeyed: list[PlannedEntry] = []
    is_done = False
    while not is_done:
        with _without_collecting():
            plan = _change_stored(context, source, found, tags)
            is_done = _create(context, source, [entry for entry in plan.entries if entry.record is None], tags)
        rekeyed = [entry for entry in plan.entries if entry.listing.given_key not in ("", entry.listing.key)]
    if not rekeyed:
        return []
    changes = some_of([f"{entry.listing.given_key} is @{entry.listing.key}" for entry in rekeyed])
    return [f"other works have some of its citation keys, so here its {changes}. Change those keys in the library"]


def only_from(store: Store, source: Header) -> list[Header]:
    """List the works that no other source holds, and to which nobody has added anything."""
    rows = store.papers.listed_in(source, LISTED_IN, LISTINGS)
    only_keys = [row.key for row in rows if len(row.field or []) <= 1]
    return [record for record in store.items.iter_by_key(only_keys) if not _is_used(store, record, source)]


def unlist(context: Context, writer: Writer, source: Header) -> None:
    """Take what an export says from the works that others have too, as it is about to be deleted."""
    rows = context.store.papers.listed_in(source, LISTED_IN, LISTINGS)
    holders = {row.key: row.edge_id for row in rows if len(row.field or []) > 1}
    records = context.store.items.iter_by_key(holders)
    changes = [(record, record_items.without_listing(record, holders[record.key])) for record in records]
    RecordWriter(context, writer, tags={}).update(changes)


def _is_used(store: Store, record: Item, source: Header) -> bool:
    """Tell whether a record has notes, tags or edges that someone gave it, or is cited or highlighted."""
    filed_with = {(tag.key, tag.value) for tag in source.tags}
    if record.notes or any(not tag.derived and (tag.key, tag.value) not in filed_with for tag in record.tags):
        return True
    return bool(store.papers.origins_of_edges_to(record) - {JOIN_ORIGIN})


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Pause the garbage collector, which would walk a large library again and again, and find no cycles to free."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _change_stored(
    context: Context, source: Item, found: Sequence["Reference"], tags: Mapping[str, list[str]]
) -> ExportPlan:
    """Compare the references with the store, and in the same transaction change the records that exist."""
    store = context.store
    writer = Writer(context, bulk=True)
    with writer.transaction():
        plan = plan_for(store, source, found)
        changes = []
        for former in plan.dropped:
            changes.append((former.record, record_items.without_listing(former.record, former.listing.holder)))
        for entry in plan.entries:
            if entry.record:
                changes.append((entry.record, _listed(entry.record, entry, source)))
        if tags.keys() - {"project"}:
            changes += [(record, record) for record in store.items.iter_by_key(plan.unchanged_keys)]
        RecordWriter(context, writer, tags).update(changes)
    return plan


def _create(context: Context, source: Item, entries: list[PlannedEntry], tags: Mapping[str, list[str]]) -> bool:
    """Give each entry a new record, a batch to a transaction.

    Returns False, with the rest undone, if another process has given one of their keys to a work meanwhile.
    """
    blank = Item(id="", kind="docs", project=source.project)
    remaining = iter(entries)
    while batch := list(islice(remaining, _RECORDS_PER_TRANSACTION)):
        records = [_listed(blank, entry, source) for entry in batch]
        writer = Writer(context, bulk=True)
        with writer.transaction():
            if context.store.papers.records_with_tag(CITEKEY, [entry.listing.key for entry in batch], source.project):
                return False
            RecordWriter(context, writer, tags).create(records)
    return True


def _listed(record: Item, entry: PlannedEntry, source: Header) -> Item:
    """Return a record with an export's listing in it."""
    edge = new_edge(LISTED_IN, source.id, LIBRARY_ORIGIN)
    if entry.earlier:
        edge = replace(edge, edge_id=entry.earlier.holder)
    listing = replace(entry.listing, holder=edge.edge_id or "")
    if not record.key:
        return with_listings(record, [listing], [edge])
    return record_items.with_listing(replace(record, project=source.project), listing, edge)
