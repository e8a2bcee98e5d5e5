"""Running a constant statement straight on SQLite's driver.

SQLAlchemy takes several times as long to run a small statement as SQLite does. So here it only writes the SQL and says
how values are converted, once, and the driver does the rest.
"""

import sqlite3
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnDefault, Dialect, Insert
from sqlalchemy.sql.compiler import SQLCompiler

from lorewell.store.backends.statements import Parameters, Rows, Statement


class _Conversion(NamedTuple):
    """How to change the value at one place in a statement's parameters, or in a row of its result."""

    place: int
    convert: Callable[[Any], Any]


class CompiledStatement:
    """A statement as SQL. `names` are those of the parameters that it will be given: for an insert, its columns."""

    def __init__(self, dialect: Dialect, statement: Statement, names: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        assert isinstance(compiled, SQLCompiler)
        expanded = compiled.construct_expanded_state(dict.fromkeys(names))
        self._sql = expanded.statement
        self._names_in_order = list(expanded.positiontup or ())
        self._constants = {name: value for name, value in expanded.parameters.items() if name not in names}
        """The values that are written into the statement itself, and the defaults of the columns that it leaves out."""
        if isinstance(statement, Insert):
            for column in compiled.insert_prefetch:
                assert isinstance(column.default, ColumnDefault)
                self._constants[column.key] = column.default.arg

        types = {name: parameter.type for parameter, name in compiled.bind_names.items()}
        self._to_database = []
        for place, name in enumerate(self._names_in_order):
            if name in types:
                convert = types[name].dialect_impl(dialect).bind_processor(dialect)
            else:  # it is one value of an IN list
                convert = expanded.processors.get(name)
            if convert:
                self._to_database.append(_Conversion(place, convert))

        self._from_database = []
        for place, selected in enumerate(statement.exported_columns):
            convert_back = selected.type.dialect_impl(dialect).result_processor(dialect, None)
            if convert_back:
                self._from_database.append(_Conversion(place, convert_back))

    def fetch(self, raw: sqlite3.Connection, parameters: Parameters) -> Rows:
        """Run it, and return all the rows of its result."""
        rows = raw.execute(self._sql, self._values(parameters)).fetchall()
        if not self._from_database:
            return rows
        return [tuple(_converted(list(row), self._from_database)) for row in rows]

    def run(self, raw: sqlite3.Connection, parameter_sets: Sequence[Parameters]) -> None:
        """Run it once with each set of parameters."""
        if self._constants or self._to_database or len(self._names_in_order) < 2:
            raw.executemany(self._sql, map(self._values, parameter_sets))
        else:  # the values need only be put in order, which takes no Python for each row
            raw.executemany(self._sql, map(itemgetter(*self._names_in_order), parameter_sets))

    def _values(self, parameters: Parameters) -> list[Any]:
        """List the values for the statement's placeholders, as the driver takes them."""
        by_name = {**self._constants, **parameters}
        values = [by_name[name] for name in self._names_in_order]
        return _converted(values, self._to_database)


def _converted(values: list[Any], conversions: list[_Conversion]) -> list[Any]:
    """Convert some of a list's values in place, and return the list."""
    for place, convert in conversions:
        values[place] = convert(values[place])
    return values
