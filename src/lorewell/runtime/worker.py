"""Running queued jobs: claiming them, and retrying or failing those that go wrong."""

import logging
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from lorewell.core import logs
from lorewell.core.errors import LorewellError, OutageError, ProviderError, StoreError
from lorewell.core.settings import Settings
from lorewell.index import embedding
from lorewell.registry import Context
from lorewell.runtime import queues
from lorewell.runtime.job_handlers import JobHandler, built_in_handlers
from lorewell.store.jobs import EMBED, REINDEX, Job
from lorewell.store.leases import LeaseRenewer
from lorewell.text import times

_POLL_SECONDS = 0.1
_IDLE_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 300
_MOST_DOUBLINGS = 20
_MODEL_OUTAGE_SECONDS = 60
_MOST_WARNINGS = 20
_SHARE_CLAIMED_BETWEEN_COUNTS = 0.1
_ITEMS_LOADED_AT_ONCE = 5_000


@dataclass
class WorkReport:
    """What became of the jobs that a worker tried."""

    done: int = 0
    failed: int = 0
    waiting: int = 0
    """Jobs that could not be done now, and stay queued."""
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True, kw_only=True)
class _Outage:
    """The provider behind one kind of job is down."""

    failures: int
    """How many tries in a row have found it so."""
    retry_at: float
    """When to try again, by `time.monotonic`."""


@dataclass(kw_only=True)
class _Backlog:
    """How many jobs of one kind were queued at the last count, and how many this worker has claimed since."""

    counted: int
    claimed_since: int = 0


class Worker:
    """Takes jobs from the queue and runs them in the calling thread, a batch at a time."""

    def __init__(self, context: Context, handlers: Mapping[str, JobHandler] | None = None) -> None:
        self._context = context
        self._jobs = context.store.jobs
        self._handlers = handlers or built_in_handlers(context)
        self._outages: dict[str, _Outage] = {}
        self._backlogs: dict[str, _Backlog] = {}
        self._finished: list[Job] = []
        """The jobs of the current batch that have succeeded."""
        self.outcome = WorkReport()

    def only(self, kind: str) -> "Worker":
        """Leave the other kinds of job alone."""
        self._handlers = {kind: self._handlers[kind]}
        return self

    def drain(self, run: str | None = None) -> WorkReport:
        """Try every queued job once, or only those of one run, and wait for any that another worker holds."""
        started = times.now()
        if run is None:
            if self._queue_outdated():  # this comes first, so that no passage is embedded only to be cut anew
                self._try_each_once(started, run)
            self._queue_unembedded()
        self._try_each_once(started, run)
        self.outcome.waiting = sum(self._jobs.counts(kind, run)["queued"] for kind in self._handlers)
        return self.outcome

    def serve(self, stop: threading.Event) -> None:
        """Run jobs as they fall due, until told to stop."""
        queues.poll(self._serve_once, stop, _IDLE_SECONDS)

    def adopt(self, settings: Settings) -> None:
        """Use these settings from the next job on."""
        self._context = replace(self._context, settings=settings)

    def _try_each_once(self, started: str, run: str | None) -> None:
        """Run the jobs that have not been tried since `started`, until none is left and no other worker holds one."""
        while kinds := [kind for kind in self._handlers if kind not in self._outages]:
            if self._run_next_batch(kinds, untried_since=started, run=run):
                continue
            held_elsewhere = any(self._jobs.counts(kind, run)["running"] for kind in kinds)
            if not held_elsewhere:
                break
            time.sleep(_POLL_SECONDS)

    def _serve_once(self) -> bool:
        """Run one batch that is due, and say whether there was one. If not, look for items to index or embed."""
        kinds = [kind for kind in self._handlers if not self._is_backing_off(kind)]
        if self._run_next_batch(kinds) or self._queue_outdated():
            return True
        if EMBED in kinds:
            self._queue_unembedded()
        return False

    def _is_backing_off(self, kind: str) -> bool:
        outage = self._outages.get(kind)
        return outage is not None and outage.retry_at > time.monotonic()

    def _run_next_batch(self, kinds: Sequence[str], *, untried_since: str = "", run: str | None = None) -> bool:
        """Claim and run a batch of the first of these kinds that has jobs ready. Returns False if none has."""
        lease = self._context.settings.job_lease
        for kind in kinds:
            handler = self._handlers[kind]
            jobs = self._jobs.claim(kind, handler.batch, lease, untried_since=untried_since, run=run)
            if jobs:
                handler.begin_batch(len(jobs) + self._still_queued(kind, run, just_claimed=len(jobs)))
                self._run_batch(handler, jobs)
                return True
            self._backlogs.pop(kind, None)
        return False

    def _still_queued(self, kind: str, run: str | None, *, just_claimed: int) -> int:
        """Estimate how many jobs of a kind are queued. Counting reads them all, so a long queue is seldom counted."""
        backlog = self._backlogs.get(kind)
        if backlog:
            backlog.claimed_since += just_claimed
        if backlog is None or backlog.claimed_since > backlog.counted * _SHARE_CLAIMED_BETWEEN_COUNTS:
            backlog = _Backlog(counted=self._jobs.counts(kind, run)["queued"])
            self._backlogs[kind] = backlog
        return backlog.counted - backlog.claimed_since

    def _run_batch(self, handler: JobHandler, jobs: Sequence[Job]) -> None:
        """Run claimed jobs while renewing their lease. On an interrupt, the unfinished ones go back to the queue."""
        self._finished = []
        renewer = LeaseRenewer(partial(self._jobs.renew, jobs), self._context.settings.job_lease)
        try:
            with renewer.in_background(), handler.during_batch():
                if handler.together:
                    self._attempt(handler, jobs)
                else:
                    self._attempt_each(handler, jobs)
        except KeyboardInterrupt:
            unfinished = [job for job in jobs if job not in self._finished]
            self._jobs.put_back(unfinished, error="", delay=0, counted=False)
            raise
        finally:
            self._jobs.finish(self._finished)

    def _attempt(self, handler: JobHandler, claimed: Sequence[Job]) -> None:
        """Run jobs of one kind in one call of their handler, and record how that went."""
        kind = claimed[0].kind
        jobs = self._fail_exhausted(claimed)
        if not jobs:
            return
        try:
            handler.run(self._context, jobs)
        except OutageError as error:
            self._postpone(handler, jobs, error)
        except Exception as error:  # noqa: BLE001 (a job ends here)
            if len(jobs) > 1:  # one bad job must not take its batch with it
                self._attempt_each(handler, jobs)
            else:
                self._retry_or_fail(jobs[0], error)
        else:
            self._outages.pop(kind, None)
            if self._context.db.writing:  # the handler has left their writes to be committed with those of later jobs
                self._context.db.after_commit(partial(self._note_finished, jobs))
            else:
                self._note_finished(jobs)

    def _note_finished(self, jobs: Sequence[Job]) -> None:
        self._finished += jobs
        self.outcome.done += len(jobs)

    def _attempt_each(self, handler: JobHandler, jobs: Sequence[Job]) -> None:
        for job in jobs:
            self._attempt(handler, [job])

    def _fail_exhausted(self, jobs: Sequence[Job]) -> list[Job]:
        """Fail the jobs whose workers died on every allowed try, and return the others."""
        allowed = self._context.settings.job_attempts
        exhausted = []
        runnable = []
        for job in jobs:
            if job.attempts > allowed:
                exhausted.append(job)
            else:
                runnable.append(job)
        if exhausted:
            message = f"Its worker stopped in the middle of it {allowed} times. Retry it with `lorewell jobs`."
            self._fail(exhausted, message)
        return runnable

    def _postpone(self, handler: JobHandler, jobs: Sequence[Job], error: OutageError) -> None:
        """Queue jobs again after an outage. That is no fault of theirs, so it never uses up their tries."""
        kind = jobs[0].kind
        delay = self._note_outage(kind, error) if handler.together else _MODEL_OUTAGE_SECONDS
        self._jobs.put_back(jobs, str(error), delay, counted=False)
        self._warn_of_outage(kind, error)

    def _retry_or_fail(self, job: Job, error: Exception) -> None:
        """Queue a job that went wrong for another try, unless it has had them all or would fail the same way."""
        if not self._jobs.holds(job):  # it was replaced, or its item deleted
            return
        if isinstance(error, LorewellError):
            message = str(error)
            may_pass = isinstance(error, StoreError | ProviderError)
        else:
            message = queues.describe_crash(error)
            may_pass = True

        if may_pass and job.attempts < self._context.settings.job_attempts:
            self._jobs.put_back([job], message, _backoff_seconds(job.attempts))
            warning = f"The {job.kind} job for {job.item_id} will be tried again. {message}"
            self._warn(warning, job=job.id, kind=job.kind, outcome="retry")
        else:
            self._fail([job], message)

    def _fail(self, jobs: Sequence[Job], message: str) -> None:
        """Mark jobs as failed, and report each."""
        self._jobs.fail(jobs, message)
        self.outcome.failed += len(jobs)
        for job in jobs:
            warning = f"The {job.kind} job for {job.item_id} failed. {message}"
            self._warn(warning, job=job.id, kind=job.kind, outcome="failed")

    def _note_outage(self, kind: str, error: ProviderError) -> float:
        """Pause one kind of job because its provider is down, and return for how many seconds."""
        failures = 1
        if kind in self._outages:
            failures += self._outages[kind].failures
        delay = _backoff_seconds(failures)
        self._outages[kind] = _Outage(failures=failures, retry_at=time.monotonic() + delay)
        self._warn_of_outage(kind, error)
        return delay

    def _warn_of_outage(self, kind: str, error: ProviderError) -> None:
        self._warn(f"The {kind} jobs stay queued. {error}", kind=kind, outcome="waiting")

    def _warn(self, message: str, **fields: object) -> None:
        """Log a message, and add it to the report unless that has it already or is full."""
        logs.event(logging.INFO, "job", message, **fields)
        warnings = self.outcome.warnings
        if message not in warnings and len(warnings) < _MOST_WARNINGS:
            warnings.append(message)

    def _queue_outdated(self) -> bool:
        """Queue the items that an earlier release indexed, or that have passages too long for the embedder.

        Returns whether there were any.
        """
        store = self._context.store
        embedder = self._context.embedder
        if REINDEX not in self._handlers or not store.passages.total() or store.db.is_read_only():
            return False
        limit = embedder.token_limit() if embedder else None
        most_tokens = limit.most if limit else None
        if not self._jobs.outdated_items(most_tokens):  # an idle worker writes nothing
            return False
        with store.transaction():
            self._jobs.enqueue(REINDEX, self._jobs.outdated_items(most_tokens))
        return True

    def _queue_unembedded(self) -> None:
        """Queue the passages that lack vectors and have no job, as after a change of embedder or a time without one."""
        store = self._context.store
        embedder = self._context.embedder
        if embedder is None:
            return
        total = store.passages.total()
        if not total:
            return
        try:
            space = embedding.open_space(store, embedder)
        except ProviderError as error:
            self._note_outage(EMBED, error)
            return
        if space.size < total and self._jobs.unembedded_items(space):
            with store.transaction():
                keys = self._jobs.unembedded_items(space)
                for start in range(0, len(keys), _ITEMS_LOADED_AT_ONCE):
                    items = store.items.by_key(keys[start : start + _ITEMS_LOADED_AT_ONCE])
                    embedding.queue(store, [items[key] for key in sorted(items)])


def _backoff_seconds(failures: int) -> float:
    """Return how long to wait after so many failures in a row: a second, doubling up to a limit."""
    doublings = min(failures - 1, _MOST_DOUBLINGS)
    return float(min(2**doublings, _LONGEST_BACKOFF_SECONDS))
