"""The XML workbooks of Excel 2003, which many sites still export under the name of an xls file."""

import io
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from lorewell.sources.raised_text import Height
from lorewell.sources.readers.number_formats import date_layouts
from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.sheets.cell_styles import (
    PLAIN_FONT,
    CellFont,
    CellStyle,
    FontRun,
    RichText,
    joined_runs,
)
from lorewell.sources.readers.sheets.sheet import MOST_COLUMNS, CellPlace, Sheet, TextBudget
from lorewell.sources.xml_parsing import attributes, is_true, local_name, streamed

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NAMESPACE = "urn:schemas-microsoft-com:office:spreadsheet"

_HEIGHTS = {"Sup": Height.RAISED, "Sub": Height.LOWERED}
_NAMED_FORMATS = {
    "General Number": "General",
    "General Date": "yyyy-mm-dd h:mm",
    "Short Date": "yyyy-mm-dd",
    "Medium Date": "d-mmm-yy",
    "Long Date": "dddd, mmmm d, yyyy",
    "Short Time": "h:mm",
    "Medium Time": "h:mm AM/PM",
    "Long Time": "h:mm:ss AM/PM",
    "Currency": "#,##0.00",
    "Euro Currency": "€#,##0.00",
    "Fixed": "0.00",
    "Standard": "#,##0.00",
    "Percent": "0.00%",
    "Scientific": "0.00E+00",
    "Yes/No": '"Yes";"Yes";"No"',
    "True/False": '"True";"True";"False"',
    "On/Off": '"On";"On";"Off"',
}


def read_sheets(data: bytes, budget: TextBudget) -> Iterator[Sheet]:
    """Yield a workbook's sheets."""
    styles: dict[str, CellStyle] = {}
    for element in streamed(io.BytesIO(data.lstrip()), "Style", "Worksheet"):
        if local_name(element) == "Worksheet":
            yield _sheet(element, styles, budget)
        else:
            styles[attributes(element).get("ID", "")] = _style(element)


def _style(element: "Element") -> CellStyle:
    properties = {local_name(child): attributes(child) for child in element}
    code = properties.get("NumberFormat", {}).get("Format", "")
    is_struck = is_true(properties.get("Font", {}).get("StrikeThrough"))
    return CellStyle(number_format=NumberFormat(_NAMED_FORMATS.get(code, code)), is_struck=is_struck)


def _sheet(worksheet: "Element", styles: dict[str, CellStyle], budget: TextBudget) -> Sheet:
    visibility = worksheet.findtext("{*}WorksheetOptions/{*}Visible") or ""
    sheet = Sheet(name=attributes(worksheet).get("Name", ""), budget=budget, is_hidden="Hidden" in visibility)
    is_filtered = worksheet.find("{*}AutoFilter/{*}AutoFilterColumn") is not None
    plain = CellStyle()
    for column, _, properties in _numbered(worksheet.iter("{*}Column"), "Span"):
        if is_true(properties.get("Hidden")):
            sheet.hidden_columns.update(range(column, min(column + 1 + int(properties.get("Span", "0")), MOST_COLUMNS)))
    for row, cells, row_properties in _numbered(worksheet.iter("{*}Row"), "Span"):
        if is_true(row_properties.get("Hidden")) and not is_filtered:
            sheet.hidden_rows.add(row)
        for column, cell, properties in _numbered(cells.iterchildren("{*}Cell"), "MergeAcross"):
            style = styles.get(properties.get("StyleID", ""), plain)
            _take_cell(sheet, CellPlace(row=row, column=column), cell, style)
    return sheet


def _numbered(elements: Iterator["Element"], span: str) -> Iterator[tuple[int, "Element", dict[str, str]]]:
    """Yield each row, column or cell with its index and its attributes. `span` says how many more it covers."""
    index = 0
    for element in elements:
        properties = attributes(element)
        index = max(int(properties.get("Index", index + 1)) - 1, 0)
        yield index, element, properties
        index += 1 + int(properties.get(span, "0"))


def _take_cell(sheet: Sheet, place: CellPlace, cell: "Element", style: CellStyle) -> None:
    properties = attributes(cell)
    down = int(properties.get("MergeDown", "0"))
    across = int(properties.get("MergeAcross", "0"))
    if down or across:
        sheet.merge(place, CellPlace(row=place.row + down, column=place.column + across))
    if "HRef" in properties:
        sheet.links[place] = properties["HRef"]
    for comment in cell.iterchildren("{*}Comment"):
        sheet.comments.append((place, joined_runs(_runs(comment))))
    data = cell.find("{*}Data")
    if data is None:
        if "Formula" in properties:
            sheet.unsaved_formulas.append(place)
    elif len(data):
        sheet.put(*place, style.text(RichText.of(list(_runs(data)))))
    else:
        shown = _shown(data.text or "", attributes(data).get("Type", ""), style.number_format)
        sheet.put(*place, style.marked(shown))


def _runs(element: "Element", font: CellFont | None = None) -> Iterator[FontRun]:
    """Yield the runs of a text that is marked up with HTML's tags."""
    yield font, element.text or ""
    for child in element:
        name = local_name(child)
        inner = font or PLAIN_FONT
        inner = replace(inner, height=_HEIGHTS.get(name, inner.height), is_struck=inner.is_struck or name == "S")
        yield from _runs(child, inner)
        yield font, child.tail or ""


def _shown(value: str, kind: str, number_format: NumberFormat) -> str:
    """Return a saved value as it is displayed, given its type."""
    if kind == "Number":
        return number_format.saved_number(value)
    if kind == "Boolean":
        return "TRUE" if is_true(value) else "FALSE"
    if kind == "DateTime" and number_format.is_for_dates:
        days = date_layouts.days_of(value, from_1904=False)
        return value if days is None else number_format.number(days)
    return number_format.text(value)
