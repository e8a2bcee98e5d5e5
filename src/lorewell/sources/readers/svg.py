"""SVG drawings. Their markup is not text, so only the words that they show or are labelled with are read."""

from typing import TYPE_CHECKING

from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.text import formats

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_WITH_WORDS = ("{*}title", "{*}desc", "{*}text")
_POSITION_ATTRIBUTES = ("x", "y", "dy")


def read(original: Original) -> Document:
    """Read a drawing's `title`, `desc` and `text` elements, each as a paragraph. An icon often has none."""
    paragraphs = []
    for element in _parse(original.text).iter(*_WITH_WORDS):
        if next(element.iterancestors("{*}metadata"), None) is None:  # an editor's own record repeats the title
            words = _text_inside(element).split()
            paragraphs.append(" ".join(words))
    return Document(title=original.name, content=join_blocks(*paragraphs), content_type=formats.SVG)


def _parse(markup: str) -> "Element":
    """Parse a drawing, putting up with mistakes and expanding no entities."""
    from lxml import etree

    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, recover=True)
    root = etree.fromstring(markup.encode(), parser)
    if root is None:
        raise UnreadableError("it is damaged, or not an SVG drawing")
    return root


def _text_inside(element: "Element") -> str:
    """Join the text of an element and of its spans. A span with a position of its own starts a new word."""
    pieces = [element.text or ""]
    for child in element:
        # A comment or an entity has no name, and a title or a description is read by itself.
        if isinstance(child.tag, str) and child.tag.rpartition("}")[2] not in ("title", "desc"):
            if any(name in child.attrib for name in _POSITION_ATTRIBUTES):
                pieces.append(" ")
            pieces.append(_text_inside(child))
        pieces.append(child.tail or "")
    return "".join(pieces)
