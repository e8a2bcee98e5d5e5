"""How requested tags change an item."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, cast

from lorewell.core.errors import InputError, quote, suggest
from lorewell.core.types import Item, Kind, Tag, fold
from lorewell.registry import Context
from lorewell.registry.arguments import item_id, tag_values
from lorewell.store import Store
from lorewell.write import tag_specs

Mode: TypeAlias = Literal["replace", "add", "remove"]

_COLUMNS = ("kind", "project")
_LONGEST_VERB = 40


def retag(context: Context, item: Item, wanted: Mapping[str, list[str]], mode: Mode = "replace") -> Item:
    """The item with its tags changed, as their specs allow. Keys that are not named stay as they are."""
    specs = tag_specs.specs(context.store, [key for key in wanted if key not in _COLUMNS])
    for key, values in wanted.items():
        if key in _COLUMNS:
            item = _with_column(item, key, values, mode)
            continue
        _check_key(item, key)
        if key == "_inverse" and any(len(verb) > _LONGEST_VERB or not verb.isprintable() for verb in values):
            raise InputError(f"An _inverse is a verb of at most {_LONGEST_VERB} characters. Shorten it.")
        spec = specs[key]
        if mode == "remove":  # no values means all of them
            named = {fold(value) for value in values}
            kept = [tag for tag in item.tags if tag.key != key or (named and fold(tag.value) not in named)]
        else:
            make = new_edge if spec.inverse else Tag
            tags = [make(key, value, origin_of(context)) for value in tag_specs.conforming(context.store, spec, values)]
            kept = with_values(item.tags, tags, key, keep_others=mode == "add" and not (spec.singular and tags))
        item = replace(item, tags=tuple(kept))
    return item


def requested_tags(
    context: Context, tags: Mapping[str, list[str]] | None, project: str | None, dimensions: list[str] | None = None
) -> dict[str, list[str]]:
    """The tags that these arguments ask for. A bad one is refused here, before anything is read or written."""
    wanted = dict(tags or {}) | ({} if project is None else {"project": [project] if project else []})
    if dimensions is not None:
        wanted["dimension"] = tag_values("dimension", [*wanted.get("dimension", []), *dimensions])
    retag(context, Item(id=""), wanted)
    return wanted


def new_edge(key: str, target: str, origin: str, explanation: str = "") -> Tag:
    try:
        return Tag(key, item_id(target), origin, secrets.token_hex(6), explanation)
    except ValueError as error:
        raise InputError(f"The tag {key} points at an item, but has {quote(target)}: {error}. Correct it.") from error


def origin_of(context: Context) -> str:
    return "flow" if context.background else "agent" if context.caller.agent else "person"


def with_derived(item: Item, origin: str, tags: Sequence[Tag]) -> Item:
    """The item with these in place of all that `origin` derived before. What anyone else has set stays."""
    others = {(tag.key, _identity(tag)) for tag in item.tags if tag.origin != origin}
    earlier = {(tag.key, tag.value): tag for tag in item.tags if tag.origin == origin}
    own = []
    for tag in tags:
        if (tag.key, _identity(tag)) not in others and (tag.key, fold(tag.value)) not in others:
            others |= {(tag.key, _identity(tag)), (tag.key, tag.value)}
            same = earlier.get((tag.key, tag.value))
            own.append(replace(tag, edge_id=same.edge_id) if same and same.edge_id and tag.edge_id else tag)
    return replace(item, tags=(*(tag for tag in item.tags if tag.origin != origin), *own))


def values_turned_into_edges(store: Store, spec_item: Item) -> Iterator[tuple[Item, Item]]:
    """If an item is a tag spec with an inverse, turn the plain values that its key already has into edges.

    Gives each item that has such a value, as it is and as it should be.
    """
    if not (spec_item.id.startswith(tag_specs.SPECS) and spec_item.values("_inverse")):
        return
    key = spec_item.id.removeprefix(tag_specs.SPECS)
    for id in store.tags.with_plain(key):
        item = store.items.require(id)
        tags = []
        for tag in item.tags:
            can_be_edge = tag.value != id and not tag.value.startswith(".")
            if tag.key == key and not tag.edge_id and can_be_edge:
                tags.append(new_edge(key, tag.value, tag.origin))
            else:
                tags.append(tag)
        yield item, replace(item, tags=tuple(tags))


def project_for_write(context: Context, tags: Mapping[str, list[str]]) -> str:
    """The project that a new item goes to."""
    return next(iter(tags["project"]), "") if "project" in tags else context.caller.project or ""


def with_values(tags: Sequence[Tag], wanted: list[Tag], key: str, *, keep_others: bool) -> list[Tag]:
    """A value that someone has already set keeps its origin; one that was only derived becomes the writer's."""
    fresh = {fold(tag.value): tag for tag in wanted}
    kept = []
    for tag in tags:
        same = fresh.get(fold(tag.value)) if tag.key == key else None
        if same and same.value == tag.value:
            del fresh[fold(tag.value)]
            claimed = replace(tag, origin=same.origin) if tag.derived and not same.derived else tag
            kept.append(replace(claimed, edge_id=tag.edge_id or same.edge_id))
        elif same and keep_others and not tag.edge_id:
            del fresh[fold(tag.value)]
            kept.append(tag)
        elif tag.key != key or keep_others:
            kept.append(tag)
    return [*kept, *fresh.values()]


def _identity(tag: Tag) -> str:
    """Ids mind case, and other values do not."""
    return tag.value if tag.edge_id else fold(tag.value)


def _check_key(item: Item, key: str) -> None:
    if key.startswith("_") and not item.id.startswith(tag_specs.SPECS):
        raise InputError(f"The tag key {quote(key)} starts with _, which marks the system's. Choose another key.")
    if key.startswith("_") and key not in tag_specs.FLAGS:
        raise InputError(f"A tag spec has no flag {quote(key)}. {suggest(key, tag_specs.FLAGS)}")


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
    if item.parent_key or (item.hidden and key == "project" and value):
        whose = "A part has its item's" if item.parent_key else "A dot-prefixed item is everyone's, and has no"
        raise InputError(f"{whose} {key}. Leave that tag out.")
    return replace(item, kind=cast(Kind, value or "note")) if key == "kind" else replace(item, project=value)
