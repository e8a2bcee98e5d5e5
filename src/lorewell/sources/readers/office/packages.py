"""The zip files of XML parts that Word, PowerPoint and LibreOffice save.

Each part is parsed without its namespaces, so that `w:pPr/w:numPr` is found as `pPr/numPr`. That makes a Strict file
the same as any other, since the two differ in their namespaces.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from lorewell.core.settings import MB
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.sources.readers.office.elements import Element
from lorewell.sources.zip_packages import PartLink, ZipPackage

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
    """An open office file, with the parts that have been parsed and a count of what it repeats."""

    def __init__(self, original: Original, read_other: ReadOther) -> None:
        self.original = original
        self.read_other = read_other
        """Reads a file that is embedded in this one."""
        self.parts = ZipPackage(original)
        self._roots: dict[str, Element] = {}
        self._expanded_bytes = 0

    def xml(self, name: str) -> Element:
        """Return a part's root element, which is an empty one if there is no such part."""
        if name not in self.parts:
            return etree.Element("absent")
        if name not in self._roots:
            self._roots[name] = self._parse(name)
        return self._roots[name]

    def count_use(self, name: str) -> None:
        """Count a part's size each time that it is shown, since a small file may name one part very many times."""
        if name in self.parts:
            self.count_expansion(self.parts.size(name))

    def count_expansion(self, size: int) -> None:
        """Count bytes that are made by repeating something, against the limit on what a file unpacks to."""
        self._expanded_bytes += size
        self.original.settings.enforce("max_unpacked_mb", self._expanded_bytes / MB, "with what it repeats, it")

    def main_part(self) -> "PackagePart | None":
        """Return the part that holds an Office file's body, or its list of slides."""
        for part in PackagePart(self, "").related("officeDocument"):
            return part
        for name in _USUAL_MAIN_PARTS:
            if name in self.parts:
                return PackagePart(self, name)
        return None

    def _parse(self, name: str) -> Element:
        tree = self.parts.xml(name).getroottree()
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
        return self.package.parts.data(self.name)

    def address(self, id: str | None) -> str:
        """Return the address that a link with this id leads to, or nothing."""
        link = self._links.get(id or "")
        return link.address if link else ""

    def follow(self, id: str | None) -> "PackagePart | None":
        """Return the part that has this id, if the package holds it, and count this use of it."""
        link = self._links.get(id or "")
        if link is None or not link.address or link.part not in self.package.parts:
            return None
        self.package.count_use(link.part)
        return PackagePart(self.package, link.part.lower())

    def related(self, kind: str) -> Iterator["PackagePart"]:
        """Yield the parts that are related to this one in some way, such as `notesSlide`."""
        for link in self._links.values():
            if link.kind == kind and link.part in self.package.parts:
                yield PackagePart(self.package, link.part.lower())

    def companion(self, kind: str) -> "PackagePart":
        """Return the one part of a kind, such as `styles`. If no relationship names it, it has its usual name."""
        return PackagePart(self.package, self.package.parts.beside(self.name, kind).lower())

    @cached_property
    def _links(self) -> dict[str, PartLink]:
        return self.package.parts.links(self.name)
