"""The sign bits of vectors: 32 times smaller than floats, and close enough to shortlist by."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, insert, select, update

from lorewell.store.backends.database import Database
from lorewell.store.index.postings import Keys
from lorewell.store.index.spaces import Floats, Space
from lorewell.store.schema import sign_blocks

BLOCK = 1024
"""Passages to a stored block: a million load as a thousand rows, and one write rewrites little."""
_SHELF = 64 * BLOCK  # passages to one array in memory, whose scan then stays in the processor's cache
_ABSENT = 1 << 15  # a distance that no vector has

Words = NDArray[np.uint64]

_IN_SPACE = sign_blocks.c.space_key == bindparam("space")
_THIS = _IN_SPACE, sign_blocks.c.block == bindparam("number")
_READ = select(sign_blocks.c.present, sign_blocks.c.bits).where(*_THIS)
_REWRITE = update(sign_blocks).where(*_THIS)
_NEWER = select(sign_blocks).where(_IN_SPACE, sign_blocks.c.stamp > bindparam("seen"))


class _Block:
    """The bits of consecutive passage keys."""

    def __init__(self, space: Space, present: bytes = b"", bits: bytes = b"") -> None:
        self.present = np.zeros(BLOCK, bool)
        self.bits: Words = np.zeros((BLOCK, -(-space.dimensions // 64)), np.uint64)
        if bits:
            self.present[:] = np.unpackbits(np.frombuffer(present, np.uint8))
            stored = np.frombuffer(bits, np.uint64).reshape(-1, self.bits.shape[1])
            self.bits[: len(stored)] = stored

    def encode(self) -> dict[str, bytes]:
        # Always whole, so that the database overwrites only the pages that change.
        return {"present": np.packbits(self.present).tobytes(), "bits": self.bits.tobytes()}


class _Cache:
    """One process's copy of the blocks of one space. `stamp` is the last write that it has seen."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.stamp = 0
        # For each passage, the distance that it starts from; and the bits, transposed so that a scan reads in order.
        self.shelves: list[tuple[NDArray[np.uint16], Words]] = []

    def take(self, number: int, block: _Block) -> None:
        shelf, start = divmod(number * BLOCK, _SHELF)
        while len(self.shelves) <= shelf:
            self.shelves.append(
                (np.full(_SHELF, _ABSENT, np.uint16), np.zeros((block.bits.shape[1], _SHELF), np.uint64))
            )
        starts, columns = self.shelves[shelf]
        starts[start : start + BLOCK], columns[:, start : start + BLOCK] = ~block.present * _ABSENT, block.bits.T


_caches: WeakKeyDictionary[Database, dict[int, _Cache]] = WeakKeyDictionary()


def forget(db: Database) -> None:
    """For when another file has taken the store's place."""
    _caches.pop(db, None)


class Signs:
    def __init__(self, db: Database) -> None:
        self._db = db

    def prepare(self, space: Space) -> None:
        """Blocks are made as they are needed."""

    def clear(self, space: Space, stamp: int) -> None:
        """The blocks stay, so that other processes see the change in their stamps."""
        blank = _Block(space).encode() | {"stamp": stamp}
        self._db.writer.execute(update(sign_blocks).where(sign_blocks.c.space_key == space.key).values(blank))

    def keys(self, space: Space) -> Keys:
        starts = [starts for starts, _ in self._current(space).shelves]
        return np.flatnonzero(np.concatenate([np.zeros(0, np.uint16), *starts]) == 0)

    def write(self, space: Space, stamp: int, keys: Sequence[int], matrix: Floats | None) -> None:
        """Set the bits of these passages, or with no matrix, clear them."""
        connection, bits = self._db.writer, None if matrix is None else _bits(space, matrix)
        by_block = defaultdict(list)
        for position, key in enumerate(keys):
            by_block[key // BLOCK].append(position)
        for number, positions in by_block.items():
            this = {"space": space.key, "number": number}
            stored = connection.execute(_READ, this).first()
            block, slots = _Block(space, *stored or ()), [keys[position] % BLOCK for position in positions]
            block.present[slots], block.bits[slots] = bits is not None, 0 if bits is None else bits[positions]
            statement, row = (
                (_REWRITE, this) if stored else (insert(sign_blocks), {"space_key": space.key, "block": number})
            )
            connection.execute(statement, {**row, "stamp": stamp, **block.encode()})

    def nearest(self, space: Space, query: Floats, limit: int, among: Keys | None) -> Keys:
        """The keys whose bits differ least from the query's. `among` is sorted."""
        words, distances = _bits(space, query[None])[0], [np.zeros(0, np.uint16)]
        for shelf, (starts, columns) in enumerate(self._current(space).shelves):
            if among is not None:
                places = among[slice(*np.searchsorted(among, [shelf * _SHELF, (shelf + 1) * _SHELF]))] % _SHELF
                starts, columns = starts[places], columns[:, places]
            distances.append(distance := starts.copy())
            for column, word in zip(columns, words, strict=True):
                distance += np.bitwise_count(column ^ word)
        distance = np.concatenate(distances)
        furthest = np.partition(distance, limit)[limit] if limit < len(distance) else _ABSENT
        best = np.flatnonzero(distance <= min(furthest, _ABSENT - 1))
        best = np.sort(best[np.argsort(distance[best], kind="stable")[:limit]])
        return best if among is None else among[best]

    def _current(self, space: Space) -> _Cache:
        # What an open write can see may yet be rolled back, so it stays out of the shared cache.
        shared = {} if self._db.writing else _caches.setdefault(self._db, {})
        cache = shared.setdefault(space.key, _Cache())
        with cache.lock:
            if cache.stamp < space.stamp:
                with self._db.read() as connection:
                    for row in connection.execute(_NEWER, {"space": space.key, "seen": cache.stamp}):
                        cache.take(row.block, _Block(space, row.present, row.bits))
                cache.stamp = space.stamp
        return cache


def _bits(space: Space, vectors: Floats) -> Words:
    """One row of 64-bit words per vector. Signs are taken about the centre, as some models' vectors crowd one side."""
    packed = np.zeros((len(vectors), -(-space.dimensions // 64) * 8), np.uint8)
    packed[:, : -(-space.dimensions // 8)] = np.packbits(vectors > np.frombuffer(space.centre, np.float32), axis=1)
    return packed.view(np.uint64)
