"""Finding the headings of a Markdown text."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

from lorewell.text import front_matter

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAYBE_HEADING = re.compile(r"^ {0,3}(?:#|=+[ \t\r]*$|-+[ \t\r]*$)", re.MULTILINE)
_HASH_HEADING = re.compile(r"(#{1,6})(?:[ \t](.*))?")
_CLOSING_HASHES = re.compile(r"(?:^|[ \t])#+$")
# What can make a line with hashes no heading, or make a heading of another line: a fence, HTML, a link's definition, a
# line under a heading or under a table's head, and hashes that are indented.
_COMPLICATES_HEADINGS = re.compile(r"```|~~~|<|\]:|^[ \t]*(?:=+[ \t]*$|[-:|][-:| \t]*$)|^ {1,3}#", re.MULTILINE)
_MAYBE_INLINE_MARKUP = re.compile(r"[\\`*_\[<&\n\0]")
_TITLE_WITHIN = 4000  # characters from the start
_LONGEST_HEADING = 200
_LONGEST_HEADING_MARKUP = 5 * _LONGEST_HEADING


@dataclass(frozen=True)
class Heading:
    """A heading of a Markdown text, and the lines that it takes up."""

    line: int
    """Counted from 0."""
    end: int
    """The line after it."""
    level: int
    text: str


def headings(text: str) -> list[Heading]:
    """List a document's own headings: none from front matter, code, quotes or lists."""
    body = front_matter.split(text).body
    if not _MAYBE_HEADING.search(body):
        return []
    front_matter_lines = text.count("\n", 0, len(text) - len(body))
    # The parser would count a lone carriage return as a line, and nothing else here does.
    body = body.replace("\r", " ")
    if _COMPLICATES_HEADINGS.search(body):
        return _parsed_headings(body, front_matter_lines)
    return _hash_headings(body, front_matter_lines)


def title_heading(text: str) -> Heading | None:
    """Return the first heading, if it is of level 1 and near the start."""
    found = headings(text[:_TITLE_WITHIN])
    if found and found[0].level == 1:
        return found[0]
    return None


def _hash_headings(body: str, front_matter_lines: int) -> list[Heading]:
    """List the lines that start with hashes. In a simple text those are the headings, and no parser is needed."""
    found = []
    for number, line in enumerate(body.split("\n"), start=front_matter_lines):
        match = _HASH_HEADING.fullmatch(line)
        if match:
            written = (match[2] or "").rstrip(" \t")
            words = _without_markup(_CLOSING_HASHES.sub("", written).strip(" \t"))
            found.append(Heading(line=number, end=number + 1, level=len(match[1]), text=words))
    return found


def _parsed_headings(body: str, front_matter_lines: int) -> list[Heading]:
    """List the headings of any text, by parsing it."""
    tokens = _block_parser().parse(body)
    found = []
    for token, next_token in pairwise(tokens):
        if token.type != "heading_open" or token.level != 0 or not token.map:
            continue
        first_line, end_line = token.map
        heading = Heading(
            line=front_matter_lines + first_line,
            end=front_matter_lines + end_line,
            level=int(token.tag.removeprefix("h")),
            text=_without_markup(next_token.content),
        )
        found.append(heading)
    return found


def _without_markup(heading: str) -> str:
    """Return a heading's words on one line, without emphasis, links or HTML, and cut to a bounded length."""
    text = heading[:_LONGEST_HEADING_MARKUP]
    if _MAYBE_INLINE_MARKUP.search(text):
        text = _inline_text(text)
    return " ".join(text.split())[:_LONGEST_HEADING]


def _inline_text(markup: str) -> str:
    """Parse some inline Markdown, and return the text that it shows."""
    parsed = _inline_parser().parseInline(markup)
    pieces = []
    for token in parsed[0].children or ():
        if "break" in token.type:
            pieces.append(" ")
        elif token.type != "html_inline":
            pieces.append(token.content)
    return "".join(pieces)


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable("inline")
