"""Work that is handed to another agent: a task for a worker, or a workflow."""

import re
import secrets
from collections import Counter
from dataclasses import dataclass, replace
from itertools import count
from typing import Annotated

from pydantic import Field

from lorewell.agents import definitions, references, runs
from lorewell.agents.delegation import WorkSummary, focus_of, worker_model
from lorewell.core.errors import (
    Cancelled,
    DeniedError,
    InputError,
    LimitError,
    LorewellError,
    NotFoundError,
    quote,
    suggest,
)
from lorewell.core.types import Data
from lorewell.prompting import model_calls
from lorewell.registry import Context, Effect, Nesting, operation
from lorewell.registry.arguments import ItemId, Line, Name, Words, about
from lorewell.store.runs import UNFINISHED, Run, RunKind, RunStatus
from lorewell.text import shortening

Task = Annotated[Words, Field(max_length=20_000), about("The whole job, with the ids and URLs that it needs.")]
Guidance = Annotated[str, Field(max_length=20_000), about("What the user wants it to attend to.")]

_MOST_WORKERS = 20  # that one run has unfinished, or one turn starts
_LONGEST_RESULT = 3_000


@dataclass(frozen=True)
class Queued:
    run: str
    status: RunStatus


@operation(Effect.WRITE, for_readers=True)
def delegate(context: Context, task: Task, agent: Annotated[Line, about("The worker.")] = "mini") -> Queued:
    """Hand a task to a worker in the background. It sees the pinned and focused items, but not this conversation."""
    worker_model(context, _worker(context, agent))
    return _queue(context, "delegation", task, agent, "", {})


@operation(Effect.WRITE, for_readers=True)
def execute_workflow(
    caller: Context,
    workflow: Annotated[Name, about("Such as integrate or deep-analysis.")],
    id: Annotated[ItemId | None, about("The item to work on. Left out, the focused one.")] = None,
    context: Guidance = "",
) -> Queued:
    """Start a workflow on an item, in the background."""
    name, known = workflow.lower().replace(" ", "-").replace("_", "-"), definitions.workflows(caller)
    name = workflow if workflow in known else name
    if name not in known:
        raise NotFoundError(f"There is no workflow {quote(workflow)}. {suggest(name, known)}")
    if not (id := id or focus_of(caller)):
        raise InputError("The workflow has no item to work on. Give its id.")
    item = caller.store.items.require(id)
    task = f"{name}: {references.item_reference(item.id, item.title or item.summary)}"
    return _queue(
        caller, "workflow", task, "", item.id, {"state": name, "target": item.id, "params": {"context": context}}
    )


@operation(Effect.WRITE, slow=True, for_readers=True)
def run_agent(
    context: Context,
    task: Task,
    agent: Annotated[Line, about("A worker: wise, mini or one of your own.")] = "mini",
    focus: Annotated[ItemId | None, about("The item that it is to look at.")] = None,
) -> WorkSummary:
    """Have a worker do a task now, and return its summary. A state doc that calls this is a workflow."""
    from lorewell.agents.running import AgentRun

    worker = _worker(context, agent)
    model = worker_model(context, worker)
    depth = context.nesting.depth + 1 if context.nesting else 1
    context.settings.enforce("max_run_depth", depth, "The nesting of flows and agents")
    inner = replace(
        context,
        nesting=Nesting(depth, context.nesting.ticks if context.nesting else count(1), None),
        emit=lambda event: None,
    )
    with model_calls.within_cap(context):
        outcome = AgentRun(inner, worker, model, focus or focus_of(context), None).run(task)
    if outcome.status == "cancelled":
        raise Cancelled
    if outcome.error:
        raise LorewellError(outcome.error)
    result, _, follow_up = (*re.split(r"(?im)^[*_ ]*(follow[- ]up):[*_]*", outcome.text, maxsplit=1), "", "")[:3]
    actions = [f"{tool.replace('_', ' ')} ({times})" for tool, times in Counter(outcome.tools).items()]
    texts = (shortening.shorten(text.strip(), _LONGEST_RESULT) for text in (result, follow_up))
    return WorkSummary(
        shortening.opening(task, 300),
        actions,
        next(texts),
        runs.touched_items(context, context.caller.run),
        next(texts),
        "llm",
    )


def _worker(context: Context, name: str) -> definitions.Agent:
    if not (agent := definitions.load(context, name)).definition.worker:
        raise InputError(f"The agent {quote(name)} is for conversations. Choose a worker, such as mini or wise.")
    return agent


def _queue(context: Context, kind: RunKind, task: str, agent: str, focus: str, arguments: Data) -> Queued:
    store, caller = context.store, context.caller
    with store.transaction():
        parent = store.runs.get(caller.run)
        if context.background or (parent and parent.kind in ("delegation", "workflow")):
            raise DeniedError("Background work may not start more of it. In a flow, use run_agent.")
        counted = [
            run
            for run in store.runs.below(caller.run)
            if run.status in UNFINISHED or (parent and parent.kind == "chat")
        ]
        if len(counted) >= _MOST_WORKERS:
            raise LimitError(
                f"{_MOST_WORKERS} workers have been started, which is the limit. Give one a batch instead."
            )
        run = Run(
            id=secrets.token_hex(6),
            kind=kind,
            task=shortening.opening(task, 300),
            status="queued",
            caller=caller,
            parent=caller.run,
            agent=agent,
            focus=(parent.focus if parent else "") or focus,
            conversation_id=parent.conversation_id if parent else "",
            arguments=arguments or {"task": task},
        )
        store.runs.add(run)
    context.emit({"type": "worker", "run": run.id, "task": run.task})
    return Queued(run.id, "queued")
