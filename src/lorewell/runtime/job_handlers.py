"""What each kind of job does. The worker decides when to run one, and what to do if it fails."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from lorewell.core.errors import ProviderError
from lorewell.core.types import no_progress
from lorewell.index.embedding import embed_missing, open_space
from lorewell.registry import Background, Context
from lorewell.store.jobs import AFTER_SESSION, AFTER_WRITE, EMBED, REINDEX, Job
from lorewell.write import restoring

if TYPE_CHECKING:
    from lorewell.flows.jobs import JobFlows

_JOBS_PER_CLAIM = 64
_ITEMS_INDEXED_AT_ONCE = 32
_PASSAGES_PER_STEP = 64
# With a small backlog of passages, embedding takes smaller steps so that its progress bar moves.
_SMALL_BACKLOG = 500
_PASSAGES_PER_SMALL_STEP = 16


@dataclass(frozen=True)
class JobHandler:
    """How to run one kind of job."""

    run: Callable[[Context, Sequence[Job]], None]
    """May be run again for the same jobs, so it must repeat no write."""
    batch: int = 1
    """How many jobs to claim at once."""
    together: bool = True
    """Whether they are run in one call and share a provider, so that an outage stops them all."""
    begin_batch: Callable[[int], None] = lambda remaining: None
    """Told, after each claim, how many jobs of the kind remain, the claimed ones included."""
    during_batch: Callable[[], AbstractContextManager[None]] = nullcontext
    """Surrounds the calls of `run` for one claim. They may leave a write open, which it commits at its end."""


def built_in_handlers(context: Context) -> dict[str, JobHandler]:
    """Make one worker's handlers, by kind of job and most urgent first. Without an embedder, none embeds."""
    handlers = {}
    if context.embedder:
        handlers[EMBED] = JobHandler(run=_EmbedJobs().run, batch=_JOBS_PER_CLAIM)
    for flow in (AFTER_WRITE, AFTER_SESSION):
        flow_jobs = _FlowJobs(context)
        handlers[flow] = JobHandler(
            run=flow_jobs.run,
            batch=_JOBS_PER_CLAIM,
            together=False,
            begin_batch=flow_jobs.begin_batch,
            during_batch=flow_jobs.during_batch,
        )
    reindex = _ReindexJobs()
    handlers[REINDEX] = JobHandler(run=reindex.run, batch=_ITEMS_INDEXED_AT_ONCE, begin_batch=reindex.begin_batch)
    return handlers


class _ReindexJobs:
    """Runs the jobs that index items again, and counts them for the progress bar."""

    def __init__(self) -> None:
        self._done = 0
        self._total = 0

    def begin_batch(self, remaining: int) -> None:
        """Update the progress bar's total."""
        self._total = self._done + remaining

    def run(self, context: Context, jobs: Sequence[Job]) -> None:
        """Index the jobs' items as is done today, and at once replace any vectors that they lose by it."""
        context.progress("Indexing again", self._done, self._total)
        item_keys = [job.item_key for job in jobs]
        had_vectors = context.store.vectors.embedded_items(item_keys)
        restoring.index_again(context, item_keys)
        if had_vectors:
            self._embed(context, had_vectors)
        self._done += len(jobs)

    def _embed(self, context: Context, item_keys: list[int]) -> None:
        """Embed some items' new passages. If that fails, the worker finds them without vectors and reports it then."""
        store = context.store
        if context.embedder is None:
            return
        with suppress(ProviderError):
            space = open_space(store, context.embedder)
            for vectors in embed_missing(store, context.embedder, space, item_keys):
                with store.transaction():
                    store.vectors.add(space, vectors)
                context.progress("Indexing again", self._done, self._total)


class _EmbedJobs:
    """Runs the jobs that embed passages, and counts the passages for the progress bar."""

    def __init__(self) -> None:
        self._embedded = 0

    def run(self, context: Context, jobs: Sequence[Job]) -> None:
        """Embed those passages of the jobs' items that have no vector, saving them a few at a time."""
        store = context.store
        embedder = context.embedder
        assert embedder is not None
        space = open_space(store, embedder)
        backlog = store.passages.total() - space.size
        total = self._embedded + backlog
        step = _PASSAGES_PER_SMALL_STEP if total < _SMALL_BACKLOG else _PASSAGES_PER_STEP
        item_keys = [job.item_key for job in jobs]

        context.progress("Embedding", self._embedded, total)
        for vectors in embed_missing(store, embedder, space, item_keys, step):
            with store.transaction():
                store.vectors.add(space, vectors)
            self._embedded += len(vectors)
            context.progress("Embedding", self._embedded, total)


class _FlowJobs:
    """Runs the jobs that enrich an item by a flow, and counts them for the progress bar."""

    def __init__(self, context: Context) -> None:
        self._db = context.db
        self._progress = context.progress
        self._started = 0
        self._total = 0
        self._model_outages: list[str] = []

    @cached_property
    def _flows(self) -> "JobFlows":
        from lorewell.flows.jobs import JobFlows

        return JobFlows(self._db)

    def begin_batch(self, remaining: int) -> None:
        """Update the progress bar's total, and let the new batch try a model that was down for the last one."""
        self._total = self._started + remaining
        self._model_outages = []

    @contextmanager
    def during_batch(self) -> Iterator[None]:
        """Let the jobs of a batch share their flow and their transactions."""
        with self._flows.batch():
            yield
        self._progress("Enriching", self._started, self._total)

    def run(self, context: Context, jobs: Sequence[Job]) -> None:
        """Run the flow that one job is named for, with the grants of whoever wrote its item."""
        (job,) = jobs
        self._started += 1
        if not self._db.writing:  # a terminal may be slow to take it
            self._progress("Enriching", self._started, self._total)
        # It gets no local folders: it may run on any machine, and someone other than the writer may have written
        # the flow.
        caller = replace(job.caller, roots=())
        background = Background(job=job, outages=self._model_outages)
        self._flows.run(replace(context, caller=caller, background=background, progress=no_progress))
