"""Cutting text into passages that follow its structure and leave none of it out."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from lorewell import markdown
from lorewell.languages import language_of
from lorewell.search import symbols
from lorewell.search.symbols import Symbol
from lorewell.types import MARKDOWN, Location, Passage

SIZE = 1100
"""The most characters in a passage: about as much English as a small embedder reads."""

# Where to cut a long run of text, best first.
_BREAKS = [re.compile(pattern) for pattern in (r"\n[ \t\r]*\n", r"\n", r"[.!?]\s|[。！？]", r"\s", r"\W")]


class Section(NamedTuple):
    start: int
    end: int
    """Lines counted from 0; the end is not included."""
    heading: str


def split(text: str, content_type: str, field: str = "content") -> list[Passage]:
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    whole = Section(0, len(starts) - 1, "")
    language = language_of(content_type)
    outline = symbols.outline(text, language) if language else []
    if outline:
        sections = list(_code_sections(whole, outline, starts))
    else:
        sections = markdown_sections(text) if content_type == MARKDOWN else [whole]

    passages = [
        Passage(piece, Location(first, first + piece.count("\n"), section.heading, field))
        for section in sections
        for first, piece in _pieces(text[starts[section.start] : starts[section.end]], section.start + 1)
    ]
    if language and not outline:
        return [replace(passage, names=symbols.guess_names(passage.text)) for passage in passages]
    return _named(passages, outline)


def markdown_sections(text: str) -> list[Section]:
    """A section for each heading that has text of its own, named by the path of headings above it."""
    lines = text.split("\n")
    sections: list[Section] = []
    path: list[markdown.Heading] = []
    start = 0
    for heading in markdown.headings(text):
        bare = path and heading.level > path[-1].level and not "".join(lines[path[-1].end : heading.line]).strip()
        if not bare and heading.line > start:
            sections.append(Section(start, heading.line, _joined(path)))
            start = heading.line
        path = [*(above for above in path if above.level < heading.level), heading]
    return [*sections, Section(start, len(lines), _joined(path))]


def _joined(path: list[markdown.Heading]) -> str:
    return " > ".join(heading.text for heading in path if heading.text)


def _code_sections(outer: Section, inner: list[Symbol], starts: list[int]) -> Iterator[Section]:
    """Each definition is a section, or if it is long, is cut again around the definitions inside it."""
    at = outer.start
    for symbol in inner:
        end = min(symbol.end, outer.end)
        if symbol.start < at or end <= symbol.start:  # it shares a line with the one before
            continue
        yield Section(at, symbol.start, outer.heading)
        section = Section(symbol.start, end, symbol.name)
        yield from _code_sections(section, symbol.children if starts[end] - starts[symbol.start] > SIZE else [], starts)
        at = end
    yield Section(at, outer.end, outer.heading)


def _pieces(text: str, line: int) -> Iterator[tuple[int, str]]:
    """Pieces of about equal size, each with its first line. Only white space falls between them."""
    at = 0
    while at < len(text):
        left = len(text) - at
        end = len(text) if left <= SIZE else _cut(text, at, left // math.ceil(left / SIZE))
        piece = text[at:end]
        if piece.strip():
            blank = piece.rfind("\n", 0, len(piece) - len(piece.lstrip())) + 1
            yield line + piece.count("\n", 0, blank), piece[blank:].rstrip()
        line, at = line + piece.count("\n"), end


def _cut(text: str, start: int, ideal: int) -> int:
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, start + ideal // 2, start + SIZE)]:
            return min(ends, key=lambda end: abs(end - start - ideal))
    return start + ideal


def _named(passages: list[Passage], outline: list[Symbol]) -> list[Passage]:
    """Give each definition's name to the passage that holds it."""
    last_lines = [passage.location.end_line for passage in passages]
    names: dict[int, list[str]] = {}
    waiting = list(reversed(outline))
    while waiting:
        symbol = waiting.pop()
        waiting += reversed(symbol.children)
        if symbol.defines:
            names.setdefault(bisect_left(last_lines, symbol.line + 1), []).append(symbol.name)
    return [replace(passage, names=tuple(names[n])) if n in names else passage for n, passage in enumerate(passages)]
