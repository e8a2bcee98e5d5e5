"""A loopback server that streams as Anthropic's Messages API and OpenAI's Responses and Chat Completions APIs do."""

import json
from dataclasses import dataclass, field

from tests.support.standins import ScriptedModel

USAGE = {"input": 1000, "cached": 600, "output": 100}


@dataclass
class Say:
    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, as an object or as raw text."""
    thinking: str = ""
    ending: str = "whole"
    """Or `cut`, to hang up before the end."""
    pause: object = None
    """Called after the first words have been sent."""


def use(name, /, **arguments):
    return Say(calls=[(name, arguments)])


class Vendors(ScriptedModel):
    """`script` maps a model's name to its replies in turn: a text, a `Say`, a status, or a function of the request."""

    def __init__(self):
        super().__init__()
        self.script = {}
        self.serial = 0

    def sent(self, model):
        return [
            request["body"]
            for request in self.requests
            if request["body"]["model"] == model and request["body"].get("stream")
        ]

    def respond(self, path, body):
        if not body.get("stream"):
            return super().respond(path, body)
        replies = self.script.get(body["model"], [])
        reply = replies if callable(replies) else replies.pop(0) if replies else "Done."
        reply = reply(body) if callable(reply) else reply
        if isinstance(reply, int | tuple):
            status, message = reply if isinstance(reply, tuple) else (reply, "out of order")
            return status, {
                "type": "error",
                "error": {"type": "invalid_request_error" if status == 400 else "api_error", "message": message},
            }
        say = Say(reply) if isinstance(reply, str) else reply
        self.serial += 1
        calls = [
            (f"call_{self.serial}_{n}", name, arguments if isinstance(arguments, str) else json.dumps(arguments))
            for n, (name, arguments) in enumerate(say.calls)
        ]
        speak = _anthropic if path.startswith("/v1/messages") else _responses if path == "/v1/responses" else _chat
        return 200, _stream(speak(body["model"], say, calls, self.serial), say)


def _stream(events, say):
    for event in events:
        name = f"event: {event['type']}\n" if "type" in event else ""
        yield f"{name}data: {json.dumps(event)}\n\n".encode()
        if event.get("first_words"):
            if say.pause:
                say.pause()
            if say.ending == "cut":
                return


def _halves(text):
    return [(text[: len(text) // 2], True), (text[len(text) // 2 :], False)]


def _anthropic(model, say, calls, serial):
    usage = {
        "input_tokens": USAGE["input"] - USAGE["cached"],
        "cache_read_input_tokens": USAGE["cached"],
        "output_tokens": 1,
    }
    message = {
        "id": f"msg_{serial}",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": [],
        "usage": usage,
    }
    yield {"type": "message_start", "message": message}
    blocks = []
    if say.thinking:
        deltas = [
            {"type": "thinking_delta", "thinking": say.thinking},
            {"type": "signature_delta", "signature": "signed"},
        ]
        blocks.append(({"type": "thinking", "thinking": "", "signature": ""}, [(delta, False) for delta in deltas]))
    if say.text:
        deltas = [({"type": "text_delta", "text": half}, first) for half, first in _halves(say.text)]
        blocks.append(({"type": "text", "text": ""}, deltas))
    for id, name, arguments in calls:
        deltas = [({"type": "input_json_delta", "partial_json": half}, first) for half, first in _halves(arguments)]
        blocks.append(({"type": "tool_use", "id": id, "name": name, "input": {}}, deltas))
    for index, (block, deltas) in enumerate(blocks):
        yield {"type": "content_block_start", "index": index, "content_block": block}
        for delta, first in deltas:
            yield {"type": "content_block_delta", "index": index, "delta": delta, "first_words": first}
        yield {"type": "content_block_stop", "index": index}
    stop = {"stop_reason": "tool_use" if calls else "end_turn"}
    yield {"type": "message_delta", "delta": stop, "usage": {"output_tokens": USAGE["output"]}}
    yield {"type": "message_stop"}


def _responses(model, say, calls, serial):
    response = {"id": f"resp_{serial}", "object": "response", "created_at": 1_790_000_000, "model": model, "output": []}
    yield {"type": "response.created", "response": response | {"status": "in_progress"}}
    items = []
    if say.thinking:
        item = {"type": "reasoning", "id": f"rs_{serial}", "summary": [], "encrypted_content": "sealed"}
        part = {"type": "summary_text", "text": say.thinking}
        added = {"type": "response.reasoning_summary_part.added", "summary_index": 0, "part": part}
        items.append((item, [added], {"summary": [part]}))
    if say.text:
        item = {"type": "message", "id": f"msg_{serial}", "role": "assistant", "content": []}
        deltas = [
            {"type": "response.output_text.delta", "content_index": 0, "delta": half, "first_words": first}
            for half, first in _halves(say.text)
        ]
        items.append((item, deltas, {"content": [{"type": "output_text", "text": say.text, "annotations": []}]}))
    for id, name, arguments in calls:
        item = {"type": "function_call", "id": f"fc_{id}", "call_id": id, "name": name, "arguments": ""}
        kind = "response.function_call_arguments.delta"
        deltas = [{"type": kind, "delta": half, "first_words": first} for half, first in _halves(arguments)]
        items.append((item, deltas, {"arguments": arguments}))
    for index, (item, deltas, whole) in enumerate(items):
        yield {"type": "response.output_item.added", "output_index": index, "item": item}
        yield from (delta | {"output_index": index, "item_id": item["id"]} for delta in deltas)
        response["output"].append(item | whole | {"status": "completed"})
        yield {"type": "response.output_item.done", "output_index": index, "item": response["output"][-1]}
    usage = {"input_tokens": USAGE["input"], "output_tokens": USAGE["output"], "total_tokens": 1100}
    usage |= {
        "input_tokens_details": {"cached_tokens": USAGE["cached"]},
        "output_tokens_details": {"reasoning_tokens": 0},
    }
    yield {"type": "response.completed", "response": response | {"status": "completed", "usage": usage}}


def _chat(model, say, calls, serial):
    def chunk(delta, finish=None, **more):
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        return {
            "id": f"chat_{serial}",
            "object": "chat.completion.chunk",
            "created": 1,
            "model": model,
            "choices": choices,
        } | more

    for half, first in _halves(say.text) if say.text else ():
        yield chunk({"role": "assistant", "content": half}, first_words=first)
    for index, (id, name, arguments) in enumerate(calls):
        call = {"index": index, "id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
        yield chunk({"tool_calls": [call]}, first_words=True)
    usage = {"prompt_tokens": USAGE["input"], "completion_tokens": USAGE["output"], "total_tokens": 1100}
    yield chunk({}, "tool_calls" if calls else "stop", usage=usage)
