"""The write path: every change to an item passes through `Writer`.

`Writer.save` lists the steps in order. Storing the row and its earlier version is in `store/item_writes.py`, and each
other step has a module in this package. `Writer.create_files` takes the same steps for many new files at once, so a
step that is added to one belongs in the other too.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Literal, TypeAlias

from lorewell.core.grants import Access
from lorewell.core.types import LINK_ORIGIN_PREFIX, SESSION_PREFIX, Header, Item, State
from lorewell.registry import Context
from lorewell.store.changes import Spell
from lorewell.store.item_writes import ItemWrites
from lorewell.store.item_writes import NewItem as NewItem
from lorewell.text import embedded_data, formats, shortening
from lorewell.write import adr_edges, citations, highlight_moves, linking, masking, stubs, tagging, validation
from lorewell.write.follow_ups import FollowUps
from lorewell.write.indexing import IndexUpdate

Status: TypeAlias = Literal["created", "updated", "unchanged"]


class Writer:
    """One transaction's changes to items.

    It commits the items, their index entries, their rows in the change log and their follow-up jobs together:

        writer = Writer(context)
        with writer.transaction():
            old = context.store.items.require(id)
            writer.save(old, replace(old, title=title), Access.WRITE)

    A `bulk` write is embedded from the queue, and enriched without a model unless `enrich` is set.
    """

    def __init__(self, context: Context, *, bulk: bool = False, enrich: bool = False) -> None:
        self._context = context
        self._store = context.store
        self._rows = ItemWrites(context.store.scope)
        self.warnings: list[str] = []
        """What the caller should be told. It is complete once the transaction has ended."""
        self._index = IndexUpdate(context, bulk=bulk, warn=self.warnings.append)
        self._follow_ups = FollowUps(context, bulk=bulk, enrich=enrich)
        self._changed_adr_collections: set[str] = set()

    @property
    def with_model(self) -> bool:
        """Whether the enrichment that follows this write may use a language model."""
        return self._follow_ups.with_model

    def prepare(self, content: str, content_type: str, title: str = "") -> None:
        """Cut a text into passages before the transaction, so that other writers need not wait for it."""
        validation.check_size(self._context, content)
        self._index.prepare(content, content_type, title)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Open the transaction in which items are read and saved. At its end, queue the work that follows."""
        with self._store.transaction():
            yield
            self._link_adrs()
            self._index.post_keywords()
            self._follow_ups.queue()
            self._index.queue_embedding()

    def save(
        self,
        old: Item | None,
        new: Item,
        access: Access,
        *,
        at: str = "",
        evidence: Sequence[str] | None = None,
        spell: Spell | None = None,
    ) -> Item:
        """Replace `old`, which was read in this transaction, with `new`. Returns `old` itself when nothing differs.

        `at` is when the change happened, if not now. Without `evidence`, the item keeps what it cited before.
        A save that continues a `spell` of typing keeps no version of `old`.
        """
        # Validate.
        self._store.caller.authorise(old or new, access)
        masked = masking.masked_if_error(old, new)
        if masked != new:
            self.warnings.append(masking.MASKED_WARNING)
        new = masked
        self.warnings += validation.check_save(self._context, old, new)

        # Work out what follows from the text and tags.
        new = _with_summary(old, new)
        if access is Access.MIRROR:
            new = adr_edges.with_kind_of_file(old, new)
            self._note_adrs([old, new])
        stubs.make_stubs(self._store, old, new)
        entries = self._index.entries_if_changed(old, new)

        # Version: store the row, archive its earlier state, and log the change.
        saved = self._rows.save(old, new, access, at=at, spell=spell)
        if old and saved is not old:
            self.warnings += masking.history_warnings(old, saved)
        if new.parent_key:  # a part has no index entries, names or evidence of its own
            return saved
        new = replace(new, key=saved.key)
        citations.recheck_citations_of(self._store, old, new, self._index.terms_of)
        if new.state is State.STUB:
            return saved

        # Index.
        if entries is not None:
            self._index.replace_passages(saved, entries)

        # Link.
        self._follow_ups.relink(linking.register_names(self._store, old, new))
        self.warnings += citations.update_own_citations(self._store, old, new, evidence)

        # Queue.
        is_library_entry = access is Access.MIRROR and saved.content_type == formats.REFERENCE
        needs_enriching = access not in (Access.DERIVE, Access.LINK) and not is_library_entry
        if saved is not old and saved.state is State.LIVE and needs_enriching:
            self._follow_ups.enrich(saved)

        # A source's highlights follow it into another project.
        for before, after in highlight_moves.following(self._store, old, saved):
            self.save(before, after, Access.DERIVE, at=before.updated)

        # A tag spec that gains an inverse changes the items that have its key.
        for before, after in tagging.values_turned_into_edges(self._store, saved):
            self.save(before, after, Access.DERIVE)
        return saved

    def create_files(self, new_items: Sequence[NewItem]) -> list[Item]:
        """Take the steps of `save` for many files' items together, which is much faster, and return them.

        They must be live and have no edges, and no item may have one of their ids. No citation may be lost, as none is
        sought in them. If one is refused, none is saved.
        """
        # Validate.
        warnings = []
        for new in new_items:
            self._store.caller.authorise(new.item, Access.MIRROR)
            warnings += validation.check_save(self._context, None, new.item)

        # Store the rows, and log the changes.
        summarised = [NewItem(item=_with_summary(None, new.item), at=new.at) for new in new_items]
        with self._store.transaction():
            saved = self._rows.create(summarised, Access.MIRROR)
        self.warnings += warnings

        # Index.
        self._index.add_passages(saved)

        # Link.
        self._follow_ups.relink(linking.register_first_names(self._store, saved))
        self._note_adrs(saved)

        # Queue.
        for item in saved:
            self._follow_ups.enrich(item)
        return saved

    def create_commits(self, new_items: Sequence[Item]) -> list[Item]:
        """Store and index some commits, whose ids no item has, and return them.

        They are nobody's writes and have nothing to enrich, so they get no rows in the change log and no other jobs.
        """
        if not new_items:
            return []
        saved = self._rows.create(
            [NewItem(_with_summary(None, item)) for item in new_items], Access.MIRROR, logged=False
        )
        self._index.add_passages(saved)
        return saved

    def create_records(self, new_items: Sequence[Item]) -> list[Item]:
        """Take the steps of `save` for many works' records together, and return them.

        No item may have one of their ids, and their edges' targets must be stored. They have nothing to enrich.
        """
        for item in new_items:
            self.warnings += validation.check_save(self._context, None, item)
        saved = self._rows.create([NewItem(_with_summary(None, item)) for item in new_items], Access.MIRROR)
        self._index.add_passages(saved)
        self._follow_ups.relink(linking.register_first_names(self._store, saved))
        return saved

    def drop_commits(self, commits: Sequence[Header]) -> None:
        """Remove some commits that nobody has used. Unlike deleted ones, they may be taken in again."""
        for commit in commits:
            self._rows.delete(commit, logged=False)

    def delete(self, item: Header) -> None:
        """Delete an item for good.

        Texts that link to it are read again, which leaves a stub for whatever takes its place.
        """
        links_to_it = self._store.edges.incoming(item, LINK_ORIGIN_PREFIX)
        self._follow_ups.relink({edge.source_key for edge in links_to_it})
        self._pass_over_files_of(item)
        if item.is_captured or item.id.startswith(SESSION_PREFIX) or item.kind == "commits":
            self._store.deleted_ids.add(item.id)
        self._rows.delete(item)
        # This checks the flows as they are without the item. If it refuses, the transaction is rolled back.
        self._context.definitions.check_delete(self._context, item)

    def rename(self, item: Item, id: str) -> Item:
        """Give a file's item a free id. Its parts, and the edges that point at it, follow; the old id leads to it."""
        return self._rows.rename(item, id)

    def reindex(self, item: Item) -> None:
        """Index an item again because its variants have changed, though it has not."""
        self._index.replace_passages(item, self._index.entries(item))

    def replace_parts(self, item: Header, parts: Sequence[Item]) -> None:
        """Give an item these parts in place of those that it has."""
        self._rows.replace_parts(item, parts)

    def remove_versions(self, id: str, versions: Collection[int]) -> None:
        """Remove some of an item's earlier versions. If that leaves a stub which nothing needs, it goes too."""
        self._store.versions.remove(self._store.items.require(id), versions)
        self._rows.drop_stubs([id])

    def forget(self, item_key: int) -> None:
        """Drop the work that was to follow for an item which is about to be merged into another."""
        self._index.forget(item_key)
        self._follow_ups.forget(item_key)

    def absorb_stub(self, id: str, item: Header) -> None:
        """If this id is a stub's, hand its edges to the item that it turned out to mean."""
        stubs.absorb_stub(self._store, id, item)

    def queue_enrichment(self, item: Header) -> None:
        """Queue an item for enrichment even if saving it changed nothing."""
        self._follow_ups.enrich(item)

    def queue_enrichment_of_download(self, item: Header) -> None:
        """Queue a downloaded item for enrichment even if it was enrichment that fetched it."""
        self._follow_ups.enrich_download(item)

    def _note_adrs(self, files: Sequence[Item | None]) -> None:
        """Note which of some saved files are ADRs, whose succession is worked out at the end of the transaction."""
        for file in files:
            if file and adr_edges.is_adr(file):
                self._changed_adr_collections.add(adr_edges.collection_of(file))

    def _link_adrs(self) -> None:
        if not self._changed_adr_collections:
            return
        for before, after in adr_edges.changed_edges(self._store, self._changed_adr_collections):
            self.save(before, after, Access.DERIVE)
        self._changed_adr_collections.clear()

    def _pass_over_files_of(self, item: Header) -> None:
        """Keep a refresh from bringing a deleted item back while its file stays as it is."""
        if item.mirror and item.mirror.checkout:
            for mirror in (item.mirror, *self._store.files.others(item.key)):
                self._store.checkouts.pass_over(mirror.checkout, {mirror.uri: mirror.signature})


def status_of(old: Item | None, saved: Item) -> Status:
    """Say what a call of `Writer.save` did. A stub or a missing file that comes to life counts as created."""
    if old is None:
        return "created"
    if old.state is not State.LIVE and saved.state is State.LIVE:
        return "created"
    return "unchanged" if saved is old else "updated"


def _with_summary(old: Item | None, new: Item) -> Item:
    """Summarise a new or changed text by its opening, unless its writer gave it a summary."""
    if new.summary and new.summary_method == "given":
        return new
    if new.content_type == formats.LIBRARY:
        description = str(new.metadata.get(formats.DESCRIPTION_OF_LIBRARY, new.title))
        return replace(new, summary=description, summary_method="opening")
    is_unchanged = old is not None and old.content == new.content
    if new.summary and is_unchanged and embedded_data.without_data(new.summary) == new.summary:
        return new
    return replace(new, summary=shortening.opening(new.content) or new.title, summary_method="opening")
