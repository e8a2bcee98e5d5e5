"""What an agent's conversation stores with a message besides its text. Each record is a `Message.data`."""

from dataclasses import dataclass

from lorewell.core.types import Data
from lorewell.search.sources import SourceChoice
from lorewell.store.conversations import WIRE, Message


@dataclass(frozen=True, kw_only=True)
class UserDetails:
    """The data of a `user` message."""

    prompt: str
    """What the model was sent: the message, after any reports that had come in since the last turn."""
    focus: str | None
    """The id of the item that the user was looking at."""
    sources: SourceChoice | None
    """Those to which the turn was held, if any."""


@dataclass(frozen=True, kw_only=True)
class AssistantDetails:
    """The data of an `assistant` message that a model wrote."""

    agent: str
    model: str


@dataclass(frozen=True, kw_only=True)
class ToolDetails:
    """The data of a `tool` message: one call and its result."""

    id: str
    name: str
    arguments: str
    """As the model wrote them, which is usually JSON."""
    ok: bool
    result: str

    @classmethod
    def of(cls, message: Message) -> "ToolDetails":
        data = message.data
        return cls(id=data["id"], name=data["name"], arguments=data["arguments"], ok=data["ok"], result=data["result"])


@dataclass(frozen=True, kw_only=True)
class WireDetails:
    """The data of a `wire` message: part of the exchange with a model, as pydantic-ai serialises it."""

    model: str
    messages: list[Data]

    @classmethod
    def of(cls, message: Message) -> "WireDetails":
        return cls(model=message.data["model"], messages=message.data["messages"])


@dataclass(frozen=True, kw_only=True)
class CompactionDetails:
    """The data of a `compaction` message."""

    through: int
    """The `seq` of the last message that its notes stand for."""

    @classmethod
    def of(cls, message: Message) -> "CompactionDetails":
        return cls(through=message.data["through"])


def for_people(messages: list[Message]) -> list[Message]:
    """Return the messages without those that are kept only to be replayed to a model."""
    return [message for message in messages if message.role != WIRE]


def text_for_model(message: Message) -> str:
    """Return a `user` or `assistant` message as the model saw it, which may be more than the user typed."""
    text: str = message.data.get("prompt", message.text)
    return text
