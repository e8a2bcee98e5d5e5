"""Joining what people added to two copies of one item: notes, a summary, metadata, tags, pins and edges.

These functions return a changed copy, and save nothing. What our copy has always stays, and joining twice adds nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lorewell.core.types import MOST_PINS, PINNED, Data, Filter, Item, Kind, Tag, fold
from lorewell.store import Store
from lorewell.write import tag_specs

_KINDS_OF_FILES = ("docs", "code")
"""A file has one of these unless someone has filed it under another."""


@dataclass(frozen=True, kw_only=True)
class Annotations:
    """What people and agents added to a copy of an item."""

    notes: str = ""
    summary: str = ""
    metadata: Data = field(default_factory=dict)
    tags: Sequence[Tag] = ()
    """An edge among them names its target by the id that it has in our store."""
    project: str = ""
    kind: Kind | None = None


@dataclass(frozen=True, kw_only=True)
class Joined:
    """Our item with another copy's additions."""

    item: Item
    left_out: list[str]
    """What could not be added, and why, in clauses such as "its summary here differs, and stays"."""


def join(store: Store, ours: Item, additions: Annotations) -> Joined:
    """Give our item the additions that it lacks. Where only one value can hold, ours does."""
    left_out = []
    item = replace(ours, notes=joined_notes(ours.notes, additions.notes))

    if additions.summary and ours.summary_method != "given":
        item = replace(item, summary=additions.summary, summary_method="given")
    elif additions.summary and additions.summary != ours.summary:
        left_out.append("its summary here differs, and stays")

    for key, value in additions.metadata.items():
        if key not in ours.metadata:
            item = replace(item, metadata=item.metadata | {key: value})
        elif ours.metadata[key] != value:
            left_out.append(f"its metadata {key} here differs, and stays")

    if additions.project and not ours.project:
        item = replace(item, project=additions.project)
    if additions.kind and additions.kind not in _KINDS_OF_FILES and ours.kind in _KINDS_OF_FILES:
        item = replace(item, kind=additions.kind)

    specs = tag_specs.specs(store, list({tag.key for tag in additions.tags}))
    for tag in additions.tags:
        is_singular = specs[tag.key].singular
        obstacle = _obstacle_to(store, item, tag, is_singular=is_singular)
        if obstacle:
            left_out.append(obstacle)
        else:
            item = _with_tag(item, tag, is_singular=is_singular)
    return Joined(item=item, left_out=left_out)


def joined_notes(ours: str, theirs: str) -> str:
    """Return our notes, followed by theirs from the first line that differs, unless ours have all their lines."""
    our_lines = ours.splitlines()
    their_lines = theirs.splitlines()
    if _with_text(their_lines) <= _with_text(our_lines):
        return ours
    if _with_text(our_lines) <= _with_text(their_lines):
        return theirs
    shared = 0
    while our_lines[shared] == their_lines[shared]:  # each has a line that the other lacks, so this ends
        shared += 1
    return "\n".join([*our_lines, *their_lines[shared:]])


def _with_text(lines: list[str]) -> set[str]:
    """Return the lines that are not blank."""
    return {line for line in lines if line.strip()}


def _obstacle_to(store: Store, item: Item, tag: Tag, *, is_singular: bool) -> str | None:
    """Say why an item cannot be given a tag, or return None if it can or has it already."""
    if _same_tag(item, tag):
        return None
    if is_singular and any(ours.key == tag.key and not ours.derived for ours in item.tags):
        return f"its tag {tag.key} here differs, and stays"
    if tag.key == PINNED:
        pinned = store.items.list(Filter(tags=((PINNED, tag.value),)), "updated", MOST_PINS)
        if len(pinned) >= MOST_PINS:
            return f"its pin was left out, as {tag.value} has {MOST_PINS} already"
    return None


def _with_tag(item: Item, tag: Tag, *, is_singular: bool) -> Item:
    """Return an item with a tag. If it has that tag already, the tag may gain an owner and an explanation."""
    if tag.edge_id and tag.value == item.id:
        return item
    tags = list(item.tags)
    same = _same_tag(item, tag)
    if same is None:
        if is_singular:
            tags = [ours for ours in tags if ours.key != tag.key]
        tags.append(tag)
    elif same.derived and not tag.derived:
        tags[tags.index(same)] = replace(same, origin=tag.origin, explanation=tag.explanation)
    elif not same.explanation and not tag.derived:
        tags[tags.index(same)] = replace(same, explanation=tag.explanation)
    return replace(item, tags=tuple(tags))


def _same_tag(item: Item, tag: Tag) -> Tag | None:
    """Find an item's tag with the same key and value, or else the same edge under another predicate."""
    for ours in item.tags:
        is_same_value = ours.value == tag.value or (not tag.edge_id and fold(ours.value) == fold(tag.value))
        if ours.key == tag.key and is_same_value:
            return ours
    for ours in item.tags:
        if tag.edge_id and ours.edge_id == tag.edge_id:
            return ours
    return None
