"""A table's rows, and what the look of their cells says: which hold values, and which could name a column."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

SAMPLED_ROWS = 20
"""How many rows are looked at to judge the one above them."""

_NUMBER = re.compile(r"(?:[A-Z]{3} |[A-Z]{1,2}\$)?\W*\d[\d\W]*(?:E[+-]?\d+|[^\W\d]{1,3}\W*)?")
_YEAR = re.compile(r"(?:19|20)\d\d(?:[/–-]\d{2,4})?")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}|\d{4}-\d\d|\d\d?/\d{4}|\d\d?:\d\d")
_MEASURE = re.compile(r"\d[\d.,]* ?(?:[^\W\d]{1,3}|%)")
_NO_VALUE = re.compile(r"\W*|#.*|n/?\.?a\.?|nan|nil|none|null|tb[acd]|unknown|missing|pending|true|false", re.I)
_ADDRESS = re.compile(r"\S+@\S+|https?://\S+")
_DIGITS = re.compile(r"\d+")
_LONG_CODE = re.compile(r"\d{5}|\d{4} \d{4}")
_SIGNS_AS_NAMES = ("%", "#", "$", "€", "£", "(%)", "[%]", "($)", "(€)", "(£)", "(-)", "[-]")
_UNIT = re.compile(
    r"""
      [nµμumcdhkMGT]?(?:m|g|l|L|s|t|W|Wh|V|A|Ah|Hz|Pa|J|N|B|bar|mol|cal)[23²³]?
    | ha|h|hrs?|min|sec|d|yrs?|in|ft|yd|mi|lbs?|oz|gal|mph|psi|rpm|pp[mb]|dB|K|pcs|°[CF]?|%|‰
    | [$€£¥]\ ?(?:k|m|bn|'?000)?|[kmMT]?(?:USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN)
    | (?i:(?:second|minute|hour|day|week|month|year|tonne|ton|metre|meter|litre|liter|unit|thousand|million)s?|percent)
    """,
    re.VERBOSE,
)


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


def has_only_names(row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether each of a row's texts could name its column."""
    return all(_is_name(row.texts[column], body, column) for column in row.filled)


def resembles_body(row: TableRow, body: Sequence[TableRow]) -> bool:
    """Say whether one of a row's words comes again in its column, perhaps with other digits, as only a value would.

    A copy of the whole row does not count, since a long table may repeat its header.
    """
    others = [later for later in body if later.texts != row.texts]
    for column in row.filled:
        pattern = _DIGITS.sub("0", row.texts[column])
        has_letters = any(character.isalpha() for character in pattern)
        if has_letters and any(_DIGITS.sub("0", later.texts[column]) == pattern for later in others):
            return True
    return False


def holds_numbers(body: Sequence[TableRow], column: int) -> bool:
    """Say whether at least half of a column's values are numbers, amounts or dates in figures."""
    values = [row.texts[column] for row in body if not _NO_VALUE.fullmatch(row.texts[column])]
    numbers = [value for value in values if _NUMBER.fullmatch(value)]
    return bool(numbers) and 2 * len(numbers) >= len(values)


def is_unit(text: str) -> bool:
    """Say whether a text is a common unit or currency, such as `kg`, `(mg/L)` or `in EUR`."""
    bare = text.strip("()[]").removeprefix("in ")
    return all(_UNIT.fullmatch(part.strip()) for part in bare.split("/"))


def has_label_or_code(row: TableRow) -> bool:
    """Say whether a row has a label with a colon, or a long number such as an account's, which names seldom have."""
    texts = [row.texts[column] for column in row.filled]
    return any(text.endswith((":", "：")) or _LONG_CODE.search(text) for text in texts)


def states_a_fact(row: TableRow) -> bool:
    """Say whether a row is a label and its value, such as `Balance, 99`. A year is more often a column's name."""
    texts = [row.texts[column] for column in row.filled]
    first_words = [text.partition(" ")[0].lstrip("-+$€£") for text in texts[1:]]
    has_figure = any(_DIGITS.match(word) and not _YEAR.fullmatch(word) for word in first_words)
    return has_figure or has_label_or_code(row)


def _is_name(text: str, body: Sequence[TableRow], column: int) -> bool:
    """Say whether a text could name a column. A year, a date or a measure could, unless more stand below it."""
    if _YEAR.fullmatch(text):
        return not all(_YEAR.fullmatch(later.texts[column]) for later in body if later.texts[column])
    for kind in (_DATE, _MEASURE):
        if kind.fullmatch(text):
            return holds_numbers(body, column) and not any(kind.search(later.texts[column]) for later in body)
    if text in _SIGNS_AS_NAMES:
        return True
    return not (_NUMBER.fullmatch(text) or _NO_VALUE.fullmatch(text) or _ADDRESS.fullmatch(text))
