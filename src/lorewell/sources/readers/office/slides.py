"""PowerPoint decks: each slide's title, text, tables, charts and speaker's notes."""

import io
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from lorewell.sources import archives
from lorewell.sources.document import Document, Original, as_title, join_blocks, without_empty
from lorewell.sources.markdown_tables import markdown_table
from lorewell.text import formats

_DEFAULT_TITLES = ("PowerPoint Presentation", "Presentation")


def read(original: Original) -> Document:
    """Read a deck as Markdown, slide by slide."""
    import pptx

    archives.open_zip(original)  # only for its checks of size and password
    deck = pptx.Presentation(io.BytesIO(original.data))
    slides = {f"Slide {number}": _slide_text(slide) for number, slide in enumerate(deck.slides, start=1)}

    properties = deck.core_properties
    title = as_title(properties.title)
    if not title or title in _DEFAULT_TITLES:
        first_line = slides.get("Slide 1", "").partition("\n")[0]
        title = first_line.removeprefix("# ") if first_line.startswith("# ") else original.stem
    authors = [properties.author] if properties.author else []
    date = properties.created.date() if properties.created else None
    return Document(
        title=title,
        content=formats.divided(slides),
        content_type=formats.PPTX,
        metadata=without_empty(pages=len(slides), authors=authors, date=date),
    )


def _slide_text(slide: Any) -> str:
    """Return a slide as Markdown: its title as a heading, then its other shapes, then its notes."""
    blocks = []
    shapes = list(slide.shapes)
    title_shape = slide.shapes.title
    if title_shape is not None and title_shape.has_text_frame:
        heading = as_title(title_shape.text)
        if heading:
            blocks.append(f"# {heading}")
            shapes = [shape for shape in shapes if shape != title_shape]
    blocks.extend(_shape_texts(shapes))
    notes = _speaker_notes(slide)
    if notes:
        blocks.append(f"Notes: {notes}")
    return join_blocks(*blocks).replace("\v", "\n")  # python-pptx gives a line break as a vertical tab


def _speaker_notes(slide: Any) -> str:
    """Return the text of a slide's notes, or nothing if it has none."""
    if not slide.has_notes_slide:
        return ""
    frame = slide.notes_slide.notes_text_frame
    if frame is None:
        return ""
    return str(frame.text).strip()


def _shape_texts(shapes: Any) -> Iterator[str]:
    """Yield the text of shapes from top to bottom and left to right. A picture gives its description."""
    from pptx.shapes.group import GroupShape

    for shape in sorted(shapes, key=lambda shape: (shape.top or 0, shape.left or 0)):
        if isinstance(shape, GroupShape):
            yield from _shape_texts(shape.shapes)
        elif shape.has_text_frame:
            yield shape.text_frame.text
        elif getattr(shape, "has_table", False):
            rows = []
            for row in shape.table.rows:
                rows.append([cell.text for cell in row.cells])
            yield markdown_table(rows)
        elif getattr(shape, "has_chart", False):
            with suppress(ValueError, NotImplementedError, KeyError):  # python-pptx does not read every type of chart
                yield from _chart_texts(shape.chart)
        else:
            yield from shape.element.xpath(".//p:cNvPr/@descr")


def _chart_texts(chart: Any) -> Iterator[str]:
    """Yield a chart's title, and a table for each of its plots, with a column for each series."""
    if chart.has_title and chart.chart_title.has_text_frame:
        yield chart.chart_title.text_frame.text
    for plot in chart.plots:
        header = ["Category"]
        columns = [[str(category) for category in plot.categories]]
        for series in plot.series:
            header.append(series.name)
            columns.append([_number_text(value) for value in series.values])
        rows = zip(*columns, strict=False)
        yield markdown_table([header, *rows])


def _number_text(value: float | None) -> str:
    """Return a chart's value with the 15 digits that Office keeps, or nothing for a gap in the series."""
    if value is None:
        return ""
    return f"{value:.15g}"
