"""PDFs, page by page."""

import re
import threading
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from lorewell.core.settings import MB, Settings
from lorewell.sources import archives
from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.text import formats

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument, PdfTextPage

SIGNATURE = b"%PDF-"

_SIGNATURE_WITHIN = 1024  # bytes from the start
_END_MARK_WITHIN = 8192  # bytes from the end
_DRAWN_PIXELS = 2000  # on the long side of a page drawn for OCR
_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")  # Latin ligatures, and the joined forms of Arabic
_RIGHT_TO_LEFT = re.compile("[\u0591-\u05f4\u0610-\u065f\u066e-\u06ef]+")
_LINE_END_HYPHEN = re.compile("[\ufffe\x02]\n?(?P<next>.?)")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\uffff]")
_BETWEEN_AUTHORS = re.compile(r";|\band\b|&|,(?=\s*\S+ \S)")
_DATE = re.compile(r"(?:D:)?(\d{4})(\d\d)(\d\d)")
_DEFAULT_TITLE = re.compile(
    r"untitled\b.*|microsoft \w+ - .*|.*\.(pdf|docx?|dvi|tex|indd|qxd|ps)|document\d*|", re.IGNORECASE
)

_pdfium_lock = threading.Lock()  # pdfium is not thread-safe


def read(original: Original) -> Document:
    """Read the text of a PDF's pages, and its properties. A scanned page stays blank until OCR reads it."""
    if SIGNATURE not in original.data[:_SIGNATURE_WITHIN]:
        raise UnreadableError("it is not a PDF, despite its name")
    # pdfium would repair a file that was cut short, and give only some of its pages.
    if b"%%EOF" not in original.data.rstrip(b"\0 \r\n")[-_END_MARK_WITHIN:]:
        raise UnreadableError("it is cut short; copy or download it again")
    with _open(original.data) as pdf:
        properties = pdf.get_metadata_dict()
        pages = _page_texts(pdf, original.settings)

    title = as_title(properties.get("Title"))
    if _DEFAULT_TITLE.fullmatch(title):
        title = original.stem
    metadata = without_empty(
        pages=len(pages),
        authors=_author_names(properties.get("Author", "")),
        date=_iso_date(properties.get("CreationDate", "")),
        subject=properties.get("Subject"),
    )
    return Document(title=title, content=formats.divided(pages), content_type=formats.PDF, metadata=metadata)


def drawn(data: bytes, number: int) -> "Image":
    """Return a page, counted from 1, as an image."""
    with _open(data) as pdf, closing(pdf[number - 1]) as page:
        width, height = page.get_size()
        scale = _DRAWN_PIXELS / max(width, height, 1)
        with closing(page.render(scale=scale)) as bitmap:
            image: Image = bitmap.to_pil().convert("RGB")
    return image


@contextmanager
def _open(data: bytes) -> Iterator["PdfDocument"]:
    """Open a PDF, and keep other threads out of pdfium until it is closed."""
    import pypdfium2

    with _pdfium_lock:
        try:
            pdf = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise archives.password_error() from error
            raise
        with closing(pdf):
            yield pdf


def _page_texts(pdf: "PdfDocument", settings: Settings) -> dict[str, str]:
    """Return each page's text under a label such as "Page 1", stopping as soon as the whole is over the limit."""
    pages = {}
    length = 0
    for index in range(len(pdf)):
        with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
            text = _cleaned(_raw_text(text_page))
        pages[f"Page {index + 1}"] = text
        length += len(text)
        settings.enforce("max_text_mb", length / MB, "its text")
    return pages


def _raw_text(text_page: "PdfTextPage") -> str:
    """Return a page's characters in reading order.

    pdfium turns right-to-left text round, and with it the letters of a glyph that has several, such as lam-alef.
    So such a page is read glyph by glyph, a glyph being the characters that share a box, and those are turned back.
    """
    from pypdfium2.raw import FPDFText_GetUnicode

    text: str = text_page.get_text_range()
    if not _RIGHT_TO_LEFT.search(text):
        return text
    glyphs = []
    for _, indexes in groupby(range(text_page.count_chars()), key=text_page.get_charbox):
        glyph = "".join(chr(FPDFText_GetUnicode(text_page, index)) for index in indexes)
        glyphs.append(_RIGHT_TO_LEFT.sub(_in_reading_order, glyph))
    # The round trip joins the surrogate pairs that pdfium gives as two characters.
    return "".join(glyphs).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _in_reading_order(match: re.Match[str]) -> str:
    """Reverse the right-to-left letters of one glyph, unless pdfium already has them in order."""
    letters = match[0]
    if letters in _unicode_ligatures():
        return letters
    return letters[::-1]


@cache
def _unicode_ligatures() -> set[str]:
    """Return the letters of each ligature that Unicode has a character for. pdfium spells these out in order."""
    return {unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB1D, 0xFEFD)}


def _cleaned(text: str) -> str:
    """Join the words that a line's end broke, drop control characters, and spell out ligatures."""
    text = text.replace("\r\n", "\n")
    text = _LINE_END_HYPHEN.sub(_rejoined, text)
    text = _CONTROLS.sub("", text)
    text = _LIGATURES.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return text.strip()


def _rejoined(hyphen: re.Match[str]) -> str:
    """Return what replaces a hyphen at a line's end together with the character after it.

    Before a small letter the hyphen only broke a word. Otherwise it belongs to a name such as COVID-19, and stays.
    """
    if hyphen["next"].islower():
        return hyphen["next"]
    return "-" + hyphen["next"]


def _author_names(authors: str) -> list[str]:
    """Split a PDF's property Author into names. A comma before a single word, as in "Doe, Jane", splits nothing."""
    return [as_title(name).strip(" ,") for name in _BETWEEN_AUTHORS.split(authors) if name.strip(" ,")]


def _iso_date(pdf_date: str) -> str:
    """Turn a PDF's date, such as D:20240131120000, into 2024-01-31. Anything else gives nothing."""
    match = _DATE.match(pdf_date)
    if match is None:
        return ""
    return "-".join(match.groups())
