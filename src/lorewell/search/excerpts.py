"""Choosing the stretch of a passage that a hit shows."""

import re
from collections.abc import Collection

from lorewell.index import terms
from lorewell.text import front_matter
from lorewell.text.formats import is_markdown
from lorewell.text.readable import readable
from lorewell.text.shortening import opening, shorten

_BEFORE_LINE_OR_SENTENCE = re.compile(r"\n+|(?<=[.!?]) +|(?<=[。！？])")
_CHARACTERS_BETWEEN_STARTS = 60
_END_MARGIN = 20  # an excerpt is cut at a word, so a term this near its end may be lost


def excerpt(text: str, wanted: Collection[str], width: int = 280) -> str:
    """Return the stretch of a passage with the most of the wanted terms, from the start of a sentence if it can."""
    text = _without_front_matter(text, wanted)
    if len(text) <= width:
        return text
    places = terms.places(text, wanted)

    def terms_shown_from(start: int) -> int:
        return len({term for end, term in places if start < end <= start + width - _END_MARGIN})

    start = max(_possible_starts(text), key=terms_shown_from)
    shown = shorten(text[start:], width)
    return "…" + shown if start else shown


def quotation(text: str, content_type: str, wanted: Collection[str], width: int) -> str:
    """Return an excerpt for a person to read, without the marks of Markdown."""
    if not is_markdown(content_type):
        return excerpt(text, wanted, width)
    text = _without_front_matter(text, wanted)
    front = front_matter.split_fenced(text)
    if front.syntax is not None:  # that is what matched
        return opening(text.removesuffix(front.body), width)
    return excerpt(readable(text), wanted, width)


def matched(text: str, wanted: Collection[str]) -> set[str]:
    """Return those of the wanted terms that a text has."""
    present: set[str] = set()
    for word in set(terms.words(text)):
        present.update(terms.cut(word).all)
    return present.intersection(wanted)


def _without_front_matter(text: str, wanted: Collection[str]) -> str:
    """Drop a passage's front matter, unless there is nothing else or it has more of the wanted terms than the rest."""
    front = front_matter.split_fenced(text)
    if front.syntax is None or not front.body.strip():
        return text
    if len(matched(front.text, wanted)) > len(matched(front.body, wanted)):
        return text
    return front.body.strip()


def _possible_starts(text: str) -> list[int]:
    """List where an excerpt may start, best first: at lines and sentences, then at words at regular distances."""
    starts = [0]
    for match in _BEFORE_LINE_OR_SENTENCE.finditer(text):
        starts.append(match.end())
    for offset in range(_CHARACTERS_BETWEEN_STARTS, len(text), _CHARACTERS_BETWEEN_STARTS):
        space = text.find(" ", offset, offset + _CHARACTERS_BETWEEN_STARTS)
        starts.append(space + 1 if space >= 0 else offset)
    return starts
