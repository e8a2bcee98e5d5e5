"""Comparisons with numbers and dates, as a filter writes them: `>=2003`, `<2026-03`, `2003..2010`."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from lorewell.text import times

_OPERATORS = {">=": ">=", "≥": ">=", "<=": "<=", "≤": "<=", ">": ">", "<": "<"}
_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})")
_DATE = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?")
_STARTS_AS_RANGE = re.compile(r"[-+]?\d|\.\.[-+]?\d|[pP]\d")
_MONTHS = 12


@dataclass(frozen=True, kw_only=True)
class TimeSpan:
    """A stretch of time, whose ends are in the store's form. One that is open is empty."""

    since: str
    until: str
    """The first moment after it."""


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """The ends between which a value must lie, as they were written. One that is open is empty."""

    low: str = ""
    high: str = ""
    includes_ends: bool = True

    @classmethod
    def parse(cls, text: str) -> "Comparison":
        """Read a comparison or a range, or raise ValueError. A lone duration means the time since then."""
        comparison = cls._split(text.strip())
        ends = [end for end in (comparison.low, comparison.high) if end]
        are_numbers = all(_NUMBER.fullmatch(end) for end in ends)
        are_dates = all(_period_of_end(end) for end in ends)
        if not ends or "..." in text or not (are_numbers or are_dates):
            raise ValueError("expected a number or a date, as in >=2003, <2026-03-15 or 2003..2010")
        if comparison._is_backwards():
            raise ValueError("a range goes from the lower end to the higher")
        return comparison

    @classmethod
    def _split(cls, text: str) -> "Comparison":
        for sign, operator in _OPERATORS.items():
            if text.startswith(sign):
                end = text.removeprefix(sign).strip()
                if operator.startswith(">"):
                    return cls(low=end, includes_ends=operator == ">=")
                return cls(high=end, includes_ends=operator == "<=")
        low, dots, high = text.partition("..")
        if not dots:
            is_duration = text.startswith(("P", "p"))
            return cls(low=text, high="" if is_duration else text)
        return cls(low=low.strip(), high=high.strip())

    def period(self) -> TimeSpan | None:
        """Return the time that it lets through; None if an end is no date. `<=2003` includes all of that year."""
        since = ""
        until = ""
        if self.low:
            low = _period_of_end(self.low)
            if low is None:
                return None
            since = low.since if self.includes_ends else low.until
        if self.high:
            high = _period_of_end(self.high)
            if high is None:
                return None
            until = high.until if self.includes_ends else high.since
        return TimeSpan(since=since, until=until)

    def judge(self, values: list[str]) -> dict[str, bool]:
        """Say of each value whether it passes. One that cannot be compared with the ends is left out."""
        period = self.period()
        has_numbers = self._has_numbers()
        verdicts = {}
        for value in values:
            if has_numbers and _NUMBER.fullmatch(value):
                verdicts[value] = self._passes_number(Decimal(value))
            elif period and (own := _period_of_date(value)):
                verdicts[value] = period.since <= own.since and (not period.until or own.since < period.until)
        return verdicts

    def _has_numbers(self) -> bool:
        return all(_NUMBER.fullmatch(end) for end in (self.low, self.high) if end)

    def _passes_number(self, number: Decimal) -> bool:
        if self.low and number < Decimal(self.low):
            return False
        if self.high and number > Decimal(self.high):
            return False
        return self.includes_ends or number != Decimal(self.low or self.high)

    def _is_backwards(self) -> bool:
        if not (self.low and self.high):
            return False
        if self._has_numbers():
            return Decimal(self.low) > Decimal(self.high)
        period = self.period()
        return period is not None and period.since >= period.until


def looks_like_comparison(text: str) -> bool:
    """Say whether a filter's value is meant as a comparison or a range, though it may be a faulty one."""
    if text.startswith((*_OPERATORS, "!=", "=")):
        return True
    return ".." in text and _STARTS_AS_RANGE.match(text) is not None


def is_date(text: str) -> bool:
    """Say whether a text is a year, a month, a day, a moment or a duration, as ISO 8601 writes them."""
    return _period_of_end(text) is not None


def _period_of_end(text: str) -> TimeSpan | None:
    """Read an end of a range: a date, or a duration such as `P7D`, which is the moment so long ago."""
    if not text.startswith(("P", "p")):
        return _period_of_date(text)
    try:
        moment = times.parse_bound(text)
    except ValueError:
        return None
    return TimeSpan(since=moment, until=moment)


def _period_of_date(text: str) -> TimeSpan | None:
    """Return all the time that a year, a month, a day or a moment stands for; None for any other text."""
    date = _DATE.fullmatch(text)
    try:
        if date is None:
            start = datetime.fromisoformat(text.upper())
            end = start + timedelta(microseconds=1)
        else:
            year, month, day = date.groups()
            start = datetime(int(year), int(month or 1), int(day or 1), tzinfo=UTC)
            end = _end_of(start, has_month=bool(month), has_day=bool(day))
        return TimeSpan(since=times.stamp(start), until=times.stamp(end))
    except (ValueError, OverflowError):
        return None


def _end_of(start: datetime, *, has_month: bool, has_day: bool) -> datetime:
    """Return the moment after the day, the month or the year that begins at `start`."""
    if has_day:
        return start + timedelta(days=1)
    if has_month and start.month < _MONTHS:
        return start.replace(month=start.month + 1)
    return start.replace(year=start.year + 1, month=1)
