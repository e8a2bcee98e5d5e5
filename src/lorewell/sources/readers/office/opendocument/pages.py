"""The slides of an OpenDocument presentation."""

from lorewell.sources.document import join_blocks
from lorewell.sources.readers.office.assembly import Slide
from lorewell.sources.readers.office.blocks import Block, Paragraph, markdown, single_line, without_lone_bullet
from lorewell.sources.readers.office.elements import Element, is_false
from lorewell.sources.readers.office.opendocument.content import SHAPES, ContentReader
from lorewell.sources.readers.office.opendocument.styles import points
from lorewell.sources.xml_parsing import is_true

_MARGINS = ("header", "footer", "date-time")


def read_slide(page: Element, reader: ContentReader) -> Slide:
    """Read a `page` element. A text of the master is given only on the first slide that shows it."""
    if _page_property(page, reader, "visibility") == "hidden":
        return Slide(is_hidden=True)

    title = ""
    texts = []
    margins = _declared_margins(page, reader)
    for shape in _in_reading_order(page):
        role = shape.get("class")
        blocks = reader.shape_blocks(shape)
        if role == "title" and not title:
            title = single_line([Paragraph(text=block.text) for block in blocks if isinstance(block, Paragraph)])
        elif role in _MARGINS:
            margins.extend(blocks)
        else:
            texts.append(markdown(without_lone_bullet(blocks), gap="\n"))
    texts.extend(reader.asides.add_margin(_master_blocks(page, reader)))
    texts.append(markdown(margins, gap="\n"))

    notes: list[Block] = []
    for shape in _in_reading_order(page.find("notes")):
        if shape.get("class") not in _MARGINS:
            notes.extend(reader.shape_blocks(shape))
    for annotation in page.iterchildren("annotation"):
        reader.add_comment(annotation)
    return Slide(
        title=title, body=join_blocks(*texts), notes=markdown(notes, gap="\n"), comments=reader.asides.take_comments()
    )


def _page_property(page: Element, reader: ContentReader, name: str) -> str | None:
    return reader.styles.inherited("drawing-page", page.get("style-name"), "drawing-page-properties", name)


def _declared_margins(page: Element, reader: ContentReader) -> list[Block]:
    """Return the footer and the fixed date that a slide names."""
    blocks: list[Block] = []
    for margin in _MARGINS:
        if is_false(_page_property(page, reader, f"display-{margin}")):
            continue
        for declaration in reader.package.xml("content.xml").iterfind(f"body/*/{margin}-decl"):
            if declaration.get("name") == page.get(f"use-{margin}-name"):
                blocks.append(Paragraph(text=declaration.text or ""))
    return blocks


def _master_blocks(page: Element, reader: ContentReader) -> list[Block]:
    """Return the text that the master puts on a slide. Its other placeholders hold only prompts."""
    if is_false(_page_property(page, reader, "background-objects-visible")):
        return []
    blocks = []
    for shape in _in_reading_order(reader.styles.master_pages.get(page.get("master-page-name", ""))):
        role = shape.get("class")
        is_shown_margin = role in _MARGINS and is_true(_page_property(page, reader, f"display-{role}"))
        if (role is None or is_shown_margin) and shape.find(".//p") is not None:
            blocks.extend(reader.blocks(shape))
    return blocks


def _in_reading_order(parent: Element | None) -> list[Element]:
    """Return the shapes that are shown, from top to bottom and left to right. A group's shapes stay together."""
    if parent is None:
        return []
    shapes = []
    for shape in sorted(parent.iterchildren("a", *SHAPES), key=_position):
        if is_true(shape.get("placeholder")) or shape.get("class") == "page-number" or shape.get("display") == "none":
            continue
        if shape.tag in ("g", "a"):
            shapes.extend(_in_reading_order(shape))
        else:
            shapes.append(shape)
    return shapes


def _position(shape: Element) -> tuple[float, float]:
    if shape.tag in ("g", "a"):
        return min(map(_position, shape.iterchildren(*SHAPES)), default=(0, 0))
    return points(shape.get("y")), points(shape.get("x"))
