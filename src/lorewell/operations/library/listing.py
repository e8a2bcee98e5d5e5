"""The operation that lists works."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.types import SortField
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    CollectionNames,
    Count,
    Folders,
    Limit,
    Line,
    Project,
    SourceIds,
    TagFilters,
    about,
)
from lorewell.search.sources import SourceChoice, tag_hints
from lorewell.search.work_listing import ListedWork, WorkFacets, facets_of, listed_works
from lorewell.search.work_selection import select_works


@dataclass(frozen=True, kw_only=True)
class WorkList:
    """A page of works."""

    results: list[ListedWork]
    count: int
    total: int
    """How many there are on all pages."""
    facets: WorkFacets | None
    warnings: list[str]


@operation(Effect.READ)
def list_works(
    context: Context,
    query: Annotated[Line, about("Words of the title, authors, year or key. Each may be half typed.")] = "",
    ids: SourceIds | None = None,
    tags: Annotated[TagFilters | None, about('Such as {"surname": "Smith", "year": "2003..2010"}.')] = None,
    folder: Folders | None = None,
    collection: CollectionNames | None = None,
    project: Project | None = None,
    sort: Annotated[SortField, about("What to sort by.")] = "author",
    descending: Annotated[bool | None, about("Left out, names go from A to Z, and dates from the latest.")] = None,
    limit: Limit = 50,
    offset: Annotated[Count, about("How many works to skip.")] = 0,
    facets: Annotated[bool, about("Also count all of these works by collection, venue, year and type.")] = False,
) -> WorkList:
    """List the library's works, each once: its references, and the papers that have no record."""
    context.settings.enforce_page(limit)
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    rows = select_works(context, choice, query=query, project=project, sort=sort, descending=descending)
    page = listed_works(context.store, rows[offset : offset + limit])
    counts = facets_of(context.store, rows) if facets else None
    warnings = [] if rows else tag_hints(context, tags)
    return WorkList(results=page, count=len(page), total=len(rows), facets=counts, warnings=warnings)
