"""The folders that long-running commands keep current."""

from dataclasses import dataclass

from sqlalchemy import delete, insert, select, update

from lorewell.core.grants import Caller
from lorewell.core.types import Data, fold
from lorewell.store.schema import watches
from lorewell.store.scope import Scope


@dataclass(frozen=True)
class Watch:
    """A source that is added again whenever its files change."""

    source: str
    """The URI of a file, a folder or a glob."""
    arguments: Data
    """The rest of what `add` was given."""
    caller: Caller
    """Whoever asked. Each update has their grants."""


class Watches:
    """The stored watches that a caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def all(self) -> list[Watch]:
        """List the watches in order of their source."""
        query = select(watches).where(self._scope.visible(watches)).order_by(watches.c.source)
        with self._db.read() as connection:
            return [
                Watch(source=row.source, arguments=row.arguments, caller=Caller.from_data(row.caller))
                for row in connection.execute(query)
            ]

    def remember(self, source: str, project: str, arguments: Data) -> None:
        """Watch a source on the caller's behalf, in place of any earlier watch on it."""
        self.forget(source)
        row = {
            "source": source,
            "project_folded": fold(project),
            "arguments": arguments,
            "caller": self._scope.caller.to_data(),
        }
        self._db.writer.execute(insert(watches), row)

    def move(self, old_root: str, new_root: str) -> None:
        """Make everyone's watches in a folder follow it to a new place. Both are URIs that end in a slash."""
        connection = self._db.writer
        sources = set(connection.scalars(select(watches.c.source)))
        for source in sources:
            if not f"{source}/".startswith(old_root):
                continue
            moved = f"{source}/".replace(old_root, new_root, 1).removesuffix("/")
            if moved in sources:
                connection.execute(delete(watches).where(watches.c.source == source))
            else:
                connection.execute(update(watches).where(watches.c.source == source).values(source=moved))

    def forget(self, source: str) -> bool:
        """Stop watching a source, and tell whether it was watched."""
        statement = delete(watches).where(watches.c.source == source, self._scope.visible(watches))
        return bool(self._db.writer.execute(statement).rowcount)
