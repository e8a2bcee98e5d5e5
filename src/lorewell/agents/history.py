"""A conversation as its model gets it. The store keeps all of it; a long one is sent as notes and its last turns."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelResponse,
    TextPart,
    ThinkingPart,
    repair_messages,
)
from pydantic_core import to_jsonable_python

from lorewell.agents.messages import CompactionDetails, WireDetails, text_for_model
from lorewell.core.types import storable
from lorewell.providers.llm import LanguageModel
from lorewell.store.conversations import COMPACTION, WIRE, Message


@dataclass(frozen=True, kw_only=True)
class RecentHistory:
    """The part of a conversation that is still sent to the model."""

    notes: str
    """A summary of all that came earlier. Empty if the conversation has never been compacted."""
    messages: list[Message]


def since_compaction(messages: Sequence[Message]) -> RecentHistory:
    """Return a conversation's latest notes, and the messages that they do not cover."""
    notes = ""
    covered_through = 0
    for message in messages:
        if message.role == COMPACTION:
            notes = message.text
            covered_through = CompactionDetails.of(message).through
    recent = [message for message in messages if message.seq > covered_through and message.role != COMPACTION]
    return RecentHistory(notes=notes, messages=recent)


def for_model(messages: Sequence[Message], model: LanguageModel) -> list[ModelMessage]:
    """Rebuild pydantic-ai's message history from a conversation's stored messages.

    A turn is replayed from its `wire` messages. One that has none, because it had no model or died before it
    reached one, is rebuilt from what the user and the assistant said.
    """
    recent = since_compaction(messages)
    history: list[ModelMessage] = []
    if recent.notes:
        history.append(ModelRequest.user_text_prompt(f"Notes on our conversation so far:\n{recent.notes}"))

    turns_on_wire = {message.run for message in recent.messages if message.role == WIRE}
    for message in recent.messages:
        if message.role == WIRE:
            history += _from_wire(WireDetails.of(message), model)
        elif message.run in turns_on_wire:
            continue
        elif message.role == "user":
            history.append(ModelRequest.user_text_prompt(text_for_model(message)))
        elif message.role == "assistant":
            history.append(ModelResponse([TextPart(message.text)]))
    return repair_messages([each for each in history if each.parts])


def to_wire(exchanged: Sequence[ModelMessage], model: LanguageModel) -> WireDetails:
    """Serialise messages that were exchanged with a model, so that they can be stored and later replayed."""
    dumped = ModelMessagesTypeAdapter.dump_python(list(exchanged))
    as_json = to_jsonable_python(_with_storable_text(dumped), bytes_mode="base64")
    return WireDetails(model=str(model), messages=as_json)


def _from_wire(wire: WireDetails, model: LanguageModel) -> list[ModelMessage]:
    """Restore stored messages, to be sent to `model`, which need not be the one that wrote them."""
    restored: list[ModelMessage] = []
    for message in ModelMessagesTypeAdapter.validate_python(wire.messages):
        if isinstance(message, ModelResponse):
            message = _without_unsendable_parts(message, same_model=wire.model == str(model))
        restored.append(message)
    return restored


def _without_unsendable_parts(response: ModelResponse, *, same_model: bool) -> ModelResponse:
    """Drop blank texts, which Anthropic refuses, and another model's thinking, which would be sent as plain text."""
    parts = []
    for part in response.parts:
        is_blank = isinstance(part, TextPart) and not part.content.strip()
        is_foreign_thinking = isinstance(part, ThinkingPart) and not same_model
        if not (is_blank or is_foreign_thinking):
            parts.append(part)
    return replace(response, parts=parts)


def _with_storable_text(value: object) -> object:
    """Copy nested data, removing from each text the characters that a database refuses."""
    if isinstance(value, dict):
        return {key: _with_storable_text(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_with_storable_text(inner) for inner in value]
    if isinstance(value, str):
        return storable(value)
    return value
