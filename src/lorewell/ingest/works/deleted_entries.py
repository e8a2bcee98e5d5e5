"""The entries of an export whose works someone has deleted, which must not come back by themselves.

Their hashes are in the export's metadata, so they follow it when it moves and go when it is deleted.
"""

import hashlib
from dataclasses import replace

from lorewell.core.grants import Access
from lorewell.core.types import Item, fold
from lorewell.ingest.works.listings import WorkListing, listings_of
from lorewell.ingest.works.papers import Paper
from lorewell.ingest.works.record_items import edges_to_exports
from lorewell.registry import Context
from lorewell.write.writer import Writer

_DELETED = "deleted_entries"
_HASH_LENGTH = 12


def hashes_in(export: Item) -> set[str]:
    """Return the hashes of an export's deleted entries."""
    hashes = export.metadata.get(_DELETED)
    return set(map(str, hashes)) if isinstance(hashes, list) else set()


def hash_of(listing: WorkListing) -> str:
    """Return a hash of what tells an entry from the others. It outlasts an edit of its abstract, keywords or files."""
    paper = Paper.of_record(listing.csl)
    name = f"{fold(listing.given_key)}\n{paper.title}\n{paper.first_surname}\n{paper.year}"
    return hashlib.sha256(name.encode()).hexdigest()[:_HASH_LENGTH]


def remember(context: Context, record: Item) -> None:
    """Note in each of a record's exports that it is being deleted.

    That belongs to no run, as a deletion is for good and so this must not be undone either.
    """
    listings = {listing.holder: listing for listing in listings_of(record)}
    writer = Writer(replace(context, caller=replace(context.caller, run="")))
    with writer.transaction():
        for edge in edges_to_exports(record):
            export = context.store.items.get(edge.value)
            listing = listings.get(edge.edge_id or "")
            if export and listing:
                hashes = sorted({*hashes_in(export), hash_of(listing)})
                writer.save(export, replace(export, metadata=export.metadata | {_DELETED: hashes}), Access.DERIVE)


def forget(context: Context, export: Item) -> Item:
    """Let an export's deleted entries come back, and return its item."""
    if not hashes_in(export):
        return export
    writer = Writer(context, bulk=True)
    with writer.transaction():
        export = context.store.items.require(export.id)
        metadata = {key: value for key, value in export.metadata.items() if key != _DELETED}
        return writer.save(export, replace(export, metadata=metadata), Access.DERIVE)
