"""Counts of what a caller can see."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select

from lorewell.core.types import Filter, Order, State
from lorewell.store.index.spaces import Space
from lorewell.store.schema import files, items, passages, tags, vectors, versions
from lorewell.store.scope import Scope


@dataclass(frozen=True)
class KeyCounts:
    key: str
    items: int
    values: int
    edges: int
    targets: int


class StoreCounts:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def items_by(self, column: str, where: Filter) -> dict[str, int]:
        query = select(items.c[column], func.count()).where(self._scope.matching(where)).group_by(items.c[column])
        with self._db.read() as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def missing(self) -> int:
        return self._count(items, self._scope.visible(), items.c.state == State.MISSING)

    def passages(self, where: Filter) -> int:
        return self._count(passages.join(items), self._scope.matching(where))

    def embedded(self, where: Filter, space: Space) -> int:
        joined = passages.join(items).join(vectors, vectors.c.passage_key == passages.c.key)
        return self._count(joined, self._scope.matching(where), vectors.c.space_key == space.key)

    def versions(self, where: Filter) -> int:
        return self._count(versions.join(items), self._scope.matching(where))

    def edges(self, where: Filter) -> int:
        joined = tags.join(items, tags.c.item_key == items.c.key)
        is_edge = tags.c.target_key.is_not(None)
        return self._count(joined, self._scope.matching(where), is_edge, self._scope.visible_tag())

    def parts(self, where: Filter) -> int:
        with_parts = self._scope.matching(replace(where, include_parts=True))
        return self._count(items, with_parts, items.c.parent_key.is_not(None))

    def sources(self, where: Filter) -> int:
        return self._count(files.join(items), self._scope.matching(where))

    def months(self, time: Order, where: Filter) -> dict[str, int]:
        month = func.substr(items.c[time], 1, 7)
        query = select(month, func.count()).where(self._scope.matching(where)).group_by(month).order_by(month)
        with self._db.read() as connection:
            return {row[0]: row[1] for row in connection.execute(query)}

    def keys(self, where: Filter, limit: int) -> list[KeyCounts]:
        """The tag keys that the most items have."""
        holders, targets = func.count(tags.c.item_key.distinct()), tags.c.target_key
        counts = holders, func.count(tags.c.folded.distinct()), func.count(targets), func.count(targets.distinct())
        query = self._tags(where, tags.c.key, *counts).group_by(tags.c.key).order_by(holders.desc(), tags.c.key)
        with self._db.read() as connection:
            return [KeyCounts(*row) for row in connection.execute(query.limit(limit))]

    def values(self, key: str, where: Filter, limit: int) -> dict[str, int]:
        """A key's commonest values."""
        query = self._tags(where, func.min(tags.c.value), func.count()).where(tags.c.key == key).group_by(tags.c.folded)
        with self._db.read() as connection:
            return {
                row[0]: row[1]
                for row in connection.execute(query.order_by(func.count().desc(), tags.c.folded).limit(limit))
            }

    def _tags(self, where: Filter, *columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
        joined = tags.join(items, tags.c.item_key == items.c.key)
        return select(*columns).select_from(joined).where(self._scope.matching(where), self._scope.visible_tag())

    def _count(self, source: Any, *conditions: ColumnElement[bool] | Any) -> int:
        with self._db.read() as connection:
            return connection.execute(select(func.count()).select_from(source).where(*conditions)).scalar_one()
