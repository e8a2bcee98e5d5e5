"""Copying every row that can be read from a damaged store into a sound database with the same tables."""

import sqlite3
from collections import defaultdict
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from lorewell.core.errors import StoreError
from lorewell.core.types import Data
from lorewell.store import migrations
from lorewell.store.backends import sqlite_files
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.rescue import mending, reconciling
from lorewell.store.rescue.losses import LostData
from lorewell.store.rescue.pages import Branch, PageReader
from lorewell.store.rescue.records import Record
from lorewell.store.rescue.tables import SchemaEntry, StoredTable, index_columns, read_definitions

_USUAL_PAGE_SIZE = 4096
_PAGE_SIZES = [2**power for power in range(9, 17)]
_DERIVED_TABLES = frozenset(
    {
        "passages",
        "keywords",
        "postings",
        "totals",
        "profiles",
        "languages",
        "turns",
        "spaces",
        "vectors",
        "sign_blocks",
        "names",
        "marks",
        "counters",
        "commits",
        "passed_over",
    }
)
"""What these hold is made again from the items, so none of it counts as lost."""
_PHRASES = {
    "tags": "tags or edges",
    "citations": "evidence",
    "versions": "earlier versions",
    "blobs": "original files",
    "files": "records of indexed files",
    "changes": "entries of the change log",
    "jobs": "queued jobs",
}


def merge_log(db: Sqlite) -> list[LostData]:
    """Have SQLite move a crashed store's last writes from its log into its file, and report if it cannot."""
    if not sqlite_files.has_unmerged_log(db.path):
        return []
    with suppress(sqlite3.Error), closing(sqlite3.connect(db.path)) as connection:
        connection.execute("PRAGMA writable_schema=ON")  # which lets it open a file that is shorter than it should be
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    if sqlite_files.has_unmerged_log(db.path):
        return [LostData(id=None, what="the last writes, which were still in the log")]
    return []


def copy_readable(damaged: Path, draft: Path) -> list[LostData]:
    """Make a database in `draft` with all the rows that can be read from a damaged store, and list what cannot.

    It opens as a store of the same format, but its indexes are not to be trusted.
    """
    with damaged.open("rb") as stream, closing(sqlite3.connect(draft)) as connection:
        header = sqlite_files.read_header(stream)
        if header and not header.is_store:
            raise StoreError(f"{damaged} is not a Lorewell store. Name a store.")
        page_size = header.page_size if header and header.page_size in _PAGE_SIZES else _USUAL_PAGE_SIZE
        format = header.format if header else migrations.latest()

        connection.execute("PRAGMA journal_mode=OFF")  # if this fails, the draft is thrown away
        connection.execute("PRAGMA synchronous=OFF")
        connection.execute(f"PRAGMA application_id={sqlite_files.APPLICATION_ID}")
        connection.execute(f"PRAGMA user_version={format}")
        copier = _RowCopier(PageReader(stream, page_size), connection)
        copier.copy_all()
        if copier.found_no_items():
            raise StoreError(
                f"No item can be read from {damaged}, so it stays as it is. Run `lorewell restore BACKUP`."
            )
        losses = copier.mend_and_list_losses()
        connection.commit()
    return losses


@dataclass
class _Gap:
    """What a table's indexes say of the rows that could not be read."""

    is_known: bool = False
    """Whether one of them could be read in full, so that no other row is missing."""
    rows: dict[int, Data] = field(default_factory=dict)
    """By rowid, those of their values that the indexes have."""


class _RowCopier:
    """Copies the rows of one damaged file."""

    def __init__(self, reader: PageReader, connection: sqlite3.Connection) -> None:
        self._reader = reader
        self._connection = connection
        self._definitions = read_definitions(reader)
        self._tables: dict[str, StoredTable] = {}
        self._damaged: set[str] = set()
        """The tables of which a row may have been missed."""
        self._copied_rowids: dict[str, set[int | None]] = defaultdict(set)
        self._torn_items: list[Data] = []
        """The rows of items of which only the start can be read."""

    def copy_all(self) -> None:
        """Make the tables, and copy the rows that their trees lead to and then those that nothing leads to."""
        for definition in self._definitions:
            self._create(definition)
        for table in self._tables.values():
            branch = Branch(root=table.root)
            for record in self._reader.records(branch):
                self._copy(table, record)
            if branch.is_damaged:
                self._damaged.add(table.name)
        if self._damaged:
            for leaf in self._reader.stray_leaves():
                self._copy_stray_leaf(leaf)

    def found_no_items(self) -> bool:
        """Say whether there may have been items, and nothing is left of any."""
        if "items" not in self._tables:
            return True
        has_remains = self._copied_rowids["items"] or self._torn_items or self._copied_rowids["passages"]
        return "items" in self._damaged and not has_remains

    def mend_and_list_losses(self) -> list[LostData]:
        """Put back what is left of the items that are not whole, and list all that is lost."""
        losses = []
        if "items" in self._damaged:
            gap = self._gap_in("items")
            losses += mending.mend_items(self._connection, self._torn_items, gap.rows)
            if not gap.is_known:
                losses.append(LostData(id=None, what="perhaps other items, whose ids are not known"))
        for name in sorted(self._damaged - _DERIVED_TABLES - {"items"}):
            losses += self._losses_in(name)
        mending.drop_dangling_rows(self._connection, self._damaged)
        if "files" in self._damaged:
            reconciling.record_files_again(self._connection)
        reconciling.raise_versions(self._connection)
        return list(dict.fromkeys(losses))

    def _create(self, definition: SchemaEntry) -> None:
        """Make a table or an index, unless it is one that SQLite makes by itself."""
        if definition.sql is None or definition.name.startswith("sqlite_"):
            return
        self._connection.execute(definition.sql)
        if definition.type == "table":
            self._tables[definition.name] = StoredTable.of(self._connection, definition.name, definition.root)

    def _copy(self, table: StoredTable, record: Record) -> None:
        """Insert a record as a row of a table, or note that the table is damaged."""
        row = table.row(record)
        if row is None or not record.is_whole:
            self._damaged.add(table.name)
            if row and table.name == "items":
                row[table.columns[len(record.values)].name] = record.torn_text
                self._torn_items.append(row)
            return
        mending.insert(self._connection, table.name, row)
        self._copied_rowids[table.name].add(record.rowid)

    def _copy_stray_leaf(self, records: list[Record]) -> None:
        """Copy the rows on a page that nothing leads to, if they suit just one of the damaged tables."""
        suited = []
        for name in self._damaged:
            table = self._tables[name]
            if records and all(table.row(record) for record in records):
                suited.append(table)
        if len(suited) == 1:
            for record in records:
                self._copy(suited[0], record)

    def _gap_in(self, table: str) -> _Gap:
        """Look in a table's indexes for the rows that were not copied."""
        gap = _Gap()
        for index in self._definitions:
            if index.type != "index" or index.table != table:
                continue
            columns = index_columns(self._connection, index.name)
            if None not in columns:
                continue
            branch = Branch(root=index.root)
            for record in self._reader.records(branch):
                if not record.is_whole or len(record.values) != len(columns):
                    branch.is_damaged = True
                    continue
                entry = dict(zip(columns, record.values, strict=True))
                rowid = entry.pop(None)
                if isinstance(rowid, int) and rowid not in self._copied_rowids[table]:
                    gap.rows.setdefault(rowid, {}).update({str(name): value for name, value in entry.items()})
            has_every_row = " WHERE " not in (index.sql or "")
            if has_every_row and not branch.is_damaged:
                gap.is_known = True
        return gap

    def _losses_in(self, table: str) -> list[LostData]:
        """List what a damaged table has lost, by the ids of the items that it belonged to where those are known."""
        what = _PHRASES.get(table, f"rows of the table {table}")
        gap = self._gap_in(table)
        losses = []
        for rowid, row in gap.rows.items():
            item_key = rowid if self._tables[table].rowid_column == "item_key" else row.get("item_key")
            item = self._connection.execute("SELECT id FROM items WHERE key = ?", (item_key,)).fetchone()
            if item:
                losses.append(LostData(id=item[0], what=what))
            else:
                losses.append(LostData(id=None, what=f"some {what}"))
        if not gap.is_known:
            losses.append(LostData(id=None, what=f"perhaps some {what}"))
        return losses
