"""OpenDocument spreadsheets. Each cell is saved with the text that it shows, so no number format is applied here."""

import re
from collections.abc import Iterator
from typing import IO, TYPE_CHECKING

from lorewell.core.settings import MB, Settings
from lorewell.sources.readers.sheets.number_formats import NumberFormat
from lorewell.sources.readers.sheets.sheet import MOST_COLUMNS, MOST_ROWS, CellPlace, Sheet, TextShift, joined_runs
from lorewell.sources.readers.sheets.workbook_parts import attributes, local_name, streamed

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_DURATION = re.compile(r"PT(\d+)H(\d+)M([\d.]+)S")
_NOT_CELL_TEXT = ("annotation", "frame", "ruby-text")
_LEAST_CELL_BYTES = 3  # the bar and the spaces that follow a cell's text


def read_sheets(content: IO[bytes], settings: Settings) -> Iterator[Sheet]:
    """Yield the sheets in a file's content."""
    reader = _OpenDocumentReader(settings)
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

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._shifts: dict[str, TextShift] = {}
        self._hidden_styles: set[str] = set()
        self._characters = 0
        self._sheet = Sheet(name="")
        self._row = 0
        self._column = 0

    def take_style(self, style: "Element") -> None:
        """Note a style that hides a sheet, or that raises or lowers text."""
        name = attributes(style).get("name", "")
        for child in style:
            properties = attributes(child)
            if local_name(child) == "table-properties" and properties.get("display") == "false":
                self._hidden_styles.add(name)
            position = properties.get("text-position", "0").partition(" ")[0]
            if position.startswith(("sub", "-")):
                self._shifts[name] = TextShift.LOWERED
            elif position.strip("0.%"):
                self._shifts[name] = TextShift.RAISED

    def take_columns(self, columns: "Element") -> None:
        end = min(self._column + int(attributes(columns).get("number-columns-repeated", "1")), MOST_COLUMNS)
        if _is_hidden(columns):
            self._sheet.hidden_columns.update(range(self._column, end))
        self._column = end

    def take_row(self, row: "Element") -> None:
        """Take a row, which may stand for many that are alike."""
        first = self._row
        self._row += int(attributes(row).get("number-rows-repeated", "1"))
        numbers = range(first, min(self._row, max(first + 1, MOST_ROWS)))
        texts = {}
        column = 0
        for cell in row:
            properties = attributes(cell)
            end = min(column + int(properties.get("number-columns-repeated", "1")), MOST_COLUMNS)
            if local_name(cell) == "table-cell":
                text = self._take_cell(cell, properties, CellPlace(row=first, column=column))
                if text:
                    self._characters += (len(text) + _LEAST_CELL_BYTES) * (end - column) * len(numbers)
                    texts.update(dict.fromkeys(range(column, end), text))
            column = end
        if not texts:
            return
        self._settings.enforce("max_text_mb", self._characters / MB, "its text")
        for number in numbers:
            self._sheet.texts[number] = dict(texts)
        if _is_hidden(row):
            self._sheet.hidden_rows.update(numbers)

    def take_drawing(self, drawing: "Element") -> None:
        """Take the paragraphs of text boxes and shapes."""
        for paragraph in drawing.iter("{*}p", "{*}h"):
            self._sheet.drawn_texts.append(joined_runs(self._runs(paragraph, TextShift.NONE)))

    def finish_sheet(self, table: "Element") -> Sheet:
        """Return the sheet that has been filled, and start the next."""
        sheet = self._sheet
        properties = attributes(table)
        sheet.name = properties.get("name", "")
        sheet.is_hidden = properties.get("style-name") in self._hidden_styles
        self._sheet = Sheet(name="")
        self._row = 0
        self._column = 0
        return sheet

    def _take_cell(self, cell: "Element", properties: dict[str, str], place: CellPlace) -> str:
        """Return a cell's text, and take its span, its link, its comment and what is drawn on it."""
        rows = int(properties.get("number-rows-spanned", "1"))
        columns = int(properties.get("number-columns-spanned", "1"))
        if rows > 1 or columns > 1:
            self._sheet.merge(place, CellPlace(row=place.row + rows - 1, column=place.column + columns - 1))

        paragraphs = []
        for child in cell:
            name = local_name(child)
            if name in ("p", "h"):
                paragraphs.append(self._cell_paragraph(child, place))
            elif name == "annotation":
                lines = [joined_runs(self._runs(line, TextShift.NONE)) for line in child.iter("{*}p")]
                self._sheet.comments.append((place, "\n".join(lines)))
            else:
                self.take_drawing(child)
        if paragraphs:
            return "\n".join(paragraphs)
        value = _value_text(properties)
        if not value and "formula" in properties and "string-value" not in properties:
            self._sheet.unsaved_formulas.append(place)
        return value

    def _cell_paragraph(self, paragraph: "Element", place: CellPlace) -> str:
        if not len(paragraph):
            return paragraph.text or ""
        for link in paragraph.iter("{*}a"):
            self._sheet.links.setdefault(place, attributes(link).get("href", ""))
        return joined_runs(self._runs(paragraph, TextShift.NONE))

    def _runs(self, element: "Element", shift: TextShift) -> Iterator[tuple[TextShift, str]]:
        """Yield the text in a paragraph or in a part of one."""
        yield shift, element.text or ""
        for child in element:
            name = local_name(child)
            if name in ("s", "tab", "line-break"):
                yield shift, " "
            elif name not in _NOT_CELL_TEXT:
                yield from self._runs(child, self._shifts.get(attributes(child).get("style-name", ""), shift))
            yield shift, child.tail or ""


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
