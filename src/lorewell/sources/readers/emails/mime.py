"""MIME: finding a message's headers, its body and its attachments among parts that nest in any way."""

import email
import email.policy
import mimetypes
import quopri
import re
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from email import errors
from email.message import Message
from email.utils import collapse_rfc2231_value, parsedate_to_datetime

from lorewell.core.unicode_text import unicode_encoding
from lorewell.sources import decoding
from lorewell.sources.document import Original, UnreadableError, as_title, join_blocks
from lorewell.sources.readers.emails import plain_bodies
from lorewell.sources.readers.emails.message_records import DEEPEST_NESTING, AttachedFile, MailMessage, fuller_version
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.text import formats, times

ENCRYPTED = "its content is encrypted; save a decrypted copy from the mail program, and add that"
TOO_DEEP = "it lies inside too many other messages or archives; save it by itself, and add that"

_SHOWN_HEADERS = ("From", "To", "Cc", "Bcc", "Date", "Subject")
_MESSAGE_TYPES = (formats.EMAIL, "message/global", "message/news")
_BODY_TYPES = ("text/plain", "text/html", "text/markdown", "text/enriched", "text/rfc822-headers")
# Signatures, and the icon and type that old Macs sent beside a file.
_NOT_CONTENT = re.compile(r"application/((x-)?pkcs7-signature|pgp-signature|applefile)")
# Spaces may be added to a line on its way (RFC 2045), after which Python no longer joins it to the next.
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]+(?=\r?\n)")
_SEALED_TYPES = ("application/pkcs7-mime", "application/x-pkcs7-mime")
_SUFFIXES = {"text/calendar": ".ics", "application/ms-tnef": ".tnef", "text/rtf": ".rtf"}


def bytes_of_file(original: Original) -> bytes:
    """Return a saved message's bytes as they would be sent. An editor may have saved it in UTF-16, or with a mark."""
    data = original.data
    if unicode_encoding(data) != "utf-8":
        data = original.text.encode()
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    return data.replace(b"\r\r\n", b"\r\n").lstrip()


def parse(data: bytes) -> Message:
    """Parse MIME by the older policy, which unlike the newer one never fails on a malformed header."""
    try:
        return email.message_from_bytes(data, policy=email.policy.compat32)
    except RecursionError as error:
        raise UnreadableError("its parts are nested too deeply") from error


def is_mail(entity: Message) -> bool:
    return any(name in entity for name in ("From", "To", "Subject", "Date"))


def message_of(entity: Message, depth: int = 0) -> MailMessage:
    """Sort a message's parts into its body and its attachments. `depth` counts the messages that it lies in."""
    headers = {name: header(entity, name) for name in _SHOWN_HEADERS}
    message = MailMessage(headers=headers, sent=time_sent(entity), id=header(entity, "Message-ID"))
    message.body.extend(_PartSorter(message, depth).texts(entity))
    return message


class _PartSorter:
    """Walks the parts of one message, and adds its attachments and problems to it."""

    def __init__(self, message: MailMessage, depth: int) -> None:
        self._message = message
        self._depth = depth

    def texts(self, part: Message) -> list[str]:
        """Return the texts in a part that belong to the body, and note whatever else it holds."""
        media_type = part.get_content_type()
        if _NOT_CONTENT.fullmatch(media_type):
            return []
        if media_type == "multipart/encrypted" or media_type in _SEALED_TYPES:
            self._message.problems.append(_why_sealed(part))
            return []
        if part.get_content_maintype() == "multipart":
            return self._texts_of_multipart(part)
        if part.is_multipart() and media_type not in _MESSAGE_TYPES:  # a report on delivery, in blocks of fields
            return ["\n".join(f"{name}: {header(block, name)}" for name in block) for block in _children(part)]
        if media_type in _BODY_TYPES and not _file_name(part) and part.get_content_disposition() != "attachment":
            return [self._body_text(part)]
        self._message.attachments.append(self._attachment(part))
        return []

    def _texts_of_multipart(self, part: Message) -> list[str]:
        if not part.is_multipart():
            self._message.problems.append("it is damaged: the boundary between its parts is missing")
            return [plain_bodies.without_encoded_lines(text_of(part))]
        if any(isinstance(defect, errors.CloseBoundaryNotFoundDefect) for defect in part.defects):
            self._message.problems.append("it may be cut short: its last part has no end")

        children = _children(part)
        if part.get_content_subtype() == "related":  # whose style sheets and fonts only dress the page
            children = [child for child in children if not child.get_content_type().startswith(("text/css", "font/"))]
        if part.get_content_subtype() != "alternative":
            return [text for child in children for text in self.texts(child)]

        plain = formatted = ""
        for child in children:
            text = join_blocks(*self.texts(child))
            if any(inner.get_content_type() == "text/html" for inner in child.walk()):
                formatted = text or formatted
            else:
                plain = plain or text
        return [fuller_version(plain=plain, formatted=formatted)]

    def _body_text(self, part: Message) -> str:
        text = text_of(part)
        if part.get_content_type() == "text/html":
            try:
                return to_markdown(text)
            except UnreadableError as error:
                self._message.problems.append(f"its formatted body was not read: {error}")
                return ""
        text, files = plain_bodies.without_uuencoded_files(text)
        self._message.attachments.extend(files)
        if _parameter(part, "format").lower() == "flowed":
            text = plain_bodies.unflowed(text, deletes_space=_parameter(part, "delsp").lower() == "yes")
        return text

    def _attachment(self, part: Message) -> AttachedFile:
        media_type = part.get_content_type()
        name = _file_name(part)
        if media_type not in _MESSAGE_TYPES:
            suffix = _SUFFIXES.get(media_type) or mimetypes.guess_extension(media_type) or ""
            attached = AttachedFile(name=name or f"unnamed{suffix}", media_type=media_type, charset=_charset(part))
            data = bytes_of(part)
            if not data and "X-Apple-Content-Length" in part:
                return replace(attached, problem="Apple Mail keeps it in another file; add that file")
            is_in_body = "Content-ID" in part and part.get_content_disposition() != "attachment"
            return replace(attached, data=data, is_in_body=is_in_body)

        inner = _enclosed(part)
        name = name or as_title(header(inner, "Subject")) or "message"
        if self._depth >= DEEPEST_NESTING:
            return AttachedFile(name=name, problem=TOO_DEEP)
        return AttachedFile(name=name, message=message_of(inner, self._depth + 1))


def _enclosed(part: Message) -> Message:
    """Return the message inside a part. Against the standard, some programs encode it, which the parser ignores."""
    inner = _children(part)[0]
    encoding = header(part, "Content-Transfer-Encoding").lower()
    if encoding == "base64" and not is_mail(inner):
        inner["Content-Transfer-Encoding"] = "base64"
        return parse(bytes_of(inner))
    if encoding == "quoted-printable":
        return parse(quopri.decodestring(inner.as_bytes(policy=inner.policy.clone(max_line_length=None))))
    return inner


def _why_sealed(part: Message) -> str:
    if _parameter(part, "smime-type").lower() == "signed-data":
        return "its content is sealed in a signature (smime.p7m); save a copy without one, and add that"
    return ENCRYPTED


def _children(part: Message) -> list[Message]:
    payload = part.get_payload()
    if not isinstance(payload, list):
        return []
    return [child for child in payload if isinstance(child, Message)]


def time_sent(entity: Message) -> str:
    """Return the time in the header Date, or nothing if it is absent or malformed."""
    date = header(entity, "Date")
    with suppress(ValueError, TypeError, OverflowError):
        return times.stamp(parsedate_to_datetime(date))
    with suppress(ValueError, OverflowError):
        return times.stamp(datetime.fromisoformat(date))
    return ""


def header(entity: Message, name: str) -> str:
    """Return the headers with a name, decoded and on one line, or nothing if there is none."""
    values = [_decoded(str(value)) for key, value in entity.raw_items() if key.lower() == name.lower()]
    if name in ("To", "Cc", "Bcc"):
        return ", ".join(values)
    return values[0] if values else ""


def _decoded(value: str) -> str:
    """Decode a header. Mail programs also write them in raw UTF-8, or in a local encoding."""
    value = decoding.decode(value.encode("utf-8", "surrogateescape"))
    if "=?" in value:
        # Each is decoded as free text, because the parser for addresses fails on malformed ones.
        value = str(email.policy.default.header_factory("Subject", re.sub(r"[\r\n]", "", value)))
    return " ".join(value.split())


def _file_name(part: Message) -> str:
    """Return the name of an attached file, without any folder."""
    decoded_part = Message()
    for name in ("Content-Disposition", "Content-Type"):
        decoded_part[name] = header(part, name)
    name = decoded_part.get_filename("")
    return as_title(re.split(r"[/\\]", name)[-1])


def _parameter(part: Message, name: str) -> str:
    return collapse_rfc2231_value(part.get_param(name, ""))


def _charset(part: Message) -> str:
    return part.get_content_charset("")


def text_of(part: Message) -> str:
    """Return a part's content as text."""
    return decoding.decode(bytes_of(part), _charset(part))


def bytes_of(part: Message) -> bytes:
    """Return a part's content without its transfer encoding. A part that holds other parts gives nothing."""
    encoding = header(part, "Content-Transfer-Encoding").lower()
    if encoding == "quoted-printable" and not part.is_multipart():
        part.replace_header("Content-Transfer-Encoding", "8bit")
        encoded = bytes_of(part)
        part.replace_header("Content-Transfer-Encoding", encoding)
        return quopri.decodestring(_PADDED_SOFT_BREAK.sub(b"=", encoded))
    if encoding:  # the parser does not know the name if a space follows it
        part.replace_header("Content-Transfer-Encoding", encoding)
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""
