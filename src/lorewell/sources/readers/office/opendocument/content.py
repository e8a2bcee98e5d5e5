"""Walking OpenDocument's paragraphs, lists and frames."""

import re
from dataclasses import dataclass, replace

from lorewell.sources.readers.office import symbols
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.blocks import BULLET, Block, Paragraph, has_text, single_line
from lorewell.sources.readers.office.descriptions import description
from lorewell.sources.readers.office.elements import Element, integer, outermost
from lorewell.sources.readers.office.opendocument.forms import control_text, field_mark_text
from lorewell.sources.readers.office.opendocument.numbering import ListCounter
from lorewell.sources.readers.office.opendocument.objects import OBJECTS, read_object
from lorewell.sources.readers.office.opendocument.styles import OpenStyles, TextLook, is_hidden_by_flag
from lorewell.sources.readers.office.opendocument.tables import read_table
from lorewell.sources.readers.office.packages import Package
from lorewell.sources.readers.office.spans import Span, is_monospace_font
from lorewell.sources.xml_parsing import is_true
from lorewell.text import markdown_writing

_PLAIN_SHAPES = ("rect", "ellipse", "circle", "line", "polygon", "polyline", "regular-polygon", "path", "connector")
SHAPES = ("frame", "g", "custom-shape", "caption", *_PLAIN_SHAPES)

_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_NOT_SHOWN = {"tracked-changes", "forms", "placeholder", "number", "script", "event-listeners"}
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_MOST_SPACES = 200
_DEEPEST_LEVEL = 10


@dataclass(frozen=True, kw_only=True)
class _ListPlace:
    """The list that something is in, and how deep."""

    counter: ListCounter
    style: Element | None
    depth: int


class ContentReader:
    """Reads the elements of one file into blocks. They must be given in order, since lists are counted."""

    def __init__(self, package: Package, styles: OpenStyles, asides: Asides) -> None:
        self.package = package
        self.styles = styles
        self.asides = asides
        self._heading_counter = ListCounter()
        self._counters_by_id: dict[str, ListCounter] = {}
        self._counters_by_style: dict[Element | None, ListCounter] = {}
        self._controls = {control.get("id"): control for control in package.xml("content.xml").iterfind(".//form/*")}

    def blocks(self, parent: Element) -> list[Block]:
        """Return the paragraphs, lists, tables and frames within an element."""
        blocks: list[Block] = []
        for child in parent:
            blocks.extend(self._element_blocks(child))
        return blocks

    def shape_blocks(self, shape: Element) -> list[Block]:
        """Return the text of a frame or a shape. One that has none, such as a picture, gives its description."""
        blocks: list[Block] = []
        for child in shape:
            if child.tag in OBJECTS:
                blocks.extend(self._object_blocks(read_object(child, self.package, self.asides)))
            else:
                self.asides.has_pictures |= child.tag == "image"
                blocks.extend(self._element_blocks(child))
        return _or_description(blocks, shape)

    def add_comment(self, annotation: Element) -> None:
        self.asides.add_comment(single_line(self.blocks(annotation)), author=annotation.findtext("creator") or "")

    def _element_blocks(self, element: Element, label: str | None = None, depth: int = 0) -> list[Block]:
        tag = str(element.tag)
        if tag in _NOT_SHOWN or tag.endswith("-source") or is_hidden_by_flag(element):
            return []
        if tag in ("p", "h"):
            return self._paragraph(element, label, depth)
        if tag == "list":
            return self._list(element, around=None)
        if tag == "table":
            return [read_table(element, self.blocks, self.package)]
        if tag in SHAPES:
            return self.shape_blocks(element)
        if tag == "numbered-paragraph":
            return self._numbered_paragraph(element)
        return self.blocks(element)

    def _list(self, element: Element, around: _ListPlace | None) -> list[Block]:
        style = self.styles.list_styles.get(element.get("style-name", ""))
        if around is None:
            style = self._style_of_paragraphs(element) if style is None else style
            place = _ListPlace(counter=self._counter_for(element, style), style=style, depth=0)
        else:
            place = replace(around, style=around.style if style is None else style, depth=around.depth + 1)

        blocks: list[Block] = []
        for item in element:
            own_style = self.styles.list_styles.get(item.get("style-override", ""), place.style)
            is_counted = item.tag == "list-item"
            for child in item.iterchildren():
                label = ""
                if child.tag == "list":
                    blocks.extend(self._list(child, place))
                    is_counted = False
                    continue
                if is_counted and child.tag in ("p", "h"):
                    label = place.counter.next_label(own_style, place.depth, item.get("start-value"))
                    is_counted = False
                blocks.extend(self._element_blocks(child, label, place.depth))
        return blocks

    def _style_of_paragraphs(self, element: Element) -> Element | None:
        """Return the list style that a list's first paragraph names. A list of headings has the outline's."""
        for paragraph in element.iter("p", "h"):
            name = self.styles.inherited("paragraph", paragraph.get("style-name"), ".", "list-style-name")
            return self.styles.list_styles.get(name or "", self.styles.outline if paragraph.tag == "h" else None)
        return None

    def _counter_for(self, element: Element, style: Element | None) -> ListCounter:
        """Return the counter of the list that this one continues, or a new one."""
        counter = self._counters_by_id.get(element.get("continue-list", ""))
        if counter is None and is_true(element.get("continue-numbering")):
            counter = self._counters_by_style.get(style)
        if style is not None and style is self.styles.outline:
            counter = self._heading_counter
        counter = counter or ListCounter()
        self._counters_by_style[style] = counter
        if element.get("id"):
            self._counters_by_id[element.get("id", "")] = counter
        return counter

    def _numbered_paragraph(self, element: Element) -> list[Block]:
        counter = self._counters_by_id.setdefault(element.get("list-id", ""), ListCounter())
        depth = _level(element.get("level")) - 1
        style = self.styles.list_styles.get(element.get("style-name", ""))
        label = counter.next_label(style, depth, element.get("start-value"))
        blocks = []
        for paragraph in outermost(element, "p", "h"):
            blocks.extend(self._paragraph(paragraph, label, depth))
        return blocks

    def _paragraph(self, element: Element, label: str | None, depth: int) -> list[Block]:
        """Return a paragraph and then its frames. `label` is None outside a list."""
        style = element.get("style-name")
        style_name = self.styles.shown_name(style)
        heading_level = 1 if style_name == "title" else 0
        if element.tag == "h":
            heading_level = _level(element.get("outline-level"))
            if label is None:
                label = self._heading_label(element, heading_level)
        if any(is_hidden_by_flag(field) for field in element.iter("hidden-paragraph")):
            return []

        spans: list[Span] = []
        anchored: list[Block] = []
        self._add_inlines(element, self.styles.look(TextLook(), "paragraph", style), spans, anchored)
        indent = self.styles.indent(style)
        paragraph = Paragraph.of(
            spans, heading_level=heading_level, label=label or "", depth=depth, style=style_name, indent=indent
        )
        return [paragraph, *anchored]

    def _heading_label(self, heading: Element, level: int) -> str:
        list_style = self.styles.inherited("paragraph", heading.get("style-name"), ".", "list-style-name")
        if self.styles.outline is None or list_style == "" or is_true(heading.get("is-list-header")):
            return ""
        if is_true(heading.get("restart-numbering")):
            self._heading_counter.restart(level - 1)
        label = self._heading_counter.next_label(self.styles.outline, level - 1, heading.get("start-value"))
        return "" if label == BULLET else label

    def _add_inlines(self, parent: Element, look: TextLook, spans: list[Span], anchored: list[Block]) -> None:
        _add_text(parent.text, look, spans)
        for child in parent:
            self._add_inline(child, look, spans, anchored)
            _add_text(child.tail, look, spans)

    def _add_inline(self, element: Element, look: TextLook, spans: list[Span], anchored: list[Block]) -> None:
        tag = str(element.tag)
        if tag == "span":
            self._add_inlines(element, self.styles.look(look, "text", element.get("style-name")), spans, anchored)
        elif look.is_hidden or tag in _NOT_SHOWN or is_hidden_by_flag(element):
            return
        elif tag == "s":
            spans.append(_span(" " * min(integer(element.get("c"), 1), _MOST_SPACES), look))
        elif tag in _CHARACTERS:
            spans.append(Span(_CHARACTERS[tag]))
        elif tag == "ruby-text":
            spans.append(Span(element.text or "", is_reading=True))
        elif tag == "note":
            blocks = self.blocks(element)
            spans.append(Span(self.asides.add_note(blocks, is_endnote=element.get("note-class") == "endnote")))
        elif tag == "annotation":
            self.add_comment(element)
        elif tag == "control":
            spans.append(Span(control_text(self._controls.get(element.get("control")))))
        elif tag == "content-control" and is_true(element.get("checkbox")):
            spans.append(Span(markdown_writing.check_box(is_true(element.get("checked")))))
        elif tag == "fieldmark":
            spans.append(Span(field_mark_text(element)))
        elif tag in SHAPES:
            self._add_shape(element, spans, anchored)
        elif tag == "a":
            self._add_inlines(element, replace(look, link=element.get("href", "")), spans, anchored)
        elif tag != "page-number" or element.text != "<number>":  # a field, which holds its last value
            self._add_inlines(element, look, spans, anchored)

    def _add_shape(self, shape: Element, spans: list[Span], anchored: list[Block]) -> None:
        """Add an equation in its place in the line. Whatever else a shape holds follows the paragraph."""
        element = next(shape.iterchildren(*OBJECTS), None)
        if element is None:
            anchored.extend(self.shape_blocks(shape))
            return
        content = read_object(element, self.package, self.asides)
        if isinstance(content, Span):
            spans.append(content)
        else:
            anchored.extend(_or_description(self._object_blocks(content), shape))

    def _object_blocks(self, content: Span | str | Element) -> list[Block]:
        if isinstance(content, Span):
            return [Paragraph.of([content])]
        if isinstance(content, str):
            return [content]
        styles = OpenStyles(content.getroottree().getroot())
        return ContentReader(self.package, styles, self.asides).blocks(content)


def _or_description(blocks: list[Block], shape: Element) -> list[Block]:
    """Return a shape's blocks, or its description if they have no text."""
    if has_text(blocks):
        return blocks
    return [Paragraph(text=description(shape.findtext("desc") or shape.findtext("title")))]


def _level(value: str | None) -> int:
    return min(max(integer(value), 1), _DEEPEST_LEVEL)


def _add_text(text: str | None, look: TextLook, spans: list[Span]) -> None:
    """Add text as it is shown. White space in the XML counts as one space, and as none at the start of a paragraph."""
    if not text or look.is_hidden:
        return
    text = _WHITE_SPACE.sub(" ", text)
    if not spans:
        text = text.lstrip(" ")
    if text:
        spans.append(_span(symbols.as_shown(text, look.font), look))


def _span(text: str, look: TextLook) -> Span:
    return Span(
        text,
        look.height,
        look.link,
        is_struck=look.is_struck,
        is_monospace=is_monospace_font(look.font),
        is_only_moved=look.is_only_moved,
    )
