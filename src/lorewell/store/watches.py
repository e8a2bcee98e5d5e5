"""The folders that long-running commands keep current."""

from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from lorewell.core.grants import Caller
from lorewell.core.types import Data, fold
from lorewell.store.schema import watches
from lorewell.store.scope import Scope


@dataclass(frozen=True)
class Watch:
    source: str
    """The URI of a file, a folder or a glob."""
    arguments: Data
    """The rest of what `add` was given."""
    caller: Caller
    """Whoever asked. Each update has their grants."""


class Watches:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def all(self) -> list[Watch]:
        query = select(watches).where(self._scope.visible(watches)).order_by(watches.c.source)
        with self._db.read() as connection:
            return [Watch(row.source, row.arguments, Caller.from_data(row.caller)) for row in connection.execute(query)]

    def remember(self, source: str, project: str, arguments: Data) -> None:
        self.forget(source)
        row = {"source": source, "project_folded": fold(project), "arguments": arguments}
        self._db.writer.execute(insert(watches), row | {"caller": self._scope.caller.to_data()})

    def forget(self, source: str) -> bool:
        gone = delete(watches).where(watches.c.source == source, self._scope.visible(watches))
        return bool(self._db.writer.execute(gone).rowcount)
