"""Excel's binary workbooks, xlsb: a zip file like xlsx, with records in place of XML. See Microsoft's [MS-XLSB]."""

import struct
from collections.abc import Iterator
from enum import IntEnum

from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.sheets import drawings, xlsx
from lorewell.sources.readers.sheets.cell_styles import (
    CellFont,
    CellStyle,
    FontRun,
    RichText,
    cut_into_runs,
    joined_runs,
    numbered_height,
)
from lorewell.sources.readers.sheets.sheet import MOST_COLUMNS, CellPlace, Sheet, TextBudget, error_text
from lorewell.sources.zip_packages import ZipPackage

_NO_STRING = 0xFFFFFFFF
_SHORT_CELLS = range(13, 19)  # as 2 to 7, but without a column: each follows the cell before
_SHORT_BLANK = 12
_STRUCK_OUT = 0x08  # among a font's flags


class _Record(IntEnum):
    """The types of the records that are read."""

    ROW = 0
    PACKED_NUMBER = 2
    ERROR = 3
    BOOLEAN = 4
    NUMBER = 5
    STRING = 6
    SHARED_STRING = 7
    FORMULA_STRING = 8
    FORMULA_NUMBER = 9
    FORMULA_BOOLEAN = 10
    FORMULA_ERROR = 11
    STRING_ITEM = 19
    FONT = 43
    FORMAT = 44
    STYLE = 47
    COLUMNS = 60
    RICH_STRING = 62
    WORKBOOK = 153
    SHEET = 156
    FILTER = 161
    FILTER_COLUMN = 163
    MERGED = 176
    LINK = 494
    CELL_STYLES = 617
    COMMENT = 635
    COMMENT_TEXT = 637


def read_sheets(parts: ZipPackage, workbook: str, budget: TextBudget) -> Iterator[Sheet]:
    """Yield the sheets of the workbook in a part. A hidden one comes without its cells."""
    records = list(_records(parts, workbook))
    from_1904 = any(kind == _Record.WORKBOOK and body[0] & 1 for kind, body in records)
    reader = _BinarySheetReader(parts, workbook, from_1904)
    links = parts.links(workbook)
    for kind, body in records:
        if kind == _Record.SHEET:
            link_id, end = _string(body, 8)
            sheet = Sheet(name=_string(body, end)[0], budget=budget, is_hidden=body[0] != 0)
            if not sheet.is_hidden:
                reader.fill(sheet, links[link_id].part)
            yield sheet


class _BinarySheetReader:
    """Fills sheets from their records, with the styles and the strings that they share."""

    def __init__(self, parts: ZipPackage, workbook: str, from_1904: bool) -> None:
        self._parts = parts
        self._fonts: dict[int, CellFont] = {}
        self._styles: dict[int, CellStyle] = {}
        self._plain = CellStyle()
        self._read_styles(parts.beside(workbook, "styles"), from_1904)
        self._strings = []
        for kind, body in _records(parts, parts.beside(workbook, "sharedStrings")):
            if kind == _Record.STRING_ITEM:
                self._strings.append(RichText.of(self._runs(body, 0)))

    def fill(self, sheet: Sheet, part: str) -> None:
        """Read a sheet's own part, and those of its tables, comments and drawings."""
        self._parts.open(part).close()  # a sheet that is missing is an error, and not an empty one
        self._take_cells(sheet, part)
        for laid_out in (part, *self._parts.linked(part, "table")):
            self._take_layout(sheet, laid_out)
        self._take_comments(sheet, part)
        sheet.drawn_texts = drawings.drawn_texts(self._parts, part)

    def _read_styles(self, part: str, from_1904: bool) -> None:
        codes = {}
        styles: list[bytes] = []
        for kind, body in _records(self._parts, part):
            if kind == _Record.FORMAT:
                codes[_short(body, 0)] = _string(body, 2)[0]
            elif kind == _Record.FONT:
                height = numbered_height(_short(body, 6))
                self._fonts[len(self._fonts)] = CellFont(height=height, is_struck=bool(_short(body, 2) & _STRUCK_OUT))
            elif kind == _Record.CELL_STYLES:  # those before it are the named styles
                styles.clear()
            elif kind == _Record.STYLE:
                styles.append(body)
        numbers = {_short(style, 2) for style in styles}
        formats = {number: NumberFormat.numbered(number, codes, from_1904=from_1904) for number in numbers}
        for index, style in enumerate(styles):
            font = self._fonts.get(_short(style, 4), CellFont())
            self._styles[index] = CellStyle(number_format=formats[_short(style, 2)], is_struck=font.is_struck)

    def _take_cells(self, sheet: Sheet, part: str) -> None:
        row = 0
        column = -1
        for kind, body in _records(self._parts, part):
            if kind == _Record.ROW:
                row = _long(body, 0)
                column = -1
                if body[11] & 0x17 == 0x10:  # hidden, and in no group
                    sheet.hidden_rows.add(row)
            elif kind <= _Record.FORMULA_ERROR or kind == _Record.RICH_STRING:
                column = _long(body, 0)
                sheet.put(row, column, self._cell_text(kind, body[4:]))
            elif kind == _SHORT_BLANK or kind in _SHORT_CELLS:
                column += 1
                sheet.put(row, column, self._cell_text(kind - _SHORT_BLANK + 1, body))

    def _cell_text(self, kind: int, cell: bytes) -> str:
        """Return what a cell shows, given its record from its style on."""
        style = self._styles.get(_long(cell, 0) & 0xFFFFFF, self._plain)
        if kind == _Record.SHARED_STRING:
            return style.text(self._strings[_long(cell, 4)])
        if kind in (_Record.STRING, _Record.FORMULA_STRING):
            return style.text(_string(cell, 4)[0])
        if kind == _Record.RICH_STRING:
            return style.text(RichText.of(self._runs(cell, 4)))
        return style.marked(_shown(kind, cell[4:], style.number_format))

    def _take_layout(self, sheet: Sheet, part: str) -> None:
        """Take the hidden columns, the filters, the merged cells and the links of a sheet or of one of its tables."""
        links = self._parts.links(part)
        filtered = (0, 0)
        for kind, body in _records(self._parts, part):
            if kind == _Record.COLUMNS and _short(body, 16) & 0x701 == 1:  # hidden, and in no group
                sheet.hidden_columns.update(range(_long(body, 0), min(_long(body, 4) + 1, MOST_COLUMNS)))
            elif kind == _Record.FILTER:
                filtered = (_long(body, 0), _long(body, 4))
            elif kind == _Record.FILTER_COLUMN:
                sheet.show_filtered(*filtered)
            elif kind == _Record.MERGED:
                sheet.merge(_first_cell(body, 0), CellPlace(row=_long(body, 4), column=_long(body, 12)))
            elif kind == _Record.LINK and _string(body, 16)[0] in links:
                sheet.links[_first_cell(body, 0)] = links[_string(body, 16)[0]].address

    def _take_comments(self, sheet: Sheet, part: str) -> None:
        sheet.comments = xlsx.threaded_comments(self._parts, part)
        threaded = {place for place, _ in sheet.comments}
        place = CellPlace(row=0, column=0)
        for comments in self._parts.linked(part, "comments"):
            for kind, body in _records(self._parts, comments):
                if kind == _Record.COMMENT:
                    place = _first_cell(body, 4)
                elif kind == _Record.COMMENT_TEXT and place not in threaded:
                    sheet.comments.append((place, joined_runs(self._runs(body, 0))))

    def _runs(self, body: bytes, offset: int) -> list[FontRun]:
        """Return the runs of a string, which may be followed by the places where its font changes."""
        text, end = _string(body, offset + 1)
        if not body[offset] & 1:
            return [(None, text)]
        starts = struct.iter_unpack("<HH", body[end + 4 : end + 4 + 4 * _long(body, end)])
        return cut_into_runs(text, [(start, self._fonts.get(font)) for start, font in starts])


def _shown(kind: int, value: bytes, number_format: NumberFormat) -> str:
    """Return a value other than a text as it is displayed, given the type of its record."""
    if kind == _Record.PACKED_NUMBER:
        return number_format.number(_unpacked_number(value[:4]))
    if kind in (_Record.NUMBER, _Record.FORMULA_NUMBER):
        return number_format.number(struct.unpack_from("<d", value)[0])
    if kind in (_Record.BOOLEAN, _Record.FORMULA_BOOLEAN):
        return "TRUE" if value[0] else "FALSE"
    if kind in (_Record.ERROR, _Record.FORMULA_ERROR):
        return error_text(value[0])
    return ""


def _records(parts: ZipPackage, part: str) -> Iterator[tuple[int, bytes]]:
    """Yield the type and the body of each record in a part. A part that is absent has none."""
    if part not in parts:
        return
    with parts.open(part) as stream:
        data = stream.read()
    offset = 0
    while offset < len(data):
        kind, offset = _varint(data, offset)
        size, offset = _varint(data, offset)
        yield kind, data[offset : offset + size]
        offset += size


def _varint(data: bytes, offset: int) -> tuple[int, int]:
    """Return a number of up to four bytes, of which each has seven bits and says if more follow; and where it ends."""
    number = 0
    for height in (0, 7, 14, 21):
        byte = data[offset]
        offset += 1
        number |= (byte & 0x7F) << height
        if byte < 0x80:
            break
    return number, offset


def _short(body: bytes, offset: int) -> int:
    return int.from_bytes(body[offset : offset + 2], "little")


def _long(body: bytes, offset: int) -> int:
    return int.from_bytes(body[offset : offset + 4], "little")


def _string(body: bytes, offset: int) -> tuple[str, int]:
    """Return the string that starts with its length at an offset, and where it ends."""
    length = _long(body, offset)
    end = offset + 4 if length == _NO_STRING else offset + 4 + 2 * length
    return body[offset + 4 : end].decode("utf-16-le", "replace"), end


def _first_cell(body: bytes, offset: int) -> CellPlace:
    """Return the first cell of a range, which is written as its first and last rows and then columns."""
    return CellPlace(row=_long(body, offset), column=_long(body, offset + 8))


def _unpacked_number(packed: bytes) -> float:
    """Return a number that is packed into 30 bits. Of the other two, one says that it is whole, and one a hundredth."""
    number: float = int.from_bytes(packed, "little", signed=True) >> 2
    if not packed[0] & 2:
        [number] = struct.unpack("<d", bytes(4) + bytes([packed[0] & 0xFC]) + packed[1:])
    return number / 100 if packed[0] & 1 else number
