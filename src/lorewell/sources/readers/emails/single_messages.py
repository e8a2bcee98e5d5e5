"""One e-mail, saved as .eml, by Apple Mail or by Outlook: its headers, its body, and the text of its attachments."""

import re

from lorewell.sources import archives, decoding, exclusions
from lorewell.sources.document import Document, Original, UnreadableError, as_title, without_empty
from lorewell.sources.readers import plain_text
from lorewell.sources.readers.emails import message_markdown, mime, web_archives
from lorewell.sources.readers.emails.message_markdown import MessageWriter, ReadAttachment
from lorewell.sources.readers.emails.message_records import MailMessage
from lorewell.text import formats

# Apple Mail puts the message's length before it, and a list of its own properties after it.
_APPLE_LENGTH = re.compile(rb"\A\d+ *\r?\n")
_APPLE_PROPERTIES = re.compile(rb"<\?xml[^>]*>\s*(?:<!DOCTYPE plist[^>]*>\s*)?<plist")


def read(original: Original, read_attachment: ReadAttachment) -> Document:
    """Read an e-mail. `read_attachment` reads each attached file, whatever its format."""
    if original.data.startswith(archives.OLE_SIGNATURE):
        return read_outlook(original, read_attachment)
    entity = mime.parse(_without_apple_wrapping(mime.bytes_of_file(original)))
    if original.suffix in (".mhtml", ".mht") or "Snapshot-Content-Location" in entity:  # servers call these mail too
        return web_archives.read(original)
    if not mime.is_mail(entity):
        raise UnreadableError("it is not an e-mail: it has no From, To, Subject or Date")
    return _document(mime.message_of(entity), original, read_attachment)


def read_outlook(original: Original, read_attachment: ReadAttachment) -> Document:
    """Read a .msg file. Other programs give that suffix to MIME, and to text such as a robot's message definitions."""
    if not original.data.startswith(archives.OLE_SIGNATURE):
        if mime.is_mail(mime.parse(mime.bytes_of_file(original))):
            return read(original, read_attachment)
        if decoding.is_binary(original.data):
            raise UnreadableError(f"{exclusions.BINARY}, nor an Outlook message")
        return plain_text.read(original)

    from lorewell.sources.readers.emails import outlook

    def read_rtf(rtf: bytes) -> str:
        return read_attachment(Original(data=rtf, name="body.rtf", settings=original.settings)).content

    return _document(outlook.message_of(original.data, read_rtf), original, read_attachment)


def _without_apple_wrapping(data: bytes) -> bytes:
    length = _APPLE_LENGTH.match(data)
    if length is None:
        return data
    starts = [match.start() for match in _APPLE_PROPERTIES.finditer(data)]
    return data[length.end() : starts[-1] if starts else len(data)]


def _document(message: MailMessage, original: Original, read_attachment: ReadAttachment) -> Document:
    written = MessageWriter(original.settings, read_attachment).write(message)
    fields = {name.lower(): message.headers[name] for name in ("From", "To", "Cc")}
    fields["message-id"] = message.id
    return Document(
        title=as_title(message.headers["Subject"]) or original.stem,
        content=written.text,
        content_type=formats.EMAIL,
        metadata=without_empty(**fields, date=message.sent),
        created=message.sent,
        warnings=message_markdown.shortened(written.warnings),
    )
