"""Tags, and the edges among them."""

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
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def of(self, item_keys: Collection[int]) -> dict[int, list[Tag]]:
        """The tags of each item, in the order they were given."""
        query = _OF_ITEMS.where(self._scope.visible_tag()) if self._scope.limited else _OF_ITEMS
        found = defaultdict(list)
        with self._scope.db.read() as connection:
            for item_key, *fields in connection.execute(query, {"keys": item_keys}):
                found[item_key].append(Tag(*fields))
        return found

    def ids_with_plain_value(self, key: str) -> list[str]:
        """The ids of the items that have a value for a key that is not an edge."""
        plain = select(tags.c.item_key).where(tags.c.key == key, tags.c.target_key.is_(None))
        with self._scope.db.read() as connection:
            return list(connection.scalars(select(items.c.id).where(items.c.key.in_(plain), self._scope.visible())))

    def change(self, item_key: int, removed: Sequence[Tag], added: Sequence[Tag]) -> None:
        """Called by `Items.save`, which has checked the grants and records the change."""
        connection, account = self._scope.db.writer, self._scope.account
        if account is not None and any(tag.key == PINNED and tag.value != account for tag in added):
            raise DeniedError("A pin is its user's own. Pin an item for yourself with pin.")
        if removed:
            one = delete(tags).where(
                tags.c.item_key == item_key, tags.c.key == bindparam("k"), tags.c.value == bindparam("v")
            )
            connection.execute(one, [{"k": tag.key, "v": tag.value} for tag in removed])
        if added:
            targets = self._targets([tag.value for tag in added if tag.edge_id])
            shared = {"item_key": item_key, "created": times.now()}
            rows = [
                vars(tag)
                | shared
                | {"folded": fold(tag.value), "position": n, "target_key": targets[tag.value] if tag.edge_id else None}
                for n, tag in enumerate(added)
            ]
            connection.execute(insert(tags), rows)

    def _targets(self, ids: list[str]) -> dict[str, int]:
        if not ids:
            return {}
        query = select(items.c.id, items.c.key).where(among(items.c.id, ids), self._scope.visible())
        keys = {row.id: row.key for row in self._scope.db.writer.execute(query)}
        if missing := [id for id in ids if id not in keys]:
            raise NotFoundError(f"An edge points at {quote(missing[0])}, which does not exist. Create it first.")
        return keys
