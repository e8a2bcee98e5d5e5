"""Operations that count what the store holds."""

from dataclasses import dataclass, replace
from typing import Annotated, get_args

from lorewell.core.types import Order
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, Project, about
from lorewell.search.filters import build_filter
from lorewell.search.tag_profiles import TagProfile, commonest_tags
from lorewell.store.jobs import JobState
from lorewell.store.spending import Spend


@dataclass(frozen=True)
class Stats:
    """How much is indexed, what is still queued, and what models have cost today."""

    items: int
    by_kind: dict[str, int]
    by_project: dict[str, int]
    passages: int
    embedded: int
    """How many of the passages have a vector from the present embedder."""
    embedder: str | None
    versions: int
    edges: int
    missing: int
    """Items whose file has vanished."""
    jobs: dict[JobState, int]
    spent_today: Spend


@dataclass(frozen=True)
class Profile:
    """The tags, dates and structure of a store's items."""

    total: int
    tags: dict[str, TagProfile]
    dates: dict[Order, dict[str, int]]
    """Items by month."""
    structure: dict[str, int]


@operation(Effect.READ)
def kb_stats(context: Context, project: Project | None = None) -> Stats:
    """Count what is indexed, by kind and by project, and the work that is still queued."""
    store = context.store
    embedder_name = context.embedder.name if context.embedder else None
    where = replace(build_filter(context, project=project), include_commits=True)
    # A caller who is limited to some projects sees only their own spending.
    spender = None if context.caller.projects is None else context.caller.actor
    with store.snapshot():
        by_kind = store.counts.items_by("kind", where)
        return Stats(
            items=sum(by_kind.values()),
            by_kind=by_kind,
            by_project=store.counts.items_by_project(where),
            passages=store.counts.passages(where),
            embedded=store.counts.embedded(where, embedder_name),
            embedder=embedder_name,
            versions=store.counts.versions(where),
            edges=store.counts.edges(replace(where, include_commits=False)),
            missing=store.counts.missing(),
            jobs=store.jobs.counts(),
            spent_today=store.spending.today(spender),
        )


@operation(Effect.READ)
def stats(
    context: Context, top_k: Annotated[Limit, about("How many tags to detail, and values for each.")] = 10
) -> Profile:
    """Profile the store for planning a search: its tags, its dates and its structure."""
    context.settings.enforce_page(top_k)
    counts = context.store.counts
    where = build_filter(context)
    with context.store.snapshot():
        total = sum(counts.items_by("kind", where).values())
        return Profile(
            total=total,
            tags=commonest_tags(counts, where, total, top_k),
            dates={time: counts.months(time, where) for time in get_args(Order)},
            structure={
                "sources": counts.sources(where),
                "versions": counts.versions(where),
                "parts": counts.parts(where),
                "edges": counts.edges(where),
            },
        )
