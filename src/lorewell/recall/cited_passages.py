"""Numbering the passages that an answer rests on. Those of one page share a number, and each names its work."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeAlias

from lorewell.core.types import Item, Location
from lorewell.search.listing import PassageHit
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works import highlights
from lorewell.works.citing import CitedWork
from lorewell.works.showing import WorkDisplay

_GAP = "\n\n[…]\n\n"
_DESCRIPTIONS = (formats.REFERENCE, formats.HTML)
_LEAST_SCORE_OF_PAGE = 0.7
"""As a share of the score of the record that it stands for."""
_FEWEST_DISTINCT_LETTERS = 24

HitPlace: TypeAlias = tuple[str, Location]
"""An item's id, and where a passage is in it."""


@dataclass(frozen=True, kw_only=True)
class CitedPassage(PassageHit):
    """A passage that an answer rests on, or several of one page."""

    number: int
    """The answer refers to it as [number]."""
    copies: list[str] = field(default_factory=list)
    """The ids of other items that have the same words, and take no number of their own."""

    @classmethod
    def numbered(cls, hit: PassageHit, number: int, copies: list[str]) -> "CitedPassage":
        """Give a passage its number in an answer."""
        return cls(
            id=hit.id,
            content=hit.content,
            source=hit.source,
            location=hit.location,
            score=hit.score,
            index_type=hit.index_type,
            title=hit.title,
            content_type=hit.content_type,
            outdated=hit.outdated,
            superseded_by=hit.superseded_by,
            stale=hit.stale,
            number=number,
            work=hit.work,
            copies=copies,
        )


def cite(store: Store, hits: Sequence[PassageHit], copies: Mapping[HitPlace, list[str]]) -> list[CitedPassage]:
    """Number some passages from 1, in their order. `copies` has, by a passage's place, the items that repeat it."""
    marks = _highlights_among(store, hits)
    display = WorkDisplay(store)
    of_sources = [hit for hit in hits if hit.id not in marks]
    pages: dict[Hashable, list[PassageHit]] = {}
    for hit in hits:
        page = _page_of(hit, hit.id)
        if hit.id in marks:
            mark = marks[hit.id]
            hit = _as_marked(hit, mark, display.marking_of(mark, highlights.Marking.of(mark)))
            marked = next((other for other in of_sources if _is_marked_by(other, hit)), None)
            page = _page_of(hit, highlights.source_id(mark) or hit.id)
            if marked:
                page = _page_of(marked, marked.id)
        pages.setdefault(page, []).append(hit)

    citations = []
    for of_page in pages.values():
        joined = _joined(of_page)
        best = next(hit for hit in of_page if hit.id == joined.id)
        others = list(copies.get((best.id, best.location), []))
        if of_page[0] is not best:  # a highlight has the words that were asked for
            others.append(of_page[0].id)
        citations.append(CitedPassage.numbered(joined, 0, others))
    return [replace(cited, number=number) for number, cited in enumerate(_without_descriptions(citations), start=1)]


def _without_descriptions(citations: list[CitedPassage]) -> list[CitedPassage]:
    """Drop a work's record or web page if a page of the work itself answers about as well."""
    best_pages: dict[CitedWork, CitedPassage] = {}
    for cited in citations:
        if cited.work and cited.location.page:
            best_pages.setdefault(cited.work, cited)
    kept = []
    for cited in citations:
        page = best_pages.get(cited.work) if cited.work and cited.content_type in _DESCRIPTIONS else None
        if page is None or cited.location.field != "content" or page.score < _LEAST_SCORE_OF_PAGE * cited.score:
            kept.append(cited)
    return kept


def _is_marked_by(passage: PassageHit, highlight: PassageHit) -> bool:
    """Say whether a passage is on the page of a highlight, which may have been made in another version of its work."""
    if passage.work is None or passage.work != highlight.work or not passage.location.page:
        return False
    if passage.location.page_label and passage.location.page_label == highlight.location.page_label:
        return True
    words = highlights.letters(highlight.content.partition("\n")[0])
    return len(words) >= _FEWEST_DISTINCT_LETTERS and words in highlights.letters(passage.content)


def _highlights_among(store: Store, hits: Sequence[PassageHit]) -> dict[str, Item]:
    found = [store.items.get(hit.id) for hit in hits if hit.content_type == formats.HIGHLIGHT]
    return {item.id: item for item in found if item}


def _as_marked(hit: PassageHit, highlight: Item, marking: highlights.Marking) -> PassageHit:
    """Give a highlight's passage the page of its source, and set its reader's comment apart from the source's words."""
    printed = marking.printed_page if marking.printed_page != str(marking.page) else ""
    location = replace(hit.location, page=marking.page or None, page_label=printed or None)
    if not marking.text or hit.location.field != "content":
        return replace(hit, location=location)
    lines = [" ".join(marking.text.split())]
    comment = highlights.comment_of(highlight)
    if comment:
        lines.append(formats.COMMENT_MARK + " ".join(comment.split()))
    return replace(hit, location=location, content="\n".join(lines))


def _page_of(hit: PassageHit, source_id: str) -> Hashable:
    """Name the page that a passage is on, or else the passage itself. A work's record or web page is one page."""
    by_itself = (hit.id, hit.location, hit.content)
    if hit.location.field != "content":
        return by_itself
    page = hit.location.page or hit.location.page_label
    if page:
        return source_id, page
    if hit.work and hit.content_type in _DESCRIPTIONS:
        return source_id, None
    return by_itself


def _joined(of_page: list[PassageHit]) -> PassageHit:
    """Make one passage of those of a page, which come best first. Highlights add only what the others lack."""
    own = [hit for hit in of_page if hit.content_type != formats.HIGHLIGHT] or of_page[:1]
    in_order = sorted(own, key=lambda hit: hit.location.start_line)
    content = in_order[0].content
    end_line = in_order[0].location.end_line
    for hit in in_order[1:]:
        content += "\n" if hit.location.start_line <= end_line + 1 else _GAP
        content += hit.content
        end_line = max(end_line, hit.location.end_line)

    for highlight in of_page:
        if highlight in own:
            continue
        for line in highlight.content.split("\n"):
            if line not in " ".join(content.split()):
                content += "\n" if line.startswith(formats.COMMENT_MARK) else _GAP
                content += line
    location = replace(own[0].location, start_line=in_order[0].location.start_line, end_line=end_line)
    return replace(own[0], content=content, location=location, score=of_page[0].score)
