"""Counting the rows of a table."""

from sqlalchemy import ColumnElement, FromClause, func, select

from lorewell.store.backends.database import Database


def count_rows(db: Database, source: FromClause, *conditions: ColumnElement[bool]) -> int:
    """Count the rows of a table or a join that meet all the conditions."""
    with db.read() as connection:
        return connection.execute(select(func.count()).select_from(source).where(*conditions)).scalar_one()
