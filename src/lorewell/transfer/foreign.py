"""What the readers of other knowledge bases give."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewell.core.types import Data, storable
from lorewell.text import times


class ForeignEdge(NamedTuple):
    key: str
    target: str
    explanation: str = ""


@dataclass(frozen=True, kw_only=True)
class ForeignItem:
    """One item. Its id, tags and edges have yet to be checked."""

    id: str
    content: str
    title: str = ""
    notes: str = ""
    summary: str = ""
    link: str = ""
    metadata: Data = field(default_factory=dict)
    tags: dict[str, list[str]] = field(default_factory=dict)
    edges: list[ForeignEdge] = field(default_factory=list)
    pinned: bool = False
    created: str = ""
    updated: str = ""
    earlier: list["ForeignItem"] = field(default_factory=list)
    """Its versions, oldest first."""
    parts: list[str] = field(default_factory=list)


class Loss(NamedTuple):
    what: str
    """Empty for a remark on the whole."""
    reason: str


def text(value: object) -> str:
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    if isinstance(value, dict | list):
        value = json.dumps(value, ensure_ascii=False)
    return "" if value is None else storable(str(value))


def moment(value: object) -> str:
    """Empty if it is no time. One without a zone is in UTC."""
    with suppress(ValueError):
        return times.parse_moment(text(value))
    return ""


def unreadable_times(id: str, record: Data) -> Iterator[Loss]:
    for name in ("created_at", "updated_at"):
        if record.get(name) and not moment(record[name]):
            yield Loss(f"the {name} of {id}", "it is not an ISO time")
