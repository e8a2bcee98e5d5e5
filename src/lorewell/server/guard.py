"""What every request passes first: its Host, its Origin, its token and its rate. Each one is logged here."""

import logging
import math
import time

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lorewell.core import logs
from lorewell.core.errors import StoreError
from lorewell.server.door import Door

_PROBES = ("/api/health", "/api/ready")
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "Cache-Control": "no-store",
}


class Guard:
    """The workspace's own files and the probes need no token; they hold nothing of the user's."""

    def __init__(self, app: ASGIApp, door: Door) -> None:
        self._app, self._door = app, door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = time.perf_counter()

        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if _is_private(scope):
                    _log(scope, message["status"], time.perf_counter() - started)
            await send(message)

        refusal = await self._refusal(scope) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_marked)

    async def _refusal(self, scope: Scope) -> JSONResponse | None:
        headers, door = Headers(scope=scope), self._door
        host, origin = headers.get("host", ""), headers.get("origin")
        if not (door.answers_as(host) or (door.shared and scope["path"] in _PROBES)):
            return failure(403, "This server does not answer by that name. Use its link, or set server_url.")
        if origin is not None and not door.serves(origin, host):
            return failure(403, "Pages from other origins may not call this server. Use the link that it printed.")
        if not _is_private(scope):
            return None
        scheme, _, token = headers.get("authorization", "").partition(" ")
        try:
            caller = await run_in_threadpool(door.caller, token.strip()) if scheme.lower() == "bearer" else None
        except StoreError as error:
            logs.store_failed(error)
            return failure(503, "The server cannot reach its store. Try again.")
        if caller is None:
            problem = "The token is missing, wrong or revoked. Send Authorization: Bearer TOKEN."
            return failure(401, problem, {"WWW-Authenticate": "Bearer"})
        scope.setdefault("state", {}).update(caller=caller, token=token.strip())
        if seconds := math.ceil(door.wait_for(caller)):
            problem = f"This token has made too many requests (the setting rate_limit). Try again in {seconds} s."
            return failure(429, problem, {"Retry-After": str(seconds)})
        return None


def failure(status: int, message: str, headers: dict[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status, headers)


def _is_private(scope: Scope) -> bool:
    return scope["path"].startswith(("/api", "/mcp")) and scope["path"] not in _PROBES


def _log(scope: Scope, status: int, seconds: float) -> None:
    """A path that matches no route or operation is the caller's own text, and is left out."""
    state = scope.get("state", {})
    route = state.get("operation") or getattr(scope.get("route"), "path", None)
    actor = state["caller"].actor if "caller" in state else None
    fields = {"method": scope["method"], "route": route, "status": status, "actor": actor, "ms": round(1000 * seconds)}
    logs.event(logging.INFO, "request", f"{status} {route}", **fields)
