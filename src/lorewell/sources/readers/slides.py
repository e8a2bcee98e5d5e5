"""PowerPoint decks: each slide's title, text, tables, charts and speaker's notes."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pptx
from pptx.shapes.group import GroupShape

from lorewell.sources import archives
from lorewell.sources.document import Document, Original, blocks, known, title_of
from lorewell.sources.readers import tables
from lorewell.text import formats

_NO_TITLE = ("PowerPoint Presentation", "Presentation")


def read(original: Original) -> Document:
    archives.archive(original)
    deck = pptx.Presentation(io.BytesIO(original.data))
    slides = {f"Slide {number}": _slide(slide) for number, slide in enumerate(deck.slides, start=1)}
    properties, title = deck.core_properties, title_of(deck.core_properties.title)
    if not title or title in _NO_TITLE:
        opening = slides.get("Slide 1", "").partition("\n")[0]
        title = opening[2:] if opening.startswith("# ") else original.stem
    about = known(
        pages=len(slides),
        authors=properties.author and [properties.author],
        date=properties.created and properties.created.date(),
    )
    return Document(title, formats.divided(slides), formats.PPTX, metadata=about)


def _slide(slide: Any) -> str:
    title = slide.shapes.title
    heading = title_of(title.text) if title is not None and title.has_text_frame else ""
    frame = slide.notes_slide.notes_text_frame if slide.has_notes_slide else None
    notes = frame.text.strip() if frame is not None else ""
    texts = _texts([shape for shape in slide.shapes if not (heading and shape == title)])
    return blocks(heading and f"# {heading}", *texts, notes and f"Notes: {notes}").replace("\v", "\n")


def _texts(shapes: Any) -> Iterator[str]:
    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _texts(shape.shapes)
        elif shape.has_text_frame:
            yield shape.text_frame.text
        elif getattr(shape, "has_table", False):
            yield tables.table((cell.text for cell in row.cells) for row in shape.table.rows)
        elif getattr(shape, "has_chart", False):
            with suppress(ValueError, NotImplementedError, KeyError):  # python-pptx does not read every type of chart
                yield from _chart(shape.chart)
        else:
            yield from shape.element.xpath(".//p:cNvPr/@descr")


def _chart(chart: Any) -> Iterator[str]:
    if chart.has_title and chart.chart_title.has_text_frame:
        yield chart.chart_title.text_frame.text
    for plot in chart.plots:
        columns = [["" if value is None else f"{value:.15g}" for value in series.values] for series in plot.series]
        rows = zip(map(str, plot.categories), *columns, strict=False)
        yield tables.table([("Category", *(series.name for series in plot.series)), *rows])
