"""The HTTP server: the operations, their streams, uploads, MCP and the workspace."""

import json
import secrets
import threading
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Annotated, cast

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from mcp.server.transport_security import TransportSecuritySettings
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lorewell.core import errors, logs
from lorewell.core.errors import DeniedError, InputError, LorewellError, NotFoundError, StoreError, one_line, quote
from lorewell.core.grants import MCP
from lorewell.core.settings import MB
from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.ingest import downloads, originals, uploads
from lorewell.registry import Context
from lorewell.server import mcp, openapi, preferences, streams
from lorewell.server.door import Door
from lorewell.server.guard import Guard, failure
from lorewell.server.preferences import Preference
from lorewell.text import formats
from lorewell.write.tagging import requested_tags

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


def build(door: Door) -> FastAPI:
    runtime, background, restarting = door.runtime, ExitStack(), threading.Lock()

    def context(request: Request, agent: str = "") -> Context:
        return runtime.context(replace(request.state.caller, agent=agent)).in_run()

    tools = mcp.build(
        lambda asked: cast(Request, asked.request).state.caller.role,
        lambda asked: context(cast(Request, asked.request), MCP),
    )
    unchecked = TransportSecuritySettings(enable_dns_rebinding_protection=False)  # the guard has done that
    tools_app = tools.streamable_http_app(stateless_http=True, transport_security=unchecked)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with background:
            background.enter_context(runtime.working())
            async with tools.session_manager.run():
                yield

    app = FastAPI(title="Lorewell", version=__version__, docs_url=None, redoc_url=None, lifespan=lifespan)
    app.add_middleware(Guard, door=door)
    _explain_failures(app)
    _add_probes(app, door)
    _add_operations(app, context, door)

    @app.get("/api/settings")
    def get_settings(request: Request) -> list[Preference]:
        """The settings that can be changed here. A key is never sent back."""
        if request.state.caller.account:
            raise DeniedError("Models and keys are set by whoever runs this server. Ask them.")
        return preferences.shown(runtime.owner.settings)

    @app.put("/api/settings")
    def put_settings(request: Request, changes: dict[str, str]) -> list[Preference]:
        """Save settings, and use them at once. An empty value clears one."""
        get_settings(request)
        with restarting:
            runtime.adopt(preferences.changed(runtime.owner.settings, changes))
            background.close()
            background.enter_context(runtime.working())
        return get_settings(request)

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


def _add_probes(app: FastAPI, door: Door) -> None:
    @app.get("/api/health", openapi_extra={"security": []})
    async def health() -> dict[str, str]:
        """Whether the server is up."""
        return {"status": "ok", "version": __version__}

    @app.get("/api/ready", openapi_extra={"security": []})
    def ready() -> dict[str, str]:
        """Whether it can read its store, and is not stopping."""
        try:
            door.runtime.owner.store.passages.total()
        except StoreError as error:
            logs.store_failed(error)
            raise StoreError("The server cannot reach its store. See its log.") from error
        if door.closing.is_set():
            raise StoreError("The server is stopping. Use another.")
        return {"status": "ok"}


def _add_operations(app: FastAPI, context: Callable[[Request], Context], door: Door) -> None:
    @app.post("/api/ops/{name}", include_in_schema=False)
    async def call(name: str, request: Request, dry_run: bool = False) -> Response:
        acting = replace(context(request), dry_run=dry_run)
        try:
            await run_in_threadpool(acting.registry.__getitem__, name)
        except InputError as error:
            raise NotFoundError(str(error)) from error
        request.state.operation = f"/api/ops/{name}"
        data = await run_in_threadpool(acting.call, name, await _arguments(request, acting))
        return JSONResponse(data, headers={"Lorewell-Run": acting.caller.run})

    @app.post("/api/chat", response_class=StreamingResponse, responses=_EVENTS, openapi_extra=_CHAT)
    async def stream_chat(request: Request) -> Response:
        """The operation chat as events: started, text, tool_call, tool_result, worker, compacted, and last, ended."""
        acting = context(request)
        acting.registry["chat"].validate(arguments := await _arguments(request, acting))
        return streams.respond(streams.turn(acting, arguments))

    @app.get("/api/changes", response_class=StreamingResponse, responses=_EVENTS)
    def stream_changes(request: Request) -> Response:
        """An event whenever anything changes: `seq`, the changed `ids`, the unfinished `runs` and the `jobs`."""
        return streams.respond(streams.changes(context(request), door, request.state.token))

    @app.post("/api/uploads", openapi_extra=_UPLOAD)
    async def upload(
        request: Request,
        name: str,
        folder: str = "",
        project: str | None = None,
        dimension: Annotated[list[str] | None, Query()] = None,
        tags: str | None = None,
        enrich: bool = True,
    ) -> downloads.Extracted:
        """Index the body as a file of this name. In a `folder`, the name is its path, and it replaces the one there."""
        acting, filing = replace(context(request), operation="upload"), {"tags": tags, "project": project}
        given = acting.registry["website_extract"].validate({"url": name, "dimensions": dimension, **filing})
        wanted = await run_in_threadpool(requested_tags, acting, *map(given.get, ("tags", "project", "dimensions")))
        data = await _body(request, acting)
        return await run_in_threadpool(uploads.save_upload, acting, folder, name, data, wanted, enrich=enrich)

    @app.get("/api/original", response_class=Response)
    def original(request: Request, id: str) -> Response:
        """The bytes of an indexed image, PDF or recording."""
        acting = context(request)
        item = acting.store.items.require(id)
        if not (item.mirror and formats.is_media(item.content_type)):
            raise NotFoundError(f"{quote(id)} is not an image, a PDF or a recording. Read it with get.")
        return Response(originals.original_bytes(acting, item), media_type=item.content_type)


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
