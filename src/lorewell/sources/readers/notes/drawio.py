"""Diagrams of draw.io, whose pages are XML, plain or compressed."""

import base64
import zlib
from typing import TYPE_CHECKING
from urllib.parse import unquote

from lorewell.core.settings import MB, Settings
from lorewell.sources import saved_values, xml_parsing
from lorewell.sources.document import Document, Original, join_blocks
from lorewell.sources.readers.notes import boards
from lorewell.sources.readers.notes.boards import BoardPage, Card
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.sources.saved_values import number
from lorewell.sources.xml_parsing import MalformedXmlError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_WHAT = "a draw.io diagram"
_WRAPPERS = ("object", "UserObject")  # around a cell that has a link or data of its own


def read(original: Original) -> Document:
    """Read the labels and links of each page's shapes and arrows. A lone page needs no heading."""
    text = original.text
    if not text.strip():
        return boards.document(original.stem)
    root = _parse(text)
    pages = list(root.iter("diagram")) or [root]
    unpacker = _Unpacker(original.settings)
    blocks = []
    for page in pages:
        model = _parse(unpacker.unpack(page.text)) if page.text and page.text.strip() else page
        blocks.append(_page_text(model, name=page.get("name", "") if len(pages) > 1 else ""))
    return boards.document(original.stem, *blocks)


class _Unpacker:
    """Unpacks a file's pages, within one limit for them all."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._size = 0

    def unpack(self, packed: str) -> str:
        """Undo base64, then deflate, then percent escapes."""
        room = int(self._settings.max_unpacked_mb * MB) - self._size
        try:
            data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(base64.b64decode(packed), room + 1)
        except (ValueError, zlib.error) as error:
            raise saved_values.damaged(_WHAT, "a page cannot be unpacked") from error
        self._size += len(data)
        self._settings.enforce("max_unpacked_mb", self._size / MB, "unpacked, it")
        return unquote(data)


def _parse(markup: str) -> "Element":
    """Parse XML. An embedded image makes an attribute longer than is usually allowed."""
    try:
        return xml_parsing.parse(markup, has_long_texts="<!ENTITY" not in markup)
    except MalformedXmlError as error:
        raise saved_values.damaged(_WHAT, str(error)) from error


def _page_text(model: "Element", name: str) -> str:
    """Return the labels of a page's shapes, and then those of its arrows."""
    cells = {_holder(cell).get("id", ""): cell for cell in model.iter("mxCell")}
    sheet = BoardPage(name=name)
    arrows = []
    for cell in model.iter("mxCell"):
        if any(each.get("visible") == "0" for each in _with_containers(cell, cells)):
            continue
        if cell.get("edge") == "1":
            ends = [cells.get(cell.get(end, "no such cell")) for end in ("source", "target")]
            start, end = ["" if each is None else _label(each) for each in ends]
            arrows.append(boards.arrow(start, _label(cell), end))
        else:
            text = join_blocks(_label(cell), boards.link(_holder(cell).get("link", "")))
            sheet.cards.append(_placed(text, cell, cells))
    return join_blocks(sheet.text, *arrows)


def _holder(cell: "Element") -> "Element":
    """Return the element that has a cell's id and label."""
    parent = cell.getparent()
    return parent if parent is not None and parent.tag in _WRAPPERS else cell


def _with_containers(cell: "Element", cells: "dict[str, Element]") -> "list[Element]":
    """List a cell, and then the groups and the layer that it is in."""
    found: list[Element] = []
    current: Element | None = cell
    while current is not None and current not in found:
        found.append(current)
        current = cells.get(current.get("parent", "no such cell"))
    return found


def _placed(text: str, cell: "Element", cells: "dict[str, Element]") -> Card:
    """Make a card at a cell's place. A cell in a container has its position from that."""
    x = 0.0
    y = 0.0
    for each in _with_containers(cell, cells):
        for geometry in each.iterchildren("mxGeometry"):
            x += number(geometry.get("x"))
            y += number(geometry.get("y"))
    return Card(text=text, x=x, y=y)


def _label(cell: "Element") -> str:
    """Return the words that a cell shows, with its placeholders filled in."""
    holder = _holder(cell)
    label = holder.get("label") or holder.get("value") or ""
    if holder.get("placeholders") == "1":
        for name, value in holder.attrib.items():
            label = label.replace(f"%{name!s}%", str(value))
    if "html=1" not in cell.get("style", "") or not label.strip():
        return label
    return to_markdown(label).replace("\n\n", "\n")
