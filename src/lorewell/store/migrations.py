"""Bringing a store to the present format. It all happens in one transaction, while other writers wait."""

from collections.abc import Callable

from sqlalchemy import Connection, insert

from lorewell.store import schema

STEPS: list[Callable[[Connection], None]] = []
"""The first leads from format 1 to format 2, and so on. A step that has been released never changes."""


def latest() -> int:
    return len(STEPS) + 1


def apply(connection: Connection, found: int) -> None:
    """A new store, of format 0, gets the present tables at once."""
    if not found:
        schema.metadata.create_all(connection, checkfirst=False)
        connection.execute(insert(schema.totals).values(passages=0, terms=0, posted=0))
        return
    for step in STEPS[found - 1 :]:
        step(connection)
