"""The sign bits of vectors: 32 times smaller than floats, and close enough to shortlist by."""

import threading
from collections.abc import Collection, Iterable

import numpy as np
from numpy.typing import NDArray

BLOCK = 1024
"""Passages to a stored block: a million load as a thousand rows, and one write rewrites little."""

Floats = NDArray[np.float32]
Words = NDArray[np.uint64]


def sign_bits(vectors: Floats, centre: Floats) -> Words:
    """One row of 64-bit words per vector. Signs are taken about the centre, as some models' vectors crowd one side."""
    packed = np.packbits(vectors > centre, axis=1)
    return np.ascontiguousarray(np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8)))).view(np.uint64)


class Block:
    """The bits of 1,024 consecutive passage keys."""

    def __init__(self, words: int, present: bytes = b"", bits: bytes = b"") -> None:
        self.present = np.zeros(BLOCK, bool)
        self.bits: Words = np.zeros((BLOCK, words), np.uint64)
        if bits:
            self.present[:] = np.unpackbits(np.frombuffer(present, np.uint8))
            stored = np.frombuffer(bits, np.uint64).reshape(-1, words)
            self.bits[: len(stored)] = stored

    def encode(self) -> dict[str, bytes]:
        used = np.flatnonzero(self.present)
        end = used[-1] + 1 if len(used) else 0
        return {"present": np.packbits(self.present).tobytes(), "bits": self.bits[:end].tobytes()}


class SignCache:
    """One process's copy of the blocks of one space. `stamp` is the last write that it has seen."""

    def __init__(self, words: int) -> None:
        self.lock = threading.Lock()
        self.stamp = 0
        self._present = np.zeros(0, bool)
        self._columns: Words = np.zeros((words, 0), np.uint64)  # transposed, so a scan reads memory in order

    def update(self, blocks: Iterable[tuple[int, Block]], last: int, stamp: int) -> None:
        """Take in changed blocks, of which the highest is numbered `last`."""
        if (short := (last + 1) * BLOCK - len(self._present)) > 0:
            self._present = np.pad(self._present, (0, short))
            self._columns = np.pad(self._columns, ((0, 0), (0, short)))
        for number, block in blocks:
            span = slice(number * BLOCK, (number + 1) * BLOCK)
            self._present[span], self._columns[:, span] = block.present, block.bits.T
        self.stamp = stamp

    def nearest(self, query: Words, limit: int, among: Collection[int] | None) -> list[int]:
        """The keys whose bits differ least from the query's."""
        present, columns = self._present, self._columns
        if among is not None:
            chosen = np.fromiter(among, np.int64)
            chosen = chosen[chosen < len(present)]
            present, columns = present[chosen], columns[:, chosen]
        distance = np.zeros(len(present), np.uint16)
        for column, word in zip(columns, query, strict=True):
            distance += np.bitwise_count(column ^ word)
        distance[~present] = np.iinfo(np.uint16).max
        best = np.argpartition(distance, limit)[:limit] if limit < len(distance) else np.arange(len(distance))
        best = best[present[best]]
        return list((best if among is None else chosen[best]).tolist())
