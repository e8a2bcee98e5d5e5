"""Markdown notes: their front matter, tags and title."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lorewell.core.errors import InputError, LimitError
from lorewell.core.settings import Settings
from lorewell.core.types import MARKDOWN, Data, fold
from lorewell.sources.document import Document, Original, as_title
from lorewell.text import exported_notes, links, markdown, times

_FIELD_NAME = re.compile(r"^(?=[^\s#-])([^:\n]+):(?=\s|$)", re.MULTILINE)
_LIST_ENTRY = re.compile(r"^\s*- (.*)", re.MULTILINE)
_WHOLE_LINK = re.compile(r"!?\[\[([^\[\]|#]+)[^\[\]]*\]\]")
_PLACEHOLDER = "{{"  # how a template's placeholder starts
_QUOTES_AND_SPACE = "\"' "
_LONGEST_TAG = 200  # a longer value is prose, and stays in the metadata
_TITLE_WITHIN = 4000  # characters from the start of the body


class _FrontMatter(NamedTuple):
    """A note's fields, with every value as it was written."""

    fields: Data
    is_damaged: bool = False
    """Whether it is not valid YAML, and was read field by field."""


def read(original: Original) -> Document:
    """Read a note. Its content is the whole file, and its front matter becomes metadata and tags as well."""
    text = original.text
    front, body = markdown.split_front_matter(text)
    front_matter = _parse_front_matter(front or "", original.settings)
    fields = front_matter.fields
    warnings = []
    if front_matter.is_damaged:
        warnings.append("the front matter is not valid YAML, so it was read field by field")
    title = _title_field(fields) or _opening_heading(body)
    return Document(
        title=as_title(title) or original.stem,
        content=text,
        content_type=MARKDOWN,
        metadata=fields,
        tags=_tags_of_exported_note(text, original.settings) or _tags(fields, body),
        created=_created(fields),
        warnings=warnings,
    )


def _parse_front_matter(front: str, settings: Settings) -> _FrontMatter:
    """Parse front matter as YAML, or one field at a time if the whole is not valid."""
    if not front.strip():
        return _FrontMatter({})
    whole = _load_mapping(front, settings)
    if whole is not None:
        return _FrontMatter(whole)

    fields: Data = {}
    names_and_values = _FIELD_NAME.split(front)[1:]
    for name, written in zip(names_and_values[::2], names_and_values[1::2], strict=True):
        fields |= _parse_field(name, written, settings)
    # Without any field, this was no front matter, but text between two horizontal rules.
    return _FrontMatter(fields, is_damaged=bool(fields))


def _parse_field(name: str, written: str, settings: Settings) -> Data:
    """Parse one field as YAML. Failing that, its value is the entries of its list, or else its text on one line."""
    loaded = _load_mapping(f"{name}:{written}", settings)
    if loaded is not None:
        return loaded
    entries = [entry.strip(_QUOTES_AND_SPACE) for entry in _LIST_ENTRY.findall(written)]
    return {name.strip(_QUOTES_AND_SPACE): entries or " ".join(written.split())}


def _load_mapping(text: str, settings: Settings) -> Data | None:
    """Load YAML, or return None if it is not valid or not a mapping. Going over a limit is still an error."""
    from lorewell.text.user_yaml import load_text

    try:
        loaded = load_text(text, settings, "its front matter")
    except LimitError:
        raise
    except InputError:
        return None
    return loaded if isinstance(loaded, dict) else None


def _tags(fields: Data, body: str) -> dict[str, list[str]]:
    """Return a note's tags: each field but the title under its own key, and the hashtags under the key `tag`."""
    tags: dict[str, list[str]] = {}
    for name, value in fields.items():
        key = fold(name)
        if key in ("tags", "tag"):
            key = "tag"
            values = _tag_words(value)
        elif key in ("aliases", "alias") and isinstance(value, str):
            values = value.split(",")
        else:
            values = list(_tag_values(value))
        tags.setdefault(key, []).extend(values)
    tags.setdefault("tag", []).extend(links.hashtags(body))
    tags.pop("title", None)
    return tags


def _tags_of_exported_note(text: str, settings: Settings) -> dict[str, list[str]] | None:
    """Return the tags of the item that a note was exported from, or None if it is no such note.

    Its other properties, such as its id and its edges, were not tags, and do not become tags.
    """
    layers = exported_notes.layers(text, settings)
    if not layers:
        return None
    front, body = markdown.split_front_matter(layers[-1].inner)
    tags = _tags(_parse_front_matter(front or "", settings).fields, body)
    for layer in layers:
        for key, values in layer.tags.items():
            tags.setdefault(key, []).extend(_tag_values(values))
    return tags


def _tag_words(value: object) -> list[str]:
    """Return the words of the field `tags`, which is a list, or text with commas or spaces between the words."""
    words = re.split(r"[,\s]+", value.strip("[]")) if isinstance(value, str) else list(_tag_values(value))
    return [word.removeprefix("#") for word in words if _PLACEHOLDER not in word]


def _tag_values(value: object) -> Iterator[str]:
    """Yield the texts in a field's value that can be tags. A wiki-link gives the name of its target."""
    if isinstance(value, list):
        for inner in value:
            yield from _tag_values(inner)
    elif isinstance(value, str) and len(value) <= _LONGEST_TAG and _PLACEHOLDER not in value:
        link = _WHOLE_LINK.fullmatch(value.strip())
        yield link[1] if link else value


def _title_field(fields: Data) -> str:
    """Return the title in the front matter, or nothing if it is absent, blank or a template's placeholder."""
    for name, value in fields.items():
        if fold(name) == "title" and isinstance(value, str):
            if _PLACEHOLDER in value:
                return ""
            return value.strip()
    return ""


def _opening_heading(body: str) -> str:
    """Return the first heading if it is of level 1 and no prose comes before it. Badges and logos may."""
    headings = markdown.headings(body[:_TITLE_WITHIN])
    if not headings or headings[0].level != 1:
        return ""
    lines_above = body.split("\n")[: headings[0].line]
    if any(line[:1].isalnum() for line in lines_above):
        return ""
    return headings[0].text


def _created(fields: Data) -> str:
    """Return the time in the field `created`, or nothing if it holds no time."""
    if "created" not in fields:
        return ""
    try:
        return times.parse_moment(str(fields["created"]))
    except ValueError:
        return ""
