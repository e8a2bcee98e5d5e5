"""What every request passes first: its Host, its Origin and its token."""

import hmac
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOOPBACK = ("127.0.0.1", "localhost", "::1")
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "Cache-Control": "no-store",
}


class Guard:
    """The workspace's own files and the health check need no token; they hold nothing of the user's."""

    def __init__(self, app: ASGIApp, token: str) -> None:
        self._app, self._token = app, token.encode()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_marked(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["path"]) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_marked)

    def _refusal(self, headers: Headers, path: str) -> JSONResponse | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            is_local = urlsplit(f"//{host}").hostname in _LOOPBACK
        except ValueError:
            is_local = False
        if not is_local:  # or any site could point a name of its own at this machine
            return failure(403, "This server answers only as 127.0.0.1 or localhost. Use the link that it printed.")
        if origin is not None and origin != f"http://{host}":
            return failure(403, "Pages from other origins may not call this server. Use the link that it printed.")
        scheme, _, given = headers.get("authorization", "").partition(" ")
        is_private = path.startswith(("/api", "/mcp")) and path != "/api/health"
        if is_private and not (scheme.lower() == "bearer" and hmac.compare_digest(given.strip().encode(), self._token)):
            refusal = failure(
                401, "The token is missing or wrong. Send Authorization: Bearer TOKEN, from the printed link."
            )
            refusal.headers["WWW-Authenticate"] = "Bearer"
            return refusal
        return None


def failure(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)
