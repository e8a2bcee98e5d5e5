"""Lorewell's own export: JSON Lines, written and read as a stream.

The first line names the format, each line after it is one row of a table, and the last gives the number of rows.
"""

import json
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lorewell.core.errors import InputError, one_line
from lorewell.core.types import NOW, Data
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.registry import Context
from lorewell.store import row_export
from lorewell.store.backends.side_stores import SideStore
from lorewell.transfer.former_names import FormerNames
from lorewell.transfer.record_keys import RecordRekeyer
from lorewell.transfer.renamed_files import follow_renames
from lorewell.write import restoring
from lorewell.write.export_merging import MergeReport

FORMAT = "lorewell-export"
VERSION = 2

_ROWS_PER_BATCH = 500
_CHARACTERS_PER_BATCH = 5_000_000


def export_lines(context: Context, without: Collection[str] = ()) -> Generator[str, None, None]:
    """Yield the lines of an export of the store, leaving out the tables named in `without`.

    They are only ASCII, so that no shell or editor changes their meaning.
    """
    yield json.dumps({"format": FORMAT, "version": VERSION, "now": context.caller.now}) + "\n"
    row_count = 0
    for table, row in row_export.rows(context.db, without):
        yield json.dumps({"table": table, "row": row}, separators=(",", ":")) + "\n"
        row_count += 1
    yield json.dumps({"rows": row_count}) + "\n"


def import_lines(context: Context, lines: Iterable[str]) -> IngestReport:
    """Import an export into the store: all of it, or nothing if it is damaged."""
    with context.store.transaction():
        report, merged = store_lines(context, lines)
        follow_renames(context, merged, report)
    return report


def store_lines(context: Context, lines: Iterable[str]) -> tuple[IngestReport, MergeReport]:
    """Do the first step of an import, within its transaction. `follow_renames` is the second."""
    reader = _ExportReader(lines)
    former_names = FormerNames(context.store)
    rekeyer = RecordRekeyer(context.store)
    try:
        header = reader.header()
        batches = former_names.gather(rekeyer.rekey(reader.batches()))
        restored = restoring.restore_rows(context, str(header["now"]), batches)
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else one_line(error, 100)
        raise InputError(
            f"The export is damaged at or before line {reader.line_number:,}: {cause}. "
            "Nothing was imported; export it again."
        ) from error

    kept = restored.kept
    former_names.give_back(kept.kept_keys)
    report = IngestReport(added=restored.added, updated=kept.updated, unchanged=kept.unchanged)
    report.warnings += rekeyer.warnings()
    for id, reason in kept.left_out:
        report.skipped.append(SkippedSource(source=id, reason=reason))
    for name, count in restored.withheld.items():
        report.warnings.append(
            f"Its {name} ({count:,}) were left out, as this store is not empty. Make them again if you want them."
        )
    return report, kept


def copy_store(*, source: Context, target: Context, without: Collection[str] = ()) -> IngestReport:
    """Export one store straight into another, leaving out the tables named in `without`."""
    with closing(export_lines(source, without)) as lines:
        return import_lines(target, lines)


@contextmanager
def other_store(context: Context, path: Path, *, name: str = "", destination: str = "") -> Iterator[Context]:
    """Open a SQLite file as a second store, and give a context for it that is never a dry run.

    Errors call it by `name`, if not by its path. A failure to write it is one to write `destination`.
    """
    settings = replace(context.settings, store=str(path))
    caller = replace(context.caller, now=NOW)
    with closing(SideStore(settings, name=name, destination=destination)) as db:
        yield replace(context, settings=settings, db=db, caller=caller, dry_run=False)


class _ExportLine(NamedTuple):
    """One line of an export."""

    record: Data
    length: int
    """In characters."""


class _ExportReader:
    """Reads the header of an export and then its rows. A damaged one raises ValueError, KeyError or TypeError."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._lines = iter(lines)
        self.line_number = 0
        """That of the last line that was read."""

    def header(self) -> Data:
        """Read the first line, and refuse an export of a later version."""
        header = self._next_line().record
        if header["version"] > VERSION:
            raise InputError(f"The export is of version {header['version']}, from a newer Lorewell. Upgrade this one.")
        return header

    def batches(self) -> Iterator[tuple[str, list[Data]]]:
        """Yield a table's name with some of its rows until the last line, and check that the export is whole."""
        table = ""
        batch: list[Data] = []
        batch_length = 0
        row_count = 0
        while True:
            record, length = self._next_line()
            is_full = len(batch) >= _ROWS_PER_BATCH or batch_length > _CHARACTERS_PER_BATCH
            if batch and (is_full or record.get("table") != table):
                yield table, batch
                batch = []
                batch_length = 0
            if "rows" in record:
                break
            _check_order(earlier=table, later=record["table"])
            table = record["table"]
            batch.append(record["row"])
            batch_length += length
            row_count += 1
        if record["rows"] != row_count or any(text.strip() for text in self._lines):
            raise ValueError(f"it should have {record['rows']} rows and then end")

    def _next_line(self) -> _ExportLine:
        """Read the next line that is not blank."""
        for text in self._lines:
            self.line_number += 1
            if text.strip():
                return _ExportLine(record=dict(json.loads(text)), length=len(text))
        raise ValueError("it has been cut short")


def _check_order(*, earlier: str, later: str) -> None:
    """Raise ValueError if the table `later` is unknown, or belongs before `earlier`, which is empty at the start."""
    position = row_export.TABLES.index(later)
    if earlier and position < row_export.TABLES.index(earlier):
        raise ValueError("its tables are out of order")
