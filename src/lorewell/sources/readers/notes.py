"""Markdown notes: their front matter, tags and title."""

import re
from collections.abc import Iterator
from contextlib import suppress

from lorewell.core.errors import InputError, LimitError
from lorewell.core.settings import Settings
from lorewell.core.types import MARKDOWN, Data, fold
from lorewell.sources.document import Document, Original, title_of
from lorewell.text import links, markdown, times

_FIELD = re.compile(r"^(?=[^\s#-])([^:\n]+):(?=\s|$)", re.MULTILINE)
_WHOLE_LINK = re.compile(r"!?\[\[([^\[\]|#]+)[^\[\]]*\]\]")
_LONGEST_TAG = 200  # a longer value is prose, and stays in the metadata


def read(original: Original) -> Document:
    text = original.text
    front, body = markdown.split_front_matter(text)
    fields, sound = _fields(front, original.settings) if front and front.strip() else ({}, True)
    tags: dict[str, list[str]] = {}
    for name, value in fields.items():
        key, values = fold(name), list(_tag_values(value))
        if key in ("tags", "tag"):
            words = re.split(r"[,\s]+", value.strip("[]")) if isinstance(value, str) else values
            key, values = "tag", [word.removeprefix("#") for word in words if "{{" not in word]
        elif key in ("aliases", "alias") and isinstance(value, str):
            values = value.split(",")
        tags.setdefault(key, []).extend(values)
    tags.setdefault("tag", []).extend(links.hashtags(body))

    title = next((value for name, value in fields.items() if fold(name) == "title" and isinstance(value, str)), "")
    if not title.strip() or "{{" in title:
        first = markdown.headings(body[:4000])[:1]
        above = body.split("\n")[: first[0].line] if first else []
        after_prose = any(line[:1].isalnum() for line in above)  # badges and logos may come first
        title = first[0].text if first and first[0].level == 1 and not after_prose else ""
    tags.pop("title", None)
    created = ""
    with suppress(ValueError):
        created = times.parse_moment(str(fields.get("created", "")))
    warnings = [] if sound else ["the front matter is not valid YAML, so it was read field by field"]
    title = title_of(title) or original.stem
    return Document(title, text, MARKDOWN, metadata=fields, tags=tags, created=created, warnings=warnings)


def _fields(front: str, settings: Settings) -> tuple[Data, bool]:
    """The fields with every value as it was written, and whether the YAML was sound."""
    if (whole := _load(front, settings)) is not None:
        return whole, True
    fields: Data = {}
    _, *pieces = _FIELD.split(front)
    for name, written in zip(pieces[::2], pieces[1::2], strict=True):
        if (one := _load(f"{name}:{written}", settings)) is None:
            listed = re.findall(r"(?m)^\s*- (.*)", written)
            one = {name.strip("\"' "): [value.strip("\"' ") for value in listed] or " ".join(written.split())}
        fields |= one
    return fields, not fields  # without any field, these were two rules in the text


def _load(text: str, settings: Settings) -> Data | None:
    from lorewell.text.user_yaml import load_text

    try:
        loaded = load_text(text, settings, "its front matter")
    except LimitError:
        raise
    except InputError:
        return None
    return loaded if isinstance(loaded, dict) else None


def _tag_values(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for inner in value:
            yield from _tag_values(inner)
    elif isinstance(value, str) and len(value) <= _LONGEST_TAG and "{{" not in value:  # a template's placeholder
        yield link[1] if (link := _WHOLE_LINK.fullmatch(value.strip())) else value
