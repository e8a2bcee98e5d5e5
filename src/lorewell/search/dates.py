"""The dates that a query names, in English or as ISO."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_SHORT_MONTHS = [name[:3] for name in _MONTHS]
_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS) + "|sept"
_DAY = r"[0-3]?\d"
_ORDINAL = r"(?:st|nd|rd|th)?"
_YEAR = r"(?:19|20)\d\d"

_ISO_DATE = rf"(?P<iso_year>{_YEAR})-(?P<iso_month>\d\d)(?:-(?P<iso_day>\d\d))?"
_DATE_IN_WORDS = (
    rf"(?:(?P<preposition>in|of|during|last|early|mid|late)[ -]|(?P<day_before>{_DAY}){_ORDINAL} (?:of )?)?"
    rf"(?P<month>{_MONTH})\b\.?"
    rf"(?: (?P<day_after>{_DAY}){_ORDINAL}\b)?"
    rf"(?:,? ?(?:of )?(?P<year>{_YEAR}))?"
)
_LONE_YEAR = rf"(?P<lone_year>{_YEAR})"
_RELATIVE_DATE = r"(?P<relative>today|yesterday|(?:this|last) (?:week|month|year))"
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10}
_AMOUNT = rf"\d{{1,3}}|{'|'.join(_NUMBERS)}"
_RECENT_DAYS = rf"(?:(?:last|past) (?P<recent_amount>{_AMOUNT})|past) (?P<recent_unit>day|week|month|year)s?"
_TIME_AGO = rf"(?P<ago_amount>{_AMOUNT}) (?P<ago_unit>day|week|month|year)s? ago"
_ANY_DATE = re.compile(
    rf"\b(?:{_ISO_DATE}|{_DATE_IN_WORDS}|{_LONE_YEAR}|{_RELATIVE_DATE}|{_RECENT_DAYS}|{_TIME_AGO})(?!\w)"
)

_DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
_DAYS_STILL_TALKED_OF = 7
_NEARNESS_SOON_AFTER = 0.3
_LEAP_YEAR = 2000  # it stands for any year, as it has every day


@dataclass(frozen=True, kw_only=True)
class Period:
    """A run of days that includes both its ends."""

    first: date
    last: date
    any_year: bool = False
    words: str = field(default="", compare=False)
    """How the query put it."""
    is_relative: bool = field(default=False, compare=False)
    """Whether it is counted from today, as "last week" is."""

    def latest(self, today: date) -> tuple[date, date]:
        """Return its first and last day. For a period of any year, they are those of the last one that has begun."""
        if not self.any_year:
            return self.first, self.last
        has_begun = (self.first.month, self.first.day) <= (today.month, today.day)
        month = date(today.year if has_begun else today.year - 1, self.first.month, 1)
        first = month + timedelta(days=self.first.day - 1)
        return first, first + (self.last - self.first)

    def nearness(self, day: date) -> float:
        """Return 1 for a day in the period, a little for one soon after it, when people still tell of it, or else 0."""
        if self.any_year:
            day = day.replace(year=self.first.year)
        if day < self.first:
            return 0
        if day <= self.last:
            return 1
        if (day - self.last).days <= _DAYS_STILL_TALKED_OF:
            return _NEARNESS_SOON_AFTER
        return 0


def periods(text: str, today: date) -> tuple[Period, ...]:
    """List the periods that a text names, such as "2026-03", "5th of May", "2024", "last week" or "3 days ago"."""
    found = []
    for match in _ANY_DATE.finditer(" ".join(text.lower().split())):
        with suppress(ValueError, OverflowError):  # there is no such day
            period = _period_of(match, today)
            if period:
                is_relative = bool(match["relative"] or match["recent_unit"] or match["ago_unit"])
                found.append(replace(period, words=match[0], is_relative=is_relative))
    return tuple(found)


def _period_of(match: re.Match[str], today: date) -> Period | None:
    """Read one match of `_ANY_DATE`. A month's name alone is no date, as "may" and "march" are also other words."""
    if match["iso_year"]:
        return _month_or_day(match["iso_year"], int(match["iso_month"]), match["iso_day"])
    if match["lone_year"]:
        year = int(match["lone_year"])
        return Period(first=date(year, 1, 1), last=date(year, 12, 31))
    if match["relative"]:
        return _relative_period(match["relative"], today)
    if match["recent_unit"]:
        days = _days(match["recent_amount"] or "one", match["recent_unit"])
        return Period(first=today - timedelta(days=days), last=today)
    if match["ago_unit"]:
        middle = today - timedelta(days=_days(match["ago_amount"], match["ago_unit"]))
        leeway = timedelta(days=_DAYS_IN[match["ago_unit"]] // 2)
        return Period(first=middle - leeway, last=middle + leeway)

    day = match["day_before"] or match["day_after"]
    if not (match["preposition"] or day or match["year"]):
        return None
    month = _SHORT_MONTHS.index(match["month"][:3]) + 1
    return _month_or_day(match["year"], month, day)


def _days(amount: str, unit: str) -> int:
    """Return about how many days there are in so many days, weeks, months or years."""
    number = _NUMBERS.get(amount) or int(amount)
    return number * _DAYS_IN[unit]


def _month_or_day(year: str | None, month: int, day: str | None) -> Period:
    """Make the period of one day, or without a `day`, of a whole month. Without a `year`, it is in any year."""
    first = date(int(year or _LEAP_YEAR), month, int(day or 1))
    last = first
    if not day:
        _, days_in_month = monthrange(first.year, month)
        last = first.replace(day=days_in_month)
    return Period(first=first, last=last, any_year=not year)


def _relative_period(words: str, today: date) -> Period:
    """Make the period for "today", "yesterday", or this or last week, month or year."""
    one_day = timedelta(days=1)
    if words == "today":
        return Period(first=today, last=today)
    if words == "yesterday":
        return Period(first=today - one_day, last=today - one_day)
    which, unit = words.split()
    last = today
    if which == "last":
        last = _start_of(unit, today) - one_day
    return Period(first=_start_of(unit, last), last=last)


def _start_of(unit: str, day: date) -> date:
    """Return the first day of the week, month or year in which a day lies. A week starts on Monday."""
    if unit == "week":
        return day - timedelta(days=day.weekday())
    if unit == "month":
        return day.replace(day=1)
    return date(day.year, 1, 1)
