"""The works that a library's export holds. Each is a record with an edge to that export.

The modules that do the work are imported only for an export, so that adding notes and code does not wait for them.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item, State
from lorewell.ingest.report import EntryReport
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works.tag_keys import LIBRARY_ORIGIN
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.bibliography.records import LibraryReference


def may_be_in(store: Store, source: Header) -> bool:
    """Tell whether a source is a library's export, or was one until a failed export left something else in its file."""
    return source.content_type == formats.LIBRARY or LIBRARY_ORIGIN in store.papers.origins_of_edges_to(source)


def sync(
    context: Context, source: Item, found: Sequence["LibraryReference"], tags: Mapping[str, list[str]], *, force: bool
) -> EntryReport:
    """Make these the source's only works. One that no export has now is marked missing, and keeps what it has.

    Without `force`, none goes if the export seems to have failed, and none that was deleted comes back.
    """
    if context.dry_run or not (found or may_be_in(context.store, source)):
        return EntryReport()

    from lorewell.ingest.works import export_sync

    if force:
        source = export_sync.forget_deletions(context, source)
    return export_sync.sync(context, source, found, tags, may_hold_back=not force)


def drop(context: Context, source: Item) -> EntryReport:
    """Take its works from a source whose file has gone."""
    if context.dry_run or not may_be_in(context.store, source):
        return EntryReport()

    from lorewell.ingest.works import export_sync

    return export_sync.sync(context, source, [], {}, may_hold_back=False)


def keep_from_coming_back(context: Context, writer: Writer, item: Item) -> None:
    """If an item that is about to be deleted is a record, have its exports pass over its entry from now on."""
    if item.content_type == formats.REFERENCE and item.state is State.LIVE:
        from lorewell.ingest.works import deleted_entries

        deleted_entries.remember(context.store, writer, item)


def only_from(store: Store, source: Header) -> list[Header]:
    """List the works that are to be deleted with a source."""
    if not may_be_in(store, source):
        return []

    from lorewell.ingest.works import export_sync

    return export_sync.only_from(store, source)


def unlist(context: Context, writer: Writer, source: Header) -> None:
    """Take what an export says from the works that others have too, as it is about to be deleted."""
    from lorewell.ingest.works import export_sync

    export_sync.unlist(context, writer, source)
