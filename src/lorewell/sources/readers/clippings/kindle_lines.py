"""The two lines with which a Kindle opens each clipping: its book, and what was done where and when.

The second is in the device's language. English, German, French, Spanish, Italian, Portuguese, Dutch, Russian, Japanese
and Chinese are known.
"""

import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime

from lorewell.text import times

_NOTE = re.compile(r"\b(?:note|notiz|nota|notitie|заметка)\b|メモ|笔记|筆記")
_BOOKMARK = re.compile(r"bookmark|lesezeichen|signet|marcador|segnalibro|bladwijzer|закладка|ブックマーク|书签|書籤")
_RANGE = r"([0-9]{1,9})(?:-([0-9]{1,9}))?"
_LOCATION = re.compile(rf"(?:\b(?:loc|pos|emplacement|мест|позици)[^\W\d]{{0,8}}\.?|位置(?:no\.)?) ?#?{_RANGE}")
_PAGE_NUMBER = r"[0-9]{1,9}|[ivxlcdm]{1,12}\b"
_PAGE_AFTER_WORD = re.compile(rf"\b(?:page|seite|p[aá]gina|страниц\w) ({_PAGE_NUMBER})")
_PAGE_BEFORE_WORD = re.compile(rf"({_PAGE_NUMBER})(?:-[0-9]{{1,9}})? ?(?:ページ|页|頁)")
_MONTHS = (
    "jan|ene|gen|янв",
    "feb|fév|fev|фев",
    "mar(?!di|te)|mär|maar|мар",  # which are also how some weekdays start
    "apr|avr|abr|апр",
    "may|mai|mag|mei|ма[йя]",
    "jun|juin|giu|июн",
    "jul|juil|lug|июл",
    "aug|aoû|ago|авг",
    "sep|set|сен",
    "oct|okt|ott|out|окт",
    "nov|ноя",
    "dec|dez|déc|dic|дек",
)
_MONTH = re.compile(r"\b(?:" + "|".join(f"({names})" for names in _MONTHS) + ")")
_YEAR_FIRST = re.compile(r"([0-9]{4})[年-] ?([0-9]{1,2})[月-] ?([0-9]{1,2})")
_YEAR = re.compile(r"\b[0-9]{4}\b")
_DAY = re.compile(r"\b[0-9]{1,2}(?![0-9])")
_TIME = re.compile(r"([0-9]{1,2})(?::|h)([0-9]{2})(?:[:']([0-9]{2}))?")
_MORNING = re.compile(r"[0-9] ?a\.? ?m\b|上午|午前")
_AFTERNOON = re.compile(r"[0-9] ?p\.? ?m\b|下午|午後")
_LONGEST_DESCRIPTION = 300


@dataclass(frozen=True, kw_only=True)
class KindleBook:
    """A book, as a clipping's first line names it."""

    title: str
    authors: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class ClippingDetails:
    """What a clipping's second line says."""

    is_note: bool
    is_bookmark: bool
    page: str
    locations: range
    """Empty in a PDF, which has only pages."""
    created: str
    """By the device's clock, whose zone is not given."""


def book_in(line: str) -> KindleBook:
    """Read a title, and the authors in the last pair of brackets after it. Either may have brackets of its own."""
    depth = 0
    for index in range(len(line) - 1, 0, -1):
        if line[index] == ")":
            depth += 1
        elif line[index] == "(":
            depth -= 1
        if depth > 0:
            continue
        if line[index] == "(" and depth == 0:
            names = [name.strip() for name in line[index + 1 : -1].split(";")]
            return KindleBook(title=line[:index].strip(), authors=tuple(filter(None, names)))
        break
    return KindleBook(title=line, authors=())


def is_description(line: str) -> bool:
    """Say whether a line has the form of a clipping's second, in any language."""
    if not re.match(r"-\s", line) or len(line) > _LONGEST_DESCRIPTION:
        return False
    return "|" in line and bool(re.search("[0-9]{4}", line.rpartition("|")[2]))


def details_in(line: str) -> ClippingDetails:
    """Read a line such as `- Your Highlight on page 9 | Location 140-142 | Added on Friday, 3 May 2024 09:30:00`."""
    line = unicodedata.normalize("NFKC", line).lower().replace("–", "-")
    place, _, added = " ".join(line.split()).rpartition("|")
    page = _PAGE_AFTER_WORD.search(place) or _PAGE_BEFORE_WORD.search(place)
    return ClippingDetails(
        is_note=bool(_NOTE.search(place)),
        is_bookmark=bool(_BOOKMARK.search(place)),
        page=page[1] if page else "",
        locations=_locations(place),
        created=_moment(added),
    )


def _locations(place: str) -> range:
    """Read a location or a range of them. Older devices write 1234-56 for 1234-1256."""
    match = _LOCATION.search(place)
    if match is None:
        return range(0)
    first = match[1]
    last = match[2] or first
    if len(last) < len(first):
        last = first[: -len(last)] + last
    return range(int(first), max(int(first), int(last)) + 1)


def _moment(added: str) -> str:
    """Read a date and its time into the store's form. Empty if it is not understood."""
    time = _TIME.search(added)
    day = _day(_TIME.sub(" ", added))
    if day is None:
        return ""
    hour, minute, second = (int(part or 0) for part in time.groups()) if time else (0, 0, 0)
    if _AFTERNOON.search(added):
        hour = hour % 12 + 12
    elif _MORNING.search(added):
        hour %= 12
    try:
        return times.stamp(datetime(*day, hour, minute, second, tzinfo=UTC))
    except ValueError:
        return ""


def _day(text: str) -> tuple[int, int, int] | None:
    """Return the year, month and day of a date whose month is named, or that starts with its year."""
    year_first = _YEAR_FIRST.search(text)
    if year_first:
        return int(year_first[1]), int(year_first[2]), int(year_first[3])
    year = _YEAR.search(text)
    day = _DAY.search(text)
    if not (year and day):
        return None
    months = list(_MONTH.finditer(text, 0, year.start()))
    if not months:
        return None
    return int(year[0]), months[-1].lastindex or 0, int(day[0])  # a weekday, which may start alike, comes first
