"""Finding the properties at the top of a note, in whichever syntax they are written."""

import json
import re
from typing import Literal, NamedTuple, TypeAlias

Syntax: TypeAlias = Literal["yaml", "toml", "json", "logseq", "headers", "pandoc"]

_END = r"[ \t]*(?:\r?\n|\Z)"
_FENCED: list[tuple[Syntax, re.Pattern[str]]] = [
    ("yaml", re.compile(rf"---(?: ?ya?ml)?[ \t]*\r?\n(.*?)^(?:---|\.\.\.){_END}", re.DOTALL | re.MULTILINE)),
    ("toml", re.compile(rf"\+\+\+[ \t]*\r?\n(.*?)^\+\+\+{_END}", re.DOTALL | re.MULTILINE)),
    ("toml", re.compile(rf"--- ?toml[ \t]*\r?\n(.*?)^---{_END}", re.DOTALL | re.MULTILINE)),
    ("json", re.compile(rf";;;[ \t]*\r?\n(.*?)^;;;{_END}", re.DOTALL | re.MULTILINE)),
    ("json", re.compile(rf"--- ?json[ \t]*\r?\n(.*?)^---{_END}", re.DOTALL | re.MULTILINE)),
]
# After empty lines, a fence is taken for a rule in the text unless a field follows it.
_LINES_BEFORE_FENCE = re.compile(r"(?:[ \t]*\r?\n)+(?=(?:---|\+\+\+)[ \t]*\r?\n[\w-]+ ?[:=]\s)")
_BARE_RULE = re.compile(r"---[ \t]*\r?\n")
_START_OF_OBJECT = re.compile(r'\{\s*"')
_END_OF_LINE = re.compile(_END)
_PROPERTY = r"\w[\w./?-]*::(?:[ \t\xa0].*)?\r?(?:\n|\Z)"
# Logseq writes a page's properties on its first lines, or as its first block.
_LOGSEQ = re.compile(rf"(?:{_PROPERTY})+|- {_PROPERTY}(?:  {_PROPERTY})*(?!  \S)")
_HEADER = r"[A-Za-z][\w -]{0,30}:(?:[ \t].*+)?\r?(?:\n|\Z)"
_HEADER_GOES_ON = r"(?: {4}|\t)[^\S\n]*+\S.*+\n"
_HEADERS = re.compile(rf"(?:{_HEADER}(?:{_HEADER_GOES_ON})*+){{2,}}+(?=[^\S\n]*+(?:\n|\Z))")
_TITLE_HEADER = re.compile(r"^title:[ \t]+\S", re.IGNORECASE | re.MULTILINE)
_PANDOC = re.compile(r"% \S.*\n(?:%(?: .*)?\r?\n){0,2}(?=\r?\n)")


class FrontMatter(NamedTuple):
    """A note, divided into its properties and the rest."""

    syntax: Syntax | None
    """None if it has no properties. `headers` are the lines of MultiMarkdown and Pelican, such as `Title: Tides`."""
    text: str
    """Without the lines that fence it."""
    body: str


def split(note: str) -> FrontMatter:
    """Divide a note into its properties and the rest."""
    front = split_fenced(note)
    if front.syntax is not None:
        return front
    syntax_and_end = _unfenced(note)
    if syntax_and_end is None:
        return front
    syntax, end = syntax_and_end
    return FrontMatter(syntax=syntax, text=note[:end], body=note[end:])


def split_fenced(text: str) -> FrontMatter:
    """Divide a text only if its properties are fenced. Any passage may happen to start like the other syntaxes."""
    empty_lines = _LINES_BEFORE_FENCE.match(text)
    start = empty_lines.end() if empty_lines else 0
    if text.startswith(("---", "+++", ";;;"), start):
        for syntax, pattern in _FENCED:
            fenced = pattern.match(text, start)
            if fenced:
                return FrontMatter(syntax=syntax, text=fenced[1], body=text[fenced.end() :])
    return FrontMatter(syntax=None, text="", body=text)


def split_yaml(note: str) -> FrontMatter:
    """Divide a note only if its first line is the bare rule that opens YAML, as in a rule or an exported note."""
    if _BARE_RULE.match(note):
        return split_fenced(note)
    return FrontMatter(syntax=None, text="", body=note)


def _unfenced(note: str) -> tuple[Syntax, int] | None:
    """Return the syntax of the properties that a note opens with although nothing fences them, and where they end."""
    if _START_OF_OBJECT.match(note):
        return _leading_object(note)
    properties = _LOGSEQ.match(note)
    if properties:
        return "logseq", properties.end()
    headers = _HEADERS.match(note)
    if headers and _TITLE_HEADER.search(headers[0]):  # without a title, they could be any lines with colons
        return "headers", headers.end()
    title_block = _PANDOC.match(note)
    if title_block:
        return "pandoc", title_block.end()
    return None


def _leading_object(note: str) -> tuple[Syntax, int] | None:
    """Find the end of the JSON object that a note opens with, if it is valid and its line ends with it."""
    try:
        _, end = json.JSONDecoder().raw_decode(note)
    except (ValueError, RecursionError):
        return None
    end_of_line = _END_OF_LINE.match(note, end)
    if end_of_line is None:
        return None
    return "json", end_of_line.end()
