"""Carrying out a delegated task or workflow."""

from dataclasses import dataclass, replace
from typing import Literal

from lorewell.agents import definitions, runs
from lorewell.core.errors import Cancelled, LorewellError
from lorewell.core.types import Data
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context
from lorewell.store.runs import Run


@dataclass(frozen=True)
class WorkSummary:
    task: str
    actions: list[str]
    result: str
    items_touched: list[str]
    follow_up: str
    method: Literal["llm", "search"]


def perform(context: Context, run: Run) -> None:
    """Do a run that has been claimed, with the grants of whoever queued it."""
    context = replace(context, caller=replace(run.caller, run=run.id))
    try:
        if run.kind == "delegation":
            summary = context.call("run_agent", run.arguments | {"agent": run.agent})
        else:
            summary = run_workflow(context, run)
    except Cancelled:
        runs.cancel(context, run)
    except LorewellError as error:
        runs.finish(context, run, "failed", str(error))
    else:
        runs.finish(context, run, "completed", summary=summary | {"task": run.task})


def worker_model(context: Context, agent: definitions.Agent) -> LanguageModel:
    if (model := allowed_model(context, agent)) is None:
        raise model_calls.no_model(context, f"The agent {agent.name}")
    return model


def allowed_model(context: Context, agent: definitions.Agent) -> LanguageModel | None:
    return agent.model(context) if not context.background or model_calls.model_for(context) else None


def focus_of(context: Context) -> str:
    return run.focus if (run := context.store.runs.get(context.caller.run)) else ""


def run_workflow(context: Context, run: Run) -> Data:
    """Its summary is that of the last agent that it called."""
    reply = context.call("run_flow", run.arguments)
    if reply["status"] != "done":
        raise LorewellError(reply["error"] or "The workflow stopped at its budget. Give it fewer states.")
    summaries = [
        output for output in (*reply["data"].values(), reply["data"]) if isinstance(output, dict) and "result" in output
    ]
    kept = ("actions", "result", "follow_up", "method")
    return {name: summaries[-1][name] for name in kept if name in summaries[-1]} if summaries else {"result": "Done."}
