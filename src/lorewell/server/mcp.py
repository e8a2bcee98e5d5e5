"""The MCP server."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import anyio
import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from lorewell.core import builtin
from lorewell.core.errors import Cancelled, InputError, LorewellError, one_line, quote, suggest
from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.server import tools

if TYPE_CHECKING:
    from lorewell.registry import Context

log = logging.getLogger("lorewell")

Request = ServerRequestContext[Any]

_PROGRESS_SECONDS = 0.2


def build(role_of: Callable[[Request], str], context_for: Callable[[Request], "Context"]) -> Server[Any]:
    """`context_for` is called in a thread, so it may be slow."""

    async def list_tools(request: Request, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[types.Tool(**tool) for tool in tools.offered(role_of(request))])

    async def call_tool(request: Request, params: types.CallToolRequestParams) -> types.CallToolResult:
        progress = _Progress(request)

        def call() -> Data:
            if params.name not in tools.NAMES:
                names = [tool["name"] for tool in tools.offered(role_of(request))]
                raise InputError(f"There is no tool {quote(params.name)}. {suggest(params.name, names)}")
            context = replace(context_for(request), progress=progress)
            return tools.fitted(params.name, context.call(params.name, params.arguments or {}))

        try:
            data = await anyio.to_thread.run_sync(call, abandon_on_cancel=True)
        except LorewellError as error:
            return _result(str(error), failed=True)
        except Exception as error:  # a request ends here
            log.exception("%s failed.", params.name)
            return _result(f"{params.name} failed through a fault in Lorewell: {one_line(error)}.", failed=True)
        finally:
            progress.ended.set()
        return _result(tools.as_text(data), data, failed=params.name == "run_flow" and data["status"] == "error")

    instructions = builtin.read("mcp.md")
    return Server(
        "lorewell", version=__version__, instructions=instructions, on_list_tools=list_tools, on_call_tool=call_tool
    )


def serve_stdio(server: Server[Any]) -> None:
    """Until standard input closes. Meanwhile the SDK sends any stray output to standard error."""

    async def serve() -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    anyio.run(serve)


class _Progress:
    """Called from an operation's thread. Once the request has been cancelled, it stops that thread."""

    def __init__(self, request: Request) -> None:
        self._session, self._loop = request.session, asyncio.get_running_loop()
        self._done, self._next = -1, 0.0
        self.ended = threading.Event()

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self.ended.is_set():
            raise Cancelled
        if done > self._done and (time.monotonic() >= self._next or done == total):  # the protocol wants it to rise
            self._done, self._next = done, time.monotonic() + _PROGRESS_SECONDS
            with suppress(RuntimeError, TimeoutError, CancelledError):  # the client has gone
                asyncio.run_coroutine_threadsafe(self._session.report_progress(done, total, stage), self._loop).result(
                    5
                )


def _result(text: str, data: Data | None = None, *, failed: bool) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], structured_content=data, is_error=failed)
