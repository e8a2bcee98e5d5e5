"""The indexing step of a write: passages and keywords inside the transaction, and vectors after it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from lorewell.core.errors import ProviderError, StoreError
from lorewell.core.types import Header, Item, State
from lorewell.index import embedding
from lorewell.index.entries import Indexer, fetch_tokenizer, indexed_fields
from lorewell.providers.embedders.base import Embedder
from lorewell.registry import Context
from lorewell.store.index.passages import IndexEntry

_SMALL_WRITE = 16
"""A write of up to this many passages is embedded before it returns."""


class IndexUpdate:
    """What one transaction adds to the indexes. `warn` is told if a small write cannot be embedded at once."""

    def __init__(self, context: Context, *, bulk: bool, warn: Callable[[str], None]) -> None:
        self._context = context
        self._store = context.store
        self._bulk = bulk
        self._warn = warn
        self._indexer = Indexer(context.embedder)
        self._new_passages: dict[int, int] = {}
        """For each item's key, how many of its passages are new, and so lack a vector."""
        self._changed_items: dict[int, Header] = {}
        """Those items, by key."""
        self._newest_passage_key = 0
        self._head_start: embedding.HeadStart | None = None

    def prepare(self, content: str, content_type: str, title: str) -> None:
        """Cut a text ahead of its saving. The result is kept for `entries_if_changed`."""
        fetch_tokenizer(self._store, self._context.embedder)
        self._indexer.prepare(content, content_type, title_tokens=self._indexer.room_for(title))

    def entries_if_changed(self, old: Item | None, new: Item) -> list[IndexEntry] | None:
        """Cut an item into index entries. Returns None if those that it has can stay."""
        if new.parent_key or new.state is State.STUB:
            return None
        if old is not None and indexed_fields(old) == indexed_fields(new):
            return None
        entries = self._indexer.entries(new) if old is None else self.entries(replace(new, key=old.key))
        if old is None and 0 < len(entries) <= _SMALL_WRITE:
            self._begin_embedding(entries)
        return entries

    def entries(self, item: Item) -> list[IndexEntry]:
        """Cut a stored item into index entries, with those of the texts that its file has in other checkouts."""
        is_file = item.mirror is not None and bool(item.mirror.checkout)
        return self._indexer.entries(item, self._store.variants.of(item.key) if is_file else None)

    def terms_of(self, item: Item) -> set[str]:
        """List the keyword terms in an item's text."""
        terms: set[str] = set()
        for entry in self._indexer.entries(item):
            terms.update(entry.terms.body.split())
        return terms

    def replace_passages(self, item: Header, entries: list[IndexEntry]) -> None:
        """Store an item's passages. Those that have not changed keep their vectors."""
        self._note_new_passages(item, self._store.passages.replace(item, entries))

    def add_passages(self, new_items: Sequence[Item]) -> None:
        """Cut some items that have just been created, and store all their passages together."""
        keys_by_item = self._store.passages.add({item.key: self._indexer.entries(item) for item in new_items})
        for item in new_items:
            self._note_new_passages(item, keys_by_item.get(item.key, []))

    def forget(self, item_key: int) -> None:
        """Leave an item's new passages unembedded, as it is about to go."""
        self._new_passages.pop(item_key, None)
        self._changed_items.pop(item_key, None)

    def post_keywords(self) -> None:
        """Let the keyword index take in the new passages. It is done once, at the end of the transaction."""
        if self._newest_passage_key:
            self._store.keywords.post(self._newest_passage_key)

    def queue_embedding(self) -> None:
        """Queue a job to embed each changed item. A small write does those jobs itself, once it has committed."""
        embedder = self._context.embedder
        if embedder is None:
            return
        job_ids = embedding.queue(self._store, self._changed_items.values())
        is_small = sum(self._new_passages.values()) <= _SMALL_WRITE
        if job_ids and is_small and not self._bulk:
            self._store.db.after_commit(partial(self._embed_now, embedder, job_ids))

    def _note_new_passages(self, item: Header, passage_keys: list[int]) -> None:
        """Remember an item's new passages, which are still to be posted and embedded."""
        if passage_keys:
            self._new_passages[item.key] = len(passage_keys)
            self._changed_items[item.key] = item
            self._newest_passage_key = passage_keys[-1]

    def _begin_embedding(self, entries: list[IndexEntry]) -> None:
        """Start on a new item's vectors in another thread, which the transaction does not wait for."""
        embedder = self._context.embedder
        if embedder is None or self._bulk or self._context.dry_run or self._head_start:
            return
        self._head_start = embedding.HeadStart(embedder, entries)

    def _embed_now(self, embedder: Embedder, job_ids: list[int]) -> None:
        """Embed the new passages, and cancel the jobs that would have. If this fails, the jobs do it later."""
        store = self._store
        try:
            space = embedding.open_space(store, embedder)
            batches = list(embedding.embed_missing(store, embedder, space, self._new_passages, start=self._head_start))
            with store.transaction():
                for vectors in batches:
                    store.vectors.add(space, vectors)
                store.jobs.cancel(job_ids)
        except (ProviderError, StoreError) as error:
            self._warn(f"Saved, and found by keyword only until it is embedded. {error}")
