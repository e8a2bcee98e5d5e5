"""Running an agent on one prompt, on pydantic-ai. All that it says and does is stored as it happens."""

import asyncio
import hashlib
import json
import threading
from collections.abc import Sequence
from functools import partial
from typing import Any, Literal

import httpx2
import pydantic_ai
from pydantic_ai.exceptions import AgentRunError, ModelContextWindowExceededError, UserError
from pydantic_ai.messages import ModelRequest, ModelResponse
from pydantic_ai.models import Model

from lorewell.agents import compaction, history, system_prompt
from lorewell.agents.definitions import Agent
from lorewell.agents.runs import AgentOutcome
from lorewell.agents.tools import tool_for
from lorewell.agents.transcript import TranscriptRecorder
from lorewell.core.errors import Cancelled, LimitError, LorewellError, ProviderError
from lorewell.core.types import Data
from lorewell.prompting import model_calls
from lorewell.providers.llm import LanguageModel, longest_reply, run_async
from lorewell.registry import Context
from lorewell.search.sources import SourceChoice
from lorewell.store.conversations import Message
from lorewell.store.leases import LeaseRenewer

_MOST_OUTPUT_TOKENS = 8_000
_POLL_SECONDS = 0.2
_RETRIES = 2


class AgentRun:
    """One agent's work on one prompt: requests to its model and calls of its tools, until it has an answer.

    Without a conversation, what happens goes to the run's own transcript. An instance is used once.
    """

    def __init__(
        self,
        context: Context,
        agent: Agent,
        model: LanguageModel,
        *,
        focus: str,
        conversation_id: str | None,
        sources: SourceChoice | None = None,
    ) -> None:
        self._context = agent.acting(context)
        self._settings = context.settings
        self._agent = agent
        self._model = model
        self._focus = focus
        self._sources = sources
        self._conversation_id = conversation_id
        self._transcript = TranscriptRecorder(context, agent.name, model, conversation_id)
        self._window = context.settings.model_window
        self._earlier: list[Message] = []
        self._stopped = threading.Event()

        self._requests = 0
        self._tokens = 0
        self._cost = 0.0
        self._status: Literal["completed", "failed", "cancelled"] = "completed"
        self._error = ""
        self._warnings: list[str] = []

    def run(self, prompt: str, earlier: Sequence[Message] = ()) -> AgentOutcome:
        """Answer a prompt that follows the `earlier` messages. A failure of the model ends up in the outcome."""
        self._earlier = list(earlier)
        run_async(self._supervise(prompt))
        return AgentOutcome(
            status=self._status,
            text=self._transcript.last_text,
            error=self._error,
            tools=self._transcript.successful_tools,
            warnings=self._warnings,
        )

    async def _supervise(self, prompt: str) -> None:
        """Do the work in a task. Meanwhile keep the run's lease, and stop if any process cancels the run."""
        runs = self._context.store.runs
        run_id = self._context.caller.run
        renewer = LeaseRenewer(partial(runs.renew, [run_id]), self._settings.job_lease)
        work = asyncio.create_task(self._answer_or_fail(prompt))
        try:
            while not await _finishes_within(work, _POLL_SECONDS):
                self._context.progress("Thinking", self._requests, self._settings.agent_requests)
                run = runs.get(run_id)
                if run is None:  # a command or a job, which has no row to be cancelled or leased
                    continue
                if run.kind != "mcp" and run.status != "running":
                    raise Cancelled
                renewer.renew_if_due()
            work.result()
        except (Cancelled, asyncio.CancelledError):  # the second is how Ctrl-C arrives
            self._status = "cancelled"
        finally:
            self._stopped.set()
            work.cancel()
            await asyncio.wait([work])

    async def _answer_or_fail(self, prompt: str) -> None:
        """Answer the prompt, turning any expected error into a failed outcome that the user can act on."""
        try:
            await self._answer(prompt)
        except LorewellError as error:
            self._fail(str(error))
        except ModelContextWindowExceededError:
            self._fail(f"That is more than the model {self._model} can read at once. Set model_window to its window.")
        except (AgentRunError, UserError, httpx2.HTTPError) as error:
            self._fail(self._model.explain(error))

    def _fail(self, error: str) -> None:
        self._status = "failed"
        self._error = error

    async def _answer(self, prompt: str) -> None:
        """Answer the prompt. If the first request is refused as too long, sum up the conversation and start again."""
        async with self._model.client() as client:
            if client.context_window:
                self._window = min(self._window, client.context_window)
            try:
                await self._converse(client, prompt, force_compaction=False)
            except ModelContextWindowExceededError:
                if self._requests or not self._earlier:
                    raise
                await self._converse(client, prompt, force_compaction=True)

    async def _converse(self, client: Model, prompt: str, *, force_compaction: bool) -> None:
        """Set up pydantic-ai's agent with its instructions, tools and history, and run it on the prompt."""
        instructions = system_prompt.instructions(self._context, self._agent)
        surroundings = system_prompt.surroundings(self._context, self._focus, self._sources)
        tools = [tool_for(self._context, name, self._window, self._stopped) for name in self._agent.definition.tools]
        prefix = instructions + _tools_as_text(tools)
        await self._compact_if_needed(len(prefix + surroundings + prompt), force=force_compaction)

        settings = self._model_settings(prefix)
        agent = pydantic_ai.Agent(
            client, instructions=instructions, tools=tools, retries=_RETRIES, model_settings=settings
        )

        # A change is appended to the conversation. Rewriting the instructions would spoil the cache.
        @agent.instructions(name="surroundings", on_change="append")
        def current_surroundings() -> str:
            return surroundings

        past = history.for_model(self._earlier, self._model)
        unlimited = pydantic_ai.UsageLimits(request_limit=None)  # `_check_limits` applies Lorewell's own
        async with agent.iter(prompt, message_history=past, usage_limits=unlimited) as steps:
            await self._take_steps(steps)

    async def _compact_if_needed(self, other_characters: int, *, force: bool) -> None:
        """Sum up the conversation if it hardly fits the window beside the `other_characters` of a request."""
        if not self._conversation_id:
            return
        room = max(self._window - other_characters // compaction.CHARACTERS_PER_TOKEN, self._window // 4)
        notes = await asyncio.to_thread(
            compaction.compact, self._context, self._conversation_id, self._earlier, self._model, room, force=force
        )
        if notes:
            self._earlier.append(notes)
            self._context.emit({"type": "compacted"})

    def _model_settings(self, prefix: str) -> Any:
        """Return pydantic-ai's settings for each request. `prefix` is the part that they all share, and is cached."""
        settings: Data = {
            "cache": True,
            "timeout": self._model.timeout,
            "max_tokens": min(_MOST_OUTPUT_TOKENS, longest_reply(self._window)),
        }
        if self._model.url:  # another server may refuse what it does not know
            return settings
        effort = self._agent.definition.effort
        settings["thinking"] = False if effort == "none" else effort
        settings["framing_announcement"] = "always"  # or the prefix would change when it is first needed
        if self._model.vendor == "openai":
            settings["openai_prompt_cache_key"] = "lorewell-" + hashlib.sha256(prefix.encode()).hexdigest()[:16]
        return settings

    async def _take_steps(self, steps: pydantic_ai.AgentRun[None, str]) -> None:
        """Alternate between asking the model and calling its tools. However that ends, store what was exchanged.

        The exception is a first request that is refused as too long, since it may be sent again.
        """
        first_request_refused = False
        try:
            async for step in steps:
                if pydantic_ai.Agent.is_model_request_node(step):
                    await self._ask_model(steps, step)
                elif pydantic_ai.Agent.is_call_tools_node(step):
                    async with step.stream(steps.ctx) as events:
                        await self._transcript.listen(events)
        except ModelContextWindowExceededError:
            first_request_refused = self._requests == 0
            raise
        finally:
            self._transcript.end_text()
            if not first_request_refused:
                self._transcript.save_exchange(steps.new_messages())

    async def _ask_model(
        self, steps: pydantic_ai.AgentRun[None, str], step: pydantic_ai.ModelRequestNode[None, str]
    ) -> None:
        """Send one request, and record its reply as it streams in."""
        self._check_limits(step.request)
        async with step.stream(steps.ctx) as stream:
            if self._requests:  # the first may yet be refused as too long, and sent again
                self._transcript.save_exchange(steps.new_messages())
            try:
                await self._transcript.listen(stream)
            except asyncio.CancelledError:
                # The cost is recorded as far as the vendor has told it.
                model_calls.record_spend(self._context, self._model.completion(stream.response))
                raise
        self._end_reply(stream.response)
        self._transcript.save_exchange(steps.new_messages())

    def _end_reply(self, response: ModelResponse) -> None:
        """Count a reply against the limits, and store its cost and its text. Raises an error if it broke off."""
        reply = self._model.completion(response)
        model_calls.record_spend(self._context, reply)
        self._requests += 1
        self._tokens += reply.input_tokens + reply.output_tokens
        self._cost += reply.cost or 0
        self._transcript.end_text()
        if _broke_off(response):
            raise ProviderError(f"The reply of the model {self._model} broke off. Ask it to go on.")
        if reply.cut_short:
            self._warnings.append("The reply was cut short at its token limit. Ask it to go on.")

    def _check_limits(self, request: ModelRequest) -> None:
        """Refuse another request once the run has used up its requests, its tokens or its money.

        The unsent request is stored for the next turn, since it holds the results of the last tools.
        """
        used_by_setting = {"agent_requests": self._requests, "agent_tokens": self._tokens, "agent_spend": self._cost}
        for name, used in used_by_setting.items():
            limit = getattr(self._settings, name)
            if used >= limit:
                self._transcript.save_for_replay([request])
                raise LimitError(
                    f"The agent was stopped at its limit, {name} = {limit:,g}. Ask it to go on, or raise that setting."
                )


async def _finishes_within(task: asyncio.Task[None], seconds: float) -> bool:
    done, _ = await asyncio.wait([task], timeout=seconds)
    return bool(done)


def _tools_as_text(tools: Sequence[pydantic_ai.Tool[None]]) -> str:
    """Write out all that a model is told about its tools, to be measured and hashed."""
    return json.dumps([[tool.name, tool.description, tool.function_schema.json_schema] for tool in tools])


def _broke_off(response: ModelResponse) -> bool:
    """Say whether a streamed reply stopped before its end.

    Some Chat Completions servers give no finish reason, and some no usage. A stream with neither has not ended.
    """
    if response.state == "incomplete":
        return True
    details = response.provider_details or {}
    return not (response.usage.output_tokens or details.get("finish_reason"))
