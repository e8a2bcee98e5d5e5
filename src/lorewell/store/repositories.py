"""Which project each git repository is."""

from sqlalchemy import delete, insert, select

from lorewell.store.schema import repositories
from lorewell.store.scope import Scope


class Repositories:
    """The projects of git repositories. A repository's identity is its remote's address, or its place on disk."""

    def __init__(self, scope: Scope) -> None:
        self._db = scope.db

    def all(self) -> dict[str, str]:
        """Return the project of each identity."""
        with self._db.read() as connection:
            return {row.identity: row.project for row in connection.execute(select(repositories))}

    def assign(self, identity: str, project: str) -> None:
        """Record a repository's project, in place of any earlier one."""
        self._db.writer.execute(delete(repositories).where(repositories.c.identity == identity))
        self._db.writer.execute(insert(repositories), {"identity": identity, "project": project})
