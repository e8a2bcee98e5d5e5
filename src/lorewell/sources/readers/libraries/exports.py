"""A library's export as a document that has its text and holds its references."""

import re

from lorewell.bibliography.records import CUT_SHORT, Bibliography
from lorewell.core.collecting import without_collecting
from lorewell.core.types import PLAIN, Data, storable
from lorewell.sources.document import Document, Original, UnreadableError
from lorewell.text import formats

_MOST_WARNINGS = 50
_BIBTEX_START = re.compile(r"\s*@[a-zA-Z]{3,20}\{[^\s,=]{0,200},?\s+[a-zA-Z]{2,20} *= *[{\"]")


@without_collecting()
def read_bibtex(original: Original) -> Document:
    """Read BibTeX or BibLaTeX."""
    from lorewell.bibliography.bibtex import reading

    text = _text_of(original)
    return _as_document(original, text, "BibTeX", reading.read(text))


@without_collecting()
def read_ris(original: Original) -> Document:
    """Read RIS."""
    from lorewell.bibliography import ris

    text = _text_of(original)
    return _as_document(original, text, "RIS", ris.read(text))


def read_text(original: Original, text: str) -> Document | None:
    """Read a text file that is RIS or BibTeX, both of which EndNote saves as `.txt`. Other text gives None."""
    from lorewell.bibliography import ris

    if ris.is_ris(text):
        return read_ris(original)
    if _BIBTEX_START.match(text) and text.rstrip().endswith("}"):
        return read_bibtex(original)
    return None


def read_json(original: Original, text: str) -> Document | None:
    """Read JSON that is CSL-JSON. Other JSON gives None."""
    from lorewell.bibliography import csl_json

    with without_collecting():
        found = csl_json.read(storable(text))
    return _as_document(original, text, "CSL-JSON", found) if found else None


def as_code(document: Document) -> Document:
    """Return a CSL-JSON library as the plain JSON that it also is, for a caller who may index only code."""
    if document.content_type != formats.LIBRARY or not document.content.lstrip().startswith(("[", "{")):
        return document
    return Document(title=document.title, content=document.content, content_type="text/x-json", kind="code")


def _text_of(original: Original) -> str:
    """Return the text without what a database refuses, so that no value in a reference needs cleaning."""
    return storable(original.text)


def _as_document(original: Original, text: str, format_name: str, found: Bibliography) -> Document:
    """Make a library's document. A file in which nothing could be read is refused, so that its works stay."""
    count = len(found.references)
    if not count and found.warnings:
        raise UnreadableError(f"none of its references could be read: {found.warnings[0]}")
    if not count and _has_prose(text):
        warning = f"it holds no {format_name} references, and was read as plain text"
        return Document(title=original.name, content=text, content_type=PLAIN, warnings=[warning])

    warnings = found.warnings[:_MOST_WARNINGS]
    if len(found.warnings) > _MOST_WARNINGS:
        warnings.append(f"it has {len(found.warnings) - _MOST_WARNINGS} more faults; mend these to see them")
    noun = "reference" if count == 1 else "references"
    metadata: Data = {formats.DESCRIPTION_OF_LIBRARY: f"A library of {count:,} {noun} in {format_name}."}
    if found.is_cut_short:
        metadata[CUT_SHORT] = True
    return Document(
        title=original.name,
        content=text,
        content_type=formats.LIBRARY,
        metadata=metadata,
        references=found.references,
        warnings=warnings,
    )


def _has_prose(text: str) -> bool:
    """Tell whether a file has more than the comments that a program writes for an empty library."""
    return any(line.strip() and not line.lstrip().startswith(("%", "@")) for line in text.splitlines())
