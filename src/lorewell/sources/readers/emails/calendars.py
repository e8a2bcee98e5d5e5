"""Invitations and calendars in iCalendar, as a mail program shows them."""

import re

from lorewell.core.types import PLAIN
from lorewell.sources.document import Document, Original

_LABELS = {
    "SUMMARY": "Event",
    "DTSTART": "Start",
    "DTEND": "End",
    "DURATION": "Duration",
    "DUE": "Due",
    "RRULE": "Repeats",
    "EXDATE": "Except",
    "CATEGORIES": "Categories",
    "LOCATION": "Location",
    "ORGANIZER": "Organiser",
    "ATTENDEE": "Attendee",
    "STATUS": "Status",
    "DESCRIPTION": "Description",
    "COMMENT": "Comment",
    "URL": "Link",
}
_UNITS = {"W": "wk", "D": "d", "H": "h", "M": "min", "S": "s"}
_SHOWN_COMPONENTS = ("VEVENT", "VTODO", "VJOURNAL")
_PROPERTY = re.compile(r'([\w-]+)((?:;(?:"[^"]*"|[^":;])*)*):(.*)')
_TIME = re.compile(r"(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\d(Z?))?")
_ESCAPE = re.compile(r"\\([nN,;\\])")


def read(original: Original) -> Document:
    """Read a calendar's events. A file that has none is kept as it is."""
    text = original.text
    return Document(title=original.name, content=events(text) or text, content_type=PLAIN)


def events(calendar: str) -> str:
    """Write each event as lines such as `Start: 2031-05-02 09:00 UTC`, without ids, alarms and time zones' rules."""
    lines = []
    open_components = []
    for line in re.sub(r"\n[ \t]", "", calendar).split("\n"):
        match = _PROPERTY.fullmatch(line)
        if match is None:
            continue
        name = match[1].upper()
        if name == "BEGIN":
            open_components.append(match[3].strip().upper())
        elif name == "END" and open_components:
            if open_components.pop() in _SHOWN_COMPONENTS:
                lines.append("")
        elif name in _LABELS and open_components and open_components[-1] in _SHOWN_COMPONENTS:
            lines.append(f"{_LABELS[name]}: {_value(name, match[2], match[3])}".strip())
    return "\n".join(lines).strip()


def _value(name: str, parameters: str, value: str) -> str:
    time = _TIME.fullmatch(value.strip())
    if time and name in ("DTSTART", "DTEND", "DUE", "EXDATE"):
        year, month, day, hour, minute, is_utc = time.groups()
        date = f"{year}-{month}-{day}"
        zone = "UTC" if is_utc else _parameter(parameters, "TZID")
        return f"{date} {hour}:{minute} {zone}" if hour else date
    if name == "DURATION":
        return " ".join(f"{count} {_UNITS[unit]}" for count, unit in re.findall(r"(\d+)([WDHMS])", value))
    if name in ("ORGANIZER", "ATTENDEE"):
        address = re.sub(r"(?i)^mailto:", "", value)
        return f"{_parameter(parameters, 'CN')} <{address}>".strip()
    return _ESCAPE.sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], value)


def _parameter(parameters: str, name: str) -> str:
    match = re.search(rf';{name}=("[^"]*"|[^;]*)', parameters, re.IGNORECASE)
    return match[1].strip('"') if match else ""
