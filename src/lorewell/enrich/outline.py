"""A text's parts and its gist, worked out without a model."""

import math
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from lorewell.index import splitting
from lorewell.index.terms import content_terms
from lorewell.text import formats, markdown, shortening
from lorewell.text.languages import language_of

_MOST_PARTS = 100
_UNTITLED_PART = 1_500  # characters
_SUMMARY_WIDTH = 320
_MOST_READ = 20_000
_FENCED = re.compile(r"^ {0,3}(```|~~~).*?(^ {0,3}\1|\Z)", re.DOTALL | re.MULTILINE)
_NOT_PROSE = re.compile(r"^(?:\s*[#|<].*|\s*!\[.*|\s*[-=*_]{3,}\s*| {4}.*)$", re.MULTILINE)
_MARKUP = re.compile(r"^\s*(?:[-*+>]|\d+\.) |\]\([^)\n]*\)|\[\[(?:[^\]|\n]*\|)?|[\[\]]|\*\*", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|(?<=[。！？])|\n\s*\n|\n(?=\s*(?:[-*+]|\d+\.) )")


@dataclass(frozen=True)
class OutlinePart:
    start_line: int
    end_line: int
    text: str
    title: str = ""
    summary: str = ""


def by_structure(text: str, content_type: str) -> list[OutlinePart]:
    """Cut at the highest headings that occur twice, or at definitions, or else between paragraphs."""
    headings = markdown.headings(text) if formats.is_markdown(content_type) else []
    levels = Counter(heading.level for heading in headings)
    if level := min(
        (level for level, count in levels.items() if count > 1), default=max(levels, default=0) * (len(levels) > 1)
    ):
        titles = {heading.line: heading.text for heading in headings if heading.level <= level}
        return _cut(text, _without_bare(text, titles))
    if language_of(content_type):
        passages = splitting.split(text, content_type)
        titles, last = {}, None
        for passage in passages:
            if (symbol := passage.location.heading.partition(".")[0]) != last:
                titles[passage.location.start_line - 1] = last = symbol
        if len(titles) > 1:
            return _cut(text, titles)
    titles, size = {0: ""}, 0
    for block in blocks(text):
        if size >= _UNTITLED_PART:
            titles[block.start_line - 1], size = "", 0
        size += len(block.text)
    return _cut(text, titles)


def blocks(text: str) -> list[OutlinePart]:
    """Its paragraphs, or if it has only one, its lines."""
    lines = text.split("\n")
    filled = [n for n, line in enumerate(lines) if line.strip()]
    starts = [n for n in filled if n == 0 or not lines[n - 1].strip()]
    return _cut(text, dict.fromkeys(starts if len(starts) > 1 else filled, ""))


def joined(text: str, spans: list[OutlinePart], starts: Mapping[int, str]) -> list[OutlinePart]:
    """Join spans into runs that begin at these indexes, each with the summary given."""
    summaries = {spans[index].start_line: summary for index, summary in starts.items()}
    summaries[spans[0].start_line] = summaries.pop(min(summaries))
    runs = _cut(text, {line - 1: "" for line in summaries})
    return [replace(run, summary=summaries.get(run.start_line) or run.summary) for run in runs]


def key_sentences(text: str, content_type: str) -> str:
    """The sentences that best stand for a text, in its own order: those with its commonest words, and early ones."""
    if language_of(content_type):
        return shortening.opening(text, _SUMMARY_WIDTH)
    body = shortening.own_words(markdown.split_front_matter(text)[1][:_MOST_READ])
    prose = _NOT_PROSE.sub("", _FENCED.sub("", formats.unmarked(body)))
    cleaned = (" ".join(_MARKUP.sub("", sentence).split()) for sentence in _SENTENCE_END.split(prose))
    sentences = [(sentence, set(content_terms(sentence))) for sentence in dict.fromkeys(cleaned) if len(sentence) > 15]
    uses = Counter(term for _, terms in sentences for term in terms)

    def worth(index: int) -> float:
        terms = sentences[index][1]
        return sum(math.log1p(uses[term]) for term in terms) / math.sqrt(len(terms) + 4) * (1 + 1 / (index + 1))

    chosen: list[int] = []
    room = _SUMMARY_WIDTH
    for index in sorted(range(len(sentences)), key=worth, reverse=True)[:3]:
        if not chosen or len(sentences[index][0]) <= room:
            chosen.append(index)
            room -= len(sentences[index][0]) + 1
    summary = " ".join(sentences[index][0] for index in sorted(chosen))
    return shortening.shorten(summary, _SUMMARY_WIDTH) or shortening.opening(text, _SUMMARY_WIDTH)


def _without_bare(text: str, titles: dict[int, str]) -> dict[int, str]:
    """Front matter, or a heading with nothing under it, joins the part that follows."""
    lines, starts = text.split("\n"), sorted({0, *titles})
    kept, carried = {}, None
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        body = markdown.split_front_matter("\n".join(lines[start + (start in titles) : end]) + "\n")[1]
        first = start if carried is None else carried
        if body.strip(" \t\r\n=-") or end == len(lines):
            kept[first], carried = titles.get(start, ""), None
        else:
            carried = first
    return kept


def _cut(text: str, titles: Mapping[int, str]) -> list[OutlinePart]:
    """Cut before these lines, counted from 0; at every second or third of them if there would be too many parts."""
    lines, starts = text.split("\n"), sorted(titles)
    starts = starts[:: math.ceil(len(starts) / _MOST_PARTS) or 1]
    spans = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        if piece := "\n".join(lines[start:end]).rstrip():
            title, start_text = titles[start], markdown.split_front_matter(piece[:4000])[1] or piece
            gist = shortening.opening(re.sub(r"(?m)^#{1,6} .*$", "", start_text) if title else piece)
            summary = f"{title}: {gist}" if title and gist else title or gist
            spans.append(
                OutlinePart(start + 1, start + 1 + piece.count("\n"), piece, title, shortening.shorten(summary, 200))
            )
    return spans
