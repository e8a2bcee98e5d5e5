"""Reading an xls file that has faults. anydoc passes over those that stop xlrd, but gives less of each sheet."""

from typing import TYPE_CHECKING

from lorewell.sources.document import UnreadableError
from lorewell.sources.readers.sheets.sheet import CellPlace, Sheet, TextBudget

if TYPE_CHECKING:
    from anydoc import Block, Table

WARNING = "it has faults, so only the cells that are shown are read, with dates as 2031-03-01; save it again as xlsx"


def read_sheets(data: bytes, budget: TextBudget) -> list[Sheet]:
    """Return the sheets that are shown and have any text."""
    import anydoc

    try:
        blocks = anydoc.to_document(data, "xlsx").blocks
    except anydoc.ConvertError as error:
        raise UnreadableError("it is damaged, or not a workbook; open it and save it again as xlsx") from error
    sheets = []
    name = "Sheet"  # anydoc names the sheets only if there are several
    for block in blocks:
        if block.table is None:
            name = _text(block)
        else:
            sheets.append(_sheet(name, block.table, budget))
    return sheets


def _sheet(name: str, table: "Table", budget: TextBudget) -> Sheet:
    sheet = Sheet(name=name, budget=budget)
    for row, slots in enumerate(table.grid):
        for column, slot in enumerate(slots):
            cell = slot.cell
            if cell is None:
                continue
            sheet.put(row, column, "\n".join(map(_text, cell.blocks)))
            if cell.row_span > 1 or cell.col_span > 1:
                last = CellPlace(row=row + cell.row_span - 1, column=column + cell.col_span - 1)
                sheet.merge(CellPlace(row=row, column=column), last)
    return sheet


def _text(block: "Block") -> str:
    return "".join(inline.text or "\n" for inline in block.content or [])
