"""Bringing the records of an export's works into line with its references."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING

from lorewell.core.errors import counted, some_of
from lorewell.core.types import Header, Item, State, fold
from lorewell.ingest.report import EntryCounts, EntryReport
from lorewell.ingest.works import record_items
from lorewell.ingest.works.export_plan import ExportPlan, PlannedEntry, plan_for
from lorewell.ingest.works.record_items import with_listings
from lorewell.ingest.works.record_writes import RecordWriter
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import citation_syntax
from lorewell.works.tag_keys import CITEKEY, CITES, LIBRARY_ORIGIN, LISTED_IN
from lorewell.write.tagging import new_edge
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.bibliography.records import LibraryReference

_RECORDS_PER_TRANSACTION = 5000
_MOST_CITING_NOTES = 1000


def sync(
    context: Context,
    source: Item,
    found: Sequence["LibraryReference"],
    tags: Mapping[str, list[str]],
    *,
    may_hold_back: bool,
) -> EntryReport:
    """Make these the source's only works. With `may_hold_back`, none is dropped if the export seems to have failed."""
    report = EntryReport()
    is_done = False
    while not is_done:
        with context.store.transaction():
            plan = _change_stored(context, source, found, tags, may_hold_back=may_hold_back)
            report.notices += _former_key_notices(context.store, plan)  # before a job takes their edges away
        new_entries = [entry for entry in plan.entries if entry.record is None]
        created = _create(context, source, new_entries, tags)
        report.references.include(_changes_to_stored(plan))
        report.references.added += created
        is_done = created == len(new_entries)

    rekeyed = [entry for entry in plan.entries if entry.listing.given_key not in ("", entry.listing.key)]
    if rekeyed:
        changes = some_of([f"{entry.listing.given_key} is @{entry.listing.key}" for entry in rekeyed])
        report.notices.append(
            f"other works have some of its citation keys, so here its {changes}. Change those keys in the library"
        )
    if plan.held_back:
        report.is_held_back = True
        report.notices.append(
            f"it has lost {counted(plan.held_back, 'reference')}, as when an export fails or is cut short, so the "
            "removal was held back. Export the library again, or if that is meant, add it with force (--force)"
        )
    return report


def _former_key_notices(store: Store, plan: ExportPlan) -> list[str]:
    """Name each record whose key has just changed while notes still cite the former one."""
    notices = []
    for entry in plan.entries:
        if not entry.record or not entry.earlier or fold(entry.earlier.key) == fold(entry.listing.key):
            continue
        former_key = entry.earlier.key
        record = store.items.with_key(entry.record.key)
        if record is None or fold(former_key) in map(fold, record.values(CITEKEY)):  # another export still gives it
            continue
        edges = store.edges.where(_MOST_CITING_NOTES, target=record.key, predicate=CITES)
        citing_ids = []
        for note in store.items.iter_by_key({edge.source_key for edge in edges}):
            if fold(former_key) in map(fold, citation_syntax.keys_cited_by(note)):
                citing_ids.append(note.path or note.id)
        if citing_ids:
            notices.append(
                f"its key @{former_key} is now @{entry.listing.key}. Change it in {some_of(sorted(citing_ids))}"
            )
    return notices


def _changes_to_stored(plan: ExportPlan) -> EntryCounts:
    """Count what a plan does to the records that exist. One that is new to the export, or is back, counts as added."""
    counts = EntryCounts(removed=len(plan.dropped))
    for entry in plan.entries:
        if entry.record and entry.earlier and entry.record.state is State.LIVE:
            counts.updated += 1
        elif entry.record:
            counts.added += 1
    return counts


def _change_stored(
    context: Context,
    source: Item,
    found: Sequence["LibraryReference"],
    tags: Mapping[str, list[str]],
    *,
    may_hold_back: bool,
) -> ExportPlan:
    """Compare the references with the store, and in the same transaction change the records that exist."""
    store = context.store
    writer = Writer(context, bulk=True)
    with writer.transaction():
        plan = plan_for(store, source, found, may_hold_back=may_hold_back)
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


def _create(context: Context, source: Item, entries: list[PlannedEntry], tags: Mapping[str, list[str]]) -> int:
    """Give each entry a new record, a batch to a transaction, and return how many got one.

    It stops early if another process has given one of their keys to a work meanwhile.
    """
    blank = Item(id="", kind="docs", project=source.project)
    created = 0
    remaining = iter(entries)
    while batch := list(islice(remaining, _RECORDS_PER_TRANSACTION)):
        records = [_listed(blank, entry, source) for entry in batch]
        writer = Writer(context, bulk=True)
        for record in records:
            writer.prepare(record.content, record.content_type, record.title)
        with writer.transaction():
            if context.store.papers.records_with_tag(CITEKEY, [entry.listing.key for entry in batch], source.project):
                break
            RecordWriter(context, writer, tags).create(records)
        created += len(batch)
    return created


def _listed(record: Item, entry: PlannedEntry, source: Header) -> Item:
    """Return a record with an export's listing in it."""
    edge = new_edge(LISTED_IN, source.id, LIBRARY_ORIGIN)
    if entry.earlier:
        edge = replace(edge, edge_id=entry.earlier.holder)
    listing = replace(entry.listing, holder=edge.edge_id or "")
    if not record.key:
        return with_listings(record, [listing], [edge])
    return record_items.with_listing(replace(record, project=source.project), listing, edge)
