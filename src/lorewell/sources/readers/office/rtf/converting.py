"""Turning anydoc's model of a prepared RTF file into blocks."""

from dataclasses import dataclass, field, replace

import anydoc

from lorewell.sources.readers.office.asides import Asides
from lorewell.sources.readers.office.blocks import BULLET, Block, Cell, Paragraph, Table, single_line
from lorewell.sources.readers.office.descriptions import description
from lorewell.sources.readers.office.equations import inline_equation
from lorewell.sources.readers.office.rtf.marks import ANY_MARK, DEEPER, INDENTED, LOOK_MARK, Look, NoteMark
from lorewell.sources.readers.office.spans import Span
from lorewell.text.numerals import numeral

_WAYS = {
    "lower_alpha": "lowerLetter",
    "upper_alpha": "upperLetter",
    "lower_roman": "lowerRoman",
    "upper_roman": "upperRoman",
}


@dataclass
class _ParagraphDraft:
    """A paragraph that is being put together."""

    label: str = ""
    depth: int = 0
    look: Look = Look.PLAIN
    spans: list[Span] = field(default_factory=list)
    anchored: list[Block] = field(default_factory=list)

    def add_text(self, text: str, *, link: str = "", is_struck: bool = False) -> None:
        """Add text, with the look that each mark within it gives to what follows."""
        self.depth += text.count(DEEPER)
        for piece in LOOK_MARK.split(text):
            if LOOK_MARK.fullmatch(piece):
                self.look = Look.of(piece)
                continue
            shown = ANY_MARK.sub("", piece)
            if shown:
                self.spans.append(
                    Span(
                        shown,
                        self.look.height,
                        link,
                        is_struck,
                        is_monospace=Look.MONOSPACE in self.look,
                        is_only_moved=Look.ONLY_MOVED in self.look,
                    )
                )


class ModelConverter:
    """Converts one document, and gathers the asides that were passed through anydoc as footnotes."""

    def __init__(self, parsed: anydoc.Document) -> None:
        self.asides = Asides()
        self.title = ""
        self.author = ""
        self._parsed = parsed
        self._notes = {note.id: note for note in parsed.notes}
        self._comment_author = ""

    def body(self) -> list[Block]:
        blocks = self._blocks(self._parsed.blocks)
        unplaced = _ParagraphDraft()
        for id in reversed(list(self._notes)):  # anydoc keeps no references within code
            self._add_note(id, unplaced)
        return blocks + unplaced.anchored

    def _blocks(self, parsed_blocks: list[anydoc.Block] | None, depth: int = 0) -> list[Block]:
        blocks: list[Block] = []
        for block in parsed_blocks or []:
            if block.content is not None:
                blocks.extend(self._paragraph(block.content, heading_level=block.level or 0))
            elif block.list is not None:
                blocks.extend(self._list(block.list, depth))
            elif block.table is not None:
                blocks.append(self._table(block.table))
            elif block.kind == "math":
                blocks.append(Paragraph(text=f"$${block.text}$$"))
            elif block.kind == "code_block":
                line = _ParagraphDraft()
                line.add_text(block.text or "")
                blocks.append(Paragraph.of(line.spans, style="code"))
            else:
                blocks.extend(self._blocks(block.blocks))
        return blocks

    def _list(self, parsed: anydoc.List, depth: int) -> list[Block]:
        """Convert a list whose labels the file does not spell out, so that anydoc has counted them."""
        blocks: list[Block] = []
        for number, item in enumerate(parsed.items, start=parsed.start):
            label = item.marker_label or numeral(number, _WAYS.get(parsed.marker, "decimal")) + "."
            if parsed.marker == "bullet":
                label = BULLET
            for block in item.blocks[:1]:
                blocks.extend(self._paragraph(block.content or [], label=label, depth=depth))
            blocks.extend(self._blocks(item.blocks[1:], depth + 1))
        return blocks

    def _table(self, parsed: anydoc.Table) -> Table:
        """Convert a table. Where a row starts late, anydoc has stretched its first cell to the left."""
        table = Table()
        indents = [_row_indent(slots) for slots in parsed.grid]
        least_indent = min((indent for indent in indents if indent is not None), default=0)
        for row, slots in enumerate(parsed.grid):
            for column, slot in enumerate(slots):
                found = slot.cell
                if found is None:
                    continue
                blocks = self._blocks(found.blocks)
                cell = Cell(blocks=blocks, row=row, column=column, rows=found.row_span, columns=found.col_span)
                if column == 0 and (indents[row] or 0) > least_indent + 1:
                    cell = replace(cell, column=cell.columns - 1, columns=1)
                table.cells.append(cell)
        return table

    def _paragraph(
        self, inlines: list[anydoc.Inline], *, heading_level: int = 0, label: str = "", depth: int = 0
    ) -> list[Block]:
        line = _ParagraphDraft(label=label)
        self._add_inlines(inlines, line)
        depth = depth or line.depth
        return [Paragraph.of(line.spans, heading_level=heading_level, label=line.label, depth=depth), *line.anchored]

    def _add_inlines(self, inlines: list[anydoc.Inline], line: _ParagraphDraft, link: str = "") -> None:
        for inline in inlines:
            if inline.kind == "text":
                line.add_text(inline.text or "", link=link, is_struck=inline.style is not None and inline.style.strike)
            elif inline.kind == "line_break":
                line.spans.append(Span("\n"))
            elif inline.kind == "math":
                line.spans.append(inline_equation(inline.text or ""))
            elif inline.kind == "note_ref":
                self._add_note(inline.note_id or "", line)
            elif inline.target is not None:
                self._add_inlines(inline.content or [], line, inline.target.value)

    def _add_note(self, id: str, line: _ParagraphDraft) -> None:
        """Put a footnote, or what was passed off as one, where it belongs."""
        note = self._notes.pop(id, None)
        if note is None:
            return
        kind = _first_character(note)
        blocks = self._blocks(note.blocks)
        text = single_line(blocks)
        if kind == NoteMark.LABEL:
            is_bullet = len(text) == 1 and (text == "o" or not text.isalnum()) and text not in "☐☑☒"
            line.label = BULLET if is_bullet else text
        elif kind == NoteMark.TEXT_BOX:
            line.anchored.extend(blocks)
        elif kind == NoteMark.DESCRIPTION:
            line.anchored.append(Paragraph(text=description(text)))
        elif kind == NoteMark.READING:
            line.spans.append(Span(text, is_reading=True))
        elif kind == NoteMark.MARGIN:
            self.asides.add_margin(blocks)
        elif kind == NoteMark.COMMENT_AUTHOR:
            self._comment_author = text
        elif kind == NoteMark.COMMENT:
            self.asides.add_comment(text, author=self._comment_author)
        elif kind == NoteMark.TITLE:
            self.title = text
        elif kind == NoteMark.AUTHOR:
            self.author = text
        elif text:
            line.spans.append(Span(self.asides.add_note(blocks, is_endnote=note.kind == "endnote")))


def _row_indent(slots: list[anydoc.CellSlot]) -> int | None:
    """Return how far a row is set in, or None if its first place is covered from above."""
    if not slots or slots[0].cell is None:
        return None
    indent = 0
    for block in slots[0].cell.blocks:
        indent += sum((inline.text or "").count(INDENTED) for inline in block.content or [])
    return indent


def _first_character(note: anydoc.Note) -> str:
    for block in note.blocks:
        for inline in block.content or []:
            return (inline.text or "")[:1]
    return ""
