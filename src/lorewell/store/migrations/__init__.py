"""Bringing a store to the present format. It all happens in one transaction, while other writers wait.

A change to how text is cut needs only a higher `RECIPE` in `store/index/profiles.py`, as long as the old terms are
still found. A change to the tables needs a migration. To add one:

1. Change `schema.py`. A new store gets its tables from there, and runs no step.
2. Add a module here whose function makes the same change to an existing store, and append that to `STEPS`. It spells
   out its own SQL, as `schema.py` will change again, and does not commit. It runs on both SQLite and PostgreSQL;
   `connection.dialect.name` tells which. The format's number rises by itself.
3. Run `scripts/release_store.py`, which adds a folder for the new format to `tests/release`.
"""

from collections.abc import Callable

from sqlalchemy import Connection, insert

from lorewell.store import schema
from lorewell.store.migrations import format_2, format_3

STEPS: list[Callable[[Connection], None]] = [format_2.migrate, format_3.migrate]
"""The first leads from format 1 to format 2, and so on. A step that has been released never changes."""


def latest() -> int:
    """Return the number of the format that this code reads and writes."""
    return len(STEPS) + 1


def apply(connection: Connection, stored_format: int) -> None:
    """Run the steps from a store's format to the latest. A new store, of format 0, gets the present tables at once."""
    if stored_format == 0:
        schema.metadata.create_all(connection, checkfirst=False)
        connection.execute(insert(schema.totals).values(passages=0, terms=0, posted=0))
        return
    for step in STEPS[stored_format - 1 :]:
        step(connection)
