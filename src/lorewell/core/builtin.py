"""Data that ships with Lorewell. Most of it reads as dot-prefixed items, which a stored item of the same id shadows."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from lorewell.core.types import MARKDOWN, STANDARDS, YAML, Item, Tag

FOLDER = Path(__file__).parents[1] / "builtin"


@cache
def read(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


@cache
def items() -> dict[str, Item]:
    found = [
        _item(f".{folder}/{path.stem}", path.read_text("utf-8"), YAML if path.suffix == ".yaml" else MARKDOWN)
        for folder in ("state", "meta", "prompt", "standard", "agent")
        for path in sorted((FOLDER / folder).iterdir())
    ]
    for key, spec in json.loads(read("tags.json")).items():
        flags = tuple(Tag(name, value) for name, value in spec.items() if name.startswith("_"))
        found.append(_item(f".tag/{key}", spec["about"], MARKDOWN, flags))
        found += [_item(f".tag/{key}/{value}", about, MARKDOWN) for value, about in spec.get("values", {}).items()]
    return {item.id: item for item in found}


def _item(id: str, content: str, content_type: str, tags: tuple[Tag, ...] = ()) -> Item:
    summary = content.partition("\n")[0].removeprefix("# ")
    item = Item(id=id, content=content, content_type=content_type, summary=summary, tags=tags, author="lorewell")
    return replace(item, kind="standards") if id.startswith(STANDARDS) else item
