"""The form in which a term's passages are stored: one entry of four bytes for each, in blocks of consecutive keys.

From its lowest bits, an entry holds the passage's place in its block (16 bits), the term's count in the passage (8)
and the passage's length on a logarithmic scale (8). The count and the length together are called its shape. They are
all that BM25 needs to know of the passage, so a table with a score for each shape can stand for the formula.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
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

    def counted(self) -> list[str]:
        """List the terms, each as often as it counts."""
        return self.body.split() + self.head.split() * HEAD_WEIGHT + self.markers.split()

    def length_bits(self) -> int:
        """Return the part of a shape that has the passage's length."""
        length_step = round(_LENGTH_STEPS_PER_DOUBLING * math.log2(1 + self.length))
        return min(length_step, _LARGEST_BYTE) << _COUNT_BITS

    def shapes(self) -> dict[str, int]:
        """Return, for each term, its count and the passage's length in one number. Each is capped to fit a byte."""
        counts = Counter(self.counted())
        length_bits = self.length_bits()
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


def entries_by_term(passages: Mapping[int, Terms]) -> dict[str, bytes]:
    """Return, for each term of some passages of one block, their entries in order of key and as they are stored.

    The terms are numbered, so that numpy can count and sort all their uses at once.
    """
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)
    used_numbers: list[int] = []
    uses_per_passage = []
    length_bits = np.zeros(BLOCK, np.int64)
    for key, terms in passages.items():
        counted = terms.counted()
        used_numbers += map(numbers.__getitem__, counted)
        uses_per_passage.append(len(counted))
        length_bits[key % BLOCK] = terms.length_bits()
    if not numbers:
        return {}

    used_places = np.repeat([key % BLOCK for key in passages], uses_per_passage)
    pairs, counts = np.unique(np.array(used_numbers, np.int64) * BLOCK + used_places, return_counts=True)
    term_numbers, places = np.divmod(pairs, BLOCK)
    shapes = length_bits[places] | np.minimum(counts, _LARGEST_BYTE)
    data = (places | shapes << _PLACE_BITS).astype(ENTRY).tobytes()
    offsets = np.searchsorted(term_numbers, np.arange(len(numbers) + 1)) * ENTRY.itemsize
    spans = itertools.pairwise(offsets.tolist())
    return {term: data[start:end] for term, (start, end) in zip(numbers, spans, strict=True)}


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
