"""The names that Logseq gives a page, going by the name of its file."""

import re
from datetime import date
from urllib.parse import unquote

_JOURNAL = re.compile(r"(\d{4})([_-])(\d\d)\2(\d\d)")
# Logseq writes these in English, whatever the system's language is.
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday"
_ORDINAL_ENDINGS = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
_LAST_MONTH = 12


def page_name(stem: str) -> str:
    """Undo the escapes in a file's name: three low lines for a slash, and percent signs for other characters."""
    name = stem
    if not stem.startswith("___") and stem.strip("_"):
        name = stem.replace("___", "/")
    try:
        return unquote(name, errors="strict")
    except UnicodeDecodeError:  # the percent sign was meant as it stands
        return name


def page_names(stem: str, folder: str) -> list[str]:
    """List what a link may call the page in a file, given the file's name without its suffix, and its folder's."""
    names = [stem, page_name(stem)]
    if folder == "pages":  # older versions wrote a dot for a slash
        names.append(page_name(stem).replace(".", "/"))
    journal = _JOURNAL.fullmatch(stem)
    if journal and (journal[2] == "_" or folder == "journals"):
        try:
            day = date(int(journal[1]), int(journal[3]), int(journal[4]))
        except ValueError:
            return names
        names += _journal_names(day)
    return names


def _journal_names(day: date) -> list[str]:
    """Spell a day in the formats that Logseq offers for a journal's title, but for any that could mean another day."""
    month = _MONTHS.split()[day.month - 1]
    weekday = _WEEKDAYS.split()[day.weekday()]
    ordinal = f"{day.day}{_ORDINAL_ENDINGS.get(day.day, 'th')}"
    yyyy = f"{day.year:04}"
    mm = f"{day.month:02}"
    dd = f"{day.day:02}"

    names = [f"{yyyy}-{mm}-{dd}", f"{yyyy}/{mm}/{dd}", f"{yyyy}_{mm}_{dd}", f"{yyyy}{mm}{dd}", f"{dd}.{mm}.{yyyy}"]
    names += [f"{yyyy}年{mm}月{dd}日", f"{yyyy}-{mm}-{dd} {weekday}", f"{weekday[:3]} {ordinal}, {month[:3]} {yyyy}"]
    for month_name in (month, month[:3]):
        names += [f"{month_name} {ordinal}, {yyyy}", f"{ordinal} {month_name} {yyyy}"]
    for weekday_name in (weekday, weekday[:3]):
        for figures in (f"{dd}-{mm}-{yyyy}", f"{dd}.{mm}.{yyyy}", f"{mm}/{dd}/{yyyy}", f"{yyyy}/{mm}/{dd}"):
            names.append(f"{weekday_name}, {figures}")
    names += [f"{mm}/{dd}/{yyyy}", f"{mm}_{dd}_{yyyy}"]
    if day.day > _LAST_MONTH or day.day == day.month:  # with dashes, it offers both orders
        names += [f"{dd}-{mm}-{yyyy}", f"{mm}-{dd}-{yyyy}"]
    return names
