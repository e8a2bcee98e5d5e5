"""The zip files of named parts that office programs and books are saved as."""

import io
import posixpath
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import IO, TYPE_CHECKING
from urllib.parse import unquote
from zipfile import BadZipFile, ZipFile, ZipInfo

from lorewell.sources import archives, xml_parsing
from lorewell.sources.document import Original, UnreadableError
from lorewell.sources.xml_parsing import MalformedXmlError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


@dataclass(frozen=True, kw_only=True)
class PartLink:
    """A relationship of a part of an Office file, to another part or to a web page."""

    kind: str
    """The last word of its type, such as `worksheet`."""
    address: str
    """As it is written."""
    part: str
    """The name of the part that the address stands for, if it stands for one."""


class ZipPackage:
    """An open zip file. A part is found in any case and spelling of its name, as the programs that open it find it."""

    def __init__(self, original: Original) -> None:
        self._archive = archives.open_zip(original)
        self._entries = {_folded(entry.filename): entry for entry in self._archive.infolist()}

    def __contains__(self, part: str) -> bool:
        return _folded(part) in self._entries

    @property
    def names(self) -> list[str]:
        """The names of its parts, in lower case."""
        return list(self._entries)

    def size(self, part: str) -> int:
        """Return how many bytes a part unpacks to."""
        return self._entry(part).file_size

    def open(self, part: str) -> IO[bytes]:
        return self._archive.open(self._entry(part))

    def data(self, part: str) -> bytes:
        """Return a part's bytes. Raises `UnreadableError` if it is missing or damaged."""
        try:
            return self._archive.read(self._entry(part))
        except (BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
            raise _damaged_part(part) from error

    def xml(self, part: str) -> "Element":
        """Return a part's root element. Raises `UnreadableError` if it is missing or damaged."""
        try:
            return xml_parsing.parse(self.data(part))
        except MalformedXmlError as error:
            raise _damaged_part(part) from error

    def elements(self, part: str, *names: str) -> Iterator["Element"]:
        """Stream a part's elements that have one of these names, in any namespace. A part that is absent has none."""
        if part in self:
            with self.open(part) as stream:
                yield from xml_parsing.streamed(stream, *names)

    def links(self, part: str) -> dict[str, PartLink]:
        """Return a part's relationships, by their ids. Those of the whole file belong to the part with no name."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        if listing not in self:
            return {}
        links = {}
        for element in self.xml(listing).iter("{*}Relationship"):
            kind = element.get("Type", "").rpartition("/")[2]
            address = element.get("Target", "")
            links[element.get("Id", "")] = PartLink(kind=kind, address=address, part=resolved(address, part))
        return links

    def linked(self, part: str, kind: str) -> list[str]:
        """List the parts of one kind, such as `notesSlide`, that a part is related to and that are there."""
        return [link.part for link in self.links(part).values() if link.kind == kind and link.part in self]

    def beside(self, part: str, kind: str) -> str:
        """Return the name of a part's one companion of a kind, such as `styles`, even if no relationship names it."""
        usual = posixpath.join(posixpath.dirname(part), kind + posixpath.splitext(part)[1])
        return next(iter(self.linked(part, kind)), usual)

    def _entry(self, part: str) -> ZipInfo:
        """Return a part's entry. Of two whose names differ only in case, the one that is named exactly wins."""
        entry = self._archive.NameToInfo.get(part) or self._entries.get(_folded(part))
        if entry is None:
            raise UnreadableError(f"it is damaged: its part {part} is missing; if it opens, save it again")
        return entry


def resolved(address: str, referrer: str) -> str:
    """Return the name of the part that another refers to by an address."""
    path = unquote(address).replace("\\", "/")
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(referrer), path)).lstrip("/")


def archive_of(parts: Mapping[str, bytes | str]) -> bytes:
    """Return a zip file that has these parts."""
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return stream.getvalue()


def _damaged_part(name: str) -> UnreadableError:
    return UnreadableError(f"it is damaged: its part {name} cannot be read; if it opens, save it again")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", resolved(name, "")).casefold()
