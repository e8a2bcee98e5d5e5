"""Delegated work: queueing a task or a workflow, and carrying one out once it has been claimed."""

import re
import secrets
from dataclasses import replace

from lorewell.agents import definitions, runs, workers
from lorewell.agents.references import item_reference
from lorewell.core.errors import (
    Cancelled,
    ConflictError,
    DeniedError,
    InputError,
    LimitError,
    LorewellError,
    NotFoundError,
    counted,
    quote,
    suggest,
)
from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.store.runs import UNFINISHED, Run, RunKind, RunSummary
from lorewell.text import shortening

_MOST_WORKERS = 20
_PLACE_IN_FLOW = re.compile(r"(?P<doc_id>\.state/\S+), line \d+: ")


def queue_task(context: Context, task: str, agent: str) -> Run:
    """Queue a task for a worker agent. It is refused at once if the agent is no worker, or has no model."""
    worker = workers.load(context, agent)
    workers.require_model(context, worker)
    return _queue(context, kind="delegation", task=task, agent=agent, arguments={"task": task})


def queue_workflow(context: Context, workflow: str, item_id: str | None, guidance: str) -> Run:
    """Queue a workflow on an item, or without an id, on the one that the user is looking at.

    If the same one is under way already, that is returned, or if it was asked for from elsewhere, this is refused.
    """
    name = _workflow_named(context, workflow)
    item_id = item_id or workers.focus_of(context)
    if not item_id:
        raise InputError("The workflow has no item to work on. Give its id.")
    item = context.store.items.require(item_id)
    task = f"{name}: {item_reference(item.id, item.title or item.summary)}"
    arguments = {"state": name, "target": item.id, "params": {"context": guidance}}
    return _queue(context, kind="workflow", task=task, focus=item.id, arguments=arguments)


def perform(context: Context, run: Run) -> None:
    """Do a run that has been claimed, with the grants of whoever queued it, and record how it ended."""
    context = replace(context, caller=replace(run.caller, run=run.id))
    try:
        if run.kind == "delegation":
            output = context.call("run_agent", run.arguments | {"agent": run.agent})
        else:
            output = _run_workflow(context, run)
    except Cancelled:
        runs.cancel(context, run)
    except LorewellError as error:
        runs.finish(context, run, "failed", str(error))
    else:
        summary = RunSummary(
            task=run.task,
            actions=output.get("actions", []),
            result=output["result"],
            follow_up=output.get("follow_up", ""),
            method=output.get("method"),
        )
        runs.finish(context, run, "completed", summary=summary)


def _workflow_named(context: Context, written: str) -> str:
    """Return the name of the workflow that is meant, forgiving capitals, spaces and underscores."""
    known = definitions.workflows(context)
    if written in known:
        return written
    name = written.lower().replace(" ", "-").replace("_", "-")
    if name not in known:
        raise NotFoundError(f"There is no workflow {quote(written)}. {suggest(name, known)}")
    return name


def _queue(context: Context, *, kind: RunKind, task: str, arguments: Data, agent: str = "", focus: str = "") -> Run:
    """Queue a run below the caller's. It shares that run's conversation, and its focused item if it has one."""
    store = context.store
    run = Run(
        id=secrets.token_hex(6),
        kind=kind,
        task=shortening.opening(task, workers.TASK_WIDTH),
        status="queued",
        caller=context.caller,
        parent=context.caller.run,
        agent=agent,
        focus=focus,
        arguments=arguments,
    )
    with store.transaction():
        parent = store.runs.get(context.caller.run)
        _check_may_delegate(context, parent)
        if parent:
            run = replace(run, focus=parent.focus or focus, conversation_id=parent.conversation_id)
        under_way = _same_workflow_under_way(context, run)
        if under_way:
            return under_way
        store.runs.add(run)
    context.emit({"type": "worker", "run": run.id, "task": run.task})
    return run


def _same_workflow_under_way(context: Context, run: Run) -> Run | None:
    """Find an unfinished workflow that the same user asked for in the same way. Two would both append their result.

    So one that another user or conversation has asked for is a reason to refuse.
    """
    if run.kind != "workflow":
        return None
    for other in context.store.runs.unfinished():
        has_same_origin = other.caller.actor == run.caller.actor and other.conversation_id == run.conversation_id
        if has_same_origin and other.arguments == run.arguments:
            return other
    if context.store.runs.is_anyone_running(run.arguments):
        raise ConflictError(f"The workflow {run.arguments['state']} is already under way on this item. Wait for it.")
    return None


def _check_may_delegate(context: Context, parent: Run | None) -> None:
    """Refuse work that background work would start, or that would be one worker too many.

    For a chat turn, the limit counts every worker that it has started. For any other run, only the unfinished ones.
    """
    if context.background or (parent and parent.is_delegated):
        raise DeniedError("Background work may not start more of it. In a flow, use run_agent.")
    started = context.store.runs.below(context.caller.run)
    if parent is None or parent.kind != "chat":
        started = [run for run in started if run.status in UNFINISHED]
    if len(started) >= _MOST_WORKERS:
        raise LimitError(f"{_MOST_WORKERS} workers have been started, which is the limit. Give one a batch instead.")


def _run_workflow(context: Context, run: Run) -> Data:
    """Run a workflow's flow. Returns the last of its outputs that has a `result`, as an agent's summary does."""
    reply = context.call("run_flow", run.arguments)
    if reply["status"] != "done":
        error = reply["error"] or "The workflow stopped at its budget. Give it fewer states."
        raise LorewellError(_without_built_in_place(context, error))
    if reply["rules_failed"] and not reply["actions_done"]:
        raise LorewellError(reply["warnings"][0])
    output = _last_with_result(reply["data"])
    if not reply["rules_failed"]:
        return output or {"result": "Done."}
    failure = f"Ended, but {counted(reply['rules_failed'], 'rule')} failed. {reply['warnings'][0]}"
    if output is None:
        return {"result": failure}
    return output | {"result": f"{output['result']}\n\n{failure}"}


def _last_with_result(data: Data) -> Data | None:
    """Return a flow's data if it has a `result`, or else the last of the outputs in it that has one."""
    for output in reversed([*data.values(), data]):
        if isinstance(output, dict) and "result" in output:
            return output
    return None


def _without_built_in_place(context: Context, error: str) -> str:
    """Drop the doc and line that an error starts with if that doc is built in, and so not the user's to mend."""
    place = _PLACE_IN_FLOW.match(error)
    if place is None or context.store.items.get(place["doc_id"]) is not None:
        return error
    return error[place.end() :]
