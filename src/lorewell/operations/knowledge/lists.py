"""The operations that list decisions and errors, a page at a time, with what it takes to edit them."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.core.types import Item, Kind
from lorewell.knowledge.decisions import Decision
from lorewell.knowledge.fingerprints import fingerprint
from lorewell.knowledge.solutions import Solution
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, ItemIds, Limit, Project, about
from lorewell.search.filters import build_filter
from lorewell.store import Store

OnlyIds = Annotated[ItemIds | None, about("Only these, in this order.")]


@dataclass(frozen=True, kw_only=True)
class SupersedingItem:
    """The item that supersedes a decision or a solution."""

    id: str
    title: str
    summary: str


@dataclass(frozen=True, kw_only=True)
class ListedDecision(Decision):
    """A decision in a list."""

    version: int
    file: str | None
    """The file or the URL that it is written in, and has to be edited in."""
    replacement: SupersedingItem | None

    @classmethod
    def listed(cls, item: Item, decision: Decision, replacement: SupersedingItem | None) -> "ListedDecision":
        """Add to a decision what it takes to edit its item."""
        return cls(
            id=decision.id,
            topic=decision.topic,
            decision=decision.decision,
            rationale=decision.rationale,
            alternatives=decision.alternatives,
            project=decision.project,
            author=decision.author,
            date=decision.date,
            check=decision.check,
            status=decision.status,
            superseded_by=decision.superseded_by,
            stale=decision.stale,
            captured=decision.captured,
            version=item.version,
            file=_file_of(item),
            replacement=replacement,
        )


@dataclass(frozen=True, kw_only=True)
class ListedSolution(Solution):
    """A solution in a list. Its `error_message` is only the error's headline."""

    version: int
    file: str | None
    """The file or the URL that it is written in, and has to be edited in."""
    replacement: SupersedingItem | None
    whole_error: str
    """The error as it was recorded, with its traceback."""
    fingerprint: str
    """All the solutions of one error have the same."""

    @classmethod
    def listed(cls, item: Item, solution: Solution, replacement: SupersedingItem | None) -> "ListedSolution":
        """Add to a solution what it takes to edit its item."""
        return cls(
            id=solution.id,
            error_message=solution.in_brief().error_message,
            solution=solution.solution,
            worked=solution.worked,
            failed=solution.failed,
            status=solution.status,
            contexts=solution.contexts,
            project=solution.project,
            updated=solution.updated,
            stale=solution.stale,
            captured=solution.captured,
            version=item.version,
            file=_file_of(item),
            replacement=replacement,
            whole_error=solution.error_message,
            fingerprint=fingerprint(solution.error_message).digest,
        )


@dataclass(frozen=True, kw_only=True)
class DecisionList:
    """A page of decisions."""

    results: list[ListedDecision]
    count: int


@dataclass(frozen=True, kw_only=True)
class SolutionList:
    """A page of solutions to errors."""

    results: list[ListedSolution]
    count: int


@operation(Effect.READ)
def list_decisions(
    context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None, ids: OnlyIds = None
) -> DecisionList:
    """List decisions, newest first."""
    items = _page(context, "decisions", limit, offset, project, ids)
    replacements = _replacements(context.store, items)
    results = []
    for item, decision in zip(items, Decision.all_of(context.store, items), strict=True):
        results.append(ListedDecision.listed(item, decision, replacements.get(item.key)))
    return DecisionList(results=results, count=len(results))


@operation(Effect.READ)
def list_errors(
    context: Context, limit: Limit = 50, offset: Count = 0, project: Project | None = None, ids: OnlyIds = None
) -> SolutionList:
    """List the solutions that have been tried for errors, with their records, newest first."""
    items = _page(context, "errors", limit, offset, project, ids)
    replacements = _replacements(context.store, items)
    results = []
    for item, solution in zip(items, Solution.all_of(context.store, items), strict=True):
        results.append(ListedSolution.listed(item, solution, replacements.get(item.key)))
    return SolutionList(results=results, count=len(results))


def _page(
    context: Context, kind: Kind, limit: int, offset: int, project: str | None, ids: list[str] | None
) -> list[Item]:
    """Load one page of the items of a kind: those that are named, or else the newest."""
    context.settings.enforce_page(limit)
    where = build_filter(context, project=project, kinds=[kind])
    if ids is not None:
        return context.store.items.in_order(ids[offset : offset + limit], where)
    newest = [item.id for item in context.store.items.list(where, "updated", limit, offset)]
    return context.store.items.in_order(newest, where)


def _replacements(store: Store, items: list[Item]) -> dict[int, SupersedingItem]:
    """Map the key of each of these items that is superseded to what supersedes it."""
    successors = store.edges.successors([item.key for item in items])
    headers = store.items.by_key([successor.key for successor in successors.values()])
    replacements = {}
    for key, successor in successors.items():
        header = headers.get(successor.key)
        if header:
            replacements[key] = SupersedingItem(id=header.id, title=header.title, summary=header.summary)
    return replacements


def _file_of(item: Item) -> str | None:
    if item.has_own_text:
        return None
    return item.path or item.id
