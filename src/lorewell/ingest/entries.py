"""The items that a source holds besides its own, such as a chat's turns. Each kind has a module that saves it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from lorewell.core.types import Header, Item
from lorewell.ingest import conversations
from lorewell.ingest.highlights import holdings as highlights
from lorewell.ingest.works import holdings as works
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.write.writer import Writer

if TYPE_CHECKING:
    from lorewell.sources.document import Document


def are_in(document: "Document") -> bool:
    """Tell whether a document holds any entries."""
    return bool(document.threads or document.references or document.highlights)


def need_sync(store: Store, old: Header | None, saved: Header, document: "Document") -> bool:
    """Tell whether a source that was just saved holds entries, or did before."""
    if are_in(document) or conversations.is_or_was_chat(old, saved):
        return True
    return old is not None and (works.may_be_in(old) or highlights.may_be_in(store, old))


def sync(
    context: Context, source: Item, document: "Document", tags: Mapping[str, list[str]], *, enrich: bool
) -> list[str]:
    """Make a document's entries the only ones of its source. Returns clauses about the source, to warn of."""
    conversations.sync_turns(context, source, document.threads, tags, enrich=enrich)
    warnings = works.sync(context, source, document.references, tags, enrich=enrich)
    warnings += highlights.sync(context, source, document.highlights, tags, enrich=enrich)
    return warnings


def drop(context: Context, source: Item) -> None:
    """Take its entries from a source whose file has gone."""
    if conversations.is_or_was_chat(None, source):
        conversations.sync_turns(context, source, threads=[], tags={}, enrich=False)
    if works.may_be_in(source):
        works.sync(context, source, [], {}, enrich=False)
    if highlights.may_be_in(context.store, source):
        highlights.sync(context, source, [], {}, enrich=False)


def prepare_to_delete(context: Context, writer: Writer, item: Item) -> None:
    """Delete the entries that go with an item, and let the works that depend on it or on them do without.

    It needs the writer's transaction.
    """
    from lorewell.ingest.works import joining

    for entry in _only_from(context.store, item):
        joining.release(context, writer, entry)
        writer.delete(entry)
    if works.may_be_in(item):
        works.unlist(context, writer, item)
    joining.release(context, writer, item)


def _only_from(store: Store, source: Header) -> list[Header]:
    """List the entries that are to be deleted with a source, as no other holds them."""
    return [
        *conversations.only_from(store, source),
        *works.only_from(store, source),
        *highlights.only_from(store, source),
    ]
