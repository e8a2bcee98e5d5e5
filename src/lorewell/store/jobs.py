"""The durable job queue.

A worker holds a job on a lease. If the worker dies the lease runs out, and another takes the job. A finished job
is deleted; a failed one stays, with its error, until it is retried, cancelled or replaced.
"""

import builtins
import secrets
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, Literal, TypeAlias

from sqlalchemy import ColumnElement, Select, and_, bindparam, delete, func, insert, or_, select, true, update

from lorewell.core.grants import Caller
from lorewell.core.types import Data
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.spaces import Space
from lorewell.store.index.vectors import unembedded
from lorewell.store.schema import items, jobs
from lorewell.store.scope import Scope
from lorewell.text import times

JobState: TypeAlias = Literal["queued", "running", "failed"]

EMBED = "embed"
AFTER_WRITE = "after-write"

_INSERT = insert(jobs).returning(jobs.c.id)
_REPLACE = delete(jobs).where(jobs.c.kind == bindparam("of_kind"), among(jobs.c.item_key, listed("keys")))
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


@dataclass(frozen=True)
class Job:
    id: int
    kind: str
    item_key: int
    item_id: str
    state: JobState
    attempts: int
    due: str
    lease: str
    error: str
    payload: JobPayload
    caller: Caller
    """Whoever made the write that caused it. The job has their grants."""


class Jobs:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def enqueue(
        self, kind: str, item_keys: Collection[int], payload: JobPayload | None = None, delay: float = 0
    ) -> builtins.list[int]:
        """Queue work on items. It replaces older jobs of the kind, even running ones, which lose their lease."""
        caller, connection = self._scope.caller, self._db.writer
        row = {"kind": kind, "state": "queued", "run": caller.run, "caller": caller.to_data(), "attempts": 0}
        row |= {
            "due": times.now(delay),
            "lease": "",
            "tried": "",
            "error": "",
            "payload": vars(payload) if payload else {},
        }
        if not item_keys:
            return []
        connection.execute(_REPLACE, {"of_kind": kind, "keys": item_keys})
        rows = [row | {"item_key": key} for key in item_keys]
        return list(connection.scalars(_INSERT, rows))

    def enqueue_absent(self, kind: str, item_keys: Collection[int]) -> None:
        """Queue work on those of the items that have none of the kind waiting."""
        if item_keys:
            waiting = select(jobs.c.item_key).where(
                jobs.c.kind == kind, jobs.c.state == "queued", among(jobs.c.item_key, item_keys)
            )
            self.enqueue(kind, set(item_keys) - set(self._db.writer.scalars(waiting)))

    def enqueue_unembedded(self, space: Space) -> None:
        """Queue the items that lack vectors in a space and have no job for it, as after a change of model."""
        queued = select(jobs.c.item_key).where(jobs.c.kind == EMBED)
        lacking = unembedded(space).distinct().except_(queued)
        with self._db.read() as connection:
            if connection.scalar(lacking.limit(1)) is None:
                return
        with self._db.write():
            self.enqueue(EMBED, self._db.writer.scalars(lacking).all())

    def claim(
        self, kind: str, limit: int, seconds: float, *, untried_since: str = "", run: str | None = None
    ) -> builtins.list[Job]:
        """Lease the oldest jobs that are due, or whose lease has run out.

        With `untried_since`, a queued job is taken once after that moment, whatever its backoff, and not again.
        """
        now = times.now()
        ready = jobs.c.tried < untried_since if untried_since else jobs.c.due <= now
        free = or_(and_(jobs.c.state == "queued", ready), and_(jobs.c.state == "running", jobs.c.due <= now))
        query = self._select().where(jobs.c.kind == kind, free, _of_run(run)).order_by(jobs.c.id).limit(limit)
        if not self._load(query.limit(1)):  # an idle worker writes nothing
            return []
        with self._db.write(in_turn=False):
            claimed, lease = self._load(query.with_for_update(of=jobs, skip_locked=True)), secrets.token_hex(8)
            # A job that has gone wrong before runs alone: if it kills its worker, no other job gets the blame.
            claimed = builtins.list(takewhile(lambda job: not job.attempts, claimed)) or claimed[:1]
            self._db.writer.execute(
                update(jobs)
                .where(among(jobs.c.id, [job.id for job in claimed]))
                .values(state="running", attempts=jobs.c.attempts + 1, lease=lease, due=times.now(seconds), tried=now)
            )
        return [replace(job, state="running", attempts=job.attempts + 1, lease=lease) for job in claimed]

    def renew(self, held: Collection[Job], seconds: float) -> None:
        with self._db.write():
            self._db.writer.execute(update(jobs).where(_held(held)).values(due=times.now(seconds)))

    def holds(self, job: Job) -> bool:
        with self._db.read() as connection:
            return connection.scalar(select(jobs.c.id).where(_held([job]))) is not None

    def finish(self, held: Collection[Job]) -> None:
        with self._db.write():
            self._db.writer.execute(delete(jobs).where(_held(held)))

    def put_back(self, held: Collection[Job], error: str, delay: float, *, counted: bool = True) -> None:
        """Queue jobs again. A try that was not `counted` does not bring them closer to failing."""
        attempts = jobs.c.attempts - (0 if counted else 1)
        self._release(held, state="queued", error=error, due=times.now(delay), attempts=attempts)

    def fail(self, held: Collection[Job], error: str) -> None:
        self._release(held, state="failed", error=error)

    def retry(self, ids: Collection[int]) -> None:
        fresh = {"state": "queued", "attempts": 0, "due": times.now(), "lease": "", "tried": ""}
        self._db.writer.execute(update(jobs).where(among(jobs.c.id, ids)).values(fresh))

    def cancel(self, ids: Collection[int]) -> None:
        self._db.writer.execute(_CANCEL, {"ids": ids})

    def list(
        self, state: JobState | None = None, ids: Collection[int] | None = None, limit: int | None = None
    ) -> builtins.list[Job]:
        """Failed jobs first, then the oldest."""
        query = self._select().order_by(jobs.c.state != "failed", jobs.c.id).limit(limit)
        query = query.where(jobs.c.state == state) if state else query
        return self._load(query if ids is None else query.where(among(jobs.c.id, ids)))

    def counts(self, kind: str | None = None, run: str | None = None) -> dict[JobState, int]:
        query = select(jobs.c.state, func.count()).join(items).where(self._scope.visible(), _of_run(run))
        query = query.where(jobs.c.kind == kind) if kind else query
        counts: dict[JobState, int] = {"queued": 0, "running": 0, "failed": 0}
        with self._db.read() as connection:
            return counts | {row[0]: row[1] for row in connection.execute(query.group_by(jobs.c.state))}

    def _release(self, held: Collection[Job], **values: object) -> None:
        with self._db.write():
            self._db.writer.execute(update(jobs).where(_held(held)).values(lease="", **values))

    def _select(self) -> Select[*tuple[Any, ...]]:
        columns = [items.c.id.label(name) if name == "item_id" else jobs.c[name] for name in Job.__dataclass_fields__]
        return select(*columns).select_from(jobs.join(items)).where(self._scope.visible())

    def _load(self, query: Select[*tuple[Any, ...]]) -> builtins.list[Job]:
        with self._db.read() as connection:
            rows: builtins.list[Data] = [dict(row) for row in connection.execute(query).mappings()]
        for row in rows:
            row["caller"] = Caller.from_data(row["caller"])
            row["payload"] = JobPayload.from_data(row["payload"])
        return [Job(**row) for row in rows]


def _held(held: Collection[Job]) -> ColumnElement[bool]:
    return and_(among(jobs.c.id, [job.id for job in held]), among(jobs.c.lease, {job.lease for job in held}))


def _of_run(run: str | None) -> ColumnElement[bool]:
    return true() if run is None else jobs.c.run == run
