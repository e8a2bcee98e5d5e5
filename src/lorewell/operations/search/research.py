"""The operations with which an agent researches: searching passages or the web, and noting a plan."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.core.types import Filter, State
from lorewell.operations.search.find import LineHits
from lorewell.providers import websearch
from lorewell.providers.websearch import WebHit
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import CodeLanguages, FileTypes, ItemId, Limit, MatchMode, Paths, Words, about
from lorewell.search.filters import among_files, build_filter, with_commits
from lorewell.search.listing import PassageHit, PassageHits
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.search.sources import SourceChoice, chosen_filter, require_any
from lorewell.text import shortening


@dataclass(frozen=True, kw_only=True)
class WebHits:
    """The results of a web search, and the service that gave them."""

    results: list[WebHit]
    count: int
    provider: str


@dataclass(frozen=True, kw_only=True)
class Thought:
    """The opening of a plan that an agent wrote down."""

    thought: str


@operation(Effect.READ, slow=True)
def search_content_embeddings(
    context: Context,
    query: Annotated[Words, about("What to look for.")],
    id: Annotated[ItemId | None, about("Search only inside this item, or this work.")] = None,
    limit: Limit = 5,
    paths: Paths | None = None,
    languages: CodeLanguages | None = None,
    file_types: FileTypes | None = None,
    match: MatchMode = "words",
) -> PassageHits | LineHits:
    """Find the passages that bear on a question, with their page, time or lines."""
    where = _inside(context, id) if id else build_filter(context)
    where = among_files(context, where, paths, languages, file_types)
    if match != "words":
        return LineHits.search(context, where, query, match, limit)
    found = retrieve(context, text_request(context, with_commits(where), query), limit, per_item=False)
    return PassageHits.of([PassageHit.of(hit) for hit in found.hits], found)


@operation(Effect.READ, slow=True)
def web_search(
    context: Context,
    query: Annotated[Words, Field(max_length=400), about("What to look for.")],
    limit: Annotated[int, Field(ge=1, le=20), about("The most results.")] = 5,
) -> WebHits:
    """Search the web. Nothing is saved."""
    provider, hits = websearch.search(query, limit, context.settings)
    return WebHits(results=hits, count=len(hits), provider=provider)


@operation(Effect.READ)
def think(context: Context, thought: Annotated[Words, about("Your plan or reasoning.")]) -> Thought:
    """Write down a plan before several steps. It changes nothing."""
    return Thought(thought=shortening.opening(thought, 80))


def _inside(context: Context, id: str) -> Filter:
    """Make the filter for an item with its versions and highlights. It must be among a conversation's sources."""
    item = context.store.items.require(id)
    if item.state is not State.LIVE:
        return Filter(ids=(item.id,))
    choice = SourceChoice(ids=[item.id])
    where = chosen_filter(context, choice)
    if context.sources:
        require_any(context, choice, where)
    return where
