"""The limits on what lies inside one message: how deep it goes, and how much it unpacks to in all."""

import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from zipfile import BadZipFile, ZipFile

from lorewell.core.settings import MB
from lorewell.sources import archives
from lorewell.sources.document import Original, UnreadableError
from lorewell.sources.readers.emails import mime
from lorewell.sources.readers.emails.message_records import DEEPEST_NESTING


@dataclass(kw_only=True)
class _Nesting:
    """How far the reading of the outermost message has come."""

    depth: int = 0
    unpacked_bytes: int = 0


# An attached message may come back by way of the table of formats, which passes nothing on.
_NESTING: ContextVar[_Nesting | None] = ContextVar("mail_nesting", default=None)


@contextmanager
def one_level_down() -> Iterator[None]:
    """Count one more level while a message or an archive is read, and refuse one that lies too deep."""
    nesting = _NESTING.get() or _Nesting()
    if nesting.depth > DEEPEST_NESTING:
        raise UnreadableError(mime.TOO_DEEP)
    token = _NESTING.set(nesting)
    nesting.depth += 1
    try:
        yield
    finally:
        nesting.depth -= 1
        _NESTING.reset(token)


def count_unpacking(attachment: Original) -> None:
    """Add what an attachment unpacks to, to its message's total. Raises `LimitError` if that is then too much."""
    nesting = _NESTING.get() or _Nesting()
    total = nesting.unpacked_bytes + _unpacked_size(attachment)
    attachment.settings.enforce("max_unpacked_mb", total / MB, "unpacked with the attachments before it, it")
    nesting.unpacked_bytes = total


def _unpacked_size(attachment: Original) -> int:
    """Return the size of a gzip file's content, or of the entries of a zip file, such as a docx. Others have none."""
    with suppress(BadZipFile, EOFError, OSError, ValueError, NotImplementedError, zlib.error):  # its reader reports it
        if attachment.data.startswith(archives.GZIP_SIGNATURE):
            return len(archives.gunzip(attachment))
        if attachment.data.startswith(archives.ZIP_SIGNATURE):
            return sum(entry.file_size for entry in ZipFile(io.BytesIO(attachment.data)).infolist())
    return 0
