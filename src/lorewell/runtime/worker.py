"""Running queued jobs."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace

from lorewell.core import logs
from lorewell.core.errors import LorewellError, OutageError, ProviderError, StoreError, one_line
from lorewell.index.embedding import embed_missing, open_space
from lorewell.registry import Background, Context
from lorewell.store.jobs import AFTER_WRITE, EMBED, Job
from lorewell.text import times

_POLL_SECONDS = 0.1
_IDLE_SECONDS = 0.5
_LONGEST_BACKOFF = 300
_MODEL_OUTAGE_SECONDS = 60
_SMALL_BACKLOG = 500  # passages, below which embedding takes smaller steps so that its bar moves


@dataclass(frozen=True)
class Handler:
    run: Callable[[Context, Sequence[Job]], None]
    """May be run again for the same jobs, so it must repeat no write."""
    batch: int = 1
    """How many jobs to claim at once."""
    together: bool = True
    """Whether they are run in one call and share a provider, so that an outage stops them all."""


@dataclass
class WorkReport:
    done: int = 0
    failed: int = 0
    waiting: int = 0
    """Jobs that could not be done now, and stay queued."""
    warnings: list[str] = field(default_factory=list)


class Worker:
    def __init__(self, context: Context, handlers: Mapping[str, Handler] | None = None) -> None:
        self._context, self._jobs, self._settings = context, context.store.jobs, context.settings
        embedding = {EMBED: Handler(self._embed, batch=64)} if context.embedder else {}
        self._handlers = handlers or {**embedding, AFTER_WRITE: Handler(self._after_write, batch=64, together=False)}
        self._model_outages: list[str] = []
        self._finished: list[Job] = []
        self._enriched = self._total = 0
        self._outages: dict[str, tuple[int, float]] = {}  # for a kind: how many in a row, and when to try again
        self._embedded = 0
        self.outcome = WorkReport()

    def only(self, kind: str) -> "Worker":
        """Leave the other kinds of job alone."""
        self._handlers = {kind: self._handlers[kind]}
        return self

    def drain(self, run: str | None = None) -> WorkReport:
        """Try every queued job once, or only those of one run, and wait for any that another worker holds."""
        if run is None:
            self._queue_unembedded()
        started = times.now()
        while kinds := [kind for kind in self._handlers if kind not in self._outages]:
            if not any(self._step(kind, started, run) for kind in kinds):
                if not any(self._jobs.counts(kind, run)["running"] for kind in kinds):
                    break
                time.sleep(_POLL_SECONDS)
        self.outcome.waiting = sum(self._jobs.counts(kind, run)["queued"] for kind in self._handlers)
        return self.outcome

    def serve(self, stop: threading.Event) -> None:
        """Run jobs as they fall due, until told to stop."""
        while not stop.is_set():
            try:
                kinds = [kind for kind in self._handlers if self._outages.get(kind, (0, 0))[1] <= time.monotonic()]
                if any(self._step(kind) for kind in kinds):
                    continue
                if EMBED in kinds:
                    self._queue_unembedded()
            except StoreError as error:
                logs.store_failed(error)
            stop.wait(_IDLE_SECONDS)

    def _step(self, kind: str, untried_since: str = "", run: str | None = None) -> bool:
        lease, handler = self._settings.job_lease, self._handlers[kind]
        jobs = self._jobs.claim(kind, handler.batch, lease, untried_since=untried_since, run=run)
        if not jobs:
            return False
        self._model_outages, self._finished = [], []
        self._total = self._enriched + len(jobs) + self._jobs.counts(kind, run)["queued"]
        try:
            with self._leased(jobs):
                for group in [jobs] if handler.together else [[job] for job in jobs]:
                    self._attempt(handler, group)
        except KeyboardInterrupt:
            self._jobs.put_back([job for job in jobs if job not in self._finished], "", 0, counted=False)
            raise
        finally:
            self._jobs.finish(self._finished)
        return True

    def _attempt(self, handler: Handler, jobs: Sequence[Job]) -> None:
        kind, allowed = jobs[0].kind, self._settings.job_attempts
        if spent := [job for job in jobs if job.attempts > allowed]:
            self._fail(spent, f"Its worker stopped in the middle of it {allowed} times. Retry it with `lorewell jobs`.")
            if not (jobs := [job for job in jobs if job.attempts <= allowed]):
                return
        try:
            handler.run(self._context, jobs)
        except OutageError as error:  # no fault of the jobs, so it never uses up their tries
            delay = self._note_outage(kind, error) if handler.together else _MODEL_OUTAGE_SECONDS
            self._jobs.put_back(jobs, str(error), delay, counted=False)
            self._warn(f"The {kind} jobs stay queued. {error}", kind=kind, outcome="waiting")
        except Exception as error:  # noqa: BLE001 (a job ends here)
            if len(jobs) > 1:  # one bad job must not take its batch with it
                for job in jobs:
                    self._attempt(handler, [job])
            else:
                self._retry_or_fail(jobs[0], error)
        else:
            self._finished += jobs
            self._outages.pop(kind, None)
            self.outcome.done += len(jobs)

    def _retry_or_fail(self, job: Job, error: Exception) -> None:
        if not self._jobs.holds(job):  # it was replaced, or its item deleted
            return
        ours = isinstance(error, LorewellError)
        message = str(error) if ours else f"{type(error).__name__}: {one_line(error)}."
        lasting = ours and not isinstance(error, StoreError | ProviderError)
        if lasting or job.attempts >= self._settings.job_attempts:
            self._fail([job], message)
        else:
            self._jobs.put_back([job], message, _backoff(job.attempts))
            self._warn(
                f"The {job.kind} job for {job.item_id} will be tried again. {message}",
                job=job.id,
                kind=job.kind,
                outcome="retry",
            )

    def _fail(self, jobs: Sequence[Job], message: str) -> None:
        self._jobs.fail(jobs, message)
        self.outcome.failed += len(jobs)
        for job in jobs:
            self._warn(
                f"The {job.kind} job for {job.item_id} failed. {message}", job=job.id, kind=job.kind, outcome="failed"
            )

    def _note_outage(self, kind: str, error: ProviderError) -> float:
        count = self._outages.get(kind, (0, 0))[0] + 1
        self._outages[kind] = count, time.monotonic() + _backoff(count)
        self._warn(f"The {kind} jobs stay queued. {error}", kind=kind, outcome="waiting")
        return _backoff(count)

    def _warn(self, message: str, **fields: object) -> None:
        logs.event(logging.INFO, "job", message, **fields)
        if message not in self.outcome.warnings and len(self.outcome.warnings) < 20:
            self.outcome.warnings.append(message)

    @contextmanager
    def _leased(self, jobs: Sequence[Job]) -> Iterator[None]:
        """Renew the lease for as long as this process lives, however slow the jobs are."""
        finished, lease = threading.Event(), self._settings.job_lease

        def renew() -> None:
            while not finished.wait(lease / 3):
                with suppress(StoreError):
                    self._jobs.renew(jobs, lease)

        thread = threading.Thread(target=renew, name="lorewell-lease", daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()

    def _queue_unembedded(self) -> None:
        """After a change of embedder, or a time without one, passages lack vectors and have no job to make them."""
        store, embedder = self._context.store, self._context.embedder
        if embedder is None or not (total := store.passages.total()):
            return
        try:
            space = open_space(store, embedder)
        except ProviderError as error:
            self._note_outage(EMBED, error)
            return
        if space.size < total:
            self._jobs.enqueue_unembedded(space)

    def _embed(self, context: Context, jobs: Sequence[Job]) -> None:
        store, embedder = context.store, context.embedder
        assert embedder is not None
        space = open_space(store, embedder)
        total = self._embedded + store.passages.total() - space.size
        context.progress("Embedding", self._embedded, total)
        for found in embed_missing(
            store, embedder, space, [job.item_key for job in jobs], 16 if total < _SMALL_BACKLOG else 64
        ):
            with store.transaction():
                store.vectors.add(space, found)
            self._embedded += len(found)
            context.progress("Embedding", self._embedded, total)

    def _after_write(self, context: Context, jobs: Sequence[Job]) -> None:
        from lorewell.flows.engine import run_job

        (job,) = jobs
        self._enriched += 1
        context.progress("Enriching", self._enriched, self._total)
        # It may run on any machine, and someone other than the writer may have written the flow.
        caller, background = replace(job.caller, roots=()), Background(job, self._model_outages)
        run_job(replace(context, caller=caller, background=background, progress=lambda *_: None))


def _backoff(failures: int) -> float:
    return float(min(2 ** min(failures - 1, 20), _LONGEST_BACKOFF))
