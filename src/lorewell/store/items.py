"""Reading items. `item_writes.py` changes them."""

import builtins
import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import cache, lru_cache
from itertools import islice
from operator import attrgetter
from typing import TypeVar

from sqlalchemy import and_, bindparam, false, func, or_, select, update

from lorewell.core import builtin
from lorewell.core.errors import NotFoundError, StoreError, quote
from lorewell.core.file_texts import as_copy
from lorewell.core.types import KINDS, Data, Filter, Header, Item, Mirror, Order, State, Tag, fold
from lorewell.store.backends.expressions import among, listed
from lorewell.store.files import IS_MAIN_FILE, MIRROR_COLUMNS, MIRROR_FIELDS, Files
from lorewell.store.schema import files, items, tags
from lorewell.store.scope import Query, Scope, Visibility
from lorewell.store.tags import Tags
from lorewell.store.variants import Variants
from lorewell.text import times

HeaderOrItem = TypeVar("HeaderOrItem", bound=Header)

_LONGEST_PATTERN = 200
"""How much of a text the database looks for. SQLite refuses a long pattern."""
_BATCH_SIZE = 20
_SUMMARY_AS_TITLE_LENGTH = 80
_TOUCH_TIMEOUT_SECONDS = 0.05
_HASH_LENGTH = 32
_STATE_BY_ID = select(items.c.state).where(items.c.id == bindparam("id"))
_NO_FILTER = Filter()
_TITLE = func.coalesce(func.nullif(items.c.title, ""), func.substr(items.c.summary, 1, _SUMMARY_AS_TITLE_LENGTH))
_ALIAS_KEYS = ("alias", "aliases")
_COPIES = (
    select(items.c.id)
    .where(items.c.content_hash == bindparam("hash"), items.c.key != bindparam("key"))
    .order_by(items.c.key)
    .limit(bindparam("most"))
)


class Items:
    """The items that the caller may see. A method that takes a `Filter` returns only live ones.

    A file's item comes as the caller's checkout has it. Inside a write it comes as it is stored, ready to be saved.
    """

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db
        self._tags = Tags(scope)

    def get(self, id: str) -> Item | None:
        """Return the stored item with this id in any state, missing and stub included."""
        found = self._look_up(Item, _select_item_by_id(), id=id)
        if not found:
            return None
        return found[0]

    def state_of(self, id: str) -> State | None:
        """Return the stored state of the item with this id, or None if there is none."""
        rows = self._db.fetch(self._scope.restrict(_STATE_BY_ID), id=id)
        if not rows:
            return None
        return State(rows[0][0])

    def require(self, id: str) -> Item:
        """Return the stored item with this id, or raise NotFoundError."""
        item = self.get(id)
        if item is None:
            raise NotFoundError(f"There is no item {quote(id)}. Look up its id with find or list.")
        return item

    def as_seen(self, stored: Sequence[HeaderOrItem]) -> builtins.list[HeaderOrItem]:
        """Return items that are as they are stored, each with the path, text and state of the caller's checkout."""
        file_keys = [item.key for item in stored if item.mirror and item.mirror.checkout]
        if not self._scope.checkouts or not file_keys:
            return builtins.list(stored)
        with self._db.read():
            own_files = Files(self._scope).other_than_main(file_keys, self._scope.checkouts)
            texts = Variants(self._db).named({key: own.variant for key, own in own_files.items() if own.variant})
        seen = []
        for item in stored:
            if item.key in own_files:
                item = as_copy(item, own_files[item.key], texts.get(item.key))
            seen.append(item)
        return seen

    def effective(self, id: str) -> Item | None:
        """Return the stored item, or else the built-in one with this id."""
        item = self.get(id)
        if not id.startswith("."):
            return item
        return builtin.with_starter_text(item) if item else builtin.items().get(id)

    def system(self, prefix: str) -> dict[str, Item]:
        """Return the dot-prefixed items under a prefix, in order of id. A stored one shadows a built-in one."""
        found = {id: item for id, item in builtin.items().items() if id.startswith(prefix)}
        for item in self._look_up(Item, _select_under(prefix)):
            found[item.id] = item
        return dict(sorted(found.items()))

    def prompt(self, name: str) -> str:
        """Return the text of a built-in prompt, or of the stored item that shadows it."""
        id = f".prompt/{name}"
        item = self.get(id) or builtin.items()[id]
        return item.content

    def parts(self, item: Header, limit: int | None = None) -> builtins.list[Item]:
        """List an item's parts in order."""
        query = _select(Item).where(items.c.parent_key == item.key).order_by(items.c.key).limit(limit)
        return self._load(Item, query)

    def copies(self, item: Item, limit: int) -> builtins.list[str]:
        """Return the ids of the oldest other items with the same content."""
        query = self._scope.restrict(_COPIES, _NO_FILTER)
        rows = self._db.fetch(query, hash=content_hash(item.content), key=item.key, most=limit)
        return [id for (id,) in rows]

    def headers(self, ids: Collection[str]) -> dict[str, Header]:
        """Return, by id, the headers of those of these items that exist, in any state."""
        if not ids:
            return {}
        found = self._look_up(Header, _select_headers_by("id"), values=ids)
        return {header.id: header for header in found}

    def by_key(self, keys: Collection[int]) -> dict[int, Header]:
        """Return, by key, the headers of those of these items that exist, in any state."""
        if not keys:
            return {}
        found = self._look_up(Header, _select_headers_by("key"), values=keys)
        return {header.key: header for header in found}

    def many(self, where: Filter, limit: int | None = None) -> builtins.list[Item]:
        """List the whole items that pass a filter, newest first."""
        query = _select(Item).where(self._scope.matching(where)).order_by(items.c.key.desc()).limit(limit)
        return self._load(Item, query)

    def in_order(self, ids: Sequence[str], where: Filter) -> builtins.list[Item]:
        """List the whole items that have these ids and pass a filter, in the order of the ids."""
        if not ids:
            return []
        found = {item.id: item for item in self.many(replace(where, ids=tuple(ids)))}
        return [found[id] for id in ids if id in found]

    def containing(self, text: str, where: Filter) -> builtins.list[Item]:
        """List the items with this text in their content, oldest first. It reads every item that passes the filter."""
        alike = self.containing_any([text[-_LONGEST_PATTERN:]], where)
        return [item for item in alike if text in item.content]

    def containing_any(self, texts: Collection[str], where: Filter) -> builtins.list[Item]:
        """List the items with any of these texts in their content, oldest first."""
        has_text = or_(false(), *(items.c.content.contains(text, autoescape=True) for text in texts))
        return self._load(Item, _select(Item).where(self._scope.matching(where), has_text).order_by(items.c.key))

    def with_key(self, key: int) -> Item | None:
        """Return the whole item with this key, in any state."""
        found = self._look_up(Item, _select_item_by_key(), key=key)
        return found[0] if found else None

    def iter_by_key(self, keys: Iterable[int]) -> Iterator[Item]:
        """Yield the whole items with these keys, in any state. They are loaded a few at a time, as they may be long."""
        remaining = iter(keys)
        while batch := builtins.list(islice(remaining, _BATCH_SIZE)):
            yield from self._load(Item, _select(Item).where(among(items.c.key, batch)).order_by(items.c.key))

    def titled(self, text: str, where: Filter, limit: int) -> builtins.list[Header]:
        """List the items with this text in their title, or in the summary that stands for one. Newest first."""
        query = _select(Header).where(self._scope.matching(where), _TITLE.icontains(text, autoescape=True))
        return self._load(Header, query.order_by(items.c.updated.desc()).limit(limit))

    def called(self, text: str, where: Filter, limit: int) -> builtins.list[Header]:
        """List the items with this text in their title, in an alias or in their file's name.

        Those with just that title come first, then those whose title starts so, and among equals the newest.
        """
        if not text:
            return self.titled(text, where, limit)
        is_alias = and_(tags.c.key.in_(_ALIAS_KEYS), tags.c.folded.contains(fold(text), autoescape=True))
        has_alias = items.c.key.in_(select(tags.c.item_key).where(is_alias))
        in_path = files.c.path.icontains(text, autoescape=True)
        in_file_name = and_(in_path, files.c.path.regexp_match(f"(?i){re.escape(text)}[^/]*$"))
        is_called = or_(_TITLE.icontains(text, autoescape=True), has_alias, in_file_name)
        is_whole_title = func.lower(_TITLE) == func.lower(text)
        starts_title = _TITLE.istartswith(text, autoescape=True)
        query = _select(Header).where(self._scope.matching(where), is_called)
        query = query.order_by(is_whole_title.desc(), starts_title.desc(), items.c.updated.desc())
        return self._load(Header, query.limit(limit))

    def invisible_ids(self, ids: Collection[str]) -> set[str]:
        """Return those of these ids that belong to items which the caller may not see, and so are not free."""
        if not self._scope.limited:
            return set()
        query = select(items.c.id).where(among(items.c.id, ids), ~self._scope.visible())
        with self._db.read() as connection:
            return set(connection.scalars(query))

    def list(self, where: Filter, order: Order, limit: int, offset: int = 0) -> builtins.list[Header]:
        """List a page of the items that pass a filter, newest first by the time that `order` names."""
        if where.project and set(where.shared_kinds) == set(KINDS):
            return self._list_project_and_shared(where, order, limit, offset)
        query = _select(Header).where(self._scope.matching(where)).order_by(items.c[order].desc(), items.c.key.desc())
        return self._load(Header, query.limit(limit).offset(offset))

    def touch(self, item: Header) -> None:
        """Note that an item was read. If the store is busy or read-only, give up quietly, so that the read goes on."""
        with suppress(StoreError), self._db.write(commit=not self._scope.dry_run, timeout=_TOUCH_TIMEOUT_SECONDS):
            self._db.writer.execute(update(items).where(items.c.key == item.key), {"accessed": times.now()})

    def _list_project_and_shared(self, where: Filter, order: Order, limit: int, offset: int) -> builtins.list[Header]:
        """List a project's items together with those that have no project.

        The index has each of the two in order, but not both together, so they are listed apart and merged.
        """
        end = offset + limit
        in_project = self.list(replace(where, shared_kinds=()), order, end)
        shared = self.list(replace(where, project="", shared_kinds=()), order, end)
        merged = sorted(in_project + shared, key=attrgetter(order, "key"), reverse=True)
        return merged[offset:end]

    def _load(self, record: type[HeaderOrItem], query: Query, **parameters: object) -> builtins.list[HeaderOrItem]:
        """Run a query that began as `_select(record)`, and return the visible rows as such records, with their tags."""
        if self._scope.limited:
            query = query.where(self._scope.visible())
        with self._db.read() as connection:
            result = connection.execute(query, parameters)
            return self._records(record, builtins.list(result.keys()), result.all())

    def _look_up(self, record: type[HeaderOrItem], query: Query, **parameters: object) -> builtins.list[HeaderOrItem]:
        """Do what `_load` does, but faster, for a query that is built only once."""
        with self._db.read():
            found = self._db.fetch(self._scope.restrict(query), **parameters)
            return self._records(record, _column_names(query), found)

    def _records(
        self, record: type[HeaderOrItem], names: Sequence[str], found: Sequence[Sequence[object]]
    ) -> builtins.list[HeaderOrItem]:
        """Turn the rows of `_select(record)` into such records, with their tags."""
        if not found:
            return []
        rows: builtins.list[Data] = [dict(zip(names, row, strict=True)) for row in found]
        tags_by_item = self._tags.of([row["key"] for row in rows])
        stored = [_from_row(record, row, tags_by_item.get(row["key"], ())) for row in rows]
        if self._db.writing and not self._scope.view.holds_in_writes:
            return stored
        return self.as_seen(stored)


def content_hash(content: str) -> str:
    """Return the hash by which items with the same content are found."""
    return hashlib.sha256(content.encode()).hexdigest()[:_HASH_LENGTH]


def _from_row(record: type[HeaderOrItem], row: Data, tags: Iterable[Tag]) -> HeaderOrItem:
    """Build a header or an item from a row of `items` joined to `files`. The row is changed on the way."""
    mirror_columns = {name: row.pop(name) for name in MIRROR_FIELDS}
    mirror = Mirror(**mirror_columns) if mirror_columns["uri"] else None
    row["state"] = State(row["state"])
    return record(**row, mirror=mirror, tags=tuple(tags))


@cache
def _select_headers_by(column: str) -> Query:
    """Select the headers whose `column` is among the parameter `values`."""
    return _select(Header).where(among(items.c[column], listed("values")))


@cache
def _select_item_by_key() -> Query:
    return _select(Item).where(items.c.key == bindparam("key"))


@cache
def _select_item_by_id() -> Query:
    return _select(Item).where(items.c.id == bindparam("id"))


@lru_cache(64)
def _select_under(prefix: str) -> Query:
    """Select the live items whose ids start with a prefix, dot-prefixed ones included."""
    return _select(Item).where(Visibility(None, None).matching(Filter(prefix=prefix, include_hidden=True)))


@lru_cache(128)
def _column_names(query: Query) -> list[str]:
    return query.selected_columns.keys()


@cache
def _select(record: type[Header]) -> Query:
    """Select the columns that are fields of `Header` or of `Item`, and those of the item's file, if it has one."""
    columns = [items.c[field.name] for field in fields(record) if field.name in items.c]
    return select(*columns, *MIRROR_COLUMNS).select_from(items.outerjoin(files, IS_MAIN_FILE))
