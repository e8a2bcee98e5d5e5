"""Write the PDFs of the made-up papers in `examples/library`, which the tutorial on a literature review reads."""

import sys
from dataclasses import dataclass, replace
from pathlib import Path

import pypdfium2

ROOT = Path(__file__).parents[1]
LIBRARY = ROOT / "examples" / "library"
sys.path.insert(0, str(ROOT))

from tests.support.samples import pdf_of_objects, pdf_stream  # noqa: E402


@dataclass(frozen=True, kw_only=True)
class Paper:
    """A paper to write. In a page's text, `# ` starts the title and `## ` a heading."""

    path: str
    running_head: str
    first_page: int
    has_page_labels: bool
    pages: list[str]
    stamp: str = ""
    highlighted: str = ""
    comment: str = ""


SMITH = Paper(
    path="zotero/files/12/Smith and Chen - 2004 - Straw mulch and soil moisture in tomato beds.pdf",
    running_head="Journal of Kitchen Gardening 12(3), 2004",
    first_page=211,
    has_page_labels=True,
    highlighted="Mulched beds needed 40% less water than bare ones.",
    comment="The figure to quote.",
    pages=[
        """# Straw mulch and soil moisture in tomato beds
Anna Smith and Wei Chen
doi:10.5555/jkg.2004.211

## Introduction
Gardeners are told to cover bare soil, but seldom how deeply. We asked how
much water a layer of straw saves, and whether the crop gains by it.

## Method
We planted 24 beds of tomatoes on sandy loam, in two dry summers. Each bed
had no straw, or 2, 5 or 10 cm of it. A bed was watered whenever a probe at
15 cm showed that it had dried, and we recorded how much it was given.""",
        """## Results
Mulched beds needed 40% less water than bare ones. The saving was dose-
dependent, and levelled off at a depth of five centimetres.

Mulch raised the yield of tomatoes by a fifth, from 3.0 to 3.6 kg a plant.
Fewer fruits split, too. We put this down to the steadier moisture, since the
soil under straw never dried out""",
        """between one watering and the next.

## Discussion
Five centimetres of straw are enough. Both of our summers were dry, and our
soil drains freely, so the result may not hold on clay or in the rain.""",
    ],
)
GARCIA = Paper(
    path="zotero/files/15/Garcia - 2011 - Mulch and tomato yield in a wet Atlantic summer.pdf",
    running_head="Crop Trials & Notes 7(1), 2011",
    first_page=45,
    has_page_labels=False,
    pages=[
        """# Mulch and tomato yield in a wet Atlantic summer
Lucía García
doi:10.5555/ctn.2011.45

## The trial
Straw is said to help tomatoes through a drought. This note reports on twelve
beds of heavy clay, half of them covered, in a summer with 410 mm of rain.
None of them had to be watered.""",
        """## Findings
Mulch did not raise the yield of tomatoes. The covered beds gave 2.4 kg a plant
and the bare ones 2.5 kg. The soil under straw stayed two degrees colder, and
the first fruit ripened nine days later.

In a wet climate, straw is best laid late, once the ground has warmed.""",
    ],
)
OKAFOR = Paper(
    path="zotero/files/21/Okafor et al. - 2019 - Counting slugs with a camera at night.pdf",
    running_head="Proceedings of the Workshop on Garden Sensors, 2019",
    first_page=8,
    has_page_labels=True,
    pages=[
        """# Counting slugs with a camera at night
Ngozi Okafor, Jan van der Berg and Haruki Ito
doi:10.5555/wgs.2019.8

## Summary
We hung an infrared camera over a path for thirty nights, and had a program
count what moved. It found 94% of the slugs that a person found with a torch,
and took a wet leaf for one twice. Its battery lasted a week."""
    ],
)
STAMPED_COPY = replace(
    SMITH,
    path="downloads/jkg-2004-211.pdf",
    stamp="Downloaded by the Town Library on 3 March 2026. For personal use only.",
    highlighted="",
)


def shown(text: str, font: str, size: int, height: int) -> bytes:
    """Return the drawing of one line."""
    escaped = text.replace("(", r"\(").replace(")", r"\)").encode("cp1252")
    return b"BT /%s %d Tf 50 %d Td (%s) Tj ET\n" % (font.encode(), size, height, escaped)


def drawing(paper: Paper, index: int) -> bytes:
    """Return the drawing of one page, with its running head and its number."""
    lines = [shown(paper.running_head, "Roman", 9, 560)]
    height = 520
    for line in paper.pages[index].splitlines():
        if line.startswith("# "):
            lines.append(shown(line.removeprefix("# "), "Bold", 15, height + 6))
        elif line.startswith("## "):
            lines.append(shown(line.removeprefix("## "), "Bold", 11, height))
        elif line:
            lines.append(shown(line, "Roman", 11, height))
        height -= 15
    lines.append(shown(str(paper.first_page + index), "Roman", 9, 40))
    if paper.stamp:
        lines.append(shown(paper.stamp, "Roman", 7, 20))
    return b"".join(lines)


def as_pdf(paper: Paper, annotations: dict[int, bytes]) -> bytes:
    """Return a paper as a PDF, with an annotation on some pages."""
    labels = b"/PageLabels << /Nums [0 << /S /D /St %d >>] >>" % paper.first_page if paper.has_page_labels else b""
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R %s >>" % labels,
        b"",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding /WinAnsiEncoding >>",
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Times-Bold /Encoding /WinAnsiEncoding >>",
        b"<< >>",
    ]
    kids = []
    for index in range(len(paper.pages)):
        page = (
            b"/Type /Page /Parent 2 0 R /MediaBox [0 0 450 600] /Resources << /Font << /Roman 3 0 R /Bold 4 0 R >> >>"
        )
        if index in annotations:
            objects.append(annotations[index])
            page += b" /Annots [%d 0 R]" % len(objects)
        objects.append(pdf_stream(b"", drawing(paper, index)))
        objects.append(b"<< %s /Contents %d 0 R >>" % (page, len(objects)))
        kids.append(b"%d 0 R" % len(objects))
    objects[1] = b"<< /Type /Pages /Kids [%s] /Count %d >>" % (b" ".join(kids), len(kids))
    return pdf_of_objects(objects)


def highlights(paper: Paper) -> dict[int, bytes]:
    """Return the annotation that marks a paper's highlighted words, which stand on one line, by its page's index."""
    if not paper.highlighted:
        return {}
    index = next(index for index, page in enumerate(paper.pages) if paper.highlighted in page)
    text = pypdfium2.PdfDocument(as_pdf(paper, {}))[index].get_textpage()
    text.count_rects(*text.search(paper.highlighted).get_next())
    left, bottom, right, top = (round(side) for side in text.get_rect(0))
    corners = f"{left} {top + 2} {right} {top + 2} {left} {bottom - 1} {right} {bottom - 1}"
    return {
        index: (
            f"<< /Type /Annot /Subtype /Highlight /Rect [{left} {bottom - 1} {right} {top + 2}] /F 4 /C [1 0.85 0.2] "
            f"/QuadPoints [{corners}] /Contents ({paper.comment}) /M (D:20260304101500Z) >>"
        ).encode()
    }


def main() -> None:
    for paper in (SMITH, GARCIA, OKAFOR, STAMPED_COPY):
        path = LIBRARY / paper.path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_pdf(paper, highlights(paper)))


if __name__ == "__main__":
    main()
