"""Excel's old binary workbooks, xls, which xlrd reads."""

import io
import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import xlrd

from lorewell.sources import archives
from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.sheets.cell_styles import CellFont, CellStyle, RichText, cut_into_runs, numbered_height
from lorewell.sources.readers.sheets.sheet import CellPlace, Sheet, TextBudget, error_text

FAULTS = (xlrd.XLRDError, xlrd.compdoc.CompDocError, AssertionError, LookupError, UnicodeError, struct.error)
"""What xlrd raises for a file that breaks the format's rules."""

_REGIONAL_FORMATS = (14, 22)
_EXCEL_97 = 80

# The types of the records that xlrd passes over, from Microsoft's [MS-XLS].
_BEGIN = 0x809
_END = 0x0A
_CONTINUE = 0x3C
_OBJECT = 0x5D
_FILTER_MODE = 0x9B
_OBJECT_TEXT = 0x1B6
_WORKSHEET = b"\x10\x00"
_COMMENT = b"\x19\x00"


@dataclass(kw_only=True)
class _SheetExtras:
    """What a sheet's records say that xlrd does not."""

    is_filtered: bool = False
    drawn_texts: list[str] = field(default_factory=list)


def read_sheets(data: bytes, budget: TextBudget) -> Iterator[Sheet]:
    """Yield a workbook's sheets. A hidden one comes without its cells."""
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            on_demand=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # a harmless fault in the container, which many exporters make
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise archives.password_error() from error
        raise
    fonts = _fonts(book)
    styles = _cell_styles(book, fonts)
    extras = _extras(book.mem[book.base : book.base + book.stream_len]) if book.biff_version >= _EXCEL_97 else []
    for index in range(book.nsheets):
        source = book.sheet_by_index(index)
        sheet = Sheet(name=source.name, budget=budget, is_hidden=source.visibility != 0)
        if not sheet.is_hidden:
            _take_cells(sheet, source, styles, fonts)
            _take_layout(sheet, source)
        if not sheet.is_hidden and index < len(extras):
            sheet.drawn_texts = extras[index].drawn_texts
            if extras[index].is_filtered:
                sheet.show_filtered(*_filtered_rows(source))
        yield sheet


def _fonts(book: Any) -> dict[int, CellFont]:
    """Return each font, by its index."""
    fonts = {}
    for index, font in enumerate(book.font_list):
        fonts[index] = CellFont(height=numbered_height(font.escapement), is_struck=bool(font.struck_out))
    return fonts


def _cell_styles(book: Any, fonts: dict[int, CellFont]) -> dict[int, CellStyle]:
    """Return each cell style, by its index."""
    codes = {entry.format_key: entry.format_str for entry in book.format_list}  # only those that the file has
    for number in _REGIONAL_FORMATS:
        codes.pop(number, None)
    numbers = [style.format_key for style in book.xf_list]
    formats = {number: NumberFormat.numbered(number, codes, from_1904=book.datemode == 1) for number in set(numbers)}
    styles = {}
    for index, style in enumerate(book.xf_list):
        font = fonts.get(style.font_index, CellFont())
        styles[index] = CellStyle(number_format=formats[style.format_key], is_struck=font.is_struck)
    return styles


def _take_cells(sheet: Sheet, source: Any, styles: dict[int, CellStyle], fonts: dict[int, CellFont]) -> None:
    plain = CellStyle()
    for row in range(source.nrows):
        for column, cell in enumerate(source.row(row)):
            style = styles.get(cell.xf_index, plain)
            if cell.ctype == xlrd.XL_CELL_TEXT:
                starts = source.rich_text_runlist_map.get((row, column), [])
                runs = cut_into_runs(cell.value, [(start, fonts.get(font)) for start, font in starts])
                sheet.put(row, column, style.text(RichText.of(runs)))
            else:
                sheet.put(row, column, style.marked(_shown(cell, style.number_format)))


def _shown(cell: Any, number_format: NumberFormat) -> str:
    """Return a value other than a text as it is displayed."""
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return number_format.number(cell.value)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return error_text(cell.value)
    return ""


def _take_layout(sheet: Sheet, source: Any) -> None:
    """Take a sheet's hidden rows and columns, its merged cells, its links and its comments."""
    sheet.hidden_rows = {row for row, info in source.rowinfo_map.items() if info.hidden and not info.outline_level}
    for column, info in source.colinfo_map.items():
        if info.hidden and not info.outline_level:
            sheet.hidden_columns.add(column)
    for row, end_row, column, end_column in source.merged_cells:
        sheet.merge(CellPlace(row=row, column=column), CellPlace(row=end_row - 1, column=end_column - 1))
    for link in source.hyperlink_list:
        if link.type == "url":
            sheet.links[CellPlace(row=link.frowx, column=link.fcolx)] = link.url_or_path
    for (row, column), note in source.cell_note_map.items():
        sheet.comments.append((CellPlace(row=row, column=column), note.text))


def _filtered_rows(source: Any) -> tuple[int, int]:
    """Return the first and the last row of a sheet's filter, which is saved as a name; or else all of its rows."""
    name = source.book.name_and_scope_map.get(("_filterdatabase", source.number))
    if name is not None:
        with suppress(xlrd.XLRDError):
            _, first, end, _, _ = name.area2d()
            return first, end - 1
    return 0, source.nrows


def _extras(stream: bytes) -> list[_SheetExtras]:
    """Go through a workbook's records for each worksheet's text boxes, and for whether a filter is in use."""
    sheets = []
    current = _SheetExtras()
    depth = 0
    is_comment = False
    characters_left = 0
    for kind, body in _records(stream):
        if kind == _BEGIN:
            if depth == 0:
                current = _SheetExtras()
            if depth == 0 and body[2:4] == _WORKSHEET:
                sheets.append(current)
            depth += 1
        elif kind == _END:
            depth -= 1
        elif kind == _FILTER_MODE:
            current.is_filtered = True
        elif kind == _OBJECT:
            is_comment = body[4:6] == _COMMENT
        elif kind == _OBJECT_TEXT and not is_comment:
            characters_left = int.from_bytes(body[10:12], "little")
            current.drawn_texts.append("")
        elif kind == _CONTINUE and characters_left > 0 and current.drawn_texts:
            is_wide = body.startswith(b"\x01")
            text = body[1:].decode("utf-16-le" if is_wide else "latin-1", "replace")
            current.drawn_texts[-1] += text
            characters_left -= len(body) // 2 if is_wide else len(text)
    return sheets


def _records(stream: bytes) -> Iterator[tuple[int, bytes]]:
    """Yield the type and the body of each record."""
    offset = 0
    while offset + 4 <= len(stream):
        kind, size = struct.unpack_from("<HH", stream, offset)
        offset += 4 + size
        yield kind, stream[offset - size : offset]
