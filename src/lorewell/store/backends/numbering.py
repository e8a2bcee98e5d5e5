"""Numbering the rows of a table whose primary key is a number together with an item's key.

PostgreSQL does that by itself. SQLite numbers only a key of one column, so there the table `counters` does it.
"""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Column, Insert, bindparam, func, insert, select, update

from lorewell.core.types import Data
from lorewell.store.backends.database import Database
from lorewell.store.schema import counters

_LAST = select(counters.c.last).where(counters.c.name == bindparam("table"))
_SET_LAST = update(counters).where(counters.c.name == bindparam("table"))


def insert_numbered(db: Database, column: Column[int], rows: Sequence[Data]) -> list[int]:
    """Insert rows that lack `column`, and return the numbers that they get there. No number is ever given twice."""
    if not db.is_file:
        # Numbers rise in the order of insertion, whatever order RETURNING lists them in.
        return sorted(db.writer.scalars(_insert(column, returning=True), rows))
    last = _reserve(db, column, len(rows))
    numbers = list(range(last - len(rows) + 1, last + 1))
    numbered = [row | {column.name: number} for row, number in zip(rows, numbers, strict=True)]
    db.run(_insert(column, returning=False), numbered)
    return numbers


def _reserve(db: Database, column: Column[int], count: int) -> int:
    """Take `count` numbers from a table's counter, and return the last. A new counter starts after the rows."""
    table = column.table.name
    found = db.fetch(_LAST, table=table)
    if found:
        last: int = found[0][0] + count
        db.run(_SET_LAST, [{"table": table, "last": last}])
    else:
        last = (db.writer.scalar(select(func.max(column))) or 0) + count
        db.writer.execute(insert(counters), {"name": table, "last": last})
    return last


@cache
def _insert(column: Column[int], *, returning: bool) -> Insert:
    statement = insert(column.table)
    return statement.returning(column) if returning else statement
