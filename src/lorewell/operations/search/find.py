"""The operations that search and list items."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, get_args

from lorewell.core.errors import InputError
from lorewell.core.types import Filter, Header, Order, SortField, TagMap
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    Bias,
    CodeLanguages,
    CollectionNames,
    Count,
    FileTypes,
    Folders,
    ItemId,
    Kinds,
    Limit,
    MatchMode,
    Paths,
    Project,
    Question,
    Since,
    SourceIds,
    TagFilters,
    Until,
    about,
)
from lorewell.search import confidence
from lorewell.search.filters import among_files, build_filter, narrowed, with_commits
from lorewell.search.listing import (
    DIGITS,
    ItemFacets,
    Listing,
    PassageHit,
    PassageHits,
    Result,
    page_of_items,
    with_stale_marks,
)
from lorewell.search.quoted_phrases import loose_hit_notices
from lorewell.search.request import item_request, text_request
from lorewell.search.retrieval import SearchResult, retrieve
from lorewell.search.sources import SourceChoice, chosen_filter, require_any, tag_hints
from lorewell.store import Store

if TYPE_CHECKING:
    from lorewell.navigation.line_search import MatchingLines

Prefix: TypeAlias = Annotated[str, about("Only ids that start with this, or files under this folder/.")]
Offset: TypeAlias = Annotated[Count, about("How many results to skip.")]
Hidden: TypeAlias = Annotated[bool, about("Include items whose id starts with a dot.")]
OrderBy: TypeAlias = Annotated[Literal[Order, SortField], about("Dates go newest first.")]
OrderOfHits: TypeAlias = Annotated[
    OrderBy,
    about("Dates go newest first. With a query, it sorts only this page, and not by updated, accessed or created."),
]


@dataclass(frozen=True, kw_only=True)
class Findings(Listing):
    """The items that a search found, best first, with some signs of how far to trust the ranking."""

    margin: float | None = None
    entropy: float | None = None
    lineage_strong: float | None = None
    dominant_lineage_tags: TagMap | None = None
    top_facet_tags: list[dict[str, str]] = field(default_factory=list)
    method: Literal["hybrid", "keyword", "list", "exact", "regex"] = "list"
    partial: bool = False
    warnings: list[str] = field(default_factory=list)
    total: int | None = None
    """For an exact text or a regular expression, how many lines were found on all pages."""
    absent_phrases: list[str] = field(default_factory=list)
    """The query's quoted phrases that occur nowhere in what was searched."""

    @classmethod
    def of(cls, store: Store, search: SearchResult, results: list[Result]) -> "Findings":
        """Add the signals of a search to its results."""
        scores = [hit.match.score for hit in search.hits]
        share, dominant_key = confidence.lineage([match.owner.key for match in search.top_passages])
        dominant = store.items.by_key([dominant_key]).get(dominant_key) if dominant_key else None
        return cls(
            results=results,
            count=len(results),
            margin=round(confidence.margin(scores), DIGITS),
            entropy=round(confidence.entropy(scores), DIGITS),
            lineage_strong=round(share, DIGITS),
            dominant_lineage_tags=confidence.user_tags(dominant) if dominant else None,
            top_facet_tags=confidence.facets([hit.item for hit in search.hits]),
            method=search.method,
            partial=search.partial,
            warnings=search.warnings,
            absent_phrases=search.phrases.absent,
        )


@dataclass(frozen=True, kw_only=True)
class ItemList(Listing):
    """A page of the items that pass some filters."""

    warnings: list[str]
    facets: ItemFacets | None = None


@dataclass(frozen=True, kw_only=True)
class LineHits:
    """The lines that have an exact text or match a regular expression, each as a passage."""

    results: list[PassageHit]
    count: int
    method: Literal["exact", "regex"]
    partial: bool
    warnings: list[str]
    total: int
    """How many were found, of which these are the first."""

    @classmethod
    def search(
        cls, context: Context, where: Filter, query: str, match: Literal["exact", "regex"], limit: int
    ) -> "LineHits":
        """Find the first matching lines."""
        found = _matching_lines(context, where, query, match, limit, offset=None)
        return cls(
            results=found.passages,
            count=len(found.passages),
            method=match,
            partial=bool(found.warnings),
            warnings=found.warnings,
            total=found.total,
        )


@operation(Effect.READ, slow=True)
def find(
    context: Context,
    query: Question | None = None,
    similar_to: Annotated[ItemId | None, about("Find items like this one, instead of giving a query.")] = None,
    tags: TagFilters | None = None,
    bias: Bias | None = None,
    prefix: Prefix = "",
    limit: Limit = 10,
    since: Since = None,
    until: Until = None,
    offset: Offset = 0,
    include_hidden: Hidden = False,
    order_by: OrderOfHits = "updated",
    project: Project | None = None,
    explain: Annotated[bool, about("Show what each score is made of.")] = False,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    match: MatchMode = "words",
    ids: SourceIds | None = None,
    folder: Folders | None = None,
    collection: CollectionNames | None = None,
) -> Findings:
    """Search by meaning and keyword, giving each item with its best passage. With only filters, list items."""
    if query and similar_to:
        raise InputError("find takes query or similar_to, not both. Leave one out.")
    if match != "words" and not query:
        raise InputError(f"The match {match} needs a query. Give the text or the pattern to look for.")
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    if not (query or similar_to or choice.is_made or prefix or since or paths or languages or file_types):
        raise InputError(
            "find has nothing to go on. Give query, similar_to or a filter such as tags, or use list_items."
        )
    bias = bias or {}
    where = chosen_filter(context, choice, project)
    if ids or folder or collection:  # tags alone are a filter, which may well match nothing
        require_any(context, choice, where)
    include_hidden = include_hidden or where.include_hidden
    where = narrowed(context, where, prefix=prefix, since=since, until=until, include_hidden=include_hidden)
    where = replace(where, exclude=tuple(id for id, factor in bias.items() if factor == 0))
    where = among_files(context, where, paths, languages, file_types)

    if query and match != "words":
        found = _matching_lines(context, where, query, match, limit, offset)
        return Findings(
            results=found.results,
            count=len(found.results),
            method=match,
            partial=bool(found.warnings),
            warnings=found.warnings + _hints_if_empty(context, tags, found.results),
            total=found.total,
        )
    if query:
        request = text_request(context, with_commits(where), query)
    elif similar_to:
        request = item_request(context, where, similar_to)
    else:
        items = _sorted_items(context, where, order_by, limit=limit, offset=offset)
        listed = with_stale_marks(context.store, items)
        hints = _hints_if_empty(context, tags, listed)
        return Findings(results=listed, count=len(items), top_facet_tags=confidence.facets(items), warnings=hints)

    search = retrieve(context, request, limit, per_item=True, offset=offset, bias=bias)
    results = [Result.found(hit, request.prepared.query.terms, explain=explain) for hit in search.hits]
    if results and order_by not in get_args(Order):
        page = Filter(ids=tuple(result.id for result in results), include_hidden=True, include_parts=True)
        in_order = [item.id for item in _sorted_items(context, page, order_by, limit=limit, offset=0)]
        results = [result for id in in_order for result in results if result.id == id]
    findings = Findings.of(context.store, search, results)
    notices = loose_hit_notices(context.store, search.phrases, [result.id for result in results])
    return replace(findings, warnings=findings.warnings + notices + _hints_if_empty(context, tags, results))


@operation(Effect.READ)
def list_items(
    context: Context,
    tags: TagFilters | None = None,
    prefix: Prefix = "",
    limit: Limit = 10,
    since: Since = None,
    until: Until = None,
    offset: Offset = 0,
    include_hidden: Hidden = False,
    order_by: OrderBy = "updated",
    project: Project | None = None,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    descending: Annotated[bool | None, about("Left out, names go from A to Z, and dates from the latest.")] = None,
    facets: Annotated[bool, about("Also count the folders, file types and tags of the items on all pages.")] = False,
) -> ItemList:
    """List items, newest first."""
    where = build_filter(context, tags, project)
    where = narrowed(context, where, prefix=prefix, since=since, until=until, include_hidden=include_hidden)
    where = among_files(context, where, paths, languages, file_types)
    items = _sorted_items(context, where, order_by, limit=limit, offset=offset, descending=descending)
    listed = with_stale_marks(context.store, items)
    counted = None
    if facets:
        from lorewell.search.facets import count_facets  # a search does not need it

        counted = count_facets(context.store, where)
    return ItemList(results=listed, count=len(items), warnings=_hints_if_empty(context, tags, listed), facets=counted)


@operation(Effect.READ, slow=True)
def kb_search(
    context: Context,
    query: Question,
    top_k: Limit = 5,
    project: Project | None = None,
    index_types: Kinds | None = None,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    match: MatchMode = "words",
) -> PassageHits | LineHits:
    """Search code, docs and notes by meaning and keyword, giving whole passages with their file and lines."""
    where = build_filter(context, project=project, kinds=index_types)
    where = among_files(context, where, paths, languages, file_types)
    if match != "words":
        return LineHits.search(context, where, query, match, top_k)
    request = text_request(context, with_commits(where), query)
    search = retrieve(context, request, top_k, per_item=False)
    hits = [PassageHit.of(hit) for hit in search.hits]
    if index_types and "standards" in index_types and not where.asks_for_files:
        from lorewell.standards.rules.rule_search import with_rules  # slow to import, and most searches do not need it

        hits = with_rules(context, request, hits, project=project, limit=top_k)
    return PassageHits.of(hits, search)


def _hints_if_empty(context: Context, tags: TagFilters | None, results: list[Result]) -> list[str]:
    """If there are no results, say what may be wrong with the tags."""
    return [] if results else tag_hints(context, tags)


def _sorted_items(
    context: Context, where: Filter, order: OrderBy, *, limit: int, offset: int, descending: bool | None = None
) -> list[Header]:
    """List one page of the items that pass a filter. The store's indexes give the usual orders without a sort."""
    if descending is not False and order in ("updated", "accessed", "created"):
        return page_of_items(context, where, order, limit, offset)

    from lorewell.search.sorting import sorted_page

    context.settings.enforce_page(limit)
    return sorted_page(context.store, where, order, descending=descending, limit=limit, offset=offset)


def _matching_lines(
    context: Context, where: Filter, query: str, match: Literal["exact", "regex"], limit: int, offset: int | None
) -> "MatchingLines":
    """Search for an exact text or a regular expression."""
    from lorewell.navigation.line_search import search_lines  # slow to import, and most searches do not need it

    return search_lines(context, where, query, match, limit, offset)
