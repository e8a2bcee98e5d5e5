"""What canvases, whiteboards and drawings have in common: words in places, and labelled arrows between them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from lorewell.sources.document import Document, join_blocks
from lorewell.text import embedded_data, formats, links, shortening

_LONGEST_END = 60  # characters of a card that name it at the end of an arrow


@dataclass(frozen=True, kw_only=True)
class Card:
    """Some Markdown, and where it is on a board."""

    text: str
    x: float = 0
    y: float = 0


class DrawnWords(NamedTuple):
    """What a drawing that is saved as a note says, as Markdown."""

    text: str
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class BoardPage:
    """A named part of a board: a page, a frame or a group."""

    name: str
    cards: list[Card] = field(default_factory=list)

    @property
    def text(self) -> str:
        """Its cards, under its name as a heading if it has one."""
        heading = " ".join(self.name.split())
        return join_blocks(f"## {heading}" if heading else "", in_reading_order(self.cards))


def document(title: str, *blocks: str) -> Document:
    """Make the document for a board from its blocks of Markdown."""
    content = embedded_data.without_data(join_blocks(*blocks))
    return Document(title=title, content=content, content_type=formats.CANVAS, tags={"tag": links.hashtags(content)})


def in_reading_order(cards: Iterable[Card]) -> str:
    """Join cards from the top down, and from left to right."""
    return join_blocks(*(card.text for card in sorted(cards, key=lambda card: (card.y, card.x))))


def arrow(start: str, label: str, end: str) -> str:
    """Write an arrow's label between the first lines of the cards that it joins. Without a label it has no words."""
    words = " ".join(label.split())
    if not words:
        return ""
    return " → ".join(filter(None, [_first_line(start), words, _first_line(end)]))


def link(target: str) -> str:
    """Write the address or the wiki-link that a shape leads to as Markdown. One within its app gives nothing."""
    if target.startswith(("http://", "https://")):
        return f"<{target.replace(' ', '%20')}>"
    if "[[" in target or "](" in target:
        return target
    return ""


def _first_line(text: str) -> str:
    """Return the start of a card. One with a link is not cut, which would break the link."""
    line = text.strip().partition("\n")[0].lstrip("#>- ")
    if "[" in line or "<" in line:
        return line
    return shortening.shorten(line, _LONGEST_END)
