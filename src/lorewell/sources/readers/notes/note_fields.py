"""What a note's properties say about it: its title, its tags and when it was created."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lorewell.core.errors import quote
from lorewell.core.types import Data, fold
from lorewell.text import links, written_dates
from lorewell.text.embedded_data import ELLIPSIS

_WHOLE_LINK = re.compile(r"[!#]?\[\[([^\[\]|#]++)[^\[\]]*+\]\]")
_ONLY_LINKS = re.compile(rf"(?:{_WHOLE_LINK.pattern}[, ]*)+")
_PLACEHOLDER = "{{"  # how a template's placeholder starts
_UNFILLED_DATE = re.compile(r"[{$]|<%|%[YdmT]|yyyy|^\W*(?:null|none|nil)?\W*$", re.IGNORECASE)
# Without their spaces, dashes and low lines. The first that a note has counts.
_CREATED_KEYS = (
    "created",
    "createdat",
    "createdon",
    "datecreated",
    "createddate",
    "creationdate",
    "createdate",
    "createdtime",
    "creationtime",
    "createtime",
)
_LONGEST_TAG = 200  # a longer value is prose, and stays in the metadata


class Creation(NamedTuple):
    """When a note says that it was created."""

    moment: str = ""
    warning: str = ""
    """What to say if that cannot be read."""


def title(fields: Data) -> str:
    """Return the title in the properties, or nothing if it is absent, blank or a template's placeholder."""
    for name, value in fields.items():
        if fold(name) == "title" and isinstance(value, str):
            if _PLACEHOLDER in value:
                return ""
            return value.strip()
    return ""


def tags(fields: Data, prose: str) -> dict[str, list[str]]:
    """Return a note's tags: each field but the title under its own key, and the hashtags under the key `tag`."""
    taxonomies = fields.get("taxonomies")  # where Zola keeps tags
    if isinstance(taxonomies, dict):
        fields = taxonomies | fields
    found: dict[str, list[str]] = {}
    for name, value in fields.items():
        key = fold(name)
        if key in ("tags", "tag"):
            key = "tag"
            values = _tag_words(value)
        elif key in ("aliases", "alias") and isinstance(value, str) and not _ONLY_LINKS.fullmatch(value):
            values = value.split(",")
        else:
            values = list(tag_values(value))
        found.setdefault(key, []).extend(values)
    found.setdefault("tag", []).extend(links.hashtags(prose))
    found.pop("title", None)
    return found


def tag_values(value: object) -> Iterator[str]:
    """Yield the texts in a field's value that can be tags. Wiki-links give the names of their targets."""
    if isinstance(value, list):
        for inner in value:
            yield from tag_values(inner)
    elif isinstance(value, str) and len(value) <= _LONGEST_TAG and _PLACEHOLDER not in value and value != ELLIPSIS:
        if _ONLY_LINKS.fullmatch(value.strip()):
            yield from _WHOLE_LINK.findall(value)
        else:
            yield value


def creation(fields: Data) -> Creation:
    """Read the field `created`, or one like it. An empty value or a template's placeholder draws no warning."""
    names_by_key = {re.sub(r"[\s_-]", "", fold(name)): name for name in fields}
    warning = ""
    for key in _CREATED_KEYS:
        if key not in names_by_key:
            continue
        name = names_by_key[key]
        written = _date_text(fields[name])
        if _UNFILLED_DATE.search(written):
            continue
        try:
            return Creation(moment=written_dates.parse(written))
        except written_dates.UnclearDateError as error:
            advice = "write it year first, such as 2031-12-31"
            warning = warning or f"its property {quote(name)} is not used, as {quote(written)} {error}; {advice}"
    return Creation(warning=warning)


def _date_text(value: object) -> str:
    """Return a date's field as one text. YAML takes an unquoted `[[May 2nd, 2031]]` for a list in a list."""
    if isinstance(value, list):
        return ", ".join(map(_date_text, value))
    text = str(value).strip()
    link = _WHOLE_LINK.match(text)
    if link:
        return link[1] + text[link.end() :]
    return text


def _tag_words(value: object) -> list[str]:
    """Return the words of the field `tags`, which is a list, or text with commas or spaces between the words."""
    if isinstance(value, str) and not _ONLY_LINKS.fullmatch(value):
        words = re.split(r"[,\s]+", value.strip("[]"))
    else:
        words = list(tag_values(value))
    return [word.removeprefix("#") for word in words if _PLACEHOLDER not in word]
