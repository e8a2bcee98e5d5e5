"""The vector index: a shortlist, from sign bits or from pgvector, then exact scores for it.

A space is the vectors of one model. Each read and write names its space, so models are never compared.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Select, bindparam, delete, func, insert, select, update

from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.hnsw import Hnsw
from lorewell.store.index.postings import Keys
from lorewell.store.index.sign_bits import Signs
from lorewell.store.index.spaces import Floats, Space
from lorewell.store.schema import passages, spaces, vectors

SHORTLIST = 1200
"""How many passages are scored exactly. Of those that pass a narrow filter, a third is enough."""
_SHORTEST_LIST = 300
_SHORTLISTED_ONE_IN = 330
_AT_ONCE = 8192


@dataclass(frozen=True)
class Pending:
    key: int
    hash: str
    text: str


def embedded_text(label: str, text: str) -> str:
    return f"{label}\n{text}" if label else text


_IN_SPACE = vectors.c.space_key == bindparam("space")
_HAS_VECTOR = select(1).where(vectors.c.passage_key == passages.c.key, _IN_SPACE).exists()
_SPACES = select(spaces).order_by(spaces.c.key)
_PENDING = (
    select(passages.c.key, passages.c.hash, passages.c.label, passages.c.text)
    .where(among(passages.c.item_key, listed("items")), passages.c.key + 0 > bindparam("after"), ~_HAS_VECTOR)
    .order_by(passages.c.key + 0)  # the sums keep it on the index of items
    .limit(bindparam("most"))
)
_ONE_OF_EACH = (
    select(func.min(passages.c.key), passages.c.hash)
    .where(among(passages.c.hash, listed("hashes")), _HAS_VECTOR)
    .group_by(passages.c.hash)
)
_WANTED = select(passages.c.key).where(among(passages.c.key, listed("keys")), ~_HAS_VECTOR)
_THESE = among(vectors.c.passage_key, listed("keys")), _IN_SPACE
_LOAD = select(vectors.c.passage_key, vectors.c.data).where(*_THESE)
_RESIZE = (
    update(spaces)
    .where(spaces.c.key == bindparam("space"))
    .values(size=spaces.c.size + bindparam("growth"), stamp=spaces.c.stamp + 1)
    .returning(spaces.c.stamp)
)


class Vectors:
    def __init__(self, db: Database) -> None:
        self._db, self._shortlist = db, Signs(db) if db.is_file else Hnsw(db)

    def spaces(self) -> list[Space]:
        with self._db.read() as connection:
            return [Space(**row._asdict()) for row in connection.execute(_SPACES)]

    def space(self, model: str, dimensions: int) -> Space | None:
        return next((space for space in self.spaces() if (space.model, space.dimensions) == (model, dimensions)), None)

    def create_space(self, model: str, unrelated: float, related: float, centre: Floats) -> Space:
        if (space := self.space(model, len(centre))) is None:
            row = {"model": model, "dimensions": len(centre), "size": 0, "stamp": 0, "centre": centre.tobytes()}
            created = insert(spaces).values(**row, unrelated=unrelated, related=related).returning(spaces)
            space = Space(**self._db.writer.execute(created).one()._asdict())
            self._shortlist.prepare(space)
        return space

    def pending(self, space: Space, item_keys: Collection[int], after: int, limit: int) -> list[Pending]:
        """These items' passages that have no vector in the space, in order of key."""
        with self._db.read() as connection:
            rows = connection.execute(_PENDING, {"space": space.key, "items": item_keys, "after": after, "most": limit})
            return [Pending(row.key, row.hash, embedded_text(row.label, row.text)) for row in rows]

    def by_hash(self, space: Space, hashes: Collection[str]) -> dict[str, Floats]:
        """Vectors that other passages with the same text already have."""
        with self._db.read() as connection:
            rows = connection.execute(_ONE_OF_EACH, {"space": space.key, "hashes": hashes})
            if not (hash_of := {row[0]: row[1] for row in rows}):
                return {}
            keys, matrix = self.load(space, hash_of)
        return {hash_of[key]: vector for key, vector in zip(keys, matrix, strict=True)}

    def add(self, space: Space, found: Mapping[int, Floats]) -> None:
        """Store vectors, except for passages that were removed or embedded in the meantime."""
        if keys := self._db.writer.scalars(_WANTED, {"space": space.key, "keys": found}).all():
            matrix = np.stack([found[key] for key in keys])
            # Cosines ignore length, so each vector is stretched to fill a byte and no scale is kept.
            peak = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12)
            data = np.rint(matrix * (127 / peak)).astype(np.int8)
            rows = [
                {"passage_key": key, "space_key": space.key, "data": row.tobytes()}
                for key, row in zip(keys, data, strict=True)
            ]
            self._db.writer.execute(insert(vectors), rows)
            self._shortlist.write(space, self._resize(space, len(keys)), keys, matrix)

    def remove(self, keys: Collection[int]) -> None:
        gone = delete(vectors).where(*_THESE).returning(vectors.c.passage_key)
        for space in self.spaces():
            if removed := self._db.writer.scalars(gone, {"space": space.key, "keys": keys}).all():
                self._shortlist.write(space, self._resize(space, -len(removed)), removed, None)

    def load(self, space: Space, keys: Collection[int]) -> tuple[list[int], Floats]:
        """The keys that have a vector, and those vectors at unit length."""
        with self._db.read() as connection:
            rows = connection.execute(_LOAD, {"space": space.key, "keys": keys}).all()
        data = np.frombuffer(b"".join([row[1] for row in rows]), np.int8)
        matrix = data.reshape(-1, space.dimensions).astype(np.float32)
        matrix /= np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1)[:, None]
        return [row[0] for row in rows], matrix

    def similarities(self, space: Space, query: Floats, keys: Collection[int]) -> dict[int, float]:
        found, matrix = self.load(space, keys)
        return dict(zip(found, np.einsum("ij,j->i", matrix, query).tolist(), strict=True))

    def nearest(self, space: Space, query: Floats, limit: int, among: Keys | None = None) -> dict[int, float]:
        """The passages most similar to a unit vector, best first."""
        usual = SHORTLIST if among is None else min(max(len(among) // 3, _SHORTEST_LIST), SHORTLIST)
        size = max(usual, 2 * limit, (space.size if among is None else len(among)) // _SHORTLISTED_ONE_IN)
        if among is None or len(among) > size:
            # Sign bits are coarse, so many are taken. pgvector's order is all but exact.
            among = self._shortlist.nearest(space, query, size if self._db.is_file else limit, among)
        keys, matrix = self.load(space, among.tolist())
        scores = np.einsum("ij,j->i", matrix, query)
        return {keys[place]: float(scores[place]) for place in np.lexsort((keys, -scores))[:limit].tolist()}

    def keys(self, space: Space) -> Keys:
        with self._db.read() as connection:
            own = select(vectors.c.passage_key).where(_IN_SPACE).order_by(vectors.c.passage_key)
            return np.array(connection.scalars(own, {"space": space.key}).all(), np.int64)

    def shortlisted(self, space: Space) -> Keys:
        return self._shortlist.keys(space)

    @contextmanager
    def rebuilding_shortlist(self, space: Space) -> Iterator[None]:
        """Build the shortlist again, from the vectors that there are and those that are added in here."""
        misshapen = _IN_SPACE, func.length(vectors.c.data) != space.dimensions
        self._db.writer.execute(delete(vectors).where(*misshapen), {"space": space.key})
        keys = self.keys(space).tolist()
        stamp = self._resize(space, len(keys) - space.size)
        self._shortlist.clear(space, stamp)
        for start in range(0, len(keys), _AT_ONCE):
            self._shortlist.write(space, stamp, *self.load(space, keys[start : start + _AT_ONCE]))
        yield
        self._shortlist.prepare(space)

    def _resize(self, space: Space, growth: int) -> int:
        """Returns the stamp of this write."""
        return int(self._db.writer.execute(_RESIZE, {"space": space.key, "growth": growth}).scalar_one())


def unembedded(space: Space) -> Select[int]:
    """The item key of each passage that has no vector in the space."""
    has_vector = select(1).where(vectors.c.passage_key == passages.c.key, vectors.c.space_key == space.key).exists()
    return select(passages.c.item_key).where(~has_vector)
