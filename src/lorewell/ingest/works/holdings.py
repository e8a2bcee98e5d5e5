"""The works that a library's export holds. Each is a record with an edge to that export.

The modules that do the work are imported only for an export, so that adding notes and code does not wait for them.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works.tag_keys import LIBRARY_ORIGIN
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.bibliography.records import Reference


def may_be_in(source: Header) -> bool:
    """Tell whether a source is a library's export."""
    return source.content_type == formats.LIBRARY


def sync(
    context: Context, source: Item, found: Sequence["Reference"], tags: Mapping[str, list[str]], *, enrich: bool
) -> list[str]:
    """Make these the source's only works. One that no export has now is marked missing, and keeps what it has.

    Returns clauses about the source, to warn of. `enrich` changes nothing, as a record needs no summary.
    """
    if context.dry_run or not (found or LIBRARY_ORIGIN in context.store.papers.origins_of_edges_to(source)):
        return []

    from lorewell.ingest.works import export_sync

    return export_sync.sync(context, source, found, tags)


def only_from(store: Store, source: Header) -> list[Header]:
    """List the works that are to be deleted with a source."""
    if not may_be_in(source):
        return []

    from lorewell.ingest.works import export_sync

    return export_sync.only_from(store, source)


def unlist(context: Context, writer: Writer, source: Header) -> None:
    """Take what an export says from the works that others have too, as it is about to be deleted."""
    from lorewell.ingest.works import export_sync

    export_sync.unlist(context, writer, source)
