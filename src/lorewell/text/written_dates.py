"""Reading a date as people and their apps write it, without guessing."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from functools import lru_cache

from lorewell.text import times

_BRACKETS = "[]<>\"' "
_DASHES = re.compile("[\u2010-\u2014\u2212]")  # which editors put in place of hyphens
_UNIX_TIME = re.compile(r"(\d{9,10})(?:\.\d+)?|(\d{10})\d{3}")
_PACKED = re.compile(r"(\d{8})[ _-]?(\d{4}(?:\d\d)?)")
_YEAR_FIRST = re.compile(r"(?<![\d:])(\d{4})(?:[-/_]|[.年년] ?)(\d\d?)(?:[-/_]|[.月월] ?)(\d\d?)(?!\d)[.日일]?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/_]|\. ?)(\d\d?)\2(\d{4})(?!\d)")
_SHORT_YEAR = re.compile(r"(?<![\d:])\d\d?([-/.])\d\d?\1\d\d(?![\d:])")
_CLOCK = re.compile(r"(?<![\d:])\d\d?(?::\d\d|(?i: ?[ap]\.?m\b)).*")
# ISO would take the minutes for a fraction.
_DOTTED_CLOCK = re.compile(r"(?i)(?<=\d[ T])(\d\d?)[.h](\d\d)(?=(?: ?[ap]\.?m\.?)?$)")
_OFFSET_IN_BRACKETS = re.compile(r" ?\((?:UTC|GMT) ?([+-]\d\d:\d\d)\)$")
_ZONE_IN_WORDS = re.compile(r" \([^()]*\)$")  # as JavaScript adds it after the offset
_YEAR = re.compile(r"(?<![\d+-])[12]\d{3}(?!\d)|(?<=[^\W\d]-)[12]\d{3}(?!\d)")
_MONTH_NAME = re.compile(r"[^\W\d]{2}|\d ?[^\W\d]")
_YEARS = range(1000, 3000)
_LONGEST = 100


class UnclearDateError(ValueError):
    """A text cannot be taken for one date. The message is a clause about the text, such as "is not a date"."""


@lru_cache(1024)
def parse(written: str) -> str:
    """Read a date, with its time if it has one, into the store's form. One without a zone is taken as UTC."""
    text = " ".join(written.split()).strip(_BRACKETS)
    text = _DASHES.sub("-", text)
    unix_time = _UNIX_TIME.fullmatch(text)
    if unix_time:
        return times.stamp(datetime.fromtimestamp(int(unix_time[1] or unix_time[2]), UTC))
    text = _DOTTED_CLOCK.sub(r"\1:\2", _OFFSET_IN_BRACKETS.sub(r"\1", text))
    packed = _PACKED.fullmatch(text)
    if packed:
        text = f"{packed[1]}T{packed[2]}"
    with suppress(ValueError):
        moment = times.parse_moment(text)
        if int(moment[:4]) in _YEARS:
            return moment
    if len(text) > _LONGEST:
        raise UnclearDateError("is not a date")
    text = _ZONE_IN_WORDS.sub("", text)
    return _in_figures(text) or _in_words(text)


def _in_figures(text: str) -> str | None:
    """Read a date whose month is a number, and any time of day after it. Returns None if there is no such date."""
    year_first = _YEAR_FIRST.search(text)
    year_last = _YEAR_LAST.search(text)
    if year_first:
        days = _real_days((year_first[1], year_first[2], year_first[3]))
        rest = text[year_first.end() :]
    elif year_last:
        first, separator, second, year = year_last.groups()
        days = _real_days((year, second, first))
        if not (days and separator.startswith(".")):  # where dots are written, the day comes first
            days |= _real_days((year, first, second))
        rest = text[year_last.end() :]
    elif _SHORT_YEAR.search(text):
        raise UnclearDateError("does not show which number is the year")
    else:
        return None

    if not days:
        raise UnclearDateError("is no day of the calendar")
    if len(days) > 1:
        earlier, later = sorted(days)
        raise UnclearDateError(f"could be {earlier} or {later}")
    return _with_time(days.pop(), rest)


def _real_days(year_month_day: tuple[str, str, str]) -> set[date]:
    """Return the day that some numbers stand for, or none if the calendar lacks it."""
    year, month, day = map(int, year_month_day)
    if year not in _YEARS:
        return set()
    try:
        return {date(year, month, day)}
    except ValueError:
        return set()


def _with_time(day: date, rest: str) -> str:
    """Return a day with the time that is written after it, or the day's start if none can be read there."""
    clock = _CLOCK.search(rest)
    if clock is None:
        return times.parse_moment(str(day))
    with suppress(ValueError):
        return times.parse_moment(f"{day} {clock[0]}")
    moment = _parse_with_library(f"{day} {clock[0]}", languages=["en"])
    return times.stamp(moment) if moment else times.parse_moment(str(day))


def _in_words(text: str) -> str:
    """Read a date whose month has a name, in any language. It must have its day and all four digits of its year."""
    years = _YEAR.findall(text)
    if not years:
        raise UnclearDateError("is not a date with a year")
    moment = None
    numbers = re.findall(r"\d+", _CLOCK.sub("", text.replace(years[0], "")))
    if numbers and _MONTH_NAME.search(text):  # trying every language takes a second
        moment = _parse_with_library(text, languages=None)
    if moment is None or str(moment.year) not in years:
        raise UnclearDateError("is not a whole date")
    if len(numbers) > 1:  # the word may be a weekday or a zone, and the month a number
        _refuse_two_readings(text)
    return times.stamp(moment)


def _refuse_two_readings(text: str) -> None:
    """Raise if a date is another day when it is read with its day first than with its month first."""
    moments = [_parse_with_library(text, languages=None, order=order) for order in ("DMY", "MDY")]
    days = sorted({moment.date() for moment in moments if moment})
    if len(days) > 1:
        raise UnclearDateError(f"could be {days[0]} or {days[1]}")


def _parse_with_library(text: str, languages: list[str] | None, order: str = "") -> datetime | None:
    """Have dateparser read a whole date. It is not to fill in any part from today's, nor to read "yesterday"."""
    import dateparser  # slow to import, and most dates do not need it

    settings = {"STRICT_PARSING": True, "PARSERS": ["absolute-time"], "TIMEZONE": "UTC"}
    if order:
        settings["DATE_ORDER"] = order
    try:
        moment: datetime | None = dateparser.parse(text, languages=languages, settings=settings)
    except (ValueError, OverflowError):
        return None
    return moment
