"""Pieces of a paragraph that each look one way, and the plain text that they make together."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby

from lorewell.core.addresses import is_web
from lorewell.sources import raised_text

_MONOSPACE_FONT = re.compile(
    r"(?i)courier|consolas|menlo|monaco|inconsolata|lucida console|typewriter|cascadia|fixedsys"
    r"|mono\b|monospace|\bcode\b"
)
# Soft hyphens and the like are not shown, and would split a word. A hyphen that does not break is still a hyphen.
_PLAINER = str.maketrans(
    {"\xad": "", "\u200b": "", "\u2060": "", "\ufeff": "", "\u2011": "-", "\xa0": " ", "\v": "\n", "\u2028": "\n"}
)


class Height(Enum):
    """Where text stands in its line."""

    NORMAL = auto()
    RAISED = auto()
    LOWERED = auto()

    @classmethod
    def of(cls, offset: int) -> "Height":
        """Return the height of text that is moved up by some amount, or down if that is negative."""
        if offset > 0:
            return cls.RAISED
        if offset < 0:
            return cls.LOWERED
        return cls.NORMAL


@dataclass(frozen=True, slots=True)
class Span:
    """Some text, and what matters of how it looks. Bold and italic do not: their marks would only break up words."""

    text: str
    height: Height = Height.NORMAL
    link: str = ""
    is_struck: bool = False
    is_monospace: bool = False
    is_reading: bool = False
    """Whether it stands above other text to say how that is pronounced, as is done in Japanese."""


@lru_cache(maxsize=256)
def is_monospace_font(name: str) -> bool:
    return _MONOSPACE_FONT.search(name) is not None


def is_all_monospace(spans: list[Span]) -> bool:
    """Say whether a paragraph's text is all in a monospace font, as code is."""
    shown = [span for span in spans if span.text.strip()]
    return bool(shown) and all(span.is_monospace for span in shown)


def plain_text(spans: Iterable[Span]) -> str:
    """Join spans without any marks."""
    return "".join(span.text for span in spans).translate(_PLAINER)


def marked_text(spans: list[Span]) -> str:
    """Join spans, marking links and what is raised, lowered or struck out.

    Readings follow in brackets, so that they split no word.
    """
    pieces = []
    in_line = [span for span in spans if not span.is_reading]
    for link, linked in groupby(in_line, key=lambda span: span.link):
        text = ""
        for is_struck, group in groupby(linked, key=lambda span: span.is_struck):
            words = _at_their_heights(group)
            text += _between("~~", words, "~~") if is_struck else words
        pieces.append(_linked(text, link))
    readings = [span.text for span in spans if span.is_reading and span.text.strip()]
    if readings:
        pieces.append(f" ({' '.join(readings)})")
    return "".join(pieces)


def _at_their_heights(spans: Iterable[Span]) -> str:
    pieces = []
    for height, group in groupby(spans, key=lambda span: span.height):
        text = plain_text(group)
        if height is Height.RAISED:
            text = raised_text.raised(text)
        elif height is Height.LOWERED:
            text = raised_text.lowered(text)
        pieces.append(text)
    return "".join(pieces)


def _linked(text: str, address: str) -> str:
    """Write a link to a web page. Any other link is only its text, and so is one that shows its own address."""
    if not address or not is_web(address) or text.strip().rstrip("/") == address.rstrip("/"):
        return text
    return _between("[", text, f"]({address.replace(' ', '%20')})")


def _between(opening: str, text: str, closing: str) -> str:
    """Put marks around a text, inside the spaces at its ends."""
    inner = text.strip()
    if not inner:
        return text
    return text.replace(inner, opening + inner + closing, 1)
