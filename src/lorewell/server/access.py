"""Who may use the HTTP server, and as whom: its host names, origins, tokens and rate limit."""

import hmac
import os
import threading
import time
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import urlsplit

from lorewell.core.grants import Caller
from lorewell.core.pasting import trimmed
from lorewell.core.types import ACCOUNT_TOKEN_PREFIX
from lorewell.runtime.process import Runtime

LOOPBACK = ("127.0.0.1", "localhost", "::1")
_RATE_PERIOD_SECONDS = 60


class _Allowance(NamedTuple):
    """How many requests an account had left at a moment of the monotonic clock."""

    requests: float
    at: float


class ServerAccess:
    """The runtime behind one HTTP server, and the rules by which requests are let in to it.

    `token` is the owner's, or empty if there is none. `exposed` says that the server listens beyond loopback.
    """

    def __init__(self, runtime: Runtime, token: str, *, exposed: bool = False) -> None:
        settings = runtime.owner.settings
        self.runtime = runtime
        self.shared = exposed or bool(settings.server_url)
        """Whether it serves other machines, directly or through a proxy."""
        self.token = token if _may_be_owner_token(token, shared=self.shared) else ""
        self.closing = threading.Event()
        """Ends the open streams, which would otherwise keep the server from stopping."""
        self._exposed = exposed
        self._public_url = urlsplit(settings.server_url.lower())
        self._readable_roots = () if self.shared else settings.readable_roots()
        self._allowances: dict[str, _Allowance] = {}

    def allows_host(self, host: str) -> bool:
        """Say whether a Host header names this server.

        Without this check, any site could point a name of its own at a server that was meant for one machine.
        """
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        if name in LOOPBACK:
            return True
        if self._public_url.netloc:
            return name == self._public_url.hostname
        return self._exposed

    def allows_origin(self, origin: str, host: str) -> bool:
        """Say whether an Origin header is that of this server's own pages."""
        own_origins = [f"http://{host}"]
        if self.shared:
            own_origins.append(f"https://{host}")
            own_origins.append(f"{self._public_url.scheme}://{self._public_url.netloc}")
        return origin in own_origins

    def caller(self, token: str) -> Caller | None:
        """Return the owner or the account whose token this is, or None if it is nobody's."""
        if not token:
            return None
        owner = self.runtime.owner
        if self.token and hmac.compare_digest(token.encode(), self.token.encode()):
            return replace(owner.caller, direct=False, roots=self._readable_roots)
        account = owner.store.accounts.by_token(token)
        if account is None:
            return None
        # An account with one project writes to it, and not among the items that everyone sees.
        default_project = None
        if account.projects and len(account.projects) == 1:
            default_project = account.projects[0]
        caller = Caller.of(account.name, account.role, default_project, account.projects)
        return replace(caller, direct=False, account=True, team=account.team, roots=())

    def count_request(self, caller: Caller) -> float:
        """Count a request against its account's rate limit. The owner has none.

        Returns 0, or if the account has used its allowance, the seconds until it has more. An allowance fills up
        steadily, to at most one minute's worth.
        """
        if not caller.account:
            return 0
        limit = self.runtime.owner.settings.rate_limit
        now = time.monotonic()
        last = self._allowances.get(caller.actor, _Allowance(requests=limit, at=now))
        regained = (now - last.at) * limit / _RATE_PERIOD_SECONDS
        available = min(last.requests + regained, limit)
        if available >= 1:
            self._allowances[caller.actor] = _Allowance(requests=available - 1, at=now)
            return 0
        self._allowances[caller.actor] = _Allowance(requests=available, at=now)
        return (1 - available) * _RATE_PERIOD_SECONDS / limit


def _may_be_owner_token(token: str, *, shared: bool) -> bool:
    """Say whether a configured token may act as the owner's.

    An account's token may not. Nor does the one that `serve` made for this machine open a team's server, which takes
    the owner's token only from the environment.
    """
    if token.startswith(ACCOUNT_TOKEN_PREFIX):
        return False
    return not shared or token == trimmed(os.getenv("LOREWELL_TOKEN", ""))
