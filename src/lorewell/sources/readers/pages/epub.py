"""EPUB books: their chapters, in reading order."""

from typing import TYPE_CHECKING
from urllib.parse import unquote

from lorewell.sources import properties, xml_parsing, zip_packages
from lorewell.sources.decoding import decode, is_binary
from lorewell.sources.document import Document, Original, UnreadableError, as_title, join_blocks, without_empty
from lorewell.sources.readers.pages.html import chapter_to_markdown
from lorewell.sources.xml_parsing import MalformedXmlError
from lorewell.sources.zip_packages import ZipPackage
from lorewell.text import formats

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"


def read(original: Original) -> Document:
    """Read a book's chapters as Markdown, with the title, authors and date that its package file gives."""
    files = ZipPackage(original)
    root_file = _xml(files, _CONTAINER).find(".//{*}rootfile[@full-path]")
    if root_file is None:
        raise UnreadableError("it is damaged, or not an EPUB book: it names no package file")
    package_path = _resolved(root_file.attrib["full-path"], "")
    package = _xml(files, package_path)

    chapter_paths, warnings = _chapter_paths(package, package_path)
    _refuse_drm(files, chapter_paths)
    chapters = []
    for path in chapter_paths:
        try:
            chapters.append(_chapter(files, path))
        except UnreadableError as error:
            warnings.append(f"its chapter {path} was not read: {error}")
    content = join_blocks(*chapters)
    if warnings and not content:
        raise UnreadableError(f"it has no chapter that can be read; {warnings[0]}")
    if not content:
        warnings.append("it has no text: its pages are empty, or are pictures")

    dates = _texts_of(package, "date")
    date = dates[0][:10] if dates else ""
    return Document(
        title=properties.real_title(_texts_of(package, "title")) or original.stem,
        content=content,
        content_type=formats.EPUB,
        metadata=without_empty(authors=properties.real_names(_texts_of(package, "creator")), date=date),
        warnings=warnings,
    )


def _text(files: ZipPackage, path: str) -> str:
    """Return a file's text. Raises `UnreadableError` if it is missing or damaged."""
    if path not in files:
        raise UnreadableError("it is missing from the book")
    data = files.data(path)
    if is_binary(data):
        raise UnreadableError("it is not text")
    return decode(data)


def _xml(files: ZipPackage, path: str) -> "Element":
    """Parse a file that describes the book, putting up with mistakes."""
    try:
        return xml_parsing.parse(_text(files, path) if path in files else "", is_lenient=True)
    except MalformedXmlError as error:
        raise UnreadableError(f"it is damaged, or not an EPUB book: {path} is missing or unreadable") from error


def _chapter(files: ZipPackage, path: str) -> str:
    def find_part(address: str) -> str:
        try:
            return _text(files, _resolved(address, path))
        except UnreadableError:  # a chapter can be read without its style sheet
            return ""

    return chapter_to_markdown(_text(files, path), find_part)


def _chapter_paths(package: "Element", package_path: str) -> tuple[list[str], list[str]]:
    """List the chapters' paths in the archive, once each and in reading order, and a warning for each that has none."""
    entries = {entry.get("id"): entry for entry in package.iter("{*}item")}
    paths = []
    warnings = []
    for reference in package.iter("{*}itemref"):
        entry = entries.get(reference.get("idref"))
        if entry is None:
            warnings.append(f"its chapter {reference.get('idref', '')} was not read: it is missing from the book")
            continue
        if not _is_markup(entry):
            entry = entries.get(entry.get("fallback", ""), entry)
        paths.append(_resolved(entry.get("href", ""), package_path))
    return list(dict.fromkeys(paths)), warnings


def _is_markup(entry: "Element") -> bool:
    return entry.get("media-type", "").endswith(("html", "xhtml+xml", "svg+xml"))


def _resolved(address: str, referrer: str) -> str:
    """Return the path in the archive of what one of its files refers to."""
    return zip_packages.resolved(address.partition("#")[0], referrer)


def _refuse_drm(files: ZipPackage, chapter_paths: list[str]) -> None:
    """Raise `UnreadableError` if a chapter is encrypted. A book in which only the fonts are obscured can be read."""
    if _ENCRYPTION not in files:
        return
    for reference in _xml(files, _ENCRYPTION).iter("{*}CipherReference"):
        if unquote(reference.get("URI", "")) in chapter_paths:
            raise UnreadableError("it is protected by DRM")


def _texts_of(package: "Element", name: str) -> list[str]:
    """List the text of each element with this name, in any namespace, on one line each."""
    texts = [as_title(element.text) for element in package.iter("{*}" + name)]
    return [text for text in texts if text]
