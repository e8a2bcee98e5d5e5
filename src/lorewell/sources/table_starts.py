"""Telling where a table starts: below which titles and notes, and whether rows after a gap are a new one."""

import re
from collections.abc import Sequence

from lorewell.sources import table_rows
from lorewell.sources.table_headers import count_header_rows
from lorewell.sources.table_rows import SAMPLED_ROWS, TableRow, has_only_names, holds_numbers

_WRITTEN_DATE = re.compile(r"\d\d?\W{1,2}[^\W\d]{3,}\W{1,2}\d{2,4}|[^\W\d]{3,}\.? (?:\d\d?, )?\d{4}")


def count_titles(rows: Sequence[TableRow]) -> int:
    """Return how many rows above the header are titles, alone in their rows, or notes such as a bank's export has."""
    first = next((index for index, row in enumerate(rows) if len(row.texts) - row.texts.count("") > 1), None)
    if first is None:
        return 0
    start = first + _count_notes(rows[first : first + 2 * SAMPLED_ROWS])
    if start and _is_part_of_header(rows[start - 1], rows[start : start + SAMPLED_ROWS]):
        return start - 1
    return start


def starts_table(rows: Sequence[TableRow]) -> bool:
    """Say whether rows that follow a gap are a table of their own: any titles, and then names over numbers."""
    rows = rows[:SAMPLED_ROWS]
    rows = rows[count_titles(rows) :]
    return _names_numbers(rows[0], rows[1:])


def has_labels_and_numbers(rows: Sequence[TableRow]) -> bool:
    """Say whether rows are a whole table: a header, and under it rows that each start with a label and have numbers."""
    rows = rows[count_titles(rows) :]
    if len(rows) < 2 or not starts_table(rows):
        return False
    body = rows[count_header_rows(rows) :]
    return all(row.texts[0] for row in body) and not holds_numbers(body[:SAMPLED_ROWS], 0)


def are_notes(rows: Sequence[TableRow]) -> bool:
    """Say whether rows that a gap sets apart have no header: they are titles, or a few labels with their values."""
    if any(row.carried or len(row.filled) > 2 for row in rows):
        return False
    pairs = [row for row in rows if len(row.filled) == 2]
    if len(pairs) < 2:
        return True
    return len(pairs) <= SAMPLED_ROWS and table_rows.states_a_fact(pairs[0])


def _names_numbers(row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether a row looks like a header: several names and nothing else, with numbers under some."""
    return len(row.filled) > 1 and has_only_names(row, body) and any(holds_numbers(body, at) for at in row.filled)


def _count_notes(rows: Sequence[TableRow]) -> int:
    """Return how many rows are notes above the header, or 0 if the first row may be the header itself."""
    if count_header_rows(rows) > 1:
        return 0
    widest = len(rows[0].filled)
    for index, row in enumerate(rows[1:SAMPLED_ROWS], start=1):
        body = rows[index + 1 : index + SAMPLED_ROWS]
        if len(row.filled) >= widest and _is_header_under_note(rows[0], row, body):
            return index
        widest = max(widest, len(row.filled))
    return 0


def _is_header_under_note(note: TableRow, row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether a row is the header, and an earlier one only a note.

    That takes evidence, since a header that leaves a column unnamed, above data that has words, has the same shape.
    """
    if not _names_numbers(row, body) or table_rows.resembles_body(row, body):
        return False
    if table_rows.has_label_or_code(row):  # a form, all of whose rows are like notes
        return False
    is_fact = table_rows.states_a_fact(note)
    # A row of data would have a number or a date in that column too.
    names_first_column = holds_numbers(body, row.filled[0]) or _holds_written_dates(body, row.filled[0])
    if len(row.filled) == len(note.filled):
        return is_fact and names_first_column
    if len(note.filled) > 2:
        return is_fact
    # A header would name the numbers, which are what the table is for, and at least half of the columns.
    note_misses_numbers = not any(holds_numbers(body, column) for column in note.filled)
    note_misses_most_columns = len(row.filled) > 2 * len(note.filled)
    return is_fact or names_first_column or note_misses_numbers or note_misses_most_columns


def _holds_written_dates(body: Sequence[TableRow], column: int) -> bool:
    return all(_WRITTEN_DATE.fullmatch(row.texts[column]) for row in body)


def _is_part_of_header(above: TableRow, below: Sequence[TableRow]) -> bool:
    """Say whether the last of the titles and notes names some of the columns below it, and is not about them all."""
    if len(above.filled) != 1:
        return count_header_rows([above, *below]) > 1
    if table_rows.has_label_or_code(above):
        return False
    start = above.filled[0]
    columns = [column for column, text in enumerate(below[0].texts) if text]
    if above.widths:
        first = min(column for row in below for column, text in enumerate(row.texts) if text)
        is_over_all = start <= first and start + above.widths.get(start, 1) > columns[-1]
        return not is_over_all and count_header_rows([above, *below]) > 1
    if start <= columns[0]:
        return False
    if len(columns) == 2 or not has_only_names(below[0], below[1:]):
        return start in columns
    return all(holds_numbers(below[1:], column) for column in columns if column >= start)
