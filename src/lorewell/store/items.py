"""Items. Every change to one goes through `save` or `delete`, which check grants and keep its history."""

import builtins
import hashlib
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, delete, insert, select, update

from lorewell import times
from lorewell.errors import DeniedError, NotFoundError, StoreError, quote
from lorewell.grants import Access
from lorewell.store.changes import Changes
from lorewell.store.database import among
from lorewell.store.passages import Passages
from lorewell.store.schema import files, items
from lorewell.store.scope import Scope, starts_with
from lorewell.store.tags import Tags
from lorewell.store.versions import Versions
from lorewell.types import Data, Filter, Header, Item, Mirror, Order, State, fold

H = TypeVar("H", bound=Header)

_SHORT = ("kind", "project", "state", "title", "summary", "summary_method", "link", "content_type", "created")
_LONG = ("content", "notes")
_MIRROR = [field.name for field in fields(Mirror)]


class Items:
    def __init__(self, scope: Scope, tags: Tags, versions: Versions, changes: Changes, passages: Passages) -> None:
        self._scope, self._db = scope, scope.db
        self._tags, self._versions, self._changes, self._passages = tags, versions, changes, passages

    def get(self, id: str) -> Item | None:
        """The item in any state, missing and stub included."""
        return next(iter(self._load(Item, _select(Item).where(items.c.id == id))), None)

    def require(self, id: str) -> Item:
        if (item := self.get(id)) is None:
            raise NotFoundError(f"There is no item {quote(id)}. Look up its id with find or list.")
        return item

    def headers(self, ids: Collection[str]) -> dict[str, Header]:
        return {header.id: header for header in self._load(Header, _select(Header).where(among(items.c.id, ids)))}

    def by_key(self, keys: Collection[int]) -> dict[int, Header]:
        return {header.key: header for header in self._load(Header, _select(Header).where(among(items.c.key, keys)))}

    def list(self, where: Filter, order: Order, limit: int, offset: int = 0) -> builtins.list[Header]:
        """Newest first."""
        query = _select(Header).where(self._scope.matching(where)).order_by(items.c[order].desc(), items.c.key.desc())
        return self._load(Header, query.limit(limit).offset(offset))

    def mirrors(self, where: Filter, under: str = "") -> Iterator[tuple[int, Mirror]]:
        """The key and file of each matching item whose file's URI starts with `under`, fetched a page at a time."""
        query = (
            select(files.c.item_key, *(files.c[name] for name in _MIRROR))
            .join(items)
            .where(self._scope.matching(where), starts_with(files.c.uri, under))
            .order_by(files.c.uri)
            .limit(1000)
        )
        last = ""
        while True:
            with self._db.read() as connection:
                rows = connection.execute(query.where(files.c.uri > last)).all()
            if not rows:
                return
            yield from ((key, Mirror(*rest)) for key, *rest in rows)
            last = rows[-1].uri

    def save(self, old: Item | None, new: Item, access: Access, *, at: str = "") -> Item:
        """Replace `old`, read in this transaction, with `new`. Returns `old` itself when nothing differs.

        `at` is when the change happened, if not now.
        """
        for item in filter(None, (old, new)):
            self._scope.caller.authorise(item, access)
        if old is None:
            return self._create(new, at)
        if new.mirror != old.mirror:
            self._set_mirror(old.key, new.mirror)

        before = {name: getattr(old, name) for name in (*_SHORT, "metadata") if _differs(old, new, name)}
        rewritten = [name for name in _LONG if _differs(old, new, name)]
        old_tags, new_tags = set(old.tags), set(new.tags)
        removed = [tag for tag in old.tags if tag not in new_tags]
        added = [tag for tag in new.tags if tag not in old_tags]
        if not (before or rewritten or removed or added):
            return old

        reversal: Data = {"before": before, "removed": [*map(vars, removed)], "added": [*map(vars, added)]}
        if access is not Access.DERIVE:
            retagged = {"kind", "project"} & before.keys() or any(not tag.derived for tag in removed + added)
            if old.state is not State.STUB and (
                rewritten or "title" in before or (retagged and access is Access.WRITE)
            ):
                self._versions.archive(old)
                reversal["archived"] = old.version
            new = replace(new, version=old.version + 1, updated=at or times.now(), author=self._scope.caller.actor)
        row = _row(new, [*before, *rewritten, "version", "updated", "author"])
        self._db.writer.execute(update(items).where(items.c.key == old.key), row)
        self._tags.change(old.key, removed, added)
        self._changes.record("derive" if access is Access.DERIVE else "update", new, reversal)
        return new

    def delete(self, item: Header) -> None:
        self._scope.caller.authorise(item, Access.DELETE)
        self._passages.replace(item, [])
        self._db.writer.execute(delete(items).where(items.c.key == item.key))
        self._changes.forget(item)
        self._changes.record("delete", item, {})

    def touch(self, item: Header) -> None:
        """Note that an item was read. A read neither fails nor queues for long on that account."""
        with suppress(StoreError), self._db.write(patience=0.05):
            self._db.writer.execute(update(items).where(items.c.key == item.key), {"accessed": times.now()})

    def _create(self, item: Item, at: str) -> Item:
        connection, at = self._db.writer, at or item.created or times.now()
        limited = self._scope.caller.projects is not None
        if limited and connection.scalar(select(items.c.key).where(items.c.id == item.id)):
            raise DeniedError(f"The id {quote(item.id)} is not available to this caller. Choose another id.")
        author = self._scope.caller.actor
        item = replace(item, version=1, created=item.created or at, updated=at, accessed=at, author=author)
        row = _row(item, ["id", *_SHORT, *_LONG, "metadata", "version", "updated", "accessed", "author"])
        item = replace(item, key=connection.execute(insert(items), row).lastrowid)
        if item.mirror:
            self._set_mirror(item.key, item.mirror)
        self._tags.change(item.key, [], item.tags)
        self._changes.record("create", item, {})
        return item

    def _set_mirror(self, key: int, mirror: Mirror | None) -> None:
        self._db.writer.execute(delete(files).where(files.c.item_key == key))
        if mirror:
            self._db.writer.execute(insert(files), vars(mirror) | {"item_key": key})

    def _load(self, shape: type[H], query: Select[*tuple[Any, ...]]) -> builtins.list[H]:
        with self._db.read() as connection:
            rows = [dict(row) for row in connection.execute(query.where(self._scope.visible())).mappings()]
            tags = self._tags.of([row["key"] for row in rows]) if rows else {}
        for row in rows:
            mirror = [row.pop(name) for name in _MIRROR]
            row["mirror"] = Mirror(*mirror) if mirror[0] else None
            row["state"], row["tags"] = State(row["state"]), tuple(tags.get(row["key"], ()))
        return [shape(**row) for row in rows]


def content_hash(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()[:32]


def _select(shape: type[Header]) -> Select[*tuple[Any, ...]]:
    columns: list[ColumnElement[Any]] = [items.c[field.name] for field in fields(shape) if field.name in items.c]
    return select(*columns, *(files.c[name] for name in _MIRROR)).select_from(items.outerjoin(files))


def _differs(old: Item, new: Item, name: str) -> bool:
    if name == "metadata":  # to Python, True == 1 == 1.0
        return repr(sorted(old.metadata.items())) != repr(sorted(new.metadata.items()))
    return bool(getattr(old, name) != getattr(new, name))


def _row(item: Item, names: list[str]) -> Data:
    row = {name: getattr(item, name) for name in names}
    if "project" in row:
        row["project_folded"] = fold(item.project)
    if "content" in row:
        row["content_hash"] = content_hash(item.content)
    return row
