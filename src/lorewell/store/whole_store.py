"""The store as a whole, whoever the caller is: how much it holds and since when, and emptying it for a restore."""

import time

from sqlalchemy import func, insert, select

from lorewell.core.errors import StoreError
from lorewell.core.types import State
from lorewell.store import schema
from lorewell.store.backends.counting import count_rows
from lorewell.store.backends.database import Database
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.index.hnsw import Hnsw
from lorewell.store.index.vectors import Vectors
from lorewell.store.schema import changes, items

_OTHER_SESSIONS = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND application_name = current_setting('application_name')
    AND pid <> pg_backend_pid()"""
_CLOSING_SECONDS = 1
"""How long a session that has been closed may still be listed by the server."""
_PAUSE_SECONDS = 0.05


def item_count(db: Database) -> int:
    """Count the items, without parts and stubs."""
    return count_rows(db, items, items.c.parent_key.is_(None), items.c.state != State.STUB)


def item_count_of_file(db: Database) -> int:
    """Count the items in a SQLite file of any format, without parts and stubs, and without upgrading it."""
    assert isinstance(db, Sqlite)
    with db.raw_connection() as raw:
        (count,) = raw.execute("SELECT count(*) FROM items WHERE parent_key IS NULL AND state != 'stub'").fetchone()
    return int(count)


def row_count(db: Database, table: str) -> int:
    """Count the rows of the table with this name."""
    return count_rows(db, schema.metadata.tables[table])


def first_written(db: Database) -> str:
    """Return the time of the store's first change, or nothing if it has had none."""
    with db.read() as connection:
        return connection.scalar(select(func.min(changes.c.at))) or ""


def require_no_other_session(db: Database) -> None:
    """Close our idle connections to PostgreSQL, and refuse if Lorewell still has others to the same database."""
    db._engine.dispose()  # or they would be taken for another process's
    deadline = time.monotonic() + _CLOSING_SECONDS
    while True:
        with db.read() as connection:
            if not connection.exec_driver_sql(_OTHER_SESSIONS).scalar():
                return
        if time.monotonic() > deadline:
            raise StoreError(f"Another process has {db.name} open. Stop it, and try again.")
        time.sleep(_PAUSE_SECONDS)


def empty(db: Database) -> None:
    """Delete every row of a store in PostgreSQL, within the open write."""
    for space in Vectors(db).spaces():
        Hnsw(db).clear(space, stamp=0)
    quote = db.writer.dialect.identifier_preparer.quote
    names = ", ".join(quote(name) for name in schema.metadata.tables)
    db.writer.exec_driver_sql(f"TRUNCATE {names} RESTART IDENTITY")
    db.writer.execute(insert(schema.totals).values(passages=0, terms=0, posted=0))
