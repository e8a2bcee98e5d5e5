"""The words that are drawn over a sheet of a zipped Excel file: text boxes, shapes, diagrams and charts' titles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from lorewell.sources.raised_text import Height
from lorewell.sources.readers.sheets.cell_styles import CellFont, FontRun, joined_runs
from lorewell.sources.xml_parsing import is_true, local_name
from lorewell.sources.zip_packages import ZipPackage

if TYPE_CHECKING:
    from lxml.etree import _Element as Element


def drawn_texts(parts: ZipPackage, sheet_part: str) -> list[str]:
    """Return the paragraphs in a sheet's drawings. A chart's numbers are in the cells already."""
    texts = []
    for drawing in parts.linked(sheet_part, "drawing"):
        for part in (drawing, *parts.linked(drawing, "chart"), *parts.linked(drawing, "diagramData")):
            for paragraph in parts.elements(part, "p"):
                if _is_shown(paragraph):
                    texts.append(joined_runs(_runs(paragraph)))
    return [text for text in dict.fromkeys(texts) if text.strip()]


def _is_shown(paragraph: "Element") -> bool:
    """Say whether a paragraph is seen: it is not in a hidden shape, nor in the stand-in for older versions of Excel."""
    for ancestor in paragraph.iterancestors("{*}Fallback", "{*}sp", "{*}grpSp"):
        properties = ancestor.find("*/{*}cNvPr")
        if local_name(ancestor) == "Fallback" or (properties is not None and is_true(properties.get("hidden"))):
            return False
    return True


def _runs(paragraph: "Element") -> Iterator[FontRun]:
    for element in paragraph.iter("{*}t", "{*}br"):
        if local_name(element) == "br":
            yield None, "\n"
        else:
            properties = element.find("../{*}rPr")
            yield None if properties is None else _font(properties), element.text or ""


def _font(properties: "Element") -> CellFont:
    baseline = properties.get("baseline", "0")
    height = Height.NORMAL
    if baseline.startswith("-"):
        height = Height.LOWERED
    elif baseline.strip("0%"):
        height = Height.RAISED
    return CellFont(height=height, is_struck=properties.get("strike", "noStrike") != "noStrike")
