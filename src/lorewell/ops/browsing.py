"""The views of the base that a person browses: titles, links, the graph, decisions and errors."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from lorewell.links import Link
from lorewell.ops import linking
from lorewell.ops.arguments import Count, ItemId, Limit, Line, Name, Project, about
from lorewell.ops.decisions import Decision
from lorewell.ops.errors import Solution
from lorewell.ops.retrieval import build_filter
from lorewell.ops.search import Listing, Result
from lorewell.registry import Context, Effect, operation
from lorewell.types import Header, Item, Kind, State

_MOST_NODES, _EDGES_A_NODE = 10_000, 10


@dataclass(frozen=True)
class Target:
    id: str | None


@dataclass(frozen=True)
class Point:
    id: str
    title: str
    kind: Kind
    dimensions: list[str]


@dataclass(frozen=True)
class Graph:
    nodes: list[Point]
    edges: list[tuple[int, int, str]]
    """The places of its ends in `nodes`, and its predicate."""
    complete: bool


@dataclass(frozen=True)
class Decisions:
    results: list[Decision]
    count: int


@dataclass(frozen=True)
class Solutions:
    results: list[Solution]
    count: int


@operation(Effect.READ)
def find_titles(
    context: Context, text: Annotated[Line, about("Any part of a title.")] = "", limit: Limit = 8
) -> Listing:
    """Find items by part of their title, newest first, as for completing a link."""
    context.settings.enforce_page(limit)
    found = [Result.listed(item) for item in context.store.items.titled(text, build_filter(context), limit)]
    return Listing(found, len(found))


@operation(Effect.READ)
def resolve_link(
    context: Context,
    target: Annotated[Name, about("A wiki-link's name, or a relative path.")],
    from_id: Annotated[ItemId | None, about("The item that the link is in.")] = None,
) -> Target:
    """Say which item a link means, if any."""
    source = (context.store.items.headers([from_id]).get(from_id) if from_id else None) or Header(id="")
    found = linking.resolve(context.store, source, [Link(target, wiki=True)])
    return Target(next((id for id, is_there in found.values() if is_there), None))


@operation(Effect.READ)
def get_graph(
    context: Context,
    id: Annotated[ItemId | None, about("Only this item's neighbourhood. Left out, the newest items.")] = None,
    depth: Annotated[int, Field(ge=1, le=3), about("How many edges away from it.")] = 2,
    limit: Annotated[int, Field(ge=1, le=_MOST_NODES), about("The most items.")] = 5_000,
) -> Graph:
    """Give items and the edges among them, for drawing."""
    store = context.store
    with store.snapshot():
        items = (
            _around(context, store.items.require(id), depth, limit + 1)
            if id
            else store.items.list(build_filter(context), "updated", limit + 1)
        )
        places = {item.key: place for place, item in enumerate(items[:limit])}
        edges = store.edges.between(places, _EDGES_A_NODE * _MOST_NODES)
    nodes = [
        Point(item.id, (item.title or item.summary)[:80], item.kind, item.values("dimension")) for item in items[:limit]
    ]
    return Graph(nodes, [(places[start], places[end], name) for start, end, name in edges], len(items) <= limit)


@operation(Effect.READ)
def list_decisions(context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None) -> Decisions:
    """List decisions, newest first."""
    items = _page(context, "decisions", limit, offset, project)
    return Decisions(Decision.all_of(context.store, items), len(items))


@operation(Effect.READ)
def list_errors(context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None) -> Solutions:
    """List the solutions that have been tried for errors, with their records, newest first."""
    items = _page(context, "errors", limit, offset, project)
    return Solutions([each.in_brief() for each in Solution.all_of(context.store, items)], len(items))


def _page(context: Context, kind: Kind, limit: int, offset: int, project: str | None) -> list[Item]:
    context.settings.enforce_page(limit)
    where = build_filter(context, project=project, kinds=[kind])
    ids = [item.id for item in context.store.items.list(where, "updated", limit, offset)]
    return (
        sorted(context.store.items.many(replace(where, ids=tuple(ids))), key=lambda item: ids.index(item.id))
        if ids
        else []
    )


def _around(context: Context, centre: Header, depth: int, limit: int) -> list[Header]:
    found, ring = {centre.key: centre}, [centre]
    for _ in range(depth):
        keys: set[int] = set()
        for item in ring:
            if len(found) + len(keys) < limit:
                edges = context.store.edges.touching(item, limit, stubs=False)
                keys |= {key for edge in edges for key in (edge.source_key, edge.target_key)} - found.keys()
        ring = [
            item for item in context.store.items.by_key(keys).values() if item.state is State.LIVE and not item.hidden
        ]
        found |= {item.key: item for item in ring}
    return list(found.values())
