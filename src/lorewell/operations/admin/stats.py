"""Looking after the store: what it holds, and its queue of jobs."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, get_args

from lorewell.core.types import Order
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, Project, about
from lorewell.search.filters import build_filter
from lorewell.store.jobs import JobState
from lorewell.store.spending import Spend


@dataclass(frozen=True)
class Stats:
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
class TagProfile:
    count: int
    """How many items have the key."""
    distinct: int
    coverage: float
    top: dict[str, int]
    fan_in: float | None = None
    fan_out: float | None = None
    """For edges: their mean number for each target, and for each item that has the key."""


@dataclass(frozen=True)
class Profile:
    total: int
    tags: dict[str, TagProfile]
    dates: dict[Order, dict[str, int]]
    """Items by month."""
    structure: dict[str, int]


@operation(Effect.READ)
def kb_stats(context: Context, project: Project | None = None) -> Stats:
    """Count what is indexed, by kind and by project, and the work that is still queued."""
    store, embedder, where = context.store, context.embedder, build_filter(context, project=project)
    with store.snapshot():
        by_kind, by_project = store.counts.items_by("kind", where), store.counts.items_by("project", where)
        spaces = [space for space in store.vectors.spaces() if embedder and space.model == embedder.name]
        return Stats(
            items=sum(by_kind.values()),
            by_kind=by_kind,
            by_project={name: count for name, count in by_project.items() if name},
            passages=store.counts.passages(where),
            embedded=store.counts.embedded(where, spaces[-1]) if spaces else 0,
            embedder=embedder.name if embedder else None,
            versions=store.counts.versions(where),
            edges=store.counts.edges(where),
            missing=store.counts.missing(),
            jobs=store.jobs.counts(),
            spent_today=store.spending.today(None if context.caller.projects is None else context.caller.actor),
        )


@operation(Effect.READ)
def stats(
    context: Context, top_k: Annotated[Limit, about("How many tags to detail, and values for each.")] = 10
) -> Profile:
    """Profile the store for planning a search: its tags, its dates and its structure."""
    context.settings.enforce_page(top_k)
    census, where = context.store.counts, build_filter(context)
    with context.store.snapshot():
        total = sum(census.items_by("kind", where).values())
        projects = Counter(census.items_by("project", where))
        del projects[""]
        tags = {}
        if count := projects.total():
            tags["project"] = TagProfile(count, len(projects), count / total, dict(projects.most_common(top_k)))
        for key in census.keys(where, top_k):
            fans = (key.edges / key.targets, key.edges / key.items) if key.edges else (None, None)
            tags[key.key] = TagProfile(
                key.items, key.values, key.items / total, census.values(key.key, where, top_k), *fans
            )
        counts = {"sources": census.sources, "versions": census.versions, "parts": census.parts, "edges": census.edges}
        return Profile(
            total=total,
            tags=dict(sorted(tags.items(), key=lambda pair: -pair[1].count)[:top_k]),
            dates={time: census.months(time, where) for time in get_args(Order)},
            structure={name: count(where) for name, count in counts.items()},
        )
