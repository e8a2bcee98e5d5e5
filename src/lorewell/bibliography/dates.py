"""Dates as libraries write them, and as CSL does."""

import re

from lorewell.core.types import Data

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_MONTH_NUMBERS = {name: number for number, name in enumerate(MONTHS, start=1)}
_SEASONS = {"spr": 1, "sum": 2, "aut": 3, "fal": 3, "win": 4}
_FIRST_SEASON = 21  # ISO 8601-2 numbers the seasons as months 21 to 24
_ISO_DATE = re.compile(r"(-?\d{4})(?:-(\d\d?)(?:-(\d\d?)(?:[T ][\d:.+Z-]+)?)?)?([?~%]?)")
_SLASHED_DATE = re.compile(r"(\d{4})/(\d{0,2})(?:/(\d{0,2})(?:/(.*))?)?")
_YEAR_RANGE = re.compile(r"(\d{4}) ?[-\u2013]{1,2} ?(\d{4})")
_YEAR = re.compile(r"(?<!\d)[12]\d{3}(?!\d)")
_WORD = re.compile(r"[^\W\d]{3,}")
_DAY = re.compile(r"(?<!\d)\d\d?(?!\d)")


def parse_date(text: str) -> Data:
    """Read a date or a range as CSL's date. One without a year, such as `in press`, is kept as a literal."""
    text = text.strip()
    if not text.strip("0-/"):  # as some programs write for no date
        return {}
    if len(text) <= 4 and text.isdecimal():
        return {"date-parts": [[int(text)]]}
    slashed = _SLASHED_DATE.fullmatch(text)
    if slashed:
        return date_from_parts(int(slashed[1]), month=slashed[2] or slashed[4] or "", day=slashed[3] or "")
    years = _YEAR_RANGE.fullmatch(text)
    if years:
        return {"date-parts": [[int(years[1])], [int(years[2])]]}
    iso = _from_iso(text)
    if iso:
        return iso
    year = _YEAR.search(text)
    if not year:
        return {"literal": text}
    rest = text.replace(year[0], " ")
    return date_from_parts(int(year[0]), month=rest if _WORD.search(rest) else "")  # 01/02 could be either way round


def date_from_parts(year: int, *, month: str = "", day: str = "") -> Data:
    """Make a CSL date. The month is a number or an English name, which may have its day beside it, or a season."""
    parts = [year]
    date: Data = {"date-parts": [parts]}
    number = _MONTH_NUMBERS.get(month, 0)
    if len(month) <= 2 and month.isdecimal():
        number = int(month)
    elif month and not number:
        words = [word[:3].lower() for word in _WORD.findall(month)]
        number = next((_MONTH_NUMBERS[word] for word in words if word in _MONTH_NUMBERS), 0)
        day = day or month
        if words and words[0] in _SEASONS:
            date["season"] = _SEASONS[words[0]]

    if _FIRST_SEASON <= number < _FIRST_SEASON + 4:
        date["season"] = number - _FIRST_SEASON + 1
    elif 1 <= number <= 12:
        parts.append(number)
        day_number = _DAY.search(day)
        if day_number and 1 <= int(day_number[0]) <= 31:
            parts.append(int(day_number[0]))
    return date


def year_of(csl: Data) -> int | None:
    """Return the year in which a work came out, if its record has one."""
    parts = csl.get("issued", {}).get("date-parts")
    return int(parts[0][0]) if parts and parts[0] else None


def as_iso(date: Data) -> str:
    """Write a CSL date as BibLaTeX takes it: `2004-03-01`, or `2004/2006` for a range."""
    ends = []
    for year, *rest in date.get("date-parts", []):
        digits = f"{year:05}" if year < 0 else f"{year:04}"
        ends.append("-".join([digits, *(f"{part:02}" for part in rest)]))
    return "/".join(ends) or str(date.get("literal", ""))


def _from_iso(text: str) -> Data | None:
    """Read an ISO 8601 date, or a range of two. An open end is left out."""
    ends = [end for end in text.split("/") if end not in ("", "..")]
    if not 1 <= len(ends) <= 2:
        return None
    date: Data = {}
    all_parts = []
    for end in ends:
        match = _ISO_DATE.fullmatch(end)
        if not match:
            return None
        date |= date_from_parts(int(match[1]), month=match[2] or "", day=match[3] or "")
        all_parts += date["date-parts"]
        if match[4]:
            date["circa"] = True
    shortest = min(map(len, all_parts))  # processors need both ends to be equally exact
    return date | {"date-parts": [parts[:shortest] for parts in all_parts]}
