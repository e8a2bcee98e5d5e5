"""A work's CSL-JSON record, read into the variables that a style asks for. Odd values are mended or left out."""

import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

from lorewell.core.types import Data
from lorewell.manuscripts.csl.marked_text import from_field, unmarked

_OTHER_SPELLINGS = {"shortTitle": "title-short", "journalAbbreviation": "container-title-short", "event": "event-title"}
_DATES = ("accessed", "available-date", "event-date", "issued", "original-date", "submitted")
_ADDRESSES = ("DOI", "URL")
_NOT_FROM_RECORDS = ("id", "type", "custom", "categories", "citation-number", "locator", "year-suffix")
_FIELD_IN_NOTE = re.compile(
    r"^(original-[a-z-]+|event-[a-z]+|issued|status|genre|medium|version|DOI|PMC?ID): *(\S.*)$", re.MULTILINE
)
_ISO_DATE = re.compile(r"(\d{4})(?:-(\d\d?)(?:-(\d{1,4}))?)?(?:T.*)?")
_DOI_PREFIX = re.compile(r"^(?:https?://(?:dx\.)?doi\.org/|doi:\s*)", re.IGNORECASE)
_ELIDED_PARTICLE = re.compile(r"([a-z]{1,4}[’-])([A-Z].*)")
_MONTHS = 12
_SEASONS = 4


@dataclass(frozen=True, kw_only=True)
class CitedName:
    """A person's name in its parts, or an organisation's as `family` alone."""

    family: str
    given: str = ""
    particle: str = ""
    """The one that stays with the family name, as `van` in van Gogh."""
    dropping_particle: str = ""
    suffix: str = ""
    has_comma_before_suffix: bool = False
    is_literal: bool = False


OTHERS = CitedName(family="others", is_literal=True)
"""What ends a list of names that BibTeX cut short with `and others`."""


@dataclass(frozen=True, kw_only=True)
class CitedDay:
    """A date, as exact as it is known. A part that is not known is 0."""

    year: int
    month: int = 0
    day: int = 0
    season: int = 0


@dataclass(frozen=True, kw_only=True)
class CitedDate:
    """A date, a range of two, or words in place of one."""

    days: tuple[CitedDay, ...] = ()
    literal: str = ""
    is_uncertain: bool = False


class WorkVariables:
    """The variables of one work, none of which is empty."""

    def __init__(self, record: Data) -> None:
        self.type = str(record.get("type") or "document")
        self.texts: dict[str, str] = {}
        self.names: dict[str, list[CitedName]] = {}
        self.dates: dict[str, CitedDate] = {}
        for name, value in _with_fields_in_note(record).items():
            if name not in _NOT_FROM_RECORDS and _OTHER_SPELLINGS.get(name) not in record:
                self._read(_OTHER_SPELLINGS.get(name, name), value)
        if "event-title" in self.texts:
            self.texts["event"] = self.texts["event-title"]
        if "page" in self.texts:
            self.texts.setdefault("page-first", re.split(r"[-–,&]", self.texts["page"])[0].strip())

    def _read(self, name: str, value: object) -> None:
        if name in _DATES:
            date = _date(value)
            if date.days or date.literal:
                self.dates[name] = date
        elif isinstance(value, list) and any(isinstance(one, dict) for one in value):
            people = [_name(one) for one in value if isinstance(one, dict)]
            if any(person.family for person in people):
                self.names[name] = [person for person in people if person.family]
        elif isinstance(value, list):  # as Crossref gives titles
            self._read(name, next(iter(value), None))
        elif isinstance(value, str | int | float) and str(value).strip():
            text = str(value).strip()
            if name == "DOI":
                text = _DOI_PREFIX.sub("", text)
            self.texts[name] = unmarked(text) if name in _ADDRESSES else from_field(text)


def _with_fields_in_note(record: Data) -> Data:
    """Add the fields that Zotero has no place for, and that its users write as lines of its Extra field."""
    note = record.get("note")
    if not isinstance(note, str):
        return record
    return dict(_FIELD_IN_NOTE.findall(note)) | record | {"note": _FIELD_IN_NOTE.sub("", note)}


def _name(data: Data) -> CitedName:
    """Read a name, and set apart the particles that were typed into its family or given name."""
    parts = {part: from_field(value) for part, value in data.items() if isinstance(value, str)}
    family = parts.get("family", "")
    given = parts.get("given", "")
    if not family or not given:
        whole = " ".join(filter(None, [parts.get("non-dropping-particle"), family]))
        return CitedName(family=parts.get("literal") or whole or given or parts.get("name", ""), is_literal=True)

    particle = parts.get("non-dropping-particle", "")
    if not particle:
        particle, family = _split_family(family)
    dropping_particle = parts.get("dropping-particle", "")
    if not dropping_particle:
        words = given.split(" ")
        count = len(list(takewhile(str.islower, reversed(words[1:]))))
        given = " ".join(words[: len(words) - count])
        dropping_particle = " ".join(words[len(words) - count :])
    return CitedName(
        family=family,
        given=given,
        particle=particle,
        dropping_particle=dropping_particle,
        suffix=parts.get("suffix", ""),
        has_comma_before_suffix=data.get("comma-suffix") in (True, "true"),
    )


def _split_family(family: str) -> tuple[str, str]:
    """Divide a family name into the words in lower case that it starts with, and the rest."""
    words = family.split(" ")
    particles = list(takewhile(str.islower, words[:-1]))
    rest = " ".join(words[len(particles) :])
    elided = _ELIDED_PARTICLE.fullmatch(rest)
    if elided:
        return " ".join([*particles, elided[1]]), elided[2]
    return " ".join(particles), rest


def _date(value: object) -> CitedDate:
    data = value if isinstance(value, dict) else {"raw": value}
    is_uncertain = data.get("circa") not in (None, False, 0, "", "false")
    written = str(data.get("literal") or data.get("raw") or "").strip()
    listed = data.get("date-parts")
    if not isinstance(listed, list) or not any(listed):
        matches = [_ISO_DATE.fullmatch(end.strip()) for end in written.split("/")]
        listed = [match.groups() for match in matches if match] if all(matches) else []
    days = [_day(parts, data.get("season")) for parts in listed[:2] if isinstance(parts, list | tuple)]
    if days and days[0].year:
        return CitedDate(days=tuple(dict.fromkeys(days)), is_uncertain=is_uncertain)
    return CitedDate(literal=from_field(written), is_uncertain=is_uncertain)


def _day(parts: list[object] | tuple[object, ...], season: object) -> CitedDay:
    """Read a year, a month and a day. A month from 13 on is a season."""
    year, month, day = [_whole_number(part) for part in [*parts, 0, 0, 0][:3]]
    if month > _MONTHS:
        return CitedDay(year=year, season=(month - _MONTHS - 1) % _SEASONS + 1)
    if month > 0:
        return CitedDay(year=year, month=month, day=max(day, 0))
    return CitedDay(year=year, season=_whole_number(season) if 0 < _whole_number(season) <= _SEASONS else 0)


def _whole_number(value: object) -> int:
    with suppress(ValueError):
        return int(str(value))
    return 0
