"""Adding the rows of an export to a store. Only `lorewell.write` may import this module.

Items, jobs, messages and spaces get new numbers here, so each row that refers to one of them is renumbered.
"""

import base64
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import RowMapping, Table, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from lorewell.core.types import KINDS, Data, State, fold
from lorewell.store import schema
from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among
from lorewell.store.backends.numbering import insert_numbered
from lorewell.store.checkout_import import CheckoutImporter
from lorewell.store.conversations import COMPACTION
from lorewell.store.index.spaces import Floats, Space
from lorewell.store.index.vectors import Vectors
from lorewell.store.kept_items import KeptItems
from lorewell.store.row_checks import checked_row
from lorewell.store.row_export import ITEM_TABLES, NAMED_TABLES, PRIVILEGED_TABLES
from lorewell.store.runs import UNFINISHED
from lorewell.store.schema import items, jobs, messages, passages, tags, versions
from lorewell.text import times

_NAME_COLUMNS = NAMED_TABLES | PRIVILEGED_TABLES


class _VectorKey(NamedTuple):
    """What an exported vector belongs to."""

    item_key: int
    """The item's key here."""
    passage_hash: str
    exported_space_key: int


class RowImporter:
    """Adds an export's rows in their order, within one transaction.

    An item that the store has already is not changed here. What the export says of it is gathered in `kept`.
    A row that is not as `row_export.rows` gives it raises a KeyError, TypeError or ValueError.
    """

    def __init__(self, db: Database, their_now: str, our_now: str) -> None:
        self._db = db
        self._vectors = Vectors(db)
        # The id of one's own `now` depends on the kind of store, so the two ids change places.
        self._swapped_ids = {their_now: our_now, our_now: their_now}

        # From each number in the export to what it stands for here.
        self._item_keys: dict[int, int] = {}
        self._spaces: dict[int, Space] = {}
        self._job_ids: dict[int, int] = {}
        self._job_item_keys: dict[int, int] = {}
        self._message_seqs: dict[int, int] = {}

        self._added_names: dict[str, set[object]] = defaultdict(set)
        """By table, the names of the conversations, runs, cursors and so on that were added."""
        self._filled_stubs: set[int] = set()
        """The keys of the added items that were stubs here."""

        self.was_empty = db.writer.scalar(select(items.c.key).limit(1)) is None
        self.checkouts = CheckoutImporter(db, was_empty=self.was_empty)
        self.added_keys: set[int] = set()
        """The keys of the items that were added, parts and stubs included."""
        self.added = 0
        """How many items were added, without parts and stubs."""
        self.added_stub_ids: list[str] = []
        self.kept = KeptItems(self._item_keys)
        self.withheld = Counter[str]()
        """By table, how many watches and accounts were left out because the store was not empty."""

    def add_rows(self, table_name: str, batch: Sequence[Data]) -> None:
        """Add some rows of one table. Tables must come in the order of `row_export.TABLES`."""
        try:
            if table_name == "vectors":
                self._add_vectors(batch)
            else:
                self._add_to_table(schema.metadata.tables[table_name], batch)
        except IntegrityError as error:
            raise ValueError(f"a row of {table_name} is doubled, or refers to one that is absent") from error

    def items_citing_deleted(self) -> list[int]:
        """Return the keys of the items that the store had already, and that cite something which was deleted."""
        query = select(schema.citations.c.item_key).where(schema.citations.c.trouble == "deleted").distinct()
        return sorted(set(self._db.writer.scalars(query)) - self.added_keys)

    def _add_to_table(self, table: Table, batch: Sequence[Data]) -> None:
        """Check rows and add them: one by one where others will need their new numbers, and otherwise all at once."""
        rows = [checked_row(table, row) for row in batch]
        for row in rows:
            self._swap_now(table.name, row)
            self.kept.gather(table.name, row)
        adders = {
            "spaces": self._add_space,
            "checkouts": self.checkouts.add,
            "items": self._add_item,
            "jobs": self._add_job,
            "messages": self._add_message,
        }
        if table.name in adders:
            for row in rows:
                adders[table.name](row)
        else:
            self._add_at_once(table, rows)

    def _swap_now(self, table_name: str, row: Data) -> None:
        """Where a row names the exporter's `now` or a part of it, make it name ours; and the other way round."""
        if row.get("edge_id"):
            row["value"] = self._swapped(row["value"])
            row["folded"] = fold(row["value"])
        elif table_name == "items":
            row["id"] = self._swapped(row["id"])
        elif table_name == "changes":
            row["item_id"] = self._swapped(row["item_id"])

    def _swapped(self, id: str) -> str:
        """Return the id that an exported item or part has here, which is the same for all but the two of `now`."""
        item_id, separator, part_number = id.partition("@p")
        return self._swapped_ids.get(item_id, item_id) + separator + part_number

    def _add_space(self, row: Data) -> None:
        """Find or make the space of an exported model."""
        centre = np.frombuffer(row["centre"], np.float32)
        self._spaces[row["key"]] = self._vectors.create_space(row["model"], row["unrelated"], row["related"], centre)

    def _add_item(self, row: Data) -> None:
        """Add an item, unless the store has its id already. A stub without a history gives way to a real item."""
        exported_key = row.pop("key")
        exported_parent = row["parent_key"]
        if row["kind"] not in KINDS or not isinstance(row["metadata"], dict):
            raise ValueError("its kind or its metadata is not an item's")
        is_real = State(row["state"]) is not State.STUB and exported_parent is None  # neither a stub nor a part
        for name in ("created", "updated", "accessed"):
            row[name] = times.parse_moment(row[name])

        ours = self._stored_item(row["id"])
        if ours is not None:
            gives_way = is_real and ours["state"] == State.STUB and not ours["has_past"]
            if not gives_way:
                self._item_keys[exported_key] = ours["key"]
                self.kept.keep(ours["key"], row, has_same_text=ours["content_hash"] == row["content_hash"])
                return

        if exported_parent is not None:
            if self._item_keys.get(exported_parent) not in self.added_keys:  # its item stayed as it was
                self.kept.skip_part(exported_key, exported_parent)
                return
            row["parent_key"] = self._item_keys[exported_parent]
        if ours is None:
            key = self._db.writer.execute(insert(items).returning(items.c.key), row).scalar_one()
        else:
            key = ours["key"]
            self._fill_stub(key, row)
        self._item_keys[exported_key] = key
        self.added_keys.add(key)
        if is_real:
            self.added += 1
        elif row["state"] == State.STUB:
            self.added_stub_ids.append(row["id"])

    def _stored_item(self, id: str) -> RowMapping | None:
        """Return the key, state and hash of our item with this id, and as `has_past` whether it has versions.

        A file of ours counts too if that is its URI in another checkout, or an id that it has had.
        """
        has_past = select(1).where(versions.c.item_key == items.c.key).exists().label("has_past")
        query = select(items.c.key, items.c.state, items.c.content_hash, has_past)
        conditions = [items.c.id == id]
        if id.startswith("file:") and not self.was_empty:
            conditions.append(items.c.key.in_(select(schema.files.c.item_key).where(schema.files.c.uri == id)))
            conditions.append(items.c.key.in_(select(schema.former_ids.c.item_key).where(schema.former_ids.c.id == id)))
        for condition in conditions:
            ours = self._db.writer.execute(query.where(condition)).mappings().first()
            if ours is not None:
                return ours
        return None

    def _fill_stub(self, key: int, row: Data) -> None:
        """Write an item over a stub, so that it gets the edges that point at the stub."""
        self._db.writer.execute(update(items).where(items.c.key == key), row)
        self._filled_stubs.add(key)
        for table in (schema.names, schema.marks, jobs):
            self._db.writer.execute(delete(table).where(table.c.item_key == key))

    def _add_job(self, exported: Data) -> None:
        """Add a job of an added item. One that was running is queued again, as its worker is not here."""
        row = self._renumbered_item_row(exported)
        if row is None:
            return
        exported_id = row.pop("id")
        if row["state"] == "running":
            row.update(state="queued", due=times.now(), lease="")
        self._job_ids[exported_id] = insert_numbered(self._db, jobs.c.id, [row])[0]
        self._job_item_keys[exported_id] = row["item_key"]

    def _add_message(self, row: Data) -> None:
        """Add a message if its conversation was added or, when it has none, its run."""
        if row["conversation_id"]:
            is_wanted = row["conversation_id"] in self._added_names["conversations"]
        else:
            is_wanted = row["run"] in self._added_names["runs"]
        if not is_wanted:
            return
        if row["role"] == COMPACTION:  # it names the last message that it stands for
            row["data"]["through"] = self._message_seqs[row["data"]["through"]]
        exported_seq = row.pop("seq")
        statement = insert(messages).returning(messages.c.seq)
        self._message_seqs[exported_seq] = self._db.writer.execute(statement, row).scalar_one()

    def _add_at_once(self, table: Table, rows: Sequence[Data]) -> None:
        """Insert those of a table's rows that belong here, in one statement. Any `seq` is given anew."""
        wanted = []
        for exported in rows:
            row = self._row_to_insert(table, exported)
            if row is not None:
                row.pop("seq", None)
                wanted.append(row)
        if wanted and table is schema.changes:
            insert_numbered(self._db, table.c.seq, wanted)
        elif wanted:
            self._db.writer.execute(insert(table), wanted)

    def _row_to_insert(self, table: Table, row: Data) -> Data | None:
        """Return an exported row as it is to be stored, or None if it is to be left out."""
        if table.name == "changes" and row["item_key"] not in self._item_keys:
            return self._change_of_deleted_item(row)
        if table.name == "tags":
            return self._tag_row(row)
        if table.name == "passed_over":
            return row if self.checkouts.has(row["checkout"]) else None
        if table.name == "commits":
            return self._renumbered_item_row(row) if self.checkouts.has(row["checkout"]) else None
        if table.name == "files":
            renumbered = self._renumbered_item_row(row)
            return self.checkouts.placed(renumbered) if renumbered else None
        if table.name in ITEM_TABLES:
            return self._renumbered_item_row(row)
        if table.name == "steps":
            return self._step_row(row)
        return self._standalone_row(table, row)

    def _change_of_deleted_item(self, row: Data) -> Data | None:
        """Keep the log of a deleted item only in a store that was empty, under a negative key that no item can have."""
        if self.was_empty and self.added_keys:
            return row | {"item_key": -abs(row["item_key"])}
        return None

    def _tag_row(self, row: Data) -> Data | None:
        """Return the row for a tag of an added item, unless the stub that it filled has that tag already."""
        key = self._item_keys.get(row["item_key"])
        if key in self._filled_stubs:
            same = select(1).where(tags.c.item_key == key, tags.c.key == row["key"], tags.c.value == row["value"])
            if self._db.writer.scalar(same):
                return None
        return self._renumbered_item_row(row)

    def _renumbered_item_row(self, exported: Data) -> Data | None:
        """Return a row of an added item, with our keys for the items that it names. None for any other item's."""
        key = self._item_keys.get(exported["item_key"])
        if key not in self.added_keys:
            return None
        row = exported | {"item_key": key}
        if row.get("target_key") is not None:
            row["target_key"] = self._item_keys.get(row["target_key"])
            if row["target_key"] is None:  # a part of an item that stayed as it was
                self.kept.gather_edge_to_skipped_part(row["item_key"], exported)
                return None
        if "accepted" in row:
            row["accepted"] = self._item_keys.get(row["accepted"], 0)
        return row

    def _step_row(self, row: Data) -> Data | None:
        """Return the row for a completed step of an added job or cursor. A job's id is part of its steps' positions."""
        job_id = self._job_ids.get(row["job_id"])
        if job_id:
            position = row["position"].replace(f"job {row['job_id']}", f"job {job_id}", 1)
            return row | {"job_id": job_id, "job_item_key": self._job_item_keys[row["job_id"]], "position": position}
        if row["cursor_id"] in self._added_names["cursors"]:
            return row
        return None

    def _standalone_row(self, table: Table, row: Data) -> Data | None:
        """Return a row that belongs to no item, unless the store has it already or must not be given it."""
        name_columns = ["at", "run"] if table.name == "spending" else [_NAME_COLUMNS[table.name]]
        same_name = [table.c[column] == row[column] for column in name_columns]
        if self._db.writer.scalar(select(1).where(*same_name).limit(1)):
            return None
        if table.name in PRIVILEGED_TABLES and not self.was_empty:
            self.withheld[table.name] += 1
            return None
        self._added_names[table.name].add(row[name_columns[0]])
        if row.get("status") in UNFINISHED:
            # The other store may still do this run, and an agent's writes are not safe to repeat.
            return row | {"status": "cancelled"}
        return row

    def _add_vectors(self, batch: Sequence[Data]) -> None:
        """Give exported vectors to the passages with the same text. The added items must have been indexed by now."""
        exported = self._decode_vectors(batch)
        item_keys = {vector_key.item_key for vector_key in exported}
        query = select(passages.c.key, passages.c.item_key, passages.c.hash)
        our_passages = self._db.writer.execute(query.where(among(passages.c.item_key, item_keys))).all()
        for space_key, space in self._spaces.items():
            found = {}
            for passage_key, item_key, passage_hash in our_passages:
                vector_key = _VectorKey(item_key=item_key, passage_hash=passage_hash, exported_space_key=space_key)
                if vector_key in exported:
                    found[passage_key] = _unit_vector(exported[vector_key], space)
            self._vectors.add(space, found)

    def _decode_vectors(self, batch: Sequence[Data]) -> dict[_VectorKey, NDArray[np.int8]]:
        """Decode those of the exported vectors that belong to added items."""
        decoded = {}
        for row in batch:
            key = self._item_keys.get(row["item_key"])
            if key is None or key not in self.added_keys:
                continue
            vector_key = _VectorKey(item_key=key, passage_hash=row["hash"], exported_space_key=row["space_key"])
            decoded[vector_key] = np.frombuffer(base64.b64decode(row["data"], validate=True), np.int8)
        return decoded


def _unit_vector(stored: NDArray[np.int8], space: Space) -> Floats:
    """Scale a vector of bytes to length 1. One that does not have the space's dimensions raises a ValueError."""
    vector = stored.reshape(space.dimensions).astype(np.float32)
    return vector / max(float(np.linalg.norm(vector)), 1)
