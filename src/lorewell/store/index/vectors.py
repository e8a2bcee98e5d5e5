"""The vector index: a shortlist, from sign bits or from pgvector, then exact scores for it.

A space is the vectors of one model. Each read and write names its space, so models are never compared.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Select, and_, bindparam, delete, func, insert, select, update

from lorewell.store.backends.database import Database
from lorewell.store.backends.expressions import among, listed
from lorewell.store.index.hnsw import Hnsw
from lorewell.store.index.postings import Keys
from lorewell.store.index.sign_bits import SignBits
from lorewell.store.index.spaces import Floats, Space
from lorewell.store.schema import passages, spaces, vectors

_USUAL_SHORTLIST = 700
"""How many passages are scored exactly."""
_SHORTEST_SHORTLIST = 300
_FILTERED_ONE_IN = 3
"""Of the passages that pass a narrow filter, a third is enough."""
_AT_LEAST_ONE_IN = 1_250
"""In a very large space, the shortlist grows to this share of the candidates."""
_REBUILT_AT_ONCE = 8192
_LARGEST_INT8 = 127

_IN_SPACE = vectors.c.space_key == bindparam("space")
_HAS_VECTOR = select(1).where(vectors.c.passage_key == passages.c.key, _IN_SPACE).exists()
_SPACES = select(spaces).order_by(spaces.c.key)
_PENDING = (
    select(passages.c.key, passages.c.hash, passages.c.label, passages.c.text, passages.c.embedded_length)
    .where(among(passages.c.item_key, listed("items")), passages.c.key + 0 > bindparam("after"), ~_HAS_VECTOR)
    .order_by(passages.c.key + 0)  # the sums keep it on the index of items
    .limit(bindparam("most"))
)
_ONE_PASSAGE_PER_HASH = (
    select(func.min(passages.c.key), passages.c.hash)
    .where(among(passages.c.hash, listed("hashes")), _HAS_VECTOR)
    .group_by(passages.c.hash)
)
_STILL_UNEMBEDDED = select(passages.c.key, passages.c.item_key).where(
    among(passages.c.key, listed("keys")), ~_HAS_VECTOR
)
_OF_PASSAGES = and_(among(vectors.c.passage_key, listed("keys")), _IN_SPACE)
_LOAD = select(vectors.c.passage_key, vectors.c.data).where(_OF_PASSAGES)
_RESIZE = (
    update(spaces)
    .where(spaces.c.key == bindparam("space"))
    .values(size=spaces.c.size + bindparam("growth"), stamp=spaces.c.stamp + 1)
    .returning(spaces.c.stamp)
)


@dataclass(frozen=True)
class PendingPassage:
    """A passage that has no vector yet, with the text to embed."""

    key: int
    hash: str
    text: str


class Vectors:
    """The vectors of the whole store. Those who read them must leave out what their caller may not see."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._shortlist = SignBits(db) if db.is_file else Hnsw(db)

    def spaces(self) -> list[Space]:
        """List the spaces, oldest first."""
        with self._db.read() as connection:
            return [Space(**row) for row in connection.execute(_SPACES).mappings()]

    def space(self, model: str, dimensions: int) -> Space | None:
        """Return the space of a model's vectors of this length, if there is one."""
        for space in self.spaces():
            if space.model == model and space.dimensions == dimensions:
                return space
        return None

    def create_space(self, model: str, unrelated: float, related: float, centre: Floats) -> Space:
        """Make a space for a model's vectors. If it has one of the centre's length already, return that as it is."""
        existing = self.space(model, len(centre))
        if existing is not None:
            return existing
        statement = insert(spaces).values(
            model=model,
            dimensions=len(centre),
            size=0,
            stamp=0,
            unrelated=unrelated,
            related=related,
            centre=centre.tobytes(),
        )
        row = self._db.writer.execute(statement.returning(spaces)).mappings().one()
        space = Space(**row)
        self._shortlist.prepare(space)
        return space

    def pending(self, space: Space, item_keys: Collection[int], after: int, limit: int) -> list[PendingPassage]:
        """List these items' passages that have no vector in the space, in order of key from past `after`."""
        with self._db.read() as connection:
            rows = connection.execute(_PENDING, {"space": space.key, "items": item_keys, "after": after, "most": limit})
            return [
                PendingPassage(key=row.key, hash=row.hash, text=embedded_text(row.label, row.text, row.embedded_length))
                for row in rows
            ]

    def embedded_items(self, item_keys: Collection[int]) -> list[int]:
        """List the keys of those of these items that have a vector in any space."""
        has_vector = select(1).where(vectors.c.passage_key == passages.c.key).exists()
        query = select(passages.c.item_key).distinct().where(among(passages.c.item_key, item_keys), has_vector)
        with self._db.read() as connection:
            return list(connection.scalars(query))

    def by_hash(self, space: Space, hashes: Collection[str]) -> dict[str, Floats]:
        """Return, by the hash of their text, the vectors that other passages already have."""
        with self._db.read() as connection:
            rows = connection.execute(_ONE_PASSAGE_PER_HASH, {"space": space.key, "hashes": hashes}).all()
            hash_by_key: dict[int, str] = dict(rows)
            if not hash_by_key:
                return {}
            keys, matrix = self.load(space, hash_by_key)
        return {hash_by_key[key]: vector for key, vector in zip(keys, matrix, strict=True)}

    def add(self, space: Space, found: Mapping[int, Floats]) -> None:
        """Store vectors by their passages' keys, except for passages that were removed or embedded in the meantime."""
        item_keys = dict(self._db.writer.execute(_STILL_UNEMBEDDED, {"space": space.key, "keys": found}).all())
        keys = list(item_keys)
        if not keys:
            return
        matrix = np.stack([found[key] for key in keys])
        rows = [
            {"passage_key": key, "space_key": space.key, "item_key": item_keys[key], "data": vector.tobytes()}
            for key, vector in zip(keys, _quantise(matrix), strict=True)
        ]
        self._db.writer.execute(insert(vectors), rows)
        stamp = self._resize(space, len(keys))
        self._shortlist.write(space, stamp, keys, matrix)

    def remove(self, keys: Collection[int]) -> None:
        """Delete these passages' vectors from every space."""
        statement = delete(vectors).where(_OF_PASSAGES).returning(vectors.c.passage_key)
        for space in self.spaces():
            removed = self._db.writer.scalars(statement, {"space": space.key, "keys": keys}).all()
            if removed:
                stamp = self._resize(space, -len(removed))
                self._shortlist.write(space, stamp, removed, None)

    def load(self, space: Space, keys: Collection[int]) -> tuple[list[int], Floats]:
        """Return those of these keys that have a vector, and a matrix with each one's vector at unit length."""
        with self._db.read() as connection:
            rows = connection.execute(_LOAD, {"space": space.key, "keys": keys}).all()
        found_keys = [key for key, _ in rows]
        stored = np.frombuffer(b"".join([data for _, data in rows]), np.int8)
        matrix = stored.reshape(-1, space.dimensions).astype(np.float32)
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
        matrix /= np.maximum(lengths, 1)[:, None]
        return found_keys, matrix

    def similarities(self, space: Space, query: Floats, keys: Collection[int]) -> dict[int, float]:
        """Return the cosine of a unit vector with each of these passages that has a vector."""
        found_keys, matrix = self.load(space, keys)
        scores = np.einsum("ij,j->i", matrix, query)
        return dict(zip(found_keys, scores.tolist(), strict=True))

    def nearest(self, space: Space, query: Floats, limit: int, among: Keys | None = None) -> dict[int, float]:
        """Return the passages most similar to a unit vector, with their cosines, best first.

        `among` limits the search to these keys, which must be sorted.
        """
        if not space.size:
            return {}
        candidates = self._candidates(space, query, limit, among)
        keys, matrix = self.load(space, candidates.tolist())
        scores = np.einsum("ij,j->i", matrix, query)
        best_first = np.lexsort((keys, -scores))  # ties go to the lower key
        return {keys[place]: float(scores[place]) for place in best_first[:limit].tolist()}

    def keys(self, space: Space) -> Keys:
        """Return, in order, the keys of all the passages that have a vector in the space."""
        query = select(vectors.c.passage_key).where(_IN_SPACE).order_by(vectors.c.passage_key)
        with self._db.read() as connection:
            return np.array(connection.scalars(query, {"space": space.key}).all(), np.int64)

    def shortlisted(self, space: Space) -> Keys:
        """Return, in order, the keys that a shortlist can be drawn from. In a sound store they are `keys`."""
        return self._shortlist.keys(space)

    @contextmanager
    def rebuilding_shortlist(self, space: Space) -> Iterator[None]:
        """Build the shortlist's index again, from the vectors that there are and those that the block adds.

        Vectors of the wrong length are deleted, and the space's size is corrected.
        """
        wrong_length = func.length(vectors.c.data) != space.dimensions
        self._db.writer.execute(delete(vectors).where(_IN_SPACE, wrong_length), {"space": space.key})
        keys = self.keys(space).tolist()
        stamp = self._resize(space, len(keys) - space.size)
        self._shortlist.clear(space, stamp)
        for start in range(0, len(keys), _REBUILT_AT_ONCE):
            batch_keys, matrix = self.load(space, keys[start : start + _REBUILT_AT_ONCE])
            self._shortlist.write(space, stamp, batch_keys, matrix)
        yield
        self._shortlist.prepare(space)

    def _candidates(self, space: Space, query: Floats, limit: int, among: Keys | None) -> Keys:
        """Return the keys to score exactly: all of `among` if they are few, and otherwise a shortlist."""
        size = _shortlist_size(space, limit, among)
        if among is not None and len(among) <= size:
            return among
        # Sign bits are coarse, so many are taken. pgvector's order is all but exact.
        wanted = size if self._db.is_file else limit
        return self._shortlist.nearest(space, query, wanted, among)

    def _resize(self, space: Space, growth: int) -> int:
        """Add to a space's count of vectors, and return the new stamp that stands for this write."""
        return int(self._db.writer.execute(_RESIZE, {"space": space.key, "growth": growth}).scalar_one())


def embedded_text(label: str, text: str, length: int | None = None) -> str:
    """Return the text that is embedded for a passage: its own, or so much of it, under its title and headings."""
    if not label:
        return text[:length]
    return f"{label}\n{text[:length]}"


def unembedded(space: Space) -> Select[int]:
    """Select the item key of each passage that has no vector in the space."""
    has_vector = select(1).where(vectors.c.passage_key == passages.c.key, vectors.c.space_key == space.key).exists()
    return select(passages.c.item_key).where(~has_vector)


def _shortlist_size(space: Space, limit: int, among: Keys | None) -> int:
    """Return how many passages to score exactly, to find the best `limit` of a whole space or of `among`."""
    if among is None:
        candidates = space.size
        usual = _USUAL_SHORTLIST
    else:
        candidates = len(among)
        usual = min(max(candidates // _FILTERED_ONE_IN, _SHORTEST_SHORTLIST), _USUAL_SHORTLIST)
    return max(usual, 2 * limit, candidates // _AT_LEAST_ONE_IN)


def _quantise(matrix: Floats) -> NDArray[np.int8]:
    """Round each row to signed bytes. Cosines ignore length, so a row is stretched to fill them, and no scale kept."""
    peaks = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12)
    quantised: NDArray[np.int8] = np.rint(matrix * (_LARGEST_INT8 / peaks)).astype(np.int8)
    return quantised
