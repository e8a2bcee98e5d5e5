"""How much of each element of a page is text, links and main text.

trafilatura says which text is the main one. Its own output loses cells, captions and numbering, so that only serves
as evidence, for finding the element that holds the text and for judging the blocks in and around it.
"""

import re
from collections import Counter
from copy import deepcopy

from lxml import etree
from lxml.html import HtmlElement

from lorewell.sources.readers.pages import trees

_PIECE = 25  # letters; a shorter text may be among the chosen by chance
_NOT_LETTERS = re.compile(r"[\W_]+")


class PageMeasures:
    """The number of letters and digits in each element of a page's body."""

    def __init__(self, root: HtmlElement) -> None:
        self.length: Counter[HtmlElement] = Counter()
        self.linked: Counter[HtmlElement] = Counter()
        self.chosen: Counter[HtmlElement] = Counter()
        self._body = trees.body_of(root)
        self._measure(_chosen_text(root))

    def _measure(self, chosen_text: str) -> None:
        """Count each element's letters: all of them, those in links, and those in blocks that trafilatura chose."""
        own_texts: dict[HtmlElement, list[str]] = {}
        blocks = []
        for event, element in etree.iterwalk(self._body, events=("start", "end")):
            if element.tag in trees.BLOCKS:
                if event == "start":
                    blocks.append(element)
                else:
                    blocks.pop()
            text = _letters((element.text if event == "start" else element.tail) or "")
            owner = element if event == "start" else element.getparent()
            if text and blocks and owner is not None:
                own_texts.setdefault(blocks[-1], []).append(text)
                self.length[owner] += len(text)
        self._find_chosen({block: "".join(texts) for block, texts in own_texts.items()}, chosen_text)

        for element in reversed(list(self._body.iterdescendants())):
            if element.tag == "a" and "href" in element.attrib:
                self.linked[element] = self.length[element]
            parent = element.getparent()
            if parent is not None:
                for counts in (self.length, self.linked, self.chosen):
                    counts[parent] += counts[element]

    def _find_chosen(self, own_texts: dict[HtmlElement, str], chosen_text: str) -> None:
        """Note each block of which most pieces are in the chosen text. One that is all a link is a teaser."""
        pieces_of = {}
        for block, text in own_texts.items():
            linked = sum(len(_letters(link.text_content())) for link in block.iterchildren("a"))
            if linked < len(text) and not trees.is_inside(block, "a"):
                starts = range(0, len(text) - _PIECE + 1, _PIECE)
                pieces_of[block] = [text[start : start + _PIECE] for start in starts]
        all_pieces = {piece for pieces in pieces_of.values() for piece in pieces}
        found = all_pieces.intersection(chosen_text[start : start + _PIECE] for start in range(len(chosen_text)))
        for block, pieces in pieces_of.items():
            if 2 * sum(piece in found for piece in pieces) > len(pieces):
                self.chosen[block] = len(own_texts[block])


def _chosen_text(root: HtmlElement) -> str:
    """Return the letters of the text that trafilatura takes for the main one."""
    import trafilatura

    copy = deepcopy(root)
    etree.strip_attributes(copy, "colspan", "rowspan")  # it would fill in every cell that they cover, however many
    return _letters(trafilatura.extract(copy, include_comments=False) or "")


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text)
