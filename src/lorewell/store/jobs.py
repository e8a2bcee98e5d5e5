"""The durable job queue.

A worker holds a job on a lease. If the worker dies the lease runs out, and another takes the job. A finished job
is deleted; a failed one stays, with its error, until it is retried, cancelled or replaced. `runtime/worker.py`
decides whether a job is tried again, and how long it waits first.
"""

import builtins
import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Select, and_, bindparam, delete, func, select, true, update

from lorewell.core.grants import Caller
from lorewell.core.types import Data
from lorewell.store.backends.expressions import among, listed
from lorewell.store.backends.numbering import insert_numbered
from lorewell.store.index.profiles import outdated
from lorewell.store.index.spaces import Space
from lorewell.store.index.vectors import unembedded
from lorewell.store.leases import Leases
from lorewell.store.schema import items, jobs
from lorewell.store.scope import Scope
from lorewell.text import times

JobState: TypeAlias = Literal["queued", "running", "failed"]
_JobQuery: TypeAlias = Select[*tuple[Any, ...]]

EMBED = "embed"
REINDEX = "reindex"
AFTER_WRITE = "after-write"
AFTER_SESSION = "after-session"

_DELETE_OLDER = delete(jobs).where(jobs.c.kind == bindparam("of_kind"), among(jobs.c.item_key, listed("keys")))
_CANCEL = delete(jobs).where(among(jobs.c.id, listed("ids")))


@dataclass(frozen=True, kw_only=True)
class JobPayload:
    """What the write that queued a job allows it to do."""

    model: bool = False
    """Whether it may use a language model."""
    fetched: bool = False
    """Whether its item was downloaded by another job."""

    @classmethod
    def from_data(cls, data: Data) -> "JobPayload":
        """Read one from the stored JSON, where an absent key means no."""
        return cls(model=bool(data.get("model")), fetched=bool(data.get("fetched")))


@dataclass(frozen=True, kw_only=True)
class Job:
    """One kind of background work on one item."""

    id: int
    kind: str
    item_key: int
    item_id: str
    state: JobState
    attempts: int
    priority: int
    due: str
    """For a queued job, when its backoff ends. For a running one, when its lease does."""
    lease: str
    """The token of the claim that holds it. A worker whose token is out of date can no longer change the job."""
    error: str
    payload: JobPayload
    caller: Caller
    """Whoever made the write that caused it. The job has their grants."""


class Jobs:
    """The jobs on the items that one caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db
        self._leases = Leases(scope.db, jobs.c.state)

    def enqueue(
        self,
        kind: str,
        item_keys: Collection[int],
        payload: JobPayload | None = None,
        delay: float = 0,
        priority: int = 0,
    ) -> builtins.list[int]:
        """Queue work on items, and return the ids of the new jobs.

        They replace the items' older jobs of the kind, even running ones, which lose their lease. Of one kind's jobs,
        those of the lowest `priority` are done first.
        """
        if not item_keys:
            return []
        caller = self._scope.caller
        shared = {
            "kind": kind,
            "state": "queued",
            "run": caller.run,
            "caller": caller.to_data(),
            "attempts": 0,
            "priority": priority,
            "due": times.now(delay),
            "lease": "",
            "tried": "",
            "error": "",
            "payload": asdict(payload) if payload else {},
        }
        rows = [shared | {"item_key": key} for key in item_keys]
        self._db.writer.execute(_DELETE_OLDER, {"of_kind": kind, "keys": item_keys})
        return insert_numbered(self._db, jobs.c.id, rows)

    def enqueue_absent(self, kind: str, item_keys: Collection[int]) -> None:
        """Queue work on those of the items that have none of the kind waiting."""
        if not item_keys:
            return
        query = select(jobs.c.item_key).where(
            jobs.c.kind == kind, jobs.c.state == "queued", among(jobs.c.item_key, item_keys)
        )
        waiting = set(self._db.writer.scalars(query))
        self.enqueue(kind, set(item_keys) - waiting)

    def unembedded_items(self, space: Space) -> builtins.list[int]:
        """List the keys of the items that lack vectors in a space and have no job for it."""
        return self._without_job(EMBED, unembedded(space))

    def outdated_items(self, most_tokens: int | None) -> builtins.list[int]:
        """List the keys of the items that should be indexed again and have no job for it."""
        return self._without_job(REINDEX, outdated(most_tokens))

    def claim(
        self, kind: str, limit: int, seconds: float, *, untried_since: str = "", run: str | None = None
    ) -> builtins.list[Job]:
        """Lease the jobs whose lease has run out, or if there are none, the most urgent and oldest that are due.

        With `untried_since`, a queued job is taken once after that moment, whatever its backoff, and not again.
        With `run`, only the jobs that this run queued are taken.
        """
        now = times.now()
        of_kind = self._select().where(jobs.c.kind == kind, _queued_by(run)).order_by(jobs.c.priority, jobs.c.id)
        is_ready = jobs.c.tried < untried_since if untried_since else jobs.c.due <= now
        # Each of the two follows the index. One query for both would sort the whole queue.
        abandoned = of_kind.where(self._leases.expired(now))
        ready = of_kind.where(jobs.c.state == "queued", is_ready)
        with self._db.read():
            if self._load(abandoned.limit(1)):
                query = abandoned.limit(limit)
            elif self._load(ready.limit(1)):
                query = ready.limit(limit)
            else:  # an idle worker writes nothing
                return []

        token = secrets.token_hex(8)
        with self._db.write(exclusive=False):
            locked = self._load(query.with_for_update(of=jobs, skip_locked=True))
            batch = _first_batch(locked)
            self._leases.claim(_by_id(batch), times.now(seconds), attempts=jobs.c.attempts + 1, lease=token, tried=now)
        return [replace(job, state="running", attempts=job.attempts + 1, lease=token) for job in batch]

    def renew(self, held: Collection[Job], seconds: float) -> None:
        """Make the lease on claimed jobs end `seconds` from now."""
        self._leases.renew(_still_held(held), seconds)

    def holds(self, job: Job) -> bool:
        """Say whether a claimed job is still the claimant's: it may have been replaced, deleted or claimed again."""
        with self._db.read() as connection:
            return connection.scalar(select(jobs.c.id).where(_still_held([job]))) is not None

    def finish(self, held: Collection[Job]) -> None:
        """Delete claimed jobs that are done."""
        with self._db.write():
            self._db.writer.execute(delete(jobs).where(_still_held(held)))

    def put_back(self, held: Collection[Job], error: str, delay: float, *, counted: bool = True) -> None:
        """Queue claimed jobs again. A try that was not `counted` does not bring them closer to failing."""
        attempts = jobs.c.attempts if counted else jobs.c.attempts - 1
        due = times.now(delay)
        with self._db.write():
            self._leases.release(_still_held(held), "queued", lease="", error=error, due=due, attempts=attempts)

    def fail(self, held: Collection[Job], error: str) -> None:
        """Give up on claimed jobs. They stay in the queue as failed."""
        with self._db.write():
            self._leases.release(_still_held(held), "failed", lease="", error=error)

    def retry(self, ids: Collection[int]) -> None:
        """Queue jobs as if they had never been tried."""
        fresh = {"state": "queued", "attempts": 0, "due": times.now(), "lease": "", "tried": ""}
        self._db.writer.execute(update(jobs).where(among(jobs.c.id, ids)).values(fresh))

    def cancel(self, ids: Collection[int]) -> None:
        """Delete jobs, whatever their state."""
        self._db.writer.execute(_CANCEL, {"ids": ids})

    def list(
        self, state: JobState | None = None, ids: Collection[int] | None = None, limit: int | None = None
    ) -> builtins.list[Job]:
        """List jobs: the failed ones first, then the oldest."""
        query = self._select().order_by(jobs.c.state != "failed", jobs.c.id).limit(limit)
        if state:
            query = query.where(jobs.c.state == state)
        if ids is not None:
            query = query.where(among(jobs.c.id, ids))
        return self._load(query)

    def counts(self, kind: str | None = None, run: str | None = None) -> dict[JobState, int]:
        """Count the jobs in each state, optionally only those of one kind, or those that one run queued."""
        query = select(jobs.c.state, func.count()).join(items).where(self._scope.visible(), _queued_by(run))
        if kind:
            query = query.where(jobs.c.kind == kind)
        counts: dict[JobState, int] = {"queued": 0, "running": 0, "failed": 0}
        with self._db.read() as connection:
            for state, count in connection.execute(query.group_by(jobs.c.state)):
                counts[state] = count
        return counts

    def _without_job(self, kind: str, item_keys: Select[int]) -> builtins.list[int]:
        """List, in order, those of the selected items that have no job of a kind."""
        queued = select(jobs.c.item_key).where(jobs.c.kind == kind)
        with self._db.read() as connection:
            return sorted(connection.scalars(item_keys.except_(queued)))

    def _select(self) -> _JobQuery:
        """Start a query for the visible jobs, each with the id of its item."""
        return select(jobs, items.c.id.label("item_id")).select_from(jobs.join(items)).where(self._scope.visible())

    def _load(self, query: _JobQuery) -> builtins.list[Job]:
        with self._db.read() as connection:
            rows = connection.execute(query).all()
        found = []
        for stored_caller, same_callers in groupby(rows, key=attrgetter("caller")):  # as one write's jobs have
            caller = Caller.from_data(stored_caller)
            found += [_job_from(row, caller) for row in same_callers]
        return found


def _job_from(row: Any, caller: Caller) -> Job:
    return Job(
        id=row.id,
        kind=row.kind,
        item_key=row.item_key,
        item_id=row.item_id,
        state=row.state,
        attempts=row.attempts,
        priority=row.priority,
        due=row.due,
        lease=row.lease,
        error=row.error,
        payload=JobPayload.from_data(row.payload),
        caller=caller,
    )


def _first_batch(candidates: Sequence[Job]) -> Sequence[Job]:
    """Return the leading jobs of one priority that have never been tried, or else the first job alone.

    A job that has gone wrong before runs alone: if it kills its worker, no other job gets the blame.
    """
    untried = list(takewhile(lambda job: job.attempts == 0 and job.priority == candidates[0].priority, candidates))
    return untried or candidates[:1]


def _by_id(some: Collection[Job]) -> ColumnElement[bool]:
    return among(jobs.c.id, [job.id for job in some])


def _still_held(held: Collection[Job]) -> ColumnElement[bool]:
    """Return the condition that a row is one of these jobs, and has not been claimed by another worker since."""
    tokens = {job.lease for job in held}
    return and_(_by_id(held), among(jobs.c.lease, tokens))


def _queued_by(run: str | None) -> ColumnElement[bool]:
    """Return the condition that a job was queued by this run. With None, every job meets it."""
    if run is None:
        return true()
    return jobs.c.run == run
