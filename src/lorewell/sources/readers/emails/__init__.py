"""Readers for e-mail. Python's package for it is slow to import, so their modules load at first use."""

from collections.abc import Callable

from lorewell.sources.document import Document, Original
from lorewell.sources.file_formats import FileFormat


def file_formats(read_attachment: Callable[[Original], Document]) -> tuple[FileFormat, ...]:
    """Return the formats of e-mail. `read_attachment` reads an attached file, whatever its format."""

    def read_message(original: Original) -> Document:
        from lorewell.sources.readers.emails import mail

        return mail.read(original, read_attachment)

    return (FileFormat((".eml",), read_message),)
