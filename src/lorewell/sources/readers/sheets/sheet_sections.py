"""Writing a sheet as a section of Markdown, without what it hides, and saying what was left out."""

import re
from dataclasses import replace

from lorewell.core.errors import some_of
from lorewell.sources.document import join_blocks
from lorewell.sources.markdown_tables import as_paragraph, joined_lines, sheet_tables
from lorewell.sources.readers.sheets.sheet import CellPlace, Sheet
from lorewell.text import markdown_writing

_WEB_ADDRESS = re.compile(r"(https?|ftp|mailto):\S", re.IGNORECASE)
_MOST_CELLS_NAMED = 5
_LONGEST_QUOTED_CELL = 60


def section(sheet: Sheet) -> str:
    """Return a sheet's name, tables, drawn text and comments, or nothing if it has no text."""
    shown = _without_hidden(sheet)
    comments = [_comment(shown, place, text) for place, text in shown.comments if text.strip()]
    for place, address in shown.links.items():
        cells = shown.texts.get(place.row, {})
        if place.column in cells:
            sheet.budget.spend(len(address))
            cells[place.column] = _linked(cells[place.column], address)
    blocks = join_blocks(sheet_tables(shown.texts, shown.merged), *map(as_paragraph, sheet.drawn_texts), *comments)
    if not blocks:
        return ""
    return f"## {sheet.name}\n\n{blocks}"


def warnings(sheet: Sheet) -> list[str]:
    """Say which of a sheet's rows and columns are left out, and which of its formulas have no value."""
    columns = {column for cells in sheet.texts.values() for column in sheet.hidden_columns & cells.keys()}
    counts = {"row": len(sheet.hidden_rows & sheet.texts.keys()), "column": len(columns)}
    hidden = [f"{count:,} hidden {noun}{'s' if count > 1 else ''}" for noun, count in counts.items() if count]
    found = []
    if hidden:
        verb = "is" if sum(counts.values()) == 1 else "are"
        found.append(f'{" and ".join(hidden)} of its sheet "{sheet.name}" {verb} left out')

    advice = "open it in a spreadsheet program, recalculate it and save it"
    unsaved = _formulas_named(sheet, sheet.unsaved_formulas)
    if unsaved:
        found.append(f"no value is saved for {unsaved}; {advice}")
    doubtful = _formulas_named(sheet, sheet.doubtful_zeros)
    if doubtful:
        found.append(f"the 0 that is saved for {doubtful} may never have been worked out; {advice}")
    return found


def _formulas_named(sheet: Sheet, places: list[CellPlace]) -> str:
    """Name the formulas in those of some cells that are shown, or return nothing if none is."""
    names = [place.name for place in sorted(places) if _is_shown(sheet, place)]
    if not names:
        return ""
    noun = "formula" if len(names) == 1 else "formulas"
    return f'the {noun} in {some_of(names, _MOST_CELLS_NAMED)} of its sheet "{sheet.name}"'


def _is_shown(sheet: Sheet, place: CellPlace) -> bool:
    return place.row not in sheet.hidden_rows and place.column not in sheet.hidden_columns


def _without_hidden(sheet: Sheet) -> Sheet:
    """Return a sheet without its hidden cells and their comments. A merged cell is seen if any part of it is."""
    if not sheet.hidden_rows and not sheet.hidden_columns:
        return sheet
    shown = replace(sheet, texts={}, merged=[])
    shown.comments = [(place, text) for place, text in sheet.comments if _is_shown(sheet, place)]
    for row, cells in sheet.texts.items():
        if row not in sheet.hidden_rows:
            shown.texts[row] = {column: text for column, text in cells.items() if column not in sheet.hidden_columns}

    next_rows = _next_shown(sheet.hidden_rows)
    next_columns = _next_shown(sheet.hidden_columns)
    for cell in sheet.merged:
        first = CellPlace(row=next_rows.get(cell.row, cell.row), column=next_columns.get(cell.column, cell.column))
        last = CellPlace(row=cell.row + cell.rows - 1, column=cell.column + cell.columns - 1)
        if first.row <= last.row and first.column <= last.column:
            if first != (cell.row, cell.column):
                shown.put(*first, sheet.texts.get(cell.row, {}).get(cell.column, ""))
            shown.merge(first, last)
    return shown


def _next_shown(hidden: set[int]) -> dict[int, int]:
    """Map each hidden row or column to the first one after it that is shown."""
    following: dict[int, int] = {}
    for number in sorted(hidden, reverse=True):
        following[number] = following.get(number + 1, number + 1)
    return following


def _comment(sheet: Sheet, place: CellPlace, text: str) -> str:
    """Write a comment with its cell's name, and with the cell's text, since the table shows no names."""
    about = joined_lines(sheet.texts.get(place.row, {}).get(place.column, ""))
    words = joined_lines(text)
    if about and len(about) <= _LONGEST_QUOTED_CELL:
        return f"Comment on {place.name} ({about}): {words}"
    return f"Comment on {place.name}: {words}"


def _linked(text: str, address: str) -> str:
    """Make a cell's text a link, unless it leads to a cell or a file, or the text spells out the address."""
    bare = address.partition(":")[2].strip("/")
    if not _WEB_ADDRESS.match(address) or bare in text:
        return text
    return markdown_writing.link(text, address)
