"""Bytes in a form of Unicode to text. `sources/decoding.py` also reads older encodings, but is slower to start."""

import json


def decode_unicode(raw: bytes) -> str:
    """Return UTF-8, UTF-16 or UTF-32 as text, as `decode_as` does.

    It is for formats that allow nothing else, such as TOML, and for commands that must answer at once.
    """
    return decode_as(raw, unicode_encoding(raw))


def unicode_encoding(start: bytes) -> str:
    """Return the form of Unicode that a file's first bytes show."""
    return json.detect_encoding(start)


def decode_as(raw: bytes, encoding: str) -> str:
    """Return bytes as text, without NULs and with every line ending in a line feed. A bad byte becomes U+FFFD."""
    text = raw.decode(encoding, "replace")
    text = text.removeprefix("\ufeff").removesuffix("\x1a")  # a byte order mark, and DOS's end of file
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text.replace("\0", "")
