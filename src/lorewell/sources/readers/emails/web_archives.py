"""MHTML: a web page that a browser or Word saved in one file, in the form of an e-mail."""

from dataclasses import replace
from email.message import Message
from urllib.parse import urljoin

from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.sources.readers.emails import mime
from lorewell.sources.readers.pages import html

_PAGE_TYPES = ("text/html", "application/xhtml+xml")


def read(original: Original) -> Document:
    """Read the saved page, with its frames. Its pictures, scripts and style sheets are not text."""
    archive = mime.parse(mime.bytes_of_file(original))
    if not archive.keys() and "<" in original.text:  # plain HTML under this suffix
        return html.read(original)
    page = _main_part(archive)
    location = mime.header(page, "Content-Location") or mime.header(archive, "Snapshot-Content-Location")
    address = location if location.startswith(("http:", "https:")) else ""

    parts = {}
    for part in archive.walk():
        if part is not page and part.get_content_type() in (*_PAGE_TYPES, "text/css"):
            parts[mime.header(part, "Content-Location")] = part
            parts["cid:" + _content_id(part)] = part

    def find_part(reference: str) -> str:
        try:
            part = parts.get(reference) or parts.get(urljoin(location, reference))
        except ValueError:
            return ""
        return mime.text_of(part) if reference and part is not None else ""

    document = html.read_page(original, mime.text_of(page), address, find_part)
    title = document.title
    if title == original.stem:
        title = as_title(mime.header(archive, "Subject")) or title
    return replace(document, title=title, metadata=document.metadata | without_empty(url=address))


def _main_part(archive: Message) -> Message:
    """Return the page that the archive names as its start, or else its first."""
    pages = [part for part in archive.walk() if part.get_content_type() in _PAGE_TYPES]
    if not pages:
        raise UnreadableError("it is not a saved web page: it has no HTML")
    start = str(archive.get_param("start", "")).strip("<>")
    return next((page for page in pages if start and _content_id(page) == start), pages[0])


def _content_id(part: Message) -> str:
    return mime.header(part, "Content-ID").strip("<>")
