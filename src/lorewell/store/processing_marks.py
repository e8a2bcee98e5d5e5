"""Marks that say which enrichment has been done for an item's present content, so that it is not paid for twice."""

from sqlalchemy import delete, insert, select

from lorewell.core.types import Header
from lorewell.store.schema import marks
from lorewell.store.scope import Scope

IMPORTED = "import"
"""The action whose mark is what an item's source had when it was last imported. This mark outlives edits."""


class ProcessingMarks:
    """One value for each item and action. A change of the item's content clears them."""

    def __init__(self, scope: Scope) -> None:
        self._db = scope.db

    def get(self, item: Header, action: str) -> str | None:
        """Return the mark that an action has left on an item, if any."""
        query = select(marks.c.value).where(marks.c.item_key == item.key, marks.c.action == action)
        with self._db.read() as connection:
            value: str | None = connection.scalar(query)
        return value

    def set(self, item: Header, action: str, value: str) -> None:
        """Save an action's mark on an item, in place of any earlier one."""
        self._db.writer.execute(delete(marks).where(marks.c.item_key == item.key, marks.c.action == action))
        self._db.writer.execute(insert(marks), {"item_key": item.key, "action": action, "value": value})

    def clear(self, item: Header) -> None:
        """Delete an item's marks, except that of its import."""
        self._db.writer.execute(delete(marks).where(marks.c.item_key == item.key, marks.c.action != IMPORTED))
