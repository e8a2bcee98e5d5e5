"""The ids that items had before they were renamed, moved or merged. They still lead to those items."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select

from lorewell.store.backends.expressions import among
from lorewell.store.schema import former_ids, items
from lorewell.store.scope import Scope
from lorewell.text import times


class FormerIds:
    """The former ids of the items that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def holder(self, ids: Collection[str]) -> str | None:
        """Return the present id of the item that last had one of these ids, or None if no item had any."""
        query = select(items.c.id).join(former_ids).where(among(former_ids.c.id, ids), self._scope.visible())
        with self._db.read() as connection:
            id: str | None = connection.scalar(query.order_by(former_ids.c.until.desc()).limit(1))
        return id

    def of(self, item_key: int) -> list[str]:
        """List an item's former ids, the latest first."""
        query = select(former_ids.c.id).where(former_ids.c.item_key == item_key).order_by(former_ids.c.until.desc())
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def add(self, item_key: int, ids: Collection[str]) -> None:
        """Record that an item had these ids until now. No grant is checked here."""
        self._db.writer.execute(
            delete(former_ids).where(former_ids.c.item_key == item_key, among(former_ids.c.id, ids))
        )
        now = times.now()
        self._db.writer.execute(insert(former_ids), [{"item_key": item_key, "id": id, "until": now} for id in set(ids)])
