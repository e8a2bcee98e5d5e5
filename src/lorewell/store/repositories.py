"""Which project each git repository is."""

from sqlalchemy import delete, insert, select

from lorewell.store.schema import repositories
from lorewell.store.scope import Scope


class Repositories:
    def __init__(self, scope: Scope) -> None:
        self._db = scope.db

    def all(self) -> dict[str, str]:
        """The project of each identity."""
        with self._db.read() as connection:
            return {row.identity: row.project for row in connection.execute(select(repositories))}

    def assign(self, identity: str, project: str) -> None:
        self._db.writer.execute(delete(repositories).where(repositories.c.identity == identity))
        self._db.writer.execute(insert(repositories), {"identity": identity, "project": project})
