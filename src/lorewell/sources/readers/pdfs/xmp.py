"""A PDF's XMP packet: the newer of the two places where it may say what it is."""

import io
import re
import zlib
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from pypdfium2 import PdfDocument, PdfiumError, raw

from lorewell.sources import xml_parsing
from lorewell.sources.xml_parsing import MalformedXmlError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_LARGEST_PACKET = 5_000_000  # bytes
_ZLIB_STARTS = (b"\x48", b"\x58", b"\x68", b"\x78")
_DC = "{http://purl.org/dc/elements/1.1/}"
_XMP = "{http://ns.adobe.com/xap/1.0/}"
_PDF = "{http://ns.adobe.com/pdf/1.3/}"
_RDF = "{http://www.w3.org/1999/02/22-rdf-syntax-ns#}"
_DOI_PROPERTIES = (
    *(f"{{http://prismstandard.org/namespaces/basic/{version}/}}doi" for version in ("2.0", "2.1", "3.0")),
    "{http://ns.adobe.com/pdfx/1.3/}doi",
    f"{_DC}identifier",
)
_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


@dataclass(frozen=True, kw_only=True)
class XmpPacket:
    """What a packet says. Texts that it has in several languages come with the default one first."""

    titles: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)
    descriptions: list[str] = field(default_factory=list)
    identifiers: list[str] = field(default_factory=list)
    """Those that may be a DOI."""


def read(pdf: PdfDocument) -> XmpPacket:
    """Return what the document's own packet says, and not that of an image in it. A damaged one says nothing."""
    try:
        root = xml_parsing.parse(_packet_bytes(pdf), is_lenient=True)
    except (PdfiumError, zlib.error, MalformedXmlError):
        return XmpPacket()
    descriptions = [child for rdf in root.iter(f"{_RDF}RDF") for child in rdf.iterchildren(f"{_RDF}Description")]
    return XmpPacket(
        titles=_values(descriptions, f"{_DC}title") + _values(descriptions, f"{_PDF}Title"),
        authors=_values(descriptions, f"{_DC}creator"),
        dates=_values(descriptions, f"{_XMP}CreateDate") + _values(descriptions, f"{_DC}date"),
        descriptions=_values(descriptions, f"{_DC}description"),
        identifiers=[value for name in _DOI_PROPERTIES for value in _values(descriptions, name)],
    )


def _packet_bytes(pdf: PdfDocument) -> bytes:
    """Return the stream that the catalog names as its metadata.

    pdfium has no call for that. But a copy that it saves is plain to search: decrypted, with only the latest revision
    of each object, and none of them packed inside another.
    """
    copy = io.BytesIO()
    pdf.save(copy, flags=raw.FPDF_REMOVE_SECURITY)
    data = copy.getvalue()
    catalog = _referred_object(data, data[data.rfind(b"trailer") :], b"Root")
    rest = _referred_object(data, catalog, b"Metadata").partition(b"stream\r\n")[2]
    stream = rest.rpartition(b"\r\nendstream")[0]
    if stream.startswith(_ZLIB_STARTS):  # the copy does not name this stream's filter
        return zlib.decompressobj().decompress(stream, _LARGEST_PACKET)
    return stream[:_LARGEST_PACKET]


def _referred_object(data: bytes, dictionary: bytes, key: bytes) -> bytes:
    """Return the object that a dictionary refers to under a key, or nothing."""
    reference = re.search(rb"/%s (\d+) 0 R" % key, dictionary)
    if reference is None:
        return b""
    start = data.find(b"\n%s 0 obj\r\n" % reference[1])
    if start < 0:
        return b""
    return data[start : data.find(b"\r\nendobj\r\n", start)]


def _values(descriptions: list["Element"], name: str) -> list[str]:
    """Return a property's texts, whether it is written as an attribute, as an element or as a list."""
    values = []
    for description in descriptions:
        values.append(description.get(name, ""))
        for element in description.iterchildren(name):
            items = list(element.iter(f"{_RDF}li")) or [element]
            items.sort(key=lambda item: item.get(_LANGUAGE) != "x-default")
            values.extend("".join(item.itertext()) for item in items)
    return [value.strip() for value in values if value.strip()]
