"""Lorewell's own export: JSON Lines, written and read as a stream."""

import json
from collections.abc import Collection, Generator, Iterable, Iterator

from lorewell.core.errors import InputError, one_line
from lorewell.core.types import Data
from lorewell.ingest.report import IngestReport, SkippedSource
from lorewell.registry import Context
from lorewell.store import row_export
from lorewell.write import restoring

FORMAT, VERSION = "lorewell-export", 1
_BATCH_ROWS, _BATCH_CHARACTERS = 500, 5_000_000


def export_lines(context: Context, without: Collection[str] = ()) -> Generator[str, None, None]:
    """Only ASCII, so that no shell or editor changes its meaning."""
    yield json.dumps({"format": FORMAT, "version": VERSION, "now": context.caller.now}) + "\n"
    count = 0
    for count, (table, row) in enumerate(row_export.rows(context.db, without), start=1):  # noqa: B007
        yield json.dumps({"table": table, "row": row}, separators=(",", ":")) + "\n"
    yield json.dumps({"rows": count}) + "\n"


def import_lines(context: Context, given: Iterable[str]) -> IngestReport:
    """All of it, or nothing."""
    reader = _ExportReader(given)
    try:
        header = reader.header()
        restored = restoring.restore_rows(context, str(header["now"]), reader.batches())
    except (KeyError, TypeError, ValueError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else one_line(error, 100)
        raise InputError(
            f"The export is damaged at or before line {reader.line:,}: {cause}. Nothing was imported; export it again."
        ) from error
    skipped = [
        SkippedSource(id, "the store's item with this id differs, and stays as it is") for id in restored.differing
    ]
    warnings = [
        f"Its {name} ({count:,}) were left out, as this store is not empty. Make them again if you want them."
        for name, count in restored.withheld.items()
    ]
    return IngestReport(added=restored.added, unchanged=restored.unchanged, skipped=skipped, warnings=warnings)


class _ExportReader:
    def __init__(self, given: Iterable[str]) -> None:
        self._lines, self.line = enumerate(given, start=1), 0

    def header(self) -> Data:
        header, _ = self._next()
        if header["version"] > VERSION:
            raise InputError(f"The export is of version {header['version']}, from a newer Lorewell. Upgrade this one.")
        return header

    def batches(self) -> Iterator[tuple[str, list[Data]]]:
        table, batch, size, count = "", list[Data](), 0, 0
        while True:
            record, length = self._next()
            if batch and (record.get("table") != table or len(batch) >= _BATCH_ROWS or size > _BATCH_CHARACTERS):
                yield table, batch
                batch, size = [], 0
            if "rows" in record:
                break
            if row_export.TABLES.index(record["table"]) < (row_export.TABLES.index(table) if table else 0):
                raise ValueError("its tables are out of order")
            table, size, count = record["table"], size + length, count + 1
            batch.append(record["row"])
        if record["rows"] != count or any(text.strip() for _, text in self._lines):
            raise ValueError(f"it should have {record['rows']} rows and then end")

    def _next(self) -> tuple[Data, int]:
        for self.line, text in self._lines:  # noqa: B020
            if text.strip():
                return dict(json.loads(text)), len(text)
        raise ValueError("it has been cut short")
