"""Building a compound file (MS-CFB), the container of Outlook's messages."""

import struct

SECTOR = 512
MINI_SECTOR = 64
END = 0xFFFFFFFE
NONE = 0xFFFFFFFF
TABLE_SECTOR = 0xFFFFFFFD
FOLDER, STREAM, ROOT = 1, 2, 5


def compound_file(tree):
    """Pack a tree of folders (dictionaries) and streams (bytes, under 4 KB each) into a file of at most 64 KB."""
    entries = [{"name": "Root Entry", "kind": ROOT}]
    mini_stream = bytearray()
    mini_table = []

    def add_children(parent, children):
        previous = None
        for name, content in children.items():
            entry = {"name": name, "kind": FOLDER}
            if previous is None:
                parent["child"] = len(entries)
            else:
                previous["right"] = len(entries)
            entries.append(entry)
            previous = entry
            if isinstance(content, dict):
                add_children(entry, content)
            else:
                start = chain(mini_table, mini_stream, content, MINI_SECTOR)
                entry.update(kind=STREAM, start=start, size=len(content))

    add_children(entries[0], tree)
    table = [TABLE_SECTOR]
    sectors = bytearray()
    entries[0].update(start=chain(table, sectors, mini_stream, SECTOR), size=len(mini_stream))
    mini_table_start = chain(table, sectors, packed_table(mini_table), SECTOR)
    directory_start = chain(table, sectors, b"".join(map(packed_entry, entries)), SECTOR)

    mini_table_sectors = len(packed_table(mini_table)) // SECTOR
    header = bytes.fromhex("d0cf11e0a1b11ae1") + struct.pack("<16x5H6x", 0x3E, 3, 0xFFFE, 9, 6)
    header += struct.pack("<10I", 0, 1, directory_start, 0, 4096, mini_table_start, mini_table_sectors, END, 0, 0)
    return header.ljust(SECTOR, b"\xff") + packed_table(table) + bytes(sectors)


def chain(table, sectors, data, size):
    """Append data in whole sectors, link them in their table, and return the number of the first."""
    if not data:
        return END
    start = len(table)
    count = (len(data) + size - 1) // size
    table.extend([*range(start + 1, start + count), END])
    sectors.extend(data.ljust(count * size, b"\0"))
    return start


def packed_table(numbers):
    data = struct.pack(f"<{len(numbers)}I", *numbers)
    return data + b"\xff" * (-len(data) % SECTOR)


def packed_entry(entry):
    name = (entry["name"] + "\0").encode("utf-16-le")
    links = (NONE, entry.get("right", NONE), entry.get("child", NONE))
    place = (entry.get("start", 0), entry.get("size", 0))
    return struct.pack("<64sHBB3I36xIQ", name, len(name), entry["kind"], 1, *links, *place)
