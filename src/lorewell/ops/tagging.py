"""How requested tags change an item."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, TypeAlias, cast

from lorewell.errors import InputError, quote
from lorewell.registry import Context
from lorewell.types import Item, Kind, Tag, fold

Mode: TypeAlias = Literal["replace", "add", "remove"]


def retag(context: Context, item: Item, wanted: Mapping[str, list[str]], mode: Mode = "replace") -> Item:
    """The item with its tags changed. Keys that are not named stay as they are."""
    for key, values in wanted.items():
        if key in ("kind", "project"):
            item = _with_column(item, key, values, mode)
            continue
        if key.startswith("_"):
            raise InputError(f"The tag key {quote(key)} starts with _, which marks the system's. Choose another key.")
        named = {fold(value) for value in values}
        if mode == "remove":  # no values means all of them
            kept = [tag for tag in item.tags if tag.key != key or (named and fold(tag.value) not in named)]
        else:
            kept = _with_values(item.tags, [Tag(key, value) for value in values], key, keep_others=mode == "add")
        item = replace(item, tags=tuple(kept))
    return item


def project_for_write(context: Context, tags: Mapping[str, list[str]]) -> str:
    """The project that a new item goes to."""
    return next(iter(tags["project"]), "") if "project" in tags else context.caller.project or ""


def _with_values(tags: tuple[Tag, ...], wanted: list[Tag], key: str, *, keep_others: bool) -> list[Tag]:
    """A value that someone has already set keeps its origin; one that was only derived becomes the writer's."""
    fresh = {fold(tag.value): tag for tag in wanted}
    kept = []
    for tag in tags:
        same = fresh.get(fold(tag.value)) if tag.key == key else None
        if same and not tag.derived and (keep_others or same.value == tag.value):
            kept.append(tag)
            del fresh[fold(tag.value)]
        elif tag.key != key or (keep_others and not same):
            kept.append(tag)
    return [*kept, *fresh.values()]


def _with_column(item: Item, key: str, values: list[str], mode: Mode) -> Item:
    if len(values) > 1:
        raise InputError(f"An item has one {key}, not {len(values)}. Give one value.")
    if values == ["*"]:
        raise InputError('The project "*" is for searches. Name one project, or "" for none.')
    value = values[0] if values else ""
    if mode == "remove":
        if value and fold(value) != fold(getattr(item, key)):
            return item
        value = ""
    elif mode == "add" and not value:
        return item
    return replace(item, kind=cast(Kind, value or "note")) if key == "kind" else replace(item, project=value)
