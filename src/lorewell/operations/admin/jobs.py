"""Operations on the queue of background jobs."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from lorewell.core.errors import NotFoundError
from lorewell.core.grants import Grant
from lorewell.core.types import Header
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, Limit, about, listed
from lorewell.store.jobs import Job, JobState

JobIds = Annotated[list[Count], BeforeValidator(listed)]


@dataclass(frozen=True)
class JobEntry:
    """A background job, as it is listed."""

    id: int
    kind: str
    item_id: str
    item_title: str
    state: JobState
    attempts: int
    due: str
    error: str

    @classmethod
    def of(cls, job: Job, item: Header | None) -> "JobEntry":
        """Take the fields that are shown from a stored job and its item."""
        return cls(
            id=job.id,
            kind=job.kind,
            item_id=job.item_id,
            item_title=item.label if item else "",
            state=job.state,
            attempts=job.attempts,
            due=job.due,
            error=job.error,
        )


@dataclass(frozen=True)
class JobList:
    """Some background jobs."""

    jobs: list[JobEntry]
    count: int

    @classmethod
    def of(cls, context: Context, jobs: list[Job]) -> "JobList":
        """List stored jobs."""
        items = context.store.items.headers({job.item_id for job in jobs})
        return cls(jobs=[JobEntry.of(job, items.get(job.item_id)) for job in jobs], count=len(jobs))


@operation(Effect.READ)
def list_jobs(
    context: Context, state: Annotated[JobState | None, about("Only jobs in this state.")] = None, limit: Limit = 50
) -> JobList:
    """List unfinished background jobs, failed ones first."""
    context.settings.enforce_page(limit)
    return JobList.of(context, context.store.jobs.list(state, limit=limit))


@operation(Effect.WRITE, needs=[Grant.SYSTEM])
def retry_jobs(context: Context, ids: Annotated[JobIds | None, about("Left out, all failed jobs.")] = None) -> JobList:
    """Queue jobs to run again at once."""
    with context.store.transaction():
        jobs = context.store.jobs.list("failed") if ids is None else _require_jobs(context, ids)
        job_ids = [job.id for job in jobs]
        context.store.jobs.retry(job_ids)
        return JobList.of(context, context.store.jobs.list(ids=job_ids))


@operation(Effect.DESTROY, needs=[Grant.SYSTEM])
def cancel_jobs(context: Context, ids: Annotated[JobIds, about("The jobs' numbers.")]) -> JobList:
    """Take jobs off the queue."""
    with context.store.transaction():
        jobs = _require_jobs(context, ids)
        context.store.jobs.cancel(ids)
    return JobList.of(context, jobs)


def _require_jobs(context: Context, ids: list[int]) -> list[Job]:
    """Return the jobs with these ids, or refuse if any of them is not in the queue."""
    jobs = context.store.jobs.list(ids=ids)
    unknown = set(ids) - {job.id for job in jobs}
    if unknown:
        raise NotFoundError(f"There is no job {min(unknown)}; it may have finished. See `lorewell jobs`.")
    return jobs
