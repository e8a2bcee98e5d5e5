"""Runs of agents, which are also the queue of delegated work."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, delete, insert, select, true, update

from lorewell.core.grants import Caller, Grant
from lorewell.core.types import Data
from lorewell.store.backends.expressions import among
from lorewell.store.schema import messages, runs
from lorewell.store.scope import Scope
from lorewell.text import times

RunKind: TypeAlias = Literal["chat", "delegation", "workflow", "mcp"]
RunStatus: TypeAlias = Literal["queued", "running", "completed", "failed", "cancelled"]

UNFINISHED = ("queued", "running")


@dataclass(frozen=True, kw_only=True)
class Run:
    id: str
    kind: RunKind
    task: str
    status: RunStatus
    caller: Caller
    """Whoever started it."""
    parent: str = ""
    agent: str = ""
    focus: str = ""
    conversation_id: str = ""
    created: str = field(default_factory=times.now)
    due: str = ""
    error: str = ""
    arguments: Data = field(default_factory=dict)
    summary: Data = field(default_factory=dict)


class Runs:
    """A run is seen by whoever started it, and by those who look after the whole store."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db
        everything = Grant.SYSTEM in scope.caller.grants and not scope.limited
        self._visible = true() if everything else runs.c.owner == scope.owner

    def add(self, run: Run) -> None:
        self._db.writer.execute(insert(runs), vars(run) | {"caller": run.caller.to_data(), "owner": self._scope.owner})

    def get(self, id: str) -> Run | None:
        return next(iter(self._load(runs.c.id == id)), None)

    def among(self, ids: Collection[str]) -> dict[str, Run]:
        return {run.id: run for run in self._load(among(runs.c.id, ids))}

    def of_conversation(self, id: str) -> list[Run]:
        return self._load(runs.c.conversation_id == id)

    def below(self, id: str) -> list[Run]:
        """The runs that it started, and those that they started."""
        found, parents = list[Run](), [id]
        while children := self._load(among(runs.c.parent, parents)):
            found, parents = [*found, *children], [child.id for child in children]
        return found

    def unfinished(self) -> list[Run]:
        return self._load(runs.c.status.in_(UNFINISHED))

    def claim(self, run: Run, seconds: float) -> Run | None:
        """None if another has taken it."""
        queued, due = update(runs).where(runs.c.id == run.id, runs.c.status == "queued"), times.now(seconds)
        with self._db.write():
            taken = self._db.writer.execute(queued.values(status="running", due=due)).rowcount
        return replace(run, status="running", due=due) if taken else None

    def renew(self, ids: Collection[str], seconds: float) -> None:
        with self._db.write():
            self._db.writer.execute(update(runs).where(among(runs.c.id, ids)).values(due=times.now(seconds)))

    def end(self, id: str, status: RunStatus, error: str = "", summary: Data | None = None) -> bool:
        """False if it had ended already."""
        unfinished = update(runs).where(runs.c.id == id, runs.c.status.in_(UNFINISHED))
        return bool(
            self._db.writer.execute(unfinished.values(status=status, error=error, summary=summary or {})).rowcount
        )

    def forget(self, conversation_id: str) -> None:
        """Drop what was said in a conversation's runs. They stay, so that their changes can still be undone."""
        own = runs.c.conversation_id == conversation_id
        self._db.writer.execute(delete(messages).where(messages.c.run.in_(select(runs.c.id).where(own))))
        self._db.writer.execute(update(runs).where(own).values(task="", error="", arguments={}, summary={}))

    def _load(self, where: ColumnElement[bool]) -> list[Run]:
        columns = [runs.c[name] for name in Run.__dataclass_fields__]
        with self._db.read() as connection:
            rows = connection.execute(select(*columns).where(where, self._visible).order_by(runs.c.created)).mappings()
            found: list[Data] = [{**row, "caller": Caller.from_data(row["caller"])} for row in rows]
        return [Run(**row) for row in found]
