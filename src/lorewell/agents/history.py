"""A conversation as its model gets it. The store keeps all of it; a long one is sent as notes and its last turns."""

from collections.abc import Sequence
from dataclasses import replace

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

from lorewell.core.errors import ProviderError
from lorewell.core.types import Data, storable
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context
from lorewell.store.conversations import COMPACTION, WIRE, Message
from lorewell.text.shortening import shorten

CHARACTERS_A_TOKEN = 3  # on the safe side for English

_FULL, _KEPT = 0.7, 0.25  # shares of the window
_TOOL_WIDTH = 1_000


def to_data(messages: Sequence[ModelMessage], model: LanguageModel) -> Data:
    plain = _storable(ModelMessagesTypeAdapter.dump_python(list(messages)))
    return {"model": str(model), "messages": to_jsonable_python(plain, bytes_mode="base64")}


def for_model(rows: Sequence[Message], model: LanguageModel) -> list[ModelMessage]:
    notes, rows = _since_compaction(rows)
    history: list[ModelMessage] = (
        [ModelRequest.user_text_prompt(f"Notes on our conversation so far:\n{notes}")] if notes else []
    )
    wired = {row.run for row in rows if row.role == WIRE}
    for row in rows:
        if row.role == WIRE:
            messages = ModelMessagesTypeAdapter.validate_python(row.data["messages"])
            history += (_sendable(message, row.data["model"] == str(model)) for message in messages)
        elif row.run not in wired and row.role == "user":  # a turn that had no model, or died before it reached one
            history.append(ModelRequest.user_text_prompt(row.data.get("prompt", row.text)))
        elif row.run not in wired and row.role == "assistant":
            history.append(ModelResponse([TextPart(row.text)]))
    return repair_messages([message for message in history if message.parts])


def compact(
    context: Context, id: str, rows: Sequence[Message], model: LanguageModel, room: int, *, force: bool
) -> Message | None:
    """If the conversation nearly fills `room` tokens, have its earlier turns summed up. Returns the new row."""
    notes, rows = _since_compaction(rows)
    sizes = [_size(row) for row in rows]
    if not rows or not (force or len(notes) + sum(sizes) > _FULL * room * CHARACTERS_A_TOKEN):
        return None
    kept = 0 if force else _KEPT * room * CHARACTERS_A_TOKEN
    cut = next((n for n, row in enumerate(rows) if row.role == "user" and n and sum(sizes[n:]) <= kept), len(rows))
    said = [
        f"tool: {shorten(row.text, _TOOL_WIDTH)} gave {shorten(row.data['result'], _TOOL_WIDTH)}"
        if row.role == "tool"
        else f"{row.role}: {row.data.get('prompt', row.text)}"
        for row in rows[:cut]
        if row.role in ("user", "assistant", "tool")
    ]
    text, step = "\n\n".join(said), max(room * CHARACTERS_A_TOKEN // 2, 2000)
    for start in range(0, len(text), step):
        earlier = f"Notes on what came before:\n{notes}\n\n" * bool(notes)
        reply = model.complete(
            context.store.items.prompt("compact"), earlier + text[start : start + step], max(min(room // 6, 2000), 200)
        )
        context.store.spending.record(
            reply.model, reply.input_tokens, reply.cached_tokens, reply.output_tokens, reply.cost
        )
        if not reply.text:
            raise ProviderError(f"The model {model} gave no notes on the conversation. Try again, or start a new one.")
        notes = reply.text
    data = {"through": rows[cut - 1].seq}
    with context.store.transaction():
        context.store.conversations.add(id, COMPACTION, notes, data)
    return Message(seq=0, at="", run=context.caller.run, role=COMPACTION, text=notes, data=data)


def _since_compaction(rows: Sequence[Message]) -> tuple[str, list[Message]]:
    last = next((row for row in reversed(rows) if row.role == COMPACTION), None)
    through = last.data["through"] if last else 0
    return last.text if last else "", [row for row in rows if row.seq > through and row.role != COMPACTION]


def _size(row: Message) -> int:
    """The other rows hold the same words as those on the wire. Other scripts take more tokens, as they do bytes."""
    if row.role == "tool":
        return len(f"{row.data['arguments']}{row.data['result']}".encode())
    return len(row.data.get("prompt", row.text).encode()) if row.role in ("user", "assistant") else 0


def _sendable(message: ModelMessage, same_model: bool) -> ModelMessage:
    """Another model would be sent its thinking as plain text, and Anthropic refuses a text that is blank."""
    if not isinstance(message, ModelResponse):
        return message
    parts = [part for part in message.parts if not (isinstance(part, TextPart) and not part.content.strip())]
    return replace(message, parts=[part for part in parts if same_model or not isinstance(part, ThinkingPart)])


def _storable(value: object) -> object:
    if isinstance(value, dict):
        return {key: _storable(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_storable(inner) for inner in value]
    return storable(value) if isinstance(value, str) else value
