"""Word documents.

The XML is walked here, because python-docx's own view leaves out tracked insertions, content controls and text boxes.
"""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from zipfile import ZipFile

from lorewell.core.addresses import is_web
from lorewell.sources import archives
from lorewell.sources.document import Document, Original, as_title, join_blocks, without_empty
from lorewell.sources.markdown_tables import markdown_table
from lorewell.text import formats

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_VALUE = f"{_WORD}val"
_LINK_ID = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}id"

_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_NOT_SHOWN = {"pPr", "rPr", "del", "moveFrom", "Fallback", "instrText"}
_NOTE_HEADINGS = {"word/footnotes.xml": "Footnotes", "word/endnotes.xml": "Endnotes", "word/comments.xml": "Comments"}
_HEADER_OR_FOOTER = re.compile(r"word/(header|footer)\d*\.xml")
_GAP_IN_LIST = re.compile(r"(?m)^( *- .*)\n\n(?= *- )")
_DEEPEST_HEADING = 6
_DEEPEST_LIST = 8
_WIDEST_CELL = 64  # columns


def read(original: Original) -> Document:
    """Read a document's body as Markdown, followed by its notes, comments, headers and footers."""
    import docx

    archive = archives.open_zip(original)
    document = docx.Document(io.BytesIO(original.data))
    blocks = _body_blocks(document) + _note_blocks(archive) + _margin_blocks(archive)
    content = _GAP_IN_LIST.sub("\\1\n", join_blocks(*blocks))

    properties = document.core_properties
    title = properties.title
    if not title and blocks and blocks[0].startswith("# "):
        title = blocks[0].removeprefix("# ")
    authors = [properties.author] if properties.author else []
    date = properties.created.date() if properties.created else None
    return Document(
        title=as_title(title) or original.stem,
        content=content,
        content_type=formats.DOCX,
        metadata=without_empty(authors=authors, date=date),
    )


def _body_blocks(document: Any) -> list[str]:
    """Return the paragraphs and tables of a python-docx document's body, as Markdown."""
    links = {}
    for id, relationship in document.part.rels.items():
        if relationship.is_external and is_web(relationship.target_ref):
            links[id] = relationship.target_ref
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    return list(_WordConverter(styles=styles, links=links).blocks(document.element.body))


def _note_blocks(archive: ZipFile) -> list[str]:
    """Return the footnotes, endnotes and comments, each kind under its heading."""
    blocks = []
    for name in archive.namelist():
        if name not in _NOTE_HEADINGS:
            continue
        notes = _blocks_of_entry(archive, name)
        if notes:
            blocks.append(f"## {_NOTE_HEADINGS[name]}")
            blocks.extend(notes)
    return blocks


def _margin_blocks(archive: ZipFile) -> list[str]:
    """Return each distinct header and footer once, under a heading. Bare page numbers are left out."""
    texts = []
    for name in archive.namelist():
        if _HEADER_OR_FOOTER.fullmatch(name):
            texts.extend(_blocks_of_entry(archive, name))
    distinct = [text for text in dict.fromkeys(texts) if not text.isdecimal()]
    if not distinct:
        return []
    return ["## Headers and footers", *distinct]


def _blocks_of_entry(archive: ZipFile, name: str) -> list[str]:
    """Return the paragraphs and tables of one XML file in the archive, without styles or links."""
    from docx.oxml.parser import parse_xml

    root = parse_xml(archive.read(name))
    return list(_WordConverter().blocks(root))


@dataclass(frozen=True)
class _WordConverter:
    """Converts Word's XML elements to Markdown."""

    styles: dict[str, str] = field(default_factory=dict)
    """The lower-case name of each style, by its id."""
    links: dict[str, str] = field(default_factory=dict)
    """The web address of each link, by its id."""

    def blocks(self, parent: Any) -> Iterator[str]:
        """Yield each table, and each paragraph that has text, within an element."""
        for element in _outermost(parent, "p", "tbl"):
            if _tag_name(element) == "tbl":
                yield markdown_table(self._cells(row) for row in _outermost(element, "tr"))
                continue
            text = self._text(element).strip()
            if not text:
                continue
            marker = self._marker(element)
            if marker:
                text = marker + " ".join(text.split())
            yield text

    def _cells(self, row: Any) -> Iterator[str]:
        """Yield the text of each column in a table's row. A merged cell is followed by empty ones."""
        for cell in _outermost(row, "tc"):
            yield self._text(cell)
            span = cell.find(f"{_WORD}tcPr/{_WORD}gridSpan")
            if span is not None:
                columns = min(int(span.get(_VALUE)), _WIDEST_CELL)
                yield from [""] * (columns - 1)

    def _text(self, element: Any) -> str:
        """Return the text that an element shows, with its links and the descriptions of its pictures."""
        name = _tag_name(element)
        if name in _NOT_SHOWN:
            return ""
        if name == "t":
            return str(element.text or "")
        if name in _CHARACTERS:
            return _CHARACTERS[name]
        if name == "docPr":
            description = element.get("descr")
            return f"{description} " if description else ""

        text = "".join(self._text(child) for child in element)
        if name == "p":
            return text + "\n"
        if name == "hyperlink":
            url = self.links.get(element.get(_LINK_ID))
            if url:
                return f"[{text}]({url})"
        return text

    def _marker(self, paragraph: Any) -> str:
        """Return the Markdown that starts a heading or an entry of a list, or nothing for a plain paragraph."""
        # A built-in style's stored name is English, whatever Word shows.
        style = self.styles.get(_paragraph_property(paragraph, "pStyle") or "", "")
        heading = re.fullmatch(r"title|heading (\d)", style)
        if heading:
            level = min(int(heading[1] or 1), _DEEPEST_HEADING)
            return "#" * level + " "
        is_numbered = _paragraph_property(paragraph, "numPr", "numId") not in (None, "0")
        if is_numbered or style.startswith(("list bullet", "list number")):
            depth = int(_paragraph_property(paragraph, "numPr", "ilvl") or 0)
            return "  " * min(depth, _DEEPEST_LIST) + "- "
        return ""


def _paragraph_property(paragraph: Any, *names: str) -> str | None:
    """Return the value of the element that these names lead to from a paragraph's properties, if it is there."""
    path = "/".join(_WORD + name for name in ("pPr", *names))
    element = paragraph.find(path)
    if element is None:
        return None
    return str(element.get(_VALUE))


def _tag_name(element: Any) -> str:
    """Return an element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def _outermost(parent: Any, *names: str) -> Iterator[Any]:
    """Yield the outermost elements with these names, whatever wraps them, unless Word does not show them."""
    for child in parent:
        if _tag_name(child) in names:
            yield child
        elif _tag_name(child) not in _NOT_SHOWN:
            yield from _outermost(child, *names)
