"""All that a store holds, as rows that another store can take in. docs/backup.md describes them."""

import base64
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import select

from lorewell.core.types import Data
from lorewell.store import schema
from lorewell.store.backends.database import Database
from lorewell.store.schema import passages, vectors

OF_ITEMS = ("files", "blobs", "tags", "names", "marks", "versions", "citations", "changes", "jobs")
NAMED = {"conversations": "id", "runs": "id", "cursors": "id", "repositories": "identity"}
ENTRUSTING = {"watches": "source", "accounts": "name"}
TABLES = ("spaces", "items", *OF_ITEMS, *NAMED, *ENTRUSTING, "messages", "spending", "steps", "vectors")
"""In an order in which each row comes after those that it refers to. The other tables are indexes."""


def rows(db: Database, without: Collection[str] = ()) -> Iterator[tuple[str, Data]]:
    """From one snapshot. A vector goes by its passage's hash, so that it outlives a change in how text is cut."""
    with db.read() as connection:
        for name in (name for name in TABLES if name not in without):
            table = schema.metadata.tables[name]
            query: Any = select(table).order_by(table.autoincrement_column)  # which needs no index that may be damaged
            if table is vectors:
                columns = passages.c.item_key, passages.c.hash, vectors.c.space_key, vectors.c.data
                query = query.with_only_columns(*columns).join(passages, passages.c.key == vectors.c.passage_key)
            few = name in ("items", "blobs", "versions")  # their rows may be long
            with connection.execute(query.execution_options(yield_per=8 if few else 500)) as result:
                for row in result.mappings():
                    yield name, {key: _as_text(value) for key, value in row.items()}


def _as_text(value: object) -> object:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value
