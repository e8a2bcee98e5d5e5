"""The HTML that Outlook wraps in RTF (MS-OXRTFEX). Read as RTF, such a body would lose its tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from lorewell.sources import decoding
from lorewell.sources.readers import rtf_tokens

_CODE_PAGE = re.compile(rb"\\ansicpg(\d{1,5})")
_FONT = re.compile(rb"\\f(\d{1,9})[^;{}]{0,40}?\\fcharset(\d{1,3})")
_HEADER_WITHIN = 200  # bytes
_NOT_TEXT = ("fonttbl", "colortbl", "stylesheet", "pntext", "pict")
_CHARACTERS = {"par": "\n", "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•"}
_CHARACTERS |= {"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”"}
_SYMBOLS = {"\\": "\\", "{": "{", "}": "}", "~": " ", "_": "-"}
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
    for token in rtf_tokens.tokens(rtf.decode("latin-1")):  # a character for each byte
        group = groups[-1]
        word = token["word"]
        number = int(token["number"] or 1)
        is_shown = not group.is_skipped and not group.is_rtf_only
        if token["brace"] == "{":
            groups.append(replace(group))
        elif token["brace"] and len(groups) > 1:
            groups.pop()
            stand_ins = 0
        elif token["sign"] == "*" or word in _NOT_TEXT:
            group.is_skipped = True
        elif word == "htmltag":
            groups[-1] = _RtfGroup(code_page=default_page, stand_in_length=group.stand_in_length)
        elif word == "htmlrtf":
            group.is_rtf_only = number != 0
        elif word == "f":
            group.code_page = fonts.get(number, default_page)
        elif word == "uc":
            group.stand_in_length = max(number, 0)
        elif word == "u" and is_shown:
            stand_ins = group.stand_in_length
            yield "utf-16-le", (number % 0x10000).to_bytes(2, "little")
        elif word in _CHARACTERS and is_shown:
            yield "utf-16-le", _CHARACTERS[word].encode("utf-16-le")
        elif word is None and is_shown:
            data = _literal(token)
            if data[stand_ins:]:  # an empty piece would part the halves of an emoji
                yield f"cp{group.code_page}", data[stand_ins:]
            stand_ins = max(stand_ins - len(data), 0)


def _literal(token: re.Match[str]) -> bytes:
    if token["code"]:
        return bytes.fromhex(token["code"])
    text = token["text"] or _SYMBOLS.get(token["sign"], "")
    return text.encode("latin-1")
