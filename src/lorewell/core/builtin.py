"""Data that ships with Lorewell. Most of it reads as dot-prefixed items, which a stored item of the same id shadows."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from lorewell.core.types import MARKDOWN, STANDARD_PREFIX, YAML, Data, Item, Kind, Tag

FOLDER = Path(__file__).parents[1] / "builtin"

_ITEM_FOLDERS = ("state", "meta", "prompt", "standard", "agent")
"""Each file in these is an item: `prompt/name.md` is `.prompt/name`."""


@cache
def read(name: str) -> str:
    """Return the text of a file, by its path in the folder of built-in data."""
    return (FOLDER / name).read_text("utf-8")


@cache
def items() -> dict[str, Item]:
    """Return the built-in items by id. All callers share the result, so none may change it."""
    found = []
    for folder in _ITEM_FOLDERS:
        for path in sorted((FOLDER / folder).iterdir()):
            content_type = YAML if path.suffix == ".yaml" else MARKDOWN
            found.append(_item(f".{folder}/{path.stem}", path.read_text("utf-8"), content_type))
    for key, definition in json.loads(read("tags.json")).items():
        found.extend(_tag_items(key, definition))
    return {item.id: item for item in found}


def follows_starter_rule(stored: Item) -> bool:
    """Say whether a stored item only holds the tags of a starter rule, whose text it takes from the package.

    It has no text of its own, or the untouched copy that tagging made in earlier releases.
    """
    if not stored.id.startswith(STANDARD_PREFIX) or stored.id not in items():
        return False
    if not stored.content or stored.content == items()[stored.id].content:
        return True
    from hashlib import sha256

    copied_digests = json.loads(read("copied_rules.json")).get(stored.id.removeprefix(STANDARD_PREFIX), [])
    return sha256(stored.content.encode()).hexdigest().startswith(tuple(copied_digests))


def with_starter_text(stored: Item) -> Item:
    """Return a stored item as it reads: with the text of the starter rule that it follows, if it follows one."""
    if not follows_starter_rule(stored):
        return stored
    starter = items()[stored.id]
    return replace(stored, content=starter.content, summary=starter.summary)


def _tag_items(key: str, definition: Data) -> list[Item]:
    """Return the items that describe a tag key and each of its values, from its entry in `tags.json`."""
    options = tuple(Tag(key=name, value=value) for name, value in definition.items() if name.startswith("_"))
    found = [_item(f".tag/{key}", definition["about"], MARKDOWN, options)]
    for value, about in definition.get("values", {}).items():
        found.append(_item(f".tag/{key}/{value}", about, MARKDOWN))
    return found


def _item(id: str, content: str, content_type: str, tags: tuple[Tag, ...] = ()) -> Item:
    """Build a built-in item, with its first line as its summary."""
    first_line = content.partition("\n")[0]
    kind: Kind = "standards" if id.startswith(STANDARD_PREFIX) else "note"
    return Item(
        id=id,
        kind=kind,
        content=content,
        content_type=content_type,
        summary=first_line.removeprefix("# "),
        tags=tags,
        author="lorewell",
    )
