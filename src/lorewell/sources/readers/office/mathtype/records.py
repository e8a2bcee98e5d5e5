"""Parsing MTEF, the binary form of such an equation. Equation Editor writes its version 3, and MathType version 5."""

import io
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeAlias

_IS_NUDGED = 0x08
_IS_EMPTY_LINE = 0x01
_HAS_RULER = 0x02
_HAS_LINE_SPACING = 0x04
_HAS_BYTE_IN_FONT = 0x04
_HAS_WORD_IN_FONT = 0x10
_HAS_NO_UNICODE = 0x20
_FIRST_FUTURE_RECORD = 100
_SIZE_RECORDS = range(10, 15)  # which have no fields


class UnknownEquationError(Exception):
    """An equation is damaged, or has a construct that is not known here."""


class _EquationRecord(IntEnum):
    """The kinds of record, by their numbers."""

    END = 0
    LINE = 1
    CHARACTER = 2
    TEMPLATE = 3
    PILE = 4
    MATRIX = 5
    ACCENT = 6
    FONT_STYLE = 8
    SIZE = 9
    COLOUR = 15
    COLOUR_DEFINITION = 16
    FONT_DEFINITION = 17
    PREFERENCES = 18
    ENCODING = 19


@dataclass(frozen=True, kw_only=True)
class MathCharacter:
    """A character, with the numbers of its style and of its accents."""

    text: str
    style: int
    accents: list[int]


@dataclass(frozen=True, kw_only=True)
class MathTemplate:
    """A fraction, a root, a pair of brackets or the like. The version says what its number stands for."""

    version: int
    number: int
    variation: int
    parts: list["MathNode"]


@dataclass(frozen=True, kw_only=True)
class MathGrid:
    """The cells of a matrix, row by row. A pile of lines has one column."""

    columns: int
    cells: list["MathNode"]


MathNode: TypeAlias = "MathCharacter | MathTemplate | MathGrid | list[MathNode]"
"""A list is a line."""


def parse(data: bytes) -> list[MathNode]:
    """Return the parts of an equation."""
    return _RecordReader(data).nodes()


class _RecordReader:
    """Reads records one after another. Those that only set fonts, sizes and colours are passed over."""

    def __init__(self, data: bytes) -> None:
        self._stream = io.BytesIO(data)
        self._version = self._take(5)[0]
        if self._version == 5:
            self._skip_name()
            self._take(1)
        elif self._version != 3:
            raise UnknownEquationError

    def nodes(self) -> list[MathNode]:
        """Read up to the record that ends a list."""
        nodes: list[MathNode] = []
        while True:
            kind, options = self._start_record()
            if kind == _EquationRecord.END:
                return nodes
            if kind == _EquationRecord.LINE:
                nodes.append(self._line(options))
            elif kind == _EquationRecord.CHARACTER:
                nodes.append(self._character(options))
            elif kind == _EquationRecord.TEMPLATE:
                nodes.append(self._template())
            elif kind == _EquationRecord.PILE:
                self._take(2)
                self._skip_ruler(options)
                nodes.append(MathGrid(columns=1, cells=self.nodes()))
            elif kind == _EquationRecord.MATRIX:
                nodes.append(self._matrix())
            else:
                self._skip_setting(kind)

    def _start_record(self) -> tuple[int, int]:
        """Return a record's kind and options, and pass the distance by which it was nudged."""
        kind = self._byte()
        options = 0
        if self._version == 3:
            options, kind = divmod(kind, 16)
        elif _EquationRecord.LINE <= kind <= _EquationRecord.ACCENT:
            options = self._byte()
        if options & _IS_NUDGED and self._take(2) == b"\x80\x80":
            self._take(4)
        return kind, options

    def _line(self, options: int) -> list[MathNode]:
        if options & _HAS_LINE_SPACING:
            self._take(2)
        self._skip_ruler(options)
        return [] if options & _IS_EMPTY_LINE else self.nodes()

    def _character(self, options: int) -> MathCharacter:
        if options & _HAS_NO_UNICODE:
            raise UnknownEquationError
        style = self._byte() - 128
        text = chr(int.from_bytes(self._take(2), "little"))
        if options & _HAS_BYTE_IN_FONT:
            self._take(1)
        if options & _HAS_WORD_IN_FONT:
            self._take(2)
        has_accents = options & (0x02 if self._version == 3 else 0x01)
        return MathCharacter(text=text, style=style, accents=self._accents() if has_accents else [])

    def _accents(self) -> list[int]:
        accents: list[int] = []
        while True:
            kind, _ = self._start_record()
            if kind == _EquationRecord.END:
                return accents
            if kind == _EquationRecord.ACCENT:
                accents.append(self._byte())
            else:
                self._skip_setting(kind)

    def _template(self) -> MathTemplate:
        number, variation = self._take(2)
        if self._version == 5 and variation & 0x80:  # it has a second byte, which says nothing that is needed
            self._take(1)
        self._take(1)
        return MathTemplate(version=self._version, number=number, variation=variation, parts=self.nodes())

    def _matrix(self) -> MathGrid:
        rows, columns = self._take(5)[3:]
        self._take(rows // 4 + 1)  # two bits for each line that may be drawn beside or between them
        self._take(columns // 4 + 1)
        return MathGrid(columns=max(columns, 1), cells=self.nodes())

    def _skip_ruler(self, options: int) -> None:
        if options & _HAS_RULER:
            if self._version == 3:
                self._take(1)
            self._take(3 * self._byte())

    def _skip_setting(self, kind: int) -> None:
        if kind == _EquationRecord.FONT_STYLE:
            self._take(2)
            if self._version == 3:
                self._skip_name()
        elif kind == _EquationRecord.SIZE:
            self._take({100: 3, 101: 2}.get(self._byte(), 1))
        elif kind == _EquationRecord.COLOUR:
            self._integer()
        elif kind == _EquationRecord.COLOUR_DEFINITION:
            options = self._byte()
            self._take(8 if options & 0x01 else 6)  # CMYK or RGB
            if options & 0x04:
                self._skip_name()
        elif kind == _EquationRecord.FONT_DEFINITION:
            self._integer()
            self._skip_name()
        elif kind == _EquationRecord.PREFERENCES:
            self._skip_preferences()
        elif kind == _EquationRecord.ENCODING:
            self._skip_name()
        elif kind >= _FIRST_FUTURE_RECORD:
            self._take(self._integer())
        elif kind not in _SIZE_RECORDS:
            raise UnknownEquationError

    def _skip_preferences(self) -> None:
        """Pass the sizes and the spacings, each of which is half-bytes that end with 0xF, and then the styles."""
        self._take(1)
        for _ in ("sizes", "spacings"):
            left = self._byte()
            while left > 0:
                left -= divmod(self._byte(), 16).count(0xF)
        for _style in range(self._byte()):
            if self._integer():
                self._take(1)

    def _skip_name(self) -> None:
        while self._byte():
            pass

    def _integer(self) -> int:
        first = self._byte()
        return first if first < 0xFF else int.from_bytes(self._take(2), "little")

    def _byte(self) -> int:
        return self._take(1)[0]

    def _take(self, count: int) -> bytes:
        data = self._stream.read(count)
        if len(data) < count:
            raise UnknownEquationError
        return data
