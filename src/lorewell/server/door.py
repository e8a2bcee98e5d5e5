"""Who may come in, and as whom."""

import hmac
import os
import threading
import time
from dataclasses import dataclass, field, replace
from urllib.parse import urlsplit

from lorewell.core.grants import Caller
from lorewell.core.types import ACCOUNT_TOKEN
from lorewell.runtime.process import Runtime

LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass
class Door:
    runtime: Runtime
    token: str
    """The owner's. Empty if there is none."""
    exposed: bool = False
    """Whether it listens beyond loopback."""
    closing: threading.Event = field(default_factory=threading.Event)
    """Ends the open streams, which would otherwise keep the server from stopping."""

    def __post_init__(self) -> None:
        settings = self.runtime.owner.settings
        self._public = urlsplit(settings.server_url.lower())
        self.shared = self.exposed or bool(settings.server_url)
        # The one that `serve` made for this machine does not open a team's server.
        if self.token.startswith(ACCOUNT_TOKEN) or (self.shared and self.token != os.getenv("LOREWELL_TOKEN")):
            self.token = ""
        self._roots = () if self.shared else settings.readable_roots()
        self._allowances: dict[str, tuple[float, float]] = {}

    def answers_as(self, host: str) -> bool:
        """Otherwise any site could point a name of its own at a server that was meant for one machine."""
        try:
            name = urlsplit(f"//{host}").hostname
        except ValueError:
            return False
        return name in LOOPBACK or (name == self._public.hostname if self._public.netloc else self.exposed)

    def serves(self, origin: str, host: str) -> bool:
        public = f"{self._public.scheme}://{self._public.netloc}"
        return origin in (f"http://{host}", *([f"https://{host}", public] if self.shared else ()))

    def caller(self, token: str) -> Caller | None:
        owner = self.runtime.owner
        if self.token and hmac.compare_digest(token.encode(), self.token.encode()):
            return replace(owner.caller, direct=False, roots=self._roots)
        if not token or (account := owner.store.accounts.by_token(token)) is None:
            return None
        # What it writes goes to its project, and not among the items that everyone sees.
        only = account.projects[0] if len(account.projects or ()) == 1 and account.projects else None
        caller = Caller.of(account.name, account.role, only, account.projects)
        return replace(caller, direct=False, account=True, team=account.team, roots=())

    def wait_for(self, caller: Caller) -> float:
        """Count a request. Returns 0, or if the account has used its allowance, the seconds until it has more."""
        if not caller.account:
            return 0
        most, now = self.runtime.owner.settings.rate_limit, time.monotonic()
        left, then = self._allowances.get(caller.actor, (most, now))
        left = min(left + (now - then) * most / 60, most)
        self._allowances[caller.actor] = left - (left >= 1), now
        return max(1 - left, 0) * 60 / most
