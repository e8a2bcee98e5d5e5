"""The captured items that someone has deleted, which must not be captured again."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select

from lorewell.store.backends.expressions import among
from lorewell.store.schema import dropped_captures
from lorewell.store.scope import Scope


class DroppedCaptures:
    """The ids of deleted captured items. They are made of hashes and clients' session ids, so they quote no text."""

    def __init__(self, scope: Scope) -> None:
        self._db = scope.db

    def among(self, ids: Collection[str]) -> set[str]:
        """Return those of these ids that have been dropped."""
        query = select(dropped_captures.c.id).where(among(dropped_captures.c.id, ids))
        with self._db.read() as connection:
            return set(connection.scalars(query))

    def add(self, id: str) -> None:
        """Record that an item has been dropped."""
        self._db.writer.execute(delete(dropped_captures).where(dropped_captures.c.id == id))
        self._db.writer.execute(insert(dropped_captures), {"id": id})
