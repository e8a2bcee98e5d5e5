"""Ending a run, and listing what it wrote."""

from dataclasses import replace

from lorewell.core.types import Data
from lorewell.registry import Context
from lorewell.store.runs import Run, RunStatus

_MOST_TOUCHED = 50


def cancel(context: Context, run: Run) -> None:
    finish(context, run, "cancelled")


def finish(context: Context, run: Run, status: RunStatus, error: str = "", summary: Data | None = None) -> None:
    """End a run unless it has ended. A worker's conversation gets its summary, and nothing else of it."""
    store = replace(context, caller=replace(context.caller, run=run.id)).store
    summary = {"task": run.task, "actions": [], "result": "", "follow_up": ""} | (summary or {})
    summary["items_touched"] = touched_items(context, run.id)
    is_worker = run.kind in ("delegation", "workflow")
    with store.transaction():
        if store.runs.end(run.id, status, error, summary if is_worker else None) and is_worker and run.conversation_id:
            report = {"run": run.id, "status": status, **summary} | ({"error": error} if error else {})
            store.conversations.add(run.conversation_id, "worker", summary["result"] or error or "Cancelled.", report)


def touched_items(context: Context, run: str) -> list[str]:
    changes = context.store.changes.of_runs([run], 10 * _MOST_TOUCHED)
    return list(dict.fromkeys(c.item_id for c in reversed(changes) if c.action != "derive" and not c.undone))[
        :_MOST_TOUCHED
    ]
