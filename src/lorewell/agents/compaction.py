"""Summing up the earlier turns of a long conversation as notes, so that the rest fits its model's window."""

from collections.abc import Sequence
from dataclasses import asdict

from lorewell.agents import history
from lorewell.agents.messages import CompactionDetails, ToolDetails, text_for_model
from lorewell.core.errors import ProviderError
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel
from lorewell.registry import Context
from lorewell.store.conversations import COMPACTION, Message
from lorewell.text.shortening import shorten

CHARACTERS_PER_TOKEN = 3  # on the safe side for English

_FULL_SHARE = 0.7
"""A conversation is compacted when it takes more than this share of its room."""
_KEPT_SHARE = 0.25
"""The last turns are kept word for word, as far as they fit in this share of the room."""
_TOOL_WIDTH = 1_000
_SHORTEST_PIECE = 2_000  # characters
_FEWEST_NOTE_TOKENS = 200
_MOST_NOTE_TOKENS = 2_000


def compact(
    context: Context, conversation_id: str, messages: Sequence[Message], model: LanguageModel, room: int, *, force: bool
) -> Message | None:
    """If a conversation nearly fills `room` tokens, have its earlier turns summed up. Returns the saved notes.

    With `force`, all of it is summed up, however short it seems.
    """
    recent = history.since_compaction(messages)
    size = len(recent.notes) + sum(map(_size, recent.messages))
    is_full = size > _FULL_SHARE * room * CHARACTERS_PER_TOKEN
    if not recent.messages or not (force or is_full):
        return None

    kept_size = 0 if force else _KEPT_SHARE * room * CHARACTERS_PER_TOKEN
    earlier = recent.messages[: _start_of_kept_turns(recent.messages, kept_size)]
    notes = _extend_notes(context, model, recent.notes, _as_text(earlier), room)
    data = asdict(CompactionDetails(through=earlier[-1].seq))
    with context.store.transaction():
        context.store.conversations.add(conversation_id, COMPACTION, notes, data)
    return Message(seq=0, at="", run=context.caller.run, role=COMPACTION, text=notes, data=data)


def _size(message: Message) -> int:
    """Return a message's size in bytes, which follow tokens better than characters do in other scripts.

    A `wire` message counts for nothing, since the other messages hold the same words.
    """
    if message.role == "tool":
        call = ToolDetails.of(message)
        return len(f"{call.arguments}{call.result}".encode())
    if message.role in ("user", "assistant"):
        return len(text_for_model(message).encode())
    return 0


def _start_of_kept_turns(messages: Sequence[Message], kept_size: float) -> int:
    """Return the index of the earliest turn from which the rest fits in `kept_size`, or the length if none does.

    The very first message is never kept, so that there is something to sum up.
    """
    remaining = sum(map(_size, messages))
    for index, message in enumerate(messages):
        if index > 0 and message.role == "user" and remaining <= kept_size:
            return index
        remaining -= _size(message)
    return len(messages)


def _as_text(messages: Sequence[Message]) -> str:
    """Write out what was said and which tools were called, a paragraph to a message."""
    paragraphs = []
    for message in messages:
        if message.role == "tool":
            result = ToolDetails.of(message).result
            paragraphs.append(f"tool: {shorten(message.text, _TOOL_WIDTH)} gave {shorten(result, _TOOL_WIDTH)}")
        elif message.role in ("user", "assistant"):
            paragraphs.append(f"{message.role}: {text_for_model(message)}")
    return "\n\n".join(paragraphs)


def _extend_notes(context: Context, model: LanguageModel, notes: str, text: str, room: int) -> str:
    """Have the model work a text into its notes, a piece at a time, each filling half of `room` tokens."""
    piece_length = max(room * CHARACTERS_PER_TOKEN // 2, _SHORTEST_PIECE)
    max_tokens = max(min(room // 6, _MOST_NOTE_TOKENS), _FEWEST_NOTE_TOKENS)
    for start in range(0, len(text), piece_length):
        prompt = text[start : start + piece_length]
        if notes:
            prompt = f"Notes on what came before:\n{notes}\n\n{prompt}"
        reply = model.complete(model_calls.prompt(context, "compact"), prompt, max_tokens)
        model_calls.record_spend(context, reply)
        if not reply.text:
            raise ProviderError(f"The model {model} gave no notes on the conversation. Try again, or start a new one.")
        notes = reply.text
    return notes
