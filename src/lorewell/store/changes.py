"""The change log: who wrote what, in which run, and what it would take to reverse."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from sqlalchemy import Select, func, insert, or_, select, update

from lorewell.core.types import Data, Header, fold
from lorewell.store.backends.expressions import among
from lorewell.store.schema import changes, items
from lorewell.store.scope import Scope
from lorewell.text import times

Action: TypeAlias = Literal["create", "update", "derive", "delete"]


@dataclass(frozen=True)
class Change:
    seq: int
    at: str
    actor: str
    agent: str
    run: str
    operation: str
    action: Action
    item_id: str
    item_key: int
    version: int
    undone: bool
    reversal: Data
    """`before`: the short fields that changed. `archived`: the version that holds the long ones.
    `added` and `removed`: tags."""


_ALL = select(*(changes.c[name] for name in Change.__dataclass_fields__))
_RECENT = 100_000


class Changes:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def record(self, action: Action, item: Header, reversal: Data) -> None:
        caller = self._scope.caller
        row = {"at": times.now(), "actor": caller.actor, "run": caller.run, "operation": self._scope.operation}
        row |= {"agent": caller.agent, "action": action, "item_id": item.id, "project_folded": fold(item.project)}
        self._scope.db.writer.execute(
            insert(changes), {**row, "item_key": item.key, "version": item.version, "reversal": reversal}
        )

    def forget(self, item: Header) -> None:
        """Drop all that the log quotes from an item."""
        parts = select(items.c.key).where(items.c.parent_key == item.key)
        own = or_(changes.c.item_key == item.key, changes.c.item_key.in_(parts))
        self._scope.db.writer.execute(update(changes).where(own).values(reversal={}))

    def after(self, seq: int, limit: int) -> list[Change]:
        return self._load(_ALL.where(changes.c.seq > seq).order_by(changes.c.seq).limit(limit))

    def latest(self) -> int:
        newest = select(changes.c.seq).where(self._scope.visible(changes)).order_by(changes.c.seq.desc()).limit(1)
        with self._scope.db.read() as connection:
            return connection.scalar(newest) or 0

    def of_runs(self, runs: Collection[str], limit: int | None = None) -> list[Change]:
        """Newest first."""
        return self._load(_ALL.where(among(changes.c.run, runs)).order_by(changes.c.seq.desc()).limit(limit))

    def of_item(self, item_key: int) -> list[Change]:
        return self._load(_ALL.where(changes.c.item_key == item_key).order_by(changes.c.seq))

    def recent_runs(self, limit: int) -> list[tuple[Change, int]]:
        """For the runs that last wrote something: the latest change of each, and how many items it changed."""
        written = changes.c.seq > self.latest() - _RECENT, changes.c.action != "derive", self._scope.visible(changes)
        last, count = func.max(changes.c.seq), func.count(changes.c.item_key.distinct())
        query = select(last, count).where(*written).group_by(changes.c.run).order_by(last.desc()).limit(limit)
        with self._scope.db.read() as connection:
            counts: dict[int, int] = {row[0]: row[1] for row in connection.execute(query)}
        found = self._load(_ALL.where(among(changes.c.seq, counts)).order_by(changes.c.seq.desc()))
        return [(change, counts[change.seq]) for change in found]

    def mark_undone(self, undone: Collection[Change]) -> None:
        these = among(changes.c.seq, [change.seq for change in undone])
        self._scope.db.writer.execute(update(changes).where(these).values(undone=True))

    def _load(self, query: Select[*tuple[Any, ...]]) -> list[Change]:
        with self._scope.db.read() as connection:
            return [Change(*row) for row in connection.execute(query.where(self._scope.visible(changes)))]
