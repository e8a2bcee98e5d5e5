"""The parts of a Markdown text that are not running text, by their offsets: code, maths, comments, links and HTML."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

MASK = "\ufffc"
"""Stands for each character of a region in a masked text."""
FOOTNOTE_DEFINITION = re.compile(r"^ {0,3}\[\^([^\]\s]{1,200})\]:[ \t]*", re.MULTILINE)

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
# Marks that start a line, or stand at its end, may open a block of several paragraphs. Others may be mere text.
_OPENS_BLOCK = r"(?:(?<![^\n])|(?<!\S)(?=\S{2,4}[ \t]*\n))"
_BRACKETS = r"\[[^\[\]]{0,1000}+\]"
# Every write imports this module, so this is compiled only when a text has a citation.
_INLINE = "|".join(
    [
        r"(?P<braced_key>@\{[^\s{}]{1,300}\})",  # it may be a web address, and is no region
        r"(?P<escape>\\[!-/:-@\[-`{-~])",
        rf"(?P<code>(?<!`)(?P<ticks>`++){_IN_PARAGRAPH}{{1,2000}}?(?<!`)(?P=ticks)(?!`))",
        rf"(?P<comment>{_OPENS_BLOCK}(?:<!--(?s:.*?)(?:-->|\Z)|%%(?s:.*?)%%)"
        rf"|<!--(?s:(?!<!--).)*?-->|%%{_IN_PARAGRAPH}*?%%)",
        rf"(?P<maths>{_OPENS_BLOCK}\$\$(?s:.*?)\$\$|\$\${_IN_PARAGRAPH}*?\$\$"
        r"|\$(?=[^\s$])[^$\n]{1,500}+(?<=\S)\$(?!\d))",
        r"(?P<wiki_link>!?\[\[(?!@[^\]\n]{1,300}\][^\]])[^\[\]\n]{1,1000}+\]\])",
        rf"(?P<link>!?(?<!\^){_BRACKETS}\((?:[^()\s]|\([^()\s]{{0,200}}\))*(?:\s+[\"'][^\n)]{{0,500}})?\))",
        r"(?P<html><(?P<element>code|pre|script|style)\b(?s:.{0,5000}?)</(?P=element)>|</?[a-zA-Z][^<>\n]{0,1000}+>)",
        r"(?P<address>\b(?:https?://|www\.)[^\s<>\[\]\"”]++)",
    ]
)
_REFERENCE_LINK = re.compile(rf"(?P<text>{_BRACKETS})(?P<label>{_BRACKETS})?")
_DEEPEST_NESTING = 100


class NoteRegion(NamedTuple):
    """A stretch of a text that is not running text."""

    kind: str
    """`code`, `escape`, `comment`, `maths`, `wiki_link`, `link`, `html` or `address`."""
    start: int
    end: int


class TextBlock(NamedTuple):
    """A paragraph, a heading or a row of a table."""

    start: int
    end: int
    quote_start: int | None
    """Where the outermost block quote that it is in starts."""


class NoteRegions:
    """A Markdown text, divided into its running text and the rest. Its lines must end in plain line feeds."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.blocks: list[TextBlock] = []
        self.regions: list[NoteRegion] = []
        self._link_labels: set[str] = set()
        self._read_blocks()
        self.regions += _inline_regions(_masked(text, self.regions))
        self.regions += self._reference_links()
        self.masked = _masked(text, self.regions)
        """The text with `MASK` for every character of a region, so that its offsets and lines are the same."""

    def masked_only(self, *kinds: str) -> str:
        """Return the text with only some kinds of region masked."""
        return _masked(self.text, [region for region in self.regions if region.kind in kinds])

    def _read_blocks(self) -> None:
        """Find the blocks of text, the blocks of code, and the labels that links are defined under."""
        line_starts = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        definitions: dict[str, dict[str, object]] = {}
        # Without its colon, the parser does not take a footnote of one word for the address of a link.
        tokens = _block_parser().parse(FOOTNOTE_DEFINITION.sub(r"[^\1] ", self.text), definitions)
        self._link_labels = {label.casefold() for label in definitions.get("references", {})}
        quote_start = None
        quote_end = 0
        for token in tokens:
            if token.map is None:
                continue
            start = line_starts[token.map[0]]
            end = line_starts[token.map[1]] - 1
            if start > quote_end:
                quote_start = None
            if token.type == "blockquote_open" and quote_start is None:
                quote_start = start
                quote_end = end
            elif token.type == "fence" or (token.type == "code_block" and not self._is_indented_text(token.content)):
                self.regions.append(NoteRegion(kind="code", start=start, end=end))
            elif token.type in ("paragraph_open", "heading_open", "tr_open", "code_block"):
                self.blocks.append(TextBlock(start=start, end=end, quote_start=quote_start))

    def _is_indented_text(self, content: str) -> bool:
        """Say whether an indented block goes on with a footnote, or is a list that Logseq put under a heading."""
        if not self.blocks:
            return False
        before = self.text[self.blocks[-1].start : self.blocks[-1].end]
        return bool(FOOTNOTE_DEFINITION.search(before)) or (before.startswith("#") and content.startswith("- "))

    def _reference_links(self) -> list[NoteRegion]:
        """List the links whose address is defined elsewhere in the text, and those definitions' labels."""
        if not self._link_labels:
            return []
        links = []
        for match in _REFERENCE_LINK.finditer(_masked(self.text, self.regions)):
            labels = [brackets[1:-1].casefold() for brackets in match.groups("")]
            if self._link_labels.intersection(labels):
                links.append(NoteRegion(kind="link", start=match.start(), end=match.end()))
        return links


def with_line_feeds(text: str) -> str:
    """End every line of a text in a plain line feed."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _inline_regions(text: str) -> Iterator[NoteRegion]:
    for match in re.finditer(_INLINE, text):
        if match.lastgroup and match.lastgroup != "braced_key":
            yield NoteRegion(kind=match.lastgroup, start=match.start(), end=match.end())


def _masked(text: str, regions: list[NoteRegion]) -> str:
    characters = list(text)
    for region in regions:
        characters[region.start : region.end] = re.sub(r"[^\n]", MASK, text[region.start : region.end])
    return "".join(characters)


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST_NESTING, "html": False})
    return parser.enable("table").disable("inline")
