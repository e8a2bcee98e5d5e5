"""The zip files of XML parts that Word, PowerPoint and LibreOffice save.

Each part is parsed without its namespaces, so that `w:pPr/w:numPr` is found as `pPr/numPr`. That makes a Strict file
the same as any other, since the two differ in their namespaces.
"""

import io
import posixpath
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile

from lxml import etree

from lorewell.core.settings import MB
from lorewell.sources import archives, xml_parsing
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.readers.office.elements import Element
from lorewell.sources.xml_parsing import MalformedXmlError

ReadOther = Callable[[Original], Document]

_USUAL_MAIN_PARTS = ("word/document.xml", "ppt/presentation.xml")

# `r:id` becomes `rid`, because some elements have a plain `id` too. Where a file has the same content twice, for newer
# and for older programs, the newer is kept unless it holds nothing that can be read.
_SIMPLIFY = etree.XSLT(
    etree.XML("""
<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    xmlns:strict="http://purl.oclc.org/ooxml/officeDocument/relationships">
  <template match="*">
    <element name="{local-name()}" namespace=""><apply-templates select="@*|node()"/></element>
  </template>
  <template match="@*"><attribute name="{local-name()}"><value-of select="."/></attribute></template>
  <template match="@r:id|@strict:id"><attribute name="rid"><value-of select="."/></attribute></template>
  <template match="mc:AlternateContent">
    <variable name="readable"
      select="mc:Choice[.//*[local-name()='t' or local-name()='graphicData' or local-name()='numFmt']]"/>
    <apply-templates select="($readable|mc:Fallback|mc:Choice[not(../mc:Fallback)])[1]/*"/>
  </template>
</stylesheet>""")
)


class Package:
    """An open zip file, whose parts are named without regard to case."""

    def __init__(self, original: Original, read_other: ReadOther) -> None:
        self.original = original
        self.read_other = read_other
        """Reads a file that is embedded in this one."""
        self._archive = archives.open_zip(original)
        self._entries = {_plain_name(entry.filename): entry for entry in self._archive.infolist()}
        self._roots: dict[str, Element] = {}
        self._expanded_bytes = 0

    @property
    def names(self) -> list[str]:
        return list(self._entries)

    def has(self, name: str) -> bool:
        return _plain_name(name) in self._entries

    def data(self, name: str) -> bytes:
        """Return a part's bytes."""
        try:
            return self._archive.read(self._entries[_plain_name(name)])
        except (BadZipFile, zlib.error, EOFError) as error:
            raise _damaged_part(name) from error

    def xml(self, name: str) -> Element:
        """Return a part's root element, which is an empty one if there is no such part."""
        if not self.has(name):
            return etree.Element("absent")
        if name not in self._roots:
            self._roots[name] = self._parse(name)
        return self._roots[name]

    def count_use(self, name: str) -> None:
        """Count a part's size each time that it is shown, since a small file may name one part very many times."""
        if self.has(name):
            self.count_expansion(self._entries[_plain_name(name)].file_size)

    def count_expansion(self, size: int) -> None:
        """Count bytes that are made by repeating something, against the limit on what a file unpacks to."""
        self._expanded_bytes += size
        self.original.settings.enforce("max_unpacked_mb", self._expanded_bytes / MB, "with what it repeats, it")

    def main_part(self) -> "PackagePart | None":
        """Return the part that holds an Office file's body, or its list of slides."""
        for part in PackagePart(self, "").related("officeDocument"):
            return part
        for name in _USUAL_MAIN_PARTS:
            if self.has(name):
                return PackagePart(self, name)
        return None

    def _parse(self, name: str) -> Element:
        try:
            tree = xml_parsing.parse(self.data(name)).getroottree()
        except MalformedXmlError as error:
            raise _damaged_part(name) from error
        declarations = tree.docinfo.internalDTD
        if declarations is not None and declarations.entities():
            raise UnreadableError(f"its part {name} declares XML entities, which are not read; save it again")
        return _SIMPLIFY(tree).getroot()


@dataclass(frozen=True)
class PackagePart:
    """A file in an Office package. It names other parts and web pages by the ids of its relationships."""

    package: Package
    name: str

    @property
    def root(self) -> Element:
        return self.package.xml(self.name)

    @property
    def data(self) -> bytes:
        return self.package.data(self.name)

    def address(self, id: str | None) -> str:
        """Return the address that a link with this id leads to, or nothing."""
        relationship = self._relationships.get(id or "")
        if relationship is None:
            return ""
        return relationship.get("Target", "")

    def follow(self, id: str | None) -> "PackagePart | None":
        """Return the part that has this id, if the package holds it, and count this use of it."""
        part = self._target(id)
        if part is not None:
            self.package.count_use(part.name)
        return part

    def _target(self, id: str | None) -> "PackagePart | None":
        target = self.address(id).replace("\\", "/")
        name = _plain_name(posixpath.join(posixpath.dirname(self.name), target))
        if not target or not self.package.has(name):
            return None
        return PackagePart(self.package, name)

    def related(self, kind: str) -> Iterator["PackagePart"]:
        """Yield the parts that are related to this one in some way, such as `notesSlide`."""
        for id, relationship in self._relationships.items():
            if relationship.get("Type", "").endswith(f"/{kind}"):
                part = self._target(id)
                if part is not None:
                    yield part

    def companion(self, kind: str) -> "PackagePart":
        """Return the one part of a kind, such as `styles`. If no relationship names it, it has its usual name."""
        usual_name = posixpath.join(posixpath.dirname(self.name), f"{kind}.xml")
        return next(self.related(kind), PackagePart(self.package, usual_name))

    @cached_property
    def _relationships(self) -> dict[str, Element]:
        folder, name = posixpath.split(self.name)
        root = self.package.xml(posixpath.join(folder, "_rels", f"{name}.rels"))
        return {relationship.get("Id", ""): relationship for relationship in root}


def archive_of(parts: Mapping[str, bytes | str]) -> bytes:
    """Return a zip file that has these parts."""
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _plain_name(name: str) -> str:
    return posixpath.normpath(unquote(name).replace("\\", "/")).lstrip("/").lower()


def _damaged_part(name: str) -> UnreadableError:
    return UnreadableError(f"it is damaged: its part {name} cannot be read; if it opens, save it again")
