"""Telling which rows of a table are its header, where the file does not say, and naming its columns by them.

A row joins the header only on evidence. Left in the body, a header's row costs little; a row of data that is taken
into the header has lost its values.
"""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

_MOST_HEADER_ROWS = 4
_SAMPLED_ROWS = 20
_NUMBER = re.compile(r"(?:[A-Z]{3} |[A-Z]{1,2}\$)?\W*\d[\d\W]*(?:E[+-]?\d+|[^\W\d]{1,3}\W*)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[/–-]\d{2,4})?")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d{4}-\d\d|\d\d?/\d{4}|\d\d?:\d\d")
_MEASURE = re.compile(r"\d[\d.,]* ?(?:[^\W\d]{1,3}|%)")
_NO_VALUE = re.compile(r"\W*|#.*|n/?\.?a\.?|nan|nil|none|null|tb[acd]|unknown|missing|pending|true|false", re.I)
_BRACKETED = re.compile(r"\(.+\)|\[.+\]")


@dataclass(frozen=True, kw_only=True, slots=True)
class TableRow:
    """The texts of a row, one to a column, and how its cells are merged. All rows of a table are equally long."""

    texts: list[str]
    widths: Mapping[int, int] = field(default_factory=dict)
    """For each cell that spans columns, its first column and how many it spans."""
    carried: Set[int] = frozenset()
    """The columns where a cell of an earlier row reaches down into this one."""

    @property
    def filled(self) -> list[int]:
        """The columns that have text of this row's own."""
        return [column for column, text in enumerate(self.texts) if text and column not in self.carried]


def count_titles(rows: Sequence[TableRow]) -> int:
    """Return how many rows above the header are titles or notes: alone in their rows, or far shorter than it."""
    for index, row in enumerate(rows):
        if len(row.texts) - row.texts.count("") > 1 and not _is_note(rows[index : index + _SAMPLED_ROWS]):
            if (
                index
                and len(rows[index - 1].filled) == 1
                and _is_part_of_header(rows[index - 1], rows[index : index + _SAMPLED_ROWS])
            ):
                return index - 1
            return index
    return 0


def count_header_rows(rows: Sequence[TableRow]) -> int:
    """Return how many rows the header has, in a table that starts with it."""
    count = 1
    while count < min(_MOST_HEADER_ROWS, len(rows) - 1):
        if not _continues_header(rows[:count], rows[count], rows[count + 1 : count + _SAMPLED_ROWS]):
            break
        count += 1
    return count


def column_names(header: Sequence[TableRow]) -> list[str]:
    """Name each column by the distinct texts that stand over it in the header's rows."""
    names: list[list[str]] = [[] for _ in header[0].texts]
    for index, row in enumerate(header):
        texts = list(row.texts)
        widths = dict(row.widths)
        if index + 1 < len(header):
            widths |= _groups(header[: index + 1], header[index + 1])
        for start, width in widths.items():
            name = next(filter(None, row.texts[start : start + width]), "")
            texts[start : start + width] = [name] * width
        for parts, text in zip(names, texts, strict=True):
            if text and text not in parts:
                parts.append(text)
    return [" ".join(parts) for parts in names]


def starts_table(rows: Sequence[TableRow]) -> bool:
    """Say whether rows that follow a gap are a table of their own: any titles, and then names over numbers."""
    rows = rows[:_SAMPLED_ROWS]
    rows = rows[count_titles(rows) :]
    columns = rows[0].filled
    body = rows[1:]
    if len(columns) < 2 or not all(_is_name(rows[0], column, body) for column in columns):
        return False
    return any(_holds_numbers(body, column) for column in columns)


def has_labels_and_numbers(rows: Sequence[TableRow]) -> bool:
    """Say whether rows are a whole table: a header, and under it rows that each start with a label and have numbers."""
    rows = rows[count_titles(rows) :]
    if len(rows) < 2 or not starts_table(rows):
        return False
    body = rows[count_header_rows(rows) :]
    return all(row.texts[0] for row in body) and not _holds_numbers(body[:_SAMPLED_ROWS], 0)


def _is_note(rows: Sequence[TableRow]) -> bool:
    """Say whether the first row is a note of two cells, such as a label and a date, above a longer header."""
    if len(rows[0].filled) != 2 or count_header_rows(rows) > 1:
        return False
    for index, row in enumerate(rows[:-1]):
        if len(row.filled) > 2:
            body = rows[index + 1 :]
            names_all = all(_is_name(row, column, body) for column in row.filled)
            return names_all and any(_holds_numbers(body, column) for column in row.filled)
    return False


def _is_part_of_header(lone: TableRow, below: Sequence[TableRow]) -> bool:
    """Say whether a row's only text names some of the columns below it, and is not the title of them all."""
    start = lone.filled[0]
    columns = [column for column, text in enumerate(below[0].texts) if text]
    if lone.widths:
        first = min(column for row in below for column, text in enumerate(row.texts) if text)
        is_over_all = start <= first and start + lone.widths.get(start, 1) > columns[-1]
        return not is_over_all and _continues_header([lone], below[0], below[1:])
    if start <= columns[0]:
        return False
    if len(columns) == 2 or not all(_is_name(below[0], column, below[1:]) for column in columns):
        return start in columns
    return all(_holds_numbers(below[1:], column) for column in columns if column >= start)


def _continues_header(header: Sequence[TableRow], row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether a row belongs to the header above it, and not to the body below."""
    groups = _groups(header, row)
    if row.carried and header[-1].widths and groups:
        return True
    grouped = [column for start, width in groups.items() for column in range(start, start + width)]
    if header[-1].widths and row.filled == grouped and _lacks_label(row, body):
        return True
    if not all(_is_name(row, column, body) for column in row.filled):
        return False
    if not groups:
        return _is_row_of_units(header, row, body)

    sub_names = [row.texts[column] for column in grouped if row.texts[column]]
    of_numbers = [column for column in grouped if _holds_numbers(body, column)]
    if len(set(sub_names)) > 1 and of_numbers == grouped:
        return True
    is_repeated = len(groups) > 1 and len(set(sub_names)) * len(groups) == len(sub_names)
    if is_repeated and of_numbers:
        return True

    named_already = [column for column in header[-1].filled if column not in grouped]
    for column in named_already:
        if row.texts[column] not in ("", header[-1].texts[column]) and not _holds_numbers(body, column):
            return False
    if 2 * len(of_numbers) >= len(grouped):
        return True
    if any(all(later.texts[column] for later in body) for column in named_already):
        return True
    if header[-1].widths and any(not header[-1].texts[column] for column in set(row.filled) - set(grouped)):
        return True
    if len(groups) > 1 and header[-1].widths and row.filled == grouped and _has_own_texts(row, body):
        return True
    return is_repeated


def _lacks_label(row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether a row has nothing in the first column, where each row below it has its label."""
    return not row.texts[0] and all(later.texts[0] for later in body)


def _has_own_texts(row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether none of a row's texts comes again below it, as a value might."""
    return not any(later.texts[column] == row.texts[column] for later in body for column in row.filled)


def _groups(header: Sequence[TableRow], below: TableRow) -> dict[int, int]:
    """Find the names in a header's last row that stand over several names below: each one's column, and its width.

    A group is a merged cell. In a row without any, it is a name that is repeated, or has blank cells to its right.
    """
    row = header[-1]
    widths = dict(row.widths) or _groups_named_off_start(row, below)
    if not widths:
        end = 0
        for start in row.filled:
            if start >= end and below.texts[start]:
                end = _end_of_group(header, start)
                widths[start] = end - start
    groups = {}
    for start, width in widths.items():
        names_below = [column for column in below.filled if start <= column < start + width]
        if len(names_below) > 1:
            groups[start] = width
    return groups


def _groups_named_off_start(row: TableRow, below: TableRow) -> dict[int, int]:
    """Find groups whose names stand over their middle or last columns, by the names below, which repeat in each."""
    places = [column for column in row.filled if below.texts[column] and column > 0]
    if len(places) < 2:
        return {}
    width = places[1] - places[0]
    first = len(row.texts) - width * len(places)
    starts = range(first, len(row.texts), width)
    if not 0 <= first < places[0] or any(row.texts[first : places[0]]):
        return {}
    if [start + places[0] - first for start in starts] != places:
        return {}
    if len({tuple(below.texts[start : start + width]) for start in starts}) > 1:
        return {}
    return dict.fromkeys(starts, width)


def _end_of_group(header: Sequence[TableRow], start: int) -> int:
    """Return the column after the last one that a name in a header's last row stands over, though it is not merged."""
    width = len(header[0].texts)
    for column in range(start + 1, width):
        if any(row.texts[column] not in ("", row.texts[start]) for row in header):
            return column
    return width


def _is_row_of_units(header: Sequence[TableRow], row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether a row only adds a word, such as a unit, to the names of columns of numbers."""
    columns = row.filled
    if not all(_holds_numbers(body, column) for column in columns):
        return False
    if all(_BRACKETED.fullmatch(row.texts[column]) for column in columns):
        return True
    first = min(column for above in header for column in above.filled)
    return first not in columns and all(later.texts[first] for later in body)


def _is_name(row: TableRow, column: int, body: Sequence[TableRow]) -> bool:
    """Say whether a cell could name its column. A year, a date or a measure could, unless more stand below it."""
    text = row.texts[column]
    if _YEAR.fullmatch(text):
        return not all(_YEAR.fullmatch(later.texts[column]) for later in body if later.texts[column])
    for kind in (_DATE, _MEASURE):
        if kind.fullmatch(text):
            return _holds_numbers(body, column) and not any(kind.search(later.texts[column]) for later in body)
    if text in ("%", "#", "$", "€", "£", "(%)", "[%]", "($)", "(€)", "(£)", "(-)", "[-]"):
        return True
    return not _NUMBER.fullmatch(text) and not _NO_VALUE.fullmatch(text)


def _holds_numbers(body: Sequence[TableRow], column: int) -> bool:
    """Say whether at least half of a column's values are numbers, amounts or dates in figures."""
    values = [row.texts[column] for row in body if not _NO_VALUE.fullmatch(row.texts[column])]
    numbers = [value for value in values if _NUMBER.fullmatch(value)]
    return bool(numbers) and 2 * len(numbers) >= len(values)
