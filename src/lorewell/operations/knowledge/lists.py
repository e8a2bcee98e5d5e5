"""Operations that list decisions and errors, a page at a time."""

from dataclasses import dataclass, replace

from lorewell.core.types import Item, Kind
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, Limit, Project
from lorewell.search.filters import build_filter


@dataclass(frozen=True)
class DecisionList:
    results: list[Decision]
    count: int


@dataclass(frozen=True)
class SolutionList:
    results: list[Solution]
    count: int


@operation(Effect.READ)
def list_decisions(
    context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None
) -> DecisionList:
    """List decisions, newest first."""
    items = _page(context, "decisions", limit, offset, project)
    return DecisionList(Decision.all_of(context.store, items), len(items))


@operation(Effect.READ)
def list_errors(context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None) -> SolutionList:
    """List the solutions that have been tried for errors, with their records, newest first."""
    items = _page(context, "errors", limit, offset, project)
    return SolutionList([each.in_brief() for each in Solution.all_of(context.store, items)], len(items))


def _page(context: Context, kind: Kind, limit: int, offset: int, project: str | None) -> list[Item]:
    context.settings.enforce_page(limit)
    where = build_filter(context, project=project, kinds=[kind])
    ids = [item.id for item in context.store.items.list(where, "updated", limit, offset)]
    return (
        sorted(context.store.items.many(replace(where, ids=tuple(ids))), key=lambda item: ids.index(item.id))
        if ids
        else []
    )
