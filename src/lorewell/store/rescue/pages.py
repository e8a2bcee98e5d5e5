"""Finding the records in a SQLite file's trees of pages, and going round the pages that are missing or wrong."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field

from lorewell.store.backends.sqlite_files import HEADER_BYTES
from lorewell.store.rescue.records import Record, decode, read_varint

_INDEX_INTERIOR = 2
_TABLE_INTERIOR = 5
_INDEX_LEAF = 10
_TABLE_LEAF = 13
_POINTER_BYTES = 4
_LARGEST_LIKELY_PAGE_NUMBER = 2**26
"""That of a file of 256 GB. A larger one is taken for noise."""


@dataclass(kw_only=True)
class Branch:
    """What could be read of a page and of all the pages under it. It is filled in as its records are taken."""

    root: int
    is_damaged: bool = False
    pages: set[int] = field(default_factory=set)


class PageReader:
    """Reads one file, and remembers which of its pages belong to a tree."""

    def __init__(self, stream: io.BufferedReader, page_size: int) -> None:
        self._stream = stream
        self._page_size = page_size
        self._page_count = -(-stream.seek(0, io.SEEK_END) // page_size)
        self._claimed: set[int] = set()

    def records(self, branch: Branch) -> Iterator[Record]:
        """Yield the records under a page, and note in `branch` whether any may have been missed."""
        waiting = [branch.root]
        while waiting:
            number = waiting.pop()
            if number in branch.pages:
                branch.is_damaged = True
                continue
            branch.pages.add(number)
            children: list[int] = []
            yield from self._records_on_page(number, branch, children)
            waiting.extend(reversed(children))
        self._claimed |= branch.pages

    def stray_leaves(self) -> Iterator[list[Record]]:
        """Yield the records of each page of rows that no tree has led to. A store zeroes the pages that it frees."""
        for number in range(2, self._page_count + 1):
            if number not in self._claimed and self._page(number)[:1] == bytes([_TABLE_LEAF]):
                yield list(self._records_on_page(number, Branch(root=number), children=[]))

    def _records_on_page(self, number: int, branch: Branch, children: list[int]) -> Iterator[Record]:
        """Yield the records on one page, and add the pages that it points at to `children`."""
        page = self._page(number)
        start = HEADER_BYTES if number == 1 else 0
        kind = int.from_bytes(page[start : start + 1])
        if kind not in (_INDEX_INTERIOR, _TABLE_INTERIOR, _INDEX_LEAF, _TABLE_LEAF) or len(page) < start + 12:
            branch.is_damaged = True
            return
        is_interior = kind in (_INDEX_INTERIOR, _TABLE_INTERIOR)
        cell_count = int.from_bytes(page[start + 3 : start + 5])
        first_pointer = start + (12 if is_interior else 8)
        end_of_pointers = min(first_pointer + 2 * cell_count, len(page))

        for pointer in range(first_pointer, end_of_pointers, 2):
            offset = int.from_bytes(page[pointer : pointer + 2])
            if not end_of_pointers <= offset < len(page):
                branch.is_damaged = True
                continue
            if is_interior:
                children.append(int.from_bytes(page[offset : offset + _POINTER_BYTES]))
                offset += _POINTER_BYTES
            if kind == _TABLE_INTERIOR:
                continue
            try:
                yield self._record(page, offset, has_rowid=kind == _TABLE_LEAF)
            except (ValueError, IndexError):
                branch.is_damaged = True
        if is_interior:
            children.append(int.from_bytes(page[start + 8 : start + 12]))

    def _record(self, page: bytes, offset: int, *, has_rowid: bool) -> Record:
        """Decode the cell at an offset, with whatever of it lies on overflow pages."""
        size, offset = read_varint(page, offset)
        rowid = None
        if has_rowid:
            rowid, offset = read_varint(page, offset)
        local_size = self._local_size(size, is_table=has_rowid)
        payload = page[offset : offset + local_size]
        pointer = page[offset + local_size : offset + local_size + _POINTER_BYTES]
        if local_size < size and len(pointer) == _POINTER_BYTES:
            payload += self._overflow(int.from_bytes(pointer), size - local_size)
        return decode(payload, size, rowid)

    def _local_size(self, size: int, *, is_table: bool) -> int:
        """Return how many of a record's bytes are on its own page, by the file format's formula."""
        usable = self._page_size
        most = usable - 35 if is_table else (usable - 12) * 64 // 255 - 23
        if size <= most:
            return size
        least = (usable - 12) * 32 // 255 - 23
        filling_last_page = least + (size - least) % (usable - _POINTER_BYTES)
        return filling_last_page if filling_last_page <= most else least

    def _overflow(self, number: int, size: int) -> bytes:
        """Read up to `size` bytes from a chain of overflow pages, and stop before the first that is wrong."""
        data = bytearray()
        seen = set()
        while len(data) < size and number not in seen:
            seen.add(number)
            page = self._page(number)
            number = int.from_bytes(page[:_POINTER_BYTES])
            is_last = len(data) + self._page_size - _POINTER_BYTES >= size
            if is_last != (number == 0):
                break
            if number > _LARGEST_LIKELY_PAGE_NUMBER:
                break
            data += page[_POINTER_BYTES:]
            if len(page) < self._page_size:
                break
        return bytes(data[:size])

    def _page(self, number: int) -> bytes:
        """Read a page. It is short or empty if the file ends first, or if the disk cannot give it."""
        if not 1 <= number <= self._page_count:
            return b""
        try:
            self._stream.seek((number - 1) * self._page_size)
            return self._stream.read(self._page_size)
        except OSError:
            return b""
