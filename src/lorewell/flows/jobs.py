"""Running the flows of queued jobs, a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from lorewell.core.errors import InputError, OutageError
from lorewell.core.types import Data
from lorewell.flows import library, scope
from lorewell.flows.engine import FlowRun
from lorewell.flows.records import FlowOutcome
from lorewell.flows.state_docs import StateDoc
from lorewell.registry import Context
from lorewell.store import Database
from lorewell.store.backends.shared_transaction import SharedTransaction
from lorewell.store.jobs import Job
from lorewell.store.journal import Checkpoint, FlowPosition

_BUDGET = 20
_LONGEST_SMALL_TEXT = 20_000  # characters
_QUICK_ACTIONS = ("extract_links", "resolve_duplicates")
"""They wait for nothing, and on a small item they take about a millisecond."""
_QUICK_WITHOUT_MODEL = ("summarize",)


class JobFlows:
    """Runs, for each of one worker's jobs, the flow that the job is named for.

    Beginning and committing transactions would be most of the work for a small item. So the jobs of a batch share one,
    for as long as their flows take only quick actions. It is committed before any other action.
    """

    def __init__(self, db: Database) -> None:
        self._shared = SharedTransaction(db)
        self._docs: dict[str, StateDoc] = {}
        """The flows of this batch, by name. Its jobs were all queued before they were read."""

    @contextmanager
    def batch(self) -> Iterator[None]:
        """Surround the calls of `run` for jobs that were claimed together. It commits all their writes."""
        self._docs = {}
        with self._shared:
            yield

    def run(self, context: Context) -> None:
        """Run the flow of the context's job on its item. Raises if any of its rules failed.

        If a write is open when this returns, the job is done only once that has committed.
        """
        assert context.background is not None
        job = context.background.job
        has_succeeded = False
        try:
            self._shared.join()
            if not _is_small(context, job):
                self._shared.commit()
            _raise_any_failure(self._run_flow(context, job))
            has_succeeded = True
        finally:
            if not has_succeeded:  # so that what is recorded of the failure does not depend on this transaction
                self._shared.commit()

    def _run_flow(self, context: Context, job: Job) -> FlowOutcome:
        """Run a job's flow with a checkpoint, so that a second try repeats none of its writes."""

        def commit_unless_quick(name: str, arguments: Data) -> None:
            if arguments.get("item_id") != job.item_id or not _is_quick(context, name):
                self._shared.commit()

        if job.kind not in self._docs:
            self._docs[job.kind] = library.load(context, job.kind)
        checkpoint = Checkpoint(position=f"job {job.id}", job_id=job.id)
        flow = FlowRun(context, _BUDGET, checkpoint, before_action=commit_unless_quick)
        return flow.run(FlowPosition(state=job.kind, params={"item_id": job.item_id}), self._docs[job.kind])


def _is_small(context: Context, job: Job) -> bool:
    """Say whether a job's item is small enough for other writers to wait while it is worked on."""
    if not context.db.writing:  # none does
        return True
    item = context.store.last_item.get(job.item_id)
    return item is not None and len(item.content) + len(item.notes) <= _LONGEST_SMALL_TEXT


def _is_quick(context: Context, action: str) -> bool:
    """Say whether an action, done to a small item, is sure to take little time."""
    if action in _QUICK_WITHOUT_MODEL:
        return not scope.has_model(context)
    return action in _QUICK_ACTIONS


def _raise_any_failure(outcome: FlowOutcome) -> None:
    """Raise the error that decides what becomes of a job, if its flow had any."""
    # A rule that waits for a provider keeps the job queued, whatever else has failed.
    for failure in outcome.failures:
        if isinstance(failure.error, OutageError):
            raise failure.error
    if outcome.failures:
        first = outcome.failures[0]
        raise type(first.error)(str(first))
    out_of_budget = outcome.status == "stopped" and outcome.ticks == _BUDGET
    if outcome.status == "error" or out_of_budget:
        raise InputError(outcome.error or f"The flow entered {_BUDGET} states without ending. Look for a loop in it.")
