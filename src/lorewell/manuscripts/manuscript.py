"""A note that is ready to be written out in any format."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from lorewell.manuscripts.csl.processing import BibliographyEntry
from lorewell.manuscripts.spans import StyledSpan

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

# A noncharacter makes a placeholder unlike any text. The punctuation around it lets emphasis and quotes end beside it.
PLACEHOLDER = re.compile("\u2e3d\ufde0([0-9]+)\u2e3d")
BIBLIOGRAPHY = "\u2e3d\ufde0bibliography\u2e3d"
"""The paragraph that the bibliography takes the place of."""


@dataclass(frozen=True, kw_only=True)
class Insert:
    """What a placeholder stands for: formatted text, or the mark of a footnote."""

    spans: list[StyledSpan] = field(default_factory=list)
    markdown: str | None = None
    """How the note had it, if an export as Markdown is to keep that."""
    footnote: int = 0
    is_repeated: bool = False
    """Whether an earlier mark leads to the same footnote."""

    @property
    def text(self) -> str:
        """Its bare words."""
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True, kw_only=True)
class TitleBlock:
    """What a note's front matter says of it. Any of it may be empty."""

    title: str = ""
    author: str = ""
    date: str = ""
    abstract: str = ""


@dataclass(frozen=True, kw_only=True)
class Manuscript:
    """A note's Markdown and that of its footnotes, with placeholders for what has been formatted."""

    body: str
    footnotes: list[str]
    inserts: list[Insert]
    bibliography: list[BibliographyEntry]
    keys: list[str]
    """Those that it cites, known or not."""
    warnings: list[str]
    front: TitleBlock = field(default_factory=TitleBlock)
    name: str = ""
    """The note's title, even if it has no title block."""
    language: str = "en-US"
    quotation_marks: tuple[str, ...] = tuple("“”‘’")

    def pieces(self, text: str) -> list[str | Insert]:
        """Divide a text at its placeholders."""
        pieces: list[str | Insert] = []
        for index, piece in enumerate(PLACEHOLDER.split(text)):
            pieces.append(self.inserts[int(piece)] if index % 2 else piece)
        return pieces

    def plain(self, text: str) -> str:
        """Return a text with the bare words of its inserts."""
        return PLACEHOLDER.sub(lambda match: self.inserts[int(match[1])].text, text)

    def parser(self) -> "MarkdownIt":
        """Make a parser of its Markdown, in which HTML is text and quotation marks become its language's."""
        from markdown_it import MarkdownIt

        options = {"html": False, "typographer": True, "quotes": list(self.quotation_marks)}
        return MarkdownIt("commonmark", options).enable(["table", "strikethrough", "smartquotes"])


def placeholder(number: int) -> str:
    """Return what stands in a text for one of a manuscript's inserts."""
    return f"\u2e3d\ufde0{number}\u2e3d"


def without_placeholders(text: str) -> str:
    """Make sure that nothing in a user's text is taken for a placeholder."""
    return text.replace("\ufde0", "")
