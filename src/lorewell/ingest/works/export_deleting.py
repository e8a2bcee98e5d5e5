"""What becomes of an export's works when the export is deleted."""

from lorewell.core.types import Header, Item, fold
from lorewell.ingest.usage import has_additions
from lorewell.ingest.works import record_items
from lorewell.ingest.works.record_writes import RecordWriter
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.jobs import AFTER_WRITE
from lorewell.text import citation_syntax
from lorewell.works.lookup import LISTINGS, RECORD
from lorewell.works.tag_keys import CITEKEY, JOIN_ORIGIN, LISTED_IN
from lorewell.write.writer import Writer


def only_from(store: Store, export: Header) -> list[Header]:
    """List the works that no other source holds, and that nobody has added to, cited or highlighted."""
    rows = store.papers.listed_in(export, LISTED_IN, LISTINGS)
    only_keys = [row.key for row in rows if len(row.listings) <= 1]
    mentioned = _keys_in_unlinked_texts(store)
    return [record for record in store.items.iter_by_key(only_keys) if not _is_used(store, record, export, mentioned)]


def unlist(context: Context, writer: Writer, export: Header) -> None:
    """Take what an export says from the works that others have too."""
    rows = context.store.papers.listed_in(export, LISTED_IN, LISTINGS)
    holders = {row.key: row.edge_id for row in rows if len(row.listings) > 1}
    records = context.store.items.iter_by_key(holders)
    changes = [(record, record_items.without_listing(record, holders[record.key])) for record in records]
    RecordWriter(context, writer, tags={}).update(changes)


def _is_used(store: Store, record: Item, export: Header, mentioned: set[str]) -> bool:
    if has_additions(store, record, export, {RECORD, LISTINGS}):
        return True
    if any(fold(key) in mentioned for key in record.values(CITEKEY)):
        return True
    return bool(store.papers.origins_of_edges_to(record) - {JOIN_ORIGIN})


def _keys_in_unlinked_texts(store: Store) -> set[str]:
    """Return, without case, each `@key` in the items that still wait for the job that gives them their edges."""
    waiting_keys = {job.item_key for job in store.jobs.list() if job.kind == AFTER_WRITE}
    keys: set[str] = set()
    for item in store.items.iter_by_key(waiting_keys):
        if citation_syntax.may_cite(item):
            keys.update(map(fold, citation_syntax.keys_in(f"{item.content}\n{item.notes}")))
    return keys
