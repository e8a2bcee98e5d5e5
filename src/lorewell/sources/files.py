"""Reading one file into a document, and telling whether it has changed since."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from lorewell import markdown
from lorewell.config import MB, Settings
from lorewell.errors import InputError
from lorewell.languages import code_type
from lorewell.sources import decoding, exclusions
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import path_of, printable
from lorewell.types import MARKDOWN, PLAIN, Kind, Mirror

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdown", ".qmd", ".rmd")
_LARGEST_COMPARED = 2 * MB


@dataclass(frozen=True)
class Document:
    title: str
    content: str
    content_type: str
    kind: Kind
    digest: str


def read(file: Found, settings: Settings) -> Document | Skip:
    try:
        settings.enforce("max_file_mb", file.size / MB, "it")
        with file.path.open("rb") as stream:
            raw = stream.read(decoding.SAMPLE)
            if decoding.is_binary(raw):
                return Skip(file.path, exclusions.BINARY)
            raw += stream.read(int(settings.max_file_mb * MB))
        text = decoding.decode(raw)
        settings.enforce("max_text_mb", len(text.encode()) / MB, "its text")
    except OSError as error:
        return Skip.unreadable(file.path, error)
    except InputError as error:
        return Skip(file.path, str(error), passing=True)
    if exclusions.holds_private_key(text):
        return Skip(file.path, f"{exclusions.SECRET}: it holds a private key")

    name = Path(printable(file.path.name))
    if name.suffix.lower() in _MARKDOWN_SUFFIXES:
        return Document(_title(text, settings) or name.stem, text, MARKDOWN, "docs", _digest(raw))
    if content_type := code_type(name.name, text):
        return Document(name.name, text, content_type, "code", _digest(raw))
    return Document(name.name, text, PLAIN, "docs", _digest(raw))


def drift(mirror: Mirror) -> Literal["edited", "deleted"] | None:
    """What has happened to a file since it was indexed."""
    try:
        file = Found.at(path_of(mirror.uri))
        if file.signature == mirror.signature:
            return None
        return None if file.size <= _LARGEST_COMPARED and _digest(file.path.read_bytes()) == mirror.digest else "edited"
    except (FileNotFoundError, NotADirectoryError):
        return "deleted"
    except OSError:
        return None


def _digest(raw: bytes) -> str:
    return hashlib.sha256(raw).hexdigest()


def _title(text: str, settings: Settings) -> str:
    """The front matter's title, or the top-level heading that the text opens with."""
    front, body = markdown.split_front_matter(text)
    if front and "title" in front:
        from lorewell.yamltext import load_text

        with suppress(InputError):
            fields = load_text(front, settings, "The front matter")
            if isinstance(fields, dict) and isinstance(title := fields.get("title"), str) and title.strip():
                return " ".join(title.split())[:200]
    first = markdown.headings(body[:4000])[:1]
    return first[0].text if first and first[0].level == 1 else ""
