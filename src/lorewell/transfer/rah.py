"""Importing from RA-H, another knowledge base of nodes and edges, by reading its SQLite file, never writing it."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from lorewell.core.errors import InputError, one_line
from lorewell.core.sqlite_uris import sqlite_uri
from lorewell.core.types import DIMENSION_PREFIX, Data
from lorewell.transfer.foreign import ForeignEdge, ForeignItem, Loss, as_text, as_time, unreadable_times


def read(path: Path) -> Iterator[ForeignItem | Loss]:
    """Yield the dimensions and nodes in RA-H's database as items, and what of it cannot be carried over."""
    # Even a reader would leave two files beside it, unless RA-H has them open already.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(sqlite_uri(path, mode), uri=True)) as db:
            db.row_factory = sqlite3.Row
            db.text_factory = as_text
            db.execute("BEGIN")
            yield from _RahDatabase(db).entries()
    except sqlite3.Error as error:
        raise InputError(
            f"The file cannot be read as RA-H's database: {one_line(error)}. Name its .sqlite file."
        ) from error


class _RahDatabase:
    """An open database of RA-H's. Only its table of nodes must be there."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._tables = {row["name"] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        self._item_ids = {}  # by the node's number
        # The title is selected only so that a table without one is refused.
        for number, created, _title in db.execute("SELECT id, created_at, title FROM nodes"):
            # With its time of creation, a node's number is not taken for that of one in another base.
            created_digest = hashlib.sha256(as_text(created).encode()).hexdigest()[:8]
            self._item_ids[number] = f"ra-h:{number}-{created_digest}"

    def entries(self) -> Iterator[ForeignItem | Loss]:
        """Yield an item for each dimension and then for each node, and the losses as they are met."""
        for row in self._rows("dimensions"):
            yield _dimension_item(row)
        dimensions_by_node = defaultdict(list)
        for row in self._rows("node_dimensions"):
            dimensions_by_node[row.get("node_id")].append(as_text(row.get("dimension")))

        edges_by_node = defaultdict(list)
        for row in self._rows("edges"):
            start = row.get("from_node_id")
            end = row.get("to_node_id")
            if start in self._item_ids and end in self._item_ids:
                edges_by_node[start].append(_edge(row, target=self._item_ids[end]))
            else:
                yield Loss(what=f"the edge from node {start} to node {end}", reason="one of its ends is gone")

        for row in self._rows("nodes"):
            number = row["id"]
            yield from unreadable_times(self._item_ids[number], row)
            yield _node_item(self._item_ids[number], row, dimensions_by_node[number], edges_by_node[number])
        if any(edges_by_node.values()):
            yield Loss(what="", reason="The edges came without their time and source.")
        if any(self._rows("chats")):
            yield Loss(what="the chats", reason="only nodes, dimensions and edges are read")

    def _rows(self, table: str) -> Iterator[Data]:
        """Yield a table's rows, or none if the database lacks that table."""
        if table in self._tables:
            for row in self._db.execute(f"SELECT * FROM {table}"):
                yield dict(row)


def _dimension_item(row: Data) -> ForeignItem:
    """Convert a dimension to the item that describes it."""
    name = as_text(row.get("name"))
    tags = {"priority": ["true"]} if row.get("is_priority") else {}
    return ForeignItem(id=DIMENSION_PREFIX + name, title=name, content=as_text(row.get("description")), tags=tags)


def _edge(row: Data, *, target: str) -> ForeignEdge:
    """Convert an edge, whose explanation is in its column `context`."""
    context = _as_object(row.get("context"))
    explanation = as_text(context.get("explanation") or context.get("text"))
    return ForeignEdge(key="relates_to", target=target, explanation=explanation)


def _node_item(id: str, row: Data, dimensions: list[str], edges: list[ForeignEdge]) -> ForeignItem:
    """Convert a node. Its `chunk` is the source's text and its `content` is the user's notes, or the only text."""
    content = as_text(row.get("chunk"))
    notes = as_text(row.get("content"))
    if not content.strip() or content == notes:
        content = notes
        notes = ""
    return ForeignItem(
        id=id,
        title=as_text(row["title"]),
        content=content,
        notes=notes,
        summary=as_text(row.get("description")),
        link=as_text(row.get("link")),
        metadata=_as_object(row.get("metadata")),
        tags={"dimension": dimensions, "type": [as_text(row.get("type"))]},
        edges=edges,
        pinned=bool(row.get("is_pinned")),
        created=as_time(row["created_at"]),
        updated=as_time(row.get("updated_at")),
    )


def _as_object(value: object) -> Data:
    """Parse a column that should hold a JSON object. Anything else that it holds is kept under the key `text`."""
    text = as_text(value)
    with suppress(ValueError, RecursionError):
        loaded = json.loads(text or "null")
        json.dumps(loaded, ensure_ascii=False, allow_nan=False).encode()  # raises for NaN and for lone surrogates
        if loaded is None:
            return {}
        if isinstance(loaded, dict):
            return loaded
    return {"text": text}
