"""The one HTTP client for fetching sources: bounded in time, size, redirects and retries.

`http_transport.py` bounds where it may go.
"""

import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from typing import Any, Self

import httpx2

from lorewell.core.errors import FetchError, InputError, LimitError, NotFoundError, one_line, quote
from lorewell.core.http_transport import ANY_HOST, PinnedTransport
from lorewell.core.settings import MB, Settings
from lorewell.core.version import __version__

_USER_AGENT = f"Mozilla/5.0 (compatible; Lorewell/{__version__})"
_MOST_REDIRECTS = 10
_MOST_TRIES = 3
_FIRST_PAUSE_SECONDS = 0.25
_CONNECT_SECONDS = 10
_SHOWN_URL_WIDTH = 120

_WHOLE_STATUSES = (200, 203)
_GONE_STATUSES = (404, 410)
_BUSY_STATUSES = (408, 429, 500, 502, 503, 504)


@dataclass(frozen=True)
class Reply:
    """What a server answered. The body is read only for a status of success."""

    url: str
    """Where the redirects ended."""
    status: int
    media_type: str
    charset: str
    body: bytes
    filename: str
    framed: bool
    """Whether the server marked the body's end. If it only hung up, the body may have been cut short."""


class Fetcher:
    """Downloads URLs, and keeps cookies for as long as it is open.

    If `guarded`, it reaches only public addresses and the hosts in the setting fetch_allow.
    """

    def __init__(self, settings: Settings, *, guarded: bool) -> None:
        self._settings = settings
        allowed = [ANY_HOST]
        if guarded:
            allowed = settings.fetch_allow.lower().replace(",", " ").split()
        transport = PinnedTransport(allowed)
        self._client = httpx2.Client(transport=transport, headers={"User-Agent": _USER_AGENT}, trust_env=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    def get(self, url: str) -> Reply:
        """Return the whole of what is at a URL. Any other answer raises an error."""
        reply = self.request("GET", url)
        if reply.status in _WHOLE_STATUSES:
            return reply
        if reply.status in _GONE_STATUSES:
            raise NotFoundError(f"There is nothing at {_shown(url)} (HTTP {reply.status}). Check the address.")
        advice = "If a browser opens it, save it and add the file."
        if reply.status in _BUSY_STATUSES:
            advice = "Try again later."
        raise FetchError(f"{_shown(url)} answered with HTTP {reply.status}. {advice}")

    def request(self, method: str, url: str, headers: Mapping[str, str] = {}, body: bytes | None = None) -> Reply:
        """Send a request, and return a reply of any status.

        It is sent again, after a growing pause, if the network fails or the server is busy. So it must be one that
        changes nothing. All the tries share the time in the setting fetch_timeout.
        """
        deadline = time.monotonic() + self._settings.fetch_timeout
        for tries in range(1, _MOST_TRIES + 1):
            pause = _FIRST_PAUSE_SECONDS * 2 ** (tries - 1)
            is_last_try = tries == _MOST_TRIES
            try:
                request = self._client.build_request(method, url, headers=headers, content=body)
                reply, retry_after = self._follow_redirects(request, deadline)
            except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
                raise InputError(f"Cannot fetch {_shown(url)}: {one_line(error)}. Give an http(s) URL.") from error
            except httpx2.HTTPError as error:
                if time.monotonic() + pause >= deadline:
                    raise self._timeout_error(url) from error
                if is_last_try:
                    raise FetchError(f"Cannot fetch {_shown(url)}: {one_line(error)}. Try again later.") from error
            else:
                pause = max(pause, retry_after)
                if reply.status not in _BUSY_STATUSES or is_last_try or time.monotonic() + pause >= deadline:
                    break
            time.sleep(pause)
        return reply

    def _follow_redirects(self, request: httpx2.Request, deadline: float) -> tuple[Reply, float]:
        """Return the reply at the end of any redirects, and the seconds that it asks us to wait before trying again.

        They are followed here because the client's own redirects would read each body without limit.
        """
        first_url = str(request.url)
        for _ in range(_MOST_REDIRECTS + 1):
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0:
                raise self._timeout_error(first_url)
            timeout = httpx2.Timeout(seconds_left, connect=min(seconds_left, _CONNECT_SECONDS))
            request.extensions["timeout"] = timeout.as_dict()
            with _hanging_up_after(seconds_left, request), closing(self._client.send(request, stream=True)) as response:
                if response.next_request is None:
                    return self._read_reply(response, deadline), _retry_after(response)
                request = response.next_request
        raise FetchError(f"{_shown(first_url)} redirects more than {_MOST_REDIRECTS} times. Give the final address.")

    def _read_reply(self, response: httpx2.Response, deadline: float) -> Reply:
        """Read a response. One that ends past the deadline is refused, as our hanging up may have cut it short."""
        headers = response.headers
        url = str(response.url.copy_with(userinfo=b""))
        media_type = headers.get("Content-Type", "").partition(";")[0].strip().lower()
        body = b""
        if response.is_success:
            body = self._read_body(response, url, media_type)
        if time.monotonic() >= deadline:
            raise self._timeout_error(url)
        return Reply(
            url=url,
            status=response.status_code,
            media_type=media_type,
            charset=response.charset_encoding or "",
            body=body,
            filename=_filename(headers),
            framed=bool(headers.get("Content-Length")) or "Transfer-Encoding" in headers,
        )

    def _read_body(self, response: httpx2.Response, url: str, media_type: str) -> bytes:
        """Read a body, and refuse it as soon as its declared or its real size is past the limit for its type."""
        limit = "max_text_mb" if media_type.startswith("text/") else "max_file_mb"
        what = f"The download of {_shown(url)}"
        declared_length = response.headers.get("Content-Length", "")
        if declared_length.isdecimal():
            self._settings.enforce(limit, int(declared_length) / MB, what)
        body = bytearray()
        for chunk in response.iter_bytes():
            body += chunk
            self._settings.enforce(limit, len(body) / MB, what)
        return bytes(body)

    def _timeout_error(self, url: str) -> LimitError:
        return LimitError(
            f"{_shown(url)} did not arrive within {self._settings.fetch_timeout:g} seconds. "
            "Try again, or raise the setting fetch_timeout (LOREWELL_FETCH_TIMEOUT)."
        )


@contextmanager
def _hanging_up_after(seconds: float, request: httpx2.Request) -> Iterator[None]:
    """Shut a request's sockets if the block takes longer than this.

    The client's own limit is for each read, which a trickle never reaches.
    """
    sockets: list[socket.socket] = []

    def note_socket(event: str, details: dict[str, Any]) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            sockets.append(details["return_value"].get_extra_info("socket"))

    def hang_up() -> None:
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    request.extensions["trace"] = note_socket
    timer = threading.Timer(seconds, hang_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _filename(headers: httpx2.Headers) -> str:
    """Return the file name in the header Content-Disposition; empty if there is none."""
    parser = Message()
    parser["Content-Disposition"] = headers.get("Content-Disposition", "")
    return parser.get_filename("")


def _retry_after(response: httpx2.Response) -> float:
    """Return the wait that Retry-After asks for, which is seconds or a date (RFC 9110, 10.2.3); 0 if it is neither."""
    value = response.headers.get("Retry-After", "").strip()
    try:
        if value.isdecimal():
            return float(value)
        return (parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0.0


def _shown(url: str) -> str:
    """Quote a URL for a message, without any user or password."""
    scheme, slashes, rest = url.partition("://")
    authority, slash, path = rest.partition("/")
    host = authority.rpartition("@")[2]
    return quote(scheme + slashes + host + slash + path, _SHOWN_URL_WIDTH)
