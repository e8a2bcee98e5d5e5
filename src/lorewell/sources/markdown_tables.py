"""Writing rows of cells as a Markdown table, for the readers of formats that have tables."""

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lorewell.sources import table_headers, table_starts
from lorewell.sources.document import UnreadableError, join_blocks
from lorewell.sources.table_rows import TableRow
from lorewell.text import markdown_writing
from lorewell.text.unseen_characters import without_unseen

_BREAK_BETWEEN_NUMBERS = re.compile(r"(?<=\d)\n(?=[-+−]?[.,]?\d)")
_MOST_CELLS = 20_000_000  # counting the empty ones between those with text
_MOST_REPEATED = 5_000_000  # characters; beyond that, a cell that spans rows stands only in its first

# How far a sheet is tried for tables side by side. Each try lays it out again.
_MOST_ROWS_BESIDE = 2000
_MOST_GAPS = 8

_Texts = Mapping[int, Mapping[int, str]]


@dataclass(frozen=True, kw_only=True)
class TableCell:
    """A cell and its place in a table, counted from 0. A merged cell covers more than one row or column."""

    text: str
    row: int
    column: int
    rows: int = 1
    columns: int = 1


def markdown_table(rows: Iterable[Iterable[str]]) -> str:
    """Return rows as a Markdown table, without the empty rows and columns.

    A title or note above the header, alone in its row, becomes a paragraph before the table. A header of several rows
    becomes one row.
    """
    texts = {number: dict(enumerate(row)) for number, row in enumerate(rows)}
    return _table(list(_laid_out(texts, []).values()))


def merged_table(cells: Iterable[TableCell], header_rows: int = 0) -> str:
    """Return cells, of which some may be merged, as a Markdown table.

    A cell that spans rows stands in each of them, so that a row can be read alone. A header of several rows becomes
    one row. `header_rows` is how many the file marks as its header, or 0 if it does not say.
    """
    texts: dict[int, dict[int, str]] = {}
    merged = []
    for cell in cells:
        texts.setdefault(cell.row, {})[cell.column] = cell.text
        if cell.rows > 1 or cell.columns > 1:
            merged.append(cell)
    rows = _laid_out(texts, merged)
    marked = sum(1 for number in rows if number < header_rows)
    if not marked:
        return _table(list(rows.values()))
    return _table_with_marked_header(list(rows.values()), marked)


def sheet_tables(texts: _Texts, merged: Sequence[TableCell] = ()) -> str:
    """Return a sheet's texts, given by row and then by column, as Markdown tables.

    A new header starts a new table, below empty rows or beside an empty column. The texts of `merged` are not used,
    only their places.
    """
    return join_blocks(*(_stacked_tables(part, merged) for part in _side_by_side(texts, merged)))


def joined_lines(text: str) -> str:
    """Put a text on one line. A semicolon keeps a number apart from one on the next line, so 12 and 500 stay two."""
    if not text.isprintable():  # most cells have no line break, and nothing unseen
        lines = [line.strip() for line in without_unseen(text).splitlines()]
        text = _BREAK_BETWEEN_NUMBERS.sub("; ", "\n".join(filter(None, lines)))
    return " ".join(text.split())


def as_paragraph(text: str) -> str:
    """Put text that stands beside a table on one line, which Markdown takes for no heading and no code."""
    return markdown_writing.escaped(joined_lines(text))


def _side_by_side(texts: _Texts, merged: Sequence[TableCell]) -> list[_Texts]:
    """Cut a sheet at the empty columns that have a table on each side. Others are only spacing within a table."""
    if len(texts) > _MOST_ROWS_BESIDE:
        return [texts]
    columns = sorted({column for cells in texts.values() for column, text in cells.items() if text.strip()})
    gaps = [right for left, right in pairwise(columns) if right > left + 1]
    parts = []
    for gap, next_gap in pairwise([*gaps[:_MOST_GAPS], sys.maxsize]):
        left = _between(texts, 0, gap)
        right = _between(texts, gap, next_gap)
        if _are_separate(_laid_out(left, merged), _laid_out(right, merged)):
            parts.append(left)
            texts = _between(texts, gap, sys.maxsize)
    return [*parts, texts]


def _between(texts: _Texts, first: int, end: int) -> _Texts:
    part = {}
    for number, cells in texts.items():
        part[number] = {column: text for column, text in cells.items() if first <= column < end}
    return part


def _are_separate(left: Mapping[int, TableRow], right: Mapping[int, TableRow]) -> bool:
    """Say whether two sides are whole tables whose rows do not belong together: they end apart, or have titles."""
    sides = [list(left.values()), list(right.values())]
    if not all(table_starts.has_labels_and_numbers(side) for side in sides):
        return False
    last = max(right)
    if last > max(left) or all(table_starts.count_titles(side) for side in sides):
        return True
    further = [row for number, row in left.items() if number > last and len(row.filled) > 1]
    return len(further) > 1  # one may be the total of a single table


def _stacked_tables(texts: _Texts, merged: Sequence[TableCell]) -> str:
    """Write the tables that stand one below another."""
    rows = _laid_out(texts, merged)
    runs: list[list[TableRow]] = []
    for number, row in rows.items():
        if number - 1 not in rows:
            runs.append([])
        runs[-1].append(row)

    tables = [list(run) for run in runs[:1]]
    for earlier, run in pairwise(runs):
        is_lone_header = len(tables[-1]) == 1 and len(earlier[0].filled) > 2 and len(run[0].filled) > 1
        if not is_lone_header and table_starts.starts_table(run):
            tables.append([])
        tables[-1].extend(run)
    if len(tables) > 1:
        return join_blocks(*map(_text_or_table, tables))
    return join_blocks(*map(_table, tables))


def _laid_out(texts: _Texts, merged: Iterable[TableCell]) -> dict[int, TableRow]:
    """Return the rows that have text, in order and by their numbers, with only the columns that have text."""
    filled: dict[int, dict[int, str]] = {}
    used_columns: set[int] = set()
    for number in sorted(texts):
        cells = {column: joined_lines(text) for column, text in texts[number].items() if text.strip()}
        if cells:
            filled[number] = cells
            used_columns.update(cells)
    columns = sorted(used_columns)
    if len(filled) * len(columns) > _MOST_CELLS:
        raise UnreadableError(
            f"a table has {len(filled):,} rows by {len(columns):,} columns, over the limit of {_MOST_CELLS:,} cells; "
            "split it"
        )

    numbers = list(filled)
    widths: dict[int, dict[int, int]] = {}
    carried: dict[int, set[int]] = {}
    repeated = 0
    for cell in merged:
        text = filled.get(cell.row, {}).get(cell.column)
        start = bisect_left(columns, cell.column)
        if text is None or start in carried.get(cell.row, ()):
            continue
        width = bisect_left(columns, cell.column + cell.columns) - start
        if width > 1:
            widths.setdefault(cell.row, {})[start] = width
        below = numbers[bisect_left(numbers, cell.row + 1) : bisect_left(numbers, cell.row + cell.rows)]
        repeated += len(text) * len(below)
        if repeated > _MOST_REPEATED:
            continue
        for number in below:
            if cell.column not in filled[number]:
                filled[number][cell.column] = text
                carried.setdefault(number, set()).add(start)

    rows = {}
    for number in numbers:
        cells = filled.pop(number)
        line = [cells.get(column, "") for column in columns]
        rows[number] = TableRow(texts=line, widths=widths.get(number, {}), carried=carried.get(number, frozenset()))
    return rows


def _text_or_table(rows: list[TableRow]) -> str:
    """Write one of a sheet's several tables, or the titles and notes that stand before them."""
    if table_starts.are_notes(rows):
        return join_blocks(*map(_paragraph, rows))
    return _table(rows)


def _table(rows: list[TableRow]) -> str:
    """Write rows as their titles and a table, working out which are which."""
    if not rows:
        return ""
    titles = table_starts.count_titles(rows)
    below = rows[titles:]
    return join_blocks(*map(_paragraph, rows[:titles]), _grid(below, table_headers.count_header_rows(below)))


def _table_with_marked_header(rows: list[TableRow], marked: int) -> str:
    """Write rows of which the first are marked as the header. One that is a single cell over all columns is a title."""
    titles = 0
    while titles < marked - 1 and rows[titles].widths.get(0) == len(rows[titles].texts):
        titles += 1
    below = rows[titles:]
    header_rows = marked - titles
    if header_rows < len(below) and below[header_rows].carried:  # the mark stops inside a merged cell
        header_rows = max(header_rows, table_headers.count_header_rows(below))
    return join_blocks(*map(_paragraph, rows[:titles]), _grid(below, header_rows))


def _paragraph(row: TableRow) -> str:
    return as_paragraph(" | ".join(filter(None, row.texts)))


def _grid(rows: list[TableRow], header_rows: int) -> str:
    """Write the lines of a table, leaving out the columns that have no text."""
    names = table_headers.column_names(rows[:header_rows])
    if header_rows == 1 and len(rows[0].filled) == 1:  # a name over all columns is no use in each
        names = rows[0].texts
    columns = [column for column in range(len(names)) if any(row.texts[column] for row in rows)]

    lines = [_line([names[column] for column in columns]), _line(["---"] * len(columns))]
    for row in rows[header_rows:]:
        lines.append(_line([row.texts[column] for column in columns]))
    return "\n".join(lines)


def _line(cells: Sequence[str]) -> str:
    """Write a row, escaping the bars that would end a cell."""
    escaped = [text.replace("|", "\\|") for text in cells]
    return f"| {' | '.join(escaped)} |"
