"""Spreadsheets and delimited text, as Markdown tables."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, time
from functools import partial
from itertools import islice
from zipfile import ZipFile

from lorewell.core.settings import MB
from lorewell.sources import archives
from lorewell.sources.document import Document, Original, UnreadableError, blocks
from lorewell.text import formats

_DELIMITERS = "\t;,|"  # on a tie the rarer mark wins: commas also stand in numbers and in prose
_ONE_COLUMN = "\x1f"
_SAMPLED_ROWS = 200
_MOST_CELLS = 20_000_000
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*(?<!/)>')


def read_delimited(original: Original) -> Document:
    text = original.text
    original.settings.enforce("max_text_mb", len(text) / MB, "its text")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if hint := re.match(r'"?sep=(.)"?[,;]*\n', text):  # Excel's
        delimiter, text = hint[1], text[hint.end() :]
    else:
        regularity = {delimiter: _regularity(text, delimiter) for delimiter in _DELIMITERS} | {_ONE_COLUMN: 0.3}
        delimiter = max(regularity, key=regularity.__getitem__)
    return Document(original.stem, table(_rows(text, delimiter)), formats.CSV)


def read_workbook(original: Original) -> Document:
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

    archives.refuse_encrypted(original)
    if original.data.startswith(b"PK"):
        _check_extent(archives.archive(original))
    elif not original.data.startswith(archives.OLE) and original.suffix == ".xls":  # what many sites export as Excel
        from lorewell.sources.readers.pages import to_markdown

        is_html = original.text.lstrip().startswith("<")
        return (
            Document(original.stem, to_markdown(original.text), formats.XLSX) if is_html else read_delimited(original)
        )
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(original.data)) as book:
            names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
            sheets = {
                name: table(map(_shown, row) for row in book.get_sheet_by_name(name).to_python()) for name in names
            }
    except PasswordError as error:
        raise archives.locked() from error
    content = blocks(*(f"## {name}\n\n{text}" for name, text in sheets.items() if text))
    return Document(original.stem, content, formats.XLSX, metadata={"sheets": names})


def table(rows: Iterable[Iterable[str]]) -> str:
    """Empty rows and columns are dropped. A title or note above the header, alone in its row, becomes a paragraph."""
    cells = [row for row in ([_cell(text) for text in row] for row in rows) if any(row)]
    first = next((n for n, row in enumerate(cells) if sum(map(bool, row)) > 1), 0)
    if first == 1 and not cells[0][0]:  # a header whose first column has no name
        first = 0
    above, cells = ["".join(row) for row in cells[:first]], cells[first:]
    used = sorted({n for row in cells for n, text in enumerate(row) if text})
    lines = [_line([row[n] if n < len(row) else "" for n in used]) for row in cells]
    return blocks(*above, "\n".join([lines[0], _line(["---"] * len(used)), *lines[1:]]) if lines else "")


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", "\\|")


def _rows(text: str, delimiter: str) -> Iterable[list[str]]:
    """If its quotes do not pair up, each line is read by itself, so that a stray one swallows no later row."""
    read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
    try:
        return list(read(io.StringIO(text), strict=True))
    except csv.Error:
        return [next(read([line], quotechar=None if line.count('"') % 2 else '"'), []) for line in text.split("\n")]


def _regularity(text: str, delimiter: str) -> float:
    """The share of rows that the delimiter cuts into the usual number of fields, if that is more than one."""
    widths = Counter(len(row) for row in islice(_rows(text[:200_000], delimiter), _SAMPLED_ROWS) if row)
    return max((count for width, count in widths.items() if width > 1), default=0) / (widths.total() or 1)


def _shown(value: object) -> str:
    """As a spreadsheet shows it: calamine gives whole numbers as floats."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.0f}" if value.is_integer() and abs(value) < 1e18 else f"{value:.15g}"
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)


def _check_extent(archive: ZipFile) -> None:
    """calamine fills a sheet's whole rectangle, so one stray cell far away would take gigabytes."""
    for name in archive.namelist():
        if name.startswith("xl/worksheets/") and name.endswith(".xml"):
            width = height = 0
            for cell in _FILLED_CELL.finditer(archive.read(name)):
                column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
                width, height = max(width, column), max(height, int(cell[2]))
            if width * height > _MOST_CELLS:
                raise UnreadableError(
                    f"a sheet spans {height:,} rows by {width:,} columns, over the limit of {_MOST_CELLS:,} cells; "
                    "clear any stray cells, or save it as CSV"
                )
