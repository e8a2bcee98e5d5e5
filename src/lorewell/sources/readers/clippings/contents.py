"""The document for an export of highlights. Its own text only says what it lists."""

from collections import Counter

from lorewell.sources.document import Document, Highlight, Original, join_blocks
from lorewell.sources.markdown_tables import as_paragraph
from lorewell.text import formats


def document_for(original: Original, maker: str, highlights: list[Highlight], warnings: list[str]) -> Document:
    """Describe the highlights that the program `maker` has exported, by their number in each book."""
    counts = Counter(highlight.book or "No title" for highlight in highlights)
    books = [f"- {as_paragraph(book)}: {count:,}" for book, count in counts.items()]
    return Document(
        title=original.stem,
        content=join_blocks(f"Highlights from {maker}: {len(highlights):,}.", "\n".join(books)),
        content_type=formats.CLIPPINGS,
        highlights=highlights,
        warnings=warnings,
    )
