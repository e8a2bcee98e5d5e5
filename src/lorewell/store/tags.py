"""The tags of items, edges included. `edges.py` reads those as a graph."""

from collections import defaultdict
from collections.abc import Collection, Sequence

from sqlalchemy import bindparam, delete, insert, select

from lorewell.core.errors import DeniedError, NotFoundError, quote
from lorewell.core.types import PINNED, Tag, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.schema import items, tags
from lorewell.store.scope import Scope
from lorewell.text import times

_OF_ITEMS = (
    select(tags.c.item_key, tags.c.key, tags.c.value, tags.c.origin, tags.c.edge_id, tags.c.explanation)
    .where(among(tags.c.item_key, listed("keys")))
    .order_by(tags.c.created, tags.c.position)
)


class Tags:
    """The tags that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def of(self, item_keys: Collection[int]) -> dict[int, list[Tag]]:
        """Return the tags of each item, in the order they were given."""
        query = _OF_ITEMS
        if self._scope.limited:
            query = query.where(self._scope.visible_tag())
        found = defaultdict(list)
        with self._db.read() as connection:
            for item_key, key, value, origin, edge_id, explanation in connection.execute(query, {"keys": item_keys}):
                found[item_key].append(
                    Tag(key=key, value=value, origin=origin, edge_id=edge_id, explanation=explanation)
                )
        return found

    def ids_with_plain_value(self, key: str) -> list[str]:
        """Return the ids of the items that have, for a tag key, a value that is not an edge."""
        item_keys = select(tags.c.item_key).where(tags.c.key == key, tags.c.target_key.is_(None))
        query = select(items.c.id).where(items.c.key.in_(item_keys), self._scope.visible())
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def change(self, item_key: int, removed: Sequence[Tag], added: Sequence[Tag]) -> None:
        """Remove and add tags of an item. This is for `ItemWrites`, which checks the grants and logs the change."""
        self._refuse_others_pins(added)
        if removed:
            self._delete(item_key, removed)
        if added:
            self._insert(item_key, added)

    def _refuse_others_pins(self, added: Sequence[Tag]) -> None:
        """Refuse a pin that an account would make in someone else's name."""
        if self._scope.account is None:
            return
        for tag in added:
            if tag.key == PINNED and tag.value != self._scope.account:
                raise DeniedError("A pin is its user's own. Pin an item for yourself with pin.")

    def _delete(self, item_key: int, removed: Sequence[Tag]) -> None:
        statement = delete(tags).where(
            tags.c.item_key == item_key, tags.c.key == bindparam("k"), tags.c.value == bindparam("v")
        )
        self._db.writer.execute(statement, [{"k": tag.key, "v": tag.value} for tag in removed])

    def _insert(self, item_key: int, added: Sequence[Tag]) -> None:
        """Add tags to an item. They share one time, so `position` keeps their order."""
        target_keys = self._target_keys([tag.value for tag in added if tag.edge_id])
        now = times.now()
        rows = []
        for position, tag in enumerate(added):
            row = {
                **tag.to_data(),
                "item_key": item_key,
                "created": now,
                "position": position,
                "folded": fold(tag.value),
                "target_key": target_keys[tag.value] if tag.edge_id else None,
            }
            rows.append(row)
        self._db.writer.execute(insert(tags), rows)

    def _target_keys(self, ids: list[str]) -> dict[str, int]:
        """Return the key of each edge's target, by its id. Refuse one that is absent or hidden from the caller."""
        if not ids:
            return {}
        query = select(items.c.id, items.c.key).where(among(items.c.id, ids), self._scope.visible())
        keys = {row.id: row.key for row in self._db.writer.execute(query)}
        for id in ids:
            if id not in keys:
                raise NotFoundError(f"An edge points at {quote(id)}, which does not exist. Create it first.")
        return keys
