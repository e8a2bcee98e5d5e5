"""The table of file formats, and reading bytes with the reader for theirs.

`readers` says how to add a format. If `exclusions.py` refuses its suffix, take that out there. Another package adds a
format with a `Reader` instead, which `reader_plugins` finds.
"""

import mimetypes
import re
from dataclasses import fields, is_dataclass, replace
from functools import cache, partial
from typing import Any

from lorewell.bibliography.records import LibraryReference
from lorewell.core.errors import LorewellError
from lorewell.core.settings import MB
from lorewell.core.types import PLAIN, storable
from lorewell.sources import archives, decoding, exclusions, reader_plugins
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers import (
    conversations,
    emails,
    images,
    libraries,
    notebooks,
    notes,
    office,
    pages,
    pdfs,
    plain_text,
    recordings,
    sheets,
    subtitles,
    svg,
)
from lorewell.sources.readers.pdfs import pdf
from lorewell.text import formats

_OTHER_TEXT = FileFormat((), plain_text.read, is_text=True)
_IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".avif")
_RECORDING_SUFFIXES = (".mp3", ".m4a", ".wav", ".ogg", ".oga", ".opus", ".flac", ".mp4", ".webm")
_RECORDING_TYPES = ("audio/wav", "audio/ogg", "audio/mp4", "audio/flac", "audio/webm")
# No plugin reads these. The list never grows, so that a plugin keeps its format when Lorewell learns that too.
_RESERVED_SUFFIXES = {
    *(".md", ".markdown", ".mdx", ".mdc", ".mdown", ".qmd", ".rmd", ".html", ".htm", ".xhtml", ".pdf", ".epub"),
    *(".docx", ".dotx", ".docm", ".pptx", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".tsv"),
    *(".ipynb", ".eml", ".srt", ".vtt", ".sbv", ".svg", ".zip"),
    *_IMAGE_SUFFIXES,
    *_RECORDING_SUFFIXES,
}
_VAGUE_MEDIA_TYPES = ("", PLAIN, "application/octet-stream", "application/zip", "application/json")
_HTML_START = re.compile(rb"(?i)\W*<(!doctype html|html)")


@cache
def file_formats() -> tuple[FileFormat, ...]:
    """Return the built-in formats."""
    return (
        pdfs.PDF,
        *notes.FORMATS,
        *pages.FORMATS,
        *office.file_formats(read_other=read),
        *sheets.FORMATS,
        *libraries.FORMATS,
        *emails.file_formats(read_attachment=read),
        FileFormat((".ipynb",), notebooks.read),
        FileFormat((".srt", ".vtt", ".sbv"), subtitles.read, is_text=True, media_types=(formats.SUBTITLES,)),
        FileFormat(_IMAGE_SUFFIXES, images.read, media_types=("image/webp",)),
        FileFormat((".svg",), svg.read, is_text=True, media_types=(formats.SVG,)),
        FileFormat(_RECORDING_SUFFIXES, recordings.read, media_types=_RECORDING_TYPES),
        FileFormat((".zip",), conversations.read_archive),
    )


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
        raise UnreadableError(f"it is damaged, or not {expected}; if it opens, save it again") from error
    original.settings.enforce("max_text_mb", len(document.content.encode()) / MB, "its text")
    if exclusions.holds_private_key(document.content):
        raise UnreadableError(f"{exclusions.SECRET}: it holds a private key")
    return document


def _run_reader(original: Original) -> Document:
    """Unpack a source if it is gzipped, and hand it to the reader for its format."""
    if original.suffix == ".gz" and original.data.startswith(archives.GZIP_SIGNATURE):
        original = replace(original, data=archives.gunzip(original), name=original.stem, media_type="")
    file_format = _format_of(original)
    if file_format.is_text:  # servers send documents without a suffix, and under all sorts of types
        file_format = _format_with_suffix(office.suffix_by_content(original.data)) or file_format
    if file_format.is_text and decoding.is_binary(original.data):
        raise UnreadableError(exclusions.BINARY)
    if not file_format.is_text and not original.data:
        raise UnreadableError("it is empty")
    document = file_format.read(original)
    warnings = list(dict.fromkeys(document.warnings))
    if file_format.is_text and original.data and not original.encoding.is_sure:
        warnings.append(
            f"it is not UTF-8, and was read as {original.encoding.name}, which is a guess; "
            "if its special characters are wrong, save it as UTF-8, or set legacy_encoding and add it with force"
        )
    if warnings != document.warnings:
        return replace(document, warnings=warnings)
    return document


def _format_of(original: Original) -> FileFormat:
    """Tell a source's format: a PDF or mail by its first bytes, a download by its server's word, the rest by name."""
    if original.data.startswith(pdf.SIGNATURE):
        return pdfs.PDF
    declared = _format_with_media_type(original.media_type)
    if declared:
        return declared
    if original.url and _HTML_START.match(original.data[:200]):
        return _OTHER_TEXT if original.media_type == PLAIN else pages.HTML
    named = _format_with_suffix(original.suffix)
    return named or _format_with_suffix(emails.suffix_by_content(original.data)) or _OTHER_TEXT


def _format_with_media_type(media_type: str) -> FileFormat | None:
    """Return the format that a media type stands for, unless servers give that type to all sorts of files."""
    if media_type in _VAGUE_MEDIA_TYPES:
        return None
    for file_format in file_formats():
        if media_type in file_format.media_types:
            return file_format
    suffix = mimetypes.guess_extension(media_type)
    if not suffix:
        return None
    return _format_with_suffix(suffix)


def _format_with_suffix(suffix: str) -> FileFormat | None:
    """Return a plugin's format for a suffix that is not reserved, or else the built-in one."""
    if not suffix:
        return None
    if suffix not in _RESERVED_SUFFIXES and suffix in reader_plugins.by_suffix():
        return FileFormat(suffixes=(suffix,), read=partial(reader_plugins.read, reader_plugins.by_suffix()[suffix]))
    for file_format in file_formats():
        if suffix in file_format.suffixes:
            return file_format
    return None


def _made_storable(value: Any) -> Any:
    """Copy a document, or a piece of one, turning each value but an integer into text that the store accepts."""
    if type(value) is str:  # as most are
        return storable(value)
    if isinstance(value, LibraryReference):  # its reader saw to that, as walking a large library would take long
        return value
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
