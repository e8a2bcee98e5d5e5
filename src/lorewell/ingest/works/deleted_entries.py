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
from lorewell.store import Store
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


def remember(store: Store, writer: Writer, record: Item) -> None:
    """Note in each of a record's exports that it is being deleted. It needs the writer's transaction."""
    listings = {listing.holder: listing for listing in listings_of(record)}
    for edge in edges_to_exports(record):
        export = store.items.get(edge.value)
        listing = listings.get(edge.edge_id or "")
        if export and listing:
            hashes = sorted({*hashes_in(export), hash_of(listing)})
            writer.save(export, replace(export, metadata=export.metadata | {_DELETED: hashes}), Access.DERIVE)


def forget(writer: Writer, export: Item) -> Item:
    """Let an export's deleted entries come back, and return it. It needs the writer's transaction."""
    metadata = {key: value for key, value in export.metadata.items() if key != _DELETED}
    return writer.save(export, replace(export, metadata=metadata), Access.DERIVE)
