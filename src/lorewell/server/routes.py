"""Every route of the HTTP API. A route's name and docstring are part of the OpenAPI description."""

import base64
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse
from starlette.concurrency import run_in_threadpool

from lorewell.core import logs
from lorewell.core.errors import DeniedError, InputError, NotFoundError, StoreError, quote
from lorewell.core.types import Data
from lorewell.core.version import __version__
from lorewell.ingest import downloads, originals
from lorewell.providers.embedders.advice import multilingual_advice
from lorewell.server import preferences, streams
from lorewell.server.preferences import Preference, SettingsAdvice
from lorewell.server.requests import access_of, context_of, read_arguments, read_body
from lorewell.server.users import SignedInUser
from lorewell.text import formats

router = APIRouter()

# These describe, for OpenAPI, what FastAPI cannot see in a route's signature.
_NEEDS_NO_TOKEN: Data = {"security": []}
_TAKES_JSON: Data = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}
_TAKES_BYTES: Data = {"requestBody": {"content": {"application/octet-stream": {}}}}
_GIVES_EVENTS: dict[int | str, Data] = {200: {"content": {"text/event-stream": {}}}}


@router.get("/api/health", openapi_extra=_NEEDS_NO_TOKEN)
async def health() -> dict[str, str]:
    """Whether the server is up."""
    return {"status": "ok", "version": __version__}


@router.get("/api/ready", openapi_extra=_NEEDS_NO_TOKEN)
def ready(request: Request) -> dict[str, str]:
    """Whether it can read its store, and is not stopping."""
    access = access_of(request)
    try:
        access.runtime.owner.store.passages.total()
    except StoreError as error:
        logs.store_failed(error)
        raise StoreError("The server cannot reach its store. See its log.") from error
    if access.closing.is_set():
        raise StoreError("The server is stopping. Use another.")
    return {"status": "ok"}


@router.post("/api/ops/{name}", include_in_schema=False)
async def call(name: str, request: Request, dry_run: bool = False) -> Response:
    """Run any operation with the arguments in the body. `openapi.py` describes each as a route of its own."""
    context = replace(context_of(request), dry_run=dry_run)
    try:
        await run_in_threadpool(lambda: context.registry[name])  # finding it may import its module
    except InputError as error:
        raise NotFoundError(str(error)) from error
    request.state.operation = f"/api/ops/{name}"  # the guard logs it, now that it is known to be a real name
    arguments = await read_arguments(request, context.settings)
    result = await run_in_threadpool(context.call, name, arguments)
    return JSONResponse(result, headers={"Lorewell-Run": context.caller.run})


@router.post("/api/chat", response_class=StreamingResponse, responses=_GIVES_EVENTS, openapi_extra=_TAKES_JSON)
async def stream_chat(request: Request) -> Response:
    """The operation chat as events: started, text, tool_call, tool_result, worker, compacted, and last, ended."""
    context = context_of(request)
    arguments = await read_arguments(request, context.settings)
    context.registry["chat"].validate(arguments)  # once the stream has begun, its status cannot change
    return streams.event_response(streams.chat_events(context, arguments))


@router.get("/api/changes", response_class=StreamingResponse, responses=_GIVES_EVENTS)
def stream_changes(request: Request) -> Response:
    """An event whenever anything changes: `seq`, the changed `ids`, the unfinished `runs` and the `jobs`."""
    events = streams.change_events(context_of(request), access_of(request), request.state.token)
    return streams.event_response(events)


@router.post("/api/uploads", response_model=downloads.Extracted, openapi_extra=_TAKES_BYTES)
async def upload(
    request: Request,
    name: str,
    folder: str = "",
    project: str | None = None,
    dimension: Annotated[list[str] | None, Query()] = None,
    tags: str | None = None,
    enrich: bool = True,
    force: bool = False,
) -> Data:
    """Index the body as a file of this name. In a `folder`, the name is its path, and it replaces the one there."""
    context = context_of(request)
    arguments = {
        "name": name,
        "folder": folder,
        "project": project,
        "dimensions": dimension,
        "tags": tags,
        "enrich": enrich,
        "force": force,
    }
    context.registry["upload_file"].validate(arguments, partial=True)  # before a large body is read in vain
    body = await read_body(request, context.settings)

    def call_upload_file() -> Data:
        content = base64.b64encode(body).decode("ascii")
        return context.call("upload_file", arguments | {"content": content})

    return await run_in_threadpool(call_upload_file)


@router.get("/api/original", response_class=Response)
def original(request: Request, id: str) -> Response:
    """The bytes of an indexed image, PDF or recording."""
    context = context_of(request)
    item = context.store.items.require(id)
    can_be_shown = formats.is_media(item.content_type) or item.content_type == formats.SVG
    if not item.mirror or not can_be_shown:
        raise NotFoundError(f"{quote(id)} is not an image, a PDF or a recording. Read it with get.")
    return Response(originals.original_bytes(context, item), media_type=item.content_type)


@router.get("/api/me")
def get_user(request: Request) -> SignedInUser:
    """Whose token this is."""
    return SignedInUser.of(request.state.caller)


@router.get("/api/settings")
def get_settings(request: Request) -> list[Preference]:
    """The settings that can be changed here. A key is never sent back."""
    _refuse_accounts(request)
    return preferences.describe(access_of(request).runtime.owner.settings)


@router.put("/api/settings")
def put_settings(request: Request, changes: dict[str, str]) -> list[Preference]:
    """Save settings, and use them at once. An empty value clears one."""
    _refuse_accounts(request)
    preferences.save_changes(access_of(request).runtime, changes)
    return get_settings(request)


@router.get("/api/advice")
def get_advice(request: Request) -> SettingsAdvice:
    """What whoever runs this server could set to make it work better. An account is told nothing."""
    if request.state.caller.account:
        return SettingsAdvice(embedder="")
    context = context_of(request)
    return SettingsAdvice(embedder=multilingual_advice(context.settings, context.store))


def _refuse_accounts(request: Request) -> None:
    """Refuse a request for the settings that came with an account's token, and not with the owner's."""
    if request.state.caller.account:
        raise DeniedError("Models and keys are set by whoever runs this server. Ask them.")
