"""The change log: who wrote what, in which run, and what it would take to reverse."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from sqlalchemy import insert, or_, select, update

from lorewell import times
from lorewell.store.schema import changes, items
from lorewell.store.scope import Scope
from lorewell.types import Data, Header, fold

Action: TypeAlias = Literal["create", "update", "derive", "delete"]


@dataclass(frozen=True)
class Change:
    seq: int
    at: str
    actor: str
    run: str
    operation: str
    action: Action
    item_id: str
    item_key: int
    version: int
    reversal: Data
    """`before`: the short fields that changed. `archived`: the version that holds the long ones.
    `added` and `removed`: tags."""


class Changes:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def record(self, action: Action, item: Header, reversal: Data) -> None:
        caller = self._scope.caller
        row = {"at": times.now(), "actor": caller.actor, "run": caller.run, "operation": self._scope.operation}
        row |= {"action": action, "item_id": item.id, "project_folded": fold(item.project)}
        self._scope.db.writer.execute(
            insert(changes), {**row, "item_key": item.key, "version": item.version, "reversal": reversal}
        )

    def forget(self, item: Header) -> None:
        """Drop all that the log quotes from an item."""
        parts = select(items.c.key).where(items.c.parent_key == item.key)
        own = or_(changes.c.item_key == item.key, changes.c.item_key.in_(parts))
        self._scope.db.writer.execute(update(changes).where(own).values(reversal={}))

    def after(self, seq: int, limit: int) -> list[Change]:
        columns = [changes.c[name] for name in Change.__dataclass_fields__]
        query = select(*columns).where(changes.c.seq > seq, self._scope.visible(changes)).order_by(changes.c.seq)
        with self._scope.db.read() as connection:
            return [Change(*row) for row in connection.execute(query.limit(limit))]
