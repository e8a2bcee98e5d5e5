"""Numbering the rows of a table whose primary key is a number together with an item's key.

PostgreSQL does that by itself. SQLite numbers only a key of one column, so there the table `counters` does it.
"""

from collections.abc import Sequence
from functools import cache

from sqlalchemy import Column, Executable, insert, text

from lorewell.core.types import Data
from lorewell.store.backends.database import Database


def insert_numbered(db: Database, column: Column[int], rows: Sequence[Data]) -> list[int]:
    """Insert rows that lack `column`, and return the numbers that they get there. No number is ever given twice."""
    if not db.is_file:
        # Numbers rise in the order of insertion, whatever order RETURNING lists them in.
        return sorted(db.writer.scalars(_insert(column, returning=True), rows))
    last = db.writer.execute(_reserve(column), {"count": len(rows)}).scalar_one()
    numbers = list(range(last - len(rows) + 1, last + 1))
    numbered = [row | {column.name: number} for row, number in zip(rows, numbers, strict=True)]
    db.writer.execute(_insert(column, returning=False), numbered)
    return numbers


@cache
def _reserve(column: Column[int]) -> Executable:
    """Build the statement that takes `count` numbers and returns the last. A new counter starts after the rows."""
    table = column.table.name
    return text(
        f"INSERT INTO counters VALUES ('{table}', (SELECT coalesce(max({column.name}), 0) FROM {table}) + :count) "
        "ON CONFLICT DO UPDATE SET last = last + :count RETURNING last"
    )


@cache
def _insert(column: Column[int], *, returning: bool) -> Executable:
    statement = insert(column.table)
    return statement.returning(column) if returning else statement
