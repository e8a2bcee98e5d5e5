"""The sections of a text in Markdown, reStructuredText or AsciiDoc."""

import re
from dataclasses import dataclass
from itertools import pairwise

from lorewell.text import markdown
from lorewell.text.markdown import Heading

_ADORNMENT = re.compile(r"([=\-~^*#+\"'`])\1{2,}\s*")
_ASCIIDOC_HEADING = re.compile(r"(={1,6}) +(\S.*)")


@dataclass(frozen=True, kw_only=True)
class HeadedText:
    """A heading, and what stands under it."""

    heading: str
    """Empty for what comes before the first."""
    own_text: str
    """Up to the next heading."""
    text: str
    """With its subsections."""
    subheadings: tuple[str, ...]
    """Those of its subsections, but not of theirs."""


def split(text: str, suffix: str) -> list[HeadedText]:
    """Split a text at its headings, given its file's suffix. The first piece is what comes before them."""
    lines = text.split("\n")
    if suffix == ".rst":
        headings = _underlined_headings(lines)
    elif suffix in (".adoc", ".asciidoc"):
        headings = _asciidoc_headings(lines)
    else:
        headings = markdown.headings(text)
    end = Heading(line=len(lines), end=len(lines), level=0, text="")
    headings.append(end)

    opening = "\n".join(lines[: headings[0].line]).strip()
    pieces = [HeadedText(heading="", own_text=opening, text=opening, subheadings=())]
    for number, (heading, following) in enumerate(pairwise(headings), start=1):
        last = number
        while headings[last].level > heading.level:
            last += 1
        piece = HeadedText(
            heading=heading.text,
            own_text="\n".join(lines[heading.end : following.line]).strip(),
            text="\n".join(lines[heading.end : headings[last].line]).strip(),
            subheadings=tuple(each.text for each in headings[number:last] if each.level == following.level),
        )
        pieces.append(piece)
    return pieces


def _underlined_headings(lines: list[str]) -> list[Heading]:
    """List the headings of reStructuredText, in which each new style of line is one level deeper."""
    styles: list[tuple[str, bool]] = []
    headings = []
    for number, (line, below) in enumerate(pairwise(lines)):
        if not line.strip() or _ADORNMENT.fullmatch(line) or not _ADORNMENT.fullmatch(below):
            continue
        has_overline = number > 0 and lines[number - 1] == below
        style = (below[0], has_overline)
        if style not in styles:
            styles.append(style)
        first_line = number - 1 if has_overline else number
        headings.append(Heading(line=first_line, end=number + 2, level=styles.index(style) + 1, text=line.strip()))
    return headings


def _asciidoc_headings(lines: list[str]) -> list[Heading]:
    headings = []
    for number, line in enumerate(lines):
        match = _ASCIIDOC_HEADING.fullmatch(line)
        if match:
            headings.append(Heading(line=number, end=number + 1, level=len(match[1]), text=match[2].strip()))
    return headings
