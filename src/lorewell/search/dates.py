"""The dates that a query names, in English or as ISO."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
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
_ANY_DATE = re.compile(rf"\b(?:{_ISO_DATE}|{_DATE_IN_WORDS}|{_LONE_YEAR}|{_RELATIVE_DATE})(?!\w)")

_DAYS_STILL_TALKED_OF = 7
_NEARNESS_SOON_AFTER = 0.3
_LEAP_YEAR = 2000  # it stands for any year, as it has every day


@dataclass(frozen=True, kw_only=True)
class Period:
    """A run of days that includes both its ends."""

    first: date
    last: date
    any_year: bool = False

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
    """List the periods that a text names, such as "2026-03", "5th of May", "2024" or "last week"."""
    found = []
    for match in _ANY_DATE.finditer(" ".join(text.lower().split())):
        with suppress(ValueError):  # there is no such day
            period = _period_of(match, today)
            if period:
                found.append(period)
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

    day = match["day_before"] or match["day_after"]
    if not (match["preposition"] or day or match["year"]):
        return None
    month = _SHORT_MONTHS.index(match["month"][:3]) + 1
    return _month_or_day(match["year"], month, day)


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
