"""All that a store holds, as rows that `row_import.py` can add to another. docs/backup.md describes them."""

import base64
from collections.abc import Collection, Iterator

from sqlalchemy import select

from lorewell.core.types import Data
from lorewell.store import schema
from lorewell.store.backends.database import Database
from lorewell.store.schema import passages, vectors
from lorewell.store.scope import Query

ITEM_TABLES = (
    "files",
    "commits",
    "variants",
    "former_ids",
    "blobs",
    "tags",
    "names",
    "marks",
    "versions",
    "citations",
    "changes",
    "jobs",
)
"""The tables whose rows each belong to one item."""
NAMED_TABLES = {
    "conversations": "id",
    "runs": "id",
    "cursors": "id",
    "repositories": "identity",
    "deleted_ids": "id",
}
"""The tables whose rows go by the same name in any store, each with the column that holds it."""
PRIVILEGED_TABLES = {"watches": "source", "accounts": "name"}
"""The same, for rows that give access to files or to the store. Only an empty store takes them in."""
TABLES = (
    "spaces",
    "checkouts",
    "passed_over",
    "items",
    *ITEM_TABLES,
    *NAMED_TABLES,
    *PRIVILEGED_TABLES,
    "messages",
    "spending",
    "steps",
    "vectors",
)
"""What is exported, in an order in which each row comes after those that it refers to. The other tables are indexes."""

_TABLES_WITH_LONG_ROWS = ("items", "variants", "blobs", "versions")
_LONG_ROWS_AT_ONCE = 8
_ROWS_AT_ONCE = 500


def rows(db: Database, without: Collection[str] = ()) -> Iterator[tuple[str, Data]]:
    """Yield each row with its table's name, all from one snapshot. `without` names tables to leave out."""
    with db.read() as connection:
        for name in TABLES:
            if name in without:
                continue
            with connection.execute(_select_all(name)) as result:
                for row in result.mappings():
                    yield name, {column: _as_json(value) for column, value in row.items()}


def _select_all(name: str) -> Query:
    """Select a table's rows, to be fetched a batch at a time.

    A vector goes by its item and its passage's hash, so that it outlives a change in how text is cut.
    """
    table = schema.metadata.tables[name]
    query: Query = select(table).order_by(table.autoincrement_column)  # which needs no index that may be damaged
    if table is vectors:
        query = query.with_only_columns(passages.c.item_key, passages.c.hash, vectors.c.space_key, vectors.c.data)
        query = query.join(passages, passages.c.key == vectors.c.passage_key)
    batch_size = _LONG_ROWS_AT_ONCE if name in _TABLES_WITH_LONG_ROWS else _ROWS_AT_ONCE
    return query.execution_options(yield_per=batch_size)


def _as_json(value: object) -> object:
    """Write bytes as base64. Any other value of a column is fit for JSON as it is."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value
