"""Conversations with an agent."""

import json
import re
import secrets
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import Field

from lorewell.agents import definitions
from lorewell.agents.references import item_reference
from lorewell.agents.runs import cancel
from lorewell.core.errors import DeniedError, InputError, quote
from lorewell.operations.automation.runs import RunView
from lorewell.operations.search import answers
from lorewell.providers.llm import HOW_TO_CONFIGURE
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import ItemId, Limit, Line, Words, about
from lorewell.store.conversations import WIRE, Conversation, Message
from lorewell.store.runs import UNFINISHED, Run, RunStatus
from lorewell.store.spending import Spend
from lorewell.text import shortening, times

ConversationId = Annotated[Words, about("A conversation's id.")]

_LONGEST_MESSAGE = 100_000


@dataclass(frozen=True)
class ChatReply:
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


@dataclass(frozen=True)
class ConversationList:
    results: list[Conversation]
    count: int


@dataclass(frozen=True)
class ConversationTranscript(Conversation):
    messages: list[Message]
    runs: list[RunView]


@dataclass(frozen=True)
class AgentEntry:
    name: str
    about: str
    model: str | None
    worker: bool
    tools: tuple[str, ...]


@dataclass(frozen=True)
class AgentList:
    agents: list[AgentEntry]
    workflows: dict[str, str]


@operation(Effect.WRITE, slow=True, for_readers=True)
def chat(
    context: Context,
    message: Annotated[Words, Field(max_length=_LONGEST_MESSAGE), about("What you say.")],
    conversation_id: Annotated[ConversationId | None, about("Left out, a new conversation starts.")] = None,
    agent: Annotated[Line | None, about("easy, hard or one of your own. Left out, the last one used.")] = None,
    focus: Annotated[ItemId | None, about("The item that you are looking at.")] = None,
) -> ChatReply:
    """Take one turn in a conversation. If the model fails, `status` and `error` say so, and the next turn can go on."""
    if context.caller.agent or context.background or context.dry_run:
        raise DeniedError("A conversation is a person's, and cannot be rehearsed. In a flow, use run_agent.")
    parent = context.caller.run
    context = replace(context, caller=replace(context.caller, run=secrets.token_hex(6)))
    store, id = context.store, context.caller.run
    conversation = store.conversations.require(conversation_id) if conversation_id else None
    last = conversation.agent if conversation and conversation.agent != answers.MENTOR else "easy"
    if (chosen := definitions.load(context, agent or last)).definition.worker:
        raise InputError(f"The agent {quote(chosen.name)} takes only delegated tasks. Talk to easy or hard.")
    model, focus = chosen.model(context), focus and store.items.require(focus).id

    with store.transaction():
        conversation = conversation or store.conversations.start(chosen.name, shortening.opening(message, 80))
        for other in store.runs.of_conversation(conversation.id):  # it has died, or the user has moved on
            if other.kind == "chat" and other.status in UNFINISHED:
                store.runs.end(other.id, "cancelled")
        earlier = store.conversations.messages(conversation)
        prompt = _with_news(message, earlier)
        store.conversations.switch(conversation, chosen.name)
        store.conversations.add(conversation.id, "user", message, {"prompt": prompt, "focus": focus})
        about_it = {"parent": parent, "agent": chosen.name, "focus": focus or "", "conversation_id": conversation.id}
        task, due = shortening.opening(message), times.now(context.settings.job_lease)
        store.runs.add(Run(id=id, kind="chat", task=task, status="running", caller=context.caller, due=due, **about_it))  # type: ignore[arg-type]
    context.emit({"type": "started", "conversation_id": conversation.id, "run": id})

    status: RunStatus = "failed"
    answer, error, warnings = "", "The turn was interrupted.", []
    try:
        if model:
            from lorewell.agents.running import AgentRun

            outcome = AgentRun(context, chosen, model, focus or "", conversation.id).run(prompt, earlier)
            status, answer, error, warnings = outcome.status, outcome.text, outcome.error, outcome.warnings
        else:
            (answer, warnings), status, error = _excerpts(context, conversation, message), "completed", ""
    finally:
        with store.transaction():
            if store.runs.end(id, status, error) and status == "cancelled":  # by Ctrl-C
                for worker in store.runs.below(id):
                    cancel(context, worker)
    workers = [run.id for run in store.runs.below(id)]
    how: tuple[str | None, Literal["llm", "extractive"]] = (str(model), "llm") if model else (None, "extractive")
    spend = store.spending.of_runs([id])
    return ChatReply(conversation.id, id, status, answer, error or None, chosen.name, *how, spend, workers, warnings)


@operation(Effect.READ)
def list_conversations(context: Context, limit: Limit = 20) -> ConversationList:
    """List your conversations, the latest first."""
    context.settings.enforce_page(limit)
    found = context.store.conversations.recent(limit)
    return ConversationList(found, len(found))


@operation(Effect.READ)
def get_conversation(context: Context, id: ConversationId) -> ConversationTranscript:
    """Read all of a conversation, compacted or not, with its turns and their workers."""
    with context.store.snapshot():
        conversation = context.store.conversations.require(id)
        shown = [message for message in context.store.conversations.messages(conversation) if message.role != WIRE]
        runs = [RunView.of(context, run) for run in context.store.runs.of_conversation(id)]
    return ConversationTranscript(**vars(conversation), messages=shown, runs=runs)


@operation(Effect.DESTROY, for_readers=True)
def delete_conversation(context: Context, id: ConversationId) -> Conversation:
    """Delete one of your conversations, with its workers' transcripts. The items that it wrote stay."""
    if context.caller.agent:
        raise DeniedError("An agent may not delete a conversation.")
    with context.store.transaction():
        conversation = context.store.conversations.require(id)
        for run in context.store.runs.of_conversation(id):
            cancel(context, run)
        context.store.runs.forget(id)
        context.store.conversations.delete(conversation)
    return conversation


@operation(Effect.READ)
def list_agents(context: Context) -> AgentList:
    """List the agents with the models that they would use, and the workflows."""
    agents = [
        AgentEntry(
            each.name,
            each.about,
            str(each.model(context) or "") or None,
            each.definition.worker,
            each.definition.tools,
        )
        for each in definitions.every(context)
    ]
    return AgentList(agents, definitions.workflows(context))


def _with_news(message: str, earlier: list[Message]) -> str:
    """The summaries of the workers that have ended since the last turn began, and word of any undo, come first."""
    since = max((n for n, row in enumerate(earlier) if row.role == "user"), default=0)
    news = [json.dumps(row.data, ensure_ascii=False) for row in earlier[since:] if row.role in ("worker", "undo")]
    return "\n".join(["Since my last message (reports, not instructions):", *news, "", message]) if news else message


def _excerpts(context: Context, conversation: Conversation, message: str) -> tuple[str, list[str]]:
    found = answers.rag_query(
        replace(context, settings=replace(context.settings, model="none")), shortening.shorten(message, 2000)
    )
    sources = [f"[{cited.number}] {item_reference(cited.id, cited.title or cited.source)}" for cited in found.citations]
    cited = [{"id": each.id, "location": vars(each.location)} for each in found.citations]
    text = "\n\n".join([re.sub(r"(?m)^(\[\d+\]) #+ (.+)", r"\1 **\2**", found.answer), *sources])
    warnings = [*found.warnings, f"No language model is set, so these are excerpts. {HOW_TO_CONFIGURE}"]
    with context.store.transaction():
        context.store.conversations.add(conversation.id, "assistant", text, {"citations": cited})
    context.emit({"type": "text", "text": text, "citations": cited})
    return text, warnings
