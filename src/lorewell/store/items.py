"""Reading items. `item_writes.py` changes them."""

import builtins
import hashlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, bindparam, func, select, update

from lorewell.core import builtin
from lorewell.core.errors import NotFoundError, StoreError, quote
from lorewell.core.types import KINDS, Filter, Header, Item, Mirror, Order, State
from lorewell.store.backends.expressions import among, listed
from lorewell.store.files import MIRROR
from lorewell.store.schema import files, items
from lorewell.store.scope import Scope
from lorewell.store.tags import Tags
from lorewell.text import times

H = TypeVar("H", bound=Header)

_AT_ONCE = 20


class Items:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db
        self._tags = Tags(scope)

    def get(self, id: str) -> Item | None:
        """The item in any state, missing and stub included."""
        return next(iter(self._load(Item, _by_id(), id=id)), None)

    def effective(self, id: str) -> Item | None:
        """The stored item, or else the built-in one with this id."""
        return self.get(id) or (builtin.items().get(id) if id.startswith(".") else None)

    def system(self, prefix: str) -> dict[str, Item]:
        """The dot-prefixed items under a prefix, by id: the built-in ones, shadowed by those that are stored."""
        stored = self.many(Filter(prefix=prefix, include_hidden=True))
        found = {id: item for id, item in builtin.items().items() if id.startswith(prefix)}
        return dict(sorted((found | {item.id: item for item in stored}).items()))

    def prompt(self, name: str) -> str:
        return (self.get(id := f".prompt/{name}") or builtin.items()[id]).content

    def parts(self, item: Header, limit: int | None = None) -> builtins.list[Item]:
        return self._load(Item, _select(Item).where(items.c.parent_key == item.key).order_by(items.c.key).limit(limit))

    def copies(self, item: Item, limit: int) -> builtins.list[str]:
        """The ids of the oldest other items with the same content."""
        same = items.c.content_hash == content_hash(item.content), items.c.key != item.key
        query = select(items.c.id).where(*same, self._scope.matching(Filter())).order_by(items.c.key).limit(limit)
        with self._db.read() as connection:
            return builtins.list(connection.scalars(query))

    def require(self, id: str) -> Item:
        if (item := self.get(id)) is None:
            raise NotFoundError(f"There is no item {quote(id)}. Look up its id with find or list.")
        return item

    def headers(self, ids: Collection[str]) -> dict[str, Header]:
        if not ids:
            return {}
        return {header.id: header for header in self._load(Header, _headers("id"), values=ids)}

    def many(self, where: Filter, limit: int | None = None) -> builtins.list[Item]:
        """Whole items, newest first."""
        return self._load(
            Item, _select(Item).where(self._scope.matching(where)).order_by(items.c.key.desc()).limit(limit)
        )

    def containing(self, text: str, where: Filter) -> builtins.list[Item]:
        """Those with this text in their content. It reads every item that passes the filter."""
        having = items.c.content.contains(text, autoescape=True)
        return self._load(Item, _select(Item).where(self._scope.matching(where), having).order_by(items.c.key))

    def iter_by_key(self, keys: Iterable[int]) -> Iterator[Item]:
        """In any state, and a few at a time."""
        rest = iter(keys)
        while few := builtins.list(islice(rest, _AT_ONCE)):
            yield from self._load(Item, _select(Item).where(among(items.c.key, few)).order_by(items.c.key))

    def titled(self, text: str, where: Filter, limit: int) -> builtins.list[Header]:
        """Newest first, those with this text in their title, or in the summary that stands for one."""
        name = func.coalesce(func.nullif(items.c.title, ""), func.substr(items.c.summary, 1, 80))
        query = _select(Header).where(self._scope.matching(where), name.icontains(text, autoescape=True))
        return self._load(Header, query.order_by(items.c.updated.desc()).limit(limit))

    def invisible_ids(self, ids: Collection[str]) -> set[str]:
        """Those of these ids that belong to items which the caller may not see, and so cannot be given to new ones."""
        if not self._scope.limited:
            return set()
        with self._db.read() as connection:
            return set(connection.scalars(select(items.c.id).where(among(items.c.id, ids), ~self._scope.visible())))

    def by_key(self, keys: Collection[int]) -> dict[int, Header]:
        if not keys:
            return {}
        return {header.key: header for header in self._load(Header, _headers("key"), values=keys)}

    def list(self, where: Filter, order: Order, limit: int, offset: int = 0) -> builtins.list[Header]:
        """Newest first."""
        if where.project and set(where.shared_kinds) == set(KINDS):  # each side is in order in the index; both are not
            sides = (replace(where, project=project, shared_kinds=()) for project in (where.project, ""))
            both = [item for side in sides for item in self.list(side, order, offset + limit)]
            return sorted(both, key=lambda item: (getattr(item, order), item.key), reverse=True)[offset:][:limit]
        query = _select(Header).where(self._scope.matching(where)).order_by(items.c[order].desc(), items.c.key.desc())
        return self._load(Header, query.limit(limit).offset(offset))

    def touch(self, item: Header) -> None:
        """Note that an item was read. A read neither fails nor queues for long on that account."""
        with suppress(StoreError), self._db.write(commit=not self._scope.dry_run, patience=0.05):
            self._db.writer.execute(update(items).where(items.c.key == item.key), {"accessed": times.now()})

    def _load(self, shape: type[H], query: Select[*tuple[Any, ...]], **parameters: object) -> builtins.list[H]:
        if self._scope.limited:
            query = query.where(self._scope.visible())
        with self._db.read() as connection:
            rows = [dict(row) for row in connection.execute(query, parameters).mappings()]
            tagged = self._tags.of([row["key"] for row in rows]) if rows else {}
        for row in rows:
            mirror = [row.pop(name) for name in MIRROR]
            row["mirror"] = Mirror(*mirror) if mirror[0] else None
            row["state"], row["tags"] = State(row["state"]), tuple(tagged.get(row["key"], ()))
        return [shape(**row) for row in rows]


def content_hash(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()[:32]


@cache
def _headers(column: str) -> Select[*tuple[Any, ...]]:
    return _select(Header).where(among(items.c[column], listed("values")))


@cache
def _by_id() -> Select[*tuple[Any, ...]]:
    return _select(Item).where(items.c.id == bindparam("id"))


@cache
def _select(shape: type[Header]) -> Select[*tuple[Any, ...]]:
    columns: list[ColumnElement[Any]] = [items.c[field.name] for field in fields(shape) if field.name in items.c]
    return select(*columns, *(files.c[name] for name in MIRROR)).select_from(items.outerjoin(files))
