"""mbox: many messages in one file, each of which is written under a heading that names it.

Python's `mailbox` needs a path, and starts a message at any sentence that opens with "From", so the file is split here.
"""

import re
from email.message import Message

from lorewell.core.errors import InputError
from lorewell.core.settings import MB
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.sources.readers.emails import message_markdown, mime, sections
from lorewell.sources.readers.emails.message_markdown import MessageWriter, ReadAttachment
from lorewell.sources.readers.emails.message_records import MailMessage
from lorewell.text import formats

# The line before each message. It has a time, or a header follows it; a sentence has neither.
_SEPARATOR = re.compile(
    rb"^From (?:[^\r\n]* (?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? [^\r\n]*\d:\d\d[^\r\n]*\d{4}[^\r\n]{0,20}\r?\n"
    rb"|[^\r\n]*\r?\n(?=(?i:From|To|Date|Subject|Received|Return-Path|Delivered-To|Message-ID|MIME-Version|X-[\w-]+):))",
    re.MULTILINE,
)
_ESCAPED_FROM = re.compile(rb"^>(>*From )", re.MULTILINE)
_DELETED_FLAG = 0x0008  # Thunderbird keeps a deleted message in the file until the folder is compacted
_LONGEST_SUBJECT = 100  # characters in a heading, which must leave room for the sender and the date


def read(original: Original, read_attachment: ReadAttachment) -> Document:
    """Read each message in a mailbox. One that cannot be read is reported, and stops nothing."""
    pieces = [piece for piece in _SEPARATOR.split(mime.bytes_of_file(original)) if piece.strip()]
    writer = MessageWriter(original.settings, read_attachment)
    blocks = []
    warnings = []
    length = 0
    for number, piece in enumerate(pieces, start=1):
        try:
            entity = _parsed(piece)
            if _is_deleted(entity):
                continue
            message = mime.message_of(entity)
            written = writer.write(message)
        except InputError as error:
            warnings.append(f"its message {number} was not read: {error}")
            continue
        blocks.append(join_blocks(f"# {_heading(message)}", sections.below(written.text, level=1)))
        warnings.extend(f"in its message {number}: {warning}" for warning in written.warnings)
        length += len(written.text)
        original.settings.enforce("max_text_mb", length / MB, "its text")

    if not blocks:
        raise UnreadableError("it is not a mailbox in the mbox format, or has no message that can be read")
    return Document(
        title=original.stem,
        content=join_blocks(*blocks),
        content_type=formats.MAILBOX,
        metadata={"messages": len(blocks)},
        warnings=message_markdown.shortened(warnings),
    )


def _parsed(piece: bytes) -> Message:
    entity = mime.parse(_ESCAPED_FROM.sub(rb"\1", piece).lstrip())
    if not mime.is_mail(entity):
        raise UnreadableError("it is damaged: it has no From, To, Subject or Date")
    return entity


def _is_deleted(entity: Message) -> bool:
    status = mime.header(entity, "X-Mozilla-Status")
    return re.fullmatch(r"[0-9a-fA-F]{4}", status) is not None and bool(int(status, 16) & _DELETED_FLAG)


def _heading(message: MailMessage) -> str:
    """Name a message by its subject, sender and day. Markdown would take an address in angle brackets for a tag."""
    subject = message.headers["Subject"][:_LONGEST_SUBJECT] or "No subject"
    sender = re.sub(r'[<>"]', "", message.headers["From"])
    details = ", ".join(filter(None, [sender, message.sent[:10]]))
    return f"{subject} ({details})" if details else subject
