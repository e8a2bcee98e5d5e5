"""The parts of a zipped workbook, and their XML. Tags are matched in any namespace, so Strict files need no more."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING
from urllib.parse import unquote
from zipfile import ZipFile

from lorewell.sources.document import UnreadableError
from lorewell.sources.xml_parsing import streamed

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


@dataclass(frozen=True, kw_only=True)
class PartLink:
    """A part's relationship to another part, or to an address."""

    kind: str
    """The last word of its type, such as `worksheet`."""
    target: str


class WorkbookParts:
    """The parts of an Excel file, by name. Case does not matter, as it does not to Excel."""

    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lstrip("/").lower(): name for name in archive.namelist()}

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._names

    def open(self, part: str) -> IO[bytes]:
        if part not in self:
            raise UnreadableError("it is damaged: a part of the workbook is missing; open it and save it again")
        return self._archive.open(self._names[part.lower()])

    def elements(self, part: str, *names: str) -> Iterator["Element"]:
        """Yield a part's elements that have one of these names. A part that is absent has none."""
        if part in self:
            with self.open(part) as stream:
                yield from streamed(stream, *names)

    def links(self, part: str) -> dict[str, PartLink]:
        """Return a part's relationships, by their ids. Those of the whole file belong to the part with no name."""
        folder, name = posixpath.split(part)
        links = {}
        for element in self.elements(posixpath.join(folder, "_rels", f"{name}.rels"), "Relationship"):
            target = element.get("Target", "")
            if element.get("TargetMode") != "External":
                path = posixpath.join("/", folder, unquote(target).replace("\\", "/"))
                target = posixpath.normpath(path).lstrip("/")
            links[element.get("Id", "")] = PartLink(kind=element.get("Type", "").rpartition("/")[2], target=target)
        return links

    def linked(self, part: str, kind: str) -> list[str]:
        """Return the parts of one kind that a part is related to."""
        return [link.target for link in self.links(part).values() if link.kind == kind]

    def beside(self, workbook: str, kind: str) -> str:
        """Return the name of a workbook's styles or shared strings, even if its relationships leave them out."""
        usual = posixpath.join(posixpath.dirname(workbook), kind + posixpath.splitext(workbook)[1])
        return next(iter(self.linked(workbook, kind)), usual)
