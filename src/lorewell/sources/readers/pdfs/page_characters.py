"""The characters of a PDF's page, and where each is drawn."""

import ctypes
import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from pypdfium2 import PdfTextPage, raw

_LAST_CODE_POINT = 0x10FFFF
_WORD = re.compile(r"[!-~¡-\u052f]+[0-9A-Za-zÀ-\u052f]")  # in scripts that are never written downwards


class PageBox(NamedTuple):
    """A rectangle on a page, in points from its lower left corner."""

    left: float
    bottom: float
    right: float
    top: float

    def overlaps(self, other: "PageBox") -> bool:
        is_level = self.bottom <= other.top and other.bottom <= self.top
        return is_level and self.left <= other.right and other.left <= self.right


@dataclass(frozen=True, kw_only=True)
class Glyph:
    """Where a character is drawn, measured along its line and across it, whichever way the line runs."""

    start: float
    end: float
    baseline: float
    size: float
    angle: float


class PageCharacters:
    """A page's characters, by pdfium's indexes. To ask where one is takes time, so the steps ask about few of them."""

    def __init__(self, text_page: PdfTextPage) -> None:
        self._text_page = text_page
        self._handle = text_page.raw
        self._x = ctypes.c_double()
        self._y = ctypes.c_double()
        count = text_page.count_chars()
        self.text: str = text_page.get_text_range()
        """One character for each index, as pdfium gave it."""
        if len(self.text) != count:  # it has left some out, or joined the halves of one beyond the first 65,536
            codes = [raw.FPDFText_GetUnicode(self._handle, index) for index in range(count)]
            self.text = "".join(chr(code) if code <= _LAST_CODE_POINT else "\0" for code in codes)
        self.written = list(self.text)
        """What to write for each index, which the steps of reading change."""

    def joined(self) -> str:
        """Return what is to be written. The round trip joins the surrogate pairs that pdfium gives as two."""
        return "".join(self.written).encode("utf-16", "surrogatepass").decode("utf-16", "ignore")

    def erase(self, start: int, end: int) -> None:
        self.written[start:end] = [""] * (end - start)

    def is_generated(self, index: int) -> bool:
        """Say whether a space or a line break is pdfium's guess, and not in the file."""
        return self.text[index].isspace() and raw.FPDFText_IsGenerated(self._handle, index) == 1

    def is_unmapped(self, index: int) -> bool:
        """Say whether a character's font does not tell which one it is, so that pdfium gave its number in the font."""
        return bool(raw.FPDFText_HasUnicodeMapError(self._handle, index) == 1)

    def neighbour(self, index: int, step: int) -> int | None:
        """Return the index of the drawn character before or after one, or None at a true space or an end."""
        index += step
        while 0 <= index < len(self.text) and self.is_generated(index):
            index += step
        if 0 <= index < len(self.text) and not self.text[index].isspace():
            return index
        return None

    def uneven_words(self) -> list[range]:
        """Return the indexes of each word that ends higher or lower on the page than it starts, as few do."""
        words = [range(*match.span()) for match in _WORD.finditer(self.text)]
        return [word for word in words if self.origin(word[0])[1] != self.origin(word[-1])[1]]

    def origin(self, index: int) -> tuple[float, float]:
        raw.FPDFText_GetCharOrigin(self._handle, index, self._x, self._y)
        return self._x.value, self._y.value

    def box(self, index: int) -> PageBox:
        """Return the room that a character takes: as wide as its step, and as high as its font."""
        rectangle = raw.FS_RECTF()
        raw.FPDFText_GetLooseCharBox(self._handle, index, rectangle)
        return PageBox(rectangle.left, rectangle.bottom, rectangle.right, rectangle.top)

    def ink_box(self, index: int) -> PageBox:
        return PageBox(*self._text_page.get_charbox(index))

    def glyph(self, index: int) -> Glyph:
        matrix = raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(self._handle, index, matrix)
        angle = math.atan2(matrix.b, matrix.a)
        cos = math.cos(angle)
        sin = math.sin(angle)
        x, y = self.origin(index)
        box = self.box(index)
        return Glyph(
            start=x * cos + y * sin,
            end=max(box.left * cos, box.right * cos) + max(box.bottom * sin, box.top * sin),
            baseline=y * cos - x * sin,
            size=abs(raw.FPDFText_GetFontSize(self._handle, index) * (matrix.d * cos - matrix.c * sin)),
            angle=angle,
        )

    def count_within(self, box: PageBox) -> int:
        """Return about how many characters touch a box, without asking about each."""
        return int(raw.FPDFText_GetBoundedText(self._handle, box.left, box.top, box.right, box.bottom, None, 0))
