"""How a cell's style and its fonts change its text: by a number format, and by raising, lowering or striking it out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby

from lorewell.sources import raised_text
from lorewell.sources.raised_text import Height
from lorewell.sources.readers.number_formats.number_format import NumberFormat
from lorewell.text.markdown_writing import struck_out


@dataclass(frozen=True, kw_only=True)
class CellFont:
    """What a font does to the meaning of a text."""

    height: Height = Height.NORMAL
    is_struck: bool = False


PLAIN_FONT = CellFont()

FontRun = tuple[CellFont | None, str]
"""A piece of a text, with its own font. Without one, it has its cell's."""


@dataclass(frozen=True, kw_only=True, slots=True)
class RichText:
    """A text whose runs have fonts of their own. Many cells may share it, so it is written once for either kind."""

    usual: str
    in_struck_cell: str

    @classmethod
    def of(cls, runs: list[FontRun]) -> "RichText | str":
        """Return runs as a rich text, or as a plain one if none of them has a font."""
        if all(font is None for font, _ in runs):
            return "".join(text for _, text in runs)
        return cls(usual=joined_runs(runs), in_struck_cell=joined_runs(runs, CellFont(is_struck=True)))


@dataclass(frozen=True, kw_only=True)
class CellStyle:
    """A cell's number format, and whether its font strikes it out."""

    number_format: NumberFormat = field(default_factory=NumberFormat)
    is_struck: bool = False

    def marked(self, shown: str) -> str:
        """Mark a displayed value as struck out, if it is."""
        return struck_out(shown) if self.is_struck else shown

    def text(self, value: RichText | str) -> str:
        """Show a text."""
        if isinstance(value, str):
            return self.marked(self.number_format.text(value))
        return self.number_format.text(value.in_struck_cell if self.is_struck else value.usual)


def joined_runs(runs: Iterable[FontRun], cell_font: CellFont = PLAIN_FONT) -> str:
    """Join the runs of a text, writing those that are raised, lowered or struck out as such."""
    with_fonts = [(font or cell_font, text) for font, text in runs if text]
    texts = []
    for is_struck, group in groupby(with_fonts, key=lambda run: run[0].is_struck):
        text = raised_text.joined((font.height, piece) for font, piece in group)
        texts.append(struck_out(text) if is_struck else text)
    return "".join(texts)


def numbered_height(number: int) -> Height:
    """Return the height for which a font in a binary workbook has this number."""
    return {1: Height.RAISED, 2: Height.LOWERED}.get(number, Height.NORMAL)


def cut_into_runs(text: str, starts: Iterable[tuple[int, CellFont | None]]) -> list[FontRun]:
    """Cut a text from a binary workbook, given each place where its font changes and that font."""
    runs: list[FontRun] = []
    font = None
    done = 0
    for start, next_font in starts:
        runs.append((font, text[done:start]))
        font = next_font
        done = max(done, start)
    runs.append((font, text[done:]))
    return runs
