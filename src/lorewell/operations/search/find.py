"""Searching and listing."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeAlias

from lorewell.core.errors import InputError
from lorewell.core.types import Filter, Header, Order, TagMap
from lorewell.evidence.staleness import stale_evidence
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Bias, Count, ItemId, Kinds, Limit, Project, Question, Since, Tags, Until, about
from lorewell.search import confidence
from lorewell.search.filters import build_filter
from lorewell.search.listing import Listing, PassageHit, PassageHits, Result
from lorewell.search.request import item_request, text_request
from lorewell.search.retrieval import retrieve
from lorewell.standards.rule_search import rule_hits

Prefix: TypeAlias = Annotated[str, about("Only ids that start with this.")]
Offset: TypeAlias = Annotated[Count, about("How many results to skip.")]
Hidden: TypeAlias = Annotated[bool, about("Include items whose id starts with a dot.")]
OrderBy: TypeAlias = Annotated[Order, about("The time by which a list is sorted, newest first.")]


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
        request = text_request(context, where, query)
    elif similar_to:
        request = item_request(context, where, similar_to)
    else:
        items = _page(context, where, order_by, limit, offset)
        return Findings(_listed(context, items), len(items), top_facet_tags=confidence.facets(items))

    search = retrieve(context, request, limit, per_item=True, offset=offset, bias=bias)
    hits = search.hits
    scores = [hit.match.score for hit in hits]
    share, key = confidence.lineage([match.owner.key for match in search.top_passages])
    dominant = context.store.items.by_key([key]).get(key) if key else None
    return Findings(
        results=[Result.found(hit, request.probe.query.terms, explain=explain) for hit in hits],
        count=len(hits),
        margin=round(confidence.margin(scores), 6),
        entropy=round(confidence.entropy(scores), 6),
        lineage_strong=round(share, 6),
        dominant_lineage_tags=confidence.user_tags(dominant) if dominant else None,
        top_facet_tags=confidence.facets([hit.item for hit in hits]),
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
    request = text_request(context, build_filter(context, project=project, kinds=index_types), query)
    search = retrieve(context, request, top_k, per_item=False)
    hits = [PassageHit.of(hit) for hit in search.hits]
    if "standards" in (index_types or ()):
        hits = sorted([*hits, *rule_hits(context, request, project, stored=False)], key=lambda hit: -hit.score)[:top_k]
    return PassageHits(hits, len(hits), search.method, search.partial, search.warnings)


def _listed(context: Context, items: list[Header]) -> list[Result]:
    doubted = stale_evidence(context.store, [item.key for item in items])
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
