"""Choosing the reader for some bytes. Each reader's module, and its library, is imported when it is first needed."""

import json
import mimetypes
import re
from collections.abc import Callable
from dataclasses import is_dataclass, replace
from importlib import import_module
from typing import Any

from lorewell.core.errors import LorewellError, one_line
from lorewell.core.settings import MB
from lorewell.core.types import MARKDOWN, PLAIN, storable
from lorewell.sources import archives, decoding, exclusions
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.text import formats
from lorewell.text.languages import code_type

_READERS = {
    "notes.read": "md markdown mdx mdown qmd rmd",
    "pages.read": "html htm xhtml",
    "pdf.read": "pdf",
    "word.read": "docx dotx docm",
    "slides.read": "pptx",
    "tables.read_workbook": "xlsx xlsm xlsb xls ods",
    "tables.read_delimited": "csv tsv",
    "epub.read": "epub",
    "notebooks.read": "ipynb",
    "mail.read": "eml",
    "subtitles.read": "srt vtt sbv",
    "media.read_image": "png jpg jpeg gif webp bmp tif tiff avif",
    "media.read_recording": "mp3 m4a wav ogg oga opus flac mp4 webm",
    "conversations.read_archive": "zip",
}
_BY_SUFFIX = {f".{suffix}": reader for reader, suffixes in _READERS.items() for suffix in suffixes.split()}
_OF_TEXT = ("notes.read", "pages.read", "tables.read_delimited", "subtitles.read")
# Python's own table of media types lacks these, or differs from one system to the next.
_SUFFIXES = {
    MARKDOWN: ".md",
    formats.DOCX: ".docx",
    formats.PPTX: ".pptx",
    formats.XLSX: ".xlsx",
    formats.EPUB: ".epub",
}
_SUFFIXES |= {"application/xhtml+xml": ".html", "image/webp": ".webp", "audio/wav": ".wav", "audio/ogg": ".ogg"}
_SUFFIXES |= {"audio/mp4": ".m4a", "audio/flac": ".flac", "audio/webm": ".webm", formats.SUBTITLES: ".vtt"}
_VAGUE = ("", PLAIN, "application/octet-stream", "application/zip", "application/json")
_JSON = (".json", ".jsonl", ".ndjson")
_TEMPLATE = re.compile(r"\{%|<%|<\?php")
_QUOTING = re.compile(r"<(script|style|code|pre|textarea)\b.*?(?:</\1>|\Z)", re.DOTALL | re.IGNORECASE)
_ESCAPES = re.compile(r"\\\\|(?:\\u(?!00[0-7])[0-9a-fA-F]{4})+")


def is_readable(name: str, start: bytes) -> bool:
    """Judge by a file's name and first bytes, so that a large binary file need not be read."""
    suffix = "." + name.lower().rpartition(".")[2]
    return suffix in (*_BY_SUFFIX, ".gz") or start.startswith(b"%PDF-") or not decoding.is_binary(start)


def read(original: Original) -> Document:
    """Raises `UnreadableError`, or `LimitError`."""
    try:
        document: Document = _stored(_read(original))
    except (LorewellError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a source ends here: parsers raise anything, and a panic in Rust is no Exception
        kind = f"a valid {original.suffix[1:]} file" if original.suffix else "readable"
        raise UnreadableError(f"it is damaged, or not {kind} ({one_line(error, 100)})") from error
    original.settings.enforce("max_text_mb", len(document.content.encode()) / MB, "its text")
    if exclusions.holds_private_key(document.content):
        raise UnreadableError(f"{exclusions.SECRET}: it holds a private key")
    return document


def _stored(value: Any) -> Any:
    """A document, or a piece of one, in the forms that the store takes."""
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **_stored(vars(value)))
    if isinstance(value, dict):
        return {storable(key): _stored(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [*map(_stored, value)]
    return value if isinstance(value, int) else storable(str(value))


def _read(original: Original) -> Document:
    if original.suffix == ".gz" and original.data.startswith(b"\x1f\x8b"):
        original = replace(original, data=archives.gunzip(original), name=original.stem, media_type="")
    if (reader := _reader(original)) in (None, *_OF_TEXT) and decoding.is_binary(original.data):
        raise UnreadableError(exclusions.BINARY)
    if reader == "pages.read" and not original.url and _TEMPLATE.search(_QUOTING.sub("", text := original.text)):
        return Document(original.name, text, "text/x-html", "code")
    if reader is None:
        return _read_text(original)
    if not original.data and reader not in _OF_TEXT:
        raise UnreadableError("it is empty")
    module, _, name = reader.partition(".")
    function: Callable[[Original], Document] = getattr(import_module(f"lorewell.sources.readers.{module}"), name)
    return function(original)


def _reader(original: Original) -> str | None:
    """A PDF is known by its first bytes, a download by what its server says, and the rest by name."""
    if original.data.startswith(b"%PDF-"):
        return "pdf.read"
    if original.media_type not in _VAGUE:
        said = _SUFFIXES.get(original.media_type) or mimetypes.guess_extension(original.media_type)
        if said in _BY_SUFFIX:
            return _BY_SUFFIX[said]
    if original.url and re.match(rb"(?i)\W*<(!doctype html|html)", original.data[:200]):
        return "pages.read" if original.media_type != PLAIN else None
    return _BY_SUFFIX.get(original.suffix)


def _read_text(original: Original) -> Document:
    text = original.text
    if original.suffix in _JSON or original.media_type == "application/json":
        from lorewell.sources.readers import conversations

        if document := conversations.read(original, text):
            return document
        # Many programs save every accent as an escape, which no search would match. The lines stay as they are.
        return Document(original.name, _ESCAPES.sub(_unescaped, text), "text/x-json", "code")
    if content_type := code_type(original.name, text):
        return Document(original.name, text, content_type, "code")
    return Document(original.name, text, PLAIN)


def _unescaped(match: re.Match[str]) -> str:
    text = match[0] if match[0] == "\\\\" else str(json.loads(f'"{match[0]}"'))
    return text if text.isprintable() else match[0]
