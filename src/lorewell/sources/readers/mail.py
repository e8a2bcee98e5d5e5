"""E-mail: its headers, its body, and the text of its attachments."""

import email
import email.policy
from contextlib import suppress
from email.message import EmailMessage, MIMEPart
from email.utils import parsedate_to_datetime
from pathlib import Path

from lorewell.core.errors import InputError
from lorewell.core.settings import MB
from lorewell.sources import decoding, exclusions, reading
from lorewell.sources.document import Document, Original, UnreadableError, blocks, known, title_of
from lorewell.sources.readers.pages import to_markdown
from lorewell.text import formats, times


def read(original: Original) -> Document:
    data = original.text.encode() if decoding.unicode_form(original.data) else original.data
    message = email.message_from_bytes(data.lstrip(), policy=email.policy.default)
    if not any(name in message for name in ("From", "To", "Subject", "Date")):
        raise UnreadableError("it is not an e-mail: it has no From, To, Subject or Date")
    created = ""
    with suppress(ValueError, TypeError, OverflowError):
        created = times.stamp(parsedate_to_datetime(_header(message, "Date")))
    about = known(**{name.lower(): _header(message, name) for name in ("From", "To", "Cc", "Message-ID")}, date=created)
    title = title_of(_header(message, "Subject")) or original.stem
    return Document(title, _message(message, original), formats.EMAIL, metadata=about, created=created)


def _message(message: MIMEPart, original: Original) -> str:
    shown = {name: _header(message, name) for name in ("From", "To", "Cc", "Date", "Subject")}
    pieces = ["\n".join(f"{name}: {value}" for name, value in shown.items() if value)]
    plain, html = (_text(message.get_body((kind,))) for kind in ("plain", "html"))
    pieces.append(to_markdown(html) if html and (not plain.strip() or "<th" in html.lower()) else plain)
    for part in message.iter_attachments():
        name = title_of(part.get_filename())
        pieces += [f"## Attachment: {name or part.get_content_type()}", _attachment(part, name, original)]
        original.settings.enforce("max_text_mb", sum(map(len, pieces)) / MB, "its text")
    return blocks(*pieces)


def _attachment(part: MIMEPart, name: str, original: Original) -> str:
    if part.get_content_type() == formats.EMAIL and isinstance(inner := part.get_content(), EmailMessage):
        return _message(inner, original)
    if part.is_multipart():
        return _message(part, original)
    if exclusions.file_reason(Path(name), named=False):
        return ""
    try:
        attached = Original(_bytes(part), name, original.settings, charset=part.get_content_charset(""))
        return formats.unmarked(reading.read(attached).content).strip() or "(It has no text.)"
    except InputError as error:
        return f"(Not read: {error})"


def _header(message: MIMEPart, name: str) -> str:
    """Mail programs also write headers in raw UTF-8, or in a local encoding."""
    for key, value in message.raw_items():
        if key.lower() == name.lower():
            text = decoding.decode(value.encode("utf-8", "surrogateescape"))
            # Each is decoded as free text, because the parser for addresses fails on malformed ones.
            text = str(email.policy.default.header_factory("Subject", text.replace("\n", "")))
            return " ".join(text.split())
    return ""


def _text(part: MIMEPart | None) -> str:
    return "" if part is None else decoding.decode(_bytes(part), part.get_content_charset(""))


def _bytes(part: MIMEPart) -> bytes:
    return payload if isinstance(payload := part.get_payload(decode=True), bytes) else b""
