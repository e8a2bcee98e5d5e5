"""Taking in the rows of an export. Only `lorewell.write` may import this module."""

import base64
import json
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from sqlalchemy import JSON, Column, LargeBinary, Table, insert, select, update
from sqlalchemy.exc import IntegrityError

from lorewell.core.types import KINDS, Data, State, Tag, fold, storable
from lorewell.store import schema
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among
from lorewell.store.conversations import COMPACTION
from lorewell.store.index.spaces import Space
from lorewell.store.index.vectors import Vectors
from lorewell.store.row_export import ENTRUSTING, NAMED, OF_ITEMS
from lorewell.store.runs import UNFINISHED
from lorewell.store.schema import items, passages, spaces
from lorewell.text import times

_IDENTITY = "kind", "project", "state", "title", "content_hash", "notes", "link", "metadata"


class RowImporter:
    """Takes rows in their order, within one transaction. An item that the store has already stays as it is.

    A row that is not as `rows` gives it raises a KeyError, TypeError or ValueError.
    """

    def __init__(self, db: Database, their_now: str, our_now: str) -> None:
        self._db, self._vectors = db, Vectors(db)
        self._nows = {their_now: our_now, our_now: their_now}  # the id of one's own depends on the kind of store
        self.was_empty = db.writer.scalar(select(items.c.key).limit(1)) is None
        self._keys: dict[int, int] = {}  # for each item's key in the rows, its key here
        self._spaces: dict[int, Space] = {}
        self._jobs: dict[int, int] = {}
        self._messages: dict[int, int] = {}
        self._new: dict[str, set[object]] = defaultdict(set)
        self.added_keys: set[int] = set()
        """The keys of the items that were added."""
        self._filled: set[int] = set()  # those of them that were stubs here
        self.added = 0
        self.unchanged: dict[int, str] = {}
        self.differing: list[str] = []
        self.withheld = Counter[str]()

    def add_rows(self, name: str, batch: Sequence[Data]) -> None:
        try:
            self._take(name, batch)
        except IntegrityError as error:
            raise ValueError(f"a row of {name} is doubled, or refers to one that is absent") from error

    def _take(self, name: str, batch: Sequence[Data]) -> None:
        if name == "vectors":
            self._add_vectors(batch)
            return
        table = schema.metadata.tables[name]
        checked = [{column.name: _checked(column, row[column.name]) for column in table.c} for row in batch]
        for row in checked:
            self._rename_now(name, row)
        if table is spaces:
            for row in checked:
                centre = np.frombuffer(row["centre"], np.float32)
                self._spaces[row["key"]] = self._vectors.create_space(
                    row["model"], row["unrelated"], row["related"], centre
                )
        elif table is items:
            for row in checked:
                self._add_item(row)
        elif name == "jobs":
            for row in filter(None, map(self._of_item, checked)):
                old, again = row.pop("id"), {"state": "queued", "due": times.now(), "lease": ""}
                created = insert(table).values(row | again if row["state"] == "running" else row)
                self._jobs[old] = self._db.writer.execute(created.returning(table.c.id)).scalar_one()
        elif name == "messages":
            for row in checked:
                self._add_message(row)
        elif wanted := [*filter(None, (self._wanted(table, row) for row in checked))]:
            self._db.writer.execute(insert(table), [{k: v for k, v in row.items() if k != "seq"} for row in wanted])

    def _rename_now(self, name: str, row: Data) -> None:
        if column := "value" if row.get("edge_id") else {"items": "id", "changes": "item_id"}.get(name):
            id, mark, part = row[column].partition("@p")
            row[column] = self._nows.get(id, id) + mark + part
            row |= {"folded": fold(row[column])} if name == "tags" else {}

    def _add_item(self, row: Data) -> None:
        connection, theirs, parent = self._db.writer, row.pop("key"), row["parent_key"]
        if row["kind"] not in KINDS or not isinstance(row["metadata"], dict):
            raise ValueError("its kind or its metadata is not an item's")
        counts = State(row["state"]) is not State.STUB and parent is None
        own = select(items.c.key, *(items.c[name] for name in _IDENTITY)).where(items.c.id == row["id"])
        own = own.add_columns(select(1).where(schema.versions.c.item_key == items.c.key).exists().label("has_past"))
        row |= {name: times.parse_moment(row[name]) for name in ("created", "updated", "accessed")}
        if (ours := connection.execute(own).first()) and (ours.state != State.STUB or ours.has_past or not counts):
            self._keys[theirs], same = ours.key, ours[1:-1] == tuple(row[name] for name in _IDENTITY)
            self.unchanged |= {ours.key: row["id"]} if counts and same else {}
            self.differing += [row["id"]] * (counts and not same)
            return
        if parent is not None and self._keys.get(parent) not in self.added_keys:
            return
        row["parent_key"] = parent and self._keys[parent]
        if ours:  # it takes the place of a stub, and so its edges
            connection.execute(update(items).where(items.c.key == ours.key), row)
            self._filled.add(ours.key)
            for table in (schema.names, schema.marks, schema.jobs):
                connection.execute(table.delete().where(table.c.item_key == ours.key))
        self._keys[theirs] = (
            ours.key if ours else connection.execute(insert(items).returning(items.c.key), row).scalar_one()
        )
        self.added_keys.add(self._keys[theirs])
        self.added += counts

    def _add_message(self, row: Data) -> None:
        owner, id = ("conversations", row["conversation_id"]) if row["conversation_id"] else ("runs", row["run"])
        if id in self._new[owner]:
            if row["role"] == COMPACTION:
                row["data"]["through"] = self._messages[row["data"]["through"]]
            theirs, created = row.pop("seq"), insert(schema.messages).returning(schema.messages.c.seq)
            self._messages[theirs] = self._db.writer.execute(created, row).scalar_one()

    def _of_item(self, row: Data) -> Data | None:
        if (key := self._keys.get(row["item_key"])) not in self.added_keys:
            return None
        if row.get("target_key") is not None:
            if (target := self._keys.get(row["target_key"])) is None:  # a part of an item that stayed as it was
                return None
            row["target_key"] = target
        return row | {"item_key": key} | ({"accepted": self._keys.get(row["accepted"], 0)} if "accepted" in row else {})

    def _wanted(self, table: Table, row: Data) -> Data | None:
        name = table.name
        if name == "changes" and row["item_key"] not in self._keys:  # its item was deleted
            return row | {"item_key": -abs(row["item_key"])} if self.was_empty and self.added_keys else None
        if name == "tags" and ((key := self._keys.get(row["item_key"])) in self._filled or key in self.unchanged):
            same = table.c.item_key == key, table.c.key == row["key"], table.c.value == row["value"]
            if self._db.writer.scalar(select(1).where(*same)):
                return None
            if key in self.unchanged and not Tag(row["key"], row["value"], row["origin"]).derived:
                self.differing.append(self.unchanged.pop(key))
        if name in OF_ITEMS:
            return self._of_item(row)
        if name == "steps" and (job := self._jobs.get(row["job_id"])):
            return row | {"job_id": job, "position": row["position"].replace(f"job {row['job_id']}", f"job {job}", 1)}
        if name == "steps":
            return row if row["cursor_id"] in self._new["cursors"] else None
        columns = ["at", "run"] if name == "spending" else [(NAMED | ENTRUSTING)[name]]
        if self._db.writer.scalar(select(1).where(*(table.c[each] == row[each] for each in columns)).limit(1)):
            return None
        if name in ENTRUSTING and not self.was_empty:
            self.withheld[name] += 1
            return None
        self._new[name].add(row[columns[0]])
        # The other store may still do it, and an agent's writes are not safe to repeat.
        return row | {"status": "cancelled"} if row.get("status") in UNFINISHED else row

    def _add_vectors(self, batch: Sequence[Data]) -> None:
        """The items have been cut into passages by now."""
        given = {
            (key, row["hash"], row["space_key"]): np.frombuffer(base64.b64decode(row["data"], validate=True), np.int8)
            for row in batch
            if (key := self._keys.get(row["item_key"])) in self.added_keys
        }
        own = select(passages.c.key, passages.c.item_key, passages.c.hash)
        found = self._db.writer.execute(own.where(among(passages.c.item_key, {key for key, _, _ in given}))).all()
        for number, space in self._spaces.items():
            pairs = ((key, given.get((item_key, hash, number))) for key, item_key, hash in found)
            floats = {key: data.reshape(space.dimensions).astype(np.float32) for key, data in pairs if data is not None}
            self._vectors.add(
                space, {key: vector / max(float(np.linalg.norm(vector)), 1) for key, vector in floats.items()}
            )


def _checked(column: Column[Any], value: Any) -> Any:
    if value is None and column.nullable:
        return None
    if isinstance(column.type, JSON):
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        return value
    if isinstance(column.type, LargeBinary):
        return base64.b64decode(value, validate=True)
    kind = column.type.python_type
    if not isinstance(value, (int, float) if kind is float else kind) or (kind is int and abs(value) >= 2**63):
        raise TypeError(f"its {column.name} is not of the type {kind.__name__}")
    return storable(value) if isinstance(value, str) else value
