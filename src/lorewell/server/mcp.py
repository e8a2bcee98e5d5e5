"""The MCP server, which lists and calls the tools of `mcp_tools` over HTTP or standard input and output."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

import anyio
import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from lorewell.core import builtin
from lorewell.core.errors import Cancelled, InputError, LorewellError, one_line, quote, suggest
from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.server import mcp_replies, mcp_tools
from lorewell.text.json_trimming import compact_json

if TYPE_CHECKING:
    from lorewell.registry import Context

log = logging.getLogger("lorewell")

McpRequest: TypeAlias = ServerRequestContext[Any]

_SECONDS_BETWEEN_REPORTS = 0.2
_REPORT_TIMEOUT_SECONDS = 5


def build(role_of: Callable[[McpRequest], str], context_for: Callable[[McpRequest], "Context"]) -> Server[Any]:
    """Make an MCP server, given how to find the role and the context of a request's caller.

    `context_for` is called in a thread, so it may be slow.
    """

    async def list_tools(request: McpRequest, params: object) -> types.ListToolsResult:
        offered = mcp_tools.offered_to(role_of(request))
        return types.ListToolsResult(tools=[types.Tool(**tool) for tool in offered])

    async def call_tool(request: McpRequest, params: types.CallToolRequestParams) -> types.CallToolResult:
        name = params.name
        progress = _ProgressReporter(request)

        def call() -> Data:
            _require_tool(name, role_of(request))
            context = replace(context_for(request), progress=progress)
            reply = context.call(name, mcp_replies.with_page_size(name, params.arguments or {}))
            return mcp_replies.fit_reply(name, reply)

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

    instructions = builtin.read("mcp.md")
    return Server(
        "lorewell", version=__version__, instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool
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


def _require_tool(name: str, role: str) -> None:
    """Refuse a name that is not a tool's, and suggest one of those that the role is offered."""
    if name not in mcp_tools.NAMES:
        offered_names = [tool["name"] for tool in mcp_tools.offered_to(role)]
        raise InputError(f"There is no tool {quote(name)}. {suggest(name, offered_names)}")


def _tool_result(text: str, data: Data | None = None, *, failed: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data, is_error=failed)
