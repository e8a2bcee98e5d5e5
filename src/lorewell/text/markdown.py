"""The structure of Markdown text: its front matter and its headings."""

import re
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"---[ \t]*\r?\n(.*?)^(?:---|\.\.\.)[ \t]*(?:\r?\n|\Z)", re.DOTALL | re.MULTILINE)
_MAYBE_HEADING = re.compile(r"^ {0,3}(?:#|=+[ \t\r]*$|-+[ \t\r]*$)", re.MULTILINE)
_LONGEST_HEADING = 200


@dataclass(frozen=True)
class Heading:
    line: int
    """Counted from 0."""
    end: int
    """The line after it."""
    level: int
    text: str


def split_front_matter(text: str) -> tuple[str | None, str]:
    """The YAML between the opening rules, if there is any, and the rest."""
    match = _FRONT_MATTER.match(text)
    return (match[1], text[match.end() :]) if match else (None, text)


def headings(text: str) -> list[Heading]:
    """The document's own headings: none from front matter, code, quotes or lists."""
    _, body = split_front_matter(text)
    if not _MAYBE_HEADING.search(body):
        return []
    skipped = text.count("\n", 0, len(text) - len(body))
    # The parser would count a lone carriage return as a line, and nothing else here does.
    tokens = _block_parser().parse(body.replace("\r", " "))
    return [
        Heading(token.map[0] + skipped, token.map[1] + skipped, int(token.tag[1]), _plain(tokens[n + 1].content))
        for n, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def fenced(text: str, language: str) -> str:
    """As a code block, which no backticks in the text can end."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall(r"`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"


def _plain(inline: str) -> str:
    parts = _inline_parser().parseInline(inline[: 5 * _LONGEST_HEADING])[0].children or []
    text = "".join(" " if "break" in part.type else part.content for part in parts if part.type != "html_inline")
    return " ".join(text.split())[:_LONGEST_HEADING]


@cache
def _inline_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


@cache
def _block_parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").disable("inline")
