"""Making whole rows from what is left of damaged items, so that their tags, edges and evidence are not lost too."""

import re
import sqlite3
from collections.abc import Collection, Iterator

from lorewell.core.types import KINDS, MARKDOWN, Data, State
from lorewell.store.items import content_hash
from lorewell.store.rescue.losses import LostData
from lorewell.text import languages, shortening, times

_PART = re.compile(r"@p\d+$")
_TABLES_OF_REAL_ITEMS = {"files", "commits", "variants", "former_ids", "blobs", "citations"}
_WHOLE_ITEM = "the item, but for its tags and edges"
_ALL_BUT_TEXT = "the title and metadata, and the exact text, which was pieced together from the search index"
_END_OF_TEXT = "the end of the text"
_NOTES_AND_TEXT = "the exact text and notes, of which the search index gave what it had"


def mend_items(connection: sqlite3.Connection, torn: list[Data], from_indexes: dict[int, Data]) -> list[LostData]:
    """Insert a row for each damaged item, and say what each has lost.

    `torn` has the rows of which the start could be read, and `from_indexes` the values that indexes have, by key.
    """
    remains: dict[int, Data] = {}
    for key, known_id in _ids_of_absent_items(connection):
        remains[key] = {"id": known_id}
    for key, values in from_indexes.items():
        remains[key] = remains.get(key, {}) | values
    for row in torn:
        remains[row["key"]] = remains.get(row["key"], {}) | row

    losses = []
    for key, values in sorted(remains.items()):
        id = values.get("id")
        if not isinstance(id, str) or not id:
            losses.append(LostData(id=None, what="items whose ids are not known"))
        elif not _PART.search(id):  # a part is cut from its item's text again
            what = _mend_item(connection, values | {"key": key})
            if what:
                losses.append(LostData(id=id, what=what))
    return losses


def drop_dangling_rows(connection: sqlite3.Connection, damaged_tables: Collection[str]) -> None:
    """Delete the rows that refer to lost ones."""
    if "messages" in damaged_tables:  # each of these names the last message that it stands for
        connection.execute("DELETE FROM messages WHERE role = 'compaction'")
    if "items" in damaged_tables:
        is_lost = "target_key NOT IN (SELECT key FROM items)"
        connection.execute(f"UPDATE citations SET target_key = NULL, trouble = 'deleted' WHERE {is_lost}")
    if "totals" in damaged_tables:
        connection.execute("DELETE FROM totals")
        insert(connection, "totals", {"passages": 0, "terms": 0, "posted": 0})
    while dangling := connection.execute("SELECT * FROM pragma_foreign_key_check WHERE rowid IS NOT NULL").fetchall():
        for table, rowid, *_ in dangling:
            connection.execute(f'DELETE FROM "{table}" WHERE rowid = ?', (rowid,))


def insert(connection: sqlite3.Connection, table: str, row: Data) -> None:
    """Insert a row, unless the table has its key already."""
    names = ", ".join(f'"{name}"' for name in row)
    marks = ", ".join("?" for _ in row)
    connection.execute(f'INSERT OR IGNORE INTO "{table}" ({names}) VALUES ({marks})', list(row.values()))


def _ids_of_absent_items(connection: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """Yield the keys and ids by which edges and the change log know items that have no row. Later ones are newer."""
    logged = connection.execute(
        """SELECT item_key, item_id FROM changes
        WHERE item_key > 0 AND item_key NOT IN (SELECT key FROM items)
        AND item_key NOT IN (SELECT item_key FROM changes WHERE action = 'delete')
        AND item_key IN (SELECT item_key FROM passages UNION SELECT item_key FROM tags) ORDER BY seq"""
    )
    moves = _moves_of_folders(connection)
    for key, id in logged:
        yield key, _id_after_moves(id, moves)
    yield from connection.execute(
        "SELECT target_key, value FROM tags WHERE target_key IS NOT NULL AND target_key NOT IN (SELECT key FROM items)"
    )


def _moves_of_folders(connection: sqlite3.Connection) -> dict[str, str]:
    """Return the checkouts' roots by those that they have had. The change log does not record a move for each file."""
    if not connection.execute("SELECT 1 FROM sqlite_master WHERE name = 'checkouts'").fetchone():  # as in format 1
        return {}
    moves = dict(connection.execute("SELECT old.value, checkouts.root FROM checkouts, json_each(former_roots) AS old"))
    in_use = dict(connection.execute("SELECT root, root FROM checkouts"))
    return moves | in_use


def _id_after_moves(id: str, moves: dict[str, str]) -> str:
    """Return the id that a file has now that its folder has moved. Any other id stays."""
    old_root = max((root for root in moves if id.startswith(root)), key=len, default=None)
    if old_root is None:
        return id
    return moves[old_root] + id.removeprefix(old_root)


def _mend_item(connection: sqlite3.Connection, values: Data) -> str | None:
    """Insert an item from some of its values, and say what it has lost, if anything."""
    key = values["key"]
    row = _blank_item(connection) | values
    if row["kind"] not in KINDS or row["state"] not in list(State):
        row |= {"kind": "note", "state": State.LIVE}
    if "kind" not in values and row["id"].startswith("file:"):
        row["kind"] = "code" if languages.code_type(row["id"].rpartition("/")[2]) else "docs"
    if not isinstance(row["metadata"], str) or "notes" not in values:  # or else it may be the value that was torn
        row["metadata"] = "{}"
    row["project"] = row["project"] or row["project_folded"]
    if "content" not in values:
        row["notes"] = max(row["notes"], _text_from_passages(connection, key, "notes"), key=len)
    row["content"] = _best_content(row, _text_from_passages(connection, key, "content"))
    is_exact = content_hash(row["content"]) == row["content_hash"]
    row["content_hash"] = content_hash(row["content"])
    row["summary"] = row["summary"] or shortening.opening(row["content"])
    has_remains = bool(row["content"] or row["notes"] or row["title"])
    if not has_remains:
        row["state"] = State.STUB
    insert(connection, "items", row)

    if is_exact and "content" in values:
        return None
    connection.execute("UPDATE files SET signature = '', digest = '' WHERE item_key = ?", (key,))  # to be read again
    connection.execute("DELETE FROM marks WHERE item_key = ?", (key,))
    if not has_remains:
        _strip_to_stub(connection, key)
        return None if is_exact and not _was_ever_written(connection, key) else _WHOLE_ITEM
    if "content" in values:
        return _END_OF_TEXT
    if "notes" in values:
        return _NOTES_AND_TEXT
    return _ALL_BUT_TEXT


def _strip_to_stub(connection: sqlite3.Connection, key: int) -> None:
    """Delete the rows that a stub cannot have. An import that brings the item back would double them."""
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}  # format 1 lacks some
    for table in tables & _TABLES_OF_REAL_ITEMS:
        connection.execute(f'DELETE FROM "{table}" WHERE item_key = ?', (key,))


def _blank_item(connection: sqlite3.Connection) -> Data:
    """Return a value for each column of `items` that needs one."""
    required = connection.execute("SELECT name, type FROM pragma_table_info('items') WHERE \"notnull\"")
    row: Data = {name: "" if type == "TEXT" else 0 for name, type in required}
    now = times.now()
    row.update(created=now, updated=now, accessed=now, version=1)
    row.update(kind="note", state=State.LIVE, content_type=MARKDOWN, summary_method="opening")
    return row


def _best_content(row: Data, from_passages: str) -> str:
    """Choose the text that has the item's hash, or else the longer of what is left of it and what its passages have."""
    for text in (from_passages, f"{from_passages}\n"):
        if content_hash(text) == row["content_hash"]:
            return text
    return max(str(row["content"]), from_passages, key=len)


def _text_from_passages(connection: sqlite3.Connection, key: int, field: str) -> str:
    """Piece one of an item's texts together from its passages, each at its own lines."""
    has_variants = connection.execute("SELECT 1 FROM pragma_table_info('passages') WHERE name = 'variant'").fetchone()
    is_own = "variant = ''" if has_variants else "TRUE"  # format 1 has none
    query = (
        f"SELECT start_line, text FROM passages WHERE item_key = ? AND field = ? AND {is_own} ORDER BY start_line, key"
    )
    lines: list[str] = []
    for start_line, text in connection.execute(query, (key, field)):
        first, *rest = text.split("\n")
        if start_line == len(lines) and first != lines[-1]:  # a long line was cut into several passages
            first = f"{lines[-1]} {first}"
        while len(lines) < start_line:
            lines.append("")
        lines[start_line - 1 :] = [first, *rest]
    return "\n".join(lines)


def _was_ever_written(connection: sqlite3.Connection, key: int) -> bool:
    """Say whether the change log knows an item. It does not know a stub."""
    return connection.execute("SELECT 1 FROM changes WHERE item_key = ?", (key,)).fetchone() is not None
