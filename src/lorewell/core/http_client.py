"""The one HTTP client for fetching sources: bounded in time, size, redirects and retries, and in where it may go."""

import ipaddress
import socket
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import cache
from ssl import SSLContext
from typing import Any, Self, TypeAlias
from urllib.request import getproxies, proxy_bypass

import httpx2

from lorewell.core.errors import DeniedError, FetchError, InputError, LimitError, NotFoundError, one_line, quote
from lorewell.core.settings import MB, Settings
from lorewell.core.version import __version__

Address: TypeAlias = ipaddress.IPv4Address | ipaddress.IPv6Address

_MOST_REDIRECTS = 10
_TRIES = 3
_FIRST_PAUSE = 0.25
_CONNECT_SECONDS = 10
_BUSY = (408, 429, 500, 502, 503, 504)
# IPv6 forms that carry an IPv4 address in their last four bytes: mapped, compatible and NAT64.
_CARRIERS = [ipaddress.ip_network(network) for network in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]
_NO_REUSE = httpx2.Limits(max_keepalive_connections=0)  # two names at one address must not share a TLS connection


@dataclass(frozen=True)
class Reply:
    url: str
    """Where the redirects ended."""
    status: int
    media_type: str
    charset: str
    body: bytes
    filename: str
    framed: bool
    """Whether the server marked the body's end. If it only hung up, the body may have been cut short."""


def resolve(host: str) -> list[str]:
    return list(dict.fromkeys(str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def is_public(address: Address) -> bool:
    if isinstance(address, ipaddress.IPv6Address):
        if inner := address.sixtofour or (any(address in net for net in _CARRIERS) and address.packed[-4:]):
            return is_public(ipaddress.IPv4Address(inner))
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast


class Fetcher:
    """Keeps cookies for as long as it is open. If `guarded`, it reaches only public addresses and allowed hosts."""

    def __init__(self, settings: Settings, *, guarded: bool) -> None:
        self._settings = settings
        agent = f"Mozilla/5.0 (compatible; Lorewell/{__version__})"
        transport = _Pinned(settings.fetch_allow.lower().replace(",", " ").split() if guarded else ["*"])
        self._client = httpx2.Client(transport=transport, headers={"User-Agent": agent}, trust_env=False)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    def get(self, url: str) -> Reply:
        """The whole of what is at a URL, or an error."""
        reply = self.request("GET", url)
        if reply.status in (404, 410):
            raise NotFoundError(f"There is nothing at {_shown(url)} (HTTP {reply.status}). Check the address.")
        if reply.status not in (200, 203):
            advice = "Try again later." if reply.status in _BUSY else "If a browser opens it, save it and add the file."
            raise FetchError(f"{_shown(url)} answered with HTTP {reply.status}. {advice}")
        return reply

    def request(self, method: str, url: str, headers: Mapping[str, str] = {}, body: bytes | None = None) -> Reply:
        """A reply of any status. The request may be sent again, so it must be one that changes nothing."""
        deadline = time.monotonic() + self._settings.fetch_timeout
        for tries in range(1, _TRIES + 1):
            pause = _FIRST_PAUSE * 2 ** (tries - 1)
            try:
                reply, asked = self._follow(
                    self._client.build_request(method, url, headers=headers, content=body), deadline
                )
            except (httpx2.InvalidURL, httpx2.UnsupportedProtocol, UnicodeError) as error:
                raise InputError(f"Cannot fetch {_shown(url)}: {one_line(error)}. Give an http(s) URL.") from error
            except httpx2.HTTPError as error:
                if time.monotonic() + pause >= deadline:
                    raise self._late(url) from error
                if tries == _TRIES:
                    raise FetchError(f"Cannot fetch {_shown(url)}: {one_line(error)}. Try again later.") from error
            else:
                pause = max(pause, asked)
                if reply.status not in _BUSY or tries == _TRIES or time.monotonic() + pause >= deadline:
                    break
            time.sleep(pause)
        return reply

    def _follow(self, request: httpx2.Request, deadline: float) -> tuple[Reply, float]:
        """The reply, and the pause that it asks for. The client's own redirects would read each body without limit."""
        first = str(request.url)
        for _ in range(_MOST_REDIRECTS + 1):
            if (left := deadline - time.monotonic()) <= 0:
                raise self._late(first)
            request.extensions["timeout"] = httpx2.Timeout(left, connect=min(left, _CONNECT_SECONDS)).as_dict()
            with _cut_off(request, left), closing(self._client.send(request, stream=True)) as response:
                if response.next_request is None:
                    return self._reply(response, deadline), _pause(response)
                request = response.next_request
        raise FetchError(f"{_shown(first)} redirects more than {_MOST_REDIRECTS} times. Give the final address.")

    def _reply(self, response: httpx2.Response, deadline: float) -> Reply:
        headers, url = response.headers, str(response.url.copy_with(userinfo=b""))
        media_type, declared = (
            headers.get("Content-Type", "").partition(";")[0].strip().lower(),
            headers.get("Content-Length", ""),
        )
        limit, what = (
            "max_text_mb" if media_type.startswith("text/") else "max_file_mb",
            f"The download of {_shown(url)}",
        )
        body = bytearray()
        if response.is_success:
            self._settings.enforce(limit, int(declared) / MB if declared.isdecimal() else 0, what)
            for chunk in response.iter_bytes():
                body += chunk
                self._settings.enforce(limit, len(body) / MB, what)
        if time.monotonic() >= deadline:
            raise self._late(url)
        disposition = Message()
        disposition["Content-Disposition"] = headers.get("Content-Disposition", "")
        about = disposition.get_filename(""), bool(declared or "Transfer-Encoding" in headers)
        return Reply(url, response.status_code, media_type, response.charset_encoding or "", bytes(body), *about)

    def _late(self, url: str) -> LimitError:
        return LimitError(
            f"{_shown(url)} did not arrive within {self._settings.fetch_timeout:g} seconds. "
            "Try again, or raise the setting fetch_timeout (LOREWELL_FETCH_TIMEOUT)."
        )


class _Pinned(httpx2.BaseTransport):
    """Resolves a name once and connects to the address that it checked, so a second answer from DNS cannot differ."""

    def __init__(self, allowed: list[str]) -> None:
        self._allowed = allowed
        self._routes: dict[str | None, httpx2.HTTPTransport] = {}

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        url, host = request.url, request.url.raw_host.decode()
        if url.scheme not in ("http", "https") or not host:
            raise httpx2.UnsupportedProtocol(f"it leads to a {url.scheme}: address")
        proxy = None if proxy_bypass(host) else getproxies().get(url.scheme) or getproxies().get("all")
        if proxy:  # which resolves the name again, out of our sight
            if "*" not in self._allowed:
                self._checked(host)
            return self._route(proxy if "://" in proxy else f"http://{proxy}").handle_request(request)

        def send(address: str) -> httpx2.Response:
            extensions = {**request.extensions, "sni_hostname": host}
            target = url.copy_with(host=address)
            pinned = httpx2.Request(request.method, target, headers=request.headers, stream=request.stream)
            pinned.extensions = extensions
            return self._route(None).handle_request(pinned)

        *earlier, last = self._checked(host)
        for address in earlier:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return send(address)
        return send(last)

    def close(self) -> None:
        for route in self._routes.values():
            route.close()

    def _route(self, proxy: str | None) -> httpx2.HTTPTransport:
        if proxy not in self._routes:
            try:
                self._routes[proxy] = httpx2.HTTPTransport(_trust(), limits=_NO_REUSE, proxy=proxy)
            except (ImportError, ValueError) as error:
                raise FetchError(f"The proxy cannot be used: {one_line(error)}. Correct HTTPS_PROXY.") from error
        return self._routes[proxy]

    def _checked(self, host: str) -> list[str]:
        try:
            addresses = resolve(host)
        except (OSError, UnicodeError) as error:
            raise FetchError(f"The host {quote(host)} cannot be found. Check the address and the network.") from error
        for address in map(ipaddress.ip_address, addresses):
            if not (is_public(address) or any(_covers(entry, host, address) for entry in self._allowed)):
                raise DeniedError(
                    f"{quote(host)} is a private address, which agents, flows and remote callers may not fetch. "
                    "To allow it, name it in the setting fetch_allow."
                )
        return addresses


@contextmanager
def _cut_off(request: httpx2.Request, seconds: float) -> Iterator[None]:
    """Hang up when the time runs out. The client's own limit is for each read, which a trickle never reaches."""
    sockets: list[socket.socket] = []

    def trace(event: str, details: dict[str, Any]) -> None:
        if event.endswith(("connect_tcp.complete", "start_tls.complete")):
            sockets.append(details["return_value"].get_extra_info("socket"))

    def hang_up() -> None:
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    request.extensions["trace"], timer = trace, threading.Timer(seconds, hang_up)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _covers(entry: str, host: str, address: Address) -> bool:
    try:
        return address in ipaddress.ip_network(entry, strict=False)
    except ValueError:
        return entry in ("*", host)


@cache
def _trust() -> SSLContext:
    return httpx2.create_ssl_context()


def _pause(response: httpx2.Response) -> float:
    """Retry-After is a number of seconds or a date (RFC 9110, 10.2.3)."""
    asked = response.headers.get("Retry-After", "").strip()
    try:
        return float(asked) if asked.isdecimal() else (parsedate_to_datetime(asked) - datetime.now(UTC)).total_seconds()
    except (ValueError, TypeError):
        return 0.0


def _shown(url: str) -> str:
    """Without any password."""
    scheme, slashes, rest = url.partition("://")
    host, slash, path = rest.partition("/")
    return quote(scheme + slashes + host.rpartition("@")[2] + slash + path, 120)
