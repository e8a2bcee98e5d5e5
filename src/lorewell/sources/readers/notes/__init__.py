"""Readers for Markdown, and for the other files of a vault of notes.

`plain_text` calls those whose suffix other files have too, and the one for Org, which a plugin may replace.
"""

from lorewell.core.types import MARKDOWN
from lorewell.sources.file_formats import FileFormat
from lorewell.sources.readers.notes import canvases, drawio, excalidraw, markdown, tldraw

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx", ".mdc", ".mdown", ".qmd", ".rmd")

FORMATS = (
    FileFormat(_MARKDOWN_SUFFIXES, markdown.read, is_text=True, media_types=(MARKDOWN,)),
    FileFormat((".canvas",), canvases.read, is_text=True),
    FileFormat((".excalidraw",), excalidraw.read, is_text=True),
    FileFormat((".tldr",), tldraw.read, is_text=True),
    FileFormat((".drawio", ".dio"), drawio.read, is_text=True),
)
