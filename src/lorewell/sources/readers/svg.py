"""SVG drawings. Their markup is not text, so only the words that they show or are labelled with are read."""

import re
from typing import TYPE_CHECKING

from lorewell.sources import raised_text, xml_parsing
from lorewell.sources.document import Document, Original, UnreadableError, join_blocks
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.sources.xml_parsing import MalformedXmlError, local_name
from lorewell.text import formats

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_WITH_WORDS = ("title", "desc", "text", "flowPara")
_NUMBER = re.compile(r"[-+]?\d*\.?\d+")
_LONGEST_MARK = 3  # characters


def read(original: Original) -> Document:
    """Read a drawing's titles, descriptions and labels, each as a paragraph. An icon often has none."""
    try:
        pending = [xml_parsing.parse(original.text, is_lenient=True)]
    except MalformedXmlError as error:
        raise UnreadableError("it is damaged, or not an SVG drawing") from error
    paragraphs = []
    while pending:
        element = pending.pop()
        name = local_name(element)
        if name in ("", "metadata") or _is_hidden(element):  # an editor's own record repeats the title
            continue
        if name == "foreignObject":
            paragraphs.append(_html_label(element))
            continue
        if name in _WITH_WORDS:
            paragraphs.append(" ".join(_text_inside(element).split()))
        pending.extend(reversed(_shown_children(element)))
    return Document(title=original.name, content=join_blocks(*paragraphs), content_type=formats.SVG)


def _shown_children(element: "Element") -> list["Element"]:
    """List an element's children. Of a `switch` only one is shown: diagram tools put a shortened label after it."""
    children = [child for child in element if local_name(child)]
    if local_name(element) != "switch":
        return children
    if children and local_name(children[0]) == "g" and "requiredFeatures" in children[0].attrib:
        return children[:1]
    labels = [child for child in children if local_name(child) == "foreignObject" and _html_label(child)]
    return labels[:1] or children


def _html_label(element: "Element") -> str:
    """Return the text of a label that is written in HTML, as those of Mermaid and draw.io are."""
    from lxml import etree

    return to_markdown(etree.tostring(element, encoding="unicode", with_tail=False))


def _presentation(element: "Element", name: str) -> str:
    """Return a property that is given in an element's style, or as an attribute."""
    declared = re.search(rf"(?:^|;)\s*{name}\s*:([^;]*)", element.get("style", ""))
    return (declared[1] if declared else element.get(name, "")).strip()


def _is_hidden(element: "Element") -> bool:
    return _presentation(element, "display") == "none" or _presentation(element, "visibility") == "hidden"


def _text_inside(element: "Element") -> str:
    """Join the text of an element and of its spans. A span with a position of its own starts a new word."""
    pieces = [element.text or ""]
    drop = 0.0
    for child in element:
        # A title or a description is read by itself.
        if local_name(child) not in ("", "title", "desc") and not _is_hidden(child):
            drop = _drop_below_line(child, drop)
            pieces.append(_span_text(child, drop))
        pieces.append(child.tail or "")
    return "".join(pieces)


def _drop_below_line(span: "Element", drop_before: float) -> float:
    """Return how far below its line a span stands. Each `dy` adds to the last, until a span starts a new line."""
    if _has_own_position(span):
        return 0
    step = _NUMBER.match(span.get("dy", ""))
    return round(drop_before + float(step[0]), 2) if step else drop_before


def _has_own_position(span: "Element") -> bool:
    return "x" in span.attrib or "y" in span.attrib


def _span_text(span: "Element", drop: float) -> str:
    """Return a span's text, raised or lowered if it is short or in letters of another size, and stands off its line."""
    text = _text_inside(span)
    shift = _presentation(span, "baseline-shift")
    is_moved = "dy" in span.attrib and drop != 0
    is_mark = is_moved and (len(text) <= _LONGEST_MARK or bool(_presentation(span, "font-size")))
    if shift == "super" or re.match(r"[\d.]*[1-9]", shift) or (is_mark and drop < 0):
        return raised_text.raised(text)
    if shift == "sub" or shift.startswith("-") or is_mark:
        return raised_text.lowered(text)
    return " " + text if is_moved or _has_own_position(span) else text
