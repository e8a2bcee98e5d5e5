"""Jupyter notebooks: their prose, their code, and the start of each output that is text."""

import re
from collections.abc import Iterator

from lorewell.core.types import Data
from lorewell.sources import saved_values
from lorewell.sources.document import Document, Original, as_title, join_blocks
from lorewell.sources.readers.pages.html import to_markdown
from lorewell.text import embedded_data, formats, markdown, markdown_writing, shortening

_WHAT = "a notebook"
_LONGEST_OUTPUT = 2_000
_TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"^.*\r(?=.)", re.MULTILINE)  # as by a progress bar
_OBJECT_NAME = re.compile(r"<(?:Figure size .*|[\w.]+(?: object)?(?: at 0x[0-9a-fA-F]+)?)>")
_CUT_OUTPUTS = f"only the first {_LONGEST_OUTPUT:,} characters of each output were read"


def read(original: Original) -> Document:
    """Read a notebook as Markdown, with its code and outputs in fenced blocks."""
    notebook = _load(original.text)
    metadata = notebook.get("metadata", {})
    language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language", "")
    blocks: list[str] = []
    has_cut_output = False
    for cell in _cells(notebook):
        blocks.append(_source_block(cell, language))
        for output in cell.get("outputs", []):
            text = _output_text(output)
            has_cut_output = has_cut_output or len(text) > _LONGEST_OUTPUT
            if text.strip():
                blocks.append(markdown_writing.fenced(shortening.shorten(text, _LONGEST_OUTPUT), "text"))
    content = join_blocks(*blocks)
    heading = markdown.title_heading(content)
    title = as_title(metadata.get("title") or (heading and heading.text))
    warnings = [_CUT_OUTPUTS] if has_cut_output else []
    return Document(title=title or original.stem, content=content, content_type=formats.NOTEBOOK, warnings=warnings)


def _load(text: str) -> Data:
    """Parse a notebook's JSON."""
    notebook = saved_values.load_object(text, _WHAT)
    if not {"cells", "worksheets"} & notebook.keys():
        raise saved_values.damaged(_WHAT, "it has no cells")
    return notebook


def _cells(notebook: Data) -> Iterator[Data]:
    """Yield a notebook's cells, which the old formats keep in worksheets."""
    if "cells" in notebook:
        yield from notebook["cells"]
    else:
        for worksheet in notebook["worksheets"]:
            yield from worksheet["cells"]


def _source_block(cell: Data, language: str) -> str:
    """Return a cell's source as a block of Markdown, without embedded data."""
    source = embedded_data.without_data(_joined(cell.get("source") or cell.get("input")), is_note=False)
    if not source.strip():
        return ""
    if cell.get("cell_type") == "code":
        return markdown_writing.fenced(source, language)
    if cell.get("cell_type") == "heading":  # of the old formats
        return f"{'#' * int(cell.get('level', 1))} {source}"
    return source


def _output_text(output: Data) -> str:
    """Return the text that an output shows, without colours or embedded data. An exception gives its message."""
    if "ename" in output:
        text = f"{output['ename']}: {output.get('evalue', '')}"
    else:
        text = _joined(output.get("text")) or _displayed_text(output.get("data", {}))
    text = _OVERWRITTEN.sub("", _TERMINAL_CODES.sub("", text))
    return embedded_data.without_data(text, is_note=False)


def _displayed_text(data: Data) -> str:
    """Choose among the forms of a result. The plain one may only name the object that the others show."""
    plain = _joined(data.get("text/markdown") or data.get("text/plain"))
    has_other_forms = any(media_type != "text/plain" for media_type in data)
    if plain and not (has_other_forms and _OBJECT_NAME.fullmatch(plain.strip())):
        return plain
    return _joined(data.get("text/latex")) or to_markdown(_joined(data.get("text/html")))


def _joined(text: str | list[str] | None) -> str:
    """Return a text that a notebook may keep as a list of lines."""
    return "".join(text or "").replace("\r\n", "\n")
