"""The operations that list decisions and errors, a page at a time."""

from dataclasses import dataclass

from lorewell.core.types import Item, Kind
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, Limit, Project
from lorewell.search.filters import build_filter


@dataclass(frozen=True, kw_only=True)
class DecisionList:
    """A page of decisions."""

    results: list[Decision]
    count: int


@dataclass(frozen=True, kw_only=True)
class SolutionList:
    """A page of solutions to errors."""

    results: list[Solution]
    count: int


@operation(Effect.READ)
def list_decisions(
    context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None
) -> DecisionList:
    """List decisions, newest first."""
    items = _page(context, "decisions", limit, offset, project)
    return DecisionList(results=Decision.all_of(context.store, items), count=len(items))


@operation(Effect.READ)
def list_errors(context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None) -> SolutionList:
    """List the solutions that have been tried for errors, with their records, newest first."""
    items = _page(context, "errors", limit, offset, project)
    solutions = [solution.in_brief() for solution in Solution.all_of(context.store, items)]
    return SolutionList(results=solutions, count=len(solutions))


def _page(context: Context, kind: Kind, limit: int, offset: int, project: str | None) -> list[Item]:
    """Load one page of the items of a kind, newest first."""
    context.settings.enforce_page(limit)
    where = build_filter(context, project=project, kinds=[kind])
    ids = [item.id for item in context.store.items.list(where, "updated", limit, offset)]
    return context.store.items.in_order(ids, where)
