"""The operations that make and list highlights."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.ingest.highlights import by_hand
from lorewell.ingest.highlights.by_hand import HighlightRequest
from lorewell.ingest.highlights.listing import HighlightLister, PlacedHighlight
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, ItemId, Limit, Line, Project, Tags, Words, about
from lorewell.search.filters import build_filter
from lorewell.works import highlights
from lorewell.works.citing import CitedWork
from lorewell.write.writer import Status


@dataclass(frozen=True, kw_only=True)
class HighlightDetails:
    """A highlight, with its source and its place there."""

    id: str
    text: str
    comment: str
    date: str
    source_id: str | None
    """None if the store does not have its book."""
    source_title: str
    work: CitedWork | None
    authors: list[str]
    """As an export names them."""
    page: int | None
    """Counted from 1. If the words are gone, it is where they last were; without a file, it is the export's."""
    printed_page: str | None
    location: str | None
    """A Kindle's."""
    before: str
    """The words that precede it, which tell it from the same words elsewhere on its page."""
    is_annotation: bool
    """Whether its source's own file has it."""
    colour: str | None
    """As CSS writes it."""
    style: str
    """`highlight`, `underline`, `squiggly` or `strikeout`."""
    marked_by: str | None
    found: bool | None
    """Whether its source has the words now. None if the store has no text in which to look."""

    @classmethod
    def of(cls, placed: PlacedHighlight) -> "HighlightDetails":
        """Describe a highlight whose words have been looked for."""
        marking = placed.marking
        source = placed.source
        titled = placed.work or source
        page = marking.page
        if not page and marking.printed_page.isdecimal():
            page = int(marking.printed_page)
        return cls(
            id=placed.item.id,
            text=marking.text,
            comment=highlights.comment_of(placed.item),
            date=placed.item.created,
            source_id=source.id if source else None,
            source_title=(titled.title if titled else "") or marking.source_title,
            work=placed.work,
            authors=marking.authors,
            page=page or None,
            printed_page=marking.printed_page or None,
            location=marking.location or None,
            before=marking.before,
            is_annotation=marking.is_annotation,
            colour=marking.colour or None,
            style=marking.style or "highlight",
            marked_by=marking.marked_by or None,
            found=placed.is_found,
        )


@dataclass(frozen=True, kw_only=True)
class Highlighted:
    """A highlight after a write, and what the write did."""

    highlight: HighlightDetails
    status: Status
    warnings: list[str]


@dataclass(frozen=True, kw_only=True)
class HighlightListing:
    """A page of highlights."""

    results: list[HighlightDetails]
    count: int
    total: int
    """On all pages."""


@operation(Effect.WRITE)
def highlight(
    context: Context,
    id: Annotated[ItemId, about("The item that has the words. A work's id means its PDF.")],
    quotation: Annotated[Words, about("The words to mark, as the item has them.")],
    comment: Annotated[str | None, about("What you have to say about them.")] = None,
    page: Annotated[
        Limit | None, about("Their page, counted from 1 or else as printed, if they are on several.")
    ] = None,
    tags: Tags | None = None,
    before: Annotated[str, about("The words just before them, if they are there several times.")] = "",
) -> Highlighted:
    """Mark words in an item, without changing its file. Marking the same words again changes their comment."""
    request = HighlightRequest(
        source_id=id, quotation=quotation, page=page, before=before, comment=comment, tags=tags or {}
    )
    outcome = by_hand.mark(context, request)
    placed = HighlightLister(context.store).placed(outcome.item)
    return Highlighted(highlight=HighlightDetails.of(placed), status=outcome.status, warnings=outcome.warnings)


@operation(Effect.READ)
def list_highlights(
    context: Context,
    id: Annotated[ItemId | None, about("A source, a work with all its versions, or an export of highlights.")] = None,
    book: Annotated[Line, about("Words of the source's title or author, also if the store does not have it.")] = "",
    tags: Tags | None = None,
    project: Project | None = None,
    limit: Limit = 50,
    offset: Count = 0,
) -> HighlightListing:
    """List a source's highlights in reading order, or all highlights, newest first."""
    context.settings.enforce_page(limit)
    lister = HighlightLister(context.store)
    shown = slice(offset, offset + limit)
    if id is None:
        page = lister.of_all(build_filter(context, tags, project), book, shown)
    else:
        if project is None and "project" not in (tags or {}):
            project = "*"
        page = lister.of_source(id, build_filter(context, tags, project), book, shown)
    results = [HighlightDetails.of(placed) for placed in page.highlights]
    return HighlightListing(results=results, count=len(results), total=page.total)
