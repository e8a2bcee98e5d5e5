"""The last step of a write: queueing the `after-write` flow for the items that need it."""

from collections.abc import Iterable

from lorewell.core.grants import Access
from lorewell.core.types import Header
from lorewell.registry import Context
from lorewell.store.jobs import AFTER_WRITE, Job, JobPayload

_SETTLE_SECONDS = 10
"""How long a standing worker leaves an edit before paying a model for it, as more may be typed."""


class FollowUps:
    """The items that one transaction has left in need of the `after-write` flow."""

    def __init__(self, context: Context, *, bulk: bool, enrich: bool) -> None:
        self._context = context
        self._store = context.store
        self._bulk = bulk
        self.with_model = context.background.job.payload.model if context.background else enrich or not bulk
        """Whether the flow may use a language model. Background work passes on what it was allowed itself."""
        self._to_enrich: set[int] = set()
        self._to_relink: set[int] = set()
        self._downloaded: set[int] = set()

    def enrich(self, item: Header) -> None:
        """Note that someone has changed an item."""
        self._to_enrich.add(item.key)

    def relink(self, item_keys: Iterable[int]) -> None:
        """Note that the links in these items' texts may now mean other items."""
        self._to_relink.update(item_keys)

    def enrich_download(self, item: Header) -> None:
        """Note that an item was downloaded."""
        self._downloaded.add(item.key)

    def forget(self, item_key: int) -> None:
        """Note that an item is about to go, and needs nothing more."""
        self._to_enrich.discard(item_key)

    def queue(self) -> None:
        """Queue the jobs. Enrichment does not trigger itself, so background work queues only what it downloaded."""
        if self._context.background:
            self._queue_downloads(self._context.background.job)
        else:
            self._queue_changed()
            self._queue_relinked()

    def _queue_changed(self) -> None:
        settings = self._context.settings
        has_model = settings.model or settings.openai_key or settings.anthropic_key
        delay = _SETTLE_SECONDS if has_model and not self._bulk else 0
        self._store.jobs.enqueue(AFTER_WRITE, sorted(self._to_enrich), JobPayload(model=self.with_model), delay)

    def _queue_relinked(self) -> None:
        others = self._store.items.by_key(self._to_relink - self._to_enrich)
        allowed = [item.key for item in others.values() if self._store.caller.may(item, Access.DERIVE)]
        self._store.jobs.enqueue_absent(AFTER_WRITE, allowed)

    def _queue_downloads(self, job: Job) -> None:
        """Queue what a job downloaded, unless its own item was such a download: a flow could crawl for ever."""
        if job.payload.fetched:
            return
        payload = JobPayload(model=self.with_model, fetched=True)
        self._store.jobs.enqueue(AFTER_WRITE, self._downloaded - {job.item_key}, payload)
