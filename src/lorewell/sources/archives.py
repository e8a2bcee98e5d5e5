"""Opening compressed files, within the limit on what they unpack to."""

import gzip
import io
import re
from zipfile import ZipFile

from lorewell.core.settings import MB
from lorewell.sources.document import Original, UnreadableError

OLE = b"\xd0\xcf\x11\xe0"
"""How old Office files start, and new ones that have a password."""


def gunzip(original: Original) -> bytes:
    with gzip.open(io.BytesIO(original.data)) as stream:
        data = stream.read(int(original.settings.max_unpacked_mb * MB) + 1)
    original.settings.enforce("max_unpacked_mb", len(data) / MB, "unpacked, it")
    return data


def archive(original: Original, wanted: re.Pattern[str] | None = None) -> ZipFile:
    """zipfile never yields more than an entry declares, so the declared sizes are a true bound.

    If only some entries will be read, `wanted` matches their names.
    """
    refuse_encrypted(original)
    if original.data.startswith(OLE):
        raise UnreadableError(f"it is in an old Office format; open it and save it again as {original.suffix[1:]}")
    found = ZipFile(io.BytesIO(original.data))
    entries = [entry for entry in found.infolist() if wanted is None or wanted.fullmatch(entry.filename)]
    original.settings.enforce("max_unpacked_mb", sum(entry.file_size for entry in entries) / MB, "unpacked, it")
    if any(entry.flag_bits & 1 for entry in entries):
        raise locked()
    return found


def refuse_encrypted(original: Original) -> None:
    if original.data.startswith(OLE) and "EncryptedPackage".encode("utf-16-le") in original.data:
        raise locked()


def locked() -> UnreadableError:
    return UnreadableError("it is protected by a password; save a copy without one, and add that")
