"""E-mail: its headers, its body, and the text of its attachments."""

import email
import email.policy
from collections.abc import Callable
from email.message import EmailMessage, MIMEPart
from email.utils import parsedate_to_datetime
from pathlib import Path

from lorewell.core.errors import InputError
from lorewell.core.settings import MB, Settings
from lorewell.core.unicode_text import unicode_encoding
from lorewell.sources import decoding, exclusions
from lorewell.sources.document import Document, Original, UnreadableError, as_title, join_blocks, without_empty
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.text import formats, times

ReadAttachment = Callable[[Original], Document]


def read(original: Original, read_attachment: ReadAttachment) -> Document:
    """Read an e-mail. `read_attachment` reads each attached file, whatever its format."""
    data = original.data
    if unicode_encoding(data) != "utf-8":
        data = original.text.encode()
    message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
    if not any(name in message for name in ("From", "To", "Subject", "Date")):
        raise UnreadableError("it is not an e-mail: it has no From, To, Subject or Date")

    sent = _time_sent(message)
    headers = {name.lower(): _header(message, name) for name in ("From", "To", "Cc", "Message-ID")}
    return Document(
        title=as_title(_header(message, "Subject")) or original.stem,
        content=_message_text(message, original.settings, read_attachment),
        content_type=formats.EMAIL,
        metadata=without_empty(**headers, date=sent),
        created=sent,
    )


def _time_sent(message: MIMEPart) -> str:
    """Return the time in the header Date, or nothing if it is absent or malformed."""
    try:
        return times.stamp(parsedate_to_datetime(_header(message, "Date")))
    except (ValueError, TypeError, OverflowError):
        return ""


def _message_text(message: MIMEPart, settings: Settings, read_attachment: ReadAttachment) -> str:
    """Return a message's main headers, its body, and a section for each attachment."""
    header_lines = []
    for name in ("From", "To", "Cc", "Date", "Subject"):
        value = _header(message, name)
        if value:
            header_lines.append(f"{name}: {value}")

    blocks = ["\n".join(header_lines), _body(message)]
    for part in message.iter_attachments():
        name = as_title(part.get_filename())
        blocks.append(f"## Attachment: {name or part.get_content_type()}")
        blocks.append(_attachment_text(part, name, settings, read_attachment))
        settings.enforce("max_text_mb", sum(map(len, blocks)) / MB, "its text")
    return join_blocks(*blocks)


def _body(message: MIMEPart) -> str:
    """Return the plain body, or the HTML one as Markdown if the plain one is blank or the HTML has a table's header."""
    plain = _text_of(message.get_body(("plain",)))
    html = _text_of(message.get_body(("html",)))
    if html and (not plain.strip() or "<th" in html.lower()):
        return to_markdown(html)
    return plain


def _attachment_text(part: MIMEPart, name: str, settings: Settings, read_attachment: ReadAttachment) -> str:
    """Return the text of an attachment, or why it was not read. One that is excluded by its name gives nothing."""
    if part.get_content_type() == formats.EMAIL:
        forwarded = part.get_content()
        if isinstance(forwarded, EmailMessage):
            return _message_text(forwarded, settings, read_attachment)
    if part.is_multipart():
        return _message_text(part, settings, read_attachment)
    if exclusions.file_reason(Path(name), named=False):
        return ""

    attached = Original(data=_bytes_of(part), name=name, settings=settings, charset=part.get_content_charset(""))
    try:
        document = read_attachment(attached)
    except InputError as error:
        return f"(Not read: {error})"
    return formats.unmarked(document.content).strip() or "(It has no text.)"


def _header(message: MIMEPart, name: str) -> str:
    """Return the first header with a name, decoded and on one line, or nothing if there is none."""
    for key, value in message.raw_items():
        if key.lower() == name.lower():
            # Mail programs also write headers in raw UTF-8, or in a local encoding.
            text = decoding.decode(value.encode("utf-8", "surrogateescape"))
            # Each is decoded as free text, because the parser for addresses fails on malformed ones.
            header = email.policy.default.header_factory("Subject", text.replace("\n", ""))
            return " ".join(str(header).split())
    return ""


def _text_of(part: MIMEPart | None) -> str:
    """Return a part's content as text, or nothing if there is no such part."""
    if part is None:
        return ""
    return decoding.decode(_bytes_of(part), part.get_content_charset(""))


def _bytes_of(part: MIMEPart) -> bytes:
    """Return a part's content without its transfer encoding. A part that holds other parts gives nothing."""
    payload = part.get_payload(decode=True)
    if isinstance(payload, bytes):
        return payload
    return b""
