"""The short pieces of text that stand for an item or a passage."""

import re
from collections.abc import Collection

from lorewell.formats import unmarked
from lorewell.markdown import split_front_matter
from lorewell.search import terms

_STARTS = re.compile(r"\n+|(?<=[.!?]) +|(?<=[。！？])")
_PROPERTY = re.compile(r"^([^\s#:-][^:\n]*):(?!\S)(.*(?:\n[ \t-].*)*)", re.MULTILINE)
_CONNECTIONS = re.compile(r"^## Connections\n\n_\d{4}-\d\d-\d\d, .*_\n(?:\n- \[\[.*)*", re.MULTILINE)
_STEP = 60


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


def excerpt(text: str, wanted: Collection[str], width: int = 280) -> str:
    """The stretch of a passage with the most of the wanted terms, from the start of a line or sentence if it can."""
    front, body = split_front_matter(text)
    if front is not None:
        text = body.strip() if body.strip() and len(matched(body, wanted)) >= len(matched(front, wanted)) else text
    if len(text) <= width:
        return text
    natural = [0, *(match.end() for match in _STARTS.finditer(text))]
    anywhere = [text.find(" ", at, at + _STEP) + 1 or at for at in range(_STEP, len(text), _STEP)]
    places = terms.places(text, wanted)
    start = max(natural + anywhere, key=lambda at: len({term for end, term in places if at < end <= at + width - 20}))
    return ("…" if start else "") + shorten(text[start:], width)


def matched(text: str, wanted: Collection[str]) -> set[str]:
    return {term for word in set(terms.words(text)) for term in terms.cut(word).all if term in wanted}
