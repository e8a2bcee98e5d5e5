"""Jupyter notebooks: their prose, their code, and the start of each output that is text."""

import json
import re
from collections.abc import Iterator

from lorewell.core.types import Data
from lorewell.sources.document import Document, Original, blocks, title_of
from lorewell.text import formats, markdown

_LONGEST_OUTPUT = 2_000
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_INLINE_IMAGE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]+")


def read(original: Original) -> Document:
    notebook = json.loads(original.text)
    about = notebook.get("metadata", {})
    language = about.get("language_info", {}).get("name") or about.get("kernelspec", {}).get("language", "")
    cells = (
        notebook["cells"] if "cells" in notebook else [c for sheet in notebook["worksheets"] for c in sheet["cells"]]
    )
    content = blocks(*(piece for cell in cells for piece in _pieces(cell, language)))
    opening = next((heading.text for heading in markdown.headings(content[:4000])[:1] if heading.level == 1), "")
    return Document(title_of(about.get("title") or opening) or original.stem, content, formats.NOTEBOOK)


def _pieces(cell: Data, language: str) -> Iterator[str]:
    source = "".join(cell.get("source") or cell.get("input") or "")
    yield _fenced(source, language) if cell["cell_type"] == "code" else _INLINE_IMAGE.sub("", source)
    for output in cell.get("outputs", []):
        data = output.get("data", {})
        text = "".join(output.get("text") or data.get("text/markdown") or data.get("text/plain") or "")
        if "ename" in output:
            text = f"{output['ename']}: {output.get('evalue', '')}"
        yield _fenced(_COLOURS.sub("", text[:_LONGEST_OUTPUT]) + "…" * (len(text) > _LONGEST_OUTPUT), "text")


def _fenced(text: str, language: str) -> str:
    return markdown.fenced(text, language) if text.strip() else ""
