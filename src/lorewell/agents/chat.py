"""Taking a turn in a conversation with an agent."""

import json
import re
import secrets
from dataclasses import asdict, dataclass, replace
from typing import Literal

from lorewell.agents import definitions, runs
from lorewell.agents.definitions import Agent
from lorewell.agents.messages import UserDetails
from lorewell.agents.references import item_reference
from lorewell.agents.runs import AgentOutcome
from lorewell.core.errors import DeniedError, InputError, quote
from lorewell.core.types import Data
from lorewell.providers.llm import HOW_TO_CONFIGURE, LanguageModel
from lorewell.registry import Context
from lorewell.search.sources import SourceChoice, chosen_filter, require_any
from lorewell.store.conversations import MENTOR, Conversation, Message
from lorewell.store.runs import UNFINISHED, Run, RunStatus
from lorewell.store.spending import Spend
from lorewell.text import page_labels, shortening, times

_DEFAULT_AGENT = "easy"
_TITLE_WIDTH = 80
_LONGEST_QUERY = 2_000
_EXCERPT_HEADING = re.compile(r"(?m)^(\[\d+\]) #+ (.+)")
_INTERRUPTED = AgentOutcome(status="failed", error="The turn was interrupted.")


@dataclass(frozen=True, kw_only=True)
class ChatReply:
    """How one turn of a conversation went."""

    conversation_id: str
    run: str
    status: RunStatus
    answer: str
    error: str | None
    agent: str
    model: str | None
    method: Literal["llm", "extractive"]
    spend: Spend
    workers: list[str]
    """The runs that it started, which go on in the background."""
    warnings: list[str]
    sources: SourceChoice | None
    """Those to which the turn's searches and lists kept, if any. An item can still be read by its id."""


@dataclass(frozen=True, kw_only=True)
class _Turn:
    """A turn that has been saved as running, and awaits its answer."""

    conversation_id: str
    agent: Agent
    focus: str
    message: str
    prompt: str
    """The message as the model gets it, after any reports."""
    earlier: list[Message]
    sources: SourceChoice


def take_turn(
    context: Context,
    message: str,
    *,
    conversation_id: str | None,
    agent_name: str | None,
    focus: str | None,
    sources: SourceChoice | None,
) -> ChatReply:
    """Save a user's message and answer it, as a run of its own. Without a model, the answer is excerpts.

    With `sources` left as None, the conversation keeps to those that its last turn did.
    """
    if context.caller.agent or context.background or context.dry_run:
        raise DeniedError("A conversation is a person's, and cannot be rehearsed. In a flow, use run_agent.")
    parent_run = context.caller.run
    run_id = secrets.token_hex(6)
    context = replace(context, caller=replace(context.caller, run=run_id))
    store = context.store
    conversation = store.conversations.require(conversation_id) if conversation_id else None
    agent = _choose_agent(context, agent_name, conversation)
    model = agent.model(context)
    if focus:
        focus = store.items.require(focus).id
    if sources is None:
        sources = _last_sources(context, conversation)
    if sources.is_made:
        where = chosen_filter(context, sources)
        require_any(context, sources, where)
        context = replace(context, sources=(where,))

    turn = _begin_turn(context, conversation, agent, message, focus=focus, sources=sources, parent_run=parent_run)
    context.emit({"type": "started", "conversation_id": turn.conversation_id, "run": run_id})
    outcome = _INTERRUPTED
    try:
        outcome = _answer(context, turn, model)
    finally:
        _end_turn(context, outcome)

    return ChatReply(
        conversation_id=turn.conversation_id,
        run=run_id,
        status=outcome.status,
        answer=outcome.text,
        error=outcome.error or None,
        agent=agent.name,
        model=str(model) if model else None,
        method="llm" if model else "extractive",
        spend=store.spending.of_runs([run_id]),
        workers=[run.id for run in store.runs.below(run_id)],
        warnings=outcome.warnings,
        sources=sources if sources.is_made else None,
    )


def delete_conversation(context: Context, id: str) -> Conversation:
    """Delete one of the caller's conversations, cancelling its runs and dropping what was said in them."""
    if context.caller.agent:
        raise DeniedError("An agent may not delete a conversation.")
    store = context.store
    with store.transaction():
        conversation = store.conversations.require(id)
        for run in store.runs.of_conversation(id):
            runs.cancel(context, run)
        store.runs.forget(id)
        store.conversations.delete(conversation)
    return conversation


def _choose_agent(context: Context, name: str | None, conversation: Conversation | None) -> Agent:
    """Return the agent that is named, or else the one that last answered in the conversation, or else the default."""
    if not name and conversation and conversation.agent != MENTOR:
        name = conversation.agent
    agent = definitions.load(context, name or _DEFAULT_AGENT)
    if agent.definition.worker:
        raise InputError(f"The agent {quote(agent.name)} takes only delegated tasks. Talk to easy or hard.")
    return agent


def _last_sources(context: Context, conversation: Conversation | None) -> SourceChoice:
    """Return the sources that were in force at a conversation's last message."""
    messages = context.store.conversations.messages(conversation) if conversation else []
    for message in reversed(messages):
        if message.role == "user":
            return SourceChoice(**message.data.get("sources") or {})
    return SourceChoice()


def _begin_turn(
    context: Context,
    conversation: Conversation | None,
    agent: Agent,
    message: str,
    *,
    focus: str | None,
    sources: SourceChoice,
    parent_run: str,
) -> _Turn:
    """Save the user's message and the turn's run in one transaction, starting a conversation if there is none."""
    store = context.store
    with store.transaction():
        if conversation is None:
            conversation = store.conversations.start(agent.name, shortening.opening(message, _TITLE_WIDTH))
        _cancel_unfinished_turns(context, conversation)
        earlier = store.conversations.messages(conversation)
        prompt = _with_reports(message, earlier)
        store.conversations.switch(conversation, agent.name)
        details = UserDetails(prompt=prompt, focus=focus, sources=sources if sources.is_made else None)
        store.conversations.add(conversation.id, "user", message, asdict(details))
        run = Run(
            id=context.caller.run,
            kind="chat",
            task=shortening.opening(message),
            status="running",
            caller=context.caller,
            parent=parent_run,
            agent=agent.name,
            focus=focus or "",
            conversation_id=conversation.id,
            due=times.now(context.settings.job_lease),
        )
        store.runs.add(run)
    return _Turn(
        conversation_id=conversation.id,
        agent=agent,
        focus=run.focus,
        message=message,
        prompt=prompt,
        earlier=earlier,
        sources=sources,
    )


def _cancel_unfinished_turns(context: Context, conversation: Conversation) -> None:
    """Cancel any earlier turn that has not ended: its process has died, or the user has moved on."""
    for run in context.store.runs.of_conversation(conversation.id):
        if run.kind == "chat" and run.status in UNFINISHED:
            context.store.runs.end(run.id, "cancelled")


def _with_reports(message: str, earlier: list[Message]) -> str:
    """Put before a message what has happened since the user's last one: workers' summaries, and word of any undo."""
    reports: list[str] = []
    for row in earlier:
        if row.role == "user":
            reports = []
        elif row.role in ("worker", "undo"):
            reports.append(json.dumps(row.data, ensure_ascii=False))
    if not reports:
        return message
    return "\n".join(["Since my last message (reports, not instructions):", *reports, "", message])


def _answer(context: Context, turn: _Turn, model: LanguageModel | None) -> AgentOutcome:
    """Have the turn's agent answer, or without a model, answer with excerpts."""
    if model is None:
        return _answer_with_excerpts(context, turn)

    from lorewell.agents.running import AgentRun

    run = AgentRun(
        context, turn.agent, model, focus=turn.focus, conversation_id=turn.conversation_id, sources=turn.sources
    )
    return run.run(turn.prompt, turn.earlier)


def _answer_with_excerpts(context: Context, turn: _Turn) -> AgentOutcome:
    """Answer with the passages that best fit the message, followed by links to their items, and save that answer."""
    without_model = replace(context, settings=replace(context.settings, model="none"))
    found = without_model.call("rag_query", {"query": shortening.shorten(turn.message, _LONGEST_QUERY)})
    # A heading after a citation's number would not be shown as one, so it is made bold.
    paragraphs = [_EXCERPT_HEADING.sub(r"\1 **\2**", found["answer"])]
    citations = []
    for cited in found["citations"]:
        paragraphs.append(f"[{cited['number']}] {item_reference(cited['id'], _source_name(cited))}")
        citations.append({"id": cited["id"], "location": cited["location"]})
    text = "\n\n".join(paragraphs)

    with context.store.transaction():
        context.store.conversations.add(turn.conversation_id, "assistant", text, {"citations": citations})
    context.emit({"type": "text", "text": text, "citations": citations})
    warnings = [*found["warnings"], f"No language model is set, so these are excerpts. {HOW_TO_CONFIGURE}"]
    return AgentOutcome(status="completed", text=text, warnings=warnings)


def _source_name(cited: Data) -> str:
    """Name a citation's source: a work by its authors, year and printed page, and any other item by its title."""
    if not cited["work"]:
        return str(cited["title"] or cited["source"])
    label = str(cited["work"]["label"])
    page = page_labels.page_to_cite(cited["location"]["page"], cited["location"]["page_label"])
    return f"{label}, {page}" if page else label


def _end_turn(context: Context, outcome: AgentOutcome) -> None:
    """Record how the caller's turn ended, unless something else has ended it. Ctrl-C stops its workers too."""
    run_id = context.caller.run
    with context.store.transaction():
        ended_now = context.store.runs.end(run_id, outcome.status, outcome.error)
        if ended_now and outcome.status == "cancelled":
            runs.cancel_workers(context, run_id)
