"""Cutting text into passages that follow its structure and leave out nothing but embedded data."""

import math
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate, pairwise

from lorewell.core.types import Location, Passage
from lorewell.index import sections, symbols
from lorewell.index.sections import Section
from lorewell.index.symbols import Symbol
from lorewell.providers.embedders.base import TokenLimit
from lorewell.text import formats, org
from lorewell.text.embedded_data import ReadableText
from lorewell.text.languages import language_of

SIZE = 1100
"""The most characters in a passage, however much the embedder reads: a longer one is about too many things."""

# Where to cut a long run of text, best first: between paragraphs, lines, sentences, words, or at any punctuation.
_BREAKS = [
    re.compile(r"\n[ \t\r]*\n"),
    re.compile(r"\n"),
    re.compile(r"[.!?]\s|[。！？]"),
    re.compile(r"\s"),
    re.compile(r"\W"),
]
_RULE_UNDER_TABLE_HEADER = re.compile(r"\|[ :]*-[-|: ]*")
_LONGEST_COLUMN_NAMES = 200
_SPARE_TOKENS = 2  # a word that is cut, or joined to the heading, may take more of them


def split(
    text: str, content_type: str, field: str = "content", *, limit: TokenLimit | None = None, reserved: int = 0
) -> list[Passage]:
    """Cut a text into sections, and each section into passages of at most `SIZE` characters.

    `field` says which of an item's texts it is, for the passages' locations. With an embedder's `limit`, each passage
    is also short enough for that to read all of it, after its headings and `reserved` tokens more.
    """
    if content_type == formats.LIBRARY:  # its references are items of their own, and are ranked in its stead
        return []
    is_note = formats.is_markdown(content_type) or content_type == org.CONTENT_TYPE
    readable = ReadableText(text, is_note=is_note)
    passages = _split_all(readable.text, content_type, field, limit, reserved)
    if readable.has_lost_lines:
        return [_on_true_lines(passage, readable) for passage in passages]
    return passages


def _on_true_lines(passage: Passage, readable: ReadableText) -> Passage:
    """Give a passage the lines that it has in the text with its embedded data."""
    start_line = readable.first_line(passage.location.start_line)
    end_line = readable.last_line(passage.location.end_line)
    return replace(passage, location=replace(passage.location, start_line=start_line, end_line=end_line))


def _split_all(text: str, content_type: str, field: str, limit: TokenLimit | None, reserved: int) -> list[Passage]:
    """Do the work of `split`, leaving nothing out."""
    lines = text.split("\n")
    offsets = list(accumulate((len(line) + 1 for line in lines), initial=0))
    language = language_of(content_type)
    outline = symbols.outline(text, language) if language else []

    whole = Section(start=0, end=len(lines))
    if outline:
        found = list(sections.code_sections(whole, outline, offsets, longest=SIZE))
    elif formats.is_divided(content_type):
        found = sections.page_sections(lines, titled=formats.is_slides(content_type))
    elif formats.is_timed(content_type):
        found = sections.timed_sections(lines)
    elif content_type == formats.REFERENCE:  # its one heading is its title
        found = [whole]
    elif formats.is_markdown(content_type):
        found = sections.markdown_sections(text)
    elif content_type == org.CONTENT_TYPE:
        found = sections.markdown_sections(org.as_markdown(text))
    else:
        found = [whole]

    column_names = {}
    if formats.is_markdown(content_type) and "\n|" in text:
        column_names = _column_names_by_line(lines)
    passages = []
    for section in found:
        section_text = text[offsets[section.start] : offsets[section.end]]
        ruler = _Ruler(section_text, _longest_heading(section, column_names), limit, reserved)
        for first_line, piece in _pieces(section_text, section.start + 1, ruler):
            headings = [section.heading, column_names.get(first_line)]
            location = Location(
                start_line=first_line,
                end_line=first_line + piece.count("\n"),
                heading=" > ".join(filter(None, headings)),
                field=field,
                page=section.page,
                seconds=section.seconds,
            )
            passages.append(Passage(text=piece, location=location))

    if language and not outline:
        return [replace(passage, names=symbols.guess_names(passage.text)) for passage in passages]
    return _with_defined_names(passages, outline)


def _column_names_by_line(lines: list[str]) -> dict[int, str]:
    """Map the line number of each row of a table, counted from 1, to the names of the table's columns.

    A passage that starts at such a row lacks the table's header, so the names are added to its heading.
    """
    names_by_line = {}
    names = ""
    for number, (above, line) in enumerate(pairwise(lines), start=2):
        if not line.startswith("|"):
            names = ""
        elif names:
            names_by_line[number] = names
        elif _RULE_UNDER_TABLE_HEADER.fullmatch(line):
            cells = [cell.strip() for cell in above.split("|")]
            names = ", ".join(filter(None, cells))[:_LONGEST_COLUMN_NAMES]
    return names_by_line


def _longest_heading(section: Section, column_names: dict[int, str]) -> str:
    """Return the longest heading that a passage of a section can get: the section's, with some table's columns."""
    if not column_names:
        return section.heading
    of_each_line = [column_names.get(line + 1, "") for line in range(section.start, section.end)]
    return f"{section.heading} > {max(of_each_line, key=len, default='')}"


class _Ruler:
    """Measures how much of one section fits in a passage: in characters, and in tokens if there is a limit to those."""

    def __init__(self, text: str, heading: str, limit: TokenLimit | None, reserved: int) -> None:
        self._length = len(text)
        self._token_starts: list[int] = []
        self._most_tokens = 1
        most_possible = reserved + len(f"{heading}{text}".encode())  # no token is shorter than a byte
        if limit is None or most_possible <= limit.most:
            return
        self._token_starts = limit.token_starts(text)
        room = limit.most - reserved - len(limit.token_starts(heading)) - _SPARE_TOKENS
        self._most_tokens = max(room, limit.most // 2)  # a very long heading must not crowd out the text

    def furthest_end(self, start: int) -> int:
        """Return the furthest that a passage which begins at `start` can reach."""
        end = min(start + SIZE, self._length)
        first_unread = bisect_left(self._token_starts, start) + self._most_tokens
        if first_unread < len(self._token_starts):
            end = min(end, self._token_starts[first_unread])
        return max(end, start + 1)

    def pieces_needed(self, start: int) -> int:
        """Count the passages that it takes to hold the text from `start` on."""
        tokens_left = len(self._token_starts) - bisect_left(self._token_starts, start)
        by_tokens = math.ceil(tokens_left / self._most_tokens)
        by_characters = math.ceil((self._length - start) / SIZE)
        return max(by_tokens, by_characters)


def _pieces(text: str, line: int, ruler: _Ruler) -> Iterator[tuple[int, str]]:
    """Cut a text that starts at `line` into pieces of about equal size, and yield each after its first line's number.

    Only white space falls between the pieces.
    """
    start = 0
    while start < len(text):
        end = ruler.furthest_end(start)
        if end < len(text):
            even_share = (len(text) - start) // ruler.pieces_needed(start)
            end = _best_break(text, start, min(start + max(even_share, 1), end), end)
        piece = text[start:end]
        if piece.strip():
            # Blank lines at its start go, but the first line's indentation stays.
            leading_space = len(piece) - len(piece.lstrip())
            first_line_start = piece.rfind("\n", 0, leading_space) + 1
            yield line + piece.count("\n", 0, first_line_start), piece[first_line_start:].rstrip()
        line += piece.count("\n")
        start = end


def _best_break(text: str, start: int, ideal_end: int, furthest_end: int) -> int:
    """Choose where the piece that begins at `start` ends: at the best kind of break, as near as can be to its ideal."""
    earliest_end = (start + ideal_end) // 2
    for pattern in _BREAKS:
        ends = [match.end() for match in pattern.finditer(text, earliest_end, furthest_end)]
        if ends:
            return min(ends, key=lambda end: abs(end - ideal_end))
    return ideal_end


def _with_defined_names(passages: list[Passage], outline: list[Symbol]) -> list[Passage]:
    """Give the name of each definition to the passage that has the line of that name."""
    last_lines = [passage.location.end_line for passage in passages]
    names_by_place = defaultdict(list)
    for symbol in symbols.flattened(outline):
        if symbol.defines:
            names_by_place[bisect_left(last_lines, symbol.line + 1)].append(symbol.name)

    named = []
    for place, passage in enumerate(passages):
        if place in names_by_place:
            passage = replace(passage, names=tuple(names_by_place[place]))
        named.append(passage)
    return named
