"""The captured items, commits and highlights that someone has deleted, which must not come back by themselves."""

from collections.abc import Collection

from sqlalchemy import delete, insert, select

from lorewell.store.backends.expressions import among
from lorewell.store.schema import deleted_ids
from lorewell.store.scope import Scope


class DeletedIds:
    """Their ids. They are made of hashes and clients' session ids, so they quote no text."""

    def __init__(self, scope: Scope) -> None:
        self._db = scope.db

    def among(self, ids: Collection[str]) -> set[str]:
        """Return those of these ids that have been dropped."""
        query = select(deleted_ids.c.id).where(among(deleted_ids.c.id, ids))
        with self._db.read() as connection:
            return set(connection.scalars(query))

    def add(self, id: str) -> None:
        """Record that an item has been dropped."""
        self._db.writer.execute(delete(deleted_ids).where(deleted_ids.c.id == id))
        self._db.writer.execute(insert(deleted_ids), {"id": id})
