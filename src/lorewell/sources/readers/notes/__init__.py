"""Readers for Markdown, and for the other files of a vault of notes."""

from lorewell.core.types import MARKDOWN
from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.notes import markdown

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".mdown", ".qmd", ".rmd")

FORMATS = (FileFormat(_MARKDOWN_SUFFIXES, markdown.read, is_text=True, media_types=(MARKDOWN,)),)
