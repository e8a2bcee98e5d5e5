"""The change log: who wrote what, in which run, and what it would take to reverse."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from sqlalchemy import RowMapping, Select, func, insert, or_, select, update

from lorewell.core.types import Data, Header, State, Tag, fold
from lorewell.store.backends.expressions import among
from lorewell.store.schema import changes, items
from lorewell.store.scope import Scope
from lorewell.text import times

Action: TypeAlias = Literal["create", "update", "derive", "delete"]


@dataclass(frozen=True, kw_only=True)
class Reversal:
    """What it takes to reverse an update of an item."""

    before: Mapping[str, Any] = field(default_factory=dict)
    """The earlier values of the short fields that changed, by their names in `Item`."""
    removed: Sequence[Tag] = ()
    added: Sequence[Tag] = ()
    archived: int | None = None
    """The version that holds the earlier content and notes, if one was made."""

    @classmethod
    def from_data(cls, data: Data) -> "Reversal":
        """Read one from the log's JSON."""
        before = dict(data.get("before", {}))
        if "state" in before:
            before["state"] = State(before["state"])
        return cls(
            before=before,
            removed=[Tag(**tag) for tag in data.get("removed", ())],
            added=[Tag(**tag) for tag in data.get("added", ())],
            archived=data.get("archived"),
        )

    def to_data(self) -> Data:
        """Write it as the log's JSON."""
        data: Data = {
            "before": dict(self.before),
            "removed": [vars(tag) for tag in self.removed],
            "added": [vars(tag) for tag in self.added],
        }
        if self.archived is not None:
            data["archived"] = self.archived
        return data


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
    reversal: Reversal


_ALL = select(*(changes.c[name] for name in Change.__dataclass_fields__))
_RECENT = 100_000


class Changes:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def record(self, action: Action, item: Header, reversal: Reversal | None = None) -> None:
        caller = self._scope.caller
        row = {"at": times.now(), "actor": caller.actor, "run": caller.run, "operation": self._scope.operation}
        row |= {"agent": caller.agent, "action": action, "item_id": item.id, "project_folded": fold(item.project)}
        self._scope.db.writer.execute(
            insert(changes),
            {**row, "item_key": item.key, "version": item.version, "reversal": reversal.to_data() if reversal else {}},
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
            return [_change(row) for row in connection.execute(query.where(self._scope.visible(changes))).mappings()]


def _change(row: RowMapping) -> Change:
    columns = dict(row)
    columns["reversal"] = Reversal.from_data(row["reversal"])
    return Change(**columns)
