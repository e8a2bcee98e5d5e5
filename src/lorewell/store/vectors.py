"""The vector index: a scan of sign bits, then exact scores for the shortlist.

A space is the vectors of one model. Each read and write names its space, so models are never compared.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from sqlalchemy import Select, delete, func, insert, select, update

from lorewell.store.database import Database, among
from lorewell.store.schema import passages, sign_blocks, spaces, vectors
from lorewell.store.signs import BLOCK, Block, Floats, SignCache, sign_bits

SHORTLIST = 1000
"""How many passages are scored exactly. A set no larger than this is searched exactly."""

_caches: WeakKeyDictionary[Database, dict[int, SignCache]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Space:
    key: int
    model: str
    dimensions: int
    size: int
    stamp: int
    unrelated: float
    related: float
    """The model's typical similarity between unrelated texts, and between a question and its answer."""
    centre: bytes

    @property
    def words(self) -> int:
        return -(-self.dimensions // 64)

    def calibrated(self, similarity: float) -> float:
        """A similarity on a scale that all models share: 0 for unrelated texts, 1 for a typical answer."""
        return (similarity - self.unrelated) / (self.related - self.unrelated)


@dataclass(frozen=True)
class Pending:
    key: int
    hash: str
    text: str


def embedded_text(label: str, text: str) -> str:
    return f"{label}\n{text}" if label else text


class Vectors:
    def __init__(self, db: Database) -> None:
        self._db = db

    def spaces(self) -> list[Space]:
        with self._db.read() as connection:
            return [Space(**row._asdict()) for row in connection.execute(select(spaces))]

    def space(self, model: str, dimensions: int) -> Space | None:
        return next((space for space in self.spaces() if (space.model, space.dimensions) == (model, dimensions)), None)

    def create_space(self, model: str, unrelated: float, related: float, centre: Floats) -> Space:
        if (space := self.space(model, len(centre))) is None:
            row = {"model": model, "dimensions": len(centre), "size": 0, "stamp": 0, "centre": centre.tobytes()}
            created = insert(spaces).values(**row, unrelated=unrelated, related=related).returning(spaces)
            space = Space(**self._db.writer.execute(created).one()._asdict())
        return space

    def pending(self, space: Space, item_keys: Collection[int], after: int, limit: int) -> list[Pending]:
        """These items' passages that have no vector in the space, in order of key."""
        query = (
            unembedded(space)
            .add_columns(passages.c.key, passages.c.hash, passages.c.label, passages.c.text)
            .where(among(passages.c.item_key, item_keys), passages.c.key > after)
            .order_by(passages.c.key)
        )
        with self._db.read() as connection:
            rows = connection.execute(query.limit(limit))
            return [Pending(row.key, row.hash, embedded_text(row.label, row.text)) for row in rows]

    def by_hash(self, space: Space, hashes: Collection[str]) -> dict[str, Floats]:
        """Vectors that other passages with the same text already have."""
        one_each = (
            select(func.min(passages.c.key))
            .join(vectors, vectors.c.passage_key == passages.c.key)
            .where(among(passages.c.hash, hashes), vectors.c.space_key == space.key)
            .group_by(passages.c.hash)
        )
        with self._db.read() as connection:
            rows = connection.execute(select(passages.c.key, passages.c.hash).where(passages.c.key.in_(one_each)))
            hash_of = {row.key: row.hash for row in rows}
            keys, matrix = self.load(space, hash_of)
        return {hash_of[key]: vector for key, vector in zip(keys, matrix, strict=True)}

    def add(self, space: Space, found: Mapping[int, Floats]) -> None:
        """Store vectors, except for passages that were removed or embedded in the meantime."""
        wanted = unembedded(space).add_columns(passages.c.key).where(among(passages.c.key, found))
        if keys := [row.key for row in self._db.writer.execute(wanted)]:
            matrix = np.stack([found[key] for key in keys])
            # Cosines ignore length, so each vector is stretched to fill a byte and no scale is kept.
            peak = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12)
            data = np.rint(matrix * (127 / peak)).astype(np.int8)
            rows = [
                {"passage_key": key, "space_key": space.key, "data": row.tobytes()}
                for key, row in zip(keys, data, strict=True)
            ]
            self._db.writer.execute(insert(vectors), rows)
            self._write_signs(space, keys, matrix)

    def remove(self, keys: Collection[int]) -> None:
        for space in self.spaces():
            gone = delete(vectors).where(among(vectors.c.passage_key, keys), vectors.c.space_key == space.key)
            if removed := list(self._db.writer.scalars(gone.returning(vectors.c.passage_key))):
                self._write_signs(space, removed, None)

    def load(self, space: Space, keys: Collection[int]) -> tuple[list[int], Floats]:
        """The keys that have a vector, and those vectors at unit length."""
        query = select(vectors.c.passage_key, vectors.c.data).where(
            among(vectors.c.passage_key, keys), vectors.c.space_key == space.key
        )
        with self._db.read() as connection:
            rows = connection.execute(query).all()
        data = np.frombuffer(b"".join([row[1] for row in rows]), np.int8)
        matrix = data.reshape(-1, space.dimensions).astype(np.float32)
        matrix /= np.maximum(np.sqrt(np.einsum("ij,ij->i", matrix, matrix)), 1)[:, None]
        return [row[0] for row in rows], matrix

    def similarities(self, space: Space, query: Floats, keys: Collection[int]) -> dict[int, float]:
        found, matrix = self.load(space, keys)
        return dict(zip(found, np.einsum("ij,j->i", matrix, query).tolist(), strict=True))

    def nearest(
        self, space: Space, query: Floats, limit: int, among: Collection[int] | None = None
    ) -> dict[int, float]:
        """The passages most similar to a unit vector, best first."""
        size = max(SHORTLIST, 2 * limit)
        if among is None or len(among) > size:
            # What an open write can see may yet be rolled back, so it stays out of the shared cache.
            shared = {} if self._db.writing else _caches.setdefault(self._db, {})
            cache = shared.setdefault(space.key, SignCache(space.words))
            with cache.lock:
                self._catch_up(space, cache)
                among = cache.nearest(sign_bits(query[None], np.frombuffer(space.centre, np.float32))[0], size, among)
        scored = self.similarities(space, query, among)
        return dict(sorted(scored.items(), key=lambda pair: (-pair[1], pair[0]))[:limit])

    def _catch_up(self, space: Space, cache: SignCache) -> None:
        if cache.stamp >= space.stamp:
            return
        newer = (sign_blocks.c.space_key == space.key, sign_blocks.c.stamp > cache.stamp)
        with self._db.read() as connection:
            last = connection.execute(select(func.max(sign_blocks.c.block)).where(*newer)).scalar_one()
            rows = connection.execute(select(sign_blocks).where(*newer))
            cache.update(((row.block, Block(space.words, row.present, row.bits)) for row in rows), last, space.stamp)

    def _write_signs(self, space: Space, keys: Sequence[int], matrix: Floats | None) -> None:
        """Set the bits of these passages, or with no matrix, clear them."""
        connection = self._db.writer
        growth = -len(keys) if matrix is None else len(keys)
        stamp = connection.execute(
            update(spaces)
            .where(spaces.c.key == space.key)
            .values(size=spaces.c.size + growth, stamp=spaces.c.stamp + 1)
            .returning(spaces.c.stamp)
        ).scalar_one()
        bits = None if matrix is None else sign_bits(matrix, np.frombuffer(space.centre, np.float32))
        by_block = defaultdict(list)
        for position, key in enumerate(keys):
            by_block[key // BLOCK].append(position)
        for number, positions in by_block.items():
            this = (sign_blocks.c.space_key == space.key, sign_blocks.c.block == number)
            stored = connection.execute(select(sign_blocks.c.present, sign_blocks.c.bits).where(*this)).first()
            block = Block(space.words, *stored or ())
            slots = [keys[position] % BLOCK for position in positions]
            block.present[slots], block.bits[slots] = bits is not None, 0 if bits is None else bits[positions]
            statement = update(sign_blocks).where(*this) if stored else insert(sign_blocks)
            connection.execute(statement.values(space_key=space.key, block=number, stamp=stamp, **block.encode()))


def unembedded(space: Space) -> Select[int]:
    """The item key of each passage that has no vector in the space."""
    has_vector = select(1).where(vectors.c.passage_key == passages.c.key, vectors.c.space_key == space.key).exists()
    return select(passages.c.item_key).where(~has_vector)
