"""Showing a cell's value as its number format does."""

import math
import operator
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial

from lorewell.sources.readers.number_formats import format_codes
from lorewell.sources.readers.number_formats.date_layouts import DateLayout
from lorewell.sources.readers.number_formats.digit_layouts import DigitLayout, as_decimal
from lorewell.sources.readers.number_formats.format_codes import CodeSection, PieceKind

_LARGEST_PLAIN = 1e21  # beyond these, General uses an exponent
_SMALLEST_PLAIN = 1e-9
_LONGEST_TEXT = 32_767  # Excel's own limit. A format may repeat a text hundreds of times.
_WORD_OR_SIGN = re.compile(r"\w+|\S")
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}


class NumberFormat:
    """A format code, ready to show the values of cells."""

    def __init__(self, code: str = "", *, from_1904: bool = False) -> None:
        """`from_1904` says that the workbook counts its days from 1904, as old ones from a Mac do."""
        sections = format_codes.parse(code)
        self._text_section = None
        if len(sections) > 3 or sections[-1].is_for_text:
            self._text_section = sections.pop()
        self._sections = sections[:3] or format_codes.parse("General")
        self._layouts = [_layout(section, from_1904) for section in self._sections]
        self._has_conditions = any(section.comparison for section in self._sections)
        self._is_sign_a_colour = len(self._sections) > 1 and _differ_only_in_colour(*self._sections[:2])
        self.from_1904 = from_1904
        self.is_for_dates = self._sections[0].is_for_dates
        self.is_general = self._sections == format_codes.parse("General")

    @classmethod
    def numbered(cls, number: int, codes: Mapping[int, str], *, from_1904: bool) -> "NumberFormat":
        """Return the format with a number, from those that a workbook spells out or else the built-in ones."""
        code = codes.get(number) or format_codes.BUILT_IN.get(number, "")
        return cls(code, from_1904=from_1904)

    def number(self, value: float) -> str:
        """Show a number. One that the format cannot show, such as a date before 1900, is given plainly."""
        if self.is_general or not math.isfinite(value):
            return general(value)
        index = self._section_index(value)
        if index is None:
            return general(value)
        shown = self._layouts[index](value)
        if shown is None:
            return general(value)
        if value < 0 and self._needs_minus(index, shown):
            return "-" + shown.lstrip()
        return shown

    def saved_number(self, digits: str) -> str:
        """Show a number that is saved as text. A whole one with no format keeps every digit, however many it has."""
        if self.is_general and digits.isdecimal() and not digits.startswith("0"):
            return digits
        try:
            value = float(digits)
        except ValueError:
            return digits
        return self.number(value)

    def text(self, value: str) -> str:
        """Show a text, which a format may add to or hide."""
        if self._text_section is None or not 0 < len(value) <= _LONGEST_TEXT:
            return value
        return "".join(value if piece.is_mark("@") else piece.text for piece in self._text_section.pieces)

    def _section_index(self, value: float) -> int | None:
        """Return which section applies to a number, or None if it meets no section's condition."""
        count = len(self._sections)
        if not self._has_conditions:
            if value < 0 and count > 1:
                return 1
            return 2 if value == 0 and count > 2 else 0
        for index, section in enumerate(self._sections):
            if section.comparison:
                applies = _COMPARISONS[section.comparison](value, section.bound)
            elif index == count - 1:
                applies = True
            else:
                applies = value > 0 if index == 0 else value < 0
            if applies:
                return index
        return None

    def _needs_minus(self, index: int, shown: str) -> bool:
        """Say whether a negative number needs a sign, because nothing in its section's text marks it as negative."""
        if not any(digit in shown.partition("/")[0] for digit in "123456789"):
            return False
        if self._has_conditions:
            return not shown.lstrip().startswith(("-", "−", "("))
        return index == 0 or (self._is_sign_a_colour and not shown.startswith("-"))


def general(value: float) -> str:
    """Show a number that has no format, with all of the 15 digits that a spreadsheet keeps."""
    if value == 0:
        return "0"
    if not _SMALLEST_PLAIN <= abs(value) < _LARGEST_PLAIN:
        return f"{value:.15G}"
    shown = f"{value:.15g}"
    if "e" not in shown:
        return shown
    return f"{as_decimal(value):f}"


def _differ_only_in_colour(positive: CodeSection, negative: CodeSection) -> bool:
    """Say whether only a colour, which text cannot have, shows that a number is negative.

    A minus, a bracket, an arrow or a word such as CR shows it too, unless positive numbers have the same.
    """
    if not positive.is_coloured and not negative.is_coloured:
        return False
    own = Counter(_WORD_OR_SIGN.findall(negative.literals)) - Counter(_WORD_OR_SIGN.findall(positive.literals))
    return all(unicodedata.category(mark[0]) == "Sc" for mark in own)  # a currency's sign says nothing


def _layout(section: CodeSection, from_1904: bool) -> Callable[[float], str | None]:
    """Return the function that shows a number by a section, without its sign."""
    if section.is_for_dates:
        return DateLayout(section, from_1904=from_1904).show
    if section.has(PieceKind.DIGIT):
        return DigitLayout(section.pieces).show
    return partial(_show_without_places, section)


def _show_without_places(section: CodeSection, value: float) -> str:
    """Show a section that has no places for digits: fixed text, with or without the word General."""
    texts = []
    for piece in section.pieces:
        if piece.kind is PieceKind.GENERAL or piece.is_mark("@"):
            texts.append(general(abs(value)))
        else:
            texts.append(piece.text)
    return "".join(texts)
