"""Reading one file into a document, and telling whether it has changed since."""

import hashlib
from typing import TYPE_CHECKING, Literal, NamedTuple

from lorewell.core.errors import InputError
from lorewell.core.settings import MB, Settings
from lorewell.core.types import Mirror
from lorewell.sources import decoding, exclusions
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import path_of, printable

if TYPE_CHECKING:
    from lorewell.sources.document import Document

_LARGEST_COMPARED = 2 * MB

READER_VERSION = 3
"""Raise it when a reader makes another document of the same bytes. The next `add` then reads its files again."""

DIGEST_OF_NOTHING = hashlib.sha256().hexdigest()
"""All empty files have it, so it shows nothing about where one came from."""


class FileContents(NamedTuple):
    """What was read from a file."""

    document: "Document"
    digest: str
    """The SHA-256 of its bytes."""


def read(file: Found, settings: Settings) -> FileContents | Skip:
    """Read a file into a document, or say why it is skipped."""
    # A search imports this module for `drift`, and needs no readers.
    from lorewell.sources import reading
    from lorewell.sources.document import Original

    try:
        with file.path.open("rb") as stream:
            data = stream.read(decoding.SAMPLE)
            if not reading.is_readable(file.path.name, data):
                return Skip(file.path, exclusions.BINARY)
            settings.enforce("max_file_mb", file.size / MB, "it")
            if len(data) == decoding.SAMPLE:
                data += stream.read(file.size + MB)  # it may have grown, and may still be growing
        document = reading.read(Original(data=data, name=printable(file.path.name), settings=settings))
    except OSError as error:
        return Skip.unreadable(file.path, error)
    except InputError as error:
        return Skip.because(file.path, str(error))
    return FileContents(document=document, digest=_digest(data))


def digest_of(file: Found) -> str:
    """Return the SHA-256 of a file's bytes, without making a document of them. It is empty if they cannot be read."""
    try:
        with file.path.open("rb") as stream:
            if file.size <= _LARGEST_COMPARED:  # which spares a buffer that is larger than most files
                return _digest(stream.read(file.size + 1))
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return ""


def unchanged_bytes(mirror: Mirror, settings: Settings) -> bytes | None:
    """Return the bytes of an indexed file, or None if it has changed, has gone or is over the limit on size."""
    try:
        file = Found.at(path_of(mirror.uri))
        if file.size > settings.max_file_mb * MB:
            return None
        data = file.path.read_bytes()
    except OSError:
        return None
    return data if _digest(data) == mirror.digest else None


def drift(mirror: Mirror) -> Literal["edited", "deleted"] | None:
    """Tell what has happened to a file since it was indexed. None means nothing, or that it cannot be looked at.

    A file whose size or times have changed counts as edited, unless it is small enough to compare and is the same.
    """
    try:
        file = Found.at(path_of(mirror.uri))
        if file.signature == mirror.signature:
            return None
        if file.size <= _LARGEST_COMPARED and _digest(file.path.read_bytes()) == mirror.digest:
            return None
    except (FileNotFoundError, NotADirectoryError):
        return "deleted"
    except OSError:
        return None
    return "edited"


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
