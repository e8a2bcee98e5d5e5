"""Looking after the store: what it holds, and its queue of jobs."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, get_args

from pydantic import BeforeValidator

from lorewell.errors import NotFoundError
from lorewell.grants import Grant
from lorewell.ops.arguments import Count, Limit, Project, about, listed
from lorewell.ops.retrieval import build_filter
from lorewell.registry import Context, Effect, operation
from lorewell.store.jobs import Job, JobState
from lorewell.store.spending import Spend
from lorewell.types import Order

JobIds = Annotated[list[Count], BeforeValidator(listed)]


@dataclass(frozen=True)
class Stats:
    items: int
    by_kind: dict[str, int]
    by_project: dict[str, int]
    passages: int
    embedded: int
    """How many of the passages have a vector from the present embedder."""
    embedder: str | None
    versions: int
    edges: int
    missing: int
    """Items whose file has vanished."""
    jobs: dict[JobState, int]
    spent_today: Spend


@dataclass(frozen=True)
class TagProfile:
    count: int
    """How many items have the key."""
    distinct: int
    coverage: float
    top: dict[str, int]
    fan_in: float | None = None
    fan_out: float | None = None
    """For edges: their mean number for each target, and for each item that has the key."""


@dataclass(frozen=True)
class Profile:
    total: int
    tags: dict[str, TagProfile]
    dates: dict[Order, dict[str, int]]
    """Items by month."""
    structure: dict[str, int]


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
def kb_stats(context: Context, project: Project | None = None) -> Stats:
    """Count what is indexed, by kind and by project, and the work that is still queued."""
    store, embedder, where = context.store, context.embedder, build_filter(context, project=project)
    with store.snapshot():
        by_kind, by_project = store.census.items_by("kind", where), store.census.items_by("project", where)
        spaces = [space for space in store.vectors.spaces() if embedder and space.model == embedder.name]
        return Stats(
            items=sum(by_kind.values()),
            by_kind=by_kind,
            by_project={name: count for name, count in by_project.items() if name},
            passages=store.census.passages(where),
            embedded=store.census.embedded(where, spaces[-1]) if spaces else 0,
            embedder=embedder.name if embedder else None,
            versions=store.census.versions(where),
            edges=store.census.edges(where),
            missing=store.census.missing(),
            jobs=store.jobs.counts(),
            spent_today=store.spending.today(None if context.caller.projects is None else context.caller.actor),
        )


@operation(Effect.READ)
def stats(
    context: Context, top_k: Annotated[Limit, about("How many tags to detail, and values for each.")] = 10
) -> Profile:
    """Profile the store for planning a search: its tags, its dates and its structure."""
    context.settings.enforce_page(top_k)
    census, where = context.store.census, build_filter(context)
    with context.store.snapshot():
        total = sum(census.items_by("kind", where).values())
        projects = Counter(census.items_by("project", where))
        del projects[""]
        tags = {}
        if count := projects.total():
            tags["project"] = TagProfile(count, len(projects), count / total, dict(projects.most_common(top_k)))
        for key in census.keys(where, top_k):
            fans = (key.edges / key.targets, key.edges / key.items) if key.edges else (None, None)
            tags[key.key] = TagProfile(
                key.items, key.values, key.items / total, census.values(key.key, where, top_k), *fans
            )
        counts = {"sources": census.sources, "versions": census.versions, "parts": census.parts, "edges": census.edges}
        return Profile(
            total=total,
            tags=dict(sorted(tags.items(), key=lambda pair: -pair[1].count)[:top_k]),
            dates={time: census.months(time, where) for time in get_args(Order)},
            structure={name: count(where) for name, count in counts.items()},
        )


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
