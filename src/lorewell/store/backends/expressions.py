"""Expressions that each database spells in its own way."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import BindParameter, ColumnElement, Dialect, Integer, TypeDecorator, bindparam
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.types import NullType


class _List(TypeDecorator[Any]):
    impl = NullType
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> object:
        values = list(value)
        if dialect.name == "sqlite":
            return json.dumps(values)
        # The driver is slow to adapt a long list, and numbers need no quoting.
        return "{" + ",".join(map(str, values)) + "}" if values and isinstance(values[0], int) else values


class _Among(FunctionElement[bool]):
    inherit_cache = True


@compiles(_Among)
def _among(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    return f"{column} IN (SELECT value FROM json_each({values}))"


@compiles(_Among, "postgresql")
def _any(element: _Among, compiler: SQLCompiler, **options: Any) -> str:
    column, values = (compiler.process(clause, **options) for clause in element.clauses)
    kind = "bigint" if isinstance(next(iter(element.clauses)).type, Integer) else "text"
    return f"({column} = ANY(CAST({values} AS {kind}[])))"


class Unindexed(FunctionElement[Any]):
    """A column whose index must not drive the query. SQLite takes any equality to match about ten rows."""

    inherit_cache = True


@compiles(Unindexed)
def _unindexed(element: Unindexed, compiler: SQLCompiler, **options: Any) -> str:
    return "+" * (compiler.dialect.name == "sqlite") + compiler.process(element.clauses, **options)


def listed(name: str) -> BindParameter[Any]:
    """A list for `among` that is given when the statement is run."""
    return bindparam(name, type_=_List())


def among(column: ColumnElement[Any], values: Iterable[object] | BindParameter[Any]) -> ColumnElement[bool]:
    """`column IN values`, sent as one parameter so that the list may be of any length."""
    given = values if isinstance(values, BindParameter) else bindparam(None, list(values), _List())
    return _Among(column, given).as_comparison(1, 2)
