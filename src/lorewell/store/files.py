"""The files and URLs that items mirror, and the bytes kept from downloads."""

from collections.abc import Collection, Iterator
from dataclasses import fields
from typing import Any, NamedTuple
from urllib.parse import unquote

from sqlalchemy import ColumnElement, Select, delete, insert, or_, select

from lorewell.core.types import Filter, Header, Mirror, State
from lorewell.store.backends.expressions import among
from lorewell.store.schema import blobs, files, items
from lorewell.store.scope import Scope, starts_with

MIRROR = [field.name for field in fields(Mirror)]

_PAGE = 1000


class Mirrored(NamedTuple):
    """As little of an item as it takes to compare it with its file."""

    key: int
    id: str
    state: State
    project: str
    content_type: str
    mirror: Mirror


class Files:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._db = scope, scope.db

    def of(self, ids: Collection[str]) -> dict[str, Mirrored]:
        return {found.id: found for found in self._load(self._select(among(items.c.id, ids)))}

    def under(self, start: str, where: Filter = Filter()) -> Iterator[Mirrored]:  # noqa: B008 (it is frozen)
        """The matching items whose URI starts so, fetched a page at a time."""
        query = self._select(self._scope.matching(where), starts_with(files.c.uri, start)).order_by(files.c.uri)
        last = ""
        while page := self._load(query.where(files.c.uri > last).limit(_PAGE)):
            yield from page
            last = page[-1].mirror.uri

    def at_path(self, path: str) -> list[str]:
        """The ids of the files with this path, from their added folder or from one above it."""
        found = [each for each in self.ending(path) if f"/{path}".endswith(f"/{each.mirror.path}")]
        return [each.id for each in found if each.mirror.path == path] or [each.id for each in found]

    def ending(self, path: str) -> list[Mirrored]:
        """The files whose whole path ends so."""
        named = self._select(
            files.c.name == path.rpartition("/")[2], files.c.path != "", self._scope.matching(Filter())
        )
        return [
            each
            for each in self._load(named)
            if unquote(each.mirror.uri).endswith((f"/{path}", f":{path}")) or each.mirror.path == path
        ]

    def resembling(self, mirror: Mirror, limit: int) -> list[Mirrored]:
        """Files that had the same number or the same bytes, in that order."""
        same_number = files.c.inode == mirror.inode
        query = self._select(or_(files.c.digest == mirror.digest, same_number), files.c.root != "")
        return self._load(query.order_by(same_number.desc()).limit(limit))

    def set(self, item_key: int, mirror: Mirror | None) -> None:
        """The grants are the caller's to check."""
        self._db.writer.execute(delete(files).where(files.c.item_key == item_key))
        if mirror:
            self._db.writer.execute(
                insert(files), vars(mirror) | {"item_key": item_key, "name": mirror.path.rpartition("/")[2]}
            )

    def blob(self, item: Header) -> bytes | None:
        with self._db.read() as connection:
            data: bytes | None = connection.scalar(select(blobs.c.data).where(blobs.c.item_key == item.key))
        return data

    def keep_blob(self, item: Header, digest: str, data: bytes | None) -> None:
        own, connection = blobs.c.item_key == item.key, self._db.writer
        if connection.scalar(select(blobs.c.digest).where(own)) != digest:
            connection.execute(delete(blobs).where(own))
            if data is not None:
                connection.execute(insert(blobs), {"item_key": item.key, "digest": digest, "data": data})

    def _select(self, *conditions: ColumnElement[bool]) -> Select[*tuple[Any, ...]]:
        columns = (
            items.c.key,
            items.c.id,
            items.c.state,
            items.c.project,
            items.c.content_type,
            *(files.c[name] for name in MIRROR),
        )
        return select(*columns).select_from(files.join(items)).where(*conditions, self._scope.visible())

    def _load(self, query: Select[*tuple[Any, ...]]) -> list[Mirrored]:
        with self._db.read() as connection:
            rows = connection.execute(query).all()
        return [Mirrored(row[0], row[1], State(row[2]), row[3], row[4], Mirror(*row[5:])) for row in rows]
