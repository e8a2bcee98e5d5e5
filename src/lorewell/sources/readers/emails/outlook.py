"""Outlook's .msg: a compound file in which each property of a message is a stream or a field (MS-OXMSG)."""

import io
import struct
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from enum import IntEnum

import compressed_rtf
import olefile

from lorewell.core.errors import InputError
from lorewell.core.unicode_text import decode_as
from lorewell.sources import decoding
from lorewell.sources.document import UnreadableError, as_title
from lorewell.sources.readers.emails import mime, wrapped_html
from lorewell.sources.readers.emails.message_records import DEEPEST_NESTING, AttachedFile, MailMessage, fuller_version
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.text import times

_FIELDS = "__properties_version1.0"
_FIELD = struct.Struct("<HH4xQ")  # a property's type and id, its flags, and its value
# How many bytes come before the fields.
_TOP_HEADER = 32
_EMBEDDED_HEADER = 24
_ENTRY_HEADER = 8
_INTEGER = 0x0003
_SHOWN_BY_HTML_FLAG = 0x4
_FIRST_DAY = datetime(1601, 1, 1, tzinfo=UTC)
_LATEST_TIME = 2 * 10**18  # in tenths of a microsecond; later times stand for "never"
_RECIPIENT_HEADERS = {1: "To", 2: "Cc", 3: "Bcc"}
_SEALED_TYPES = ("pkcs7-mime", "multipart/encrypted")
_SEALED_NAMES = (".rpmsg", "smime.p7m")
_CHARSETS = {20127: "ascii", 20866: "koi8-r", 21866: "koi8-u", 50220: "iso2022-jp", 51932: "euc-jp", 65001: "utf-8"}
_CHARSETS |= {51949: "euc-kr", 54936: "gb18030", 936: "gb18030", 950: "big5"}
_CHARSETS |= {28590 + part: f"iso8859-{part}" for part in range(1, 16)}


class _Property(IntEnum):
    """The ids of the properties that are read (MS-OXPROPS)."""

    MESSAGE_CLASS = 0x001A
    SUBJECT = 0x0037
    SUBMIT_TIME = 0x0039
    AUTHOR_NAME = 0x0042
    START_TIME = 0x0060
    END_TIME = 0x0061
    AUTHOR_ADDRESS = 0x0065
    TRANSPORT_HEADERS = 0x007D
    RECIPIENT_TYPE = 0x0C15
    SENDER_NAME = 0x0C1A
    SENDER_ADDRESS = 0x0C1F
    DISPLAY_BCC = 0x0E02
    DISPLAY_CC = 0x0E03
    DISPLAY_TO = 0x0E04
    DELIVERY_TIME = 0x0E06
    BODY = 0x1000
    RTF_BODY = 0x1009
    HTML_BODY = 0x1013
    MESSAGE_ID = 0x1035
    DISPLAY_NAME = 0x3001
    ADDRESS = 0x3003
    ATTACHED_DATA = 0x3701
    SHORT_FILE_NAME = 0x3704
    FILE_NAME = 0x3707
    ATTACHMENT_FLAGS = 0x3714
    MEDIA_TYPE = 0x370E
    SMTP_ADDRESS = 0x39FE
    INTERNET_CODE_PAGE = 0x3FDE
    MESSAGE_CODE_PAGE = 0x3FFD
    SENDER_SMTP_ADDRESS = 0x5D01
    AUTHOR_SMTP_ADDRESS = 0x5D02


class _PropertySet:
    """The properties of a message, a recipient or an attachment: one folder of the compound file."""

    def __init__(self, file: olefile.OleFileIO, path: list[str], header_size: int, charset: str = "") -> None:
        self._file = file
        self._path = path
        self._numbers = {}
        fields = self._stream(_FIELDS)
        for offset in range(header_size, len(fields) - _FIELD.size + 1, _FIELD.size):
            kind, id, value = _FIELD.unpack_from(fields, offset)
            self._numbers[id] = value & 0xFFFFFFFF if kind == _INTEGER else value
        own_charset = self.charset(_Property.MESSAGE_CODE_PAGE) or self.charset(_Property.INTERNET_CODE_PAGE)
        self._charset = own_charset or charset

    def number(self, id: _Property) -> int:
        return int(self._numbers.get(id, 0))

    def charset(self, id: _Property) -> str:
        code_page = self.number(id)
        return _CHARSETS.get(code_page, f"cp{code_page}") if code_page else ""

    def time(self, id: _Property) -> datetime | None:
        if not 0 < self.number(id) < _LATEST_TIME:
            return None
        return _FIRST_DAY + timedelta(seconds=self.number(id) // 10**7)

    def data(self, id: _Property) -> bytes:
        return self._stream(f"__substg1.0_{id:04X}0102")

    def text(self, id: _Property) -> str:
        """Return a string, which is saved either in UTF-16 or in the message's code page."""
        wide = self._stream(f"__substg1.0_{id:04X}001F")
        if wide:
            return decode_as(wide, "utf-16-le")
        narrow = self._stream(f"__substg1.0_{id:04X}001E").rstrip(b"\0")
        return decoding.decode(narrow, self._charset) if narrow else ""

    def entries(self, prefix: str) -> list["_PropertySet"]:
        """List the recipients or the attachments, whose folders are numbered after a prefix."""
        folder = self._file.root
        for name in self._path:
            folder = folder.kids_dict[name.lower()]
        names = sorted(entry.name for entry in folder.kids if entry.name.startswith(prefix))
        return [_PropertySet(self._file, [*self._path, name], _ENTRY_HEADER, self._charset) for name in names]

    def embedded_message(self) -> "_PropertySet | None":
        path = [*self._path, f"__substg1.0_{_Property.ATTACHED_DATA:04X}000D"]
        if not self._file.exists([*path, _FIELDS]):
            return None
        return _PropertySet(self._file, path, _EMBEDDED_HEADER, self._charset)

    def _stream(self, name: str) -> bytes:
        path = [*self._path, name]
        return bytes(self._file.openstream(path).read()) if self._file.exists(path) else b""


def message_of(data: bytes, read_rtf: Callable[[bytes], str]) -> MailMessage:
    """Read a message. `read_rtf` turns a body that is saved as RTF into Markdown."""
    try:
        with olefile.OleFileIO(io.BytesIO(data)) as file:
            if not any(entry.name.startswith("__substg1.0_") for entry in file.root.kids):
                raise UnreadableError("it is not an Outlook message, or it is cut short")
            message = _message(_PropertySet(file, [], _TOP_HEADER), read_rtf, depth=0)
            if any("incomplete" in str(issue) or "less than declared" in str(issue) for issue in file.parsing_issues):
                message.problems.append("it is damaged or cut short, so some of its text may be missing")
            return message
    except (OSError, struct.error, ValueError, IndexError) as error:
        raise UnreadableError("it is damaged or cut short; save it again from Outlook") from error


def _message(properties: _PropertySet, read_rtf: Callable[[bytes], str], depth: int) -> MailMessage:
    transport = mime.parse(properties.text(_Property.TRANSPORT_HEADERS).lstrip().encode())
    sent = properties.time(_Property.SUBMIT_TIME) or properties.time(_Property.DELIVERY_TIME)
    headers = {"From": _sender(properties), **_recipients(properties)}
    headers["Date"] = mime.header(transport, "Date") or (format_datetime(sent) if sent else "")
    headers["Subject"] = " ".join(properties.text(_Property.SUBJECT).split())
    for name, value in headers.items():
        if not value or (name == "From" and "@" not in value):
            headers[name] = mime.header(transport, name) or value
    message_class = properties.text(_Property.MESSAGE_CLASS).lower()
    if message_class.startswith(("ipm.appointment", "ipm.schedule")):
        for name, id in (("Start", _Property.START_TIME), ("End", _Property.END_TIME)):
            time = properties.time(id)
            headers[name] = format_datetime(time) if time else ""

    message = MailMessage(
        headers=headers,
        sent=times.stamp(sent) if sent else mime.time_sent(transport),
        id=properties.text(_Property.MESSAGE_ID) or mime.header(transport, "Message-ID"),
    )
    attachments = [_attachment(entry, read_rtf, depth) for entry in properties.entries("__attach_version1.0_")]
    for attached in attachments:
        if attached.media_type == "multipart/signed":  # the whole of a signed message, as MIME
            signed = mime.message_of(mime.parse(attached.data), depth)
            return replace(message, body=signed.body, attachments=signed.attachments, problems=signed.problems)
        if attached.media_type.endswith(_SEALED_TYPES) or attached.name.lower().endswith(_SEALED_NAMES):
            message.problems.append(mime.ENCRYPTED)
        else:
            message.attachments.append(attached)
    message.body.append(_body(properties, read_rtf, message.problems))
    return message


def _sender(properties: _PropertySet) -> str:
    """Return whom a message is from: its author, who may have had someone else send it."""
    author_ids = (_Property.AUTHOR_NAME, _Property.AUTHOR_SMTP_ADDRESS, _Property.AUTHOR_ADDRESS)
    sender_ids = (_Property.SENDER_NAME, _Property.SENDER_SMTP_ADDRESS, _Property.SENDER_ADDRESS)
    author = _mailbox(*map(properties.text, author_ids))
    sender = _mailbox(*map(properties.text, sender_ids))
    return sender if sender.startswith(author) else author


def _recipients(properties: _PropertySet) -> dict[str, str]:
    mailboxes: dict[str, list[str]] = {name: [] for name in _RECIPIENT_HEADERS.values()}
    for recipient in properties.entries("__recip_version1.0_"):
        name = _RECIPIENT_HEADERS.get(recipient.number(_Property.RECIPIENT_TYPE) & 0xF, "To")
        texts = map(recipient.text, (_Property.DISPLAY_NAME, _Property.SMTP_ADDRESS, _Property.ADDRESS))
        mailboxes[name].append(_mailbox(*texts))
    displayed = {"To": _Property.DISPLAY_TO, "Cc": _Property.DISPLAY_CC, "Bcc": _Property.DISPLAY_BCC}
    return {name: ", ".join(mailboxes[name]) or properties.text(id).strip() for name, id in displayed.items()}


def _mailbox(name: str, *addresses: str) -> str:
    """Write a name with the first address that is one of the internet. Exchange's own are paths."""
    name = " ".join(name.split()).strip("'")
    address = next((address.strip() for address in addresses if "@" in address), "")
    if name and address and name != address:
        return f"{name} <{address}>"
    return name or address


def _body(properties: _PropertySet, read_rtf: Callable[[bytes], str], problems: list[str]) -> str:
    """Return the body from the versions that were saved, and add to `problems` if the formatted one is unreadable."""
    html = properties.text(_Property.HTML_BODY)
    if properties.data(_Property.HTML_BODY):
        html = decoding.decode(properties.data(_Property.HTML_BODY), properties.charset(_Property.INTERNET_CODE_PAGE))
    packed_rtf = properties.data(_Property.RTF_BODY)
    formatted = ""
    try:
        if html:
            formatted = to_markdown(html)
        elif packed_rtf:
            rtf = _unpacked(packed_rtf)
            formatted = to_markdown(wrapped_html.unwrap(rtf)) if wrapped_html.is_in(rtf) else read_rtf(rtf)
    except InputError as error:
        problems.append(f"its formatted body was not read: {error}")
    return fuller_version(plain=properties.text(_Property.BODY), formatted=formatted)


def _unpacked(packed_rtf: bytes) -> bytes:
    try:
        return bytes(compressed_rtf.decompress(packed_rtf)).rstrip(b"\0")
    except Exception as error:  # the library raises no narrower class
        raise UnreadableError("it is damaged") from error


def _attachment(properties: _PropertySet, read_rtf: Callable[[bytes], str], depth: int) -> AttachedFile:
    names = map(properties.text, (_Property.FILE_NAME, _Property.SHORT_FILE_NAME, _Property.DISPLAY_NAME))
    name = as_title(next(filter(None, names), ""))
    embedded = properties.embedded_message()
    if embedded is not None:
        name = name or as_title(embedded.text(_Property.SUBJECT)) or "message"
        if depth >= DEEPEST_NESTING:
            return AttachedFile(name=name, problem=mime.TOO_DEEP)
        return AttachedFile(name=name, message=_message(embedded, read_rtf, depth + 1))

    name = name or "unnamed"
    data = properties.data(_Property.ATTACHED_DATA)
    if not data:
        return AttachedFile(name=name, problem="it is empty, a link or an embedded object; save it from Outlook")
    media_type = properties.text(_Property.MEDIA_TYPE).lower()
    is_in_body = bool(properties.number(_Property.ATTACHMENT_FLAGS) & _SHOWN_BY_HTML_FLAG)
    return AttachedFile(name=name, data=data, media_type=media_type, is_in_body=is_in_body)
