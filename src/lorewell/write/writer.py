"""The one path by which items are written: item, index, change and follow-up jobs in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Literal, TypeAlias

from lorewell.core.errors import InputError, LimitError, ProviderError, StoreError, quote
from lorewell.core.grants import Access
from lorewell.core.settings import MB
from lorewell.core.types import AGENTS, CHECK, METAS, MOST_PINS, PINNED, STATES, Filter, Header, Item, State
from lorewell.index import embedding
from lorewell.index.entries import Indexer, indexed_fields
from lorewell.registry import Context
from lorewell.store.index.passages import IndexEntry
from lorewell.store.jobs import AFTER_WRITE, EMBED
from lorewell.text import shortening
from lorewell.write import linking, tag_specs, tagging

_FLOWS = (STATES, METAS)
_SETTLE = 10
"""Seconds that a standing worker leaves an edit before paying a model for it, as more may be typed."""
_SMALL = 16
"""A write of up to this many passages is embedded before it returns."""

Status: TypeAlias = Literal["created", "updated", "unchanged"]


def status_of(old: Item | None, saved: Item) -> Status:
    if old is None or (old.state is not State.LIVE and saved.state is State.LIVE):
        return "created"
    return "unchanged" if saved is old else "updated"


class Writer:
    def __init__(self, context: Context, *, bulk: bool = False, enrich: bool = False) -> None:
        """A `bulk` write is embedded from the queue, and enriched without a model unless `enrich` is set."""
        self._context, self._store, self._bulk = context, context.store, bulk
        self.with_model = enrich or not bulk
        if context.background:
            self.with_model = bool(context.background.job.payload.get("model"))
        self._indexer = Indexer()
        self._unembedded: dict[int, int] = {}
        self._start: embedding.HeadStart | None = None
        self._newest = 0
        self._relinked: set[int] = set()
        self.to_enrich: set[int] = set()
        self.fetched: set[int] = set()
        """Downloaded items, which are enriched even if it was enrichment that asked for them."""
        self.warnings: list[str] = []

    def prepare(self, content: str, content_type: str) -> None:
        """Do the slow part of saving this text now, while other writers can still write."""
        self._check_size(content)
        self._indexer.prepare(content, content_type)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Read items and `save` them in here."""
        jobs = self._store.jobs
        with self._store.transaction():
            yield
            if self._newest:
                self._store.keywords.post(self._newest)
            if not self._context.background:  # enrichment does not trigger itself
                settings = self._context.settings
                is_paid = not self._bulk and (settings.model or settings.openai_key or settings.anthropic_key)
                jobs.enqueue(AFTER_WRITE, self.to_enrich, {"model": self.with_model}, _SETTLE if is_paid else 0)
                others = self._store.items.by_key(self._relinked - self.to_enrich).values()
                allowed = [item.key for item in others if self._store.caller.may(item, Access.DERIVE)]
                jobs.enqueue_absent(AFTER_WRITE, allowed)
            elif not (job := self._context.background.job).payload.get("fetched"):  # or a flow could crawl for ever
                jobs.enqueue(AFTER_WRITE, self.fetched - {job.item_key}, {"model": self.with_model, "fetched": True})
            queued = jobs.enqueue(EMBED, self._unembedded) if self._context.embedder else []
            if queued and not self._bulk and sum(self._unembedded.values()) <= _SMALL:
                self._store.db.after_commit(partial(self._embed_now, queued))

    def save(
        self, old: Item | None, new: Item, access: Access, *, at: str = "", evidence: Sequence[str] | None = None
    ) -> Item:
        """Returns `old` itself when nothing differs. Without `evidence`, what was given before stays."""
        self._store.caller.authorise(old or new, access)
        self._check(old, new)
        outdated = old is None or old.content != new.content or not new.summary
        if outdated and not (new.summary_method == "given" and new.summary):
            new = replace(new, summary=shortening.opening(new.content) or new.title, summary_method="opening")
        attached = {tag.value for tag in old.tags if tag.edge_id} if old else set()
        linking.make_stubs(self._store, new, (t for t in new.tags if t.edge_id and t.value not in attached))

        is_indexed = not new.parent_key and new.state is not State.STUB
        reindex = is_indexed and (old is None or indexed_fields(old) != indexed_fields(new))
        entries = self._indexer.entries(new) if reindex else []
        if old is None and 0 < len(entries) <= _SMALL:
            self._begin_embedding(entries)

        saved = self._store.items.save(old, new, access, at=at)
        if new.parent_key:
            return saved
        self._recheck_citations(old, replace(new, key=saved.key))
        if new.state is State.STUB:
            return saved
        if reindex and (fresh := self._store.passages.replace(saved, entries)):
            self._unembedded[saved.key], self._newest = len(fresh), fresh[-1]
        self._relinked |= linking.register_names(self._store, old, replace(new, key=saved.key))
        self._cite(old, replace(new, key=saved.key), evidence)
        if saved is not old and saved.state is State.LIVE and access not in (Access.DERIVE, Access.LINK):
            self.to_enrich.add(saved.key)
        if saved.id.startswith(tag_specs.SPECS) and saved.values("_inverse"):
            self._make_edges(saved.id.removeprefix(tag_specs.SPECS))
        return saved

    def delete(self, item: Header) -> None:
        """Texts that link to it are read again, which leaves a stub for whatever takes its place."""
        self._relinked |= {edge.source_key for edge in self._store.edges.incoming(item, "links:")}
        self._store.items.delete(item)
        if item.id.startswith(_FLOWS):
            from lorewell.flows.library import check_deleted

            check_deleted(self._context, item.id)

    def _recheck_citations(self, old: Item | None, new: Item) -> None:
        """Those of other items, to this one."""
        if old and (old.content, old.state, old.project) == (new.content, new.state, new.project):
            return
        citations, lost = self._store.citations, []
        if new.is_source and new.state is State.LIVE and citations.any_lost():
            own = {term for entry in self._indexer.entries(new) for term in entry.terms.body.split()}
            lost = citations.lost(own, new.project)
        if (cited := citations.of_target(old) if old else []) or lost:
            from lorewell.evidence.recheck import EvidenceRecheck

            revision = EvidenceRecheck(self._store, old, new)
            revision.recheck(cited)
            revision.receive(lost)

    def _cite(self, old: Item | None, new: Item, evidence: Sequence[str] | None) -> None:
        before = old.content if old else ""
        if evidence is not None or (before != new.content and not new.mirror and "`" in before + new.content):
            from lorewell.evidence.citing import Citer

            citer = Citer(self._store, new)
            if citer.update(evidence) and old and before == new.content:
                self._store.changes.record("derive", replace(new, version=old.version), {})
            self.warnings += citer.warnings

    def _check(self, old: Item | None, new: Item) -> None:
        if old is None or (old.content, old.notes, old.metadata) != (new.content, new.notes, new.metadata):
            self._check_size(new.content, new.notes, new.summary, str(new.metadata or ""))
        for user in set(new.values(PINNED)).difference(old.values(PINNED) if old else ()):
            if len(self._store.items.list(Filter(tags=((PINNED, user),)), "updated", MOST_PINS)) >= MOST_PINS:
                raise LimitError(f"{MOST_PINS} items are pinned, which is the limit. Unpin one first.")
        if new.id.startswith(AGENTS) and (old is None or old.content != new.content):
            from lorewell.agents.definitions import check_saved as check_agent

            check_agent(self._context, new)
        if old and old.parent_key and replace(new, tags=old.tags) != old:
            raise InputError(f"{quote(old.id)} is a part, cut from its item's text. Edit that item instead.")
        if new.id.startswith(_FLOWS) and (old is None or (old.content, old.tags) != (new.content, new.tags)):
            from lorewell.flows.library import check_saved

            check_saved(self._context, new)
        if (
            (new.kind == "standards" or (new.kind == "decisions" and CHECK in new.content))
            and not new.mirror
            and (old is None or (old.kind, old.content) != (new.kind, new.content))
        ):
            from lorewell.standards.rulebook import faults, overrides

            if fault := next(faults(self._context, new), None):
                raise InputError(fault)
            self.warnings += overrides(new)

    def _check_size(self, *texts: str) -> None:
        size = sum(len(text) if text.isascii() else len(text.encode()) for text in texts)
        self._context.settings.enforce("max_text_mb", size / MB, "The item's text")

    def _make_edges(self, key: str) -> None:
        """When a key gains an inverse, the values that it already has become edges."""
        for id in self._store.tags.with_plain(key):
            item = self._store.items.require(id)
            plain = {tag for tag in item.tags if tag.key == key and not tag.edge_id and tag.value != id}
            tags = (
                tagging.new_edge(key, t.value, t.origin) if t in plain and t.value[0] != "." else t for t in item.tags
            )
            self.save(item, replace(item, tags=tuple(tags)), Access.DERIVE)

    def _begin_embedding(self, entries: list[IndexEntry]) -> None:
        """On another thread, which the transaction does not wait for."""
        if (embedder := self._context.embedder) and not (self._bulk or self._context.dry_run or self._start):
            self._start = embedding.HeadStart(embedder, entries)

    def _embed_now(self, jobs: list[int]) -> None:
        """The write has landed. If this fails, the jobs do the same later."""
        store, embedder = self._store, self._context.embedder
        assert embedder is not None
        try:
            space = embedding.open_space(store, embedder)
            slices = list(embedding.embed_missing(store, embedder, space, self._unembedded, start=self._start))
            with store.transaction():
                for found in slices:
                    store.vectors.add(space, found)
                store.jobs.cancel(jobs)
        except (ProviderError, StoreError) as error:
            self.warnings.append(f"Saved, and found by keyword only until it is embedded. {error}")
