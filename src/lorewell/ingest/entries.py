"""The items that a source holds besides its own, such as a chat's turns. Each kind has a module that saves it."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item, State
from lorewell.ingest import conversations
from lorewell.ingest.highlights import holdings as highlights
from lorewell.ingest.report import EntryCounts, EntryReport
from lorewell.ingest.works import holdings as works
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.works.highlights import ORIGIN as HIGHLIGHT_ORIGIN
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
    return old is not None and (works.may_be_in(store, old) or highlights.may_be_in(store, old))


def sync(
    context: Context, source: Item, document: "Document", tags: Mapping[str, list[str]], *, enrich: bool, force: bool
) -> EntryReport:
    """Make a document's entries the only ones of its source.

    With `force`, it is accepted that most of a library has gone, and the works that were deleted come back.
    """
    conversations.sync_turns(context, source, document.threads, tags, enrich=enrich)
    report = works.sync(context, source, document.references, tags, force=force)
    _sync_highlights(context, report, source, document.highlights, tags, enrich=enrich)
    return report


def drop(context: Context, source: Item) -> EntryReport:
    """Take its entries from a source whose file has gone."""
    if conversations.is_or_was_chat(None, source):
        conversations.sync_turns(context, source, threads=[], tags={}, enrich=False)
    report = works.drop(context, source)
    if highlights.may_be_in(context.store, source):
        _sync_highlights(context, report, source, [], {}, enrich=False)
    return report


def prepare_to_delete(context: Context, writer: Writer, item: Item) -> None:
    """Delete the entries that go with an item, and let the works that depend on it or on them do without.

    It needs the writer's transaction.
    """
    from lorewell.ingest.works import joining

    for entry in _only_from(context.store, item):
        joining.release(context, writer, entry)
        writer.delete(entry)
    if works.may_be_in(context.store, item):
        works.unlist(context, writer, item)
    works.keep_from_coming_back(context, writer, item)
    joining.release(context, writer, item)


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


def _only_from(store: Store, source: Header) -> list[Header]:
    """List the entries that are to be deleted with a source, as no other holds them."""
    return [
        *conversations.only_from(store, source),
        *works.only_from(store, source),
        *highlights.only_from(store, source),
    ]
