"""Cutting a text down to its opening, or to a given length."""

import re

from lorewell.text import embedded_data, front_matter
from lorewell.text.formats import unmarked

_PROPERTY = re.compile(r"^([^\s#:-][^:\n]*):(?!\S)(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_CONNECTIONS = re.compile(r"^## Connections\n\n_\d{4}-\d\d-\d\d, .*_\n(?:\n- \[\[.*)*", re.MULTILINE)
_READ_PER_CHARACTER_SHOWN = 8
"""How much more of a text is read than is shown, as spaces and marks are dropped from it."""


def opening(text: str, width: int = 200) -> str:
    """Return the start of a text on one line, after its front matter unless that is all there is."""
    readable = embedded_data.without_data(text)
    front = front_matter.split(readable)
    most_read = _READ_PER_CHARACTER_SHOWN * width
    body = front.body
    if front.syntax in ("headers", "pandoc"):  # these read well, and a text that is no note may start like them
        body = readable
    start = own_words(body.lstrip()[:most_read]).strip()
    if not start and front.syntax == "yaml":
        start = _list_properties(front.text[:most_read])
    elif not start:
        start = front.text[:most_read]
    one_line = " ".join(unmarked(start).split())
    return shorten(one_line, width)


def own_words(text: str) -> str:
    """Return a text without the lists that `integrate` has appended, which are about other items."""
    return _CONNECTIONS.sub("", text)


def shorten(text: str, width: int) -> str:
    """Cut a text to at most `width` characters, ending in an ellipsis. It is cut between words if one ends late."""
    if len(text) <= width:
        return text
    last_space = text.rfind(" ", width // 2, width)
    last_line_break = text.rfind("\n", width // 2, width)
    end = max(last_space, last_line_break)
    if end <= 0:
        end = width - 1
    return text[:end].rstrip() + "…"


def _list_properties(yaml: str) -> str:
    """Write the properties that have a value as `key: a, b · other: c`. Without any property, return the text as it is.

    They are read by line, as a template's are often not valid YAML.
    """
    properties = dict(_PROPERTY.findall(yaml))
    if not properties:
        return yaml
    shown = []
    for key, written in properties.items():
        values = _property_values(written)
        if values:
            shown.append(f"{key}: {', '.join(values)}")
    return " · ".join(shown)


def _property_values(written: str) -> list[str]:
    """Return the values in the lines after a property's colon, without their dashes and quotes, or empty ones."""
    values = []
    for line in written.splitlines():
        value = line.strip().removeprefix("- ").strip("\"'")
        if value not in ("", "-", "[]"):
            values.append(value)
    return values
