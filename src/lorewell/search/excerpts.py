"""The short pieces of text that stand for an item or a passage."""

import re
from collections.abc import Collection

from lorewell.index import terms
from lorewell.text.markdown import split_front_matter
from lorewell.text.shortening import shorten

_STARTS = re.compile(r"\n+|(?<=[.!?]) +|(?<=[。！？])")
_STEP = 60


def excerpt(text: str, wanted: Collection[str], width: int = 280) -> str:
    """The stretch of a passage with the most of the wanted terms, from the start of a line or sentence if it can."""
    front, body = split_front_matter(text)
    if front is not None:
        text = body.strip() if body.strip() and len(matched(body, wanted)) >= len(matched(front, wanted)) else text
    if len(text) <= width:
        return text
    natural = [0, *(match.end() for match in _STARTS.finditer(text))]
    anywhere = [text.find(" ", at, at + _STEP) + 1 or at for at in range(_STEP, len(text), _STEP)]
    places = terms.places(text, wanted)
    start = max(natural + anywhere, key=lambda at: len({term for end, term in places if at < end <= at + width - 20}))
    return ("…" if start else "") + shorten(text[start:], width)


def matched(text: str, wanted: Collection[str]) -> set[str]:
    return {term for word in set(terms.words(text)) for term in terms.cut(word).all if term in wanted}
