"""Putting a document together from its body, what stands around that, and what the file says about itself."""

from collections.abc import Sequence
from dataclasses import dataclass

from lorewell.sources.document import Document, Original, as_title, join_blocks, without_empty
from lorewell.sources.readers.office import symbols
from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.blocks import Block, markdown
from lorewell.sources.readers.office.properties import FileProperties
from lorewell.text import formats


@dataclass(frozen=True, kw_only=True)
class Slide:
    """A slide's text, as Markdown."""

    title: str = ""
    body: str = ""
    notes: str = ""
    comments: Sequence[str] = ()
    is_hidden: bool = False


def text_document(
    original: Original, *, body: Sequence[Block], asides: Asides, properties: FileProperties, content_type: str
) -> Document:
    """Return a word processor's document: its body, and then its notes, comments, headers and footers."""
    blocks = [markdown(body)]
    sections = {
        "Footnotes": asides.footnotes,
        "Endnotes": asides.endnotes,
        "Comments": asides.comments,
        "Headers and footers": asides.margins,
    }
    for heading, texts in sections.items():
        if texts:
            blocks.append(join_blocks(f"## {heading}", *texts))
    content = join_blocks(*blocks)

    first_line = content.partition("\n")[0]
    opening_heading = first_line.removeprefix("# ") if first_line.startswith("# ") else ""
    return Document(
        title=properties.title or as_title(opening_heading) or original.stem,
        content=content,
        content_type=content_type,
        metadata=without_empty(authors=properties.authors, date=properties.date),
        warnings=_warnings(blocks[0], asides),
    )


def slides_document(
    original: Original, *, slides: Sequence[Slide], asides: Asides, properties: FileProperties, content_type: str
) -> Document:
    """Return a presentation, slide by slide. A hidden slide has no text, but keeps its number."""
    texts = {}
    hidden_numbers = []
    for number, slide in enumerate(slides, start=1):
        heading = f"# {slide.title}" if slide.title else ""
        notes = f"Notes: {slide.notes}" if slide.notes else ""
        texts[f"Slide {number}"] = join_blocks(heading, slide.body, notes, *slide.comments)
        if slide.is_hidden:
            hidden_numbers.append(str(number))

    warnings = _warnings("".join(texts.values()), asides)
    if len(hidden_numbers) == 1:
        warnings.append(f"its slide {hidden_numbers[0]} is hidden and was left out; unhide it to have it read")
    elif hidden_numbers:
        numbers = ", ".join(hidden_numbers)
        warnings.append(f"its slides {numbers} are hidden and were left out; unhide them to have them read")
    first_title = as_title(slides[0].title) if slides else ""
    return Document(
        title=properties.title or first_title or original.stem,
        content=formats.divided(texts),
        content_type=content_type,
        metadata=without_empty(pages=len(slides), authors=properties.authors, date=properties.date),
        warnings=warnings,
    )


def _warnings(text: str, asides: Asides) -> list[str]:
    """Say what could not be read."""
    warnings = []
    if asides.unread:
        kinds = ", ".join(f"{kind}: {count}" for kind, count in asides.unread.items())
        warnings.append(f"it has embedded objects that were not read ({kinds}); add them as files of their own")
    if symbols.UNKNOWN in text:
        warnings.append(f"some of its symbols could not be read, and stand as {symbols.UNKNOWN}")
    if asides.has_pictures and not text.strip():
        warnings.append("it has pictures but no text; to have the words in them read, save it as a PDF and add that")
    return warnings + asides.warnings
