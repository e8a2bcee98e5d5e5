"""Seeing and stopping runs."""

from dataclasses import dataclass
from typing import Annotated

from lorewell.agents import activity, runs
from lorewell.agents.activity import Activities
from lorewell.agents.messages import for_people
from lorewell.core.types import Data
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import Count, Limit, RunId, about
from lorewell.store.conversations import Message
from lorewell.store.runs import Run, RunKind, RunStatus
from lorewell.store.spending import Spend


@dataclass(frozen=True, kw_only=True)
class RunView:
    """A turn, delegation or workflow, with what it cost and what it wrote."""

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
        return cls(
            run=run.id,
            parent=run.parent,
            kind=run.kind,
            agent=run.agent,
            task=run.task,
            status=run.status,
            error=run.error,
            created=run.created,
            summary=run.summary,
            spend=context.store.spending.of_runs([run.id]),
            items_touched=runs.touched_items(context, run.id),
        )


@dataclass(frozen=True, kw_only=True)
class RunDetail(RunView):
    """A run with its transcript, and the runs that it started."""

    messages: list[Message]
    workers: list[RunView]

    @classmethod
    def of(cls, context: Context, run: Run) -> "RunDetail":
        view = RunView.of(context, run)
        return cls(
            run=view.run,
            parent=view.parent,
            kind=view.kind,
            agent=view.agent,
            task=view.task,
            status=view.status,
            error=view.error,
            created=view.created,
            summary=view.summary,
            spend=view.spend,
            items_touched=view.items_touched,
            messages=for_people(context.store.conversations.of_run(run)),
            workers=[RunView.of(context, worker) for worker in context.store.runs.below(run.id)],
        )


@operation(Effect.READ)
def get_run(context: Context, run: RunId) -> RunDetail:
    """See a turn, delegation or workflow: its status, summary, cost, transcript and workers."""
    with context.store.snapshot():
        return RunDetail.of(context, runs.require(context, run))


@operation(Effect.WRITE, for_readers=True)
def cancel_run(context: Context, run: RunId) -> RunView:
    """Stop a turn, delegation or workflow, and its workers. What they have written stays until it is undone."""
    with context.store.transaction():
        runs.cancel(context, runs.require(context, run))
        runs.cancel_workers(context, run)
        return RunView.of(context, runs.require(context, run))


@operation(Effect.READ)
def list_runs(
    context: Context,
    limit: Limit = 20,
    before: Annotated[Count | None, about("To go further back: next_before.")] = None,
) -> Activities:
    """List who changed what lately, a row for each run. `undo` takes any of them."""
    context.settings.enforce_page(limit)
    with context.store.snapshot():
        return activity.recent_activity(context, limit, before)
