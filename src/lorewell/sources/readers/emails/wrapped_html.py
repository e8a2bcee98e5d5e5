"""The HTML that Outlook wraps in RTF (MS-OXRTFEX). Read as RTF, such a body would lose its tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from lorewell.sources import decoding

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,9})? ?|\\'(?P<byte>[0-9a-fA-F]{2})|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_CODE_PAGE = re.compile(rb"\\ansicpg(\d{1,5})")
_FONT = re.compile(rb"\\f(\d{1,9})[^;{}]{0,40}?\\fcharset(\d{1,3})")
_HEADER_WITHIN = 200  # bytes
_NOT_TEXT = (b"fonttbl", b"colortbl", b"stylesheet", b"pntext", b"pict")
_CHARACTERS = {b"par": "\n", b"line": "\n", b"tab": "\t", b"emdash": "—", b"endash": "–", b"bullet": "•"}
_CHARACTERS |= {b"lquote": "‘", b"rquote": "’", b"ldblquote": "“", b"rdblquote": "”"}
_SYMBOLS = {b"\\": b"\\", b"{": b"{", b"}": b"}", b"~": b" ", b"_": b"-"}
_FONT_CODE_PAGES = {0: 1252, 128: 932, 129: 949, 134: 936, 136: 950, 161: 1253, 162: 1254, 177: 1255, 178: 1256}
_FONT_CODE_PAGES |= {186: 1257, 204: 1251, 222: 874, 238: 1250}


@dataclass(kw_only=True)
class _RtfGroup:
    """What holds between a pair of braces."""

    code_page: int
    is_skipped: bool = False
    is_rtf_only: bool = False
    stand_in_length: int = 1
    """How many bytes follow a Unicode character, for programs that do not know it."""


def is_in(rtf: bytes) -> bool:
    return b"\\fromhtml1" in rtf[:_HEADER_WITHIN]


def unwrap(rtf: bytes) -> str:
    """Return the HTML that some RTF was made from."""
    texts = []
    for charset, run in groupby(_pieces(rtf), key=lambda piece: piece[0]):
        data = b"".join(piece[1] for piece in run)
        if charset == "utf-16-le":
            texts.append(data.decode(charset, "replace"))
        else:
            texts.append(decoding.decode(data, charset))
    return "".join(texts)


def _pieces(rtf: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the HTML in pieces, each with its charset."""
    declared = _CODE_PAGE.search(rtf[:_HEADER_WITHIN])
    default_page = int(declared[1]) if declared else 1252
    fonts = {int(font): _FONT_CODE_PAGES.get(int(charset), default_page) for font, charset in _FONT.findall(rtf)}
    groups = [_RtfGroup(code_page=default_page)]
    stand_ins = 0
    for token in _TOKEN.finditer(rtf):
        group = groups[-1]
        word = token["word"]
        number = int(token["number"] or 1)
        is_shown = not group.is_skipped and not group.is_rtf_only
        if token["brace"] == b"{":
            groups.append(replace(group))
        elif token["brace"] and len(groups) > 1:
            groups.pop()
            stand_ins = 0
        elif token["symbol"] == b"*" or word in _NOT_TEXT:
            group.is_skipped = True
        elif word == b"htmltag":
            groups[-1] = _RtfGroup(code_page=default_page, stand_in_length=group.stand_in_length)
        elif word == b"htmlrtf":
            group.is_rtf_only = number != 0
        elif word == b"f":
            group.code_page = fonts.get(number, default_page)
        elif word == b"uc":
            group.stand_in_length = max(number, 0)
        elif word == b"u" and is_shown:
            stand_ins = group.stand_in_length
            yield "utf-16-le", (number % 0x10000).to_bytes(2, "little")
        elif word in _CHARACTERS and is_shown:
            yield "utf-16-le", _CHARACTERS[word].encode("utf-16-le")
        elif word is None and is_shown:
            data = _literal(token)
            yield f"cp{group.code_page}", data[stand_ins:]
            stand_ins = max(stand_ins - len(data), 0)


def _literal(token: re.Match[bytes]) -> bytes:
    if token["byte"]:
        return bytes([int(token["byte"], 16)])
    return token["text"] or _SYMBOLS.get(token["symbol"], b"")
