"""The grid of an HTML table, and telling a table of data from one that only lays out a page."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace

from lxml.html import Element, HtmlElement

from lorewell.sources.document import join_blocks
from lorewell.sources.markdown_tables import TableCell, merged_table
from lorewell.sources.readers.pages import block_names, trees

Row = list[HtmlElement]

_LAST_SPANNED_COLUMN = 1000
_LONGEST_STRUCTURED_CELL = 400  # characters in a cell that has headings or tables, beyond which it is a page's column
_LONGEST_CELL = 2000
_SECTION_ORDER = {"thead": 0, "tfoot": 2}


def rows_of(table: HtmlElement) -> list[Row]:
    """List a table's own cells, row by row, with the head first and the foot last. Cells outside a row make one."""
    rows: list[Row] = []
    loose_cells: Row | None = None
    for part in trees.nearest(table, "tr", "td", "th", "table"):
        if part.tag == "tr":
            rows.append([cell for cell in trees.nearest(part, "td", "th", "table") if cell.tag != "table"])
            loose_cells = None
        elif part.tag != "table":
            if loose_cells is None:
                loose_cells = []
                rows.append(loose_cells)
            loose_cells.append(part)
    return sorted(rows, key=lambda row: _SECTION_ORDER.get(_section_of(row), 1))


def outside_cells(table: HtmlElement) -> HtmlElement:
    """Gather a table's caption, and whatever else stands in it outside any cell. A browser shows that above it."""
    holder = Element("div")
    pending = [table]
    while pending:
        element = pending.pop()
        if element.tag in ("td", "th"):
            continue
        is_stray_table = element is not table and element.tag == "table"
        if is_stray_table or not (element.tag == "tr" or trees.holds(element, "td", "th")):
            holder.append(copy(element))
            holder[-1].tail = " "
            continue
        loose_text = " ".join(filter(None, [element.text, *(child.tail for child in element)]))
        if loose_text.strip():
            holder.append(Element("p"))
            holder[-1].text = loose_text
        pending.extend(reversed(element))
    return holder


def is_layout(rows: list[Row]) -> bool:
    """Tell whether a table only arranges blocks of text, which are then read one after another."""
    cells = [cell for row in rows for cell in row]
    lengths = {cell: len(trees.text_of(cell)) for cell in cells}
    wide_rows = [row for row in rows if sum(lengths[cell] > 0 for cell in row) > 1]
    has_header = any(cell.tag == "th" and not trees.holds(cell, "table", *trees.HEADINGS) for cell in cells)
    if not wide_rows:
        return not has_header or len(rows) < 2 or any(trees.holds(cell, "table", "pre") for cell in cells)
    if has_header and len(rows) > 1:
        return False
    for cell in cells:
        if lengths[cell] > _LONGEST_CELL:
            return True
        is_page_column = len(wide_rows) == 1 or lengths[cell] > _LONGEST_STRUCTURED_CELL
        if is_page_column and trees.holds(cell, "table", "pre", *trees.HEADINGS):
            return True
    return False


def markdown(rows: list[Row], write_cell: Callable[[HtmlElement], str]) -> str:
    """Write a table of data. Each row at its top that is one cell across the table is a paragraph before it."""
    titles = []
    while len(rows) > 1 and _is_title(rows[0], rows):
        titles.append(write_cell(rows[0][0]))
        rows = rows[1:]
    cells = _placed(rows, write_cell)
    if _is_list_of_pairs(rows):
        return join_blocks(*titles, _without_header(merged_table(cells, header_rows=1)))
    return join_blocks(*titles, merged_table(cells, _header_row_count(rows)))


def _is_list_of_pairs(rows: list[Row]) -> bool:
    """Tell whether each row is a label and its value, as in an infobox, so that the first names no columns."""
    if max(map(len, rows), default=0) != 2 or len(rows[0]) != 2 or _header_row_count(rows):
        return False
    if not all(trees.text_of(cell) and trees.whole_number(cell, "rowspan", 1) == 1 for cell in rows[0]):
        return False
    label, value = rows[0]
    return value.tag == "td" and (label.tag == "th" or any(map(block_names.is_infobox, label.iterancestors())))


def _without_header(table: str) -> str:
    """Make a Markdown table's header its first row. Markdown needs a header, which is left empty."""
    lines = table.split("\n")
    if len(lines) < 2:
        return table
    header, rule, *body = lines
    return "\n".join([rule.replace("---", ""), rule, header, *body])


def _is_title(row: Row, rows: list[Row]) -> bool:
    if len(row) != 1 or trees.whole_number(row[0], "rowspan", 1) != 1:
        return False
    return 1 < max(map(len, rows)) <= trees.whole_number(row[0], "colspan", 1)


def _placed(rows: list[Row], write_cell: Callable[[HtmlElement], str]) -> list[TableCell]:
    """Give each cell the first column that no cell from an earlier row reaches down into."""
    section_ends = _section_ends(rows)
    placed = []
    free_from_row: dict[int, int] = {}
    for row_index, row in enumerate(rows):
        column = 0
        rows_left = section_ends[row_index] - row_index
        for cell in row:
            while free_from_row.get(column, 0) > row_index:
                column += 1
            height = trees.whole_number(cell, "rowspan", 1)
            if height == 0 or height > rows_left:
                height = rows_left
            width = max(min(trees.whole_number(cell, "colspan", 1), _LAST_SPANNED_COLUMN - column), 1)
            place = TableCell(text=write_cell(cell), row=row_index, column=column, columns=width)
            if height > 1:
                place = replace(place, rows=height)
                free_from_row.update(dict.fromkeys(range(column, column + width), row_index + height))
            placed.append(place)
            column += width
    return placed


def _section_ends(rows: list[Row]) -> list[int]:
    """Return, for each row, the index after the last row of its head, body or foot. No cell spans beyond that."""
    ends = []
    end = len(rows)
    section_below = None
    for index in reversed(range(len(rows))):
        if rows[index]:
            section = next(rows[index][0].iterancestors("thead", "tbody", "tfoot", "table"), None)
            if section_below is not None and section is not section_below:
                end = index + 1
            section_below = section
        ends.append(end)
    return ends[::-1]


def _header_row_count(rows: list[Row]) -> int:
    """Count the rows in the head, or else those at the top that have only header cells and empty ones."""
    count = sum(_section_of(row) == "thead" for row in rows)
    if count == 0:
        for row in rows:
            is_subheading = count > 0 and _is_title(row, rows)
            if is_subheading or not _has_only_headers(row):
                break
            count += 1
    return count if count < len(rows) else 0


def _has_only_headers(row: Row) -> bool:
    """Tell whether a row is all header cells, but for an empty corner."""
    cells = row[1:] if row and not trees.text_of(row[0]) else row
    return bool(cells) and all(cell.tag == "th" for cell in cells)


def _section_of(row: Row) -> str:
    """Return the tag of the part of the table that a row is in."""
    if not row:
        return ""
    section = next(row[0].iterancestors("thead", "tbody", "tfoot", "table"), None)
    return "" if section is None else str(section.tag)
