"""The files and URLs that items mirror, and the bytes kept from downloads.

An item has a row for each checkout that has its file, or is known to lack it. One of them is its main row.
"""

import builtins
from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import ColumnElement, and_, bindparam, delete, func, insert, or_, select, tuple_, update

from lorewell.core.types import Data, Filter, Header, Mirror
from lorewell.store.backends.expressions import Unindexed, among, listed
from lorewell.store.citations import CITED_KEYS
from lorewell.store.schema import blobs, changes, files, items
from lorewell.store.scope import Query, Scope, starts_with

MIRROR_FIELDS = [field.name for field in fields(Mirror)]
MIRROR_COLUMNS = [files.c[name] for name in MIRROR_FIELDS]
IS_MAIN_FILE = and_(files.c.item_key == items.c.key, files.c.main)
"""Joins an item to its main row."""

_PAGE_SIZE = 1000
_NO_FILTER = Filter()
_ITEM_COLUMNS = (items.c.key, items.c.id, items.c.project, items.c.content_type)
_ALL = select(*_ITEM_COLUMNS, files.c.main, *MIRROR_COLUMNS).select_from(files.join(items))
_AT_URIS = _ALL.where(among(files.c.uri, listed("uris")))
_HAS_INODE = files.c.inode == bindparam("inode")
_HAS_DIGEST_HERE = and_(files.c.digest == bindparam("digest"), files.c.checkout == bindparam("checkout"))
_RESEMBLING = _ALL.where(or_(_HAS_DIGEST_HERE, _HAS_INODE)).order_by(_HAS_INODE.desc()).limit(bindparam("most"))
_INODES_AMONG = select(files.c.inode).where(among(files.c.inode, listed("inodes"))).distinct()
_DIGESTS_AMONG = select(files.c.digest).where(among(files.c.digest, listed("digests"))).distinct()
_CITED = select(files.c.checkout, files.c.uri, files.c.signature, files.c.present).where(
    files.c.item_key.in_(CITED_KEYS), among(files.c.checkout, listed("checkouts"))
)
_OTHERS_OF_ITEM = select(*MIRROR_COLUMNS).where(files.c.item_key == bindparam("key"), ~files.c.main)
_INSERT = insert(files)
_UPDATE_ROW = update(files).where(
    files.c.item_key == bindparam("of_item"), files.c.checkout == bindparam("in_checkout")
)


class Mirrored(NamedTuple):
    """One row of an item: its file in one checkout, with as little of the item as it takes to compare the two."""

    key: int
    id: str
    project: str
    content_type: str
    main: bool
    mirror: Mirror


class FileSignature(NamedTuple):
    """The least that it takes to see whether a file has changed. `Mirror` describes the fields."""

    signature: str
    checkout: str
    named: bool


class CitedFile(NamedTuple):
    """The least that it takes to see whether a cited file has changed, has gone or has come back."""

    checkout: str
    uri: str
    signature: str
    present: bool


class Files:
    """The files and URLs behind the items that the caller may see. The methods that write check no grant."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def at_uris(self, uris: Collection[str]) -> list[Mirrored]:
        """List the rows that have these URIs. Checkouts on different machines may have the same ones."""
        return self._load(self._scope.restrict(_AT_URIS), uris=uris)

    def digests(self, item_keys: Collection[int]) -> dict[int, dict[str, str]]:
        """Return, by item's key and then by checkout, the digests in all the rows of these items."""
        query = select(files.c.item_key, files.c.checkout, files.c.digest).where(among(files.c.item_key, item_keys))
        found: dict[int, dict[str, str]] = {}
        with self._db.read() as connection:
            for key, checkout, digest in connection.execute(query):
                found.setdefault(key, {})[checkout] = digest
        return found

    def with_names(self, names: Collection[str], checkouts: Collection[str], limit: int) -> list[Mirrored]:
        """List some of the files that are present in these checkouts and have one of these names."""
        query = self._select(among(files.c.name, names), among(files.c.checkout, checkouts), files.c.present)
        return self._load(query.limit(limit))

    def under(
        self, start: str, checkouts: Collection[str] | None = None, *, absent: bool = False
    ) -> Iterator[Mirrored]:
        """Yield the rows whose URI starts with `start`, in order of URI and fetched a page at a time.

        They are those of any checkout, unless some are given. With `absent`, files that are not there count too.
        """
        conditions = [starts_with(files.c.uri, start)]
        if checkouts is not None:
            conditions.append(among(files.c.checkout, checkouts))
        if not absent:
            conditions.append(files.c.present)
        return self._pages(self._select(*conditions))

    def keys_under(self, start: str, checkouts: Collection[str]) -> list[tuple[str, int]]:
        """List the checkout and the item's key of each present file that `under` would, but much faster."""
        query = select(files.c.checkout, files.c.item_key).where(starts_with(files.c.uri, start), files.c.present)
        query = query.where(among(files.c.checkout, checkouts))
        if self._scope.limited:
            query = query.join(items).where(self._scope.visible())
        with self._db.read() as connection:
            return [(checkout, key) for checkout, key in connection.execute(query).all()]

    def of_items(self, item_keys: Collection[int], checkout: str) -> list[Mirrored]:
        """List the rows that these items have for one checkout."""
        return self._load(self._select(among(files.c.item_key, item_keys), files.c.checkout == checkout))

    def signatures(self, start: str, checkouts: Collection[str]) -> dict[str, FileSignature]:
        """Return, by URI, what shows a change to each present file of these checkouts whose URI starts with `start`.

        It covers every project, and is much faster than `under`.
        """
        query = select(files.c.uri, files.c.signature, files.c.checkout, files.c.named)
        query = query.where(starts_with(files.c.uri, start), among(files.c.checkout, checkouts), files.c.present)
        with self._db.read() as connection:
            rows = connection.execute(query).all()
        return {uri: FileSignature(signature, checkout, named) for uri, signature, checkout, named in rows}

    def in_view(self, where: Filter) -> Iterator[Mirrored]:
        """Yield the files of the items that pass a filter, each as the caller's checkout has it."""
        return self._pages(
            self._select(self._scope.matching(where), starts_with(files.c.uri, "file:"), self._scope.is_own_file())
        )

    def ending(self, path: str) -> list[Mirrored]:
        """List the live files, as the caller's checkouts have them, whose whole path ends with this one."""
        same_name = and_(files.c.name == _file_name(path), files.c.path != "")
        found = []
        for file in self._load(self._select(same_name, self._scope.matching(_NO_FILTER), self._scope.is_own_file())):
            uri = unquote(file.mirror.uri)
            if uri.endswith((f"/{path}", f":{path}")) or file.mirror.path == path:
                found.append(file)
        return found

    def any_under(self, start: str, checkout: str) -> bool:
        """Say whether a checkout has any row whose URI starts with `start`, whoever may see it."""
        query = select(1).where(starts_with(files.c.uri, start), files.c.checkout == checkout).limit(1)
        with self._db.read() as connection:
            return connection.scalar(query) is not None

    def any_path_starts(self, start: str) -> bool:
        """Say whether any file's path starts in this way."""
        return bool(self._load(self._select(starts_with(files.c.path, start)).limit(1)))

    def resembling(self, inode: str, digest: str, checkout: str, limit: int) -> list[Mirrored]:
        """List the rows that have an inode, and then those of one checkout that have a digest."""
        parameters = {"inode": inode, "digest": digest, "checkout": checkout, "most": limit}
        return self._load(self._scope.restrict(_RESEMBLING), **parameters)

    def inodes_among(self, inodes: Collection[str]) -> builtins.set[str]:
        """Return those of these inodes that any row has, whoever may see it."""
        return {inode for (inode,) in self._db.fetch(_INODES_AMONG, inodes=inodes)}

    def digests_among(self, digests: Collection[str]) -> builtins.set[str]:
        """Return those of these digests that any row has, whoever may see it."""
        return {digest for (digest,) in self._db.fetch(_DIGESTS_AMONG, digests=digests)}

    def vanished_from(self, start: str, checkout: str) -> list[Mirror]:
        """List the absent files that a checkout, whose root is `start`, once had. It covers every project."""
        was_there = and_(files.c.checkout == checkout, files.c.digest != "")
        query = select(*MIRROR_COLUMNS).where(starts_with(files.c.uri, start), ~files.c.present, was_there)
        with self._db.read() as connection:
            return [Mirror(*row) for row in connection.execute(query)]

    def lately_absent(self, start: str, since: str, limit: int) -> list[Mirrored]:
        """List some of the absent files whose URI starts with `start`, and whose item has changed since a time."""
        has_changed = select(1).where(changes.c.item_key == files.c.item_key, changes.c.at >= since).exists()
        return self._load(self._select(starts_with(files.c.uri, start), ~files.c.present, has_changed).limit(limit))

    def unknown_to(self, checkout: str, others: Collection[str]) -> list[Mirrored]:
        """List the main rows, among those of the `others`, of the items that have no row for a checkout."""
        own = files.alias()
        has_own_row = select(1).where(own.c.item_key == files.c.item_key, own.c.checkout == checkout).exists()
        return self._load(self._select(among(files.c.checkout, others), files.c.main, ~has_own_row))

    def cited(self, checkouts: Collection[str]) -> list[CitedFile]:
        """List, for these checkouts, the files that any item cites, whoever may see them."""
        with self._db.read() as connection:
            return list(map(CitedFile._make, connection.execute(_CITED, {"checkouts": checkouts}).all()))

    def count_by_checkout(self) -> dict[str, int]:
        """Count the present files of each checkout in which the caller may see any."""
        query = select(files.c.checkout, func.count().filter(files.c.present)).select_from(files.join(items))
        with self._db.read() as connection:
            return dict(connection.execute(query.where(self._scope.visible()).group_by(files.c.checkout)).all())

    def holding_code(self, checkouts: Collection[str]) -> set[str]:
        """Return those of these checkouts that have code."""
        is_code = and_(items.c.kind == "code", among(files.c.checkout, checkouts))
        query = select(files.c.checkout).select_from(files.join(items)).where(is_code).distinct()
        with self._db.read() as connection:
            return set(connection.scalars(query))

    def other_than_main(self, item_keys: Collection[int], checkouts: Collection[str]) -> dict[int, Mirror]:
        """Return, by key, these items' files in these checkouts, except where that is their main one."""
        wanted = and_(among(files.c.item_key, item_keys), among(files.c.checkout, checkouts), ~files.c.main)
        with self._db.read() as connection:
            rows = connection.execute(select(files.c.item_key, *MIRROR_COLUMNS).where(wanted))
            return {key: Mirror(*columns) for key, *columns in rows}

    def uris_in(self, ids: Collection[str], checkouts: Collection[str]) -> dict[str, str]:
        """Return, by id, the URIs that these items' files have in these checkouts, unless that is their main one."""
        query = self._select(among(items.c.id, ids), among(files.c.checkout, checkouts), ~files.c.main, files.c.present)
        return {file.id: file.mirror.uri for file in self._load(query)}

    def others(self, item_key: int) -> list[Mirror]:
        """List an item's rows other than its main one."""
        with self._db.read() as connection:
            return [Mirror(*row) for row in connection.execute(_OTHERS_OF_ITEM, {"key": item_key})]

    def set(self, item_key: int, mirror: Mirror | None) -> None:
        """Record an item's main row, or with None, that it mirrors nothing."""
        replaced = files.c.item_key == item_key
        if mirror:
            replaced = and_(replaced, or_(files.c.main, files.c.checkout == mirror.checkout))
        self._db.writer.execute(delete(files).where(replaced))
        if mirror:
            self.add({item_key: mirror})

    def add(self, mirrors: Mapping[int, Mirror]) -> None:
        """Record, by their keys, the main rows of items that have none."""
        self._db.run(_INSERT, [_row(key, mirror, main=True) for key, mirror in mirrors.items()])

    def set_others(self, item_key: int, mirrors: Collection[Mirror]) -> None:
        """Record an item's rows other than its main one. If that is in one of their checkouts, it must be set next."""
        is_replaced = or_(~files.c.main, among(files.c.checkout, [mirror.checkout for mirror in mirrors]))
        self._db.writer.execute(delete(files).where(files.c.item_key == item_key, is_replaced))
        if mirrors:
            self._db.writer.execute(insert(files), [_row(item_key, mirror, main=False) for mirror in mirrors])

    def add_others(self, mirrors: Mapping[int, Mirror]) -> None:
        """Give each of some items, by key, a row for a checkout that it has none for."""
        if mirrors:
            self._db.writer.execute(insert(files), [_row(key, mirror, main=False) for key, mirror in mirrors.items()])

    def remove_others_in(self, checkout: str) -> None:
        """Delete a checkout's rows, except those that are their item's main one."""
        self._db.writer.execute(delete(files).where(files.c.checkout == checkout, ~files.c.main))

    def touch(self, mirrors: Mapping[int, Mirror]) -> None:
        """Record, by their items' keys, the new signatures of files whose bytes are as they were."""
        rows = []
        for key, mirror in mirrors.items():
            row = {"signature": mirror.signature, "inode": mirror.inode, "named": mirror.named}
            rows.append(row | {"of_item": key, "in_checkout": mirror.checkout, "with_digest": mirror.digest})
        if rows:
            self._db.writer.execute(_UPDATE_ROW.where(files.c.digest == bindparam("with_digest")), rows)

    def blob(self, item: Header) -> bytes | None:
        """Return the bytes that were kept from an item's download, if any."""
        with self._db.read() as connection:
            data: bytes | None = connection.scalar(select(blobs.c.data).where(blobs.c.item_key == item.key))
        return data

    def keep_blob(self, item: Header, digest: str, data: bytes | None) -> None:
        """Replace an item's kept bytes with these, or with none. Does nothing if the kept ones have this digest."""
        connection = self._db.writer
        of_item = blobs.c.item_key == item.key
        if connection.scalar(select(blobs.c.digest).where(of_item)) == digest:
            return
        connection.execute(delete(blobs).where(of_item))
        if data is not None:
            connection.execute(insert(blobs), {"item_key": item.key, "digest": digest, "data": data})

    def _select(self, *conditions: ColumnElement[bool]) -> Query:
        """Select the rows of visible items that meet the conditions."""
        return _ALL.where(*conditions, self._scope.visible())

    def _pages(self, query: Query) -> Iterator[Mirrored]:
        """Yield a query's rows in order of URI, fetched a page at a time."""
        query = query.order_by(files.c.uri, files.c.item_key).limit(_PAGE_SIZE)
        page = self._load(query)
        yield from page
        while len(page) == _PAGE_SIZE:
            last = page[-1]
            is_later = tuple_(Unindexed(files.c.uri), files.c.item_key) > (last.mirror.uri, last.key)
            page = self._load(query.where(files.c.uri >= last.mirror.uri, is_later))
            yield from page

    def _load(self, query: Query, **parameters: object) -> list[Mirrored]:
        with self._db.read() as connection:
            rows = connection.execute(query, parameters).all()
        found = []
        for key, id, project, content_type, main, *mirror_columns in rows:
            mirror = Mirror(*mirror_columns)
            found.append(Mirrored(key=key, id=id, project=project, content_type=content_type, main=main, mirror=mirror))
        return found


def _row(item_key: int, mirror: Mirror, *, main: bool) -> Data:
    return {**vars(mirror), "item_key": item_key, "name": _file_name(mirror.path), "main": main}


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]
