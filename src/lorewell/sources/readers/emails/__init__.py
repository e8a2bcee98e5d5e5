"""Readers for e-mail, and for pages that are saved as such.

Python's package for e-mail is slow to import, so their modules load at first use.
"""

import re
from collections.abc import Callable

from lorewell.sources.document import Document, Original
from lorewell.sources.file_formats import FileFormat
from lorewell.text import formats

_FIRST_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?\s*From \S+ [^\r\n]*\d:\d\d[^\r\n]*\r?\n[!-9;-~]+:")
_SEPARATOR_WITHIN = 1000  # bytes


def is_mailbox(data: bytes) -> bool:
    """Tell by its first bytes whether a file is a mailbox. Thunderbird and Apple Mail give theirs no suffix."""
    return _FIRST_SEPARATOR.match(data[:_SEPARATOR_WITHIN]) is not None


def file_formats(read_attachment: Callable[[Original], Document]) -> tuple[FileFormat, ...]:
    """Return the formats of e-mail. `read_attachment` reads an attached file, whatever its format."""

    def read_message(original: Original) -> Document:
        from lorewell.sources.readers.emails import mail

        return mail.read(original, read_attachment)

    def read_outlook_message(original: Original) -> Document:
        from lorewell.sources.readers.emails import mail

        return mail.read_outlook(original, read_attachment)

    def read_mailbox(original: Original) -> Document:
        from lorewell.sources.readers.emails import mailboxes

        return mailboxes.read(original, read_attachment)

    def read_web_archive(original: Original) -> Document:
        from lorewell.sources.readers.emails import web_archives

        return web_archives.read(original)

    return (
        FileFormat((".eml", ".emlx"), read_message),
        FileFormat((".msg",), read_outlook_message, media_types=("application/vnd.ms-outlook",)),
        FileFormat((".mbox", ".mbx"), read_mailbox, media_types=(formats.MAILBOX,)),
        FileFormat(
            (".mhtml", ".mht"), read_web_archive, media_types=("multipart/related", "application/x-mimearchive")
        ),
    )
