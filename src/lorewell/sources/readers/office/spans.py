"""Pieces of a paragraph that each look one way, and the plain text that they make together."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from lorewell.core.addresses import is_web
from lorewell.sources import raised_text
from lorewell.sources.raised_text import Height
from lorewell.text import markdown_writing
from lorewell.text.unseen_characters import without_unseen

_MONOSPACE_FONT = re.compile(
    r"(?i)courier|consolas|menlo|monaco|inconsolata|lucida console|typewriter|cascadia|fixedsys"
    r"|mono\b|monospace|\bcode\b"
)
# A hyphen that does not break is still a hyphen.
_PLAINER = str.maketrans({"\u2011": "-", "\xa0": " ", "\v": "\n", "\u2028": "\n"})
_LONGEST_MOVED_TEXT = 4  # characters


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
    is_only_moved: bool = False
    """Whether its height was set as a distance, with no smaller type. That is often done for the layout's sake."""


@lru_cache(maxsize=256)
def is_monospace_font(name: str) -> bool:
    return _MONOSPACE_FONT.search(name) is not None


def is_all_monospace(spans: list[Span]) -> bool:
    """Say whether a paragraph's text is all in a monospace font, as code is."""
    shown = [span for span in spans if span.text.strip()]
    return bool(shown) and all(span.is_monospace for span in shown)


def plain_text(spans: Iterable[Span]) -> str:
    """Join spans without any marks."""
    return without_unseen("".join(span.text for span in spans)).translate(_PLAINER)


def marked_text(spans: list[Span]) -> str:
    """Join spans, marking links to the web and what is raised, lowered or struck out.

    Readings follow in brackets, so that they split no word.
    """
    pieces = []
    in_line = _with_layout_undone([span for span in spans if not span.is_reading])
    for link, linked in groupby(in_line, key=lambda span: span.link):
        text = ""
        for is_struck, group in groupby(linked, key=lambda span: span.is_struck):
            words = _at_their_heights(group)
            text += markdown_writing.struck_out(words) if is_struck else words
        pieces.append(markdown_writing.link(text, link) if link and is_web(link) else text)
    readings = [span.text for span in spans if span.is_reading and span.text.strip()]
    if readings:
        pieces.append(f" ({' '.join(readings)})")
    return "".join(pieces)


def _with_layout_undone(spans: list[Span]) -> list[Span]:
    """Put moved text back on its line, unless it stands out from its neighbours as a power or an index does."""
    if len({span.height for span in spans if span.text.strip()}) == 1:
        return [replace(span, height=Height.NORMAL) if span.is_only_moved else span for span in spans]
    settled: list[Span] = []
    for (is_only_moved, _), group in groupby(spans, key=lambda span: (span.is_only_moved, span.height)):
        pieces = list(group)
        if is_only_moved and not _could_be_script(plain_text(pieces), after=plain_text(settled[-1:])):
            pieces = [replace(span, height=Height.NORMAL) for span in pieces]
        settled.extend(pieces)
    return settled


def _could_be_script(text: str, after: str) -> bool:
    """Say whether a text is very short, or is the end of a word or a number."""
    return len(text.strip()) <= _LONGEST_MOVED_TEXT or (after[-1:].isalnum() and " " not in text.rstrip())


def _at_their_heights(spans: Iterable[Span]) -> str:
    runs = [(height, plain_text(group)) for height, group in groupby(spans, key=lambda span: span.height)]
    return raised_text.joined(runs)
