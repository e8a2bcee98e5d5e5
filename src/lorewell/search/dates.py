"""The dates that a query names, in English or as ISO."""

import re
from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

_MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
_MONTH = "|".join(f"{name}|{name[:3]}" for name in _MONTHS) + "|sept"
_DAY, _YEAR = r"([0-3]?\d)(?:st|nd|rd|th)?", r"((?:19|20)\d\d)"
_NAMED = re.compile(
    rf"\b(?:{_YEAR}-(\d\d)(?:-(\d\d))?"
    rf"|(?:(in|of|during|last|early|mid|late)[ -]|{_DAY} (?:of )?)?({_MONTH})\b\.?"
    rf"(?: {_DAY}\b)?(?:,? ?(?:of )?{_YEAR})?"
    rf"|{_YEAR}|(today|yesterday|(?:this|last) (?:week|month|year)))(?!\w)"
)
_AFTERMATH = 7  # days in which people still tell of what happened
_SOON_AFTER = 0.3


@dataclass(frozen=True)
class Period:
    """Both ends are included."""

    first: date
    last: date
    any_year: bool = False

    def nearness(self, day: date) -> float:
        """1 for a day in the period, a little for one soon after it, otherwise 0."""
        if self.any_year:
            day = day.replace(year=self.first.year)
        if day < self.first:
            return 0
        return 1 if day <= self.last else _SOON_AFTER * ((day - self.last).days <= _AFTERMATH)


def periods(text: str, today: date) -> tuple[Period, ...]:
    found = []
    for match in _NAMED.finditer(" ".join(text.lower().split())):
        iso_year, iso_month, iso_day, lead, day_before, month, day_after, year, lone_year, relative = match.groups()
        with suppress(ValueError):  # there is no such day
            if iso_year:
                found.append(_period(iso_year, int(iso_month), iso_day))
            elif month and (lead or day_before or day_after or year):  # alone, "may" and "march" are other words
                number = [name[:3] for name in _MONTHS].index(month[:3]) + 1
                found.append(_period(year, number, day_before or day_after))
            elif lone_year:
                found.append(Period(date(int(lone_year), 1, 1), date(int(lone_year), 12, 31)))
            elif relative:
                found.append(_relative(relative, today))
    return tuple(found)


def _period(year: str | None, month: int, day: str | None) -> Period:
    first = date(int(year or 2000), month, int(day or 1))  # a leap year has every day
    return Period(first, first if day else first.replace(day=monthrange(first.year, month)[1]), any_year=not year)


def _relative(words: str, today: date) -> Period:
    last = today - timedelta(days=words == "yesterday")
    if words.startswith("last"):
        last = _relative(words.replace("last", "this"), today).first - timedelta(days=1)
    starts = {"week": last - timedelta(last.weekday()), "month": last.replace(day=1), "year": date(last.year, 1, 1)}
    return Period(starts.get(words.split()[-1], last), last)
