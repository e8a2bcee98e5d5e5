"""The values that a tag has across items, from which a filter picks those that it lets through."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import bindparam, select

from lorewell.core.types import fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, tags
from lorewell.store.scope import Query, Scope

_OF_ITEMS = (
    select(tags.c.item_key, tags.c.value)
    .where(among(tags.c.item_key, listed("keys")), tags.c.key == bindparam("tag_key"))
    .order_by(tags.c.item_key, tags.c.created, tags.c.position)
)


class TagValues:
    """The values of tags on the items that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def distinct(self, key: str) -> list[str]:
        """List the values of a tag, folded, each once."""
        with self._db.read() as connection:
            return list(connection.scalars(self._select_folded(key).distinct()).all())

    def is_used(self, key: str, value: str | None = None) -> bool:
        """Say whether any item has a tag: with this value, if one is given."""
        query = self._select_folded(key)
        if value is not None:
            query = query.where(tags.c.folded == fold(value))
        with self._db.read() as connection:
            return connection.execute(query.limit(1)).first() is not None

    def of_items(self, key: str, item_keys: Collection[int]) -> dict[int, list[str]]:
        """Return, by item, its values for a tag in the order they were given. An item without any is left out."""
        query = _OF_ITEMS.where(self._scope.visible_tag()) if self._scope.limited else _OF_ITEMS
        values = defaultdict(list)
        for item_key, value in self._db.fetch(query, tag_key=key, keys=item_keys):
            values[item_key].append(value)
        return dict(values)

    def ids_leading_to(self, edge_keys: Collection[str], target_ids: Collection[str]) -> list[str]:
        """List the ids of the items that have an edge with one of some keys to one of some items."""
        target = items.alias()
        target_keys = select(target.c.key).where(among(target.c.id, target_ids))
        edges = select(tags.c.item_key).where(tags.c.target_key.in_(target_keys), tags.c.key.in_(edge_keys))
        query = select(items.c.id).where(items.c.key.in_(edges), self._scope.visible()).order_by(items.c.key)
        with self._db.read() as connection:
            return list(connection.scalars(query).all())

    def _select_folded(self, key: str) -> Query:
        """Select a tag's folded values. For a caller who sees everything, this reads only an index."""
        query = select(tags.c.folded).where(tags.c.key == key)
        if not self._scope.limited:
            return query
        is_visible = select(1).where(items.c.key == tags.c.item_key, self._scope.visible()).exists()
        return query.where(is_visible, self._scope.visible_tag())
