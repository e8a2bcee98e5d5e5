"""RTF, which anydoc parses once `preparing` has marked what it would lose."""

import re

import anydoc

from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.readers.office.assembly import text_document
from lorewell.sources.readers.office.properties import FileProperties
from lorewell.sources.readers.office.rtf.converting import ModelConverter
from lorewell.sources.readers.office.rtf.preparing import prepare
from lorewell.sources.readers.office.rtf.syntax import escaped
from lorewell.text import formats

_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_CREATED = re.compile(rb"\\creatim\s*\\yr(\d{4})\s*\\mo(\d\d?)\s*\\dy(\d\d?)")


def read(original: Original) -> Document:
    """Read RTF as Markdown."""
    data = _regular_rtf(original)
    prepared = prepare(data)
    try:
        parsed = anydoc.to_document(prepared.data, "rtf")
    except anydoc.ConvertError as error:
        raise UnreadableError("it is damaged, or too intricate to read as RTF; save it as docx") from error

    converter = ModelConverter(parsed)
    body = converter.body()
    for program in prepared.objects:
        converter.asides.add_object(program)
    converter.asides.has_pictures = prepared.has_pictures
    properties = FileProperties.of(title=converter.title, author=converter.author, created=_created(data))
    if prepared.is_cut_short:
        converter.asides.warnings.append("it ends too early, so some of its text may be missing")
    return text_document(original, body=body, asides=converter.asides, properties=properties, content_type=formats.RTF)


def _regular_rtf(original: Original) -> bytes:
    """Return a file as one group, with escapes for any characters that a script or an editor saved as Unicode.

    Any other file stays bytes: each of its fonts may have a code page of its own, and its pictures may be binary.
    """
    data = original.data
    if not data.isascii() and original.encoding.name.startswith("utf"):
        data = _NOT_ASCII.sub(lambda match: f"{{{escaped(match[0])}}}", original.text).encode("ascii")
    data = data[data.index(b"{") :]
    if data.startswith(b"{\\rtf"):
        return data
    return b"{\\rtf1\\ansi " + data + b"}"  # it had only its paragraphs, as pandoc writes them by default


def _created(data: bytes) -> str:
    match = _CREATED.search(data)
    if match is None:
        return ""
    return f"{int(match[1]):04}-{int(match[2]):02}-{int(match[3]):02}"
