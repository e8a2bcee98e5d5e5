"""The shapes of a slide, in the order of reading, with what they inherit from its layout and its master."""

from lorewell.sources.document import join_blocks
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.blocks import Block, Paragraph, has_text, markdown, single_line
from lorewell.sources.readers.office.descriptions import description
from lorewell.sources.readers.office.drawing.graphics import graphic_blocks
from lorewell.sources.readers.office.drawing.text import paragraphs_of
from lorewell.sources.readers.office.elements import Element, integer, is_false, value_at
from lorewell.sources.readers.office.embedded import object_content
from lorewell.sources.readers.office.packages import PackagePart
from lorewell.sources.readers.office.spans import Span
from lorewell.sources.xml_parsing import is_true

_SHAPES = ("sp", "cxnSp", "pic", "graphicFrame", "grpSp", "contentPart")
_TITLES = ("title", "ctrTitle")
_MARGINS = ("ftr", "hdr", "dt")


class SlideShapes:
    """Reads the shapes of one slide."""

    def __init__(self, slide: PackagePart, asides: Asides) -> None:
        self._slide = slide
        self._asides = asides
        self._templates = list(slide.related("slideLayout"))[:1]
        """Its layout, and then that layout's master."""
        if self._templates:
            self._templates.extend(self._templates[0].related("slideMaster"))

    def read(self) -> tuple[str, str]:
        """Return the slide's title, and the rest of it as Markdown.

        A text of the layout is given only on the first slide that shows it.
        """
        title = ""
        texts = []
        margins: list[Block] = []
        for shape in self._in_reading_order(self._slide.root.find("cSld/spTree")):
            role = _role(shape)
            if role == "sldNum":
                continue
            blocks = self._blocks(shape)
            if role in _TITLES and not title:
                title = single_line(blocks)
            elif role in _MARGINS:
                margins.extend(blocks)
            else:
                texts.append(markdown(blocks, gap="\n"))
        template_texts = self._asides.add_margin(self._template_blocks())
        return title, join_blocks(*texts, *template_texts, markdown(margins, gap="\n"))

    def _template_blocks(self) -> list[Block]:
        """Return the text that the layout and the master put on the slide. Their placeholders hold only prompts."""
        blocks: list[Block] = []
        above = self._slide
        for template in self._templates:
            if is_false(above.root.get("showMasterSp")):
                break
            for shape in self._in_reading_order(template.root.find("cSld/spTree")):
                if shape.tag == "sp" and not _role(shape):
                    blocks.extend(paragraphs_of(shape.find("txBody"), template))
            above = template
        return blocks

    def _in_reading_order(self, group: Element | None) -> list[Element]:
        """Return the shapes that are shown, from top to bottom and left to right. A group's shapes stay together."""
        if group is None:
            return []
        shapes = []
        for shape in sorted(group.iterchildren(*_SHAPES), key=self._position):
            if is_true(value_at(shape, "*/cNvPr", "hidden")):
                continue
            if shape.tag == "grpSp":
                shapes.extend(self._in_reading_order(shape))
            else:
                shapes.append(shape)
        return shapes

    def _position(self, shape: Element) -> tuple[int, int]:
        for source in (shape, *self._models(shape)):
            for offset in (*source.iterfind("*/xfrm/off"), *source.iterfind("xfrm/off")):
                return integer(offset.get("y")), integer(offset.get("x"))
        return 0, 0

    def _blocks(self, shape: Element) -> list[Block]:
        """Return a shape's text. One that has none, such as a picture, gives its description."""
        blocks = paragraphs_of(shape.find("txBody"), self._slide, self._list_styles(shape))
        for element in shape.iter("tbl", "chart", "relIds", "blip", "contentPart"):
            blocks.extend(graphic_blocks(element, self._slide, self._asides))
        for element in shape.iter("oleObj"):
            blocks.append(self._object(element))
        properties = shape.find("*/cNvPr")
        if properties is not None and not has_text(blocks):
            return [Paragraph(text=description(properties.get("descr")))]
        return blocks

    def _object(self, element: Element) -> Block:
        part = self._slide.follow(element.get("rid"))
        data = part.data if part else b""
        content = object_content(data, element.get("progId", ""), self._slide.package, self._asides)
        return Paragraph.of([content]) if isinstance(content, Span) else content

    def _list_styles(self, shape: Element) -> list[Element]:
        """Return the styles that give a placeholder's paragraphs their bullets, nearest first."""
        styles: list[Element] = []
        for model in self._models(shape):
            styles.extend(model.iterfind("txBody/lstStyle"))
        if _role(shape) not in ("", *_TITLES, *_MARGINS):
            for template in self._templates:
                styles.extend(template.root.iterfind("txStyles/bodyStyle"))
        return styles

    def _models(self, shape: Element) -> list[Element]:
        """Return the placeholders that one inherits from: the layout's with its index, and the master's of its role."""
        if not _role(shape):
            return []
        models = []
        for template in self._templates:
            placeholders = [other for other in template.root.iterfind("cSld/spTree/sp") if _role(other)]
            matches = [other for other in placeholders if _family(other) == _family(shape)]
            if template is self._templates[0]:
                matches = [other for other in placeholders if _index(other) == _index(shape)] or matches
            models.extend(matches[:1])
        return models


def _role(shape: Element) -> str:
    """Return the type of a placeholder, such as `title`, or nothing for another shape."""
    placeholder = shape.find("*/nvPr/ph")
    if placeholder is None:
        return ""
    return placeholder.get("type", "body")


def _family(shape: Element) -> str:
    """Return the role of the placeholder on a master that stands behind this one."""
    role = _role(shape)
    if role in _TITLES:
        return "title"
    if role in (*_MARGINS, "sldNum"):
        return role
    return "body"


def _index(shape: Element) -> int:
    return integer(value_at(shape, "*/nvPr/ph", "idx"))
