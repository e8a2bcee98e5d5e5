"""An RIS file as references. Where programs disagree on a tag, EndNote and Zotero are followed."""

import html
import re
import string
from functools import cache
from typing import Any

from lorewell.bibliography import attachments, dates, identifiers, names, records, ris_tags
from lorewell.bibliography.records import Bibliography, ReferenceList
from lorewell.core.types import Data

_Tags = dict[str, list[str]]

_MOST_HEADER_LINES = 8
_START = re.compile(r"\n(?=TY  -)")
_LOOSE_START = re.compile(r"\n(?!TY  -)[ \t\ufeff]*TY(?: {1,3}|\t)-")
_END = "\nER  -"
_LOOSE_TAG = re.compile(r"\n[ \t\ufeff]*([A-Z][A-Z0-9])(?: {1,3}|\t)-(?: |(?=\n))")
_TYPESET_TAG = re.compile(r"\n([A-Z][A-Z0-9])(?!  - )[ \xa0]{2}[-\u2013][ \xa0]?")  # copied from a page
_USUAL_START = re.compile(r"^TY {1,3}- ?[A-Z]{3,7} *\n+[A-Z][A-Z0-9] {1,3}-", re.MULTILINE)
_TAGGED_LINE = re.compile(r"\n[A-Z][A-Z0-9]  - ")
_KEY = re.compile(r"[^\W\d][\w:.+-]*")
_LABEL_AS_KEY = re.compile(r"[^\W\d]{2,40}[:_-]?\d{4}[\w:-]*")
_ISBN = re.compile(r"(?:\d[ -]?){9}[\dXx]")
_HTML_BREAK = re.compile(r"</p>|<br ?/?>|</div>|</li>")
_HTML_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def is_ris(text: str) -> bool:
    """Tell whether a text is RIS to its end. A database may put a few lines about itself before the first record."""
    start = _USUAL_START.search(text, 0, 2000)
    if not start:
        return False
    before = text[: start.start()]
    last_line = text.rstrip().rpartition("\n")[2]
    return before.strip().count("\n") < _MOST_HEADER_LINES and _LOOSE_TAG.match(f"\n{last_line}\n") is not None


def read(text: str) -> Bibliography:
    """Read every record, and warn of what is amiss."""
    text = "\n" + text + "\n"
    if _LOOSE_START.search(text):  # with other spacing, or made by joining files
        text = _LOOSE_TAG.sub(r"\n\1  - ", text)
    if not text.isascii():
        text = _TYPESET_TAG.sub(r"\n\1  - ", text)
    found = ReferenceList()
    before, *blocks = _START.split(text)
    _check_outside(before, 0, found)
    line = before.count("\n") + 1
    for block in blocks:
        body, end, after = block.partition(_END)
        found.is_cut_short = not end
        if not end:
            found.warnings.append(f"the record at line {line} has no ER line to end it, and may be cut short")
        [tags] = _parser().parse(body.rstrip() + _END)
        if len(tags) > 1:
            found.add(_convert(tags.pop("TY"), tags), f"at line {line}")
        else:
            found.warnings.append(f"the record at line {line} is empty")
        _check_outside(after, line + body.count("\n") + 1, found)
        line += block.count("\n") + 1
    return found.finish()


@cache
def _parser() -> Any:
    """Return a parser that keeps every tag under its own name, with a value for each of its lines."""
    from rispy import RisParser

    tags = {first + second for first in string.ascii_uppercase for second in string.ascii_uppercase + string.digits}
    mapping: dict[str | None, str] = {tag: tag for tag in tags}
    mapping[None] = "N1"  # a line without a tag, straight after TY
    return RisParser(mapping=mapping, list_tags={*tags, None}, delimiter_tags_mapping={})


def _check_outside(text: str, line: int, found: ReferenceList) -> None:
    """Warn of tags between two records."""
    stray = _TAGGED_LINE.search(text)
    if stray:
        line += text.count("\n", 0, stray.end())
        found.warnings.append(f"the record at line {line} does not start with a TY line, and was not read")


def _convert(type_tag: str, tags: _Tags) -> Data:
    """Make a record. Each step takes the tags that it uses out of `tags`, and what is left is kept under `custom`."""
    type_tag = type_tag.upper()
    csl: Data = {"type": ris_tags.TYPES.get(type_tag, "document")}
    for tag, variable in ris_tags.VARIABLES_OF_TYPE.get(csl["type"], ris_tags.VARIABLES).items():
        if tag in tags and variable not in csl:
            _set(csl, variable, " ".join(dict.fromkeys(_take(tags, tag))))
    if "title-short" in csl and csl["title-short"] == csl.get("title"):  # EndNote fills it in so
        del csl["title-short"]
    for tag, role in ris_tags.ROLES_OF_TYPE.get(type_tag, ris_tags.ROLES).items():
        if tag in tags:
            _set(csl, role, csl.get(role, []) + [_name(name) for name in _take(tags, tag)])

    _set(csl, "abstract", "\n\n".join(_take(tags, "AB") or _take(tags, "N2")))
    _set(csl, "note", "\n".join(map(_without_html, _take(tags, "N1"))))
    keywords = [keyword.strip() for line in _take(tags, "KW") for keyword in line.split(";")]
    _set(csl, "keyword", records.join_keywords(list(filter(None, keywords))))
    _read_pages(csl, tags)
    _read_links(csl, tags)
    _read_dates(csl, tags)
    key = records.key_in_note(csl.get("note", "")) or _key(tags)
    records.set_custom(csl, records.RIS, {tag: lines for tag, lines in tags.items() if any(lines)})
    return {"id": key, **csl} if key else csl


def _read_pages(csl: Data, tags: _Tags) -> None:
    ends = _take(tags, "SP")[:1] + _take(tags, "EP")[:1]
    _set(csl, "page", records.page_range("-".join(dict.fromkeys(ends))))


def _read_links(csl: Data, tags: _Tags) -> None:
    """Read the identifiers, the address and the attachments."""
    for tag in ("DO", "DI", "M3", "L3"):  # the last two are where older programs put it
        doi = identifiers.doi_as_written(" ".join(tags[tag])) if tag in tags else None
        if doi:
            csl["DOI"] = doi
            del tags[tag]
            break
    serial = ", ".join(_take(tags, "SN"))
    _set(csl, "ISBN" if _ISBN.search(serial) else "ISSN", serial)

    files = []
    for tag in ("UR", "L1", "L2", "L4"):
        unused = []
        for line in _take(tags, tag):
            may_be_file = tag != "UR" or line.startswith(("file:", "internal-pdf:"))
            path = attachments.local_path(line) if may_be_file else None
            if path:
                files.append(path)
            elif "URL" not in csl and line.startswith(("http", "ftp", "www.")):
                csl["URL"] = line
            else:
                unused.append(line)
        if unused:
            tags[tag] = unused
    records.set_custom(csl, records.FILES, list(dict.fromkeys(files)))


def _read_dates(csl: Data, tags: _Tags) -> None:
    """Read the dates. PY has the year. DA has the whole date from Zotero, and only `Mar 15` from EndNote."""
    written = _take(tags, "PY") or _take(tags, "Y1")
    issued = dates.parse_date(written[0]) if written else {}
    year = dates.year_of({"issued": issued})
    if "DA" in tags:
        detail = dates.parse_date(tags["DA"][0])
        if year and "literal" in detail and not tags["DA"][0][:1].isdecimal():
            detail = dates.date_from_parts(year, month=tags["DA"][0])
        if "date-parts" in detail and year in (None, detail["date-parts"][0][0]):
            issued = max(detail, issued, key=lambda date: len(date.get("date-parts", [[]])[0]))
            del tags["DA"]
    _set(csl, "issued", issued)
    if "URL" in csl and any(tags.get("Y2", ())):
        _set(csl, "accessed", dates.parse_date(_take(tags, "Y2")[0]))


def _key(tags: _Tags) -> str:
    """Return the citation key, if there is one. EndNote's ID is only a record's number, and its label may be a key."""
    for tag, form in (("ID", _KEY), ("LB", _LABEL_AS_KEY)):
        if tag in tags and form.fullmatch(tags[tag][0]):
            return tags.pop(tag)[0]
    return ""


def _name(written: str) -> Data:
    return dict(names.OTHERS) if written.rstrip(".,") == "et al" else names.parse_name(written)


def _without_html(note: str) -> str:
    """Return a line of a note as text. Zotero writes its notes as HTML."""
    if not note.startswith("<") and not note.endswith(">"):
        return note
    return html.unescape(_HTML_TAG.sub("", _HTML_BREAK.sub("\n", note))).strip()


def _take(tags: _Tags, tag: str) -> list[str]:
    """Remove a tag, and return those of its lines that are not blank."""
    return [line for line in tags.pop(tag, ()) if line]


def _set(csl: Data, variable: str, value: object) -> None:
    if value:
        csl[variable] = value
