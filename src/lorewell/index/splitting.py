"""Cutting text into passages that follow its structure and leave none of it out."""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from lorewell.core.types import Location, Passage
from lorewell.index import symbols
from lorewell.index.symbols import Symbol
from lorewell.text import formats, markdown
from lorewell.text.languages import language_of

SIZE = 1100
"""The most characters in a passage: about as much English as a small embedder reads."""

# Where to cut a long run of text, best first.
_BREAKS = [re.compile(pattern) for pattern in (r"\n[ \t\r]*\n", r"\n", r"[.!?]\s|[。！？]", r"\s", r"\W")]
_TABLE_RULE = re.compile(r"\|[ :]*-[-|: ]*")
_LONGEST_COLUMNS = 200


class Section(NamedTuple):
    start: int
    end: int
    """Lines counted from 0; the end is not included."""
    heading: str
    page: int | None = None
    seconds: int | None = None


def split(text: str, content_type: str, field: str = "content") -> list[Passage]:
    lines = text.split("\n")
    starts = [0, *accumulate(len(line) + 1 for line in lines)]
    whole = Section(0, len(starts) - 1, "")
    language = language_of(content_type)
    outline = symbols.outline(text, language) if language else []
    if outline:
        sections = list(_code_sections(whole, outline, starts))
    elif formats.is_divided(content_type):
        sections = _divisions(lines, titled=content_type == formats.PPTX)
    elif formats.is_timed(content_type):
        sections = _moments(lines)
    else:
        sections = markdown_sections(text) if formats.is_markdown(content_type) else [whole]

    columns = _columns(lines) if formats.is_markdown(content_type) and "\n|" in text else {}
    passages = []
    for section in sections:
        for first, piece in _pieces(text[starts[section.start] : starts[section.end]], section.start + 1):
            heading = " > ".join(filter(None, (section.heading, columns.get(first))))
            place = Location(first, first + piece.count("\n"), heading, field, section.page, section.seconds)
            passages.append(Passage(piece, place))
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


def _divisions(lines: list[str], *, titled: bool) -> list[Section]:
    labels = {n: label for n, line in enumerate(lines) if (label := formats.label_of(line))}
    sections = [Section(0, min(labels, default=len(lines)), "")]
    for (at, label), end in zip(labels.items(), [*list(labels)[1:], len(lines)], strict=False):
        opening = lines[at + 1] if titled and at + 1 < end else ""
        sections.append(Section(at + 1, end, opening[2:] if opening.startswith("# ") else "", formats.page_of(label)))
    return sections


def _moments(lines: list[str]) -> list[Section]:
    times: dict[int, int | None] = {0: None}
    times |= {n: seconds for n, line in enumerate(lines) if (seconds := formats.seconds_of(line)) is not None}
    ends = [*list(times)[1:], len(lines)]
    return [Section(at, end, "", seconds=seconds) for (at, seconds), end in zip(times.items(), ends, strict=True)]


def _columns(lines: list[str]) -> dict[int, str]:
    """For each row of a table, counted from 1, the names of its columns: a passage that starts there lacks them."""
    found, names = {}, ""
    for number, (above, line) in enumerate(pairwise(lines), start=2):
        if not line.startswith("|"):
            names = ""
        elif names:
            found[number] = names
        elif _TABLE_RULE.fullmatch(line):
            names = ", ".join(filter(None, map(str.strip, above.split("|"))))[:_LONGEST_COLUMNS]
    return found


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
