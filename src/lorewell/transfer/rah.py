"""Importing from RA-H, another knowledge base of nodes and edges, by reading its SQLite file, never writing it.

Its schema has changed often, and a file may have the columns of several versions.
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lorewell.core.errors import InputError, counted, one_line
from lorewell.core.sqlite_uris import sqlite_uri
from lorewell.core.types import DIMENSION_PREFIX, Data
from lorewell.transfer.foreign import ForeignEdge, ForeignItem, Loss, as_text, as_time, unreadable_times
from lorewell.transfer.unknown_fields import UnknownFields

_TIMES = ("created_at", "updated_at")
_KNOWN_COLUMNS = {
    "nodes": {
        *("id", "title", "description", "source", "chunk", "notes", "content", "link", "metadata", "event_date"),
        *("type", "is_pinned", "context_id", *_TIMES),
        *("embedding", "embedding_text", "embedding_updated_at", "chunk_status"),  # which serve only its own search
    },
    "edges": {
        *("id", "from_node_id", "to_node_id", "from_id", "to_id"),
        *("explanation", "description", "context", "source", *_TIMES),
    },
    "dimensions": {"name", "description", "icon", "is_priority", *_TIMES},
    "node_dimensions": {"node_id", "dimension"},
    "contexts": {"id", "name", "description", "icon", *_TIMES},
}
_RETIRED_DIMENSIONS = "dimension_migration_snapshots"  # RA-H copied them there when it gave them up
_KNOWN_TABLES = {*_KNOWN_COLUMNS, _RETIRED_DIMENSIONS, "chunks", "embedding_profile_state"}
_CONTEXT_PREFIX = ".tag/context/"


@dataclass(kw_only=True)
class _NodeRelations:
    """What the other tables say of one node."""

    dimensions: list[str] = field(default_factory=list)
    edges: list[ForeignEdge] = field(default_factory=list)
    edge_details: list[Data] = field(default_factory=list)
    """What its edges have that an edge here has no place for, such as their type."""


def read(path: Path) -> Iterator[ForeignItem | Loss]:
    """Yield the dimensions, contexts and nodes in RA-H's database as items, and what of it cannot be carried over."""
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
        self._tables = _tables_of_data(db)
        self._unknown = UnknownFields(term="column", unit="row")
        self._surroundings: dict[object, _NodeRelations] = defaultdict(_NodeRelations)  # by the node's number
        self._context_names: dict[object, str] = {}  # by the context's number
        self._item_ids = {}  # by the node's number
        # The title is selected only so that a table without one is refused.
        for number, created, _title in db.execute("SELECT id, created_at, title FROM nodes"):
            # With its time of creation, a node's number is not taken for that of one in another base.
            created_digest = hashlib.sha256(as_text(created).encode()).hexdigest()[:8]
            self._item_ids[number] = f"ra-h:{number}-{created_digest}"

    def entries(self) -> Iterator[ForeignItem | Loss]:
        """Yield an item for each dimension, context and node, and the losses as they are met."""
        yield from self._read_dimensions()
        for row in self._rows("contexts"):
            self._context_names[row.get("id")] = as_text(row.get("name"))
            yield _group_item(_CONTEXT_PREFIX, row, self._unknown_in("contexts", row))
        yield from self._read_edges()
        for row in self._rows("nodes"):
            yield from unreadable_times(self._item_ids[row["id"]], row)
            yield self._node_item(row)

        if any(each.edges for each in self._surroundings.values()):
            yield Loss(what="", reason="The edges came without their time and source.")
        yield from self._unknown.losses()
        yield from self._unread_tables()

    def _read_dimensions(self) -> Iterator[ForeignItem]:
        """Yield an item for each dimension, and note those of each node."""
        for row in self._rows("dimensions"):
            yield _group_item(DIMENSION_PREFIX, row, self._unknown_in("dimensions", row))
        for row in self._rows("node_dimensions"):
            self._unknown.drop("node_dimensions", row, _KNOWN_COLUMNS["node_dimensions"])
            self._surroundings[row.get("node_id")].dimensions.append(as_text(row.get("dimension")))
        if "node_dimensions" in self._tables:
            return

        retired = {}
        for snapshot in self._rows(_RETIRED_DIMENSIONS):
            for row in _as_objects(snapshot.get("payload")):
                name = as_text(row.get("dimension"))
                retired[name] = row | {"name": name}
                if isinstance(row.get("node_id"), int):
                    self._surroundings[row["node_id"]].dimensions.append(name)
        for row in retired.values():
            yield _group_item(DIMENSION_PREFIX, row, {})

    def _read_edges(self) -> Iterator[Loss]:
        """Note the edges of each node, and yield a loss for each that leads nowhere."""
        for row in self._rows("edges"):
            start = row.get("from_node_id", row.get("from_id"))
            end = row.get("to_node_id", row.get("to_id"))
            if start not in self._item_ids or end not in self._item_ids:
                yield Loss(what=f"the edge from node {start} to node {end}", reason="one of its ends is gone")
                continue
            context = _as_object(row.get("context"))
            given = [row.get("explanation"), row.get("description"), context.get("explanation"), context.get("text")]
            explanation = next((as_text(text) for text in given if as_text(text).strip()), "")
            target = self._item_ids[end]
            self._surroundings[start].edges.append(
                ForeignEdge(key="relates_to", target=target, explanation=explanation)
            )

            details = {name: value for name, value in context.items() if value not in (None, "", explanation)}
            details |= self._unknown_in("edges", row)
            if details:
                self._surroundings[start].edge_details.append(details | {"to": target})

    def _node_item(self, row: Data) -> ForeignItem:
        """Convert a node, with its dimensions and edges."""
        around = self._surroundings[row["id"]]
        extras = self._unknown_in("nodes", row)
        if row.get("event_date"):
            extras["event_date"] = as_text(row["event_date"])
        if around.edge_details:
            extras["edges"] = around.edge_details
        item = ForeignItem(
            id=self._item_ids[row["id"]],
            title=as_text(row["title"]),
            content="",
            summary=as_text(row.get("description")),
            link=as_text(row.get("link")),
            metadata=_as_object(row.get("metadata")),
            extras=extras,
            tags={
                "dimension": around.dimensions,
                "type": [as_text(row.get("type"))],
                "context": [self._context_names.get(row.get("context_id"), "")],
            },
            edges=around.edges,
            pinned=bool(row.get("is_pinned")),
            created=as_time(row["created_at"]),
            updated=as_time(row.get("updated_at")),
        )
        item = _with_texts(item, row)
        if not item.content:
            item = replace(item, content=self._text_of_chunks(row["id"]))
        return item

    def _text_of_chunks(self, number: object) -> str:
        """Join the pieces that RA-H cut from a node's text for its search, which may be all that is left of it."""
        if "chunks" not in self._tables:
            return ""
        with suppress(sqlite3.OperationalError):  # the table has other columns
            rows = self._db.execute("SELECT text FROM chunks WHERE node_id = ? ORDER BY chunk_idx", [number])
            return "\n\n".join(as_text(row["text"]) for row in rows)
        return ""

    def _unread_tables(self) -> Iterator[Loss]:
        """Yield a loss for each other table that has rows."""
        for table in sorted(self._tables - _KNOWN_TABLES):
            quoted_name = table.replace('"', '""')
            count = self._db.execute(f'SELECT count(*) FROM "{quoted_name}"').fetchone()[0]
            if count:
                reason = f"it has {counted(count, 'row')}, and only nodes, edges, dimensions and contexts are read"
                yield Loss(what="the chats" if table == "chats" else f"the table {table}", reason=reason)

    def _unknown_in(self, table: str, row: Data) -> Data:
        return self._unknown.keep(table, row, _KNOWN_COLUMNS[table])

    def _rows(self, table: str) -> Iterator[Data]:
        """Yield a table's rows, or none if the database lacks that table."""
        if table in self._tables:
            for row in self._db.execute(f"SELECT * FROM {table}"):
                yield dict(row)


def _tables_of_data(db: sqlite3.Connection) -> set[str]:
    """Return the names of the tables, without SQLite's own and the indexes of words and vectors, which are virtual."""
    rows = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall()
    virtual = [row["name"] for row in rows if as_text(row["sql"]).upper().startswith("CREATE VIRTUAL")]
    prefixes = ("sqlite_", *(f"{name}_" for name in virtual))
    return {row["name"] for row in rows if row["name"] not in virtual and not row["name"].startswith(prefixes)}


def _group_item(prefix: str, row: Data, extras: Data) -> ForeignItem:
    """Convert a dimension or a context to the item that describes it."""
    name = as_text(row.get("name"))
    tags = {"priority": ["true"]} if row.get("is_priority") else {}
    if row.get("icon"):
        extras = extras | {"icon": as_text(row["icon"])}
    return ForeignItem(id=prefix + name, title=name, content=as_text(row.get("description")), tags=tags, extras=extras)


def _with_texts(item: ForeignItem, row: Data) -> ForeignItem:
    """Give an item its node's content and notes. If there are only notes, they are the content.

    The text is in `source`, and was in `chunk` before. The notes were in `content` and then in `notes`. On adding
    `source`, RA-H filled it with the notes if there were any, so `chunk` may still be the real text.
    """
    notes = _distinct_texts(row, ["notes", "content"])
    texts = [text for text in _distinct_texts(row, ["source", "chunk"]) if text not in notes]
    content = ""
    if texts:
        content = texts.pop(0)
    elif notes:
        content = notes.pop(0)
    extras = item.extras | {"chunk": texts[0]} if texts else item.extras
    return replace(item, content=content, notes="\n\n".join(notes), extras=extras)


def _distinct_texts(row: Data, columns: list[str]) -> list[str]:
    texts = [as_text(row.get(column)) for column in columns]
    return [text for text in dict.fromkeys(texts) if text.strip()]


def _as_objects(value: object) -> list[Data]:
    """Parse a column that should hold a JSON list of objects. Anything else gives none."""
    with suppress(ValueError, RecursionError):
        loaded = json.loads(as_text(value))
        if isinstance(loaded, list):
            return [each for each in loaded if isinstance(each, dict)]
    return []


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
