"""PDFs, page by page. The modules beside this one import pdfium, so it imports them only when it reads."""

import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from lorewell.core.errors import some_of
from lorewell.core.settings import MB, Settings
from lorewell.core.types import Data
from lorewell.sources import archives
from lorewell.sources.document import Document, Highlight, Original, UnreadableError, without_empty
from lorewell.text import formats, page_labels

if TYPE_CHECKING:
    from PIL.Image import Image
    from pypdfium2 import PdfDocument

    from lorewell.sources.readers.pdfs.page_reading import PageReading

SIGNATURE = b"%PDF-"

_SIGNATURE_WITHIN = 1024  # bytes from the start
_END_MARK_WITHIN = 8192  # bytes from the end
_DRAWN_PIXELS = 2000  # on the long side of a page drawn for OCR
_MOST_NAMED = 10
_DOI = re.compile(r"\b10\.\d{4,9}/\S{1,200}")
_LONGEST_LABEL = 40  # characters

_pdfium_lock = threading.Lock()  # pdfium is not thread-safe


def read(original: Original) -> Document:
    """Read the text of a PDF's pages, and its properties. A scanned page stays blank until OCR reads it."""
    from lorewell.sources.readers.pdfs import paper_titles

    if SIGNATURE not in original.data[:_SIGNATURE_WITHIN]:
        raise UnreadableError("it is not a PDF, despite its name")
    # pdfium would repair a file that was cut short, and give only some of its pages.
    if b"%%EOF" not in original.data.rstrip(b"\0 \r\n")[-_END_MARK_WITHIN:]:
        raise UnreadableError("it is cut short; copy or download it again")
    with _open(original.data) as pdf:
        title, about = _title_and_metadata(pdf, original.data)
        pages = _read_pages(pdf, original.settings)
        if pages:
            title = paper_titles.title_of_paper(pdf, title, pages[1].text)
        warnings = [*_page_warnings(pages), *_form_warnings(pdf, pages), *_attachment_warnings(pdf, pages)]
    texts = {f"Page {number}": page.text for number, page in pages.items()}
    illegible = [number for number, page in pages.items() if page.is_garbled]
    return Document(
        title=title or original.stem,
        content=formats.divided(texts),
        content_type=formats.PDF,
        metadata=without_empty(pages=len(pages), illegible_pages=illegible, **about),
        warnings=warnings,
        highlights=_highlights(pages),
    )


def drawn(data: bytes, number: int) -> "Image":
    """Return a page, counted from 1, as an image."""
    from lorewell.sources.readers.pdfs import annotations

    with _open(data) as pdf, closing(pdf[number - 1]) as page:
        annotations.hide_comments_and_fields(page)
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


def _title_and_metadata(pdf: "PdfDocument", data: bytes) -> tuple[str, Data]:
    """Return what a PDF says of itself. Its XMP packet gives what its older list of properties lacks."""
    from lorewell.sources import properties
    from lorewell.sources.readers.pdfs import xmp

    listed = pdf.get_metadata_dict()
    title = properties.real_title([listed["Title"]])
    authors = properties.author_names([listed["Author"]])
    date = properties.iso_date([listed["CreationDate"]])
    packet = xmp.XmpPacket()
    doi = _DOI.search(f"{pdf.get_metadata_value('doi')} {pdf.get_metadata_value('DOI')}")
    may_have_doi = not doi and (b":doi" in data or b"dc:identifier" in data)
    if b"/Metadata" in data and (may_have_doi or not (title and authors and date)):
        packet = xmp.read(pdf)
    doi = doi or _DOI.search(" ".join(packet.identifiers))
    about: Data = {
        "authors": authors or properties.author_names(packet.authors),
        "date": date or properties.iso_date(packet.dates),
        "subject": properties.real_subject([listed["Subject"], *packet.descriptions]),
        "doi": doi[0] if doi else "",
    }
    about[page_labels.PAGE_LABELS] = page_labels.as_runs([_label_of(pdf, index) for index in range(len(pdf))])
    return title or properties.real_title(packet.titles), about


def _label_of(pdf: "PdfDocument", index: int) -> str:
    """Return what a PDF says is printed on a page, on one short line."""
    try:
        label: str = pdf.get_page_label(index)
    except UnicodeDecodeError:
        return ""
    printable = "".join(character for character in " ".join(label.split()) if character.isprintable())
    return printable[:_LONGEST_LABEL]


def _read_pages(pdf: "PdfDocument", settings: Settings) -> dict[int, "PageReading"]:
    """Read each page, by its number from 1, stopping as soon as the whole is over the limit."""
    from lorewell.sources.readers.pdfs import annotations, page_reading

    pages = {}
    length = 0
    with annotations.open_form(pdf) as form:
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as page:
                pages[number] = page_reading.read(page, form)
            length += len(pages[number].text)
            settings.enforce("max_text_mb", length / MB, "its text")
    return pages


def _highlights(pages: dict[int, "PageReading"]) -> list[Highlight]:
    """List the highlights that mark some words, each with its page."""
    found: list[Highlight] = []
    for number, page in pages.items():
        found.extend(replace(highlight, page=number) for highlight in page.highlights if highlight.text)
    return found


def _page_warnings(pages: dict[int, "PageReading"]) -> Iterator[str]:
    garbled = [number for number, page in pages.items() if page.is_garbled]
    if garbled:
        yield f"fonts on {_pages_named(garbled)} do not say which letters they draw, so text there is missing or wrong"
    overflowing = [number for number, page in pages.items() if page.has_text_outside]
    if overflowing:
        yield f"text that lies outside the edges of {_pages_named(overflowing)} is left out"
    layered = [number for number, page in pages.items() if page.has_hidden_layer]
    if layered:
        yield f"text in a hidden layer of {_pages_named(layered)} is left out"
    wordless = [number for number, page in pages.items() if not all(marked.text for marked in page.highlights)]
    if wordless:
        yield f"highlights that lie over no text on {_pages_named(wordless)} are left out, but for their comments"


def _form_warnings(pdf: "PdfDocument", pages: dict[int, "PageReading"]) -> Iterator[str]:
    """Report a form that is only in Adobe's XFA, whose pages are drawn anew each time that it is opened."""
    from pypdfium2 import raw

    kind = pdf.get_formtype()
    has_fields = any(page.has_fields for page in pages.values())
    if kind == raw.FORMTYPE_XFA_FULL or (kind == raw.FORMTYPE_XFA_FOREGROUND and not has_fields):
        yield "its XFA form is not read; print it to a new PDF from Adobe Reader, and add that"


def _attachment_warnings(pdf: "PdfDocument", pages: dict[int, "PageReading"]) -> Iterator[str]:
    """Report the files that are attached to the document or to its pages. A portfolio is little else."""
    names = [pdf.get_attachment(index).get_name() for index in range(pdf.count_attachments())]
    for page in pages.values():
        names.extend(page.attached_files)
    quoted = [f'"{name}"' for name in dict.fromkeys(names)]
    if len(quoted) == 1:
        yield f"its attached file {quoted[0]} is not read; save it from a PDF viewer, and add it"
    elif quoted:
        listed = some_of(quoted, _MOST_NAMED)
        yield f"its attached files {listed} are not read; save them from a PDF viewer, and add them"


def _pages_named(numbers: list[int]) -> str:
    noun = "page" if len(numbers) == 1 else "pages"
    return f"{noun} {some_of([str(number) for number in numbers], _MOST_NAMED)}"
