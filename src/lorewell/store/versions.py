"""The earlier states of items."""

import builtins
from dataclasses import dataclass, replace

from sqlalchemy import insert, select

from lorewell.store.schema import versions
from lorewell.store.scope import Scope
from lorewell.types import Header, Item, Tag

_KEPT = ("version", "updated", "author", "title", "link", "summary_method", "summary", "metadata", "notes", "content")


@dataclass(frozen=True)
class Version:
    offset: int
    """1 for the state before the current one."""
    version: int
    updated: str
    author: str
    title: str
    summary: str


class Versions:
    """Takes items that `Items` has returned, so they are the caller's to see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def archive(self, item: Item) -> None:
        row = {name: getattr(item, name) for name in _KEPT}
        state = {"kind": item.kind, "project": item.project, "tags": [vars(tag) for tag in item.tags]}
        self._scope.db.writer.execute(insert(versions), row | {"item_key": item.key, "tags": state})

    def list(self, item: Header, limit: int) -> builtins.list[Version]:
        """Newest first."""
        query = (
            select(versions.c.version, versions.c.updated, versions.c.author, versions.c.title, versions.c.summary)
            .where(versions.c.item_key == item.key)
            .order_by(versions.c.version.desc())
            .limit(limit)
        )
        with self._scope.db.read() as connection:
            return [Version(offset, *row) for offset, row in enumerate(connection.execute(query), start=1)]

    def at(self, item: Item, offset: int) -> Item | None:
        """The item as it was: 0 is now, 1 the state before, -1 the oldest."""
        if offset == 0:
            return item
        order = versions.c.version.desc() if offset > 0 else versions.c.version.asc()
        query = select(versions).where(versions.c.item_key == item.key).order_by(order).limit(1).offset(abs(offset) - 1)
        with self._scope.db.read() as connection:
            row = connection.execute(query).mappings().first()
        if row is None:
            return item if offset == -1 else None  # without a history, the item is its own oldest version
        state = row["tags"]
        # An edge's target may since have moved out of a limited caller's sight.
        current = {tag.edge_id for tag in item.tags} | {None}
        unlimited = self._scope.caller.projects is None
        tags = tuple(Tag(**tag) for tag in state["tags"] if unlimited or tag["edge_id"] in current)
        kept = {name: row[name] for name in _KEPT}
        return replace(item, **kept, kind=state["kind"], project=state["project"], tags=tags)
