"""The one path by which items are written: item, index, change and follow-up jobs in one transaction."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from lorewell.config import MB
from lorewell.errors import ProviderError, StoreError
from lorewell.grants import Access
from lorewell.registry import Context
from lorewell.search import excerpts, indexing
from lorewell.store.jobs import EMBED
from lorewell.types import Item

_SMALL = 16
"""A write of up to this many passages is embedded before it returns."""


class Writer:
    def __init__(self, context: Context, *, bulk: bool = False) -> None:
        self._context, self._store, self._bulk = context, context.store, bulk
        self._indexer = indexing.Indexer()
        self._unembedded: dict[int, int] = {}
        self.warnings: list[str] = []

    def prepare(self, content: str, content_type: str) -> None:
        """Do the slow part of saving this text now, while other writers can still write."""
        self._check_size(content)
        self._indexer.prepare(content, content_type)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Read items and `save` them in here."""
        with self._store.transaction():
            yield
            jobs = self._store.jobs.enqueue(EMBED, self._unembedded) if self._context.embedder else []
        if jobs and not self._bulk and sum(self._unembedded.values()) <= _SMALL:
            self._embed_now(jobs)

    def save(self, old: Item | None, new: Item, access: Access, *, at: str = "") -> Item:
        """Returns `old` itself when nothing differs."""
        if old is None or (old.content, old.notes, old.metadata) != (new.content, new.notes, new.metadata):
            self._check_size(new.content, new.notes, new.summary, str(new.metadata or ""))
        outdated = old is None or old.content != new.content or not new.summary
        if outdated and not (new.summary_method == "given" and new.summary):
            new = replace(new, summary=excerpts.opening(new.content) or new.title, summary_method="opening")

        saved = self._store.items.save(old, new, access, at=at)
        if old is None or indexing.indexed_fields(old) != indexing.indexed_fields(new):
            fresh = self._store.passages.replace(saved, self._indexer.entries(new))
            if fresh:
                self._unembedded[saved.key] = fresh
        return saved

    def _check_size(self, *texts: str) -> None:
        size = sum(len(text) if text.isascii() else len(text.encode()) for text in texts)
        self._context.settings.enforce("max_text_mb", size / MB, "The item's text")

    def _embed_now(self, jobs: list[int]) -> None:
        """The write has landed. If this fails, the jobs do the same later."""
        store, embedder = self._store, self._context.embedder
        assert embedder is not None
        try:
            space = indexing.open_space(store, embedder)
            slices = list(indexing.embed(store, embedder, space, self._unembedded))
            with store.transaction():
                for found in slices:
                    store.vectors.add(space, found)
                store.jobs.cancel(jobs)
        except (ProviderError, StoreError) as error:
            self.warnings.append(f"Saved, and found by keyword only until it is embedded. {error}")
