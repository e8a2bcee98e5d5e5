"""What has been derived from an item's present content. A change of content clears it."""

from sqlalchemy import delete, insert, select

from lorewell.core.types import Header
from lorewell.store.schema import marks
from lorewell.store.scope import Scope

IMPORTED = "import"
"""What an item's source had when it was last imported. This mark outlives edits."""


class ProcessingMarks:
    def __init__(self, scope: Scope) -> None:
        self._db = scope.db

    def get(self, item: Header, action: str) -> str | None:
        query = select(marks.c.value).where(marks.c.item_key == item.key, marks.c.action == action)
        with self._db.read() as connection:
            value: str | None = connection.scalar(query)
        return value

    def set(self, item: Header, action: str, value: str) -> None:
        self._db.writer.execute(delete(marks).where(marks.c.item_key == item.key, marks.c.action == action))
        self._db.writer.execute(insert(marks), {"item_key": item.key, "action": action, "value": value})

    def clear(self, item: Header) -> None:
        self._db.writer.execute(delete(marks).where(marks.c.item_key == item.key, marks.c.action != IMPORTED))
