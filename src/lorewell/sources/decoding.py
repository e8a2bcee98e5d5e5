"""Bytes to text, in whatever encoding they were saved."""

import codecs
import re
from typing import NamedTuple

SAMPLE = 8192
"""How many of a file's first bytes show whether it is text."""

# UTF-32's marks begin with UTF-16's, so they are tried first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# How a script, an XML file and an HTML file name their own encoding.
_DECLARATION = re.compile(
    rb"(?:\A(?:.*\n)?[ \t]*#.*?coding[:=]|<\?xml[^>]*encoding=|<meta[^>]*charset=)\s*[\"']?([\w.-]+)"
)
_DECLARATION_WITHIN = 1024  # bytes from the start
_GUESSED_FROM = 200_000  # bytes
_SHORT_TEXT = 40  # characters
_LONGEST_ACCENT_RUN = 5  # a longer run of letters outside ASCII is no Latin script
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
# What Central European letters and the lead bytes of Asian encodings turn into beside a letter, when read as Western.
_MISREAD = re.compile(r"[\ufffdƒ]|[^\W\d][³¹¾¼¯¥][a-z]|[a-z][³¹]")
_WESTERN = "cp1252"
_LIKELY_SINGLE_BYTE = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "koi8_r"]
_LIKELY_MULTI_BYTE = ["cp932", "euc_jp", "gb18030", "big5", "cp949"]


class _LetterClue(NamedTuple):
    """Letters that no Western language has together, and that show another encoding being read as Western."""

    encoding: str
    one_of: str
    and_one_of: str
    none_of: str

    def fits(self, letters: set[str]) -> bool:
        """Tell whether a text with these accented letters shows this clue."""
        if letters.isdisjoint(self.one_of) or letters.isdisjoint(self.and_one_of):
            return False
        return letters.isdisjoint(self.none_of)


_LETTER_CLUES = (
    _LetterClue(encoding="cp1254", one_of="ýð", and_one_of="þçü", none_of="áíóúæ"),  # Turkish
    _LetterClue(encoding="cp1250", one_of="šž", and_one_of="èìøæ", none_of="àåê"),  # Czech or Croatian
    _LetterClue(encoding="cp1250", one_of="õû", and_one_of="áö", none_of="ãàèêäç"),  # Hungarian
)


def is_binary(start: bytes) -> bool:
    """Tell by a file's first bytes whether it is binary: it has NULs, or over a twentieth is control characters."""
    encoding = unicode_form(start) or "latin-1"
    text = start[:SAMPLE].decode(encoding, "ignore").rstrip("\0")
    allowed_nuls = 1 if len(text) > _SHORT_TEXT else 0  # an export or a log may have a stray one
    allowed_controls = max(1, len(text) // 20)
    return text.count("\0") > allowed_nuls or len(_CONTROLS.findall(text)) > allowed_controls


def decode(raw: bytes, declared: str = "") -> str:
    """Return bytes as text, without NULs and with every line ending in a line feed.

    `declared` is a charset that came with the bytes.
    """
    text = _decode_in_best_encoding(raw, declared)
    text = text.removeprefix("\ufeff").removesuffix("\x1a")  # a byte order mark, and DOS's end of file
    for line_end in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(line_end, "\n")
    return text.replace("\0", "")


def unicode_form(raw: bytes) -> str | None:
    """Return the encoding that a byte order mark names, or the form of UTF-16 that the bytes look like, or None."""
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if raw.startswith(mark):
            return encoding
    even_bytes = raw[0:SAMPLE:2]
    odd_bytes = raw[1:SAMPLE:2]
    if _is_latin_utf16(high=odd_bytes, low=even_bytes):
        return "utf-16-le"
    if _is_latin_utf16(high=even_bytes, low=odd_bytes):
        return "utf-16-be"
    return None


def _is_latin_utf16(*, high: bytes, low: bytes) -> bool:
    """Tell whether these are the high and low bytes of Latin text in UTF-16, in which most high bytes are zero."""
    return len(high) > 1 and high.count(0) > len(high) * 0.6 and low.count(0) <= len(low) * 0.02


def _decode_in_best_encoding(raw: bytes, declared: str) -> str:
    """Decode bytes in the first encoding that fits: a form of Unicode, the declared one, their own, or a guess."""
    form = unicode_form(raw)
    if form:
        return raw.decode(form, "replace")

    encodings = ["utf-8", declared]
    own_declaration = _DECLARATION.search(raw[:_DECLARATION_WITHIN])
    if own_declaration:
        encodings.append(own_declaration[1].decode())
    for encoding in encodings:
        text = _decode_strictly(raw, encoding)
        if text is not None:
            return text

    as_utf8 = raw.decode("utf-8", "replace")
    non_ascii_count = sum(map(len, _NOT_ASCII.findall(as_utf8)))
    if non_ascii_count >= 3 * as_utf8.count("\ufffd"):  # it is UTF-8 with a few stray bytes
        return as_utf8
    return raw.decode(_guess_encoding(raw), "replace")


def _decode_strictly(raw: bytes, encoding: str) -> str | None:
    """Decode bytes, or return None if the encoding is unknown or they are not valid in it."""
    try:
        # Files and servers that say Latin-1 mean Windows-1252, as browsers also assume.
        if codecs.lookup(encoding).name in ("iso8859-1", "ascii"):
            encoding = _WESTERN
        text = raw.decode(encoding)
        text.encode()  # a few of Python's codecs can make lone surrogates
    except (UnicodeError, LookupError):
        return None
    return text


def _guess_encoding(raw: bytes) -> str:
    """Guess the encoding of bytes that are not Unicode. Detectors misread short Latin text, so that is tried first."""
    encoding = _latin_encoding(raw)
    if encoding:
        return encoding

    from charset_normalizer import from_bytes

    best = from_bytes(raw, cp_isolation=_LIKELY_SINGLE_BYTE + _LIKELY_MULTI_BYTE).best()
    return best.encoding if best else _WESTERN


def _latin_encoding(raw: bytes) -> str | None:
    """Recognise text in a Latin script by how it looks when read as Western, where accents stand in ones and twos."""
    western = raw[:_GUESSED_FROM].decode(_WESTERN, "replace")
    runs = _NOT_ASCII.findall(western)
    run_lengths = [len(run) for run in runs]
    if max(run_lengths, default=0) <= _LONGEST_ACCENT_RUN:
        letters = set("".join(runs).lower())
        for clue in _LETTER_CLUES:
            if clue.fits(letters):
                return clue.encoding
    in_long_runs = sum(length for length in run_lengths if length > 2)
    if in_long_runs <= sum(run_lengths) / 4 and not _MISREAD.search(western):
        return _WESTERN
    return None
