"""Putting back items that were written before: the rows of an export, and indexes that are built again.

This is the one write that does not go through `Writer`. An export holds each item's versions and change log already,
so its rows are stored as they are, and only their index entries are made afresh. An item that the store has already
is changed by `export_merging.py`, through `Writer`.
"""

from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from lorewell.core.types import Data, Header, Item, State
from lorewell.index.entries import Indexer, fetch_tokenizer
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.item_writes import ItemWrites
from lorewell.store.jobs import AFTER_WRITE
from lorewell.store.row_import import RowImporter
from lorewell.text import citation_syntax, links
from lorewell.write import linking, restored_evidence
from lorewell.write.export_merging import ExportMerger, MergeReport
from lorewell.write.names import names_of
from lorewell.write.writer import Writer


@dataclass(frozen=True, kw_only=True)
class Restored:
    """What became of an export's items."""

    added: int
    kept: MergeReport
    """What became of those that the store had already."""
    withheld: dict[str, int]
    """For each kind of row that only an empty store takes, such as accounts, how many were left out."""


def restore_rows(context: Context, exported_now: str, batches: Iterable[tuple[str, list[Data]]]) -> Restored:
    """Store an export's rows, all or none, and index the new items.

    `batches` pairs a table's name with some of its rows. `exported_now` is the id of the exporter's `now` item.
    """
    store = context.store
    fetch_tokenizer(store, context.embedder)
    with store.transaction(), ExitStack() as stack:
        importer = RowImporter(context.db, exported_now, context.caller.now)
        is_indexed = False
        for table, rows in batches:
            if table == "vectors" and not is_indexed:  # vectors belong to passages, which indexing makes
                index_stored_items(context, importer.added_keys)
                is_indexed = True
                if importer.was_empty:
                    stack.enter_context(rebuilding_vectors(store))
            importer.add_rows(table, rows)
        if not is_indexed:
            index_stored_items(context, importer.added_keys)
        importer.checkouts.finish()
        kept = MergeReport()
        if not importer.was_empty:
            _attract_links(store, importer.added_keys)
            kept = _merge_kept_items(context, importer)
    return Restored(
        added=importer.added,
        kept=kept,
        withheld=dict(importer.withheld),
    )


def index_stored_items(context: Context, keys: Collection[int]) -> None:
    """Index items that are stored but in no index, whether of passages, names or turns."""
    store = context.store
    for done, item in enumerate(store.items.iter_by_key(sorted(keys)), start=1):
        store.turns.place(None, item)
        if not item.parent_key:
            store.edges.add_names(item, names_of(item), fresh=False)
            _cut_again(context, item)
        context.progress("Indexing", done, len(keys))
    store.keywords.post()


def index_again(context: Context, keys: Collection[int]) -> None:
    """Cut some indexed items into passages and terms as is done today. Unchanged passages keep their vectors.

    They also get the names that they would get today, and the links in their texts are read again.
    """
    store = context.store
    fetch_tokenizer(store, context.embedder)
    with store.transaction():
        to_relink: set[int] = set()
        for item in store.items.iter_by_key(sorted(keys)):
            _cut_again(context, item)
            if item.state is State.LIVE:
                to_relink |= linking.register_names(store, Header(id=""), item)
                may_link = links.may_link(links.as_markdown(item.content, item.content_type))
                if (may_link or citation_syntax.may_cite(item)) and not item.hidden:
                    to_relink.add(item.key)
        store.keywords.post()
        store.jobs.enqueue_absent(AFTER_WRITE, to_relink)


def _cut_again(context: Context, item: Item) -> None:
    """Replace a stored item's passages with those that its texts give now."""
    store = context.store
    variants = store.variants.of(item.key) if item.mirror else None
    entries = [] if item.state is State.STUB else Indexer(context.embedder).entries(item, variants)
    store.passages.replace(item, entries)


@contextmanager
def rebuilding_vectors(store: Store) -> Iterator[None]:
    """Leave the vector shortlists alone while many vectors change, and build them once at the end."""
    with ExitStack() as stack:
        for space in store.vectors.spaces():
            stack.enter_context(store.vectors.rebuilding_shortlist(space))
        yield


def _merge_kept_items(context: Context, importer: RowImporter) -> MergeReport:
    """Give the items that the store had already what the export has for them, and bring the evidence up to date."""
    store = context.store
    writer = Writer(context, bulk=True)
    with writer.transaction():
        merger = ExportMerger(context, writer, list(importer.kept), importer.added_keys)
        merger.merge_all()
        for key, edges in importer.kept.edges_to_skipped_parts.items():
            merger.add_edges(key, edges)
        if importer.added:
            for key in importer.items_citing_deleted():
                restored_evidence.cite_again(store, key, importer.added_keys)
        # An exported text may have had links that ours no longer has.
        ItemWrites(store.scope).drop_stubs(importer.added_stub_ids)
    return merger.report


def _attract_links(store: Store, keys: Collection[int]) -> None:
    """Let new items take over the stubs that the store's earlier links made for their names."""
    nameless = Header(id="")
    for item in store.items.iter_by_key(keys):
        if item.state is not State.STUB:
            linking.register_names(store, nameless, item)
