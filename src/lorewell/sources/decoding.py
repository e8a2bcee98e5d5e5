"""Bytes to text, in whatever encoding they were saved. chardet tells which that is."""

import re
from typing import NamedTuple

from lorewell.core.unicode_text import decode_as, unicode_encoding

SAMPLE = 8192
"""How many of a file's first bytes show whether it is text."""

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
# With rarer encodings to choose from, chardet more often misreads a short text in a common one.
_WINDOWS = ("cp874", "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257")
_EAST_ASIAN = ("big5", "cp932", "cp949", "euc-jp", "euc-kr", "gb18030", "iso2022-jp", "shift_jis")
_ISO = ("iso8859-1", "iso8859-2", "iso8859-5", "iso8859-6", "iso8859-7", "iso8859-8", "iso8859-9")
_OTHERS = ("cp850", "cp852", "cp866", "koi8-r", "koi8-u", "mac-cyrillic", "mac-roman")
_CERTAIN = 0.9
"""chardet is this confident of ASCII and of a declaration in the text. Its guesses stay below, right or wrong."""

_SHORT_TEXT = 40  # characters
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")


class Encoding(NamedTuple):
    """What some bytes were found to be saved in."""

    name: str
    is_sure: bool


def decode(raw: bytes, declared: str = "") -> str:
    """Return bytes as text, without NULs and with every line ending in a line feed.

    `declared` is a charset that came with the bytes.
    """
    return decode_as(raw, encoding_of(raw, declared).name)


def encoding_of(raw: bytes, declared: str = "") -> Encoding:
    """Ask chardet for the encoding of some bytes. It names none for text with many colour codes, which is UTF-8."""
    import chardet

    declared_name = _older_encoding(declared)
    older = (declared_name,) if declared_name else (*_WINDOWS, *_EAST_ASIAN, *_ISO, *_OTHERS)
    found = chardet.detect(
        raw,
        max_bytes=len(raw) + 1,
        include_encodings=(*_UNICODE, *older),
        no_match_encoding=declared_name or "cp1252",
        prefer_superset=True,
        compat_names=False,
    )
    name = found["encoding"] or "utf-8"
    is_sure = bool(declared_name) or name in _UNICODE or found["confidence"] >= _CERTAIN
    return Encoding(name=name, is_sure=is_sure)


def is_binary(start: bytes) -> bool:
    """Tell by a file's first bytes whether it is binary: it has NULs, or over a twentieth is control characters."""
    sample = start[:SAMPLE]
    encoding = unicode_encoding(sample)
    # Numbers often start as these forms do without a byte order mark. Latin text in UTF-16 is half NULs.
    if encoding in ("utf-32-le", "utf-32-be"):
        return True
    if encoding in ("utf-16-le", "utf-16-be") and sample.count(0) < len(sample) / 4:
        return True
    text = sample.decode(encoding, "replace").rstrip("\0")
    allowed_nuls = 1 if len(text) > _SHORT_TEXT else 0  # an export or a log may have a stray one
    allowed_controls = max(1, len(text) // 20)
    return text.count("\0") > allowed_nuls or len(_CONTROLS.findall(text)) > allowed_controls


def _older_encoding(declared: str) -> str | None:
    """Return chardet's name for a declared charset, or None if that is unknown or a form of Unicode."""
    from chardet.output_names import PREFERRED_SUPERSET
    from chardet.registry import CJK_SUPERSETS, lookup_encoding

    name = lookup_encoding(declared)
    if name is None or name in _UNICODE:
        return None
    # Who says Latin-1 or Shift JIS means the Windows encoding that extends it, as browsers also assume.
    supersets = PREFERRED_SUPERSET | CJK_SUPERSETS
    return supersets.get(name, name)
