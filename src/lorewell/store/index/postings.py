"""The form in which a term's passages are stored: one entry of four bytes for each, in blocks of consecutive keys.

From its lowest bits, an entry holds the passage's place in its block (16 bits), the term's count in the passage (8)
and the passage's length on a logarithmic scale (8). The count and the length together are called its shape. They are
all that BM25 needs to know of the passage, so a table with a score for each shape can stand for the formula.
"""

import math
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BLOCK = 16_384
"""How many consecutive passage keys share a row for each term."""
ENTRY = np.dtype("<u4")

_PLACE_BITS = 16
_PLACE_MASK = 0xFFFF
_COUNT_BITS = 8
_LARGEST_BYTE = 255
_LENGTH_STEPS_PER_DOUBLING = 16
HEAD_WEIGHT = 2
"""How many times a term counts in a passage's head, for once in its body."""

Keys = NDArray[np.int64]

_BYTE_VALUES = np.arange(_LARGEST_BYTE + 1, dtype=np.float32)
COUNTS = _BYTE_VALUES[None, :]
LENGTHS = (2 ** (_BYTE_VALUES / _LENGTH_STEPS_PER_DOUBLING) - 1)[:, None]
"""A row of every count and a column of every length. A function of the two, flattened, is a table of shapes."""


class Terms(NamedTuple):
    """The terms of one passage, separated by spaces."""

    markers: str
    """Terms that no text can have, such as those for the names that it defines, or its own language's stems."""
    head: str
    body: str

    @property
    def length(self) -> int:
        """The number of terms, without the markers."""
        return _count_terms(self.head) + _count_terms(self.body)

    def shapes(self) -> dict[str, int]:
        """Return, for each term, its count and the passage's length in one number. Each is capped to fit a byte."""
        weighted_head = self.head.split() * HEAD_WEIGHT
        counts = Counter(self.body.split() + weighted_head + self.markers.split())
        length_step = round(_LENGTH_STEPS_PER_DOUBLING * math.log2(1 + self.length))
        length_bits = min(length_step, _LARGEST_BYTE) << _COUNT_BITS
        by_count = {count: length_bits | min(count, _LARGEST_BYTE) for count in set(counts.values())}
        return {term: by_count[count] for term, count in counts.items()}


class Postings(NamedTuple):
    """The passages that have a term, in order of key, with the shape of each."""

    keys: Keys
    shapes: NDArray[np.integer]

    @classmethod
    def decode(cls, blocks: list[tuple[int, bytes]]) -> "Postings":
        """Read a term's stored blocks, each given as its number and its entries, in order."""
        pieces = []
        first_keys = []
        entry_counts = []
        for number, data in blocks:
            pieces.append(data)
            first_keys.append(number * BLOCK)
            entry_counts.append(len(data) // ENTRY.itemsize)
        entries = np.frombuffer(b"".join(pieces), ENTRY)
        keys = np.repeat(np.array(first_keys, np.int64), entry_counts)
        keys += entries & _PLACE_MASK
        return cls(keys=keys, shapes=entries >> _PLACE_BITS)

    def joined(self, other: "Postings") -> "Postings":
        """Return the passages that have either of two terms. One that has both keeps the higher count."""
        if not len(other.keys):
            return self
        keys = np.concatenate([self.keys, other.keys])
        shapes = np.concatenate([self.shapes, other.shapes])
        order = np.lexsort((shapes, keys))
        is_last_of_key = np.append(np.diff(keys[order]) != 0, True)
        kept = order[is_last_of_key]
        return Postings(keys=keys[kept], shapes=shapes[kept])


def counts_of(shapes: NDArray[np.integer]) -> NDArray[np.integer]:
    """Return the term's count in each of some shapes."""
    return shapes & _LARGEST_BYTE


def pack_entry(key: int, shape: int) -> int:
    """Return the entry for a term that has this shape in the passage with this key."""
    return (key % BLOCK) | (shape << _PLACE_BITS)


def encode_entries(entries: Iterable[int]) -> bytes:
    """Return entries as they are stored."""
    return np.array(entries, ENTRY).tobytes()


def merge_entries(stored: bytes, dropped: NDArray[np.bool_], added: bytes) -> bytes:
    """Return a block's entries without those whose place is marked in `dropped`, and with the added ones, in order."""
    entries = np.frombuffer(stored, ENTRY)
    is_dropped = dropped[entries & _PLACE_MASK]
    entries = entries[~is_dropped]
    if added:
        entries = np.concatenate([entries, np.frombuffer(added, ENTRY)])
        entries = entries[np.argsort(entries & _PLACE_MASK, kind="stable")]
    return entries.tobytes()


def _count_terms(text: str) -> int:
    if not text:
        return 0
    return text.count(" ") + 1
