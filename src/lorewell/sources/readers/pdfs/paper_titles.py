"""Finding a paper's title on its first page, by the size of its type. Many papers' properties lack it."""

import ctypes
import math
import re
from contextlib import closing
from itertools import groupby
from statistics import median
from typing import NamedTuple

import pypdfium2
from pypdfium2 import raw

from lorewell.sources.document import as_title
from lorewell.text import formats
from lorewell.text.plain_names import plain

_SIGN_OF_A_PAPER = re.compile(
    r"^\W?(?:abstract|a b s t r a c t)\b|\b10\.\d{4,9}/\S|\barXiv:", re.IGNORECASE | re.MULTILINE
)
_NO_TITLE = re.compile(r"\b(?:journal|proceedings|transactions|open access|et al|doi)\b", re.IGNORECASE)
_KIND_OF_PAPER = re.compile(
    r"(?:(?:research|original|review|regular|full) ){1,2}(?:article|paper|research)", re.IGNORECASE
)
_LINE = re.compile(r"[^\r\n\ufffe]+\ufffe?")  # U+FFFE stands for a hyphen that ends a line
_CHARACTERS_READ = 3000
_LINES_SEARCHED = 25
_LETTERS_MEASURED = 5
_LEAST_ENLARGEMENT = 1.15
_FEWEST_WORDS = 3
_MOST_WORDS = 40


class _SizedLine(NamedTuple):
    """A line of a page."""

    text: str
    size: float
    """In points. It is 0 if the line is not level, as a stamp in the margin is not."""


def title_of_paper(pdf: pypdfium2.PdfDocument, stated: str, first_page: str) -> str:
    """Return the title that a paper's first page shows, unless the page bears out the `stated` one or is no paper's.

    The properties of a paper may have been left from a template or a figure.
    """
    text = formats.own_text(first_page)
    page_letters = _letters(text)
    if not _SIGN_OF_A_PAPER.search(text) or (stated and _is_borne_out(stated, page_letters)):
        return stated
    heading = _largest_heading(_lines_of_first_page(pdf))
    return heading if heading and _letters(heading) in page_letters else stated


def _is_borne_out(title: str, page_letters: str) -> bool:
    """Tell whether a page has a title. A long one is believed anyway, as a formula in it may be spelt otherwise."""
    return _letters(title) in page_letters or len(title.split()) > _FEWEST_WORDS


def _largest_heading(lines: list[_SizedLine]) -> str:
    """Return the first run of lines in the largest type, among those near the top that could be a title."""
    if not lines:
        return ""
    best = ""
    size_to_beat = median(line.size for line in lines) * _LEAST_ENLARGEMENT
    for size, run in groupby(lines[:_LINES_SEARCHED], key=lambda line: line.size):
        texts = [line.text for line in run if not _KIND_OF_PAPER.fullmatch(line.text.strip())]
        text = as_title(" ".join(texts).replace("\ufffe ", "-"))
        if size > size_to_beat and not _NO_TITLE.search(text) and len(text.split()) > 1:
            best = text
            size_to_beat = size
    return best.rstrip("*∗†‡ ") if _FEWEST_WORDS <= len(best.split()) <= _MOST_WORDS else ""


def _lines_of_first_page(pdf: pypdfium2.PdfDocument) -> list[_SizedLine]:
    """List the first lines that have letters."""
    lines = []
    with closing(pdf[0]) as page, closing(page.get_textpage()) as text_page:
        count = min(text_page.count_chars(), _CHARACTERS_READ)
        codes = [raw.FPDFText_GetUnicode(text_page, index) for index in range(count)]
        for line in _LINE.finditer("".join(map(_character, codes))):
            letters = [line.start() + index for index, each in enumerate(line[0]) if each.isalpha()]
            if letters:
                sizes = [_size_at(text_page, index) for index in letters[:: len(letters) // _LETTERS_MEASURED + 1]]
                lines.append(_SizedLine(text=line[0], size=round(median(sizes), 1)))
    return lines


def _character(code: int) -> str:
    """Return the character for one of pdfium's codes. It has 2 for a hyphen at the end of a line."""
    if code == 2:
        return "\ufffe"
    is_character = code < 0xD800 or 0xE000 <= code <= 0x10FFFF
    return chr(code) if is_character else " "


def _size_at(text_page: pypdfium2.PdfTextPage, index: int) -> float:
    """Return the size at which a character is drawn, or 0 if it is turned."""
    matrix = raw.FS_MATRIX()
    if not raw.FPDFText_GetMatrix(text_page, index, ctypes.byref(matrix)) or abs(matrix.b) > abs(matrix.a):
        return 0
    return float(raw.FPDFText_GetFontSize(text_page, index)) * math.hypot(matrix.c, matrix.d)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, plain(text)))
