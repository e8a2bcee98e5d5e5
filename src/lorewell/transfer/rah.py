"""RA-H's SQLite file. It is only read."""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from lorewell.core.addresses import sqlite_uri
from lorewell.core.errors import InputError, one_line
from lorewell.core.types import DIMENSIONS, Data
from lorewell.transfer.foreign import ForeignEdge, ForeignItem, Loss, moment, text, unreadable_times


def read(path: Path) -> Iterator[ForeignItem | Loss]:
    # Even a reader would leave two files beside it, unless RA-H has them open already.
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(sqlite_uri(path, mode), uri=True)) as db:
            db.row_factory, db.text_factory = sqlite3.Row, text
            db.execute("BEGIN")
            yield from _Base(db).entries()
    except sqlite3.Error as error:
        raise InputError(
            f"The file cannot be read as RA-H's database: {one_line(error)}. Name its .sqlite file."
        ) from error


class _Base:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._tables = {row["name"] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        # With its time of creation, a node's number is not taken for that of one in another base.
        self._ids = {
            number: f"ra-h:{number}-{hashlib.sha256(text(created).encode()).hexdigest()[:8]}"
            for number, created, _ in db.execute("SELECT id, created_at, title FROM nodes")
        }

    def entries(self) -> Iterator[ForeignItem | Loss]:
        for row in self._rows("dimensions"):
            name, tags = text(row.get("name")), {"priority": ["true"]} if row.get("is_priority") else {}
            yield ForeignItem(id=DIMENSIONS + name, title=name, content=text(row.get("description")), tags=tags)
        dimensions, edges = defaultdict(list), defaultdict(list)
        for row in self._rows("node_dimensions"):
            dimensions[row.get("node_id")].append(text(row.get("dimension")))
        for row in self._rows("edges"):
            start, end = row.get("from_node_id"), row.get("to_node_id")
            if start in self._ids and end in self._ids:
                context = _object(row.get("context"))
                why = text(context.get("explanation") or context.get("text"))
                edges[start].append(ForeignEdge("relates_to", self._ids[end], why))
            else:
                yield Loss(f"the edge from node {start} to node {end}", "one of its ends is gone")
        for row in self._rows("nodes"):
            yield from unreadable_times(self._ids[row["id"]], row)
            yield self._node(row, dimensions[row["id"]], edges[row["id"]])
        if any(edges.values()):
            yield Loss("", "The edges came without their time and source.")
        if any(self._rows("chats")):
            yield Loss("the chats", "only nodes, dimensions and edges are read")

    def _node(self, row: Data, dimensions: list[str], edges: list[ForeignEdge]) -> ForeignItem:
        source, notes = (text(row.get(name)) for name in ("chunk", "content"))
        return ForeignItem(
            id=self._ids[row["id"]],
            title=text(row["title"]),
            content=source if source.strip() else notes,
            notes=notes if source.strip() and notes != source else "",
            summary=text(row.get("description")),
            link=text(row.get("link")),
            metadata=_object(row.get("metadata")),
            tags={"dimension": dimensions, "type": [text(row.get("type"))]},
            edges=edges,
            pinned=bool(row.get("is_pinned")),
            created=moment(row["created_at"]),
            updated=moment(row.get("updated_at")),
        )

    def _rows(self, table: str) -> Iterator[Data]:
        return map(dict, self._db.execute(f"SELECT * FROM {table}")) if table in self._tables else iter(())


def _object(value: object) -> Data:
    """What is not a JSON object is kept as text."""
    with suppress(ValueError, RecursionError):
        loaded = json.loads(text(value) or "null")
        json.dumps(loaded, ensure_ascii=False, allow_nan=False).encode()
        if loaded is None or isinstance(loaded, dict):
            return loaded or {}
    return {"text": text(value)}
