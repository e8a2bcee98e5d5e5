"""Readers for the files of word processors and presentation programs.

`word`, `slides`, `opendocument` and `rtf` each turn a file into `blocks`, which are written as Markdown in one way.
`libreoffice` first converts the old binary formats. Equations and RTF are parsed by the library anydoc. The XML
formats are walked here, because the converters that are small enough lose raised text, symbols or the numbers of lists.
"""

from collections.abc import Callable
from functools import partial

from lorewell.sources import archives
from lorewell.sources.document import Document, Original
from lorewell.sources.file_formats import FileFormat
from lorewell.text import formats

_OPEN_XML = "application/vnd.openxmlformats-officedocument"
_WORD_TYPES = (
    formats.DOCX,
    f"{_OPEN_XML}.wordprocessingml.template",
    "application/vnd.ms-word.document.macroenabled.12",
    "application/vnd.ms-word.template.macroenabled.12",
)
_SLIDES_TYPES = (
    formats.PPTX,
    f"{_OPEN_XML}.presentationml.slideshow",
    f"{_OPEN_XML}.presentationml.template",
    "application/vnd.ms-powerpoint.presentation.macroenabled.12",
    "application/vnd.ms-powerpoint.slideshow.macroenabled.12",
    "application/vnd.ms-powerpoint.template.macroenabled.12",
)


def _read(original: Original, read_other: Callable[[Original], Document]) -> Document:
    from lorewell.sources.readers.office import detection

    return detection.read(original, read_other)


def suffix_by_content(data: bytes) -> str:
    """Return the suffix that the bytes of a document, a deck, a workbook or a book call for, or nothing."""
    if not data.startswith((archives.ZIP_SIGNATURE, archives.OLE_SIGNATURE)):
        return ""
    import anydoc

    name = anydoc.format_from_bytes(data)
    return f".{name}" if name else ""


def file_formats(read_other: Callable[[Original], Document]) -> tuple[FileFormat, ...]:
    """Return the office formats. `read_other` reads what a file embeds, and a file whose suffix is wrong."""
    read = partial(_read, read_other=read_other)
    return (
        FileFormat((".docx", ".docm", ".dotx", ".dotm"), read, media_types=_WORD_TYPES),
        FileFormat((".pptx", ".pptm", ".ppsx", ".ppsm", ".potx", ".potm"), read, media_types=_SLIDES_TYPES),
        FileFormat((".odt", ".ott", ".fodt"), read, media_types=(formats.ODT,)),
        FileFormat((".odp", ".otp", ".fodp"), read, media_types=(formats.ODP,)),
        FileFormat((".rtf",), read, media_types=(formats.RTF, "text/rtf")),
        FileFormat((".doc", ".dot"), read, media_types=(formats.DOC,)),
        FileFormat((".ppt", ".pps"), read, media_types=(formats.PPT,)),
    )
