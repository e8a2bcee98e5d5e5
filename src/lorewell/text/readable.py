"""Turning a piece of Markdown into text that reads well as it is, for quoting it."""

import re
import textwrap
from functools import cache
from typing import TYPE_CHECKING

from lorewell.core.addresses import is_web

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_WIKI_LINK = re.compile(r"!?\[\[(?:[^\]|\n]*\|)?([^\]\n]+)\]\]")
_CALLOUT = re.compile(r"^\[!\w+\][+-]? *")
# A note is often not meant as Markdown, and the parser would take `*.tmp`, `__init__.py` and `\\server` for marks.
# So only stars and underscores around whole words are.
_CODE_OR_EMPHASIS = re.compile(
    r"`[^`]*`|(?<![^\s(\"“])(?P<mark>\*{1,3}|_(?!_))(?P<words>[\w`\[][^*_]*?(?<!\s))(?P=mark)(?=[.,:;!?)\"”]*(?:\s|$))"
)
# A footnote's mark follows a word or starts its definition. Elsewhere it is likelier to be a regular expression's.
_FOOTNOTE_MARK = re.compile(r"(?<=[\w.,;:!?)\"”])\[\^\w{1,40}\]|^\[\^\w{1,40}\]: *")
_SPACES = re.compile(r"[ \t]+")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_TABLE_RULE = re.compile(r"[-|: ]+")
# Anything else in angle brackets is likelier to be a placeholder or a type, such as `<name>`, and is kept.
_HTML_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|</?(?:a|b|br|center|code|details|div|em|font|h[1-6]|hr|i|img|kbd|li|mark|ol|p|picture|pre|source"
    r"|span|strong|sub|summary|sup|table|tbody|td|th|thead|tr|u|ul)(?:\s[^>]*)?/?>",
    re.DOTALL | re.IGNORECASE,
)


def readable(markdown: str) -> str:
    """Return what some Markdown says, without its marks. Code keeps its backticks, or as a block is indented.

    The piece may start or end anywhere, also inside a table.
    """
    blocks = []
    bullet = ""
    for token in _parser().parse(markdown):
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "- "
        elif token.type == "inline":
            blocks.append(bullet + _paragraph(token))
            bullet = ""
        elif token.type in ("fence", "code_block"):
            blocks.append(textwrap.indent(token.content.rstrip(), "    "))
        elif token.type == "html_block":
            blocks.append(" ".join(_HTML_MARKUP.sub(" ", token.content).split()))
    return "\n\n".join(block for block in blocks if block.strip())


def _paragraph(token: "Token") -> str:
    """Write a paragraph or a heading. A table is parsed as a paragraph, and written as a list of its rows."""
    lines = token.content.split("\n")
    if not any(line.lstrip().startswith("|") for line in lines):
        return _CALLOUT.sub("", _words(token.content))
    rows = []
    for line in lines:
        if not _TABLE_RULE.fullmatch(line):
            cells = [_words(cell.replace("\\|", "|")) for cell in _CELL_BORDER.split(line)]
            rows.append("- " + " — ".join(cell for cell in cells if cell))
    return "\n".join(rows)


def _words(markup: str) -> str:
    """Return the words that some inline Markdown shows. A link to the web keeps its address."""
    pieces = []
    address = ""
    for token in _parser().parseInline(_CODE_OR_EMPHASIS.sub(_unemphasised, markup))[0].children or ():
        if token.type == "code_inline":
            pieces.append(f"{token.markup}{token.content}{token.markup}")
        elif token.type == "html_inline":
            pieces.append(_HTML_MARKUP.sub(" ", token.content))
        elif token.type.endswith("break"):
            pieces.append("\n")
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close":
            if is_web(address) and token.markup != "autolink":
                pieces.append(f" ({address})")
        else:
            words = _WIKI_LINK.sub(r"\1", token.content)
            pieces.append(_FOOTNOTE_MARK.sub("", words))
    return _SPACES.sub(" ", "".join(pieces)).strip()


def _unemphasised(match: re.Match[str]) -> str:
    return match["words"] or match[0]


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").disable(["emphasis", "escape"])
