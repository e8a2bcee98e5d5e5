"""The graph tools that agents use. Each is a thin view of searching or writing."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from lorewell.core.errors import InputError
from lorewell.core.grants import Grant
from lorewell.core.types import Data, Filter, Kind, Location
from lorewell.operations.items import editing
from lorewell.operations.items.editing import Put, Saved
from lorewell.operations.search import find
from lorewell.providers import websearch
from lorewell.providers.websearch import WebHit
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    Count,
    Dimensions,
    ItemId,
    ItemIds,
    JsonObject,
    Limit,
    Line,
    Name,
    Since,
    Words,
    about,
)
from lorewell.search.filters import build_filter
from lorewell.search.listing import PassageHit, PassageHits
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve
from lorewell.text import shortening
from lorewell.write.ids import id_from_text

_PAGE = 12_000  # characters, shared by the items that are read at once
_MOST_READ = 20


@dataclass(frozen=True)
class Node:
    id: str
    title: str
    kind: Kind
    dimensions: list[str]
    excerpt: str
    location: Location | None
    updated: str
    superseded_by: str | None
    stale: list[str]


@dataclass(frozen=True)
class Nodes:
    results: list[Node]
    count: int
    warnings: list[str]


@dataclass(frozen=True)
class FullNode:
    id: str
    title: str
    kind: Kind
    dimensions: list[str]
    link: str
    metadata: Data
    version: int
    content: str
    notes: str
    next_offset: int | None
    """Where its content goes on, if this is not the end."""


@dataclass(frozen=True)
class FullNodes:
    results: list[FullNode]
    count: int
    missing: list[str]


@dataclass(frozen=True)
class WebHits:
    results: list[WebHit]
    count: int
    provider: str


@dataclass(frozen=True)
class Thought:
    thought: str


@operation(Effect.READ, slow=True)
def query_nodes(
    context: Context,
    query: Annotated[str, about("Words to look for. Left out, the newest items are listed.")] = "",
    dimensions: Dimensions | None = None,
    since: Since = None,
    limit: Limit = 10,
) -> Nodes:
    """Find items by meaning, keyword or dimension."""
    tags = {"dimension": dimensions} if dimensions else None
    if query.strip():
        found = find.find(context, query, tags=tags, since=since, limit=limit)
        hits, warnings = found.results, found.warnings
    else:
        hits, warnings = find.list_items(context, tags, since=since, limit=limit).results, []
    headers = context.store.items.headers([hit.id for hit in hits])
    nodes = [
        Node(
            hit.id,
            hit.title,
            item.kind,
            item.values("dimension"),
            hit.excerpt,
            hit.location,
            hit.updated[:10],
            hit.superseded_by,
            [*map(str, hit.stale)],
        )
        for hit in hits
        if (item := headers.get(hit.id))
    ]
    return Nodes(nodes, len(nodes), warnings)


@operation(Effect.READ)
def get_nodes_by_id(
    context: Context,
    ids: Annotated[ItemIds, Field(min_length=1, max_length=_MOST_READ), about("The items' ids.")],
    offset: Annotated[Count, about("To read on in a long item, its next_offset.")] = 0,
) -> FullNodes:
    """Read items in full."""
    found = {id: context.store.items.get(id) for id in ids}
    end = offset + max(min(_PAGE, context.settings.model_window // 3) // len(ids), 1)
    nodes = [
        FullNode(
            *(item.id, item.title, item.kind, item.values("dimension"), item.link, item.metadata, item.version),
            content=item.content[offset:end],
            notes="" if offset else item.notes,
            next_offset=end if end < len(item.content) else None,
        )
        for item in filter(None, found.values())
    ]
    return FullNodes(nodes, len(nodes), [id for id, item in found.items() if item is None])


@operation(Effect.READ, slow=True)
def search_content_embeddings(
    context: Context,
    query: Annotated[Words, about("What to look for.")],
    id: Annotated[ItemId | None, about("Search only inside this item.")] = None,
    limit: Limit = 5,
) -> PassageHits:
    """Find the passages that bear on a question, with their page, time or lines."""
    where = Filter(ids=(context.store.items.require(id).id,)) if id else build_filter(context)
    found = retrieve(context, text_request(context, where, query), limit, per_item=False)
    hits = [PassageHit.of(hit) for hit in found.hits]
    return PassageHits(hits, len(hits), found.method, found.partial, found.warnings)


@operation(Effect.WRITE, needs=[Grant.NOTES])
def create_node(
    context: Context,
    title: Name,
    content: Annotated[str, about("In Markdown.")] = "",
    link: Annotated[Line | None, about("Its source's URL.")] = None,
    dimensions: Dimensions | None = None,
    metadata: JsonObject | None = None,
) -> Put:
    """Make a new item."""
    id = id_from_text(context, context.caller.project or "", content, title, titled=True)
    tags = {"dimension": dimensions} if dimensions else None
    return editing.put(context, content, id, title, tags, link=link, metadata=metadata)


@operation(Effect.WRITE)
def update_node(
    context: Context,
    id: ItemId,
    content: Annotated[Words | None, about("Text to add at the end. For a file or page it goes to the notes.")] = None,
    mode: Annotated[
        Literal["append", "replace"], about("With replace, content takes the place of the text.")
    ] = "append",
    title: Line | None = None,
    link: Line | None = None,
    dimensions: Annotated[Dimensions | None, about("All of its dimensions, in place of the present ones.")] = None,
    metadata: Annotated[JsonObject | None, about("Keys to set; the others stay.")] = None,
) -> Saved:
    """Add to an item, or change its title, link, dimensions or metadata."""
    if (content, title, link, dimensions, metadata) == (None,) * 5:
        raise InputError("There is nothing to change. Give content, title, link, dimensions or metadata.")
    store, replies = context.store, []
    with store.transaction():  # so that all of it lands, or none
        old = store.items.require(id)
        text = content if mode == "replace" else None
        if (text, title, link, dimensions, metadata) != (None,) * 5:
            tags = ({} if dimensions is None else {"dimension": dimensions}) | {
                "project": [old.project] * bool(old.project)
            }
            merged = None if metadata is None else old.metadata | metadata
            replies.append(editing.put(context, text, id, title, tags, link=link, metadata=merged))
        appended = editing.append(context, id, content) if content and mode == "append" else None
    last = appended or replies[0]
    return Saved(id, last.version, "unchanged" if last.version == old.version else "updated", last.warnings)


@operation(Effect.READ, slow=True)
def web_search(
    context: Context,
    query: Annotated[Words, Field(max_length=400), about("What to look for.")],
    limit: Annotated[int, Field(ge=1, le=20), about("The most results.")] = 5,
) -> WebHits:
    """Search the web. Nothing is saved."""
    provider, hits = websearch.search(query, limit, context.settings)
    return WebHits(hits, len(hits), provider)


@operation(Effect.READ)
def think(context: Context, thought: Annotated[Words, about("Your plan or reasoning.")]) -> Thought:
    """Write down a plan before several steps. It changes nothing."""
    return Thought(shortening.opening(thought, 80))
