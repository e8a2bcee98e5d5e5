"""Opening compressed files, within the limit on what they unpack to."""

import gzip
import io
import re
from zipfile import BadZipFile, ZipFile

from lorewell.core.settings import MB
from lorewell.sources.document import Original, UnreadableError

GZIP_SIGNATURE = b"\x1f\x8b"
ZIP_SIGNATURE = b"PK"
OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""How old Office files start, and new ones that have a password."""

_ENCRYPTED_FLAG = 1


def gunzip(original: Original) -> bytes:
    """Unpack a gzip file, stopping as soon as it is over the limit."""
    most_bytes = int(original.settings.max_unpacked_mb * MB)
    with gzip.open(io.BytesIO(original.data)) as stream:
        data = stream.read(most_bytes + 1)
    original.settings.enforce("max_unpacked_mb", len(data) / MB, "unpacked, it")
    return data


def open_zip(original: Original, wanted: re.Pattern[str] | None = None) -> ZipFile:
    """Open a zip file, refusing one that has a password or would unpack to more than the limit.

    If only some entries will be read, `wanted` matches their names, and the others are not checked.
    zipfile never yields more than an entry declares, so the declared sizes are a true bound.
    """
    refuse_encrypted_office_file(original)
    if original.data.startswith(OLE_SIGNATURE):
        raise UnreadableError(f"it is in an old Office format; open it and save it again as {original.suffix[1:]}")
    try:
        archive = ZipFile(io.BytesIO(original.data))
    except BadZipFile as error:
        expected = original.suffix[1:] or "zip"
        raise UnreadableError(f"it is damaged, or not a valid {expected} file; it may have been cut short") from error
    entries = archive.infolist()
    if wanted is not None:
        entries = [entry for entry in entries if wanted.fullmatch(entry.filename)]
    unpacked_bytes = sum(entry.file_size for entry in entries)
    original.settings.enforce("max_unpacked_mb", unpacked_bytes / MB, "unpacked, it")
    if any(entry.flag_bits & _ENCRYPTED_FLAG for entry in entries):
        raise password_error()
    return archive


def refuse_encrypted_office_file(original: Original) -> None:
    """Raise `UnreadableError` for a Word, Excel or PowerPoint file that has a password."""
    if original.data.startswith(OLE_SIGNATURE) and "EncryptedPackage".encode("utf-16-le") in original.data:
        raise password_error()


def password_error() -> UnreadableError:
    """Return the error for a file of any format that needs a password."""
    return UnreadableError("it is protected by a password; save a copy without one, and add that")
