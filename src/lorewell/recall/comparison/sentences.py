"""Cutting a source's passage down to the few sentences that bear on a question."""

import re
from itertools import pairwise

from lorewell.search import coverage, excerpts
from lorewell.search.query import Query

_BREAK = re.compile(r"""(?:(?<=[.!?])|(?<=[.!?]["”’)]))\s+|(?<=[。！？])|\n\s*""")
_SENTENCE_END = re.compile(r"""[.!?。！？]["”’)]?\Z""")
_ABBREVIATION = re.compile(r"\b(?:[A-Z]|al|cf|vs|pp?|Figs?|Eq|No|Dr|Mrs?|Prof|approx|ca|e\.g|i\.e)\.\Z")
_LOOKED_BACK = 10  # characters
_MOST_SENTENCES = 3
_WIDTH = 400  # characters
_LONGEST_SENTENCE = 700
_LONGEST_TITLE_BLOCK = 1000
_FEWEST_WORDS_IN_LINE = 5
_SHORT_LINE = 0.7
"""A line of less than this share of the longest was ended on purpose, as a heading is."""
_WEIGHT_OF_HEADING = 0.6


def bearing_on(query: Query, passage: str) -> str:
    """Return the few sentences in a row that have most of a query. With none of its words, that is the passage."""
    sentences = _sentences(passage)
    found = [coverage.measure(query, sentence).terms for sentence in sentences]

    def worth(run: range) -> tuple[float, int]:
        weight = 1 if _is_sentence(sentences[run.start]) else _WEIGHT_OF_HEADING
        terms = set().union(*(found[index] for index in run))
        return weight * len(terms), len(found[run.start])

    runs = [_run_from(sentences, start) for start, terms in enumerate(found) if terms]
    if not runs:
        return passage
    text = "".join(sentences[index] for index in max(runs, key=worth)).strip()
    return excerpts.excerpt(text, coverage.measure(query, text).spellings, _LONGEST_SENTENCE)


def title_block(first_page: str) -> str:
    """Return what a paper has before its first sentence: its title, authors, keywords and the like."""
    pieces = _sentences(first_page)
    end = next((index for index, piece in enumerate(pieces) if _is_sentence(piece) and _is_running_text(piece)), 0)
    while end and len(pieces[end - 1].split()) >= _FEWEST_WORDS_IN_LINE and _is_running_text(pieces[end - 1]):
        end -= 1  # a line of that sentence, which was taken for a heading
    block = "".join(pieces[:end])
    return block if len(block) <= _LONGEST_TITLE_BLOCK else ""


def _is_running_text(text: str) -> bool:
    words = text.split()
    return 2 * sum(word[0].isupper() for word in words) <= len(words)


def _run_from(sentences: list[str], start: int) -> range:
    """Take a sentence and those after it that fit, up to the next heading."""
    end = start + 1
    while end < min(start + _MOST_SENTENCES, len(sentences)):
        if not _is_sentence(sentences[end]) or sum(map(len, sentences[start : end + 1])) > _WIDTH:
            break
        end += 1
    return range(start, end)


def _sentences(text: str) -> list[str]:
    """Split a text into its sentences and headings, each with the space that follows it."""
    longest_line = max(map(len, text.split("\n")))
    starts = [0]
    for gap in _BREAK.finditer(text):
        before = text[max(gap.start() - _LOOKED_BACK, 0) : gap.start()]
        following = text[gap.end() : gap.end() + 1]
        if not following or (following.islower() and "\n\n" not in gap[0]):
            continue
        line_length = gap.start() - text.rfind("\n", 0, gap.start()) - 1
        ends_block = "\n\n" in gap[0] or ("\n" in gap[0] and line_length < _SHORT_LINE * longest_line)
        if ends_block or (_SENTENCE_END.search(before) and not _ABBREVIATION.search(before)):
            starts.append(gap.end())
    return [text[start:end] for start, end in pairwise([*starts, len(text)])]


def _is_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()) is not None
