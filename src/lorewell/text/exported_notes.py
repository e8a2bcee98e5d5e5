"""The layout of a note in an exported vault: what Lorewell adds to an item's text, and taking that off again.

Its properties follow the text's own front matter, and start with `lorewell_edges`, which lists the keys of edges.
Its sections follow the text, each after a comment. A vault that is indexed and exported again has one such layer around
another, and the outer one's names have a longer prefix.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from lorewell.core.errors import InputError
from lorewell.core.settings import Settings
from lorewell.core.types import Data
from lorewell.text import front_matter

Heading: TypeAlias = Literal["Notes", "Edges"]

PREFIX = "lorewell_"
EXACT_TAGS = "tags_as_written"
"""The property for the values of the key `tag`, if Obsidian's `tags` cannot spell them all."""

_FIELDS = ("id", "title", "kind", "project", "created", "updated", "link", "summary", "metadata")
_NOT_TAG_KEYS = (*_FIELDS, "evidence", "stale_evidence", "edges", "tags", EXACT_TAGS)
_TAG_PREFIX = "tag_"
_PREFIXES = re.compile(f"^(?:{PREFIX})+")
_START_OF_LAYER = re.compile(f"^((?:{PREFIX})+)edges:", re.MULTILINE)
_EDGE_TARGET = re.compile(r"\[\[[^\[\]\n]+\]\]|https?://\S+")


class WrittenEdge(NamedTuple):
    """An edge, as a note has it."""

    key: str
    target: str
    """A wiki-link with its brackets, or a web address."""
    explanation: str = ""


@dataclass(kw_only=True)
class Layer:
    """What one export added to a text."""

    inner: str
    """The text without it."""
    fields: dict[str, object] = field(default_factory=dict)
    """The item's id, title and so on, by name."""
    tags: dict[str, list[str]] = field(default_factory=dict)
    edges: list[WrittenEdge] = field(default_factory=list)
    notes: str = ""


def next_prefix(own_front_matter: str) -> str:
    """Return the prefix for a new layer around a text that has this front matter."""
    earlier = _START_OF_LAYER.findall(own_front_matter)
    return PREFIX + max(earlier, key=len, default="")


def property_for_tag(key: str) -> str:
    """Return the property that holds a tag's values. That is its key, unless it would be read as something else."""
    if key in _NOT_TAG_KEYS or key.startswith((_TAG_PREFIX, PREFIX)):
        return _TAG_PREFIX + key
    return key


def section(prefix: str, heading: Heading, text: str) -> str:
    """Return text under a heading, to append to a note, or nothing if there is no text."""
    if not text:
        return ""
    return f"\n\n{_comment(prefix, heading)}\n## {heading}\n\n{text}\n"


def edge_line(edge: WrittenEdge) -> str:
    """Write an edge with its explanation as an entry of a Markdown list."""
    explanation = edge.explanation.replace("\n", "\n  ")
    return f"- {edge.key} {edge.target}: {explanation}"


def layers(text: str, settings: Settings) -> list[Layer]:
    """Take off all that exports have added to a text, outermost first. Most texts have none."""
    found = []
    while layer := outer_layer(text, settings):
        found.append(layer)
        text = layer.inner
    return found


def outer_layer(text: str, settings: Settings) -> Layer | None:
    """Take off what the last export added to a text. Returns None if there is nothing, or it is no longer YAML."""
    _, front, body = front_matter.split_yaml(text)
    starts = list(_START_OF_LAYER.finditer(front))
    if not starts:
        return None
    start = starts[-1]
    properties = _load_properties(front[start.start() :], settings)
    if properties is None:
        return None

    body, edge_lines = _split_section(body, start[1], "Edges")
    body, notes = _split_section(body, start[1], "Notes")
    own_front = front[: start.start()]
    layer = Layer(inner=f"---\n{own_front}---\n{body}" if own_front else body, notes=notes)
    edge_keys = _texts(properties.get("edges"))
    entries = [entry.replace("\n  ", "\n").strip() for entry in f"\n{edge_lines}".split("\n- ")]
    for name, value in properties.items():
        if name in _FIELDS:
            layer.fields[name] = value
        elif name not in _NOT_TAG_KEYS:
            _add_values(layer, name.removeprefix(_TAG_PREFIX), _texts(value), edge_keys, entries)
    layer.tags.setdefault("tag", []).extend(_bare_tags(properties))
    return layer


def _add_values(layer: Layer, key: str, values: list[str], edge_keys: Collection[str], entries: list[str]) -> None:
    """Give a layer one key's values as tags, or as edges with the explanations that `entries` have for them."""
    for value in values:
        if key not in edge_keys or not _EDGE_TARGET.fullmatch(value):
            layer.tags.setdefault(key, []).append(value)
            continue
        opening = f"{key} {value}: "
        explanation = next((entry.removeprefix(opening) for entry in entries if entry.startswith(opening)), "")
        layer.edges.append(WrittenEdge(key=key, target=value, explanation=explanation))


def _bare_tags(properties: Data) -> list[str]:
    """Return the values of Obsidian's `tags`, each as it was written before its spaces were replaced."""
    written = {"-".join(value.split()): value for value in _texts(properties.get(EXACT_TAGS))}
    return [written.get(value, value) for value in _texts(properties.get("tags"))]


def _load_properties(text: str, settings: Settings) -> Data | None:
    """Load a layer's properties, by their names without a prefix. Returns None if they are not a YAML mapping."""
    from lorewell.text.user_yaml import load_text

    try:
        loaded = load_text(text, settings, "Front matter")
    except InputError:
        return None
    if not isinstance(loaded, dict):
        return None
    return {_PREFIXES.sub("", name): value for name, value in loaded.items()}


def _split_section(body: str, prefix: str, heading: Heading) -> tuple[str, str]:
    """Return a body without its last section, if that has this heading, and the section's text."""
    before, comment, after = body.rpartition(_comment(prefix, heading))
    if not comment:
        return body, ""
    text = re.sub(rf"\A\s*## {heading}(?:\r?\n){{0,2}}", "", after)
    return before.removesuffix("\n\n"), text.removesuffix("\n")


def _comment(prefix: str, heading: Heading) -> str:
    return f"<!-- {prefix}{heading.lower()} -->"


def _texts(value: object) -> list[str]:
    """Return the texts in a property, which is one text or a list."""
    values = value if isinstance(value, list) else [value]
    return [each for each in values if isinstance(each, str) and each]
