"""Worker agents, which take a task instead of a conversation, and answer with a summary."""

import itertools
import re
from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from lorewell.agents import definitions, runs
from lorewell.agents.definitions import Agent
from lorewell.core.errors import Cancelled, InputError, LorewellError, quote
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context, Nesting
from lorewell.text import shortening

TASK_WIDTH = 300
"""How many characters of a task are shown in its run and its summary."""

_LONGEST_RESULT = 3_000
_FOLLOW_UP_LABEL = re.compile(r"(?im)^[*_ ]*follow[- ]up:[*_]*")


@dataclass(frozen=True, kw_only=True)
class WorkSummary:
    """What a worker did with its task."""

    task: str
    actions: list[str]
    result: str
    items_touched: list[str]
    follow_up: str
    method: Literal["llm", "search"]


def run_task(context: Context, task: str, agent: str, focus: str | None) -> WorkSummary:
    """Have a worker do a task now. Without a `focus`, it looks at the item that the caller's run is focused on."""
    from lorewell.agents.running import AgentRun

    worker = load(context, agent)
    model = require_model(context, worker)
    nested = _one_level_deeper(context)
    with model_calls.within_cap(context):
        outcome = AgentRun(nested, worker, model, focus=focus or focus_of(context), conversation_id=None).run(task)
    if outcome.status == "cancelled":
        raise Cancelled
    if outcome.error:
        raise LorewellError(outcome.error)

    result, follow_up = _split_follow_up(outcome.text)
    calls_by_tool = Counter(outcome.tools)
    return WorkSummary(
        task=shortening.opening(task, TASK_WIDTH),
        actions=[f"{tool.replace('_', ' ')} ({calls})" for tool, calls in calls_by_tool.items()],
        result=shortening.shorten(result.strip(), _LONGEST_RESULT),
        items_touched=runs.touched_items(context, context.caller.run),
        follow_up=shortening.shorten(follow_up.strip(), _LONGEST_RESULT),
        method="llm",
    )


def load(context: Context, name: str) -> Agent:
    """Return the agent with this name, refusing one that is not a worker."""
    agent = definitions.load(context, name)
    if not agent.definition.worker:
        raise InputError(f"The agent {quote(name)} is for conversations. Choose a worker, such as mini or wise.")
    return agent


def allowed_model(context: Context, agent: Agent) -> LanguageModel | None:
    """Return an agent's model. Returns None if it has none, or if this is a job that may not use one."""
    if context.background and model_calls.model_for(context) is None:
        return None
    return agent.model(context)


def require_model(context: Context, agent: Agent) -> LanguageModel:
    """Return the model that an agent may use here, or raise an error that says how to set one."""
    model = allowed_model(context, agent)
    if model is None:
        raise model_calls.no_model(context, f"The agent {agent.name}")
    return model


def focus_of(context: Context) -> str:
    """Return the id of the item that the caller's run is focused on, or an empty string."""
    run = context.store.runs.get(context.caller.run)
    return run.focus if run else ""


def _one_level_deeper(context: Context) -> Context:
    """Return the context for a worker, nested in the flows that led to it. Its events do not reach the caller."""
    if context.nesting:
        nesting = Nesting(depth=context.nesting.depth + 1, ticks=context.nesting.ticks, checkpoint=None)
    else:
        nesting = Nesting(depth=1, ticks=itertools.count(1), checkpoint=None)
    context.settings.enforce("max_run_depth", nesting.depth, "The nesting of flows and agents")
    return replace(context, nesting=nesting, emit=lambda event: None)


def _split_follow_up(reply: str) -> tuple[str, str]:
    """Split a worker's last words into its result, and what it wrote after a `Follow-up:` label, if anything."""
    label = _FOLLOW_UP_LABEL.search(reply)
    if label is None:
        return reply, ""
    return reply[: label.start()], reply[label.end() :]
