"""Readers for exports of highlights: Kindle's clippings and Readwise's CSV."""

from lorewell.sources.document import Document, Original


def read_text(original: Original, text: str) -> Document | None:
    """Read plain text as highlights if that is what it lists. Else return None."""
    if "==========" not in text:  # as in nearly every file, which then needs no import
        return None
    from lorewell.sources.readers.clippings import kindle

    return kindle.read(original, text)
