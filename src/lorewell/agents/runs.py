"""Ending a run, and listing what it wrote."""

from dataclasses import dataclass, field, replace
from typing import Literal

from lorewell.core.errors import NotFoundError, quote
from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.store.runs import Run, RunStatus, RunSummary

_MOST_TOUCHED = 50
_MOST_CHANGES_READ = 10 * _MOST_TOUCHED


@dataclass(frozen=True, kw_only=True)
class AgentOutcome:
    """How an agent's work on a prompt ended."""

    status: Literal["completed", "failed", "cancelled"]
    text: str = ""
    """Its last words."""
    error: str = ""
    tools: list[str] = field(default_factory=list)
    """The name of the tool in each call that succeeded."""
    warnings: list[str] = field(default_factory=list)


def require(context: Context, id: str) -> Run:
    """Return a run that the caller may see, or raise `NotFoundError`."""
    run = context.store.runs.get(id)
    if run is None:
        raise NotFoundError(f"There is no turn, delegation or workflow {quote(id)}. See list_runs.")
    return run


def cancel(context: Context, run: Run) -> None:
    """Mark a run as cancelled unless it has ended. The process that is doing it notices, and stops."""
    finish(context, run, "cancelled")


def cancel_workers(context: Context, run_id: str) -> None:
    """Cancel all the work that a run delegated."""
    for worker in context.store.runs.below(run_id):
        cancel(context, worker)


def finish(context: Context, run: Run, status: RunStatus, error: str = "", summary: RunSummary | None = None) -> None:
    """End a run unless it has ended.

    Delegated work keeps its summary, and reports it to the conversation that started it. The conversation gets
    nothing else of that work.
    """
    store = replace(context, caller=replace(context.caller, run=run.id)).store
    if not run.is_delegated:
        with store.transaction():
            store.runs.end(run.id, status, error)
        return

    summary = summary or RunSummary(task=run.task)
    summary = replace(summary, items_touched=touched_items(context, run.id))
    with store.transaction():
        ended_now = store.runs.end(run.id, status, error, summary)
        if ended_now and run.conversation_id:
            text = summary.result or error or "Cancelled."
            store.conversations.add(run.conversation_id, "worker", text, _report(run, status, error, summary))


def touched_items(context: Context, run: str) -> list[str]:
    """List the ids of the items that a run changed, in the order of its changes.

    Derived changes, such as summaries, do not count, and neither do those that have been undone.
    """
    newest_first = context.store.changes.of_runs([run], _MOST_CHANGES_READ)
    item_ids: list[str] = []
    for change in reversed(newest_first):
        if change.action != "derive" and not change.undone and change.item_id not in item_ids:
            item_ids.append(change.item_id)
    return item_ids[:_MOST_TOUCHED]


def _report(run: Run, status: RunStatus, error: str, summary: RunSummary) -> Data:
    """Return the data of the message that tells a conversation how its delegated work ended."""
    report = {"run": run.id, "status": status, **summary.to_data()}
    if error:
        report["error"] = error
    return report
