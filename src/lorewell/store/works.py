"""The queries by which a library's works are selected and sorted, and their versions are folded into them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, or_, select

from lorewell.core.types import MARKDOWN, PLAIN, Filter
from lorewell.store.backends.expressions import Unindexed, among, listed
from lorewell.store.schema import items, tags
from lorewell.store.scope import Scope

NOTE_TYPES = (MARKDOWN, PLAIN)
_JOIN = "same_work_as"
_OWNER = items.alias()
_IS_ON_A_NOTE = (
    select(1)
    .where(_OWNER.c.key == tags.c.item_key, or_(*[_OWNER.c.content_type == each for each in NOTE_TYPES]))
    .exists()
)
COUNTS_FOR_WORKS = or_(Unindexed(tags.c.key) != _JOIN, tags.c.explanation != "", ~_IS_ON_A_NOTE.correlate(tags))
"""True of every tag but a join's edge that someone wrote on a note. That lacks the reason which each join has."""

_ANY_LIVE_ITEM = Filter()
_EDGES = (
    select(tags.c.item_key, tags.c.target_key).join(items, items.c.key == tags.c.target_key).where(COUNTS_FOR_WORKS)
)
_TARGETS = _EDGES.where(tags.c.key == bindparam("edge_key"))
_TARGETS_OF_ITEMS = _EDGES.where(Unindexed(tags.c.key) == bindparam("edge_key"), among(tags.c.item_key, listed("keys")))


class ItemRow(NamedTuple):
    """What a list needs of an item in order to sort it."""

    key: int
    id: str
    title: str
    content_type: str
    created: str
    updated: str
    accessed: str


class WorkTables:
    """The queries behind lists of works."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def rows(self, where: Filter) -> list[ItemRow]:
        """List all the items that pass a filter."""
        return self._rows(self._scope.matching(where))

    def rows_by_key(self, keys: Collection[int]) -> list[ItemRow]:
        """List those of some items that are live."""
        return self._rows(among(items.c.key, keys), self._scope.visible(), self._scope.live())

    def rows_of_types(self, where: Filter, content_types: Collection[str], tag_keys: Collection[str]) -> list[ItemRow]:
        """List the items that pass a filter and have one of some content types, or else a tag with one of some keys."""
        tagged = select(tags.c.item_key).where(tags.c.key.in_(tag_keys), COUNTS_FOR_WORKS)
        fits = or_(items.c.content_type.in_(content_types), items.c.key.in_(tagged))
        return self._rows(self._scope.matching(where), fits)

    def targets(self, edge_key: str) -> dict[int, int]:
        """Map the key of each item that has an edge of some key to that of the edge's target, if that is live."""
        return dict(self._db.fetch(self._scope.restrict(_TARGETS, _ANY_LIVE_ITEM), edge_key=edge_key))

    def targets_of(self, edge_key: str, item_keys: Collection[int]) -> dict[int, int]:
        """Map those of some items' keys that have an edge of some key to the key of its target, if that is live."""
        if not item_keys:
            return {}
        query = self._scope.restrict(_TARGETS_OF_ITEMS, _ANY_LIVE_ITEM)
        return dict(self._db.fetch(query, edge_key=edge_key, keys=item_keys))

    def _rows(self, *conditions: ColumnElement[bool]) -> list[ItemRow]:
        query = select(*[items.c[name] for name in ItemRow._fields]).where(*conditions)
        with self._db.read() as connection:
            return [ItemRow._make(row) for row in connection.execute(query).all()]
