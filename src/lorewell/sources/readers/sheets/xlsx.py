"""Excel's XML workbooks: xlsx and its kin. A sheet is read row by row, so that a long one takes little memory."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewell.sources.raised_text import Height
from lorewell.sources.readers.number_formats import date_layouts
from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.sheets import drawings
from lorewell.sources.readers.sheets.cell_styles import CellFont, CellStyle, FontRun, RichText, joined_runs
from lorewell.sources.readers.sheets.sheet import MOST_COLUMNS, CellPlace, Sheet, TextBudget, column_index, corners
from lorewell.sources.xml_parsing import attributes, is_true, local_name
from lorewell.sources.zip_packages import ZipPackage

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_HEIGHTS = {"superscript": Height.RAISED, "subscript": Height.LOWERED}


def read_sheets(parts: ZipPackage, workbook: str, budget: TextBudget) -> Iterator[Sheet]:
    """Yield the sheets of the workbook in a part. A hidden one comes without its cells."""
    found: dict[str, list[dict[str, str]]] = {"workbookPr": [], "calcPr": [], "sheet": []}
    for element in parts.elements(workbook, *found):
        found[local_name(element)].append(attributes(element))
    from_1904 = any(is_true(properties.get("date1904")) for properties in found["workbookPr"])
    is_uncalculated = any(is_true(properties.get("fullCalcOnLoad")) for properties in found["calcPr"])

    strings = [RichText.of(_runs(item)) for item in parts.elements(parts.beside(workbook, "sharedStrings"), "si")]
    plain = CellStyle(number_format=NumberFormat(from_1904=from_1904))
    styles = _cell_styles(parts, parts.beside(workbook, "styles"), from_1904)
    links = parts.links(workbook)
    for entry in found["sheet"]:
        name = _unescaped(entry.get("name", ""))
        sheet = Sheet(name=name, budget=budget, is_hidden=entry.get("state", "visible") != "visible")
        link = links.get(entry.get("id", ""))
        if not sheet.is_hidden:
            part = link.part if link else f"xl/worksheets/sheet{entry.get('sheetId')}.xml"
            reader = _XmlSheetReader(sheet, strings, styles, plain)
            reader.read(parts, part)
            if is_uncalculated:
                reader.take_zeros_for_stand_ins()
        yield sheet


def threaded_comments(parts: ZipPackage, sheet_part: str) -> list[tuple[CellPlace, str]]:
    """Return a sheet's comments of the newer kind, each followed by its replies."""
    comments = []
    for part in parts.linked(sheet_part, "threadedComment"):
        for comment in parts.elements(part, "threadedComment"):
            comments.append((corners(comment.get("ref", ""))[0], comment.findtext("{*}text") or ""))
    return comments


class _XmlSheetReader:
    """Fills one sheet from its XML."""

    def __init__(
        self, sheet: Sheet, strings: list[RichText | str], styles: dict[str, CellStyle], plain: CellStyle
    ) -> None:
        self._sheet = sheet
        self._strings = strings
        self._styles = styles
        self._plain = plain
        self._row = -1
        self._zero_formulas: list[CellPlace] = []
        self._has_calculated_formula = False

    def read(self, parts: ZipPackage, part: str) -> None:
        """Read the sheet's own part, and those of its tables, comments and drawings."""
        parts.open(part).close()  # a sheet that is missing is an error, and not an empty one
        links = parts.links(part)
        for element in parts.elements(part, "row", "col", "mergeCell", "hyperlink", "autoFilter"):
            name = local_name(element)
            if name == "row":
                self._take_row(element)
            elif name == "col":
                self._take_columns(element)
            elif name == "mergeCell":
                self._sheet.merge(*corners(element.get("ref", "")))
            elif name == "autoFilter":
                self._take_filter(element)
            elif attributes(element).get("id") in links:
                self._sheet.links[corners(element.get("ref", ""))[0]] = links[attributes(element)["id"]].address
        for table in parts.linked(part, "table"):
            for element in parts.elements(table, "autoFilter"):
                self._take_filter(element)
        self._take_comments(parts, part)
        self._sheet.drawn_texts = drawings.drawn_texts(parts, part)

    def take_zeros_for_stand_ins(self) -> None:
        """Empty the formulas' cells if all of them hold 0, which some libraries write for Excel to replace.

        Beside formulas that have values, a stand-in looks just like a true 0, so it stays and is only reported.
        """
        if self._has_calculated_formula:
            self._sheet.doubtful_zeros = self._zero_formulas
            return
        for place in self._zero_formulas:
            self._sheet.texts.get(place.row, {}).pop(place.column, None)
        self._sheet.unsaved_formulas.extend(self._zero_formulas)

    def _take_row(self, row: "Element") -> None:
        self._row = int(row.get("r") or self._row + 2) - 1
        if _is_hidden(row):
            self._sheet.hidden_rows.add(self._row)
        column = -1
        for cell in row.iterchildren("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index(letters[:3]) if letters else column + 1
            if len(cell):
                self._sheet.put(self._row, column, self._cell_text(cell, column))

    def _cell_text(self, cell: "Element", column: int) -> str:
        """Return what a cell shows, and take note of it if it is a formula."""
        kind = cell.get("t", "n")
        value = None
        inline = None
        is_formula = False
        for child in cell:
            name = local_name(child)
            if name == "v" and value is None:
                value = child.text or ""
            elif name == "is":
                inline = RichText.of(_runs(child))
            elif name == "f":
                is_formula = True
        style = self._styles.get(cell.get("s", "0"), self._plain)
        if inline is not None:
            return style.text(inline)
        if is_formula:
            self._note_formula(CellPlace(row=self._row, column=column), value, kind)
        if not value:
            return ""
        if kind == "s":
            return style.text(self._strings[int(value)])
        return style.marked(_shown(value, kind, style.number_format))

    def _note_formula(self, place: CellPlace, value: str | None, kind: str) -> None:
        if value is None or (value == "" and kind == "n"):
            self._sheet.unsaved_formulas.append(place)
        elif value == "0" and kind == "n":
            self._zero_formulas.append(place)
        else:
            self._has_calculated_formula = True

    def _take_columns(self, columns: "Element") -> None:
        if _is_hidden(columns):
            last = min(int(columns.get("max", "0")), MOST_COLUMNS)
            self._sheet.hidden_columns.update(range(max(int(columns.get("min", "1")) - 1, 0), last))

    def _take_filter(self, element: "Element") -> None:
        """Show the rows of a filter that is in use. One with no criterion has hidden none of them."""
        if element.find("{*}filterColumn") is not None:
            first, last = corners(element.get("ref", ""))
            is_header_only = first.row == last.row
            self._sheet.show_filtered(first.row, self._row if is_header_only else last.row)

    def _take_comments(self, parts: ZipPackage, part: str) -> None:
        """Take the threads, and the plain comments. A thread has one of those too, for older versions of Excel."""
        self._sheet.comments = threaded_comments(parts, part)
        threaded = {place for place, _ in self._sheet.comments}
        for comments in parts.linked(part, "comments"):
            for comment in parts.elements(comments, "comment"):
                place = corners(comment.get("ref", ""))[0]
                text = comment.find("{*}text")
                if text is not None and place not in threaded:
                    self._sheet.comments.append((place, joined_runs(_runs(text))))


def _shown(value: str, kind: str, number_format: NumberFormat) -> str:
    """Return a value that is saved in its cell as it is displayed, given the cell's type."""
    if kind == "n":
        return number_format.saved_number(value)
    if kind == "b":
        return "TRUE" if is_true(value.strip()) else "FALSE"
    if kind == "d":
        days = date_layouts.days_of(value, from_1904=number_format.from_1904)
        return number_format.number(days) if days is not None and number_format.is_for_dates else value
    if kind == "e":
        return value
    return number_format.text(_unescaped(value))


def _cell_styles(parts: ZipPackage, part: str, from_1904: bool) -> dict[str, CellStyle]:
    """Return each cell style, by its index as the cells write that."""
    codes = {}
    fonts = []
    entries: list[dict[str, str]] = []
    for element in parts.elements(part, "numFmts", "fonts", "cellXfs"):
        for code in element.iterchildren("{*}numFmt"):
            codes[int(code.get("numFmtId", "0"))] = code.get("formatCode", "")
        if local_name(element) == "fonts":
            fonts = [_font(font) for font in element]
        entries.extend(attributes(entry) for entry in element.iterchildren("{*}xf"))

    struck_fonts = {str(index) for index, font in enumerate(fonts) if font.is_struck}
    formats: dict[int, NumberFormat] = {}
    styles = {}
    for index, entry in enumerate(entries):
        number = int(entry.get("numFmtId") or "0")
        if number not in formats:
            formats[number] = NumberFormat.numbered(number, codes, from_1904=from_1904)
        styles[str(index)] = CellStyle(number_format=formats[number], is_struck=entry.get("fontId") in struck_fonts)
    return styles


def _font(properties: "Element") -> CellFont:
    """Read a font of the workbook, or that of a run."""
    strike = properties.find("{*}strike")
    alignment = properties.find("{*}vertAlign")
    position = "" if alignment is None else alignment.get("val", "")
    is_struck = strike is not None and is_true(strike.get("val", "1"))
    return CellFont(height=_HEIGHTS.get(position, Height.NORMAL), is_struck=is_struck)


def _is_hidden(row_or_columns: "Element") -> bool:
    """Say whether a row or a column is hidden, and not just in a group that is folded."""
    return is_true(row_or_columns.get("hidden")) and row_or_columns.get("outlineLevel", "0") == "0"


def _runs(item: "Element") -> list[FontRun]:
    """Return a string's runs, without the phonetic guide that Japanese ones have."""
    runs: list[FontRun] = []
    for child in item.iterchildren("{*}t", "{*}r"):
        if local_name(child) == "t":
            runs.append((None, _unescaped(child.text or "")))
            continue
        properties = child.find("{*}rPr")
        font = None if properties is None else _font(properties)
        runs.append((font, _unescaped(child.findtext("{*}t") or "")))
    return runs


def _unescaped(text: str) -> str:
    """Spell out the characters that XML cannot hold, which Excel writes as `_x000D_`."""
    if "_x" not in text:
        return text
    text = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
