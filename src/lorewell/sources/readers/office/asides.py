"""The notes, comments, headers and unread objects that a reader gathers as it goes through a file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lorewell.sources.readers.office.blocks import Block, Paragraph, markdown, single_line
from lorewell.text.numerals import numeral

_LONGEST_QUOTE = 12  # words
_AROUND_PAGE_NUMBER = re.compile(r"(?i)[\W_]*((page|slide)\s*\d*\s*((of|/)\s*\d*)?|of)?[\W_]*")
# The names of the programs that objects come from, as they start.
_OBJECT_KINDS = {
    "excel": "spreadsheet",
    "word": "Word document",
    "powerpoint": "presentation",
    "acro": "PDF",
    "equation": "equation of the old editor",
    "visio": "Visio drawing",
    "msgraph": "chart",
    "package": "file",
}


@dataclass
class Asides:
    """What a reader meets beside the flow of the text."""

    footnotes: list[str] = field(default_factory=list)
    endnotes: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    margins: list[str] = field(default_factory=list)
    """The text of headers and footers."""
    unread: Counter[str] = field(default_factory=Counter)
    """How many things of each kind could not be read."""
    has_pictures: bool = False
    warnings: list[str] = field(default_factory=list)

    def add_note(self, blocks: Sequence[Block], *, is_endnote: bool) -> str:
        """Keep a footnote or an endnote, and return the mark that stands in its place."""
        notes = self.endnotes if is_endnote else self.footnotes
        number = numeral(len(notes) + 1, "lowerRoman" if is_endnote else "decimal")
        notes.append(f"[^{number}]: {single_line(blocks)}".rstrip())
        return f"[^{number}]"

    def add_comment(self, text: str, *, author: str, about: str = "") -> None:
        """Keep a comment, with the start of the words that it is about."""
        if not text.strip():
            return
        source = f"Comment by {author.strip()}" if author.strip() else "Comment"
        words = about.split()
        if len(words) > _LONGEST_QUOTE:
            words = [*words[:_LONGEST_QUOTE], "…"]
        if words:
            source += f' on "{" ".join(words)}"'
        self.comments.append(f"{source}: {text}")

    def add_margin(self, blocks: Sequence[Block]) -> list[str]:
        """Keep and return what a header or a footer says, unless it was met before.

        The readers leave out the number of the page, and the words that stood around it go too if they are alone.
        """
        known = len(self.margins)
        for block in blocks:
            text = markdown([block]).strip()
            if isinstance(block, Paragraph):
                text = "\n".join(line for line in text.split("\n") if not _AROUND_PAGE_NUMBER.fullmatch(line))
            if text and text not in self.margins:
                self.margins.append(text)
        return self.margins[known:]

    def add_object(self, program: str) -> None:
        """Count an embedded object that is not read, by the name of its program, such as `Excel.Sheet.12`."""
        for start, kind in _OBJECT_KINDS.items():
            if program.lower().startswith(start):
                self.unread[kind] += 1
                return
        self.unread["object"] += 1

    def take_comments(self) -> list[str]:
        """Return the comments that were kept since the last call."""
        comments = self.comments
        self.comments = []
        return comments
