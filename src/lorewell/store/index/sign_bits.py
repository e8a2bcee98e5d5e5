"""On SQLite, the shortlist of a vector search comes from sign bits: 32 times smaller than floats, and close enough.

They are stored in blocks of consecutive passage keys. Each process keeps a copy in memory, and a search scans that.
"""

import math
import threading
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import and_, bindparam, insert, select, update

from lorewell.store.backends.database import Database
from lorewell.store.index.postings import Keys
from lorewell.store.index.spaces import Floats, Space
from lorewell.store.schema import sign_blocks

BLOCK = 1024
"""Passages to a stored block: a million load as a thousand rows, and one write rewrites little."""
_SEGMENT = 64 * BLOCK
"""Passages to one array in memory, whose scan then stays in the processor's cache."""
_ABSENT = 1 << 15
"""A distance that no vector has."""
_WORD_BITS = 64
_WORD_BYTES = 8
_BYTE_BITS = 8
_BITS_OF_BYTES = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1).astype(np.float32)
_COUNTED_PER_KEPT = 8
_SAMPLED_ONE_IN = 61  # a prime, so that it does not fall in step with a pattern in the keys

Words = NDArray[np.uint64]
Distances = NDArray[np.uint16]

_NO_DISTANCES: Distances = np.zeros(0, np.uint16)

_IN_SPACE = sign_blocks.c.space_key == bindparam("space")
_IS_BLOCK = and_(_IN_SPACE, sign_blocks.c.block == bindparam("number"))
_READ_BLOCK = select(sign_blocks.c.present, sign_blocks.c.bits).where(_IS_BLOCK)
_REWRITE_BLOCK = update(sign_blocks).where(_IS_BLOCK)
_NEWER_BLOCKS = select(sign_blocks).where(_IN_SPACE, sign_blocks.c.stamp > bindparam("seen"))


class _SignBlock:
    """The sign bits of `BLOCK` consecutive passage keys: decoded from a stored row, or else empty."""

    def __init__(self, space: Space, present: bytes = b"", bits: bytes = b"") -> None:
        word_count = _words_per_vector(space)
        self.present = np.zeros(BLOCK, bool)
        """Whether each key has a vector."""
        self.bits: Words = np.zeros((BLOCK, word_count), np.uint64)
        """One row for each key."""
        if bits:
            self.present[:] = np.unpackbits(np.frombuffer(present, np.uint8))
            stored = np.frombuffer(bits, np.uint64).reshape(-1, word_count)
            self.bits[: len(stored)] = stored

    def encode(self) -> dict[str, bytes]:
        """Return the columns to store. They are always whole, so the database rewrites only the pages that change."""
        return {"present": np.packbits(self.present).tobytes(), "bits": self.bits.tobytes()}


class _SignSegment(NamedTuple):
    """The sign bits of some passages, laid out for scanning."""

    base_distances: Distances
    """For each passage, the distance that it starts from: 0, or `_ABSENT` if it has no vector."""
    words: Words
    """One column for each passage, so that a scan of one word of every vector reads memory in order."""

    def only(self, places: Keys) -> "_SignSegment":
        """Return a copy that has only the passages at these places."""
        return _SignSegment(base_distances=self.base_distances[places], words=self.words[:, places])

    def distances(self, query_words: Words) -> Distances:
        """Count, for each passage, the bits in which it differs from a query."""
        distances = self.base_distances.copy()
        for passage_words, query_word in zip(self.words, query_words, strict=True):
            distances += np.bitwise_count(passage_words ^ query_word)
        return distances


class _SignCache:
    """One process's copy of the blocks of one space. `stamp` is the last write that it has seen."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.stamp = 0
        self.segments: list[_SignSegment] = []
        """Each holds `_SEGMENT` consecutive keys, and the first starts from 0."""

    def put(self, number: int, block: _SignBlock) -> None:
        """Copy the block with this number to its place, adding empty segments up to there if need be."""
        segment_number, start = divmod(number * BLOCK, _SEGMENT)
        word_count = block.bits.shape[1]
        while len(self.segments) <= segment_number:
            empty = _SignSegment(
                base_distances=np.full(_SEGMENT, _ABSENT, np.uint16), words=np.zeros((word_count, _SEGMENT), np.uint64)
            )
            self.segments.append(empty)
        segment = self.segments[segment_number]
        segment.base_distances[start : start + BLOCK] = np.where(block.present, 0, _ABSENT)
        segment.words[:, start : start + BLOCK] = block.bits.T


_caches: WeakKeyDictionary[Database, dict[int, _SignCache]] = WeakKeyDictionary()
"""For each open database, the cache of each space by its key."""


def forget(db: Database) -> None:
    """Drop this process's copy of a store's sign bits, for when another file has taken the store's place."""
    _caches.pop(db, None)


class SignBits:
    """The index from which SQLite's shortlists are drawn. `Hnsw` has the same methods for PostgreSQL."""

    def __init__(self, db: Database) -> None:
        self._db = db

    def prepare(self, space: Space) -> None:
        """Do nothing, as blocks are made when they are needed."""

    def clear(self, space: Space, stamp: int) -> None:
        """Empty a space's blocks. The rows stay, so that other processes see the change in their stamps."""
        blank = {**_SignBlock(space).encode(), "stamp": stamp}
        self._db.writer.execute(update(sign_blocks).where(sign_blocks.c.space_key == space.key).values(blank))

    def keys(self, space: Space) -> Keys:
        """Return, in order, the keys of the passages that have sign bits."""
        base_distances = [segment.base_distances for segment in self._current_cache(space).segments]
        return np.flatnonzero(np.concatenate([_NO_DISTANCES, *base_distances]) == 0)

    def write(self, space: Space, stamp: int, keys: Sequence[int], matrix: Floats | None) -> None:
        """Set the bits of these passages from the rows of a matrix, or with no matrix, clear them."""
        bits = None if matrix is None else _sign_words(space, matrix)
        positions_by_block = defaultdict(list)
        for position, key in enumerate(keys):
            positions_by_block[key // BLOCK].append(position)

        for number, positions in positions_by_block.items():
            stored = self._read_block(space, number)
            block = stored or _SignBlock(space)
            places = [keys[position] % BLOCK for position in positions]
            if bits is None:
                block.present[places] = False
                block.bits[places] = 0
            else:
                block.present[places] = True
                block.bits[places] = bits[positions]
            columns = {"stamp": stamp, **block.encode()}
            if stored:
                self._db.writer.execute(_REWRITE_BLOCK, {"space": space.key, "number": number, **columns})
            else:
                self._db.writer.execute(insert(sign_blocks), {"space_key": space.key, "block": number, **columns})

    def nearest(self, space: Space, query: Floats, limit: int, among: Keys | None) -> Keys:
        """Return, in order of key, the `limit` passages whose bits agree best with the query. `among` is sorted.

        Counting the bits that differ finds several times as many. Those are then compared with the query's own numbers,
        which tell the dimensions that matter from those that hardly do.
        """
        segments = self._current_cache(space).segments
        query_words = _sign_words(space, query[None])[0]
        distances = [_NO_DISTANCES]
        for number, segment in enumerate(segments):
            scanned = segment if among is None else segment.only(_places_in_segment(among, number))
            distances.append(scanned.distances(query_words))
        positions = _positions_of_smallest(np.concatenate(distances), _COUNTED_PER_KEPT * limit)
        keys = positions if among is None else among[positions]  # if every key was scanned, a position is a key
        if len(keys) <= limit:
            return keys

        columns = [segment.words[:, _places_in_segment(keys, number)] for number, segment in enumerate(segments)]
        agreement = _agreement(np.hstack(columns), query)
        return np.sort(keys[np.argsort(-agreement, kind="stable")[:limit]])

    def _read_block(self, space: Space, number: int) -> _SignBlock | None:
        """Return a stored block as the open write sees it, or None if it has no row yet."""
        row = self._db.writer.execute(_READ_BLOCK, {"space": space.key, "number": number}).first()
        if row is None:
            return None
        return _SignBlock(space, present=row.present, bits=row.bits)

    def _current_cache(self, space: Space) -> _SignCache:
        """Return this process's copy of a space's bits, after loading the blocks that have been written since."""
        if self._db.writing:
            # What an open write can see may yet be rolled back, so it stays out of the shared cache.
            cache = _SignCache()
        else:
            cache = _caches.setdefault(self._db, {}).setdefault(space.key, _SignCache())
        with cache.lock:
            if cache.stamp < space.stamp:
                with self._db.read() as connection:
                    for row in connection.execute(_NEWER_BLOCKS, {"space": space.key, "seen": cache.stamp}):
                        cache.put(row.block, _SignBlock(space, present=row.present, bits=row.bits))
                cache.stamp = space.stamp
        return cache


def _places_in_segment(sorted_keys: Keys, segment_number: int) -> Keys:
    """Return the places in a segment of those keys that fall in it."""
    first_key = segment_number * _SEGMENT
    start, end = np.searchsorted(sorted_keys, [first_key, first_key + _SEGMENT])
    return sorted_keys[start:end] % _SEGMENT


def _positions_of_smallest(distances: Distances, limit: int) -> Keys:
    """Return, in order, the positions of the `limit` smallest distances, leaving out passages without a vector.

    Of equal distances the earlier wins. A sample shows about how far to look, which leaves only a few to be sorted.
    """
    sample = np.sort(distances[::_SAMPLED_ONE_IN])
    place = limit // _SAMPLED_ONE_IN
    while True:
        place = place + place // 2 + 2
        furthest = min(sample[place], _ABSENT - 1) if place < len(sample) else _ABSENT - 1
        near = np.flatnonzero(distances <= furthest)
        if len(near) >= limit or furthest == _ABSENT - 1:
            break
    nearest_first = near[np.argsort(distances[near], kind="stable")]
    return np.sort(nearest_first[:limit])


def _agreement(words: Words, query: Floats) -> Floats:
    """Sum, for each column of sign bits, the query's values in the dimensions whose bit is set."""
    padded = np.zeros(len(words) * _WORD_BITS, np.float32)
    padded[: len(query)] = query
    # For each of a vector's bytes, the sum that each of its 256 values stands for.
    sums = np.einsum("ij,kj->ik", padded.reshape(-1, _BYTE_BITS), _BITS_OF_BYTES)
    as_bytes = np.ascontiguousarray(words.T).view(np.uint8)
    agreement = np.zeros(len(as_bytes), np.float32)
    for sums_of_byte, values in zip(sums, as_bytes.T, strict=True):
        agreement += sums_of_byte.take(values)
    return agreement


def _words_per_vector(space: Space) -> int:
    return math.ceil(space.dimensions / _WORD_BITS)


def _sign_words(space: Space, vectors: Floats) -> Words:
    """Return each vector's sign bits as a row of 64-bit words, padded with zeros.

    Signs are taken about the space's centre, as some models' vectors crowd one side.
    """
    centre = np.frombuffer(space.centre, np.float32)
    packed = np.packbits(vectors > centre, axis=1)
    padded = np.zeros((len(vectors), _words_per_vector(space) * _WORD_BYTES), np.uint8)
    padded[:, : packed.shape[1]] = packed
    return padded.view(np.uint64)
