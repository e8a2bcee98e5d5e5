"""Work that is handed to another agent: a task for a worker, or a workflow."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.agents import delegation, workers
from lorewell.agents.workers import WorkSummary
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Line, Name, Words, about
from lorewell.store.runs import RunStatus

Task = Annotated[Words, Field(max_length=20_000), about("The whole job, with the ids and URLs that it needs.")]
Guidance = Annotated[str, Field(max_length=20_000), about("What the user wants it to attend to.")]


@dataclass(frozen=True, kw_only=True)
class Queued:
    """A run that will be done in the background."""

    run: str
    status: RunStatus


@operation(Effect.WRITE, for_readers=True)
def delegate(context: Context, task: Task, agent: Annotated[Line, about("The worker.")] = "mini") -> Queued:
    """Hand a task to a worker in the background. It sees the pinned and focused items, but not this conversation."""
    run = delegation.queue_task(context, task, agent)
    return Queued(run=run.id, status=run.status)


@operation(Effect.WRITE, for_readers=True)
def execute_workflow(
    caller: Context,
    workflow: Annotated[Name, about("Such as integrate or deep-analysis.")],
    id: Annotated[ItemId | None, about("The item to work on. Left out, the focused one.")] = None,
    context: Guidance = "",
) -> Queued:
    """Start a workflow on an item, in the background."""
    run = delegation.queue_workflow(caller, workflow, id, guidance=context)
    return Queued(run=run.id, status=run.status)


@operation(Effect.WRITE, slow=True, for_readers=True)
def run_agent(
    context: Context,
    task: Task,
    agent: Annotated[Line, about("A worker: wise, mini or one of your own.")] = "mini",
    focus: Annotated[ItemId | None, about("The item that it is to look at.")] = None,
) -> WorkSummary:
    """Have a worker do a task now, and return its summary. A state doc that calls this is a workflow."""
    return workers.run_task(context, task, agent, focus)
