"""Telling which rows of a table are its header, where the file does not say, and naming its columns by them.

A row joins the header only on evidence. Left in the body, a header's row costs little; a row of data that is taken
into the header has lost its values. Words above numbers are no evidence by themselves: data has those too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from lorewell.sources import table_rows
from lorewell.sources.table_rows import SAMPLED_ROWS, TableRow, holds_numbers

_MOST_HEADER_ROWS = 4


@dataclass(frozen=True, kw_only=True)
class _CandidateRow:
    """A row that may continue the header above it, or else be the first of the body."""

    header: Sequence[TableRow]
    row: TableRow
    body: Sequence[TableRow]
    groups: list[range]
    """The columns of each name in the header's last row that stands over several of this row's texts."""

    @property
    def is_merged(self) -> bool:
        """Whether the groups are merged cells, and not just guessed from blank ones."""
        return bool(self.header[-1].widths)

    @property
    def grouped(self) -> list[int]:
        return [column for group in self.groups for column in group]

    @property
    def ungrouped(self) -> list[int]:
        return sorted(set(range(len(self.row.texts))) - set(self.grouped))

    @property
    def texts_by_group(self) -> list[list[str]]:
        return [list(filter(None, self.row.texts[group.start : group.stop])) for group in self.groups]

    @property
    def has_like_groups(self) -> bool:
        """Whether there are several groups, and the row has the same texts in each."""
        first, *others = self.texts_by_group
        return bool(others) and all(texts == first for texts in others)

    @property
    def is_over_numbers(self) -> bool:
        """Whether at least half of the grouped columns hold numbers."""
        of_numbers = [column for column in self.grouped if holds_numbers(self.body, column)]
        return 2 * len(of_numbers) >= len(self.grouped)

    def is_named(self, column: int) -> bool:
        return any(above.texts[column] for above in self.header)

    def adds_text(self, column: int) -> bool:
        """Say whether the row has a text in a column, other than one that the header has there."""
        text = self.row.texts[column]
        return bool(text) and all(text != above.texts[column] for above in self.header)

    def is_always_filled(self, column: int) -> bool:
        return all(later.texts[column] for later in self.body)


def count_header_rows(rows: Sequence[TableRow]) -> int:
    """Return how many rows the header has, in a table that starts with it."""
    count = 1
    while count < min(_MOST_HEADER_ROWS, len(rows) - 1):
        if not _continues_header(rows[:count], rows[count], rows[count + 1 : count + SAMPLED_ROWS]):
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


def _continues_header(header: Sequence[TableRow], row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether a row belongs to the header above it, and not to the body below."""
    groups = [range(start, start + width) for start, width in _groups(header, row).items()]
    candidate = _CandidateRow(header=header, row=row, body=body, groups=groups)
    if _is_merged_into_header(candidate) or _numbers_the_columns(candidate) or _gives_units(candidate):
        return True
    if not _could_name_grouped_columns(candidate):
        return False
    if _repeats_names_in_each_group(candidate):
        return True
    if _has_value_under_a_name(candidate):
        return False
    return _leaves_a_gap(candidate) or _fills_the_corner(candidate) or _is_all_under_groups(candidate)


def _is_merged_into_header(candidate: _CandidateRow) -> bool:
    """Say whether a cell of the header reaches down into the row, beside a merged group. The author drew it so."""
    return bool(candidate.row.carried and candidate.groups) and candidate.is_merged


def _numbers_the_columns(candidate: _CandidateRow) -> bool:
    """Say whether the row only counts 1, 2, 3 under merged groups. Other numbers with no label may be totals."""
    if not candidate.is_merged or not candidate.groups or candidate.row.filled != candidate.grouped:
        return False
    for texts in candidate.texts_by_group:
        if not all(text.isdecimal() and len(text) <= 4 for text in texts):
            return False
        if any(int(right) != int(left) + 1 for left, right in pairwise(texts)):
            return False
    return _leaves_a_gap(candidate)


def _gives_units(candidate: _CandidateRow) -> bool:
    """Say whether the row only has units, above numbers. Any other word there, such as "withheld", is a value.

    Beside a known unit, whatever is in brackets is one too.
    """
    row = candidate.row
    added = [column for column in row.filled if candidate.adds_text(column)]
    others = [row.texts[column] for column in added if not table_rows.is_unit(row.texts[column])]
    if len(others) == len(added) or not all(text.startswith(("(", "[")) for text in others):
        return False
    if any(text.strip("()[]$€£")[:1].isdecimal() for text in others):
        return False  # an accountant's negative number
    return all(holds_numbers(candidate.body, column) for column in added)


def _could_name_grouped_columns(candidate: _CandidateRow) -> bool:
    """Say whether there are groups, and the row has names that tell their columns apart."""
    if not candidate.groups or any(len(set(texts)) == 1 for texts in candidate.texts_by_group):
        return False
    if table_rows.has_label_or_code(candidate.header[-1]):
        return False  # a line such as "Account: 12345" has blank or merged cells too
    if table_rows.resembles_body(candidate.row, candidate.body):
        return False
    return table_rows.has_only_names(candidate.row, candidate.body)


def _repeats_names_in_each_group(candidate: _CandidateRow) -> bool:
    """Say whether several groups have the same names, such as Plan and Actual, above numbers. Values seldom do."""
    return candidate.has_like_groups and any(holds_numbers(candidate.body, column) for column in candidate.grouped)


def _has_value_under_a_name(candidate: _CandidateRow) -> bool:
    """Say whether the row has a text of its own in a column that is named already, as Tea under Item. That is data.

    A unit is not. Nor is a word above numbers, if the row lacks the label that data has in its first column.
    """
    lacks_label = not candidate.adds_text(0) and candidate.is_always_filled(0)
    for column in candidate.ungrouped:
        if candidate.is_named(column) and candidate.adds_text(column):
            may_add_to_name = lacks_label or table_rows.is_unit(candidate.row.texts[column])
            if not (may_add_to_name and holds_numbers(candidate.body, column)):
                return True
    return False


def _leaves_a_gap(candidate: _CandidateRow) -> bool:
    """Say whether the row adds nothing to a column outside the groups, where data has a value.

    That is how a name two rows high looks without merging. Above words, only a column with no other gap counts.
    """
    gaps = [column for column in candidate.ungrouped if not candidate.adds_text(column)]
    if any(candidate.is_always_filled(column) for column in gaps):
        return True
    return any(candidate.is_named(column) for column in gaps) and candidate.is_over_numbers


def _fills_the_corner(candidate: _CandidateRow) -> bool:
    """Say whether the row names a column that has no name yet, beside groups that are merged, alike or of numbers."""
    unnamed = [column for column in candidate.ungrouped if not candidate.is_named(column)]
    if not any(candidate.adds_text(column) for column in unnamed):
        return False
    return candidate.is_merged or candidate.is_over_numbers or candidate.has_like_groups


def _is_all_under_groups(candidate: _CandidateRow) -> bool:
    """Say whether groups cover the whole row, so that no column has a name of its own without it.

    Merged groups must be several, or stand above numbers. Without merging, every column must hold numbers, since a
    row of data would then have at least one.
    """
    if not set(candidate.row.filled) <= set(candidate.grouped):
        return False
    if candidate.is_merged:
        return len(candidate.groups) > 1 or candidate.is_over_numbers
    return all(holds_numbers(candidate.body, column) for column in candidate.row.filled)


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
