"""What the readers of other knowledge bases give, and how they read its loosely typed values."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewell.core.types import Data, storable
from lorewell.text import times


class ForeignEdge(NamedTuple):
    """An edge from an item in another base to the item whose id is `target`."""

    key: str
    target: str
    explanation: str = ""


@dataclass(frozen=True, kw_only=True)
class ForeignItem:
    """An item in another base, or one of its versions. Its id, tags and edges have yet to be checked."""

    id: str
    content: str
    title: str = ""
    notes: str = ""
    summary: str = ""
    link: str = ""
    metadata: Data = field(default_factory=dict)
    extras: Data = field(default_factory=dict)
    """More for its metadata, from fields that have no other place here. A change to them leaves its text alone."""
    tags: dict[str, list[str]] = field(default_factory=dict)
    edges: list[ForeignEdge] = field(default_factory=list)
    pinned: bool = False
    created: str = ""
    updated: str = ""
    earlier: list["ForeignItem"] = field(default_factory=list)
    """Its versions, oldest first."""
    parts: list[str] = field(default_factory=list)
    """The text of each of its parts."""


class Loss(NamedTuple):
    """Something in another base that cannot be carried over, and why."""

    what: str
    """Empty for a remark on the whole."""
    reason: str


def as_text(value: object) -> str:
    """Return any value as text that the store accepts. None gives nothing, and a list or an object gives its JSON."""
    if value is None:
        return ""
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    elif isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    return storable(str(value))


def as_time(value: object) -> str:
    """Return a value as a timestamp, or nothing if it is no time. One without a zone is in UTC."""
    try:
        return times.parse_moment(as_text(value))
    except ValueError:
        return ""


def unreadable_times(id: str, record: Data) -> Iterator[Loss]:
    """Yield a loss for each of a record's two times that is there but cannot be read."""
    for name in ("created_at", "updated_at"):
        if record.get(name) and not as_time(record[name]):
            yield Loss(what=f"the {name} of {id}", reason="it is not an ISO time")
