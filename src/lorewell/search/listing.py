"""Items and passages as they appear in lists and search results."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from lorewell.core.types import Filter, Header, Item, Kind, Location, Order, TagMap
from lorewell.evidence.staleness import Evidence, stale_evidence
from lorewell.registry import Context
from lorewell.search import excerpts
from lorewell.search.changed_files import Drift
from lorewell.search.retrieval import Hit, SearchResult
from lorewell.store import Store
from lorewell.works.citing import CitedWork, may_be_of_work

DIGITS = 6
"""Scores are rounded to this many decimal places in replies."""


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """What a hit's score is made of: it is 1 - exp(-sum(parts) * product(boosts)), times the product of the factors."""

    parts: dict[str, float]
    boosts: dict[str, float]
    factors: dict[str, float]
    similarity: float | None
    """0 for unrelated texts and 1 for a typical answer."""
    terms: list[str]
    """The query's terms that the passage or its headings have."""

    @classmethod
    def of(cls, hit: Hit) -> "Explanation":
        """Explain a hit's score."""
        similarity = hit.match.similarity
        return cls(
            parts=_rounded(hit.match.parts),
            boosts=_rounded(hit.match.boosts),
            factors=_rounded(hit.match.factors),
            similarity=None if similarity is None else round(similarity, DIGITS),
            terms=sorted(hit.terms),
        )


@dataclass(frozen=True, kw_only=True)
class Result:
    """An item in a list, or in the results of a search."""

    id: str
    summary: str
    tags: TagMap
    score: float | None
    title: str
    excerpt: str
    location: Location | None
    path: str | None
    content_type: str
    updated: str
    outdated: Drift | None = None
    """Set when the item's file has changed since it was indexed."""
    superseded_by: str | None = None
    stale: list[Evidence] = field(default_factory=list)
    """Its evidence that has changed or gone."""
    explanation: Explanation | None = None
    copies: list[str] = field(default_factory=list)
    """The ids of up to five other hits with the same text, which take no place of their own."""
    work: CitedWork | None = None
    """The paper or book that it is, or is a version or a highlight of. It then has that work's title."""

    @classmethod
    def listed(cls, item: Header) -> "Result":
        """Show an item that no query found. It has no score, and its summary is its excerpt."""
        return cls(
            id=item.id,
            summary=item.summary,
            tags=item.tag_map(),
            score=None,
            title=item.title,
            excerpt=item.summary,
            location=None,
            path=item.path,
            content_type=item.content_type,
            updated=item.updated,
        )

    @classmethod
    def of_part(cls, part: Item) -> "Result":
        """Show a part, with its lines in its item."""
        lines = part.metadata
        location = Location(start_line=lines["start_line"], end_line=lines["end_line"], heading=part.title)
        return replace(cls.listed(part), location=location)

    @classmethod
    def found(cls, hit: Hit, terms: tuple[str, ...], *, explain: bool = False) -> "Result":
        """Show a hit, with an excerpt that has as many of the query's `terms` as it can."""
        return replace(
            cls.listed(hit.item),
            score=round(hit.match.score, DIGITS),
            excerpt=excerpts.excerpt(hit.passage.text, hit.spellings.union(terms)),
            copies=hit.copies,
            work=hit.work,
            location=hit.passage.location,
            outdated=hit.outdated,
            superseded_by=hit.superseded_by,
            stale=hit.stale,
            explanation=Explanation.of(hit) if explain else None,
        )


@dataclass(frozen=True, kw_only=True)
class Listing:
    """A page of items."""

    results: list[Result]
    count: int


@dataclass(frozen=True, kw_only=True)
class ItemFacets:
    """How many of a list's items, on all its pages, have each folder, file type and tag. The commonest come first."""

    folders: dict[str, int]
    """A folder counts the files in its subfolders too."""
    file_types: dict[str, int]
    tags: dict[str, dict[str, int]]
    """By key and value, with `kind` and `project` but without edges. Under the key `tag`, `a` counts `a/b` too."""


@dataclass(frozen=True, kw_only=True)
class PassageHit:
    """A whole passage that a search found."""

    id: str
    content: str
    source: str
    location: Location
    score: float
    index_type: Kind
    title: str
    content_type: str
    outdated: Drift | None
    superseded_by: str | None
    stale: list[Evidence]
    work: CitedWork | None = None

    @classmethod
    def of(cls, hit: Hit) -> "PassageHit":
        """Show a hit with all of its passage."""
        return cls(
            id=hit.item.id,
            content=hit.passage.text,
            source=hit.item.path or hit.item.link or hit.item.id,
            location=hit.passage.location,
            score=round(hit.match.score, DIGITS),
            index_type=hit.item.kind,
            title=hit.item.title,
            content_type=hit.item.content_type,
            outdated=hit.outdated,
            superseded_by=hit.superseded_by,
            stale=hit.stale,
            work=hit.work,
        )


@dataclass(frozen=True, kw_only=True)
class PassageHits:
    """The passages that a search found, best first."""

    results: list[PassageHit]
    count: int
    method: Literal["hybrid", "keyword"]
    partial: bool
    warnings: list[str]

    @classmethod
    def of(cls, hits: list[PassageHit], search: SearchResult) -> "PassageHits":
        """Show some passages, with what the search that found them has to say of itself."""
        return cls(
            results=hits, count=len(hits), method=search.method, partial=search.partial, warnings=search.warnings
        )


def page_of_items(context: Context, where: Filter, order: Order, limit: int, offset: int) -> list[Header]:
    """List one page of the items that pass a filter, newest first.

    A list that asks only for a dot-prefixed prefix, such as `.tag/`, ends with the built-in items that have it.
    """
    context.settings.enforce_page(limit)
    items = context.store.items
    asks_for_hidden = where.include_hidden and where.prefix.startswith(".")
    has_other_conditions = replace(where, prefix="", project=None).selective
    if not asks_for_hidden or has_other_conditions:
        return items.list(where, order, limit, offset)

    found = items.list(where, order, offset + limit)
    for item in items.system(where.prefix).values():
        is_built_in = not item.key
        if is_built_in and item.id not in where.exclude:
            found.append(item)
    return found[offset : offset + limit]


def with_stale_marks(store: Store, items: list[Header]) -> list[Result]:
    """Show some listed items, each with its evidence that has gone stale, and with what supersedes it."""
    stale = stale_evidence(store, [item.key for item in items])
    results = with_successors_named(store, items, listed_results(store, items))
    return [replace(result, stale=stale[item.key]) for item, result in zip(items, results, strict=True)]


def with_successors_named(store: Store, items: Sequence[Header], results: list[Result]) -> list[Result]:
    """Give the result of each item that is superseded the id of the last of its successors, as a search does."""
    successors = store.edges.final_successors([item.key for item in items])
    ids = {key: successor.id for key, successor in successors.items()}
    return [replace(result, superseded_by=ids.get(item.key)) for item, result in zip(items, results, strict=True)]


def listed_results(store: Store, items: Sequence[Header]) -> list[Result]:
    """Show some listed items. Those that are of a work have its name and its title."""
    of_works = [item for item in items if may_be_of_work(item)]
    if not of_works:
        return [Result.listed(item) for item in items]

    from lorewell.works.showing import WorkDisplay  # only a store with works needs it

    display = WorkDisplay(store)
    display.prepare(of_works)
    results = []
    for item in items:
        result = Result.listed(item)
        if may_be_of_work(item):
            result = replace(result, title=display.title_of(item), work=display.work_of(item))
        results.append(result)
    return results


def _rounded(numbers: Mapping[str, float]) -> dict[str, float]:
    """Round some named numbers for a reply, and leave out those that are 0."""
    return {name: round(value, DIGITS) for name, value in numbers.items() if value}
