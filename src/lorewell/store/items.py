"""Items. Every change to one goes through `save` or `delete`, which check grants and keep its history."""

import builtins
import hashlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Select, bindparam, delete, func, insert, literal, or_, select, update

from lorewell.core import builtin
from lorewell.core.errors import DeniedError, NotFoundError, StoreError, quote
from lorewell.core.grants import Access
from lorewell.core.types import KINDS, Data, Filter, Header, Item, Mirror, Order, State, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.changes import Changes
from lorewell.store.citations import Citations
from lorewell.store.files import MIRROR, Files
from lorewell.store.index.passages import Passages
from lorewell.store.index.turns import Turns
from lorewell.store.journal import Journal
from lorewell.store.marks import Marks
from lorewell.store.schema import files, items, tags, versions
from lorewell.store.scope import Scope
from lorewell.store.tags import Tags
from lorewell.store.versions import Versions
from lorewell.text import times

H = TypeVar("H", bound=Header)

_SHORT = ("kind", "project", "state", "title", "summary", "summary_method", "link", "content_type", "created")
_LONG = ("content", "notes")
_ALL = ["id", *_SHORT, *_LONG, "metadata", "version", "updated", "accessed", "author", "parent_key"]
_AT_ONCE = 20
_INSERT = insert(items).returning(items.c.key)


class Items:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db
        self._tags, self._versions, self._changes = Tags(scope), Versions(scope), Changes(scope)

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

    def holding(self, text: str, where: Filter) -> builtins.list[Item]:
        """Those with this text in their content. It reads every item that passes the filter."""
        having = items.c.content.contains(text, autoescape=True)
        return self._load(Item, _select(Item).where(self._scope.matching(where), having).order_by(items.c.key))

    def whole(self, keys: Iterable[int]) -> Iterator[Item]:
        """In any state, and a few at a time."""
        rest = iter(keys)
        while few := builtins.list(islice(rest, _AT_ONCE)):
            yield from self._load(Item, _select(Item).where(among(items.c.key, few)).order_by(items.c.key))

    def titled(self, text: str, where: Filter, limit: int) -> builtins.list[Header]:
        """Newest first, those with this text in their title, or in the summary that stands for one."""
        name = func.coalesce(func.nullif(items.c.title, ""), func.substr(items.c.summary, 1, 80))
        query = _select(Header).where(self._scope.matching(where), name.icontains(text, autoescape=True))
        return self._load(Header, query.order_by(items.c.updated.desc()).limit(limit))

    def out_of_sight(self, ids: Collection[str]) -> set[str]:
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

    def save(self, old: Item | None, new: Item, access: Access, *, at: str = "") -> Item:
        """Replace `old`, read in this transaction, with `new`. Returns `old` itself when nothing differs.

        `at` is when the change happened, if not now.
        """
        for item in filter(None, (old, new)):
            self._scope.caller.authorise(item, access)
            if old and old.kind != new.kind and access is not Access.MIRROR:  # or any grant would lead to any other
                self._scope.caller.authorise(item, Access.WRITE)
        if old is None:
            return self._create(new, at)
        if new.mirror != old.mirror:
            Files(self._scope).set(old.key, new.mirror)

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
                self._versions.archive(old, new)
                reversal["archived"] = old.version
            new = replace(new, version=old.version + 1, updated=at or times.now(), author=self._scope.caller.actor)
        elif rewritten:
            self._versions.detach(old, old.version)
        row = _row(new, [*before, *rewritten, "version", "updated", "author"])
        self._db.writer.execute(update(items).where(items.c.key == old.key), row)
        self._tags.change(old.key, removed, added)
        Turns(self._scope).place(old, replace(new, key=old.key))
        if new.state is State.STUB and "state" in before:
            Passages(self._scope).replace(old, [])
        if "content" in rewritten or {"kind", "project", "state"} & before.keys():
            self.drop_parts(old)
            Marks(self._scope).clear(old)
        self.drop_stubs([tag.value for tag in removed if tag.edge_id])
        self._changes.record("derive" if access is Access.DERIVE else "update", new, reversal)
        return new

    def rename(self, item: Item, id: str) -> Item:
        """Give a file's item a free id. Its parts, and the edges that point at it, follow."""
        self._scope.caller.authorise(item, Access.MIRROR)
        self._check_free(id)
        own = or_(items.c.key == item.key, items.c.parent_key == item.key)
        rest = func.substr(items.c.id, len(item.id) + 1)
        self._db.writer.execute(update(items).where(own).values(id=literal(id).concat(rest)))
        self._db.writer.execute(update(tags).where(tags.c.target_key == item.key).values(value=id, folded=fold(id)))
        self._changes.record("derive", renamed := replace(item, id=id), {})
        return renamed

    def delete(self, item: Header) -> None:
        self._scope.caller.authorise(item, Access.DELETE)
        Passages(self._scope).replace(item, [])
        self._changes.forget(item)
        Journal(self._scope).forget(item)
        Citations(self._scope).forget(item)
        self._db.writer.execute(delete(items).where(items.c.key == item.key))
        self.drop_stubs([tag.value for tag in item.tags if tag.edge_id])
        self._changes.record("delete", item, {})

    def replace_parts(self, item: Header, parts: Sequence[Item]) -> None:
        """Parts are derived from their item, so the log has one row for the set."""
        self._scope.caller.authorise(item, Access.DERIVE)
        self.drop_parts(item)
        shared = {"parent_key": item.key, "kind": item.kind, "project": item.project, "author": item.author}
        shared |= dict.fromkeys(("created", "updated", "accessed"), item.updated)
        if rows := [_row(replace(part, **shared, version=1), _ALL) for part in parts]:  # type: ignore[arg-type]
            self._db.writer.execute(insert(items), rows)
        self._changes.record("derive", item, {})

    def drop_parts(self, item: Header) -> None:
        self._db.writer.execute(delete(items).where(items.c.parent_key == item.key))

    def drop_stubs(self, ids: Collection[str]) -> None:
        """Remove those of these items that are stubs which nothing points at, and which hold nothing."""
        if ids:
            ends = tags.c.target_key, tags.c.item_key, versions.c.item_key
            used = (select(1).where(end == items.c.key).exists() for end in ends)
            idle = among(items.c.id, ids), items.c.state == State.STUB, ~or_(*used)
            self._db.writer.execute(delete(items).where(*idle))

    def touch(self, item: Header) -> None:
        """Note that an item was read. A read neither fails nor queues for long on that account."""
        with suppress(StoreError), self._db.write(commit=not self._scope.dry_run, patience=0.05):
            self._db.writer.execute(update(items).where(items.c.key == item.key), {"accessed": times.now()})

    def _create(self, item: Item, at: str) -> Item:
        connection, at = self._db.writer, at or item.created or times.now()
        self._check_free(item.id)
        author = self._scope.caller.actor
        item = replace(item, version=1, created=item.created or at, updated=at, accessed=at, author=author)
        item = replace(item, key=connection.execute(_INSERT, _row(item, _ALL)).scalar_one())
        if item.mirror:
            Files(self._scope).set(item.key, item.mirror)
        self._tags.change(item.key, [], item.tags)
        Turns(self._scope).place(None, item)
        if item.state is not State.STUB:  # the edge that made a stub is the change
            self._changes.record("create", item, {})
        return item

    def _check_free(self, id: str) -> None:
        if self.out_of_sight([id]):
            raise DeniedError(f"The id {quote(id)} is not available to this caller. Choose another id.")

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
