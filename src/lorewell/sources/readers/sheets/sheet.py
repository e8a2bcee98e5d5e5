"""One sheet of a workbook, as the reader for any of the formats gives it."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from lorewell.core.settings import MB, Settings
from lorewell.sources.markdown_tables import TableCell
from lorewell.text import numerals

MOST_ROWS = 1_048_576
MOST_COLUMNS = 16_384

_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?(\d{1,7})")


class CellPlace(NamedTuple):
    """A cell's row and column, counted from 0."""

    row: int
    column: int

    @property
    def name(self) -> str:
        """What a spreadsheet calls the cell, such as B3."""
        letters = numerals.column_letters(self.column + 1).upper()
        return f"{letters}{self.row + 1}"


class TextBudget:
    """Counts a workbook's text as it is read. A small file can stand for far more text than memory holds."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._characters = 0

    def spend(self, characters: int) -> None:
        """Count more text, and refuse the workbook if that takes it over the limit."""
        self._characters += characters
        self._settings.enforce("max_text_mb", self._characters / MB, "its text")


@dataclass(kw_only=True)
class Sheet:
    """What a sheet shows, and what it hides. Rows and columns are counted from 0."""

    name: str
    budget: TextBudget
    """Shared by all the sheets of a workbook."""
    is_hidden: bool = False
    texts: dict[int, dict[int, str]] = field(default_factory=dict)
    """The cells as they are displayed, by row and then by column."""
    merged: list[TableCell] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    """Without those that a filter or a folded group hides, since they are a click away. The same goes for columns."""
    hidden_columns: set[int] = field(default_factory=set)
    links: dict[CellPlace, str] = field(default_factory=dict)
    comments: list[tuple[CellPlace, str]] = field(default_factory=list)
    drawn_texts: list[str] = field(default_factory=list)
    """The paragraphs of text boxes, shapes and charts' titles."""
    unsaved_formulas: list[CellPlace] = field(default_factory=list)
    """The cells whose formulas were never worked out, so that the file has no value for them."""
    doubtful_zeros: list[CellPlace] = field(default_factory=list)
    """The cells whose formulas are saved as 0, which may be their value or may only stand in for it."""

    def put(self, row: int, column: int, text: str) -> None:
        """Give a cell its text, unless that is empty."""
        if text:
            self.budget.spend(len(text))
            self.texts.setdefault(row, {})[column] = text

    def merge(self, first: CellPlace, last: CellPlace) -> None:
        """Note that the cells from one corner to the other are merged."""
        rows = last.row - first.row + 1
        columns = last.column - first.column + 1
        self.merged.append(TableCell(text="", row=first.row, column=first.column, rows=rows, columns=columns))

    def show_filtered(self, first_row: int, last_row: int) -> None:
        """Take the rows in a filter's range for shown."""
        self.hidden_rows = {row for row in self.hidden_rows if not first_row <= row <= last_row}


def corners(reference: str) -> tuple[CellPlace, CellPlace]:
    """Return the first and the last cell of a range such as B3:D5, or of a single cell. Anything else stands for A1."""
    places = []
    for letters, digits in _REFERENCE.findall(reference):
        places.append(CellPlace(row=int(digits) - 1, column=column_index(letters)))
    if not places:
        places.append(CellPlace(row=0, column=0))
    return places[0], places[-1]


@cache
def column_index(letters: str) -> int:
    """Return the index of the column with these letters: 0 for A, and 26 for AA."""
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def error_text(code: int) -> str:
    """Return what a cell shows for an error, which the binary formats save as a number."""
    return _ERRORS.get(code, "#N/A")
