"""How requested and derived tags change an item. These functions return a changed copy, and save nothing."""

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
from lorewell.write.tag_specs import TagSpec

Mode: TypeAlias = Literal["replace", "add", "remove"]

_COLUMNS = ("kind", "project")
"""Callers read and write these as tags, but they are fields of the item."""
_LONGEST_VERB = 40


def retag(context: Context, item: Item, wanted: Mapping[str, list[str]], mode: Mode = "replace") -> Item:
    """Return the item with its tags changed, as their specs allow. Keys that are not named stay as they are."""
    tag_keys = [key for key in wanted if key not in _COLUMNS]
    specs = tag_specs.specs(context.store, tag_keys)
    for key, values in wanted.items():
        if key in _COLUMNS:
            item = _with_column(item, key, values, mode)
            continue
        _check_flag(item, key, values)
        if mode == "remove":
            targets = [_target_id(context, value) for value in values] if specs[key].inverse else []
            tags = _without_values(item.tags, key, values + targets)
        else:
            spec = specs[key]
            new_tags = _new_tags(context, spec, values)
            takes_the_only_place = spec.singular and bool(new_tags)
            tags = with_values(item.tags, new_tags, key, keep_others=mode == "add" and not takes_the_only_place)
        item = replace(item, tags=tuple(tags))
    return item


def requested_tags(
    context: Context, tags: Mapping[str, list[str]] | None, project: str | None, dimensions: list[str] | None = None
) -> dict[str, list[str]]:
    """Merge an operation's `tags`, `project` and `dimensions` arguments into one mapping of tags.

    A bad tag is refused here, before anything is read or written. The project "" asks for none.
    """
    wanted = dict(tags or {})
    if project:
        wanted["project"] = [project]
    elif project == "":
        wanted["project"] = []
    if dimensions is not None:
        wanted["dimension"] = tag_values("dimension", wanted.get("dimension", []) + dimensions)
    retag(context, Item(id=""), wanted)  # only to see whether it raises
    return wanted


def project_for_write(context: Context, tags: Mapping[str, list[str]]) -> str:
    """Return the project that a new item goes to: the one that its tags name, or else the caller's. "" is none."""
    if "project" not in tags:
        return context.caller.project or ""
    named = tags["project"]
    return named[0] if named else ""


def project_named(context: Context, project: str | None) -> str:
    """Check an operation's `project` argument, and return the project that a new item goes to. "" is none."""
    return project_for_write(context, requested_tags(context, {}, project))


def origin_of(context: Context) -> str:
    """Say who is setting tags in this call: a flow that runs after a write, an agent or a person."""
    if context.background:
        return "flow"
    if context.caller.agent:
        return "agent"
    return "person"


def new_edge(key: str, target: str, origin: str, explanation: str = "") -> Tag:
    """Make a tag that points at the item with the id `target`, and give it a new edge id."""
    try:
        target_id = item_id(target)
    except ValueError as error:
        raise InputError(f"The tag {key} points at an item, but has {quote(target)}: {error}. Correct it.") from error
    return Tag(key=key, value=target_id, origin=origin, edge_id=secrets.token_hex(6), explanation=explanation)


def with_values(tags: Sequence[Tag], wanted: list[Tag], key: str, *, keep_others: bool) -> list[Tag]:
    """Merge the `wanted` tags of one key into `tags`. The key's other values stay only with `keep_others`.

    A value that is there already keeps its place, its edge id and its origin. If it was only derived, it becomes the
    writer's. When adding, a plain value also keeps its spelling.
    """
    missing = {fold(tag.value): tag for tag in wanted}
    merged = []
    for tag in tags:
        if tag.key != key:
            merged.append(tag)
            continue
        same = missing.get(fold(tag.value))
        if same and same.value == tag.value:
            del missing[fold(tag.value)]
            merged.append(_set_again(tag, same))
        elif keep_others:
            merged.append(tag)
            if same and not tag.edge_id:  # ids that differ in case are different targets
                del missing[fold(tag.value)]
    return merged + list(missing.values())


def with_derived(item: Item, origin: str, tags: Sequence[Tag]) -> Item:
    """Return the item with these tags in place of all that `origin` derived before.

    What anyone else has set stays, and is not repeated. An edge that is derived again keeps its id.
    """
    others = [tag for tag in item.tags if tag.origin != origin]
    earlier = {(tag.key, tag.value): tag for tag in item.tags if tag.origin == origin}
    taken = {_identity(tag) for tag in others}
    derived = []
    for tag in tags:
        if _identity(tag) in taken or (tag.key, fold(tag.value)) in taken:
            continue
        taken.add(_identity(tag))
        taken.add((tag.key, tag.value))
        before = earlier.get((tag.key, tag.value))
        if before and before.edge_id and tag.edge_id:
            tag = replace(tag, edge_id=before.edge_id)
        derived.append(tag)
    all_tags = tuple(others + derived)
    if all_tags == item.tags:
        return item
    return replace(item, tags=all_tags)


def values_turned_into_edges(store: Store, spec_item: Item) -> Iterator[tuple[Item, Item]]:
    """If an item is a tag spec with an inverse, turn the plain values that its key already has into edges.

    Gives each item that has such a value, as it is and as it should be.
    """
    if not (spec_item.id.startswith(tag_specs.SPEC_PREFIX) and spec_item.values("_inverse")):
        return
    key = spec_item.id.removeprefix(tag_specs.SPEC_PREFIX)
    for id in store.tags.ids_with_plain_value(key):
        item = store.items.require(id)
        tags = []
        for tag in item.tags:
            can_be_edge = tag.value != id and not tag.value.startswith(".")
            if tag.key == key and not tag.edge_id and can_be_edge:
                tags.append(new_edge(key, tag.value, tag.origin))
            else:
                tags.append(tag)
        yield item, replace(item, tags=tuple(tags))


def _new_tags(context: Context, spec: TagSpec, values: list[str]) -> list[Tag]:
    """Make the caller's tags for some values of one key. They are edges if its spec has an inverse."""
    origin = origin_of(context)
    allowed = tag_specs.conforming(context.store, spec, values)
    if spec.inverse:
        return [new_edge(spec.key, _target_id(context, value), origin) for value in allowed]
    return [Tag(key=spec.key, value=value, origin=origin) for value in allowed]


def _target_id(context: Context, value: str) -> str:
    """Return the id of the file that an edge's value names. A value that fits several files is left as it is."""
    try:
        return context.item_id(value)
    except InputError:
        return value


def _without_values(tags: Sequence[Tag], key: str, values: list[str]) -> list[Tag]:
    """Remove some values of one key from `tags`, or all of its values if none is named."""
    if not values:
        return [tag for tag in tags if tag.key != key]
    unwanted = {fold(value) for value in values}
    return [tag for tag in tags if tag.key != key or fold(tag.value) not in unwanted]


def _set_again(present: Tag, wanted: Tag) -> Tag:
    """Return what a tag becomes when a writer sets the same value: no longer derived, and an edge if either is."""
    origin = present.origin
    if present.derived and not wanted.derived:
        origin = wanted.origin
    return replace(present, origin=origin, edge_id=present.edge_id or wanted.edge_id)


def _identity(tag: Tag) -> tuple[str, str]:
    """Return the key and value by which two tags count as the same. Case matters only in an edge's target."""
    if tag.edge_id:
        return tag.key, tag.value
    return tag.key, fold(tag.value)


def _check_flag(item: Item, key: str, values: list[str]) -> None:
    """Refuse a key that starts with an underscore, unless it is a valid flag of a tag spec."""
    if not key.startswith("_"):
        return
    if not item.id.startswith(tag_specs.SPEC_PREFIX):
        raise InputError(f"The tag key {quote(key)} starts with _, which marks the system's. Choose another key.")
    if key not in tag_specs.FLAGS:
        raise InputError(f"A tag spec has no flag {quote(key)}. {suggest(key, tag_specs.FLAGS)}")
    if key == "_inverse":
        for verb in values:
            if len(verb) > _LONGEST_VERB or not verb.isprintable():
                raise InputError(f"An _inverse is a verb of at most {_LONGEST_VERB} characters. Shorten it.")


def _with_column(item: Item, key: str, values: list[str], mode: Mode) -> Item:
    """Return the item with its `kind` or its `project` changed, as a request for that tag asks."""
    if len(values) > 1:
        raise InputError(f"An item has one {key}, not {len(values)}. Give one value.")
    if values == ["*"]:
        raise InputError('The project "*" is for searches. Name one project, or "" for none.')
    value = values[0] if values else ""
    if mode == "add" and not value:
        return item
    if mode == "remove":
        present = item.kind if key == "kind" else item.project
        if value and fold(value) != fold(present):
            return item
        value = ""

    if item.parent_key:
        raise InputError(f"A part has its item's {key}. Leave that tag out.")
    if key == "kind":
        return replace(item, kind=cast(Kind, value or "note"))
    if item.hidden and value:
        raise InputError("A dot-prefixed item is everyone's, and has no project. Leave that tag out.")
    return replace(item, project=value)


def without_key(item: Item, key: str) -> Item:
    """Return an item without any of its tags of one key."""
    return replace(item, tags=tuple(tag for tag in item.tags if tag.key != key))
