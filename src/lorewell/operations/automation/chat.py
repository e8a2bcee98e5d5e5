"""Conversations with an agent."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from lorewell.agents import chat as chatting
from lorewell.agents import definitions
from lorewell.agents.chat import ChatReply
from lorewell.agents.definitions import Agent
from lorewell.agents.messages import for_people
from lorewell.core.errors import InputError
from lorewell.operations.automation.runs import RunView
from lorewell.registry import Context, Effect, operation
from lorewell.registry.arguments import (
    CollectionNames,
    Folders,
    ItemId,
    Limit,
    Line,
    SourceIds,
    TagFilters,
    Words,
    about,
)
from lorewell.search.sources import SourceChoice
from lorewell.store.conversations import Conversation, Message

ConversationId = Annotated[Words, about("A conversation's id.")]

_LONGEST_MESSAGE = 100_000


@dataclass(frozen=True, kw_only=True)
class ConversationList:
    """Some of the caller's conversations."""

    results: list[Conversation]
    count: int


@dataclass(frozen=True, kw_only=True)
class ConversationTranscript(Conversation):
    """A conversation with its messages, its turns and their workers."""

    messages: list[Message]
    runs: list[RunView]


@dataclass(frozen=True, kw_only=True)
class AgentEntry:
    """An agent, with the model that it would use now."""

    name: str
    about: str
    model: str | None
    worker: bool
    tools: tuple[str, ...]

    @classmethod
    def of(cls, context: Context, agent: Agent) -> "AgentEntry":
        model = agent.model(context)
        return cls(
            name=agent.name,
            about=agent.about,
            model=str(model) if model else None,
            worker=agent.definition.worker,
            tools=agent.definition.tools,
        )


@dataclass(frozen=True, kw_only=True)
class AgentList:
    """Every agent, and each workflow's description by its name."""

    agents: list[AgentEntry]
    workflows: dict[str, str]


@operation(Effect.WRITE, slow=True, for_readers=True)
def chat(
    context: Context,
    message: Annotated[Words, Field(max_length=_LONGEST_MESSAGE), about("What you say.")],
    conversation_id: Annotated[ConversationId | None, about("Left out, a new conversation starts.")] = None,
    agent: Annotated[Line | None, about("easy, hard or one of your own. Left out, the last one used.")] = None,
    focus: Annotated[ItemId | None, about("The item that you are looking at.")] = None,
    ids: SourceIds | None = None,
    tags: TagFilters | None = None,
    folder: Folders | None = None,
    collection: CollectionNames | None = None,
    all_sources: Annotated[
        bool, about("Drop the choice of sources, which otherwise holds for later turns too.")
    ] = False,
) -> ChatReply:
    """Take one turn in a conversation. If the model fails, `status` and `error` say so, and the next turn can go on."""
    choice = SourceChoice(ids=ids, tags=tags, folder=folder, collection=collection)
    if choice.is_made and all_sources:
        raise InputError("chat takes a choice of sources or all_sources, not both. Leave one out.")
    sources = choice if choice.is_made or all_sources else None
    return chatting.take_turn(
        context, message, conversation_id=conversation_id, agent_name=agent, focus=focus, sources=sources
    )


@operation(Effect.READ)
def list_conversations(context: Context, limit: Limit = 20) -> ConversationList:
    """List your conversations, the latest first."""
    context.settings.enforce_page(limit)
    found = context.store.conversations.recent(limit)
    return ConversationList(results=found, count=len(found))


@operation(Effect.READ)
def get_conversation(context: Context, id: ConversationId) -> ConversationTranscript:
    """Read all of a conversation, compacted or not, with its turns and their workers."""
    store = context.store
    with store.snapshot():
        conversation = store.conversations.require(id)
        return ConversationTranscript(
            id=conversation.id,
            agent=conversation.agent,
            title=conversation.title,
            created=conversation.created,
            updated=conversation.updated,
            messages=for_people(store.conversations.messages(conversation)),
            runs=[RunView.of(context, run) for run in store.runs.of_conversation(id)],
        )


@operation(Effect.DESTROY, for_readers=True)
def delete_conversation(context: Context, id: ConversationId) -> Conversation:
    """Delete one of your conversations, with its workers' transcripts. The items that it wrote stay."""
    return chatting.delete_conversation(context, id)


@operation(Effect.READ)
def list_agents(context: Context) -> AgentList:
    """List the agents with the models that they would use, and the workflows."""
    agents = [AgentEntry.of(context, agent) for agent in definitions.load_all(context)]
    return AgentList(agents=agents, workflows=definitions.workflows(context))
