"""The earlier states of items.

A text that the next state only adds to, or leaves alone, is kept as its length. So a log that is appended to a thousand
times is stored once.
"""

import builtins
from collections.abc import Collection
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, RowMapping, and_, delete, func, insert, select, update

from lorewell.core.grants import Access
from lorewell.core.types import PINNED, Data, Header, Item, Tag, fold
from lorewell.store.schema import changes, versions
from lorewell.store.scope import Scope

_KEPT = ("version", "updated", "author", "kind", "project", "title", "link", "summary_method", "summary", "metadata")
_TEXTS = ("content", "notes")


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
    """Takes items that `Items` has returned. Of their versions, a caller sees those from projects that it may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def archive(self, item: Item, successor: Item) -> None:
        row = {name: getattr(item, name) for name in _KEPT}
        row |= {"item_key": item.key, "project_folded": fold(item.project), "tags": [vars(tag) for tag in item.tags]}
        for name in _TEXTS:
            text = getattr(item, name)
            row |= {name: None if getattr(successor, name).startswith(text) else text, f"{name}_length": len(text)}
        self._db.writer.execute(insert(versions), row)

    def detach(self, item: Item, before: int) -> None:
        """Write out the texts of the newest version before this one, so that it no longer leans on what follows."""
        query = select(versions).where(versions.c.item_key == item.key, versions.c.version < before)
        if row := self._db.writer.execute(query.order_by(versions.c.version.desc()).limit(1)).mappings().first():
            texts = {name: self._text(item, row, name) for name in _TEXTS}
            this = versions.c.item_key == item.key, versions.c.version == row["version"]
            self._db.writer.execute(update(versions).where(*this), texts)

    def remove(self, item: Item, numbers: Collection[int]) -> None:
        self._scope.caller.authorise(item, Access.WRITE)
        for number in sorted(numbers):
            self.detach(item, number)
            self._db.writer.execute(
                delete(versions).where(versions.c.item_key == item.key, versions.c.version == number)
            )

    def list(self, item: Header, limit: int) -> builtins.list[Version]:
        """Newest first."""
        columns = versions.c.version, versions.c.updated, versions.c.author, versions.c.title, versions.c.summary
        query = select(*columns).where(self._of(item)).order_by(versions.c.version.desc()).limit(limit)
        with self._db.read() as connection:
            return [Version(offset, *row) for offset, row in enumerate(connection.execute(query), start=1)]

    def at(self, item: Item, offset: int) -> Item | None:
        """The item as it was: 0 is now, 1 the state before, -1 the oldest."""
        if offset == 0:
            return item
        order = versions.c.version.desc() if offset > 0 else versions.c.version.asc()
        query = select(versions).where(self._of(item)).order_by(order).limit(1).offset(abs(offset) - 1)
        with self._db.read() as connection:
            if row := connection.execute(query).mappings().first():
                return self._restore(item, row)
        return item if offset == -1 else None  # without a history, the item is its own oldest version

    def around(self, item: Item, number: int) -> tuple[Item, Item] | None:
        """The item as it was at a version, and after the change that ended that version."""
        query = select(versions).where(self._of(item), versions.c.version >= number).order_by(versions.c.version)
        with self._db.read() as connection:
            states = [self._restore(item, row) for row in connection.execute(query.limit(2)).mappings().all()]
        return (states[0], [*states, item][1]) if states and states[0].version == number else None

    def as_of(self, item: Item, time: str) -> Item | None:
        """The item as the store had it then; None if it did not."""
        until = select(func.max(changes.c.version)).where(changes.c.item_key == item.key, changes.c.at <= time)
        with self._db.read() as connection:
            if (number := connection.scalar(until)) is None:
                return None
            kept = select(versions).where(self._of(item), versions.c.version >= number).order_by(versions.c.version)
            row = connection.execute(kept.limit(1)).mappings().first()
        return self._restore(item, row) if row else item

    def all(self, item: Item) -> builtins.list[Item]:
        """Oldest first."""
        with self._db.read() as connection:
            rows = connection.execute(select(versions).where(self._of(item)).order_by(versions.c.version)).mappings()
            return [self._restore(item, row) for row in rows.all()]

    def _of(self, item: Header) -> ColumnElement[bool]:
        return and_(versions.c.item_key == item.key, self._scope.visible(versions))

    def _restore(self, item: Item, row: RowMapping) -> Item:
        # An edge's target may since have moved out of a limited caller's sight.
        current, tags = {tag.edge_id for tag in item.tags} | {None}, tuple(Tag(**tag) for tag in row["tags"])
        if self._scope.limited:
            tags = tuple(tag for tag in tags if tag.edge_id in current and (tag.key != PINNED or tag in item.tags))
        kept: Data = {name: row[name] for name in _KEPT} | {name: self._text(item, row, name) for name in _TEXTS}
        return replace(item, **kept, tags=tags)

    def _text(self, item: Item, row: RowMapping, name: str) -> str:
        column, length = versions.c[name], row[f"{name}_length"]
        if row[name] is not None or not length:
            return str(row[name] or "")
        later = versions.c.item_key == item.key, versions.c.version > row["version"], column.is_not(None)
        with self._db.read() as connection:
            text = connection.scalar(
                select(func.substr(column, 1, length)).where(*later).order_by(versions.c.version).limit(1)
            )
        return str(getattr(item, name)[:length] if text is None else text)
