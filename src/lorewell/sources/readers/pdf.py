"""PDFs, page by page."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

import pypdfium2

from lorewell.core.settings import MB
from lorewell.sources import archives
from lorewell.sources.document import Document, Original, UnreadableError, known, title_of
from lorewell.text import formats

if TYPE_CHECKING:
    from PIL.Image import Image

_pdfium = threading.Lock()  # it is not thread-safe
_TAIL = 8192
_PIXELS = 2000  # on the long side of a page drawn for OCR
_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")  # Latin ligatures, and the joined forms of Arabic
_RIGHT_TO_LEFT = re.compile("[\u0591-\u05f4\u0610-\u065f\u066e-\u06ef]+")
_LINE_END_HYPHEN = re.compile("[\ufffe\x02]\n?(.?)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\uffff]")
_NO_TITLE = re.compile(
    r"untitled\b.*|microsoft \w+ - .*|.*\.(pdf|docx?|dvi|tex|indd|qxd|ps)|document\d*|", re.IGNORECASE
)


def read(original: Original) -> Document:
    if b"%PDF-" not in original.data[:1024]:
        raise UnreadableError("it is not a PDF, despite its name")
    # pdfium would repair a file that was cut short, and give only some of its pages.
    if b"%%EOF" not in original.data.rstrip(b"\0 \r\n")[-_TAIL:]:
        raise UnreadableError("it is cut short; copy or download it again")
    pages, size = {}, 0
    with _opened(original.data) as pdf:
        info = pdf.get_metadata_dict()
        for index in range(len(pdf)):
            with closing(pdf[index]) as page, closing(page.get_textpage()) as characters:
                pages[f"Page {index + 1}"] = text = _cleaned(_text(characters))
            original.settings.enforce("max_text_mb", (size := size + len(text)) / MB, "its text")
    title = title_of(info.get("Title"))
    authors = [
        title_of(name) for name in re.split(r";|\band\b|&|,(?=\s*\S+ \S)", info.get("Author", "")) if name.strip(" ,")
    ]
    authors = [name.strip(" ,") for name in authors]
    date = re.match(r"(?:D:)?(\d{4})(\d\d)(\d\d)", info.get("CreationDate", ""))
    about = known(pages=len(pages), authors=authors, date=date and "-".join(date.groups()), subject=info.get("Subject"))
    title = original.stem if _NO_TITLE.fullmatch(title) else title
    return Document(title, formats.divided(pages), formats.PDF, metadata=about)


def drawn(data: bytes, number: int) -> "Image":
    """A page, counted from 1, as an image."""
    with (
        _opened(data) as pdf,
        closing(pdf[number - 1]) as page,
        closing(page.render(scale=_PIXELS / max(*page.get_size(), 1))) as bitmap,
    ):
        image: Image = bitmap.to_pil().convert("RGB")
    return image


@contextmanager
def _opened(data: bytes) -> Iterator[pypdfium2.PdfDocument]:
    with _pdfium:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise archives.locked() from error
            raise
        with closing(pdf):
            yield pdf


def _text(characters: pypdfium2.PdfTextPage) -> str:
    """pdfium turns right-to-left text round, and with it the letters of a glyph that has several, such as lam-alef."""
    text: str = characters.get_text_range()
    if not _RIGHT_TO_LEFT.search(text):
        return text
    pieces = []
    for _, indexes in groupby(range(characters.count_chars()), characters.get_charbox):
        glyph = "".join(chr(pypdfium2.raw.FPDFText_GetUnicode(characters, index)) for index in indexes)
        pieces.append(_RIGHT_TO_LEFT.sub(lambda run: run[0] if run[0] in _spelt_out() else run[0][::-1], glyph))
    return "".join(pieces).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


@cache
def _spelt_out() -> set[str]:
    """The ligatures that Unicode has a character for, which pdfium spells out in the right order."""
    return {unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB1D, 0xFEFD)}


def _cleaned(text: str) -> str:
    # Before a small letter the hyphen only broke a word; otherwise it belongs to a name such as COVID-19.
    text = _LINE_END_HYPHEN.sub(lambda match: "-" * (not match[1].islower()) + match[1], text.replace("\r\n", "\n"))
    text = _CONTROLS.sub("", text)
    return _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text).strip()
