"""Cutting a text into parts without a model.

A place to cut is the number of the line that starts a part, counted from 0. The functions here pass such places
around as `titles`: a mapping from each to the title of its part, which may be empty.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from lorewell.index import splitting
from lorewell.text import formats, front_matter, markdown, shortening
from lorewell.text.languages import language_of

_MOST_PARTS = 100
_UNTITLED_PART_SIZE = 1_500  # characters
_MOST_READ_FOR_SUMMARY = 4_000  # characters
_SUMMARY_WIDTH = 200
_HEADING_LINE = re.compile(r"(?m)^#{1,6} .*$")


@dataclass(frozen=True, kw_only=True)
class OutlinePart:
    """A run of a text's lines. They count from 1, and include both ends."""

    start_line: int
    end_line: int
    text: str
    title: str
    summary: str


def by_structure(text: str, content_type: str) -> list[OutlinePart]:
    """Cut a text at its headings, or if it is code at its definitions, or failing those between paragraphs."""
    if formats.is_markdown(content_type):
        titles = _main_headings(text)
        if titles:
            return _cut(text, _without_bare_sections(text, titles))
    if language_of(content_type):
        titles = _outermost_definitions(text, content_type)
        if len(titles) > 1:
            return _cut(text, titles)
    return _cut(text, _even_breaks(text))


def blocks(text: str) -> list[OutlinePart]:
    """Cut a text into its paragraphs, or if it has only one, into its lines."""
    lines = text.split("\n")
    filled = []
    paragraph_starts = []
    for number, line in enumerate(lines):
        if not line.strip():
            continue
        filled.append(number)
        if number == 0 or not lines[number - 1].strip():
            paragraph_starts.append(number)
    starts = paragraph_starts if len(paragraph_starts) > 1 else filled
    return _cut(text, dict.fromkeys(starts, ""))


def join_blocks(text: str, blocks: Sequence[OutlinePart], summaries: Mapping[int, str]) -> list[OutlinePart]:
    """Join a text's blocks into parts. `summaries` has the index of each part's first block, with its summary.

    The first part is stretched back to the first block, so that no text is lost.
    """
    summary_by_line = {blocks[index].start_line: summary for index, summary in summaries.items()}
    first_summary = summary_by_line.pop(min(summary_by_line))
    summary_by_line[blocks[0].start_line] = first_summary
    parts = _cut(text, {line - 1: "" for line in summary_by_line})
    return [replace(part, summary=summary_by_line.get(part.start_line) or part.summary) for part in parts]


def _main_headings(text: str) -> dict[int, str]:
    """Find the headings to cut at: those of the highest level that occurs twice, and any above it.

    If no level occurs twice, all the headings are taken, unless there is only one.
    """
    headings = markdown.headings(text)
    if len(headings) < 2:
        return {}
    count_by_level = Counter(heading.level for heading in headings)
    repeated_levels = [level for level, count in count_by_level.items() if count > 1]
    deepest = min(repeated_levels, default=max(count_by_level))
    return {heading.line: heading.text for heading in headings if heading.level <= deepest}


def _without_bare_sections(text: str, titles: Mapping[int, str]) -> dict[int, str]:
    """Join front matter, or a heading with nothing under it, to the part that follows.

    `titles` and the result both map the line at which each part starts, counted from 0, to that part's title.
    """
    lines = text.split("\n")
    starts = sorted({0, *titles})
    kept = {}
    part_start = 0
    for start, end in pairwise([*starts, len(lines)]):
        body_start = start + 1 if start in titles else start
        body = front_matter.split_fenced("\n".join(lines[body_start:end]) + "\n").body
        is_bare = not body.strip(" \t\r\n=-")  # the last two may underline a heading
        if not is_bare or end == len(lines):
            kept[part_start] = titles.get(start, "")
            part_start = end
    return kept


def _outermost_definitions(text: str, content_type: str) -> dict[int, str]:
    """Find the lines at which code passes from one top-level function or class to the next, with their names."""
    titles = {}
    previous = None
    for passage in splitting.split(text, content_type):
        symbol = passage.location.heading.partition(".")[0]
        if symbol != previous:
            titles[passage.location.start_line - 1] = symbol
            previous = symbol
    return titles


def _even_breaks(text: str) -> dict[int, str]:
    """Find the breaks between paragraphs that give untitled parts of about the same size."""
    titles = {0: ""}
    size = 0
    for block in blocks(text):
        if size >= _UNTITLED_PART_SIZE:
            titles[block.start_line - 1] = ""
            size = 0
        size += len(block.text)
    return titles


def _cut(text: str, titles: Mapping[int, str]) -> list[OutlinePart]:
    """Cut a text before these lines; at every second or third of them if there would be too many parts."""
    lines = text.split("\n")
    stride = max(math.ceil(len(titles) / _MOST_PARTS), 1)
    starts = sorted(titles)[::stride]
    parts = []
    for start, end in pairwise([*starts, len(lines)]):
        piece = "\n".join(lines[start:end]).rstrip()
        if piece:
            part = OutlinePart(
                start_line=start + 1,
                end_line=start + 1 + piece.count("\n"),
                text=piece,
                title=titles[start],
                summary=shortening.shorten(_title_and_opening(titles[start], piece), _SUMMARY_WIDTH),
            )
            parts.append(part)
    return parts


def _title_and_opening(title: str, piece: str) -> str:
    """Describe a part by its title and the first words under it, or by whichever of those it has."""
    if not title:
        return shortening.opening(piece)
    body = front_matter.split_fenced(piece[:_MOST_READ_FOR_SUMMARY]).body
    opening = shortening.opening(_HEADING_LINE.sub("", body or piece))
    return f"{title}: {opening}" if opening else title
