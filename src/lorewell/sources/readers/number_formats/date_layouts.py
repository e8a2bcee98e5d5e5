"""Showing a count of days as the date, the time or the duration that a number format asks for."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from lorewell.sources.readers.number_formats import calendar_names
from lorewell.sources.readers.number_formats.format_codes import CodePiece, CodeSection, PieceKind

_DAY_ZERO = datetime(1899, 12, 30, tzinfo=UTC)  # for dates from March 1900 on
_DAYS_TO_1904 = 1462
_LAST_DAY = 2_958_465.99999  # the last second of the year 9999
_FALSE_LEAP_DAY = 60  # Excel has a 29 February 1900
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_HALVES_OF_DAY = ("am/pm", "a/p", "上午/下午")
_BUDDHIST_YEARS_AHEAD = 543


@dataclass(frozen=True, kw_only=True)
class _Moment:
    """A count of days, taken apart. It is no `datetime`, since Excel has days that no calendar has."""

    year: int
    month: int
    day: int
    weekday: int
    seconds: int
    """Since the count began."""
    decimals: str
    """Of the second."""


class DateLayout:
    """A section of a format code that shows a date, a time or a duration."""

    def __init__(self, section: CodeSection, *, from_1904: bool) -> None:
        self._pieces = section.pieces
        self._names = calendar_names.in_language(section.language)
        self._first_day = _DAYS_TO_1904 if from_1904 else 0
        self._codes = _date_codes(section.pieces)
        self._places = sum(piece.kind is PieceKind.DIGIT for piece in section.pieces)
        self._has_halves = any(code in _HALVES_OF_DAY for code in self._codes.values())
        self._has_date = any(code[0] in "ymdeb" or code.startswith("aaa") for code in self._codes.values())

    def show(self, days: float) -> str | None:
        """Show a count of days without its sign, or return None if it is no date."""
        if abs(days) + self._first_day > _LAST_DAY or (days < 0 and self._has_date):
            return None
        moment = self._moment(abs(days))
        decimals = iter(moment.decimals)
        texts = []
        for index, piece in enumerate(self._pieces):
            if piece.kind is PieceKind.DIGIT:
                texts.append(next(decimals))
            elif piece.kind is PieceKind.DATE:
                texts.append(self._time_part(self._codes[index], moment) or self._date_part(self._codes[index], moment))
            else:
                texts.append(piece.text)
        return "".join(texts)

    def _moment(self, days: float) -> _Moment:
        per_second = 10**self._places
        seconds, rest = divmod(round(days * 86_400 * per_second), per_second)
        count = seconds // 86_400 + self._first_day
        day = _DAY_ZERO + timedelta(days=count + 1 if count < _FALSE_LEAP_DAY else count)
        parts = {0: (1900, 1, 0), _FALSE_LEAP_DAY: (1900, 2, 29)}.get(count, (day.year, day.month, day.day))
        return _Moment(
            year=parts[0],
            month=parts[1],
            day=parts[2],
            weekday=(count - 2) % 7,
            seconds=seconds,
            decimals=str(rest).zfill(self._places),
        )

    def _time_part(self, code: str, moment: _Moment) -> str:
        """Show one part of a time. A code for a part of a date gives nothing."""
        hour = moment.seconds // 3600 % 24
        if code in _HALVES_OF_DAY:
            return code.upper().split("/")[hour // 12]
        if code.startswith("["):
            return str(moment.seconds // _SECONDS_IN[code[1]]).zfill(len(code) - 2)
        if self._has_halves:
            hour = hour % 12 or 12
        number = {"h": hour, "n": moment.seconds // 60 % 60, "s": moment.seconds % 60}.get(code[0])
        if number is None:
            return ""
        return str(number).zfill(min(len(code), 2))

    def _date_part(self, code: str, moment: _Moment) -> str:
        """Show one part of a date. An era's year is given as the common year, without the era's name."""
        letter = code[0]
        length = len(code)
        if letter == "g":
            return ""
        if letter in "yeb":
            year = moment.year + _BUDDHIST_YEARS_AHEAD if letter == "b" else moment.year
            return str(year) if length > 2 or letter == "e" else f"{year % 100:02}"
        if length <= 2:
            return str(moment.month if letter == "m" else moment.day).zfill(length)
        if letter != "m":
            days = self._names.short_days if length == 3 else self._names.days
            return days.split()[moment.weekday]
        months = self._names.short_months if length == 3 else self._names.months
        month = months.split()[moment.month - 1]
        return month[0] if length == 5 else month


def days_of(iso_text: str, *, from_1904: bool) -> float | None:
    """Return the count of days for a date or a time in ISO's form, or None if the text is neither."""
    is_time = re.match(r"T?\d\d:", iso_text) is not None
    if is_time:
        iso_text = f"{_DAY_ZERO.date()}T{iso_text.removeprefix('T')}"
    try:
        moment = datetime.fromisoformat(iso_text).replace(tzinfo=UTC)
    except ValueError:
        return None
    days = (moment - _DAY_ZERO) / timedelta(days=1)
    if 0 <= days < 1:
        return days
    if from_1904:
        return days - _DAYS_TO_1904
    if days < _FALSE_LEAP_DAY + 1:
        return days - 1
    return days


def _date_codes(pieces: list[CodePiece]) -> dict[int, str]:
    """Return each part of a date in small letters, by its index. `m` after hours or before seconds becomes `n`."""
    codes = {index: piece.text.lower() for index, piece in enumerate(pieces) if piece.kind is PieceKind.DATE}
    letters = ["", *(code.strip("[")[0] for code in codes.values()), ""]
    for position, (index, code) in enumerate(codes.items()):
        if code in ("m", "mm") and (letters[position] == "h" or letters[position + 2] == "s"):
            codes[index] = "n" * len(code)
    return codes
