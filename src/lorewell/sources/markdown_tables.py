"""Writing rows of cells as a Markdown table, for the readers of formats that have tables."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from lorewell.sources.document import join_blocks


@dataclass(frozen=True, kw_only=True)
class TableCell:
    """A cell and its place in a table, counted from 0. A merged cell covers more than one row or column."""

    text: str
    row: int
    column: int
    rows: int = 1
    columns: int = 1


def merged_table(cells: Iterable[TableCell], header_rows: int = 0) -> str:
    """Return cells, of which some may be merged, as a Markdown table.

    A cell that spans rows stands in each of them, so that a row can be read alone. A header of several rows becomes
    one row. `header_rows` is how many the file marks as its header, or 0 if it does not say.
    """
    texts: dict[int, dict[int, str]] = {}
    for cell in cells:
        width = cell.columns if cell.row < header_rows else 1
        for row in range(cell.row, cell.row + cell.rows):
            for column in range(cell.column, cell.column + width):
                texts.setdefault(row, {})[column] = cell.text
    rows = []
    for row in sorted(texts):
        rows.append([texts[row].get(column, "") for column in range(max(texts[row]) + 1)])
    if header_rows > 1 and rows:
        rows = [_joined_header(rows[:header_rows]), *rows[header_rows:]]
    return markdown_table(rows)


def _joined_header(rows: list[list[str]]) -> list[str]:
    """Name each column by the distinct texts that the header's rows have above it."""
    names = []
    for column in range(max(map(len, rows))):
        texts = [_cell_at(cells, column) for cells in rows]
        names.append(" ".join(dict.fromkeys(texts)))
    return names


def markdown_table(rows: Iterable[Iterable[str]]) -> str:
    """Return rows as a Markdown table, without the empty rows and columns.

    A title or note above the header, alone in its row, becomes a paragraph before the table.
    """
    filled_rows = []
    for row in rows:
        cells = [_escaped(text) for text in row]
        if any(cells):
            filled_rows.append(cells)
    if not filled_rows:
        return ""
    header_index = _header_index(filled_rows)
    paragraphs = ["".join(cells) for cells in filled_rows[:header_index]]
    return join_blocks(*paragraphs, _grid(filled_rows[header_index:]))


def _header_index(rows: list[list[str]]) -> int:
    """Return the index of the header row, which is the first to have text in more than one cell."""
    for index, cells in enumerate(rows):
        if len(cells) - cells.count("") > 1:
            if index == 1 and not rows[0][0]:  # the row above is a header whose first column has no name
                return 0
            return index
    return 0


def _grid(rows: list[list[str]]) -> str:
    """Write the lines of a table whose first row is its header, leaving out the columns that have no text."""
    used_columns = set()
    for cells in rows:
        for column, text in enumerate(cells):
            if text:
                used_columns.add(column)
    columns = sorted(used_columns)

    lines = []
    for cells in rows:
        lines.append(_line([_cell_at(cells, column) for column in columns]))
    lines.insert(1, _line(["---"] * len(columns)))
    return "\n".join(lines)


def _cell_at(cells: list[str], column: int) -> str:
    """Return a cell's text, which is empty beyond the end of a short row."""
    return cells[column] if column < len(cells) else ""


def _line(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escaped(text: str) -> str:
    """Put a cell's text on one line, and escape the bars that would end the cell."""
    return " ".join(text.split()).replace("|", "\\|")
