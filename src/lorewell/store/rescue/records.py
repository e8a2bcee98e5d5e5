"""Decoding SQLite's records, as https://www.sqlite.org/fileformat2.html describes them."""

import struct
from dataclasses import dataclass
from typing import TypeAlias

Value: TypeAlias = int | float | str | bytes | None

_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT = 7
_FIRST_STRING_TYPE = 12
_LONGEST_VARINT = 9


@dataclass(frozen=True, kw_only=True)
class Record:
    """A row of a table or an entry of an index, or as much of its start as can be read."""

    rowid: int | None
    values: list[Value]
    is_whole: bool = True
    torn_text: str = ""
    """If it is not whole, what is left of the text that follows `values`."""


def read_varint(data: bytes, offset: int) -> tuple[int, int]:
    """Return the integer of variable length at an offset, and the offset after it. Past the end is an IndexError."""
    value = 0
    for position in range(offset, offset + _LONGEST_VARINT - 1):
        value = value << 7 | data[position] & 0x7F
        if data[position] < 0x80:
            return value, position + 1
    value = value << 8 | data[offset + _LONGEST_VARINT - 1]
    return int.from_bytes(value.to_bytes(8), signed=True), offset + _LONGEST_VARINT


def decode(payload: bytes, size: int, rowid: int | None) -> Record:
    """Decode a record of `size` bytes from those that could be read. Nonsense raises a ValueError or an IndexError."""
    header_size, offset = read_varint(payload, 0)
    serial_types = []
    while offset < header_size:
        serial_type, offset = read_varint(payload, offset)
        serial_types.append(serial_type)
    if header_size + sum(map(_size_of, serial_types)) != size:
        raise ValueError("the record's header does not agree with its size")

    values: list[Value] = []
    for serial_type in serial_types:
        length = _size_of(serial_type)
        data = payload[offset : offset + length]
        offset += length
        if _is_text(serial_type):
            text = _readable_start(data)
            if len(text.encode()) < length:
                return Record(rowid=rowid, values=values, is_whole=False, torn_text=text)
            values.append(text)
        elif len(data) < length:
            return Record(rowid=rowid, values=values, is_whole=False)
        else:
            values.append(_other_value(serial_type, data))
    return Record(rowid=rowid, values=values)


def _size_of(serial_type: int) -> int:
    """Return how many bytes a value of this type takes."""
    if serial_type >= _FIRST_STRING_TYPE:
        return (serial_type - _FIRST_STRING_TYPE) // 2
    if serial_type in _CONSTANTS:
        return 0
    if serial_type == _FLOAT:
        return 8
    if serial_type in _INTEGER_SIZES:
        return _INTEGER_SIZES[serial_type]
    raise ValueError("no such type")


def _is_text(serial_type: int) -> bool:
    return serial_type >= _FIRST_STRING_TYPE and serial_type % 2 == 1


def _readable_start(data: bytes) -> str:
    """Decode a text up to the first byte that is not UTF-8, and without the zeros that a wiped page leaves."""
    data = data.rstrip(b"\0")
    try:
        return data.decode()
    except UnicodeDecodeError as error:
        return data[: error.start].decode()


def _other_value(serial_type: int, data: bytes) -> Value:
    """Decode a value that is not text."""
    if serial_type in _CONSTANTS:
        return _CONSTANTS[serial_type]
    if serial_type == _FLOAT:
        return float(struct.unpack(">d", data)[0])
    if serial_type in _INTEGER_SIZES:
        return int.from_bytes(data, signed=True)
    return data
