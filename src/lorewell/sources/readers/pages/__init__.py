"""Readers for web pages, and for the books that are made of them."""

from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.pages import epub, html
from lorewell.text import formats

HTML = FileFormat((".html", ".htm", ".xhtml"), html.read, is_text=True, media_types=("application/xhtml+xml",))

FORMATS = (HTML, FileFormat((".epub",), epub.read, media_types=(formats.EPUB,)))
