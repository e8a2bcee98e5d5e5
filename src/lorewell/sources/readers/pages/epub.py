"""EPUB books: their chapters, in reading order."""

import posixpath
from typing import TYPE_CHECKING
from urllib.parse import unquote
from zipfile import ZipFile

from lorewell.sources import archives
from lorewell.sources.decoding import decode
from lorewell.sources.document import Document, Original, UnreadableError, as_title, join_blocks, without_empty
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.text import formats

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


def read(original: Original) -> Document:
    """Read a book's chapters as Markdown, with the title, authors and date that its package file gives."""
    archive = archives.open_zip(original)
    root_file = next(_parse_xml(archive, _CONTAINER).iter("{*}rootfile"))
    package_path = root_file.attrib["full-path"]
    package = _parse_xml(archive, package_path)

    chapter_paths = _chapter_paths(package, posixpath.dirname(package_path))
    _refuse_drm(archive, chapter_paths)
    chapters = [to_markdown(decode(archive.read(path))) for path in chapter_paths]

    titles = [title for title in _texts_of(package, "title") if title]
    dates = _texts_of(package, "date")
    date = dates[0][:10] if dates else ""
    return Document(
        title=titles[0] if titles else original.stem,
        content=join_blocks(*chapters),
        content_type=formats.EPUB,
        metadata=without_empty(authors=_texts_of(package, "creator"), date=date),
    )


def _chapter_paths(package: "Element", folder: str) -> list[str]:
    """List the chapters' paths in the archive, once each and in reading order. `folder` holds the package file."""
    paths_by_id = {}
    for entry in package.iter("{*}item"):
        if "html" in entry.get("media-type", ""):
            path = posixpath.join(folder, unquote(entry.get("href", "")))
            paths_by_id[entry.get("id")] = posixpath.normpath(path)
    paths = []
    for reference in package.iter("{*}itemref"):
        id = reference.get("idref")
        if id in paths_by_id:
            paths.append(paths_by_id[id])
    return list(dict.fromkeys(paths))


def _refuse_drm(archive: ZipFile, chapter_paths: list[str]) -> None:
    """Raise `UnreadableError` if a chapter is encrypted. A book in which only the fonts are obscured can be read."""
    if _ENCRYPTION not in archive.namelist():
        return
    for reference in _parse_xml(archive, _ENCRYPTION).iter("{*}CipherReference"):
        if unquote(reference.get("URI", "")) in chapter_paths:
            raise UnreadableError("it is protected by DRM")


def _texts_of(package: "Element", name: str) -> list[str]:
    """List the text of each element with this name, in any namespace, on one line each."""
    return [as_title(element.text) for element in package.iter("{*}" + name)]


def _parse_xml(archive: ZipFile, path: str) -> "Element":
    """Parse an XML file in the archive, putting up with mistakes and expanding no entities."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, recover=True)
    return etree.fromstring(archive.read(path), parser)
