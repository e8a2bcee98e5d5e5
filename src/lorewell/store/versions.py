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
from lorewell.store.schema import changes, items, versions
from lorewell.store.scope import Query, Scope

_COPIED_FIELDS = (
    "version",
    "updated",
    "author",
    "kind",
    "project",
    "title",
    "link",
    "summary_method",
    "summary",
    "metadata",
)
"""The fields of an item that a version holds as they are."""
_TEXT_FIELDS = ("content", "notes")
"""The fields that a version may hold as only a length."""


@dataclass(frozen=True)
class Version:
    """One earlier state of an item, as it is listed."""

    offset: int
    """1 for the state before the current one."""
    version: int
    updated: str
    author: str
    title: str
    summary: str


class Versions:
    """The versions of items that `Items` has returned. A caller sees those from projects that it may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def archive(self, item: Item, successor: Item) -> None:
        """Keep an item's present state as a version, before `successor` replaces it."""
        row = {name: getattr(item, name) for name in _COPIED_FIELDS}
        row["item_key"] = item.key
        row["project_folded"] = fold(item.project)
        row["tags"] = [tag.to_data() for tag in item.tags]
        for name in _TEXT_FIELDS:
            text = getattr(item, name)
            next_text = getattr(successor, name)
            row[name] = None if next_text.startswith(text) else text
            row[f"{name}_length"] = len(text)
        self._db.writer.execute(insert(versions), row)

    def detach(self, item: Item, before: int) -> None:
        """Write out the texts of the newest version before this one, so that it no longer leans on what follows."""
        earlier = select(versions).where(versions.c.item_key == item.key, versions.c.version < before)
        row = self._db.writer.execute(earlier.order_by(versions.c.version.desc()).limit(1)).mappings().first()
        if row is None or all(row[name] is not None for name in _TEXT_FIELDS):
            return
        texts = {name: self._text(item, row, name) for name in _TEXT_FIELDS}
        self._db.writer.execute(update(versions).where(_is_version(item, row["version"])), texts)

    def skip(self, item: Item, successor: Item) -> None:
        """Let `successor` replace an item's present state without keeping that, though versions may lean on it."""
        only_grows = all(getattr(successor, name).startswith(getattr(item, name)) for name in _TEXT_FIELDS)
        if not only_grows:
            self.detach(item, item.version)

    def remove(self, item: Item, numbers: Collection[int]) -> None:
        """Delete these versions of an item, and keep the texts of the others whole."""
        self._scope.caller.authorise(item, Access.WRITE)
        for number in sorted(numbers):
            self.detach(item, number)
            self._db.writer.execute(delete(versions).where(_is_version(item, number)))

    def list(self, item: Header, limit: int, skipped: int = 0) -> builtins.list[Version]:
        """List an item's versions, newest first, after skipping some."""
        query = select(versions.c.version, versions.c.updated, versions.c.author, versions.c.title, versions.c.summary)
        query = query.where(self._of(item)).order_by(versions.c.version.desc()).limit(limit).offset(skipped)
        with self._db.read() as connection:
            rows = connection.execute(query).mappings()
            return [Version(offset=offset, **row) for offset, row in enumerate(rows, start=skipped + 1)]

    def at(self, item: Item, offset: int) -> Item | None:
        """Return the item as it was: 0 is now, 1 the state before, -1 the oldest. None if there is no such state."""
        if offset == 0:
            return item
        order = versions.c.version.desc() if offset > 0 else versions.c.version.asc()
        query = select(versions).where(self._of(item)).order_by(order).limit(1).offset(abs(offset) - 1)
        states = self._load(item, query)
        if states:
            return states[0]
        if offset == -1:  # without a history, the item is its own oldest version
            return item
        return None

    def around(self, item: Item, number: int) -> tuple[Item, Item] | None:
        """Return the item as it was at a version, and after the change that ended it. None if it is not kept."""
        states = self._load(item, self._select_from(item, number).limit(2))
        if not states or states[0].version != number:
            return None
        if len(states) == 1:
            return states[0], item
        return states[0], states[1]

    def as_of(self, item: Item, time: str) -> Item | None:
        """Return the item as the store had it at a time; None if it did not have it yet."""
        version_then = select(func.max(changes.c.version)).where(changes.c.item_key == item.key, changes.c.at <= time)
        with self._db.read() as connection:
            number = connection.scalar(version_then)
            if number is None:
                return None
            row = connection.execute(self._select_from(item, number).limit(1)).mappings().first()
            if row is not None:
                return self._restore(item, row)
            if item.mirror and item.mirror.variant:  # the history is that of the item's own text
                return replace(item, content=connection.scalar(select(items.c.content).where(items.c.key == item.key)))
        return item

    def all(self, item: Item) -> builtins.list[Item]:
        """List all of an item's earlier states, oldest first."""
        return self._load(item, select(versions).where(self._of(item)).order_by(versions.c.version))

    def _of(self, item: Header) -> ColumnElement[bool]:
        """Return the condition that a version is this item's, and that the caller may see it."""
        return and_(versions.c.item_key == item.key, self._scope.visible(versions))

    def _select_from(self, item: Header, number: int) -> Query:
        """Select an item's versions from this number on, oldest first."""
        return select(versions).where(self._of(item), versions.c.version >= number).order_by(versions.c.version)

    def _load(self, item: Item, query: Query) -> builtins.list[Item]:
        """Run a query for whole rows of an item's versions, and return the states that they stand for."""
        with self._db.read() as connection:
            rows = connection.execute(query).mappings().all()
            return [self._restore(item, row) for row in rows]

    def _restore(self, item: Item, row: RowMapping) -> Item:
        """Return the present item with its fields and tags set back to those of a version's row."""
        tags = [Tag(**tag) for tag in row["tags"]]
        if self._scope.limited:
            tags = _still_visible(tags, item)
        earlier: Data = {name: row[name] for name in _COPIED_FIELDS}
        for name in _TEXT_FIELDS:
            earlier[name] = self._text(item, row, name)
        return replace(item, **earlier, tags=tuple(tags))

    def _text(self, item: Item, row: RowMapping, name: str) -> str:
        """Return a version's `content` or `notes`.

        One that is kept as a length is the start of the next version that has its own text, or else of the item's.
        """
        if row[name] is not None:
            return str(row[name])
        length = row[f"{name}_length"]
        if not length:
            return ""
        column = versions.c[name]
        query = (
            select(func.substr(column, 1, length))
            .where(versions.c.item_key == item.key, versions.c.version > row["version"], column.is_not(None))
            .order_by(versions.c.version)
            .limit(1)
        )
        with self._db.read() as connection:
            text = connection.scalar(query)
            if text is None:  # `item` may have another checkout's text
                text = connection.scalar(select(func.substr(items.c[name], 1, length)).where(items.c.key == item.key))
        return str(text)


def _is_version(item: Header, number: int) -> ColumnElement[bool]:
    return and_(versions.c.item_key == item.key, versions.c.version == number)


def _still_visible(earlier_tags: list[Tag], item: Item) -> list[Tag]:
    """Keep, of a version's edges and pins, only those that a limited caller sees on the item today.

    An edge's target may since have moved out of that caller's sight, and a pin may be someone else's.
    """
    current_edge_ids = {tag.edge_id for tag in item.tags}
    kept = []
    for tag in earlier_tags:
        if tag.edge_id is not None and tag.edge_id not in current_edge_ids:
            continue
        if tag.key == PINNED and tag not in item.tags:
            continue
        kept.append(tag)
    return kept
