"""Readwise's CSV: its export of all highlights, and the template in which it imports them."""

import re
import unicodedata

from lorewell.core import addresses
from lorewell.sources.document import Document, Highlight, Original, as_title
from lorewell.sources.readers.clippings import contents
from lorewell.text import times

_OF_EVERY_EXPORT = {"highlight", "book title", "book author"}
_OF_TEMPLATE = {"highlight", "title", "author", "url", "note", "location", "location type", "date"}
_ROWS_ABOVE_HEADER = 5
_SPREADSHEETS_MARKS = re.compile(r"(?<=\d)(?:[,. ](?=\d{3}(?!\d))|[,.]0{1,2}$)")  # in 1,200 and in 12.0


def read(original: Original, rows: list[list[str]]) -> Document | None:
    """Read a table as highlights if it has Readwise's header. Else return None."""
    for number, row in enumerate(rows[: _ROWS_ABOVE_HEADER + 1]):
        header = [" ".join(cell.lower().replace("_", " ").split()) for cell in row]
        if _is_header(set(header) - {""}):
            records = [dict(zip(header, map(str.strip, cells), strict=False)) for cells in rows[number + 1 :]]
            return _document(original, [record for record in records if any(record.values())])
    return None


def _is_header(names: set[str]) -> bool:
    """Say whether some columns are Readwise's. The template's names are common, so a table with others is not it."""
    return names >= _OF_EVERY_EXPORT or {"highlight", "title"} <= names <= _OF_TEMPLATE


def _document(original: Original, records: list[dict[str, str]]) -> Document:
    marked = [record for record in records if record.get("highlight") or record.get("note")]
    marked.sort(key=_place_in_book)
    highlights = [_highlight(record) for record in marked]

    warnings = []
    if len(marked) < len(records):
        warnings.append(f"{len(records) - len(marked):,} of its rows have no highlight, and are left out")
    unread_dates = [_date(record) for record in marked if _date(record) and not _moment(record)]
    if unread_dates:
        warnings.append(
            f'{len(unread_dates):,} of its dates, such as "{as_title(unread_dates[0])}", are not in the form '
            "2024-01-31 09:30:00, so those highlights have the file's date"
        )
    return contents.document_for(original, "Readwise", highlights, warnings)


def _highlight(record: dict[str, str]) -> Highlight:
    """Read a row. A place of another type than a page or a location, such as `order`, only puts the rows in order."""
    place = _place(record)
    place_type = record.get("location type", "").lower()
    author = record.get("book author") or record.get("author", "")
    link = record.get("url", "")
    return Highlight(
        text=record.get("highlight", ""),
        comment=record.get("note", ""),
        created=_moment(record),
        colour=record.get("color", "").lower(),
        tags=[tag.strip() for tag in record.get("tags", "").split(",") if tag.strip()],
        book=_book(record),
        authors=[as_title(author)] if author else [],
        link=link if addresses.is_web(link) else "",
        printed_page=place if place_type == "page" else "",
        location=place if place_type in ("location", "") else "",
    )


def _book(record: dict[str, str]) -> str:
    return as_title(record.get("book title") or record.get("title"))


def _place(record: dict[str, str]) -> str:
    place = unicodedata.normalize("NFKC", as_title(record.get("location")))
    return _SPREADSHEETS_MARKS.sub("", place)


def _place_in_book(record: dict[str, str]) -> tuple[str, int, str]:
    """Sort by book, and then by a number, however long that is."""
    place = _place(record)
    return _book(record), len(place), place


def _date(record: dict[str, str]) -> str:
    return record.get("highlighted at") or record.get("date", "")


def _moment(record: dict[str, str]) -> str:
    try:
        return times.parse_moment(_date(record))
    except ValueError:
        return ""
