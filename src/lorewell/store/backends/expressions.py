"""SQL expressions that each database spells in its own way."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Dialect, Integer, TypeDecorator, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType


def among(column: ColumnElement[Any], values: Iterable[object] | BindParameter[Any]) -> ColumnElement[bool]:
    """Return `column IN values`, sent as one parameter so that the list may be of any length."""
    if not isinstance(values, BindParameter):
        values = bindparam(None, list(values), _ListParameter())
    return _Among(column, values).as_comparison(1, 2)


def listed(name: str) -> BindParameter[Any]:
    """Return a named placeholder for the list in `among`, which is given when the statement is run."""
    return bindparam(name, type_=_ListParameter())


def integer_array(numbers: Iterable[int]) -> str:
    """Write numbers as a PostgreSQL array. The driver is slow to adapt a long list, and numbers need no quoting."""
    return "{" + ",".join(map(str, numbers)) + "}"


class Unindexed(FunctionElement[Any]):
    """A column whose index must not drive the query. SQLite takes any equality to match about ten rows."""

    inherit_cache = True


class _Among(FunctionElement[bool]):
    """The test that a column, its first clause, is in a list, its second."""

    inherit_cache = True


class _ListParameter(TypeDecorator[Any]):
    """A list as one bound value: JSON for SQLite, an array for PostgreSQL."""

    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> object:
        """Convert any iterable to the form that the database takes."""
        values = list(value)
        if dialect.name == "sqlite":
            return json.dumps(values)
        if values and isinstance(values[0], int):
            return integer_array(values)
        return values


@compiles(_Among)
def _compile_among_for_sqlite(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    """Write `among` as a search in a JSON array."""
    column, values = element.clauses
    column_sql = compiler.process(column, **options)
    values_sql = compiler.process(values, **options)
    return f"{column_sql} IN (SELECT value FROM json_each({values_sql}))"


@compiles(_Among, "postgresql")
def _compile_among_for_postgres(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    """Write `among` as a search in an array of the column's type."""
    column, values = element.clauses
    column_sql = compiler.process(column, **options)
    values_sql = compiler.process(values, **options)
    element_type = "bigint" if isinstance(column.type, Integer) else "text"
    return f"({column_sql} = ANY(CAST({values_sql} AS {element_type}[])))"


@compiles(Unindexed)
def _compile_unindexed(element: Unindexed, compiler: SQLCompiler, **options: Any) -> str:
    """Write the column with a unary plus, which hides its index from SQLite. PostgreSQL needs no such hint."""
    column_sql = compiler.process(element.clauses, **options)
    if compiler.dialect.name == "sqlite":
        return f"+{column_sql}"
    return column_sql
