"""The paragraphs and tables that every office format is read into, and writing them as Markdown."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import TypeAlias

from lorewell.sources.document import join_blocks
from lorewell.sources.markdown_tables import TableCell, joined_lines, merged_table
from lorewell.sources.readers.office.spans import Span, is_all_monospace, marked_text
from lorewell.text import markdown_writing

BULLET = "-"
WIDEST_CELL = 64  # columns

_DEEPEST_HEADING = 6
_DEEPEST_LIST = 9
_LONGEST_CODE_LINE = 100
_LEAST_INDENT = 6  # points
_CODE_STYLE = re.compile(r"(?i)(source ?)?code( ?block)?|(html )?preformatted( text)?")
_INDENTED_LINE = re.compile(r"(?m)^(\t| {2})\s*\S")


@dataclass(frozen=True, kw_only=True)
class Paragraph:
    """A paragraph, a heading, an item of a list or some lines of code."""

    text: str
    heading_level: int = 0
    label: str = ""
    """The number that the program puts before it, such as `2.1` or `(a)`, or `BULLET`."""
    depth: int = 0
    """How many lists its own list is inside. For code, how far it is set in, in any unit."""
    is_code: bool = False

    @classmethod
    def of(
        cls,
        spans: list[Span],
        *,
        heading_level: int = 0,
        label: str = "",
        depth: int = 0,
        style: str = "",
        indent: int = 0,
    ) -> "Paragraph":
        """Make a paragraph of spans. Its font, or the name of its style, tells whether it is code.

        `indent` is its left margin in points, by which some people indent code.
        """
        looks_like_code = is_all_monospace(spans) or _CODE_STYLE.fullmatch(style) is not None
        is_code = looks_like_code and not heading_level and not label
        if is_code and indent:
            depth = round(indent / _LEAST_INDENT)
        return cls(text=marked_text(spans), heading_level=heading_level, label=label, depth=depth, is_code=is_code)


@dataclass(kw_only=True)
class Cell:
    """What a table's cell holds, and the rows and columns that it covers, counted from 0."""

    blocks: list["Block"]
    row: int
    column: int
    rows: int = 1
    columns: int = 1


@dataclass(kw_only=True)
class Table:
    """A table's cells, row by row."""

    cells: list[Cell] = field(default_factory=list)
    header_rows: int = 0


Block: TypeAlias = Paragraph | Table | str
"""A string is Markdown already."""


def markdown(blocks: Sequence[Block], gap: str = "\n\n") -> str:
    """Write blocks as Markdown. `gap` stands between two plain paragraphs."""
    pieces: list[str] = []
    previous: Block = ""
    for block in _with_code_fenced(blocks):
        text = _block_markdown(block)
        if not text.strip():
            continue
        if pieces:
            pieces.append(_gap_between(previous, block, gap))
        pieces.append(text)
        previous = block
    return "".join(pieces)


def single_line(blocks: Sequence[Block]) -> str:
    """Write blocks on one line, as in a title or a footnote."""
    return joined_lines(_bare_lines(blocks))


def has_text(blocks: Sequence[Block]) -> bool:
    return bool(_bare_lines(blocks))


def _bare_lines(blocks: Sequence[Block]) -> str:
    """Write blocks with no marks of their structure. A table has commas between cells, and semicolons."""
    pieces = []
    for block in blocks:
        if isinstance(block, Table):
            pieces.append(_table_on_one_line(block))
        elif isinstance(block, str):
            pieces.append(block)
        elif block.text.strip() or block.label != BULLET:
            pieces.append(f"{block.label} {block.text}")
    return "\n".join(piece.strip() for piece in pieces if piece.strip())


def without_lone_bullet(blocks: Sequence[Block]) -> list[Block]:
    """Take the bullet from the only paragraph in a cell or a slide's shape, which is no list."""
    filled = [block for block in blocks if has_text([block])]
    if len(filled) == 1 and isinstance(filled[0], Paragraph) and filled[0].label == BULLET:
        return [replace(filled[0], label="")]
    return list(blocks)


def _with_code_fenced(blocks: Sequence[Block]) -> Iterator[Block]:
    """Yield blocks, with each run of code paragraphs as one fenced block. Empty paragraphs within a run stay."""
    lines: list[Paragraph] = []
    for block in blocks:
        if isinstance(block, Paragraph) and (block.is_code or (lines and not has_text([block]))):
            lines.append(block)
            continue
        if lines:
            yield _fenced(_code_of(lines))
            lines = []
        yield block
    yield _fenced(_code_of(lines))


def _code_of(lines: Sequence[Paragraph]) -> str:
    """Join lines of code. If none is indented by typing, each step of their margins becomes four spaces."""
    if any(_INDENTED_LINE.search(line.text) for line in lines):
        return "\n".join(line.text.rstrip() for line in lines)
    depths = sorted({line.depth for line in lines if line.text.strip()})[:_DEEPEST_LIST]
    return "\n".join(("    " * bisect_left(depths, line.depth) + line.text).rstrip() for line in lines)


def _fenced(code: str) -> str:
    if not code.strip():
        return ""
    return markdown_writing.fenced(code.lstrip("\n"), "")


def _block_markdown(block: Block) -> str:
    if isinstance(block, str):
        return block
    if isinstance(block, Table):
        return _table_markdown(block)
    if block.heading_level and not block.text.strip():
        return ""
    if block.heading_level:
        label = "" if block.label == BULLET else block.label
        marks = "#" * min(block.heading_level, _DEEPEST_HEADING)
        return " ".join(f"{marks} {label} {block.text}".split())

    text = "\n".join(line.rstrip() for line in block.text.split("\n")).strip("\n")
    if not block.label:
        text = text if _INDENTED_LINE.match(text) else text.lstrip()
        return markdown_writing.escaped(text)
    if not text and block.label == BULLET:
        return ""
    indent = "  " * min(block.depth, _DEEPEST_LIST)
    text = markdown_writing.escaped(text.lstrip()).replace("\n", f"\n{indent}  ")
    return f"{indent}{block.label} {text}".rstrip()


def _gap_between(first: Block, second: Block, usual: str) -> str:
    """Return what separates two blocks. The items of a list, and short lines that are indented, stay together."""
    if not isinstance(first, Paragraph) or not isinstance(second, Paragraph):
        return "\n\n"
    if first.heading_level or second.heading_level:
        return "\n\n"
    if first.label and second.label:
        return "\n"
    is_indented = _INDENTED_LINE.match(first.text) or _INDENTED_LINE.match(second.text)
    if is_indented and max(len(first.text), len(second.text)) <= _LONGEST_CODE_LINE:
        return "\n"
    return usual


def _table_markdown(table: Table) -> str:
    """Write a table. One that is only a frame around some text is written as that text.

    A cell of Markdown has one line, so indented code is written again below the table.
    """
    if len(table.cells) == 1:
        return markdown(table.cells[0].blocks)
    cells = []
    listings = []
    for cell in table.cells:
        text = _bare_lines(without_lone_bullet(cell.blocks))
        cells.append(TableCell(text=text, row=cell.row, column=cell.column, rows=cell.rows, columns=cell.columns))
        listings.append(_indented_code(cell))
    return join_blocks(merged_table(cells, table.header_rows), *listings)


def _indented_code(cell: Cell) -> str:
    """Return a cell's lines as a fenced block, if there are several and some are indented further than the first."""
    paragraphs = [block for block in cell.blocks if isinstance(block, Paragraph)]
    text = "\n".join(paragraph.text for paragraph in paragraphs).strip("\n")
    first_line, _, other_lines = text.partition("\n")
    if not _INDENTED_LINE.search(other_lines):
        return ""
    is_code = any(paragraph.is_code for paragraph in paragraphs)
    opens_a_block = re.search(r"(?m)[:{(\[>;]\s*$", text) is not None and not _INDENTED_LINE.match(first_line)
    return _fenced(text) if is_code or opens_a_block else ""


def _table_on_one_line(table: Table) -> str:
    rows = []
    for _, cells in groupby(table.cells, key=lambda cell: cell.row):
        texts = [single_line(cell.blocks) for cell in cells]
        rows.append(", ".join(text for text in texts if text))
    return "; ".join(row for row in rows if row)
