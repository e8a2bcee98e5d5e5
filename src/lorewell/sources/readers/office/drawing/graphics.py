"""What a frame in a document or on a slide may hold: a table, a chart, a diagram or a picture."""

from lorewell.sources.document import UnreadableError
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.blocks import BULLET, WIDEST_CELL, Block, Cell, Paragraph, Table, single_line
from lorewell.sources.readers.office.drawing.charts import chart_blocks
from lorewell.sources.readers.office.drawing.text import paragraphs_of
from lorewell.sources.readers.office.elements import Element, integer
from lorewell.sources.readers.office.packages import PackagePart
from lorewell.sources.xml_parsing import is_true


def graphic_blocks(element: Element, part: PackagePart, asides: Asides) -> list[Block]:
    """Return the text of the chart, diagram, table or text body that this very element is, or refers to."""
    if element.tag == "chart":
        chart = _intact(part.follow(element.get("rid")))
        blocks = chart_blocks(chart) if chart else []
        if not blocks:
            asides.unread["chart"] += 1
        return blocks
    if element.tag == "relIds":
        diagram = _intact(part.follow(element.get("dm")))
        if diagram is None:
            asides.unread["diagram"] += 1
            return []
        return _diagram_blocks(diagram)
    if element.tag == "tbl":
        return [_table(element, part)]
    if element.tag == "txSp":
        return paragraphs_of(element.find("txBody"), part)
    if element.tag in ("blip", "imagedata"):
        asides.has_pictures = True
    if element.tag == "contentPart":
        asides.unread["handwriting"] += 1
    return []


def _intact(part: PackagePart | None) -> PackagePart | None:
    """Return a part unless it is damaged, which is no reason to lose the text around it."""
    if part is not None:
        try:
            part.package.xml(part.name)
        except UnreadableError:
            return None
    return part


def _table(element: Element, part: PackagePart) -> Table:
    """Read a table, in which each place that a merged cell covers has a cell of its own that is not shown."""
    table = Table()
    rows = element.findall("tr")
    for row_index, row in enumerate(rows):
        for column, cell in enumerate(row.iterchildren("tc")):
            if is_true(cell.get("hMerge")) or is_true(cell.get("vMerge")):
                continue
            blocks = paragraphs_of(cell.find("txBody"), part)
            height = min(max(integer(cell.get("rowSpan")), 1), len(rows) - row_index)
            width = min(max(integer(cell.get("gridSpan")), 1), WIDEST_CELL)
            table.cells.append(Cell(blocks=blocks, row=row_index, column=column, rows=height, columns=width))
    return table


def _diagram_blocks(diagram: PackagePart) -> list[Block]:
    """Return SmartArt as a list, with each box under the one that it belongs to."""
    points = {point.get("modelId", ""): point for point in diagram.root.iterfind("ptLst/pt")}
    children: dict[str, list[str]] = {}
    connections = diagram.root.findall("cxnLst/cxn")
    for connection in sorted(connections, key=lambda connection: integer(connection.get("srcOrd"))):
        if connection.get("type", "parOf") == "parOf":
            children.setdefault(connection.get("srcId", ""), []).append(connection.get("destId", ""))

    blocks: list[Block] = []

    def add_with_children(id: str, depth: int) -> None:
        point = points.pop(id, None)
        if point is None:
            return
        text = single_line(paragraphs_of(point.find("t"), diagram))
        if text:
            blocks.append(Paragraph(text=text, label=BULLET, depth=depth))
            depth += 1
        for child in children.get(id, []):
            add_with_children(child, depth)

    tops = [id for id, point in points.items() if point.get("type") == "doc"]
    for id in tops + list(points):
        add_with_children(id, depth=0)
    return blocks
