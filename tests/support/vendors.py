"""A loopback server that streams as Anthropic's Messages API and OpenAI's Responses and Chat Completions APIs do."""

import json
from dataclasses import dataclass, field

from tests.support.standins import ScriptedModel

USAGE = {"input": 1000, "cached": 600, "output": 100}


@dataclass
class Say:
    """One scripted reply of a model."""

    text: str = ""
    calls: list = field(default_factory=list)
    """Pairs of a tool's name and its arguments, as an object or as raw text."""
    thinking: str = ""
    ending: str = "whole"
    """Or `cut`, to hang up before the end."""
    pause: object = None
    """Called after the first words have been sent."""


def use(name, /, **arguments):
    """Script a reply that calls one tool."""
    return Say(calls=[(name, arguments)])


class Vendors(ScriptedModel):
    """The vendors' models, which stream their scripted replies.

    `script` maps a model's name to its replies in turn: a text, a `Say`, a status, or a function of the request.
    """

    def __init__(self):
        super().__init__()
        self.script = {}
        self.serial = 0

    def sent(self, model):
        """List the bodies of the streamed requests that a model got."""
        bodies = [request["body"] for request in self.requests]
        return [body for body in bodies if body["model"] == model and body.get("stream")]

    def respond(self, path, body):
        if not body.get("stream"):
            return super().respond(path, body)
        reply = self._next_reply(body)
        if isinstance(reply, int):
            reply = (reply, "out of order")
        if isinstance(reply, tuple):
            status, message = reply
            kind = "invalid_request_error" if status == 400 else "api_error"
            return status, {"type": "error", "error": {"type": kind, "message": message}}

        say = Say(reply) if isinstance(reply, str) else reply
        self.serial += 1
        calls = []
        for number, (name, arguments) in enumerate(say.calls):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            calls.append((f"call_{self.serial}_{number}", name, text))
        if path.startswith("/v1/messages"):
            protocol = _anthropic
        elif path == "/v1/responses":
            protocol = _responses
        else:
            protocol = _chat
        return 200, _stream(protocol(body["model"], say, calls, self.serial), say)

    def _next_reply(self, body):
        """Take the next reply from a model's script, which may also be one function for all requests."""
        script = self.script.get(body["model"], [])
        if callable(script):
            return script(body)
        if not script:
            return "Done."
        reply = script.pop(0)
        return reply(body) if callable(reply) else reply


def _stream(events, say):
    """Send events as server-sent events, pausing or hanging up after the first words if the reply says so."""
    for event in events:
        name = f"event: {event['type']}\n" if "type" in event else ""
        yield f"{name}data: {json.dumps(event)}\n\n".encode()
        if event.get("first_words"):
            if say.pause:
                say.pause()
            if say.ending == "cut":
                return


def _halves(text):
    """Cut a text in two, and say of each half whether it is the first."""
    return [(text[: len(text) // 2], True), (text[len(text) // 2 :], False)]


def _anthropic(model, say, calls, serial):
    """Yield the events of one reply in Anthropic's Messages API."""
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
    """Yield the events of one reply in OpenAI's Responses API."""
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
    """Yield the events of one reply in OpenAI's Chat Completions API."""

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
