"""The MCP server, which offers tools, prompts and resources over HTTP or standard input and output."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import anyio
import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.exceptions import MCPError

from lorewell.core import builtin
from lorewell.core.errors import (
    Cancelled,
    DeniedError,
    InputError,
    LorewellError,
    NotFoundError,
    one_line,
    quote,
    suggest,
)
from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.server import mcp_prompts, mcp_replies, mcp_resources, mcp_tools
from lorewell.text.json_trimming import compact_json

if TYPE_CHECKING:
    from lorewell.registry import Context

log = logging.getLogger("lorewell")

McpRequest: TypeAlias = ServerRequestContext[Any]
T = TypeVar("T")

_SECONDS_BETWEEN_REPORTS = 0.2
_REPORT_TIMEOUT_SECONDS = 5


def build(
    role_of: Callable[[McpRequest], str],
    context_for: Callable[[McpRequest], "Context"],
    is_compact: Callable[[McpRequest], bool],
) -> Server[Any]:
    """Make an MCP server, given how to find the role and the context of a request's caller, and their mode.

    `context_for` is called in a thread, so it may be slow.
    """

    async def list_tools(request: McpRequest, params: object) -> types.ListToolsResult:
        offer = mcp_tools.compactly_offered_to if is_compact(request) else mcp_tools.offered_to
        offered = offer(role_of(request))
        return types.ListToolsResult(tools=[types.Tool(**tool) for tool in offered])

    async def call_tool(request: McpRequest, params: types.CallToolRequestParams) -> types.CallToolResult:
        name = params.name
        progress = _ProgressReporter(request)

        def call() -> Data:
            _require_tool(name, role_of(request))
            context = replace(context_for(request), progress=progress)
            return _call_tool(context, name, params.arguments or {}, compact=is_compact(request))

        try:
            data = await anyio.to_thread.run_sync(call, abandon_on_cancel=True)
        except LorewellError as error:
            return _tool_result(str(error), failed=True)
        except Exception as error:  # a request ends here
            log.exception("%s failed.", name)
            return _tool_result(f"{name} failed through a fault in Lorewell: {one_line(error)}.", failed=True)
        finally:
            progress.request_ended.set()
        flow_failed = name == "run_flow" and data["status"] == "error"
        return _tool_result(compact_json(data), data, failed=flow_failed)

    async def list_prompts(request: McpRequest, params: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=mcp_prompts.offered_to(role_of(request)))

    async def get_prompt(request: McpRequest, params: types.GetPromptRequestParams) -> types.GetPromptResult:
        return await _in_thread(lambda: mcp_prompts.filled_in(params.name, params.arguments or {}, role_of(request)))

    async def list_templates(request: McpRequest, params: object) -> types.ListResourceTemplatesResult:
        return types.ListResourceTemplatesResult(resource_templates=[mcp_resources.TEMPLATE])

    async def list_resources(request: McpRequest, params: object) -> types.ListResourcesResult:
        resources = await _in_thread(lambda: mcp_resources.listing(context_for(request)))
        return types.ListResourcesResult(resources=resources)

    async def read_resource(request: McpRequest, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
        page = await _in_thread(lambda: mcp_resources.read(context_for(request), params.uri))
        return types.ReadResourceResult(contents=[page])

    return Server(
        "lorewell",
        version=__version__,
        instructions=builtin.read("mcp.md"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_prompts=list_prompts,
        on_get_prompt=get_prompt,
        on_list_resource_templates=list_templates,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )


def serve_stdio(server: Server[Any]) -> None:
    """Serve until standard input closes. Meanwhile the SDK sends any stray output to standard error."""

    async def serve() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(serve)


class _ProgressReporter:
    """Sends an operation's progress from its thread to the client. Once the request has ended, it stops that thread."""

    def __init__(self, request: McpRequest) -> None:
        self._session = request.session
        self._loop = asyncio.get_running_loop()
        self._last_done = -1
        self._next_report_at = 0.0
        self.request_ended = threading.Event()

    def __call__(self, stage: str, done: int, total: int) -> None:
        """Report progress, unless a report has just been sent and the stage is not finished."""
        if self.request_ended.is_set():
            raise Cancelled
        if done <= self._last_done:  # the protocol wants it to rise
            return
        if time.monotonic() < self._next_report_at and done != total:
            return
        self._last_done = done
        self._next_report_at = time.monotonic() + _SECONDS_BETWEEN_REPORTS
        with suppress(RuntimeError, TimeoutError, CancelledError):  # the client has gone
            sending = asyncio.run_coroutine_threadsafe(self._session.report_progress(done, total, stage), self._loop)
            sending.result(_REPORT_TIMEOUT_SECONDS)


def _call_tool(context: "Context", name: str, arguments: Data, *, compact: bool) -> Data:
    """Run a tool's operation, and cut its reply down as the mode has it."""
    reply = context.call(name, mcp_replies.with_page_size(name, arguments, compact=compact))
    if not compact:
        return mcp_replies.fit_reply(name, reply)
    from lorewell.server.mcp_compacting import compact_reply  # listing the tools must not load the registry

    if name.startswith("kb_index"):
        reply = mcp_replies.fit_reply(name, reply)
    return compact_reply(context, name, arguments, reply)


async def _in_thread(work: Callable[[], T]) -> T:
    """Do the work of a request that is not a tool's call. An error of Lorewell's becomes the protocol's."""
    try:
        return await anyio.to_thread.run_sync(work, abandon_on_cancel=True)
    except (InputError, NotFoundError, DeniedError) as error:
        raise MCPError(types.INVALID_PARAMS, str(error)) from error
    except LorewellError as error:
        raise MCPError(types.INTERNAL_ERROR, str(error)) from error


def _require_tool(name: str, role: str) -> None:
    """Refuse a name that is not a tool's, and suggest one of those that the role is offered."""
    if name not in mcp_tools.NAMES:
        offered_names = [tool["name"] for tool in mcp_tools.offered_to(role)]
        raise InputError(f"There is no tool {quote(name)}. {suggest(name, offered_names)}")


def _tool_result(text: str, data: Data | None = None, *, failed: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data, is_error=failed)
