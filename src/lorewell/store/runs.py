"""Runs of agents, which are also the queue of delegated work."""

from collections.abc import Collection
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Literal, TypeAlias

from sqlalchemy import ColumnElement, and_, delete, insert, select, true, update

from lorewell.core.grants import Caller, Grant
from lorewell.core.types import Data
from lorewell.store.backends.expressions import among
from lorewell.store.leases import Leases
from lorewell.store.schema import messages, runs
from lorewell.store.scope import Scope
from lorewell.text import times

RunKind: TypeAlias = Literal["chat", "delegation", "workflow", "mcp"]
RunStatus: TypeAlias = Literal["queued", "running", "completed", "failed", "cancelled"]

UNFINISHED = ("queued", "running")


@dataclass(frozen=True, kw_only=True)
class RunSummary:
    """What a delegation or a workflow did."""

    task: str
    actions: list[str] = field(default_factory=list)
    result: str = ""
    follow_up: str = ""
    items_touched: list[str] = field(default_factory=list)
    method: str | None = None
    """`llm` or `search`. None if no agent finished its work."""

    def to_data(self) -> Data:
        """Return the stored form, which leaves out an unknown method."""
        data = asdict(self)
        if self.method is None:
            del data["method"]
        return data


@dataclass(frozen=True, kw_only=True)
class Run:
    """A chat turn, a delegated task, a workflow or an MCP connection."""

    id: str
    kind: RunKind
    task: str
    status: RunStatus
    caller: Caller
    """Whoever started it."""
    parent: str = ""
    """The id of the run that started it."""
    agent: str = ""
    focus: str = ""
    """The id of the item that the user was looking at."""
    conversation_id: str = ""
    created: str = field(default_factory=times.now)
    due: str = ""
    """While it is running, when its lease ends."""
    error: str = ""
    arguments: Data = field(default_factory=dict)
    """For a delegation, the arguments of `run_agent`. For a workflow, those of `run_flow`."""
    summary: Data = field(default_factory=dict)
    """The stored form of its `RunSummary`. Empty unless it is delegated work that has ended."""

    @property
    def is_delegated(self) -> bool:
        """Whether it is work that was queued to be done in the background."""
        return self.kind in ("delegation", "workflow")


_COLUMNS = [runs.c[each.name] for each in fields(Run)]


class Runs:
    """The runs that one caller may see: their own, or all of them for those who look after the whole store."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db
        self._leases = Leases(scope.db, runs.c.status)

    def add(self, run: Run) -> None:
        """Save a new run as the caller's own."""
        row = {column.name: getattr(run, column.name) for column in _COLUMNS}
        row["caller"] = run.caller.to_data()
        row["owner"] = self._scope.owner
        self._db.writer.execute(insert(runs), row)

    def get(self, id: str) -> Run | None:
        """Return a run, or None if the caller can see none with this id."""
        found = self._load(runs.c.id == id)
        return found[0] if found else None

    def among(self, ids: Collection[str]) -> dict[str, Run]:
        """Return the runs that have these ids, by id."""
        return {run.id: run for run in self._load(among(runs.c.id, ids))}

    def of_conversation(self, id: str) -> list[Run]:
        """List a conversation's turns and the work that they delegated, oldest first."""
        return self._load(runs.c.conversation_id == id)

    def below(self, id: str) -> list[Run]:
        """List the runs that a run started, those that they started, and so on."""
        descendants: list[Run] = []
        parent_ids = [id]
        while children := self._load(among(runs.c.parent, parent_ids)):
            descendants += children
            parent_ids = [child.id for child in children]
        return descendants

    def unfinished(self) -> list[Run]:
        """List the runs that are queued or running, oldest first."""
        return self._load(runs.c.status.in_(UNFINISHED))

    def is_anyone_running(self, arguments: Data) -> bool:
        """Say whether a workflow with these arguments is unfinished, even if the caller may not see its run."""
        query = select(runs.c.arguments).where(runs.c.kind == "workflow", runs.c.status.in_(UNFINISHED))
        with self._db.read() as connection:
            return arguments in connection.scalars(query).all()

    def expired(self) -> list[Run]:
        """List the running runs whose lease has run out, as when their process has died."""
        return self._load(self._leases.expired(times.now()))

    def claim(self, run: Run, seconds: float) -> Run | None:
        """Lease a queued run, and return it as it then is. Returns None if another process has taken it."""
        due = times.now(seconds)
        with self._db.write():
            taken = self._leases.claim(and_(runs.c.id == run.id, runs.c.status == "queued"), due)
        if not taken:
            return None
        return replace(run, status="running", due=due)

    def renew(self, ids: Collection[str], seconds: float) -> None:
        """Make the lease on these runs end `seconds` from now."""
        self._leases.renew(among(runs.c.id, ids), seconds)

    def end(self, id: str, status: RunStatus, error: str = "", summary: RunSummary | None = None) -> bool:
        """Record how a run ended. Returns False, and changes nothing, if it had ended already."""
        unfinished = and_(runs.c.id == id, runs.c.status.in_(UNFINISHED))
        stored_summary = summary.to_data() if summary else {}
        return self._leases.release(unfinished, status, error=error, summary=stored_summary)

    def forget(self, conversation_id: str) -> None:
        """Drop what was said in a conversation's runs. They stay, so that their changes can still be undone."""
        in_conversation = runs.c.conversation_id == conversation_id
        run_ids = select(runs.c.id).where(in_conversation)
        self._db.writer.execute(delete(messages).where(messages.c.run.in_(run_ids)))
        self._db.writer.execute(update(runs).where(in_conversation).values(task="", error="", arguments={}, summary={}))

    def _visible(self) -> ColumnElement[bool]:
        if Grant.SYSTEM in self._scope.caller.grants and not self._scope.limited:
            return true()
        return runs.c.owner == self._scope.owner

    def _load(self, where: ColumnElement[bool]) -> list[Run]:
        """List the visible runs that meet a condition, oldest first."""
        query = select(*_COLUMNS).where(where, self._visible()).order_by(runs.c.created)
        found = []
        with self._db.read() as connection:
            for row in connection.execute(query):
                values = row._asdict()
                values["caller"] = Caller.from_data(row.caller)
                found.append(Run(**values))
        return found
