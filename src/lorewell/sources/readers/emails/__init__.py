"""Readers for e-mail, for calendars, and for pages that are saved as e-mail.

Python's package for e-mail is slow to import, so their modules load at first use.
"""

import re
from collections.abc import Callable

from lorewell.sources.document import Document, Original
from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.emails import calendars
from lorewell.text import formats

_FIRST_SEPARATOR = re.compile(rb"(?:\xef\xbb\xbf)?\s*From \S+ [^\r\n]*\d:\d\d[^\r\n]*\r?\n[!-9;-~]+:")
_SEPARATOR_WITHIN = 1000  # bytes
_PATCH_SEPARATOR = re.compile(rb"From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001")  # git's, of a file that is code
_HEADER_BLOCK = re.compile(rb"(?:[!-9;-~]+:.*+\n(?:[ \t]++\S.*+\n)*+)++(?=\r?\n)")
_SENDER = re.compile(rb"^From:.*@", re.MULTILINE | re.IGNORECASE)
_MAIL_PROGRAMS_HEADER = re.compile(rb"^(?:MIME-Version|Message-ID|Received):", re.MULTILINE | re.IGNORECASE)
_HEADERS_WITHIN = 50_000  # bytes


def is_mailbox(data: bytes) -> bool:
    """Tell by its first bytes whether a file is a mailbox. Thunderbird and Apple Mail give theirs no suffix."""
    return _FIRST_SEPARATOR.match(data[:_SEPARATOR_WITHIN]) is not None and not _PATCH_SEPARATOR.match(data)


def suffix_by_content(data: bytes) -> str:
    """Return `.mbox` for a mailbox, `.eml` for a message, and nothing for any other file.

    A Maildir names its messages by time and host, and a list's archive is often called `2031-May.txt`.
    """
    if is_mailbox(data):
        return ".mbox"
    headers = _HEADER_BLOCK.match(data[:_HEADERS_WITHIN])
    if headers and _SENDER.search(headers[0]) and _MAIL_PROGRAMS_HEADER.search(headers[0]):
        return ".eml"
    return ""


def file_formats(read_attachment: Callable[[Original], Document]) -> tuple[FileFormat, ...]:
    """Return the formats of e-mail. `read_attachment` reads an attached file, whatever its format."""

    def read_message(original: Original) -> Document:
        from lorewell.sources.readers.emails import single_messages

        return single_messages.read(original, read_attachment)

    def read_outlook_message(original: Original) -> Document:
        from lorewell.sources.readers.emails import single_messages

        return single_messages.read_outlook(original, read_attachment)

    def read_mailbox(original: Original) -> Document:
        from lorewell.sources.readers.emails import mailboxes

        return mailboxes.read(original, read_attachment)

    def read_web_archive(original: Original) -> Document:
        from lorewell.sources.readers.emails import web_archives

        return web_archives.read(original)

    return (
        FileFormat((".eml", ".emlx"), read_message),
        FileFormat((".ics",), calendars.read, is_text=True),
        FileFormat((".msg",), read_outlook_message, media_types=("application/vnd.ms-outlook",)),
        FileFormat((".mbox", ".mbx"), read_mailbox, media_types=(formats.MAILBOX,)),
        FileFormat(
            (".mhtml", ".mht"), read_web_archive, media_types=("multipart/related", "application/x-mimearchive")
        ),
    )
