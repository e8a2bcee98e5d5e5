"""The form in which a term's passages are stored: four bytes for each, in blocks of consecutive keys."""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BLOCK = 16_384
ENTRY = np.dtype("<u4")
"""From the lowest bits: the passage's place in its block (16), the term's count (8), the passage's length (8)."""

_HEAD_WEIGHT = 2
_STEPS = 16  # of the stored length, to each doubling

Keys = NDArray[np.int64]

COUNTS = np.arange(256, dtype=np.float32)[None, :]
LENGTHS = (2 ** (np.arange(256, dtype=np.float32) / _STEPS) - 1)[:, None]
"""A function of these two, flattened, is a table in which to look up `Postings.shapes`."""


class Terms(NamedTuple):
    """The terms of one passage, separated by spaces."""

    markers: str
    """Terms that no text can have, such as those for the names that the passage defines."""
    head: str
    body: str

    @property
    def length(self) -> int:
        return sum(text.count(" ") + 1 for text in (self.head, self.body) if text)

    def shapes(self) -> dict[str, int]:
        """For each term, its count and the passage's length, in one number."""
        counts = Counter([*self.body.split(), *self.head.split() * _HEAD_WEIGHT, *self.markers.split()])
        length = min(round(_STEPS * math.log2(1 + self.length)), 255) << 8
        return {term: length | min(count, 255) for term, count in counts.items()}


class Postings(NamedTuple):
    """The passages that have a term, in order of key."""

    keys: Keys
    shapes: NDArray[np.integer]

    @classmethod
    def decode(cls, blocks: list[tuple[int, bytes]]) -> "Postings":
        entries = np.frombuffer(b"".join([data for _, data in blocks]), ENTRY)
        starts = np.array([number * BLOCK for number, _ in blocks], np.int64)
        keys = np.repeat(starts, [len(data) // ENTRY.itemsize for _, data in blocks])
        keys += entries & 0xFFFF
        return cls(keys, entries >> 16)


def entry(key: int, shape: int) -> int:
    return key % BLOCK | shape << 16


def encode(entries: Iterable[int]) -> bytes:
    return np.array(entries, ENTRY).tobytes()


def merged(stored: bytes, dropped: NDArray[np.bool_], added: bytes) -> bytes:
    """A block's entries, without those whose place is marked in `dropped` and with some others, in order."""
    entries = np.frombuffer(stored, ENTRY)
    entries = entries[~dropped[entries & 0xFFFF]]
    if added:
        entries = np.concatenate([entries, np.frombuffer(added, ENTRY)])
        entries = entries[np.argsort(entries & 0xFFFF, kind="stable")]
    return entries.tobytes()
