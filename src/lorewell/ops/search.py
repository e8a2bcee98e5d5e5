"""Searching and listing."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeAlias

from lorewell.errors import InputError
from lorewell.ops.arguments import Bias, Bound, Count, ItemId, Kinds, Limit, Project, Tags, Words, about
from lorewell.ops.doubts import Evidence, doubts
from lorewell.ops.retrieval import Drift, Hit, Retrieval, build_filter
from lorewell.registry import Context, Effect, operation
from lorewell.search import excerpts, signals
from lorewell.types import MARKDOWN, STANDARDS, Filter, Header, Item, Kind, Location, Order, TagMap

Question: TypeAlias = Annotated[Words, about("What to look for, in any words. Put exact text in double quotes.")]
Prefix: TypeAlias = Annotated[str, about("Only ids that start with this.")]
Since: TypeAlias = Annotated[Bound | None, about("Only items updated since this date, or within a duration like P7D.")]
Until: TypeAlias = Annotated[Bound | None, about("Only items updated before this date, or before a duration ago.")]
Offset: TypeAlias = Annotated[Count, about("How many results to skip.")]
Hidden: TypeAlias = Annotated[bool, about("Include items whose id starts with a dot.")]
OrderBy: TypeAlias = Annotated[Order, about("The time by which a list is sorted, newest first.")]


@dataclass(frozen=True)
class Explanation:
    """The score is 1 - exp(-sum(parts) * product(boosts)), times the product of the factors."""

    parts: dict[str, float]
    boosts: dict[str, float]
    factors: dict[str, float]
    similarity: float | None
    """0 for unrelated texts and 1 for a typical answer."""
    terms: list[str]
    """The query's terms that the passage or its headings have."""

    @classmethod
    def of(cls, hit: Hit) -> "Explanation":
        match = hit.match
        parts, boosts, factors = (
            {name: round(value, 6) for name, value in numbers.items() if value}
            for numbers in (match.parts, match.boosts, match.factors)
        )
        return cls(parts, boosts, factors, match.similarity and round(match.similarity, 6), sorted(hit.terms))


@dataclass(frozen=True)
class Result:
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

    @classmethod
    def listed(cls, item: Header) -> "Result":
        own = {name: getattr(item, name) for name in ("id", "summary", "title", "path", "content_type", "updated")}
        return cls(**own, tags=item.tag_map(), score=None, excerpt=item.summary, location=None)

    @classmethod
    def of_part(cls, part: Item) -> "Result":
        return replace(
            cls.listed(part), location=Location(part.metadata["start_line"], part.metadata["end_line"], part.title)
        )

    @classmethod
    def found(cls, hit: Hit, terms: tuple[str, ...], *, explain: bool = False) -> "Result":
        excerpt, score = excerpts.excerpt(hit.passage.text, terms), round(hit.match.score, 6)
        place = hit.passage.location
        return replace(
            cls.listed(hit.item),
            score=score,
            excerpt=excerpt,
            location=place,
            outdated=hit.outdated,
            superseded_by=hit.superseded_by,
            stale=hit.stale,
            explanation=Explanation.of(hit) if explain else None,
        )


@dataclass(frozen=True)
class Listing:
    results: list[Result]
    count: int


@dataclass(frozen=True)
class Findings(Listing):
    margin: float | None = None
    entropy: float | None = None
    lineage_strong: float | None = None
    dominant_lineage_tags: TagMap | None = None
    top_facet_tags: list[dict[str, str]] = field(default_factory=list)
    method: Literal["hybrid", "keyword", "list"] = "list"
    partial: bool = False
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class PassageHit:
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

    @classmethod
    def of(cls, hit: Hit) -> "PassageHit":
        item, passage = hit.item, hit.passage
        source = item.path or item.link or item.id
        score = round(hit.match.score, 6)
        return cls(
            item.id,
            passage.text,
            source,
            passage.location,
            score,
            item.kind,
            item.title,
            item.content_type,
            hit.outdated,
            hit.superseded_by,
            hit.stale,
        )


@dataclass(frozen=True)
class PassageHits:
    results: list[PassageHit]
    count: int
    method: Literal["hybrid", "keyword"]
    partial: bool
    warnings: list[str]


@operation(Effect.READ, slow=True)
def find(
    context: Context,
    query: Question | None = None,
    similar_to: Annotated[ItemId | None, about("Find items like this one, instead of giving a query.")] = None,
    tags: Tags | None = None,
    bias: Bias | None = None,
    prefix: Prefix = "",
    limit: Limit = 10,
    since: Since = None,
    until: Until = None,
    offset: Offset = 0,
    include_hidden: Hidden = False,
    order_by: OrderBy = "updated",
    project: Project | None = None,
    explain: Annotated[bool, about("Show what each score is made of.")] = False,
) -> Findings:
    """Search by meaning and keyword, giving each item once with its best passage. With only filters, list items."""
    if query and similar_to:
        raise InputError("find takes query or similar_to, not both. Leave one out.")
    if not (query or similar_to or tags or prefix or since):
        raise InputError("find has nothing to go on. Give query, similar_to, tags, prefix or since, or use list_items.")
    bias = bias or {}
    where = _narrowed(build_filter(context, tags, project), prefix, since, until, include_hidden)
    where = replace(where, exclude=tuple(id for id, factor in bias.items() if not factor))
    if query:
        search = Retrieval(context, where).for_text(query)
    elif similar_to:
        search = Retrieval(context, where).for_item(similar_to)
    else:
        items = _page(context, where, order_by, limit, offset)
        return Findings(_listed(context, items), len(items), top_facet_tags=signals.facets(items))

    hits = search.run(limit, offset, bias, per_item=True).hits
    scores = [hit.match.score for hit in hits]
    share, key = signals.lineage([match.owner.key for match in search.top_passages])
    dominant = context.store.items.by_key([key]).get(key) if key else None
    return Findings(
        results=[Result.found(hit, search.probe.query.terms, explain=explain) for hit in hits],
        count=len(hits),
        margin=round(signals.margin(scores), 6),
        entropy=round(signals.entropy(scores), 6),
        lineage_strong=round(share, 6),
        dominant_lineage_tags=signals.user_tags(dominant) if dominant else None,
        top_facet_tags=signals.facets([hit.item for hit in hits]),
        method=search.method,
        partial=search.partial,
        warnings=search.warnings,
    )


@operation(Effect.READ)
def list_items(
    context: Context,
    tags: Tags | None = None,
    prefix: Prefix = "",
    limit: Limit = 10,
    since: Since = None,
    until: Until = None,
    offset: Offset = 0,
    include_hidden: Hidden = False,
    order_by: OrderBy = "updated",
    project: Project | None = None,
) -> Listing:
    """List items, newest first."""
    where = _narrowed(build_filter(context, tags, project), prefix, since, until, include_hidden)
    items = _page(context, where, order_by, limit, offset)
    return Listing(_listed(context, items), len(items))


@operation(Effect.READ, slow=True)
def kb_search(
    context: Context,
    query: Question,
    top_k: Limit = 5,
    project: Project | None = None,
    index_types: Kinds | None = None,
) -> PassageHits:
    """Search code, docs and notes by meaning and keyword, giving whole passages with their file and lines."""
    search = Retrieval(context, build_filter(context, project=project, kinds=index_types)).for_text(query)
    hits = [PassageHit.of(hit) for hit in search.run(top_k, per_item=False).hits]
    if "standards" in (index_types or ()):
        hits = sorted([*hits, *rule_hits(search, project, stored=False)], key=lambda hit: -hit.score)[:top_k]
    return PassageHits(hits, len(hits), search.method, search.partial, search.warnings)


def rule_hits(search: Retrieval, project: str | None, domain: str | None = None, *, stored: bool) -> list[PassageHit]:
    """The rules that bear on a search. Unless `stored`, not those from documents, which the search itself finds."""
    from lorewell.ops import rulebook

    rules = [rule for rule in rulebook.in_force(search.context, project) if domain in (None, rule.domain)]
    hits = []
    for score, rule in rulebook.ranked(search, [rule for rule in rules if stored or rule.source.startswith(STANDARDS)]):
        id, place = STANDARDS + rule.id, Location(1, rule.text.count("\n") + 1)
        hits.append(
            PassageHit(id, rule.gist, id, place, round(score, 6), "standards", rule.title, MARKDOWN, None, None, [])
        )
    return hits


def _listed(context: Context, items: list[Header]) -> list[Result]:
    doubted = doubts(context.store, [item.key for item in items])
    return [replace(Result.listed(item), stale=doubted[item.key]) for item in items]


def _narrowed(where: Filter, prefix: str, since: str | None, until: str | None, include_hidden: bool) -> Filter:
    prefix = re.sub(r"@P(?=\d*$)", "@p", unicodedata.normalize("NFC", prefix))
    return replace(
        where,
        prefix=prefix,
        since=since or "",
        until=until or "",
        include_hidden=include_hidden,
        include_parts=bool(re.search(r"@p\d*$", prefix)),
    )


def _page(context: Context, where: Filter, order: Order, limit: int, offset: int) -> list[Header]:
    context.settings.enforce_page(limit)
    items = context.store.items
    if not (where.include_hidden and where.prefix.startswith(".")) or replace(where, prefix="", project=None).selective:
        return items.list(where, order, limit, offset)
    built_in = [item for item in items.system(where.prefix).values() if not item.key and item.id not in where.exclude]
    return [*items.list(where, order, offset + limit), *built_in][offset : offset + limit]
