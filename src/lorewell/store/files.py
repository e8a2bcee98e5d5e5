"""The files and URLs that items mirror, and the bytes kept from downloads."""

from collections.abc import Collection, Iterator
from dataclasses import asdict, fields
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import ColumnElement, RowMapping, delete, insert, or_, select

from lorewell.core.types import Filter, Header, Mirror, State
from lorewell.store.backends.expressions import among
from lorewell.store.schema import blobs, files, items
from lorewell.store.scope import Query, Scope, starts_with

MIRROR_FIELDS = [field.name for field in fields(Mirror)]
MIRROR_COLUMNS = [files.c[name] for name in MIRROR_FIELDS]

_PAGE_SIZE = 1000
_NO_FILTER = Filter()
_ALL = select(items.c.key, items.c.id, items.c.state, items.c.project, items.c.content_type, *MIRROR_COLUMNS)


class Mirrored(NamedTuple):
    """As little of an item as it takes to compare it with its file."""

    key: int
    id: str
    state: State
    project: str
    content_type: str
    mirror: Mirror


class Files:
    """The files and URLs behind the items that the caller may see."""

    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._db = scope.db

    def of(self, ids: Collection[str]) -> dict[str, Mirrored]:
        """Return, by id, those of these items that mirror something, in any state."""
        found = self._load(self._select(among(items.c.id, ids)))
        return {file.id: file for file in found}

    def under(self, start: str, where: Filter = _NO_FILTER) -> Iterator[Mirrored]:
        """Yield the matching items whose URI starts with `start`, in order of URI and fetched a page at a time."""
        query = self._select(self._scope.matching(where), starts_with(files.c.uri, start)).order_by(files.c.uri)
        last_uri = ""
        while page := self._load(query.where(files.c.uri > last_uri).limit(_PAGE_SIZE)):
            yield from page
            last_uri = page[-1].mirror.uri

    def at_path(self, path: str) -> list[str]:
        """Return the ids of the files with this path from their added folder or, if none has, from one above it."""
        exact = []
        from_above = []
        for file in self.ending(path):
            if file.mirror.path == path:
                exact.append(file.id)
            elif f"/{path}".endswith(f"/{file.mirror.path}"):
                from_above.append(file.id)
        return exact or from_above

    def ending(self, path: str) -> list[Mirrored]:
        """List the live files whose whole path ends with this one."""
        same_name = self._select(files.c.name == _file_name(path), files.c.path != "", self._scope.matching(_NO_FILTER))
        found = []
        for file in self._load(same_name):
            uri = unquote(file.mirror.uri)
            if uri.endswith((f"/{path}", f":{path}")) or file.mirror.path == path:
                found.append(file)
        return found

    def resembling(self, mirror: Mirror, limit: int) -> list[Mirrored]:
        """List the files that this one may have been renamed from: those with its inode, then those with its bytes."""
        same_inode = files.c.inode == mirror.inode
        same_bytes = files.c.digest == mirror.digest
        query = self._select(or_(same_bytes, same_inode), files.c.root != "")
        return self._load(query.order_by(same_inode.desc()).limit(limit))

    def set(self, item_key: int, mirror: Mirror | None) -> None:
        """Record the file or URL behind an item, or with None, that it has none. No grant is checked here."""
        self._db.writer.execute(delete(files).where(files.c.item_key == item_key))
        if mirror:
            row = {**asdict(mirror), "item_key": item_key, "name": _file_name(mirror.path)}
            self._db.writer.execute(insert(files), row)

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
        """Select the visible items with a file or URL that meet the conditions."""
        return _ALL.select_from(files.join(items)).where(*conditions, self._scope.visible())

    def _load(self, query: Query) -> list[Mirrored]:
        with self._db.read() as connection:
            rows = connection.execute(query).mappings().all()
        return [_mirrored_from(row) for row in rows]


def _mirrored_from(row: RowMapping) -> Mirrored:
    mirror_columns = {name: row[name] for name in MIRROR_FIELDS}
    return Mirrored(
        key=row["key"],
        id=row["id"],
        state=State(row["state"]),
        project=row["project"],
        content_type=row["content_type"],
        mirror=Mirror(**mirror_columns),
    )


def _file_name(path: str) -> str:
    return path.rpartition("/")[2]
