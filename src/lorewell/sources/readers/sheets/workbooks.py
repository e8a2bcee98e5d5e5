"""Excel and OpenDocument workbooks, with each sheet as a Markdown table."""

import io
import re
from datetime import datetime, time
from zipfile import ZipFile

from lorewell.sources import archives
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.sources.markdown_tables import markdown_table
from lorewell.sources.readers.pages import html
from lorewell.sources.readers.sheets import delimited
from lorewell.text import formats

_MOST_CELLS = 20_000_000
_LARGEST_WHOLE_NUMBER = 1e18  # from here on a number is shown with an exponent
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="(?P<column>[A-Z]{1,3})(?P<row>\d{1,7})"[^>]*(?<!/)>')


def read(original: Original) -> Document:
    """Read a workbook, with a section for each sheet that has any text."""
    archives.refuse_encrypted_office_file(original)
    if original.data.startswith(archives.ZIP_SIGNATURE):
        _refuse_vast_sheets(archives.open_zip(original))
    elif original.suffix == ".xls" and not original.data.startswith(archives.OLE_SIGNATURE):
        return _read_text_named_xls(original)

    tables = _sheet_tables(original.data)
    sections = [f"## {name}\n\n{table}" for name, table in tables.items() if table]
    return Document(
        title=original.stem,
        content=join_blocks(*sections),
        content_type=formats.XLSX,
        metadata={"sheets": list(tables)},
    )


def _read_text_named_xls(original: Original) -> Document:
    """Read the HTML or delimited text that many sites export under the name of an Excel file."""
    text = original.text
    if text.lstrip().startswith("<"):
        return Document(title=original.stem, content=html.to_markdown(text), content_type=formats.XLSX)
    return delimited.read(original)


def _sheet_tables(data: bytes) -> dict[str, str]:
    """Return each worksheet as a Markdown table, by its name."""
    from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum

    tables = {}
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for sheet in book.sheets_metadata:
                if sheet.typ == SheetTypeEnum.WorkSheet:
                    rows = book.get_sheet_by_name(sheet.name).to_python()
                    tables[sheet.name] = markdown_table(map(_cell_text, row) for row in rows)
    except PasswordError as error:
        raise archives.password_error() from error
    return tables


def _cell_text(value: object) -> str:
    """Return a cell's value as a spreadsheet shows it. calamine gives whole numbers as floats, and dates as times."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        if value.is_integer() and abs(value) < _LARGEST_WHOLE_NUMBER:
            return f"{value:.0f}"
        return f"{value:.15g}"
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def _refuse_vast_sheets(archive: ZipFile) -> None:
    """Raise `UnreadableError` if the filled cells of any sheet span too large a rectangle.

    calamine fills a sheet's whole rectangle, so one stray cell far away would take gigabytes.
    """
    for name in archive.namelist():
        if not (name.startswith("xl/worksheets/") and name.endswith(".xml")):
            continue
        width = 0
        height = 0
        for cell in _FILLED_CELL.finditer(archive.read(name)):
            width = max(width, _column_number(cell["column"]))
            height = max(height, int(cell["row"]))
        if width * height > _MOST_CELLS:
            raise UnreadableError(
                f"a sheet spans {height:,} rows by {width:,} columns, over the limit of {_MOST_CELLS:,} cells; "
                "clear any stray cells, or save it as CSV"
            )


def _column_number(letters: bytes) -> int:
    """Return the number of the column with these letters: 1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = number * 26 + letter - ord("A") + 1
    return number
