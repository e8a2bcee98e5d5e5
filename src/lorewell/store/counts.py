"""Counts of what a caller can see, for the statistics of a store."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import ColumnElement, func, select

from lorewell.core.types import Filter, Order, State
from lorewell.store.backends.counting import count_rows
from lorewell.store.index.vectors import Vectors
from lorewell.store.schema import files, items, passages, tags, vectors, versions
from lorewell.store.scope import Query, Scope

_MONTH_LENGTH = len("2026-03")
_TAGS_WITH_ITEMS = tags.join(items, tags.c.item_key == items.c.key)


@dataclass(frozen=True)
class KeyCounts:
    """How much one tag key is used."""

    key: str
    items: int
    """How many items have it."""
    values: int
    """How many different values it has."""
    edges: int
    """How many of its uses are edges."""
    targets: int
    """How many different items those edges point at."""


class StoreCounts:
    """Counts over the items that pass a filter, of those that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def items_by(self, column: str, where: Filter) -> dict[str, int]:
        """Count the items for each value of one of their columns, such as `kind`."""
        query = select(items.c[column], func.count()).where(self._scope.matching(where)).group_by(items.c[column])
        return self._count_groups(query)

    def items_by_project(self, where: Filter) -> dict[str, int]:
        """Count the items in each project, leaving out those that have none."""
        counts = self.items_by("project", where)
        counts.pop("", None)
        return counts

    def missing(self) -> int:
        """Count the items whose file has vanished."""
        is_missing = items.c.state == State.MISSING
        return count_rows(self._db, items, self._scope.visible(), is_missing, items.c.kind != "commits")

    def passages(self, where: Filter) -> int:
        """Count the items' passages."""
        return count_rows(self._db, passages.join(items), self._scope.matching(where))

    def embedded(self, where: Filter, model: str | None) -> int:
        """Count the items' passages that have a vector in a model's newest space. With no model it is 0."""
        spaces = [space for space in Vectors(self._db).spaces() if space.model == model]
        if not spaces:
            return 0
        joined = passages.join(items).join(vectors, vectors.c.passage_key == passages.c.key)
        return count_rows(self._db, joined, self._scope.matching(where), vectors.c.space_key == spaces[-1].key)

    def versions(self, where: Filter) -> int:
        """Count the items' earlier versions."""
        return count_rows(self._db, versions.join(items), self._scope.matching(where))

    def edges(self, where: Filter) -> int:
        """Count the edges that lead from the items to others that the caller may see."""
        is_edge = tags.c.target_key.is_not(None)
        return count_rows(self._db, _TAGS_WITH_ITEMS, self._scope.matching(where), is_edge, self._scope.visible_tag())

    def parts(self, where: Filter) -> int:
        """Count the parts that pass the filter, even if it leaves parts out."""
        with_parts = self._scope.matching(replace(where, include_parts=True))
        return count_rows(self._db, items, with_parts, items.c.parent_key.is_not(None))

    def sources(self, where: Filter) -> int:
        """Count the items that mirror a file or a URL."""
        return count_rows(self._db, files.join(items), files.c.main, self._scope.matching(where))

    def months(self, time: Order, where: Filter) -> dict[str, int]:
        """Count the items by the month, such as `2026-03`, of one of their times. The earliest comes first."""
        month = func.substr(items.c[time], 1, _MONTH_LENGTH)
        query = select(month, func.count()).where(self._scope.matching(where)).group_by(month).order_by(month)
        return self._count_groups(query)

    def keys(self, where: Filter, limit: int) -> list[KeyCounts]:
        """Return the counts for the tag keys that the most items have."""
        item_count = func.count(tags.c.item_key.distinct())
        value_count = func.count(tags.c.folded.distinct())
        edge_count = func.count(tags.c.target_key)
        target_count = func.count(tags.c.target_key.distinct())
        query = self._select_from_tags(where, tags.c.key, item_count, value_count, edge_count, target_count)
        query = query.group_by(tags.c.key).order_by(item_count.desc(), tags.c.key).limit(limit)
        with self._db.read() as connection:
            return [
                KeyCounts(key=key, items=holders, values=values, edges=edges, targets=targets)
                for key, holders, values, edges, targets in connection.execute(query)
            ]

    def values(self, key: str, where: Filter, limit: int) -> dict[str, int]:
        """Count the commonest values of a tag key. Those that differ only in case count as one."""
        query = self._select_from_tags(where, func.min(tags.c.value), func.count()).where(tags.c.key == key)
        query = query.group_by(tags.c.folded).order_by(func.count().desc(), tags.c.folded).limit(limit)
        return self._count_groups(query)

    def holders(self, key: str, where: Filter) -> list[tuple[int, str]]:
        """List each use of a tag key as the key of the item and the value, in order of value."""
        query = self._select_from_tags(where, tags.c.item_key, tags.c.value).where(tags.c.key == key)
        with self._db.read() as connection:
            return [(item_key, value) for item_key, value in connection.execute(query.order_by(tags.c.value))]

    def paths(self, where: Filter) -> list[str]:
        """List the paths of the items' files, in order."""
        conditions = [self._scope.is_own_file(), files.c.path != "", self._scope.matching(where)]
        query = select(files.c.path).select_from(files.join(items)).where(*conditions).order_by(files.c.path)
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def _select_from_tags(self, where: Filter, *columns: ColumnElement[Any]) -> Query:
        """Select from the visible tags of the items that pass a filter."""
        query = select(*columns).select_from(_TAGS_WITH_ITEMS)
        return query.where(self._scope.matching(where), self._scope.visible_tag())

    def _count_groups(self, query: Query) -> dict[str, int]:
        """Run a query whose rows are a group's name and its count."""
        with self._db.read() as connection:
            return dict(connection.execute(query).all())
