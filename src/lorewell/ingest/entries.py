"""The items that a source holds besides its own, such as a chat's turns. Each kind has a module that saves it.

Those for works are imported only for a library, so that adding notes and code does not wait for them.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item, State
from lorewell.ingest import conversations
from lorewell.ingest.highlights import syncing as highlights
from lorewell.ingest.report import EntryCounts, EntryReport
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works.highlights import ORIGIN as HIGHLIGHT_ORIGIN
from lorewell.works.tag_keys import LIBRARY_ORIGIN
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.sources.document import Document, Highlight


def are_in(document: "Document") -> bool:
    """Tell whether a document holds any entries."""
    return bool(document.threads or document.references or document.highlights)


def need_sync(store: Store, old: Header | None, saved: Header, document: "Document") -> bool:
    """Tell whether a source that was just saved holds entries, or did before."""
    if are_in(document) or conversations.is_or_was_chat(old, saved):
        return True
    return old is not None and (_is_or_was_export(store, old) or highlights.may_be_in(store, old))


def sync(
    context: Context, source: Item, document: "Document", tags: Mapping[str, list[str]], *, enrich: bool, force: bool
) -> EntryReport:
    """Make a document's entries the only ones of its source.

    With `force`, it is accepted that most of a library has gone, and the works that were deleted come back.
    """
    conversations.sync_turns(context, source, document.threads, tags, enrich=enrich)
    report = EntryReport()
    if not context.dry_run and _is_or_was_export(context.store, source):
        from lorewell.ingest.works import deleted_entries, export_sync

        if force:
            source = deleted_entries.forget(context, source)
        report = export_sync.sync(context, source, document.references, tags, may_hold_back=not force)
    _sync_highlights(context, report, source, document.highlights, tags, enrich=enrich)
    return report


def drop(context: Context, source: Item) -> EntryReport:
    """Take its entries from a source whose file has gone."""
    if conversations.is_or_was_chat(None, source):
        conversations.sync_turns(context, source, threads=[], tags={}, enrich=False)
    report = EntryReport()
    if not context.dry_run and _is_or_was_export(context.store, source):
        from lorewell.ingest.works import export_sync

        report = export_sync.sync(context, source, [], {}, may_hold_back=False)
    if highlights.may_be_in(context.store, source):
        _sync_highlights(context, report, source, [], {}, enrich=False)
    return report


def prepare_to_delete(context: Context, writer: Writer, item: Item) -> int:
    """Delete the entries that go with an item, and let the works that depend on it or on them do without.

    It needs the writer's transaction. Returns how many entries were deleted.
    """
    from lorewell.ingest.works import deleted_entries, export_deleting, joining

    store = context.store
    is_export = _is_or_was_export(store, item)
    only_here = [*conversations.only_from(store, item), *highlights.only_from(store, item)]
    if is_export:
        only_here += export_deleting.only_from(store, item)
    for entry in only_here:
        joining.release(context, writer, entry)
        writer.delete(entry)
    if is_export:
        export_deleting.unlist(context, writer, item)
    if item.content_type == formats.REFERENCE and item.state is State.LIVE:
        deleted_entries.remember(context, item)
    joining.release(context, writer, item)
    return len(only_here)


def _is_or_was_export(store: Store, source: Header) -> bool:
    """Tell whether a source is a library's export, or was one until a failed export left something else in its file."""
    return source.content_type == formats.LIBRARY or LIBRARY_ORIGIN in store.papers.origins_of_edges_to(source)


def _sync_highlights(
    context: Context,
    report: EntryReport,
    source: Item,
    found: Sequence["Highlight"],
    tags: Mapping[str, list[str]],
    *,
    enrich: bool,
) -> None:
    """Make these a source's highlights, and enter in a report what that changed."""
    store = context.store
    before = _live_versions(store, _highlight_keys(store, source))
    report.notices += highlights.sync(context, source, found, tags, enrich=enrich)
    after = _live_versions(store, _highlight_keys(store, source) | before.keys())
    report.highlights = EntryCounts(
        added=len(after.keys() - before.keys()),
        updated=sum(after[key] != before[key] for key in after.keys() & before.keys()),
        removed=len(before.keys() - after.keys()),
    )


def _highlight_keys(store: Store, source: Header) -> set[int]:
    return {edge.source_key for edge in store.edges.incoming(source, HIGHLIGHT_ORIGIN)}


def _live_versions(store: Store, keys: Collection[int]) -> dict[int, int]:
    """Return, by key, the version of each of these items that is live."""
    return {key: item.version for key, item in store.items.by_key(keys).items() if item.state is State.LIVE}
