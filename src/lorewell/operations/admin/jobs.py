"""Operations on the queue of background jobs."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from lorewell.core.errors import NotFoundError
from lorewell.core.grants import Grant
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, Limit, about, listed
from lorewell.store.jobs import Job, JobState

JobIds = Annotated[list[Count], BeforeValidator(listed)]


@dataclass(frozen=True)
class JobEntry:
    id: int
    kind: str
    item_id: str
    state: JobState
    attempts: int
    due: str
    error: str

    @classmethod
    def of(cls, job: Job) -> "JobEntry":
        return cls(**{name: getattr(job, name) for name in cls.__dataclass_fields__})


@dataclass(frozen=True)
class JobList:
    jobs: list[JobEntry]
    count: int


@operation(Effect.READ)
def list_jobs(
    context: Context, state: Annotated[JobState | None, about("Only jobs in this state.")] = None, limit: Limit = 50
) -> JobList:
    """List unfinished background jobs, failed ones first."""
    context.settings.enforce_page(limit)
    return _listed(context.store.jobs.list(state, limit=limit))


@operation(Effect.WRITE, needs=[Grant.SYSTEM])
def retry_jobs(context: Context, ids: Annotated[JobIds | None, about("Left out, all failed jobs.")] = None) -> JobList:
    """Queue jobs to run again at once."""
    with context.store.transaction():
        ids = [job.id for job in (context.store.jobs.list("failed") if ids is None else _require(context, ids))]
        context.store.jobs.retry(ids)
        return _listed(context.store.jobs.list(ids=ids))


@operation(Effect.DESTROY, needs=[Grant.SYSTEM])
def cancel_jobs(context: Context, ids: Annotated[JobIds, about("The jobs' numbers.")]) -> JobList:
    """Take jobs off the queue."""
    with context.store.transaction():
        jobs = _require(context, ids)
        context.store.jobs.cancel(ids)
    return _listed(jobs)


def _require(context: Context, ids: list[int]) -> list[Job]:
    jobs = context.store.jobs.list(ids=ids)
    if unknown := set(ids) - {job.id for job in jobs}:
        raise NotFoundError(f"There is no job {min(unknown)}; it may have finished. See `lorewell jobs`.")
    return jobs


def _listed(jobs: list[Job]) -> JobList:
    return JobList([JobEntry.of(job) for job in jobs], len(jobs))
