"""Counts of what a caller can see, and whether the indexes agree with them."""

from typing import Any

from sqlalchemy import ColumnElement, func, select, text

from lorewell.store.schema import items, passages, spaces, tags, vectors, versions
from lorewell.store.scope import Scope
from lorewell.store.vectors import Space
from lorewell.types import Filter, State


class Census:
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

    def index_problems(self) -> list[str]:
        """Ways in which the indexes disagree with the passages, over the whole store."""
        stored = select(func.count()).where(vectors.c.space_key == spaces.c.key).scalar_subquery()
        with self._db.read():
            counts = {
                "passages are not in the keyword index": self._count(
                    passages, passages.c.key.not_in(select(text("rowid")).select_from(text("keywords")))
                ),
                "keyword entries have no passage": self._count(
                    text("keywords"), text("rowid NOT IN (SELECT key FROM passages)")
                ),
                "vectors have no passage": self._count(vectors, vectors.c.passage_key.not_in(select(passages.c.key))),
                "models have the wrong count of vectors": self._count(spaces, spaces.c.size != stored),
            }
        return [f"{count:,} {problem}" for problem, count in counts.items() if count]

    def _count(self, source: Any, *conditions: ColumnElement[bool] | Any) -> int:
        with self._db.read() as connection:
            return connection.execute(select(func.count()).select_from(source).where(*conditions)).scalar_one()
