"""Bytes to text, in whatever encoding they were saved."""

import codecs
import re

# UTF-32's marks begin with UTF-16's, so they are tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DECLARED = re.compile(
    rb"(?:\A(?:.*\n)?[ \t]*#.*?coding[:=]|<\?xml[^>]*encoding=|<meta[^>]*charset=)\s*[\"']?([\w.-]+)"
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_LIKELY = ["cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874", "koi8_r"]
_LIKELY += ["cp932", "euc_jp", "gb18030", "big5", "cp949"]

# Letters that no Western language has together: how Turkish, Czech or Croatian, and Hungarian look when read as one.
_GIVEAWAYS = (("cp1254", "ýð", "þçü", "áíóúæ"), ("cp1250", "šž", "èìøæ", "àåê"), ("cp1250", "õû", "áö", "ãàèêäç"))

SAMPLE = 8192


def is_binary(start: bytes) -> bool:
    """Judge by a file's first bytes."""
    text = start[:SAMPLE].decode(unicode_form(start) or "latin-1", "ignore").rstrip("\0")
    stray = len(text) > 40  # an export or a log may have one NUL in it
    return text.count("\0") > stray or len(_CONTROLS.findall(text)) > max(1, len(text) // 20)


def decode(raw: bytes, declared: str = "") -> str:
    """The text, with every line ending in a line feed. `declared` is a charset that came with the bytes."""
    text = _decode(raw, declared).removeprefix("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def unicode_form(raw: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS if raw.startswith(mark)), None):
        return marked
    # Without a mark, UTF-16 shows by the zero in every other byte of Latin text.
    even, odd = raw[0:SAMPLE:2], raw[1:SAMPLE:2]
    for high, low, name in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if len(high) > 1 and high.count(0) > len(high) * 0.6 and low.count(0) <= len(low) * 0.02:
            return name
    return None


def _decode(raw: bytes, declared: str) -> str:
    if form := unicode_form(raw):
        return raw.decode(form, "replace")
    own = _DECLARED.search(raw[:1024])
    for name in ("utf-8", declared, own[1].decode() if own else ""):
        try:
            # Files and servers that say Latin-1 mean Windows-1252, as browsers also assume.
            text = raw.decode("cp1252" if codecs.lookup(name).name in ("iso8859-1", "ascii") else name)
            text.encode()  # a few of Python's codecs can make lone surrogates
        except (UnicodeError, LookupError):
            continue
        return text
    damaged = raw.decode("utf-8", "replace")
    if sum(map(len, _NOT_ASCII.findall(damaged))) >= 3 * damaged.count("\ufffd"):
        return damaged  # UTF-8 with a few stray bytes
    return raw.decode(_guess(raw), "replace")


def _guess(raw: bytes) -> str:
    """Detectors misread short Western text, so that is recognised first: its accents stand in ones and twos."""
    western = raw[:200_000].decode("cp1252", "replace")
    runs = _NOT_ASCII.findall(western)
    letters = set("".join(runs).lower())
    if max(map(len, runs), default=0) < 6:
        for encoding, these, with_these, never in _GIVEAWAYS:
            if letters & set(these) and letters & set(with_these) and not letters & set(never):
                return encoding
    # What Central European letters and the lead bytes of Asian encodings turn into beside a letter.
    misplaced = re.search(r"[\ufffdƒ]|[^\W\d][³¹¾¼¯¥][a-z]|[a-z][³¹]", western)
    if not misplaced and sum(len(run) for run in runs if len(run) > 2) <= sum(map(len, runs)) / 4:
        return "cp1252"
    from charset_normalizer import from_bytes

    best = from_bytes(raw, cp_isolation=_LIKELY).best()
    return best.encoding if best else "cp1252"
