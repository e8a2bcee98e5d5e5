"""Reading one file into a document, and telling whether it has changed since."""

import hashlib
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from lorewell.core.errors import InputError
from lorewell.core.settings import MB, Settings
from lorewell.core.types import Mirror
from lorewell.sources import decoding, exclusions
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import path_of, printable

if TYPE_CHECKING:
    from lorewell.sources.document import Document

_LARGEST_COMPARED = 2 * MB


def read(file: Found, settings: Settings) -> "tuple[Document, str] | Skip":
    """The document, and the digest of its bytes."""
    from lorewell.sources import reading
    from lorewell.sources.document import Original

    try:
        with file.path.open("rb") as stream:
            raw = stream.read(decoding.SAMPLE)
            if not reading.is_readable(file.path.name, raw):
                return Skip(file.path, exclusions.BINARY)
            settings.enforce("max_file_mb", file.size / MB, "it")
            raw += stream.read(file.size + MB)  # it may have grown, and may still be growing
        return reading.read(Original(raw, printable(file.path.name), settings)), _digest(raw)
    except OSError as error:
        return Skip.unreadable(file.path, error)
    except InputError as error:
        return Skip.because(file.path, str(error))


def unchanged_bytes(mirror: Mirror, settings: Settings) -> bytes | None:
    """The file, if it is still what was indexed."""
    with suppress(OSError):
        file = Found.at(path_of(mirror.uri))
        if file.size <= settings.max_file_mb * MB and _digest(data := file.path.read_bytes()) == mirror.digest:
            return data
    return None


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
