"""Word's tables, whose rows may start late and whose cells may be merged."""

from collections.abc import Callable

from lorewell.sources.readers.office.blocks import WIDEST_CELL, Block, Cell, Table, single_line
from lorewell.sources.readers.office.elements import Element, integer, is_on, outermost, value_at


def read_table(element: Element, read_cell: Callable[[Element], list[Block]]) -> Table:
    """Place each cell of a `tbl` element in its grid. Rows and cells that were deleted are left out."""
    table = Table()
    rows = [row for row in outermost(element, "tr") if row.find("trPr/del") is None]
    cells_above: dict[int, Cell] = {}
    for row_index, row in enumerate(rows):
        if table.header_rows == row_index and is_on(row.find("trPr/tblHeader")):
            table.header_rows += 1
        column = _column_count(value_at(row, "trPr/gridBefore"), least=0)
        cells_here: dict[int, Cell] = {}
        for cell_element in outermost(row, "tc"):
            if cell_element.find("tcPr/cellDel") is not None:
                continue
            width = _column_count(value_at(cell_element, "tcPr/gridSpan"), least=1)
            blocks = [] if _holds_prompt(cell_element) else read_cell(cell_element)
            cell = Cell(blocks=blocks, row=row_index, column=column, columns=width)
            if _continues(cell_element, "vMerge") and column in cells_above:
                cell = _merged(cells_above[column], cell)
                cell.rows += 1
            elif _continues(cell_element, "hMerge") and cells_here:
                cell = _merged(cells_here[max(cells_here)], cell)
                cell.columns = column + width - cell.column
            else:
                table.cells.append(cell)
            cells_here[cell.column] = cell
            column += width
        cells_above = cells_here
    if table.header_rows == len(rows):  # every row is marked to be repeated, which says nothing
        table.header_rows = 0
    return table


def _holds_prompt(cell: Element) -> bool:
    """Say whether a whole cell is a control that nobody has filled in."""
    return is_on(next(iter(cell.xpath("parent::sdtContent/../sdtPr/showingPlcHdr")), None))


def _column_count(value: str, *, least: int) -> int:
    return min(max(integer(value), least), WIDEST_CELL)


def _continues(cell: Element, direction: str) -> bool:
    """Say whether a cell is the continuation of the one above it, or of the one before it."""
    merge = cell.find(f"tcPr/{direction}")
    return merge is not None and merge.get("val") != "restart"


def _merged(first: Cell, continuation: Cell) -> Cell:
    """Give a merged cell any text that its continuation has, unless that is the same text again."""
    if single_line(continuation.blocks) not in ("", single_line(first.blocks)):
        first.blocks.extend(continuation.blocks)
    return first
