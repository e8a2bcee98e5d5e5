"""OpenDocument texts and presentations, as LibreOffice saves them."""

from lxml import etree

from lorewell.sources import archives
from lorewell.sources.document import Document, UnreadableError
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.assembly import slides_document, text_document
from lorewell.sources.readers.office.elements import is_false
from lorewell.sources.readers.office.opendocument.content import ContentReader
from lorewell.sources.readers.office.opendocument.pages import read_slide
from lorewell.sources.readers.office.opendocument.styles import OpenStyles
from lorewell.sources.readers.office.packages import Package
from lorewell.sources.readers.office.properties import opendocument_properties
from lorewell.text import formats


def is_opendocument(package: Package) -> bool:
    return "content.xml" in package.parts or "encrypted-package" in package.parts


def body_kind(package: Package) -> str:
    """Return what a file is: `text`, `presentation`, `drawing` or `spreadsheet`."""
    if package.xml("META-INF/manifest.xml").find(".//encryption-data") is not None:
        raise archives.password_error()
    for body in package.xml("content.xml").iterfind("body/*"):
        return str(body.tag)
    return ""


def read(package: Package) -> Document:
    """Read a text as Markdown, or a presentation slide by slide."""
    styles = OpenStyles(package.xml("styles.xml"), package.xml("content.xml"))
    asides = Asides()
    reader = ContentReader(package, styles, asides)
    properties = opendocument_properties(package)
    content = package.xml("content.xml")

    if body_kind(package) in ("presentation", "drawing"):
        slides = [read_slide(page, reader) for page in content.iterfind("body/*/page")]
        return slides_document(
            package.original, slides=slides, asides=asides, properties=properties, content_type=formats.ODP
        )

    text = content.find("body/text")
    if text is None:
        raise UnreadableError("it is an OpenDocument file, but neither a text nor a presentation; save it as a PDF")
    body = reader.blocks(text)
    for master in styles.master_pages.values():
        for margin in master:
            if str(margin.tag).startswith(("header", "footer")) and not is_false(margin.get("display")):
                etree.strip_elements(margin, "page-number", "page-count", with_tail=False)
                asides.add_margin(reader.blocks(margin))
    return text_document(package.original, body=body, asides=asides, properties=properties, content_type=formats.ODT)
