"""OpenDocument's tables, in which a cell or a row may stand for several that are alike."""

from collections.abc import Callable, Iterator

from lorewell.sources.readers.office.blocks import WIDEST_CELL, Block, Cell, Table, has_text, single_line
from lorewell.sources.readers.office.elements import Element, integer, outermost
from lorewell.sources.readers.office.packages import Package

_MOST_ROWS = 2**20  # as in a sheet
_CELL_BYTES = 100  # about what a cell takes when it is written out


def read_table(element: Element, read_cell: Callable[[Element], list[Block]], package: Package) -> Table:
    """Place each cell of a `table` element in its grid. Each place that a merged cell covers has an element too."""
    table = Table(header_rows=len(element.findall("table-header-rows/table-row")))
    rows = list(outermost(element, "table-row"))
    row_index = 0
    for position, row in enumerate(rows):
        contents = [(cell, read_cell(cell)) for cell in row.iterchildren("table-cell", "covered-table-cell")]
        is_filled = any(has_text(blocks) for _, blocks in contents)
        for _ in range(_count(row, "number-rows-repeated", _MOST_ROWS if is_filled else 1)):
            for cell in _placed(contents, row_index, rows_left=len(rows) - position):
                package.count_expansion(_CELL_BYTES + len(single_line(cell.blocks)))
                table.cells.append(cell)
            row_index += 1
    return table


def _placed(contents: list[tuple[Element, list[Block]]], row: int, rows_left: int) -> Iterator[Cell]:
    column = 0
    for element, blocks in contents:
        height = _count(element, "number-rows-spanned", rows_left)
        width = _count(element, "number-columns-spanned", WIDEST_CELL)
        for _ in range(_count(element, "number-columns-repeated", WIDEST_CELL)):
            if element.tag == "table-cell":
                yield Cell(blocks=blocks, row=row, column=column, rows=height, columns=width)
            column += 1


def _count(element: Element, attribute: str, most: int) -> int:
    return min(max(integer(element.get(attribute)), 1), most)
