"""Evidence that is some pages: what they say, and where that is once the source has other pages."""

from collections import Counter
from dataclasses import replace

from lorewell.core.types import Item
from lorewell.evidence import diffs
from lorewell.evidence.marks import PageMark
from lorewell.evidence.regions import Region
from lorewell.store.citations import Citation
from lorewell.text import formats
from lorewell.text.quotations import Occurrence, QuotableText, prepared
from lorewell.text.quoting import page_breaks

_BETWEEN_PIECES = "\n\n"
_WORDS_IN_A_PROBE = 5
_MOST_PROBES = 60
_LEAST_SHARE_FOUND = 0.4


def region_of(source: Item, pages: range) -> Region:
    """Return the lines of some pages, named by their mark."""
    lines = source.content.removesuffix("\n").split("\n")
    starts = {formats.page_of(formats.label_of(line) or ""): number for number, line in enumerate(lines)}
    mark = PageMark(first=pages.start, last=pages[-1])
    return Region(start=starts.get(pages.start, 0), end=starts.get(pages.stop, len(lines)), name=str(mark))


def recorded(source: Item, region: Region) -> tuple[str, str]:
    """Return the text of some pages, and the pieces of it that must be found wherever the pages break."""
    pages = PageMark.read(region.name).pages
    texts = _page_texts(source)
    quotable = prepared(source.content, source.content_type)
    pieces = []
    for of_page in page_breaks.without_margins(texts)[pages.start - 1 : pages.stop - 1]:
        pieces += [_in_whole_words(piece, quotable) for piece in of_page]
    return _joined(texts, pages), _BETWEEN_PIECES.join(pieces)


def found_again(source: Item, citation: Citation) -> Citation | None:
    """Point a citation at the pages that now have its text, or else at those that have much of it, as changed."""
    texts = _page_texts(source)
    former = PageMark.read(citation.name).pages
    if not citation.text.strip():  # of a scan or a picture, only the number is known
        return _pointed_at(source, former, citation) if former[-1] <= len(texts) else None

    quotable = prepared(source.content, source.content_type)
    pages = _same_pages(texts, former, citation.text) or _pages_with_all(quotable, former, citation.shape)
    if pages:
        return _pointed_at(source, pages, citation)
    pages = _pages_with_much(quotable, former, citation.shape)
    if not pages:
        return None
    diff = diffs.between(citation.text, _joined(texts, pages))
    return replace(_pointed_at(source, pages, citation), trouble="changed", diff=diff)


def _same_pages(texts: list[str], former: range, cited_text: str) -> range | None:
    """Find the nearest run of as many pages with just the same text."""
    wanted = cited_text.split()
    for start in sorted(range(1, len(texts) - len(former) + 2), key=lambda start: abs(start - former.start)):
        pages = range(start, start + len(former))
        if cited_text.startswith(texts[start - 1]) and _joined(texts, pages).split() == wanted:
            return pages
    return None


def _pages_with_all(quotable: QuotableText, former: range, shape: str) -> range | None:
    """Find the pages over which the pieces of some pages are now spread. None if one is not there."""
    places: list[Occurrence] = []
    for piece in sorted(shape.split(_BETWEEN_PIECES), key=len, reverse=True):
        place = _nearest(quotable.find(piece), places[0].page if places else former.start)
        if place is None:
            return None
        places.append(place)
    return range(min(place.page or 1 for place in places), max(place.last_page or 1 for place in places) + 1)


def _pages_with_much(quotable: QuotableText, former: range, shape: str) -> range | None:
    """Find the pages that have a good share of some short runs of the cited words."""
    words = shape.split()
    step = max(len(words) // _MOST_PROBES, 1)
    starts = range(0, max(len(words) - _WORDS_IN_A_PROBE, 0) + 1, step)
    found = [quotable.find(" ".join(words[start : start + _WORDS_IN_A_PROBE])) for start in starts]
    votes: Counter[int | None] = Counter()
    for places in found:
        votes.update({place.page for place in places})
    likeliest = max(votes, key=lambda page: (votes[page], -abs((page or 0) - former.start)), default=None)

    pages = []
    for places in found:
        place = _nearest(places, likeliest)
        if place and place.page and abs(place.page - (likeliest or 0)) <= len(former):
            pages.append(place.page)
    if len(pages) < _LEAST_SHARE_FOUND * len(starts):
        return None
    return range(min(pages), max(pages) + 1)


def _nearest(places: list[Occurrence], page: int | None) -> Occurrence | None:
    return min(places, key=lambda place: abs((place.page or 0) - (page or 0)), default=None)


def _in_whole_words(piece: str, quotable: QuotableText) -> str:
    """Drop from a piece of a page the half of a word that is broken over the page's start or its end."""
    words = piece.split()
    for kept in (words, words[1:], words[:-1], words[1:-1]):
        if quotable.find(" ".join(kept)):
            return " ".join(kept)
    return " ".join(words)


def _pointed_at(source: Item, pages: range, citation: Citation) -> Citation:
    region = region_of(source, pages)
    return replace(citation, name=region.name, start_line=region.start, end_line=region.end, trouble="", diff="")


def _page_texts(source: Item) -> list[str]:
    """List the own text of each page, without anyone's comments."""
    if not formats.is_divided(source.content_type):
        return []
    return [
        formats.own_text(text) for label, text in formats.divisions(source.content).items() if formats.page_of(label)
    ]


def _joined(texts: list[str], pages: range) -> str:
    return "\n".join(texts[pages.start - 1 : pages.stop - 1])
