"""Seeing and stopping runs."""

from dataclasses import dataclass

from lorewell.agents.runs import cancel, touched_items
from lorewell.core.errors import NotFoundError, quote
from lorewell.core.types import Data
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Limit, RunId
from lorewell.store.conversations import WIRE, Message
from lorewell.store.runs import Run, RunKind, RunStatus
from lorewell.store.spending import Spend


@dataclass(frozen=True)
class RunView:
    run: str
    parent: str
    kind: RunKind
    agent: str
    task: str
    status: RunStatus
    error: str
    created: str
    summary: Data
    spend: Spend
    """Its own, without its workers'."""
    items_touched: list[str]

    @classmethod
    def of(cls, context: Context, run: Run) -> "RunView":
        shown = {
            name: getattr(run, name)
            for name in ("parent", "kind", "agent", "task", "status", "error", "created", "summary")
        }
        return cls(
            run.id,
            **shown,
            spend=context.store.spending.of_runs([run.id]),
            items_touched=touched_items(context, run.id),
        )


@dataclass(frozen=True)
class RunDetail(RunView):
    messages: list[Message]
    workers: list[RunView]


@dataclass(frozen=True)
class Activity:
    run: str
    at: str
    actor: str
    agent: str
    operation: str
    task: str
    items: int
    """How many it changed."""
    item_id: str
    item_title: str
    """The last of them."""
    undone: bool


@dataclass(frozen=True)
class Activities:
    results: list[Activity]
    count: int


@operation(Effect.READ)
def get_run(context: Context, run: RunId) -> RunDetail:
    """See a turn, delegation or workflow: its status, summary, cost, transcript and workers."""
    store = context.store
    with store.snapshot():
        found = _require(context, run)
        messages = [message for message in store.conversations.of_run(found) if message.role != WIRE]
        workers = [RunView.of(context, worker) for worker in store.runs.below(run)]
        return RunDetail(**vars(RunView.of(context, found)), messages=messages, workers=workers)


@operation(Effect.WRITE, for_readers=True)
def cancel_run(context: Context, run: RunId) -> RunView:
    """Stop a turn, delegation or workflow, and its workers. What they have written stays until it is undone."""
    with context.store.transaction():
        for each in (_require(context, run), *context.store.runs.below(run)):
            cancel(context, each)
        return RunView.of(context, _require(context, run))


@operation(Effect.READ)
def list_runs(context: Context, limit: Limit = 20) -> Activities:
    """List who changed what lately, a row for each run. `undo` takes any of them."""
    context.settings.enforce_page(limit)
    recent = context.store.changes.recent_runs(limit)
    tasks = {id: run.task for id, run in context.store.runs.among([last.run for last, _ in recent]).items()}
    items = context.store.items.by_key({last.item_key for last, _ in recent})
    titles = {key: item.title or item.summary[:80] for key, item in items.items()}
    shared = "run", "at", "actor", "agent", "operation", "item_id", "undone"
    rows = [
        Activity(
            **{name: getattr(last, name) for name in shared},
            task=tasks.get(last.run, ""),
            items=count,
            item_title=titles.get(last.item_key, ""),
        )
        for last, count in recent
    ]
    return Activities(rows, len(rows))


def _require(context: Context, id: str) -> Run:
    if (run := context.store.runs.get(id)) is None:
        raise NotFoundError(f"There is no turn, delegation or workflow {quote(id)}. See list_runs.")
    return run
