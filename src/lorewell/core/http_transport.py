"""Where a fetch may connect: the transport under `http_client.py`, which keeps it away from private addresses."""

import ipaddress
import socket
from contextlib import suppress
from functools import cache
from ssl import SSLContext
from typing import TypeAlias
from urllib.request import getproxies, proxy_bypass

import httpx2

from lorewell.core.errors import DeniedError, FetchError, one_line, quote

Address: TypeAlias = ipaddress.IPv4Address | ipaddress.IPv6Address

ANY_HOST = "*"

_IPV4_CARRIERS = [ipaddress.ip_network(network) for network in ("::ffff:0:0/96", "::/96", "64:ff9b::/96")]
"""The IPv6 forms that carry an IPv4 address in their last four bytes: mapped, compatible and NAT64."""
_NO_REUSE = httpx2.Limits(max_keepalive_connections=0)
"""Two names at one address must not share a TLS connection."""


class PinnedTransport(httpx2.BaseTransport):
    """Resolves a name once and connects to the address that it checked, so a second answer from DNS cannot differ.

    It reaches public addresses, and the private hosts and networks that are `allowed`.
    """

    def __init__(self, allowed: list[str]) -> None:
        self._allowed = allowed
        self._transports: dict[str | None, httpx2.HTTPTransport] = {}
        """One for each proxy, and under None the one for direct connections."""

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        """Send a request through the environment's proxy, or else to the first of its host's addresses that answers."""
        scheme = request.url.scheme
        host = request.url.raw_host.decode()
        if scheme not in ("http", "https") or not host:
            raise httpx2.UnsupportedProtocol(f"it leads to a {scheme}: address")

        proxy = _proxy_for(scheme, host)
        if proxy:
            # The proxy resolves the name again, out of our sight, so the address can be checked but not pinned.
            if ANY_HOST not in self._allowed:
                self._checked_addresses(host)
            return self._transport(proxy).handle_request(request)

        addresses = self._checked_addresses(host)
        for address in addresses[:-1]:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return self._send_to(address, host, request)
        return self._send_to(addresses[-1], host, request)

    def close(self) -> None:
        """Close all connections."""
        for transport in self._transports.values():
            transport.close()

    def _send_to(self, address: str, host: str, request: httpx2.Request) -> httpx2.Response:
        """Send a request straight to an IP address. Its Host header and its TLS handshake still name the host."""
        url = request.url.copy_with(host=address)
        pinned = httpx2.Request(request.method, url, headers=request.headers, stream=request.stream)
        pinned.extensions = {**request.extensions, "sni_hostname": host}
        return self._transport(None).handle_request(pinned)

    def _transport(self, proxy: str | None) -> httpx2.HTTPTransport:
        """Return the transport for a proxy, or with None for direct connections. It is made on first use."""
        if proxy not in self._transports:
            try:
                self._transports[proxy] = httpx2.HTTPTransport(_ssl_context(), limits=_NO_REUSE, proxy=proxy)
            except (ImportError, ValueError) as error:
                raise FetchError(f"The proxy cannot be used: {one_line(error)}. Correct HTTPS_PROXY.") from error
        return self._transports[proxy]

    def _checked_addresses(self, host: str) -> list[str]:
        """Resolve a host. Refuse it if any of its addresses is private and not allowed."""
        try:
            addresses = resolve(host)
        except (OSError, UnicodeError) as error:
            raise FetchError(f"The host {quote(host)} cannot be found. Check the address and the network.") from error
        for address in addresses:
            if not self._may_reach(host, ipaddress.ip_address(address)):
                raise DeniedError(
                    f"{quote(host)} is a private address, which agents, flows and remote callers may not fetch. "
                    "To allow it, name it in the setting fetch_allow."
                )
        return addresses

    def _may_reach(self, host: str, address: Address) -> bool:
        return is_public(address) or any(_covers(entry, host, address) for entry in self._allowed)


def resolve(host: str) -> list[str]:
    """Return a host's IP addresses, each once, in the order that the system prefers."""
    addresses = []
    for _, _, _, _, socket_address in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM):
        address = str(socket_address[0])
        if address not in addresses:
            addresses.append(address)
    return addresses


def is_public(address: Address) -> bool:
    """Say whether an address is on the public internet. An IPv6 one that wraps an IPv4 one is judged by that."""
    if isinstance(address, ipaddress.IPv6Address):
        wrapped = _wrapped_ipv4(address)
        if wrapped is not None:
            return is_public(wrapped)
        if address.is_site_local:
            return False
    return address.is_global and not address.is_multicast


def _wrapped_ipv4(address: ipaddress.IPv6Address) -> ipaddress.IPv4Address | None:
    """Return the IPv4 address inside an IPv6 one, if it is of a form that carries one."""
    if address.sixtofour is not None:
        return address.sixtofour
    if any(address in network for network in _IPV4_CARRIERS):
        return ipaddress.IPv4Address(address.packed[-4:])
    return None


def _covers(entry: str, host: str, address: Address) -> bool:
    """Say whether an entry of the setting fetch_allow names this host, or a network with this address in it."""
    try:
        return address in ipaddress.ip_network(entry, strict=False)
    except ValueError:
        return entry in (ANY_HOST, host)


def _proxy_for(scheme: str, host: str) -> str | None:
    """Return the URL of the proxy that the environment names for a host, if any."""
    if proxy_bypass(host):
        return None
    proxies = getproxies()
    proxy = proxies.get(scheme) or proxies.get("all")
    if not proxy:
        return None
    if "://" not in proxy:
        return f"http://{proxy}"
    return proxy


@cache
def _ssl_context() -> SSLContext:
    """Load the trusted certificates, once."""
    return httpx2.create_ssl_context()
