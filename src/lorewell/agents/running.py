"""Running an agent on one prompt, on pydantic-ai. All that it says and does is stored as it happens."""

import asyncio
import hashlib
import json
import time
from collections.abc import AsyncIterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

import httpx2
import pydantic_ai as library
from pydantic_ai import exceptions, messages
from pydantic_ai.models import Model
from pydantic_core import SchemaValidator, core_schema

from lorewell.agents import briefing, history
from lorewell.agents.definitions import Agent
from lorewell.core.errors import Cancelled, LimitError, LorewellError, ProviderError
from lorewell.core.types import Data, storable
from lorewell.providers.llm import Completion, LanguageModel, longest_reply, run_async
from lorewell.registry import Context, Effect
from lorewell.store.conversations import WIRE, Message
from lorewell.text.json_trimming import fit_json

_MOST_OUTPUT = 8_000
_LONGEST_RESULT = 16_000  # characters of a tool's result
_POLL_SECONDS = 0.2
_ANY_OBJECT = SchemaValidator(core_schema.dict_schema())


@dataclass
class AgentOutcome:
    status: Literal["completed", "failed", "cancelled"] = "completed"
    text: str = ""
    """Its last words."""
    error: str = ""
    tools: list[str] = field(default_factory=list)
    """The calls that succeeded."""
    warnings: list[str] = field(default_factory=list)


class AgentRun:
    def __init__(
        self, context: Context, agent: Agent, model: LanguageModel, focus: str, conversation: str | None
    ) -> None:
        """Without a conversation, what happens goes to the run's own transcript."""
        self._context, self._agent, self._model = agent.acting(context), agent, model
        self._store, self._settings = context.store, context.settings
        self._focus, self._conversation = focus, conversation
        self._outcome, self._stopped = AgentOutcome(), False
        self._saved, self._said = 0, ""
        self._calls: dict[str, messages.ToolCallPart] = {}
        self._requests, self._tokens, self._cost = 0, 0, 0.0
        self._window = self._settings.model_window

    def run(self, prompt: str, earlier: Sequence[Message] = ()) -> AgentOutcome:
        """A failure of the model ends up in the outcome."""
        return run_async(self._supervised(prompt, list(earlier)))

    async def _supervised(self, prompt: str, earlier: list[Message]) -> AgentOutcome:
        """Keeps a turn's lease, and stops the work when its run is cancelled, from whichever process."""
        work, run, renewed = (
            asyncio.create_task(self._explained(prompt, earlier)),
            self._context.caller.run,
            time.monotonic(),
        )
        try:
            while not (await asyncio.wait([work], timeout=_POLL_SECONDS))[0]:
                self._context.progress("Thinking", self._requests, self._settings.agent_requests)
                if (found := self._store.runs.get(run)) and found.kind != "mcp" and found.status != "running":
                    raise Cancelled
                if found and time.monotonic() - renewed > self._settings.job_lease / 3:
                    self._store.runs.renew([run], self._settings.job_lease)
                    renewed = time.monotonic()
            work.result()
        except (Cancelled, asyncio.CancelledError):  # the second is how Ctrl-C arrives
            self._outcome.status = "cancelled"
        finally:
            self._stopped = True
            work.cancel()
            await asyncio.wait([work])
        return self._outcome

    async def _explained(self, prompt: str, earlier: list[Message]) -> None:
        try:
            async with self._model.client() as model:
                self._window = min(self._window, model.context_window or self._window)
                try:
                    await self._converse(model, prompt, earlier, squeeze=False)
                except exceptions.ModelContextWindowExceededError:
                    if self._requests or not earlier:
                        raise
                    await self._converse(model, prompt, earlier, squeeze=True)
        except LorewellError as error:
            self._fail(str(error))
        except exceptions.ModelContextWindowExceededError:
            self._fail(f"That is more than the model {self._model} can read at once. Set model_window to its window.")
        except (exceptions.AgentRunError, exceptions.UserError, httpx2.HTTPError) as error:
            self._fail(
                f"The model {self._model} failed: {self._model.explain(error)}. Try again, or check its settings."
            )

    async def _converse(self, model: Model, prompt: str, earlier: list[Message], *, squeeze: bool) -> None:
        instructions, surroundings = (
            briefing.instructions(self._context, self._agent),
            briefing.surroundings(self._context, self._focus),
        )
        tools = [self._tool(name) for name in self._agent.definition.tools]
        prefix = instructions + json.dumps(
            [(tool.name, tool.description, tool.function_schema.json_schema) for tool in tools]
        )
        if self._conversation:
            room = max(
                self._window - len(prefix + surroundings + prompt) // history.CHARACTERS_A_TOKEN, self._window // 4
            )
            shorter = partial(
                history.compact, self._context, self._conversation, earlier, self._model, room, force=squeeze
            )
            if notes := await asyncio.to_thread(shorter):
                earlier.append(notes)
                self._context.emit({"type": "compacted"})

        agent = library.Agent(
            model, instructions=instructions, tools=tools, retries=2, model_settings=self._tuning(prefix)
        )
        # A change is appended to the conversation. Rewriting the instructions would spoil the cache.
        agent.instructions(name="surroundings", on_change="append")(lambda: surroundings)
        past, unlimited = history.for_model(earlier, self._model), library.UsageLimits(request_limit=None)
        async with agent.iter(prompt, message_history=past, usage_limits=unlimited) as run:
            try:
                async for node in run:
                    if library.Agent.is_model_request_node(node):
                        self._check_limits(node.request)
                        async with node.stream(run.ctx) as stream:
                            if self._requests:  # the first may yet be refused as too long, and sent again
                                self._save(run.new_messages())
                            try:
                                await self._listen(stream)
                            except asyncio.CancelledError:
                                self._record(stream.response)  # as far as the vendor has told it
                                raise
                        self._account(stream.response)
                        self._save(run.new_messages())
                    elif library.Agent.is_call_tools_node(node):
                        async with node.stream(run.ctx) as events:
                            await self._listen(events)
            except exceptions.ModelContextWindowExceededError:
                self._saved = self._saved if self._requests else len(run.new_messages()) + 1  # it will be sent again
                raise
            finally:
                self._end_text()
                self._save(run.new_messages())
                self._saved = 0

    def _tuning(self, prefix: str) -> Any:
        tuning: Data = {"cache": True, "timeout": self._model.timeout}
        tuning["max_tokens"] = min(_MOST_OUTPUT, longest_reply(self._window))
        if not self._model.url:  # another server may refuse what it does not know
            tuning["framing_announcement"] = "always"  # or the prefix would change when it is first needed
            tuning["thinking"] = self._agent.definition.effort != "none" and self._agent.definition.effort
            if self._model.vendor == "openai":
                tuning["openai_prompt_cache_key"] = "lorewell-" + hashlib.sha256(prefix.encode()).hexdigest()[:16]
        return tuning

    def _tool(self, name: str) -> library.Tool[None]:
        operation = self._context.registry[name]

        def check(stage: str, done: int, total: int) -> None:
            if self._stopped:
                raise LorewellError("The run was cancelled.")

        def call(**arguments: object) -> str:
            try:
                check(name, 0, 0)
                fitting = replace(self._settings, model_window=self._window)
                result = replace(self._context, progress=check, settings=fitting).call(name, arguments)
                return fit_json(result, min(_LONGEST_RESULT, self._window // 2))
            except LorewellError as error:
                raise library.ToolFailed(str(error)) from error

        in_order = operation.effect is not Effect.READ and not operation.slow
        tool = library.Tool[None].from_schema(call, name, operation.help, operation.plain_schema, sequential=in_order)
        tool.function_schema.validator = _ANY_OBJECT
        return tool

    async def _listen(self, events: AsyncIterable[object]) -> None:
        emit = self._context.emit
        async for event in events:
            match event:
                case (
                    messages.PartStartEvent(part=messages.TextPart(content=text))
                    | messages.PartDeltaEvent(delta=messages.TextPartDelta(content_delta=text))
                ) if text:
                    self._said += (text := storable(text))
                    emit({"type": "text", "text": text})
                case messages.FunctionToolCallEvent(part=call):
                    self._calls[call.tool_call_id] = call
                    emit(
                        {
                            "type": "tool_call",
                            "id": call.tool_call_id,
                            "name": call.tool_name,
                            "arguments": _arguments(call),
                        }
                    )
                case messages.FunctionToolResultEvent(part=part) if part.tool_call_id in self._calls:
                    call, ok = self._calls.pop(part.tool_call_id), getattr(part, "outcome", "") == "success"
                    data = {"id": call.tool_call_id, "name": call.tool_name, "arguments": _arguments(call), "ok": ok}
                    data["result"] = storable(part.content if isinstance(part.content, str) else str(part.content))
                    self._outcome.tools += [call.tool_name] * ok
                    self._add("tool", f"{call.tool_name} {data['arguments']}", data)
                    emit({"type": "tool_result", **data})

    def _record(self, response: messages.ModelResponse) -> Completion:
        used = self._model.completion(response)
        self._store.spending.record(used.model, used.input_tokens, used.cached_tokens, used.output_tokens, used.cost)
        return used

    def _account(self, response: messages.ModelResponse) -> None:
        used = self._record(response)
        self._requests, self._cost = self._requests + 1, self._cost + (used.cost or 0)
        self._tokens += used.input_tokens + used.output_tokens
        self._end_text()
        # Some Chat Completions servers give no finish reason, and some no usage; a stream with neither has not ended.
        unended = not (used.output_tokens or (response.provider_details or {}).get("finish_reason"))
        if response.state == "incomplete" or unended:
            raise ProviderError(f"The reply of the model {self._model} broke off. Ask it to go on.")
        if used.cut_short:
            self._outcome.warnings.append("The reply was cut short at its token limit. Ask it to go on.")

    def _check_limits(self, request: messages.ModelRequest) -> None:
        settings = self._settings
        for name, used in (
            ("agent_requests", self._requests),
            ("agent_tokens", self._tokens),
            ("agent_spend", self._cost),
        ):
            if used >= (limit := getattr(settings, name)):
                self._add(WIRE, "", history.to_data([request], self._model))  # the results of its last tools
                raise LimitError(
                    f"The agent was stopped at its limit, {name} = {limit:,g}. Ask it to go on, or raise that setting."
                )

    def _end_text(self) -> None:
        if said := self._said.strip():
            self._outcome.text = said
            self._add("assistant", said, {"agent": self._agent.name, "model": str(self._model)})
        self._said = ""

    def _save(self, new: Sequence[messages.ModelMessage]) -> None:
        if self._conversation and len(new) > self._saved:
            self._add(WIRE, "", history.to_data(new[self._saved :], self._model))
            self._saved = len(new)

    def _add(self, role: str, text: str, data: Data) -> None:
        """A turn that a newer one has replaced adds nothing, or their messages would be interleaved."""
        conversations, id = self._store.conversations, self._conversation
        with self._store.transaction():
            if conversations.latest_turn(id) == self._context.caller.run if id else role != WIRE:
                conversations.add(id, role, text, data)

    def _fail(self, error: str) -> None:
        self._outcome.status, self._outcome.error = "failed", error


def _arguments(call: messages.ToolCallPart) -> str:
    return storable(call.args if isinstance(call.args, str) else json.dumps(call.args or {}, ensure_ascii=False))
