"""EPUB books: their chapters, in reading order."""

import posixpath
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from lorewell.sources import archives
from lorewell.sources.decoding import decode
from lorewell.sources.document import Document, Original, UnreadableError, blocks, known, title_of
from lorewell.sources.readers.pages import to_markdown
from lorewell.text import formats

_ENCRYPTION = "META-INF/encryption.xml"


def read(original: Original) -> Document:
    archive = archives.archive(original)
    path = next(_xml(archive, "META-INF/container.xml").iter("{*}rootfile")).attrib["full-path"]
    package = _xml(archive, path)
    places = {
        entry.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(entry.get("href", ""))))
        for entry in package.iter("{*}item")
        if "html" in entry.get("media-type", "")
    }
    chapters = [places[id] for entry in package.iter("{*}itemref") if (id := entry.get("idref")) in places]
    if _ENCRYPTION in archive.namelist():  # which is also there when only the fonts are obscured
        encrypted = {unquote(entry.get("URI", "")) for entry in _xml(archive, _ENCRYPTION).iter("{*}CipherReference")}
        if not encrypted.isdisjoint(chapters):
            raise UnreadableError("it is protected by DRM")
    content = blocks(*(to_markdown(decode(archive.read(name))) for name in dict.fromkeys(chapters)))
    titles, authors, dates = (
        [title_of(entry.text) for entry in package.iter(f"{{*}}{name}")] for name in ("title", "creator", "date")
    )
    about = known(authors=authors, date=dates and dates[0][:10])
    title = next(filter(None, titles), original.stem)
    return Document(title, content, formats.EPUB, metadata=about)


def _xml(archive: ZipFile, name: str) -> etree._Element:
    return etree.fromstring(archive.read(name), etree.XMLParser(resolve_entities=False, recover=True))
