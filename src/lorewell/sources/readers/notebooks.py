"""Jupyter notebooks: their prose, their code, and the start of each output that is text."""

import json
import re
from collections.abc import Iterator

from lorewell.core.types import Data
from lorewell.sources.document import Document, Original, as_title, join_blocks
from lorewell.text import formats, markdown

_LONGEST_OUTPUT = 2_000
_TITLE_WITHIN = 4_000  # characters from the start
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_INLINE_IMAGE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")


def read(original: Original) -> Document:
    """Read a notebook as Markdown, with its code and outputs in fenced blocks."""
    notebook = json.loads(original.text)
    metadata = notebook.get("metadata", {})
    language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language", "")
    blocks: list[str] = []
    for cell in _cells(notebook):
        blocks.extend(_cell_blocks(cell, language))
    content = join_blocks(*blocks)
    title = as_title(metadata.get("title") or _opening_heading(content))
    return Document(title=title or original.stem, content=content, content_type=formats.NOTEBOOK)


def _cells(notebook: Data) -> Iterator[Data]:
    """Yield a notebook's cells, which the old formats keep in worksheets."""
    if "cells" in notebook:
        yield from notebook["cells"]
    else:
        for worksheet in notebook["worksheets"]:
            yield from worksheet["cells"]


def _cell_blocks(cell: Data, language: str) -> Iterator[str]:
    """Yield a cell's source and then its outputs, as blocks of Markdown."""
    source = "".join(cell.get("source") or cell.get("input") or "")
    if cell["cell_type"] != "code":
        yield _INLINE_IMAGE.sub("", source)
    elif source.strip():
        yield markdown.fenced(source, language)
    for output in cell.get("outputs", []):
        text = _output_text(output)
        if text.strip():
            yield markdown.fenced(text, "text")


def _output_text(output: Data) -> str:
    """Return the start of an output's text, without colours. An exception gives its name and message."""
    data = output.get("data", {})
    text = "".join(output.get("text") or data.get("text/markdown") or data.get("text/plain") or "")
    if "ename" in output:
        text = f"{output['ename']}: {output.get('evalue', '')}"
    if len(text) > _LONGEST_OUTPUT:
        text = text[:_LONGEST_OUTPUT] + "…"
    return _TERMINAL_COLOURS.sub("", text)


def _opening_heading(content: str) -> str:
    """Return the first heading if it is of level 1, and otherwise nothing."""
    headings = markdown.headings(content[:_TITLE_WITHIN])
    if headings and headings[0].level == 1:
        return headings[0].text
    return ""
