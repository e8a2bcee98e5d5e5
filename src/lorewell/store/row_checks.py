"""Checking that the values of an exported row suit their columns."""

import base64
import json
from typing import Any

from sqlalchemy import JSON, Column, ColumnDefault, LargeBinary, Table

from lorewell.core.types import Data, storable

_INTEGER_LIMIT = 2**63


def checked_row(table: Table, row: Data) -> Data:
    """Return an exported row's value for each of the table's columns.

    A column that an older format lacked gets its default. Any other that is absent raises a KeyError.
    """
    checked = {}
    for column in table.c:
        if column.name not in row and isinstance(column.default, ColumnDefault):
            checked[column.name] = column.default.arg
        else:
            checked[column.name] = _checked_value(column, row[column.name])
    return checked


def _checked_value(column: Column[Any], value: Any) -> Any:
    """Return an exported value in the form that its column stores, or raise a TypeError or a ValueError."""
    if value is None and column.nullable:
        return None
    if isinstance(column.type, JSON):
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()  # fails on a NaN or a lone surrogate
        return value
    if isinstance(column.type, LargeBinary):
        return base64.b64decode(value, validate=True)
    expected = column.type.python_type
    if not _fits(value, expected):
        raise TypeError(f"its {column.name} is not of the type {expected.__name__}")
    if isinstance(value, str):
        return storable(value)
    return value


def _fits(value: object, expected: type) -> bool:
    """Say whether a column of this type can hold a value."""
    if expected is float:
        return isinstance(value, int | float)
    if expected is int:
        return isinstance(value, int) and abs(value) < _INTEGER_LIMIT
    return isinstance(value, expected)
