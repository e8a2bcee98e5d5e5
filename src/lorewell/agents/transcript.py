"""Storing what an agent says and does as it happens, and passing it on to whoever is watching."""

import json
from collections.abc import AsyncIterable, Sequence
from dataclasses import asdict, replace

from pydantic_ai.messages import (
    FunctionToolCallEvent,
    FunctionToolResultEvent,
    ModelMessage,
    ModelResponse,
    PartDeltaEvent,
    PartStartEvent,
    TextPart,
    TextPartDelta,
    ToolCallPart,
)

from lorewell.agents import history
from lorewell.agents.messages import AssistantDetails, ToolDetails, WireDetails
from lorewell.core.types import storable
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context
from lorewell.store.conversations import WIRE
from lorewell.text import credentials

_TOOLS_FOR_ERRORS = ("record_error_solution", "search_error")


class TranscriptRecorder:
    """Records one run of an agent: in its conversation, or without one, in the run's own transcript."""

    def __init__(self, context: Context, agent_name: str, model: LanguageModel, conversation_id: str | None) -> None:
        self._context = context
        self._agent_name = agent_name
        self._model = model
        self._conversation_id = conversation_id
        self._unsaved_text = ""
        self._open_calls: dict[str, ToolCallPart] = {}
        """The tool calls that have no result yet, by id."""
        self._exchanged_saved = 0
        """How many of the messages exchanged with the model have been stored."""
        self.last_text = ""
        """The last thing that the agent said."""
        self.successful_tools: list[str] = []
        """The name of the tool in each call that succeeded."""

    async def listen(self, events: AsyncIterable[object]) -> None:
        """Follow a stream of pydantic-ai's events to its end, recording its text and its tool calls."""
        async for event in events:
            match event:
                case PartStartEvent(part=TextPart(content=text)):
                    self._on_text(text)
                case PartDeltaEvent(delta=TextPartDelta(content_delta=text)):
                    self._on_text(text)
                case FunctionToolCallEvent():
                    self._on_tool_call(event.part)
                case FunctionToolResultEvent():
                    self._on_tool_result(event)

    def end_text(self) -> None:
        """Store the text that has streamed in since the last call as one message, unless it is blank."""
        text = self._unsaved_text.strip()
        if text:
            self.last_text = text
            self._add("assistant", text, AssistantDetails(agent=self._agent_name, model=str(self._model)))
        self._unsaved_text = ""

    def save_exchange(self, exchanged: Sequence[ModelMessage]) -> None:
        """Given all that this run has exchanged with the model so far, store the part that is new."""
        if len(exchanged) > self._exchanged_saved:
            self.save_for_replay(exchanged[self._exchanged_saved :])
            self._exchanged_saved = len(exchanged)

    def save_for_replay(self, messages: Sequence[ModelMessage]) -> None:
        """Store messages in the form in which the next turn sends them. Only a conversation has a next turn."""
        if self._conversation_id:
            masked = [_with_errors_masked(message) for message in messages]
            self._add(WIRE, "", history.to_wire(masked, self._model))

    def _on_text(self, text: str) -> None:
        if text:
            text = storable(text)
            self._unsaved_text += text
            self._context.emit({"type": "text", "text": text})

    def _on_tool_call(self, call: ToolCallPart) -> None:
        call = _masked_if_about_error(call)
        self._open_calls[call.tool_call_id] = call
        arguments = _arguments_as_text(call)
        self._context.emit(
            {"type": "tool_call", "id": call.tool_call_id, "name": call.tool_name, "arguments": arguments}
        )

    def _on_tool_result(self, event: FunctionToolResultEvent) -> None:
        """Store a call together with its result. A result whose call was not seen is ignored."""
        call = self._open_calls.pop(event.part.tool_call_id, None)
        if call is None:
            return
        details = ToolDetails(
            id=call.tool_call_id,
            name=call.tool_name,
            arguments=_arguments_as_text(call),
            ok=getattr(event.part, "outcome", "") == "success",
            result=storable(str(event.part.content)),
        )
        if details.ok:
            self.successful_tools.append(details.name)
        self._add("tool", f"{details.name} {details.arguments}", details)
        self._context.emit({"type": "tool_result", **asdict(details)})

    def _add(self, role: str, text: str, details: AssistantDetails | ToolDetails | WireDetails) -> None:
        """Store a message. A turn that a newer one has replaced adds nothing, or their messages would interleave."""
        store = self._context.store
        conversation_id = self._conversation_id
        with store.transaction():
            if conversation_id and store.conversations.latest_turn(conversation_id) != self._context.caller.run:
                return
            store.conversations.add(conversation_id, role, text, asdict(details))


def _with_errors_masked(message: ModelMessage) -> ModelMessage:
    """Mask the credentials in those of a message's tool calls that are about an error."""
    if not isinstance(message, ModelResponse):
        return message
    parts = [_masked_if_about_error(part) if isinstance(part, ToolCallPart) else part for part in message.parts]
    return replace(message, parts=parts)


def _masked_if_about_error(call: ToolCallPart) -> ToolCallPart:
    """Mask the arguments of a call that records or seeks an error, or that names the kind errors."""
    text = _arguments_as_text(call)
    if call.tool_name not in _TOOLS_FOR_ERRORS and '"errors"' not in text:
        return call
    try:
        arguments = json.loads(text)
    except ValueError:
        return replace(call, args=credentials.mask(text))
    masked = credentials.mask_data(arguments)
    return call if masked == arguments else replace(call, args=json.dumps(masked, ensure_ascii=False))


def _arguments_as_text(call: ToolCallPart) -> str:
    if isinstance(call.args, str):
        return storable(call.args)
    return storable(json.dumps(call.args or {}, ensure_ascii=False))
