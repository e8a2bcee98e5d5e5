"""One store with its providers and operations, shared by all the callers of a process."""

import getpass
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Protocol

from lorewell.core.errors import Cancelled
from lorewell.core.grants import Caller
from lorewell.core.settings import Settings
from lorewell.core.types import NOW, now_of
from lorewell.operations import MODULES
from lorewell.providers.embedders.base import Embedder
from lorewell.registry import Context, Registry
from lorewell.runtime.checkout_keeper import CheckoutKeeper
from lorewell.runtime.definitions import BuiltInDefinitions
from lorewell.store import open_database

_STOP_WAIT_SECONDS = 1.5


class _Service(Protocol):
    """Work that goes on in a thread of its own."""

    def serve(self, stop: threading.Event) -> None:
        """Work until `stop` is set."""

    def adopt(self, settings: Settings) -> None:
        """Use these settings for the next piece of work."""


class Runtime:
    """An open store and an embedder, from which each caller gets a `Context`."""

    def __init__(self, settings: Settings, embedder: Embedder | None) -> None:
        self._checkouts = CheckoutKeeper()
        owner = Context(
            settings=settings,
            registry=Registry(MODULES),
            db=open_database(settings),
            embedder=embedder,
            caller=Caller.of(local_user()),
            definitions=BuiltInDefinitions(),
            checkouts=self._checkouts,
        )
        self.owner = _for_caller(owner, owner.caller)
        """The context of whoever runs the process. Workers use it to reach every job."""
        self._services: list[_Service] = []

    def adopt(self, settings: Settings) -> None:
        """Use these settings for whatever starts from now on. Work that is under way ends with those that it had.

        The store and the embedder stay as they are.
        """
        self.owner = replace(self.owner, settings=settings)
        for service in self._services:
            service.adopt(settings)

    def context(self, caller: Caller) -> Context:
        """Return the context in which a caller's operations run."""
        return _for_caller(self.owner, caller)

    @contextmanager
    def working(self) -> Iterator[None]:
        """Run jobs and delegated work, and follow the watched folders, in the background."""
        from lorewell.runtime.delegations import DelegationPool
        from lorewell.runtime.watcher import Watcher
        from lorewell.runtime.worker import Worker

        stop = threading.Event()

        def cancel_if_stopping(stage: str, done: int, total: int) -> None:
            if stop.is_set():
                raise Cancelled

        def serve(service: _Service) -> None:
            with suppress(Cancelled):
                service.serve(stop)

        context = replace(self.owner, progress=cancel_if_stopping)
        self._services = [Worker(context), Watcher(context), DelegationPool(context)]
        threads = []
        for service in self._services:
            threads.append(threading.Thread(target=serve, args=(service,), daemon=True))
        try:
            for thread in threads:
                thread.start()
            yield
        finally:
            stop.set()
            for thread in threads:
                if thread.is_alive():
                    thread.join(_STOP_WAIT_SECONDS)  # past that it is left behind, and its job's lease runs out

    def close(self) -> None:
        """Close the store and the embedder."""
        self._checkouts.close()
        self.owner.db.close()
        if self.owner.embedder:
            self.owner.embedder.close()


def local_user() -> str:
    """Return the name of the user who runs this process."""
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "owner"


def _for_caller(owner: Context, caller: Caller) -> Context:
    """Make a caller's context from the owner's, choosing which item the id `now` means for them.

    It means the item `now` itself for the owner of a store that is a file. Everyone else has one of their own.
    """
    owns_file = owner.db.is_file and caller.actor == owner.caller.actor and not caller.account
    now = NOW if owns_file else now_of(caller.actor)
    return replace(owner, caller=replace(caller, now=now))
