"""Cutting a text down to its opening, or to a given length."""

import re

from lorewell.text.formats import unmarked
from lorewell.text.markdown import split_front_matter

_PROPERTY = re.compile(r"^([^\s#:-][^:\n]*):(?!\S)(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_CONNECTIONS = re.compile(r"^## Connections\n\n_\d{4}-\d\d-\d\d, .*_\n(?:\n- \[\[.*)*", re.MULTILINE)


def opening(text: str, width: int = 200) -> str:
    """The start of a text on one line, after its front matter unless that is all there is."""
    front, body = split_front_matter(text)
    start = own_words(body.lstrip()[: 8 * width]).strip() or _properties((front or "")[: 8 * width])
    return shorten(" ".join(unmarked(start).split()), width)


def own_words(text: str) -> str:
    """Without the lists that `integrate` has appended, which are about other items."""
    return _CONNECTIONS.sub("", text)


def _properties(front: str) -> str:
    """Those that have a value. They are read by line, as a template's are often not valid YAML."""
    found = _PROPERTY.findall(front)
    values = {key: [line.strip().removeprefix("- ").strip("\"'") for line in rest.splitlines()] for key, rest in found}
    given = {key: ", ".join(line for line in lines if line not in ("", "-", "[]")) for key, lines in values.items()}
    return " · ".join(f"{key}: {text}" for key, text in given.items() if text) if found else front


def shorten(text: str, width: int) -> str:
    if len(text) <= width:
        return text
    end = max(text.rfind(" ", width // 2, width), text.rfind("\n", width // 2, width))
    return text[: end if end > 0 else width - 1].rstrip() + "…"
