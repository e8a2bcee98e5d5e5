"""The checks that every request passes first: its Host, its Origin, its token and its rate. It is logged here too."""

import logging
import math
import time
from http import HTTPStatus

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lorewell.core import logs
from lorewell.core.errors import StoreError
from lorewell.server.access import ServerAccess
from lorewell.server.failures import error_response

_PROBES = ("/api/health", "/api/ready")
_SECURITY_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "Cache-Control": "no-store",
}


class Guard:
    """Middleware that refuses what `ServerAccess` does not let in, and adds security headers to every response.

    The workspace's own files and the probes need no token; they hold nothing of the user's.
    """

    def __init__(self, app: ASGIApp, access: ServerAccess) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request with a refusal, or else pass it on to the application."""
        started = time.perf_counter()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
                if _needs_token(scope):
                    _log_request(scope, message["status"], time.perf_counter() - started)
            await send(message)

        refusal = None
        if scope["type"] == "http":
            refusal = self._check_host_and_origin(scope)
            if refusal is None and _needs_token(scope):
                refusal = await self._authenticate(scope)
        responder = refusal or self._app
        await responder(scope, receive, send_with_headers)

    def _check_host_and_origin(self, scope: Scope) -> JSONResponse | None:
        """Return the refusal for a request to another name or from another site's page, or None if it may go on.

        The probes of a team's server answer by any name.
        """
        headers = Headers(scope=scope)
        host = headers.get("host", "")
        is_shared_probe = self._access.shared and scope["path"] in _PROBES
        if not self._access.allows_host(host) and not is_shared_probe:
            problem = "This server does not answer by that name. Use its link, or set server_url."
            return error_response(HTTPStatus.FORBIDDEN, problem)
        origin = headers.get("origin")
        if origin is not None and not self._access.allows_origin(origin, host):
            problem = "Pages from other origins may not call this server. Use the link that it printed."
            return error_response(HTTPStatus.FORBIDDEN, problem)
        return None

    async def _authenticate(self, scope: Scope) -> JSONResponse | None:
        """Put a request's caller and token in its state, and count it. Returns the refusal, or None if it may go on."""
        scheme, _, credentials = Headers(scope=scope).get("authorization", "").partition(" ")
        token = credentials.strip()
        caller = None
        if scheme.lower() == "bearer":
            try:
                caller = await run_in_threadpool(self._access.caller, token)
            except StoreError as error:
                logs.store_failed(error)
                return error_response(HTTPStatus.SERVICE_UNAVAILABLE, "The server cannot reach its store. Try again.")
        if caller is None:
            problem = "The token is missing, wrong or revoked. Send Authorization: Bearer TOKEN."
            return error_response(HTTPStatus.UNAUTHORIZED, problem, {"WWW-Authenticate": "Bearer"})

        scope.setdefault("state", {}).update(caller=caller, token=token)
        seconds = math.ceil(self._access.count_request(caller))
        if seconds:
            problem = f"This token has made too many requests (the setting rate_limit). Try again in {seconds} s."
            return error_response(HTTPStatus.TOO_MANY_REQUESTS, problem, {"Retry-After": str(seconds)})
        return None


def _needs_token(scope: Scope) -> bool:
    return scope["path"].startswith(("/api", "/mcp")) and scope["path"] not in _PROBES


def _log_request(scope: Scope, status: int, seconds: float) -> None:
    """Log a request by its route. A path that matches no route or operation is the caller's text, and is left out."""
    state = scope.get("state", {})
    route = state.get("operation") or getattr(scope.get("route"), "path", None)
    actor = state["caller"].actor if "caller" in state else None
    logs.event(
        logging.INFO,
        "request",
        f"{status} {route}",
        method=scope["method"],
        route=route,
        status=status,
        actor=actor,
        ms=round(1000 * seconds),
    )
