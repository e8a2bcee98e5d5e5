"""The HTTP server: the operations, their streams, uploads, MCP and the workspace."""

import json
import secrets
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from mcp.server.transport_security import TransportSecuritySettings
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lorewell import errors, formats
from lorewell.config import MB
from lorewell.errors import InputError, LorewellError, NotFoundError, one_line, quote
from lorewell.grants import MCP
from lorewell.ops import fetching, media
from lorewell.ops.tagging import requested
from lorewell.registry import Context
from lorewell.runtime import Runtime
from lorewell.server import mcp, openapi, preferences, streams
from lorewell.server.guard import Guard, failure
from lorewell.server.preferences import Preference
from lorewell.types import Data
from lorewell.version import __version__

WEB = Path(__file__).parent / "web"

_STATUSES: dict[type[LorewellError], int] = {
    errors.LimitError: 413,
    errors.InputError: 400,
    errors.NotFoundError: 404,
    errors.ConflictError: 409,
    errors.DeniedError: 403,
    errors.StoreError: 503,
    errors.LorewellError: 424,  # a model or a site has failed, or none is set
}
_EVENTS: dict[int | str, Data] = {200: {"content": {"text/event-stream": {}}}}
_CHAT = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}
_UPLOAD: Data = {"requestBody": {"content": {"application/octet-stream": {}}}}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{}'; img-src 'self' blob:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def build(runtime: Runtime, token: str, closing: threading.Event) -> FastAPI:
    """Setting `closing` ends the open streams, which would otherwise keep the server from stopping."""
    roots, background, restarting = runtime.owner.settings.readable_roots(), ExitStack(), threading.Lock()

    def context(**differences: str) -> Context:
        return runtime.context(replace(runtime.owner.caller, direct=False, roots=roots, **differences)).in_run()  # type: ignore[arg-type]

    tools = mcp.build(lambda request: "owner", lambda request: context(agent=MCP))
    unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)  # the guard has done that
    tools_app = tools.streamable_http_app(stateless_http=True, transport_security=unchecked)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with background:
            background.enter_context(runtime.working())
            async with tools.session_manager.run():
                yield

    app = FastAPI(title="Lorewell", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.add_middleware(Guard, token=token)
    _explain_failures(app)
    _add_operations(app, context, closing)

    @app.get("/api/settings")
    def get_settings() -> list[Preference]:
        """The settings that can be changed here. A key is never sent back."""
        return preferences.shown(runtime.owner.settings)

    @app.put("/api/settings")
    def put_settings(changes: dict[str, str]) -> list[Preference]:
        """Save settings, and use them at once. An empty value clears one."""
        with restarting:
            runtime.adopt(preferences.changed(runtime.owner.settings, changes))
            background.close()
            background.enter_context(runtime.working())
        return get_settings()

    app.router.routes += tools_app.routes
    app.mount("/assets", StaticFiles(directory=WEB / "assets", check_dir=False))

    @app.get("/{page:path}", include_in_schema=False)
    def workspace(page: str) -> Response:
        if page.startswith(("api", "mcp")):
            raise NotFoundError(f"There is no GET route {quote('/' + page)}. See /openapi.json.")
        nonce = secrets.token_urlsafe(16)  # for the editor, which makes its own style sheet
        text = (WEB / "index.html").read_text("utf-8").replace("STYLE_NONCE", nonce)
        return HTMLResponse(text, headers={"Content-Security-Policy": _POLICY.format(nonce)})

    describe = app.openapi
    app.openapi = cache(lambda: openapi.with_operations(describe(), runtime.owner.registry))  # type: ignore[method-assign]
    return app


def _add_operations(app: FastAPI, context: Callable[[], Context], closing: threading.Event) -> None:
    @app.get("/api/health", openapi_extra={"security": []})
    def health() -> dict[str, str]:
        """Whether the server is up and can read its store."""
        context().store.changes.latest()
        return {"status": "ok", "version": __version__}

    @app.post("/api/ops/{name}", include_in_schema=False)
    async def call(name: str, request: Request, dry_run: bool = False) -> Response:
        acting = replace(context(), dry_run=dry_run)
        try:
            await run_in_threadpool(acting.registry.__getitem__, name)
        except InputError as error:
            raise NotFoundError(str(error)) from error
        data = await run_in_threadpool(acting.call, name, await _arguments(request, acting))
        return JSONResponse(data, headers={"Lorewell-Run": acting.caller.run})

    @app.post("/api/chat", response_class=StreamingResponse, responses=_EVENTS, openapi_extra=_CHAT)
    async def stream_chat(request: Request) -> Response:
        """The operation chat as events: started, text, tool_call, tool_result, worker, compacted, and last, ended."""
        acting = context()
        acting.registry["chat"].validate(arguments := await _arguments(request, acting))
        return streams.respond(streams.turn(acting, arguments))

    @app.get("/api/changes", response_class=StreamingResponse, responses=_EVENTS)
    def stream_changes() -> Response:
        """An event whenever anything changes: `seq`, the changed `ids`, the unfinished `runs` and the `jobs`."""
        return streams.respond(streams.changes(context(), closing))

    @app.post("/api/uploads", openapi_extra=_UPLOAD)
    async def upload(
        request: Request, name: str, project: str | None = None, dimension: Annotated[list[str] | None, Query()] = None
    ) -> fetching.Extracted:
        """Index the body as a file of this name."""
        acting = replace(context(), operation="upload")
        given = acting.registry["website_extract"].validate({"url": name, "project": project, "dimensions": dimension})
        tags = await run_in_threadpool(requested, acting, None, given.get("project"), given.get("dimensions"))
        return await run_in_threadpool(fetching.take_upload, acting, name, await _body(request, acting), tags)

    @app.get("/api/original", response_class=Response)
    def original(id: str) -> Response:
        """The bytes of an indexed image, PDF or recording."""
        acting = context()
        item = acting.store.items.require(id)
        if not (item.mirror and formats.is_media(item.content_type)):
            raise NotFoundError(f"{quote(id)} is not an image, a PDF or a recording. Read it with get.")
        return Response(media.original(acting, item), media_type=item.content_type)


def _explain_failures(app: FastAPI) -> None:
    @app.exception_handler(LorewellError)
    def ours(request: Request, error: LorewellError) -> Response:
        return failure(next(status for kind, status in _STATUSES.items() if isinstance(error, kind)), str(error))

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        return failure(400, f"Bad {'.'.join(map(str, fault['loc']))}: {fault['msg'].lower()}. See /openapi.json.")

    @app.exception_handler(HTTPException)
    def unrouted(request: Request, error: HTTPException) -> Response:
        return failure(error.status_code, f"{error.detail}. See /openapi.json.")

    @app.exception_handler(ClientDisconnect)
    def gone(request: Request, error: ClientDisconnect) -> Response:
        return failure(400, "The request broke off. Send it again.")


async def _body(request: Request, context: Context) -> bytes:
    declared, body = request.headers.get("content-length", ""), bytearray()
    context.settings.enforce("max_file_mb", int(declared) / MB if declared.isdecimal() else 0, "The request")
    async for chunk in request.stream():
        body += chunk
        context.settings.enforce("max_file_mb", len(body) / MB, "The request")
    return bytes(body)


async def _arguments(request: Request, context: Context) -> Data:
    example = 'Send an object such as {"query": "rate limit"}.'
    try:
        arguments = json.loads(await _body(request, context) or b"{}")
    except (ValueError, RecursionError) as error:
        raise InputError(f"The body is not JSON: {one_line(error)}. {example}") from error
    if not isinstance(arguments, dict):
        raise InputError(f"The body is not a JSON object. {example}")
    return arguments
