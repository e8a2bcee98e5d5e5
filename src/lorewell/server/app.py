"""Putting the HTTP server together: the guard, the routes, MCP and the workspace."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, cast

from fastapi import FastAPI, Request
from mcp.server.lowlevel import Server
from mcp.server.transport_security import TransportSecuritySettings

from lorewell.core.grants import MCP
from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.registry import Context
from lorewell.server import failures, mcp, openapi, routes, workspace
from lorewell.server.access import ServerAccess
from lorewell.server.guard import Guard
from lorewell.server.requests import context_of


def build(access: ServerAccess) -> FastAPI:
    """Make the application. While it runs, so do the store's jobs and watchers."""
    mcp_server = _mcp_server()
    host_already_checked = TransportSecuritySettings(enable_dns_rebinding_protection=False)  # by the guard
    mcp_app = mcp_server.streamable_http_app(stateless_http=True, transport_security=host_already_checked)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with access.runtime.working():
            async with mcp_server.session_manager.run():
                yield

    app = FastAPI(title="Lorewell", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.access = access
    app.add_middleware(Guard, access=access)
    failures.add_handlers(app)
    app.include_router(routes.router)
    app.router.routes += mcp_app.routes
    workspace.add_routes(app)  # last, since it answers at every other path
    _describe_operations(app, access)
    return app


def _mcp_server() -> Server[Any]:
    """Make an MCP server that acts for whoever's token came with each HTTP request."""

    def role_of(request: mcp.McpRequest) -> str:
        return str(cast(Request, request.request).state.caller.role)

    def context_for(request: mcp.McpRequest) -> Context:
        return context_of(cast(Request, request.request), agent=MCP)

    def is_compact(request: mcp.McpRequest) -> bool:
        return cast(Request, request.request).query_params.get("compact") in ("", "1", "true")

    return mcp.build(role_of, context_for, is_compact)


def _describe_operations(app: FastAPI, access: ServerAccess) -> None:
    """Have `/openapi.json` list each operation too. They are loaded only when it is first asked for."""
    describe_routes = app.openapi

    @cache
    def describe() -> Data:
        return openapi.with_operations(describe_routes(), access.runtime.owner.registry)

    app.openapi = describe  # type: ignore[method-assign]  # which is how FastAPI has its schema extended
