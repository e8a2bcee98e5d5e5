"""The tables of a damaged store, and telling whether a record can be a row of one."""

import json
import sqlite3
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import create_engine

from lorewell.core.types import Data
from lorewell.store import schema
from lorewell.store.rescue.pages import Branch, PageReader
from lorewell.store.rescue.records import Record, Value

_TYPES: dict[str, tuple[type, ...]] = {
    "TEXT": (str,),
    "INTEGER": (int,),
    "BOOLEAN": (int,),
    "FLOAT": (int, float),
    "BLOB": (bytes,),
}


class SchemaEntry(NamedTuple):
    """A row of `sqlite_master`: a table or an index."""

    type: str
    name: str
    table: str
    root: int
    """Its first page, or 0 if that is not known."""
    sql: str | None


class StoredColumn(NamedTuple):
    """A column of a table in the file."""

    name: str
    type: str
    is_required: bool
    has_default: bool


@dataclass(frozen=True, kw_only=True)
class StoredTable:
    """A table, with its columns in the order in which its records have them."""

    name: str
    root: int
    columns: list[StoredColumn]
    rowid_column: str | None
    """The column that is another name for the rowid, and is null in a record."""

    @classmethod
    def of(cls, connection: sqlite3.Connection, name: str, root: int) -> "StoredTable":
        """Describe a table, given a database in which it has been made."""
        columns = {}
        key_columns = []
        query = 'SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)'
        for column, type, is_required, default, place_in_key in connection.execute(query, (name,)):
            columns[column] = StoredColumn(column, type, bool(is_required), has_default=default is not None)
            if place_in_key:
                key_columns.append(column)

        key_first = index_columns(connection, name)  # only a table without rowids has any
        if key_first:
            return cls(name=name, root=root, columns=[columns[each] for each in key_first if each], rowid_column=None)
        is_rowid = len(key_columns) == 1 and columns[key_columns[0]].type == "INTEGER"
        rowid_column = key_columns[0] if is_rowid else None
        return cls(name=name, root=root, columns=list(columns.values()), rowid_column=rowid_column)

    def row(self, record: Record) -> Data | None:
        """Return a record's values by column, as far as it has them, or None if it is no row of this table."""
        if len(record.values) > len(self.columns):
            return None
        absent = self.columns[len(record.values) :]  # a row that is older than a column lacks it
        if record.is_whole and any(column.is_required and not column.has_default for column in absent):
            return None
        row: Data = {}
        for column, value in zip(self.columns, record.values, strict=False):
            if column.name == self.rowid_column:
                if value is not None:
                    return None
                value = record.rowid
            if not _suits(column, value):
                return None
            row[column.name] = value
        return row


def read_definitions(reader: PageReader) -> list[SchemaEntry]:
    """List a file's tables and indexes. If that list is damaged, those of a new store stand in for what is missing."""
    schema_branch = Branch(root=1)
    records = list(reader.records(schema_branch))
    if schema_branch.is_damaged:
        for leaf in reader.stray_leaves():
            records.extend(record for record in leaf if _as_definition(record))

    found = {}
    for record in records:
        definition = _as_definition(record)
        if definition:
            found[definition.name] = definition
        elif record.values[:1] != ["view"]:
            schema_branch.is_damaged = True
    if schema_branch.is_damaged:
        found = {definition.name: definition for definition in _present_definitions()} | found
    return sorted(found.values(), key=lambda definition: definition.type != "table")


def index_columns(connection: sqlite3.Connection, index: str) -> list[str | None]:
    """List the columns in an index's entries, in order. None stands for the rowid."""
    return [name for (name,) in connection.execute("SELECT name FROM pragma_index_xinfo(?)", (index,))]


def _as_definition(record: Record) -> SchemaEntry | None:
    """Return the table or the index that a record defines, if it is a whole row of `sqlite_master`."""
    match record.values:
        case ["table" | "index" as type, str(name), str(table), int(root), str() | None as sql]:
            return SchemaEntry(type=str(type), name=name, table=table, root=root, sql=sql)
    return None


def _present_definitions() -> list[SchemaEntry]:
    """List the tables and indexes of a new store, without their pages."""
    engine = create_engine("sqlite://")
    with engine.connect() as connection:
        schema.metadata.create_all(connection)
        rows = connection.exec_driver_sql("SELECT type, name, tbl_name, 0, sql FROM sqlite_master").all()
    engine.dispose()
    return [SchemaEntry._make(row) for row in rows]


def _suits(column: StoredColumn, value: Value) -> bool:
    """Say whether a column of a store can have held a value."""
    if value is None:
        return not column.is_required
    if column.type != "JSON":
        return isinstance(value, _TYPES.get(column.type, object))
    try:
        return isinstance(value, str) and isinstance(json.loads(value), dict | list | None)
    except (ValueError, RecursionError):
        return False
