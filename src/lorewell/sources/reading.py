"""The table of file formats, and reading bytes with the reader for theirs.

To add a file format, write its module in `readers` and give it a row in `FILE_FORMATS`. If `exclusions.py` refuses
its suffix, take that out there. Another package adds a format with a `Reader` instead, which `reader_plugins` finds.
"""

import mimetypes
import re
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import partial
from typing import Any

from lorewell.core.errors import LorewellError, one_line
from lorewell.core.settings import MB
from lorewell.core.types import MARKDOWN, PLAIN, storable
from lorewell.sources import archives, decoding, exclusions, reader_plugins
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.readers import (
    conversations,
    delimited,
    epub,
    html,
    images,
    markdown,
    notebooks,
    pdf,
    plain_text,
    recordings,
    slides,
    spreadsheets,
    subtitles,
    svg,
    word,
)
from lorewell.text import formats


@dataclass(frozen=True)
class FileFormat:
    """A kind of file, and the function that reads it."""

    suffixes: tuple[str, ...]
    read: Callable[[Original], Document]
    is_text: bool = False
    """Whether its files are text. Such a file may be empty, and is refused if its bytes are binary."""


def _read_mail(original: Original) -> Document:
    """Read an e-mail, whose attachments may be of any format."""
    from lorewell.sources.readers import mail  # Python's e-mail package is slow to import

    return mail.read(original, read_attachment=read)


_PDF = FileFormat((".pdf",), pdf.read)
_HTML = FileFormat((".html", ".htm", ".xhtml"), html.read, is_text=True)
_OTHER_TEXT = FileFormat((), plain_text.read, is_text=True)

FILE_FORMATS = (
    _PDF,
    _HTML,
    FileFormat((".md", ".markdown", ".mdx", ".mdc", ".mdown", ".qmd", ".rmd"), markdown.read, is_text=True),
    FileFormat((".docx", ".dotx", ".docm"), word.read),
    FileFormat((".pptx",), slides.read),
    FileFormat((".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"), spreadsheets.read),
    FileFormat((".csv", ".tsv"), delimited.read, is_text=True),
    FileFormat((".epub",), epub.read),
    FileFormat((".ipynb",), notebooks.read),
    FileFormat((".eml",), _read_mail),
    FileFormat((".srt", ".vtt", ".sbv"), subtitles.read, is_text=True),
    FileFormat((".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif"), images.read),
    FileFormat((".svg",), svg.read, is_text=True),
    FileFormat((".mp3", ".m4a", ".wav", ".ogg", ".oga", ".opus", ".flac", ".mp4", ".webm"), recordings.read),
    FileFormat((".zip",), conversations.read_archive),
)

# Python's own table of media types lacks these, or differs from one system to the next.
_SUFFIX_OF_MEDIA_TYPE = {
    MARKDOWN: ".md",
    formats.DOCX: ".docx",
    formats.PPTX: ".pptx",
    formats.XLSX: ".xlsx",
    formats.EPUB: ".epub",
    formats.SUBTITLES: ".vtt",
    formats.SVG: ".svg",
    "application/xhtml+xml": ".html",
    "image/webp": ".webp",
    "audio/wav": ".wav",
    "audio/ogg": ".ogg",
    "audio/mp4": ".m4a",
    "audio/flac": ".flac",
    "audio/webm": ".webm",
}
_VAGUE_MEDIA_TYPES = ("", PLAIN, "application/octet-stream", "application/zip", "application/json")
_HTML_START = re.compile(rb"(?i)\W*<(!doctype html|html)")


def is_readable(name: str, start: bytes) -> bool:
    """Judge by a file's name and first bytes whether it can be read, so that a large binary file need not be loaded."""
    suffix = "." + name.lower().rpartition(".")[2]
    if suffix == ".gz" or start.startswith(pdf.SIGNATURE) or not decoding.is_binary(start):
        return True
    return _format_with_suffix(suffix) is not None


def read(original: Original) -> Document:
    """Read a source of any format into a document that the store can take.

    Raises `UnreadableError` if it is damaged, binary or a secret, and `LimitError` if it is too large.
    """
    try:
        document: Document = _made_storable(_run_reader(original))
    except (LorewellError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a source ends here: parsers raise anything, and a panic in Rust is no Exception
        expected = f"a valid {original.suffix[1:]} file" if original.suffix else "readable"
        raise UnreadableError(f"it is damaged, or not {expected} ({one_line(error, 100)})") from error
    original.settings.enforce("max_text_mb", len(document.content.encode()) / MB, "its text")
    if exclusions.holds_private_key(document.content):
        raise UnreadableError(f"{exclusions.SECRET}: it holds a private key")
    return document


def _run_reader(original: Original) -> Document:
    """Unpack a source if it is gzipped, and hand it to the reader for its format."""
    if original.suffix == ".gz" and original.data.startswith(archives.GZIP_SIGNATURE):
        original = replace(original, data=archives.gunzip(original), name=original.stem, media_type="")
    file_format = _format_of(original)
    if file_format.is_text and decoding.is_binary(original.data):
        raise UnreadableError(exclusions.BINARY)
    if not file_format.is_text and not original.data:
        raise UnreadableError("it is empty")
    return file_format.read(original)


def _format_of(original: Original) -> FileFormat:
    """Tell a source's format: a PDF by its first bytes, a download by what its server says, and the rest by name."""
    if original.data.startswith(pdf.SIGNATURE):
        return _PDF
    declared = _format_with_media_type(original.media_type)
    if declared:
        return declared
    if original.url and _HTML_START.match(original.data[:200]):
        return _OTHER_TEXT if original.media_type == PLAIN else _HTML
    return _format_with_suffix(original.suffix) or _OTHER_TEXT


def _format_with_media_type(media_type: str) -> FileFormat | None:
    """Return the format that a media type stands for, unless servers give that type to all sorts of files."""
    if media_type in _VAGUE_MEDIA_TYPES:
        return None
    suffix = _SUFFIX_OF_MEDIA_TYPE.get(media_type) or mimetypes.guess_extension(media_type)
    if not suffix:
        return None
    return _format_with_suffix(suffix)


def _format_with_suffix(suffix: str) -> FileFormat | None:
    """Return the built-in format that has a suffix, or else a plugin's."""
    for file_format in FILE_FORMATS:
        if suffix in file_format.suffixes:
            return file_format
    plugin = reader_plugins.by_suffix().get(suffix)
    if plugin is None:
        return None
    return FileFormat(suffixes=(suffix,), read=partial(reader_plugins.read, plugin))


def _made_storable(value: Any) -> Any:
    """Copy a document, or a piece of one, turning each value but an integer into text that the store accepts."""
    if type(value) is str:  # as most are
        return storable(value)
    if is_dataclass(value) and not isinstance(value, type):
        changes = {field.name: _made_storable(getattr(value, field.name)) for field in fields(value)}
        return replace(value, **changes)
    if isinstance(value, dict):
        return {storable(key): _made_storable(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_made_storable(inner) for inner in value]
    if isinstance(value, int):
        return value
    return storable(str(value))
