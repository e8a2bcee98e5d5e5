"""OpenDocument spreadsheets. Each cell is saved with the text that it shows, so no number format is applied here."""

import re
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from lorewell.sources.raised_text import Height
from lorewell.sources.readers import opendocument_text
from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.sources.readers.sheets.cell_styles import PLAIN_FONT, CellFont, FontRun, joined_runs
from lorewell.sources.readers.sheets.sheet import MOST_COLUMNS, MOST_ROWS, CellPlace, Sheet, TextBudget
from lorewell.sources.xml_parsing import attributes, local_name, streamed

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_NOT_CELL_TEXT = ("annotation", "frame", "ruby-text")
_STRUCK_FONT = CellFont(is_struck=True)
_LEAST_CELL_BYTES = 3  # the bar and the spaces that follow a cell's text


def read_sheets(content: IO[bytes], budget: TextBudget) -> Iterator[Sheet]:
    """Yield the sheets in a file's content."""
    reader = _OpenDocumentReader(budget)
    for element in streamed(content, "style", "table-column", "table-row", "shapes", "table"):
        name = local_name(element)
        if name == "style":
            reader.take_style(element)
        elif next(element.iterancestors("{*}frame"), None) is not None:  # the table of an embedded chart
            continue
        elif name == "table-row":
            reader.take_row(element)
        elif name == "table-column":
            reader.take_columns(element)
        elif name == "shapes":
            reader.take_drawing(element)
        else:
            yield reader.finish_sheet(element)


class _OpenDocumentReader:
    """Fills one sheet after another, from their elements in the order of the file."""

    def __init__(self, budget: TextBudget) -> None:
        self._budget = budget
        self._heights: dict[str, Height] = {}
        self._hidden_styles: set[str] = set()
        self._is_struck: dict[str, bool] = {}
        self._struck_columns: set[int] = set()
        self._sheet = Sheet(name="", budget=self._budget)
        self._row = 0
        self._column = 0

    def take_style(self, style: "Element") -> None:
        """Note a style that hides a sheet, or that raises, lowers or strikes out text."""
        name = attributes(style).get("name", "")
        parent = attributes(style).get("parent-style-name", "")
        if parent in self._is_struck:
            self._is_struck[name] = self._is_struck[parent]
        for child in style:
            properties = attributes(child)
            if local_name(child) == "table-properties" and properties.get("display") == "false":
                self._hidden_styles.add(name)
            is_struck = opendocument_text.strikes_out(properties)
            if is_struck is not None:
                self._is_struck[name] = is_struck
            if "text-position" in properties:
                self._heights[name] = opendocument_text.height_at(properties["text-position"])

    def take_columns(self, columns: "Element") -> None:
        end = min(self._column + int(attributes(columns).get("number-columns-repeated", "1")), MOST_COLUMNS)
        if _is_hidden(columns):
            self._sheet.hidden_columns.update(range(self._column, end))
        if self._is_struck.get(attributes(columns).get("default-cell-style-name", "")):
            self._struck_columns.update(range(self._column, end))
        self._column = end

    def take_row(self, row: "Element") -> None:
        """Take a row, which may stand for many that are alike."""
        first = self._row
        self._row += int(attributes(row).get("number-rows-repeated", "1"))
        numbers = range(first, min(self._row, max(first + 1, MOST_ROWS)))
        row_style = attributes(row).get("default-cell-style-name")
        texts = {}
        column = 0
        for cell in row:
            properties = attributes(cell)
            end = min(column + int(properties.get("number-columns-repeated", "1")), MOST_COLUMNS)
            if local_name(cell) == "table-cell":
                font = self._cell_font(properties.get("style-name") or row_style, column)
                text = self._take_cell(cell, properties, CellPlace(row=first, column=column), font)
                if text:
                    self._budget.spend((len(text) + _LEAST_CELL_BYTES) * (end - column) * len(numbers))
                    texts.update(dict.fromkeys(range(column, end), text))
            column = end
        if not texts:
            return
        for number in numbers:
            self._sheet.texts[number] = dict(texts)
        if _is_hidden(row):
            self._sheet.hidden_rows.update(numbers)

    def take_drawing(self, drawing: "Element") -> None:
        """Take the paragraphs of text boxes and shapes."""
        for paragraph in drawing.iter("{*}p", "{*}h"):
            self._sheet.drawn_texts.append(joined_runs(self._runs(paragraph, PLAIN_FONT)))

    def finish_sheet(self, table: "Element") -> Sheet:
        """Return the sheet that has been filled, and start the next."""
        sheet = self._sheet
        properties = attributes(table)
        sheet.name = properties.get("name", "")
        sheet.is_hidden = properties.get("style-name") in self._hidden_styles
        self._sheet = Sheet(name="", budget=self._budget)
        self._row = 0
        self._column = 0
        self._struck_columns = set()
        return sheet

    def _cell_font(self, style: str | None, column: int) -> CellFont:
        """Return the font of a cell. One that has no style has its column's."""
        is_struck = self._is_struck.get(style, False) if style else column in self._struck_columns
        return _STRUCK_FONT if is_struck else PLAIN_FONT

    def _take_cell(self, cell: "Element", properties: dict[str, str], place: CellPlace, font: CellFont) -> str:
        """Return a cell's text, and take its span, its link, its comment and what is drawn on it."""
        rows = int(properties.get("number-rows-spanned", "1"))
        columns = int(properties.get("number-columns-spanned", "1"))
        if rows > 1 or columns > 1:
            self._sheet.merge(place, CellPlace(row=place.row + rows - 1, column=place.column + columns - 1))

        paragraphs = []
        for child in cell:
            name = local_name(child)
            if name in ("p", "h"):
                paragraphs.append(self._cell_paragraph(child, place, font))
            elif name == "annotation":
                lines = [joined_runs(self._runs(line, PLAIN_FONT)) for line in child.iter("{*}p")]
                self._sheet.comments.append((place, "\n".join(lines)))
            else:
                self.take_drawing(child)
        if paragraphs:
            return "\n".join(paragraphs)
        value = _value_text(properties)
        if not value and "formula" in properties and "string-value" not in properties:
            self._sheet.unsaved_formulas.append(place)
        return joined_runs([(font, value)])

    def _cell_paragraph(self, paragraph: "Element", place: CellPlace, font: CellFont) -> str:
        if not len(paragraph) and not font.is_struck:
            return paragraph.text or ""
        for link in paragraph.iter("{*}a"):
            self._sheet.links.setdefault(place, attributes(link).get("href", ""))
        return joined_runs(self._runs(paragraph, font))

    def _runs(self, element: "Element", font: CellFont) -> Iterator[FontRun]:
        """Yield the text in a paragraph or in a part of one."""
        yield font, element.text or ""
        for child in element:
            name = local_name(child)
            if name == "line-break":
                yield font, "\n"
            elif name in ("s", "tab"):
                yield font, " "
            elif name not in _NOT_CELL_TEXT:
                style = attributes(child).get("style-name", "")
                height = self._heights.get(style, font.height)
                is_struck = self._is_struck.get(style, font.is_struck)
                yield from self._runs(child, CellFont(height=height, is_struck=is_struck))
            yield font, child.tail or ""


def _is_hidden(row_or_columns: "Element") -> bool:
    """Say whether a row or a column is hidden, and not just filtered out or in a group that is folded."""
    if attributes(row_or_columns).get("visibility") != "collapse":
        return False
    groups = row_or_columns.iterancestors("{*}table-row-group", "{*}table-column-group")
    return next(groups, None) is None


def _value_text(properties: dict[str, str]) -> str:
    """Show the value of a cell that a program saved without its text."""
    if "value" in properties:
        number = NumberFormat().saved_number(properties["value"])
        if properties.get("value-type") == "percentage":
            return NumberFormat().number(100 * float(properties["value"])) + "%"
        return f"{number} {properties.get('currency', '')}".strip()
    if "date-value" in properties:
        return properties["date-value"].removesuffix("T00:00:00").replace("T", " ")
    if "time-value" in properties:
        return _DURATION.sub(r"\1:\2:\3", properties["time-value"])
    return properties.get("string-value") or properties.get("boolean-value", "").upper()
