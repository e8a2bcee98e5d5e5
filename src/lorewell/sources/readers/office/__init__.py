"""Readers for the files of word processors and presentation programs."""

from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.office import slides, word
from lorewell.text import formats

FORMATS = (
    FileFormat((".docx", ".dotx", ".docm"), word.read, media_types=(formats.DOCX,)),
    FileFormat((".pptx",), slides.read, media_types=(formats.PPTX,)),
)
