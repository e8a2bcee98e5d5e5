"""One store with its providers and operations, shared by all the callers of a process."""

import getpass
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from lorewell.core.errors import Cancelled
from lorewell.core.grants import Caller
from lorewell.core.settings import Settings
from lorewell.core.types import NOW, now_of
from lorewell.operations import MODULES
from lorewell.providers.embedders.base import Embedder
from lorewell.registry import Context, Registry
from lorewell.runtime.definitions import BuiltInDefinitions
from lorewell.store import open_database

_PATIENCE = 1.5


class Runtime:
    def __init__(self, settings: Settings, embedder: Embedder | None) -> None:
        self.owner = Context(
            settings=settings,
            registry=Registry(MODULES),
            db=open_database(settings),
            embedder=embedder,
            caller=Caller.of(local_user()),
            definitions=BuiltInDefinitions(),
        )
        """The context of whoever runs the process. Workers use it to reach every job."""
        self.owner = self.context(self.owner.caller)

    def adopt(self, settings: Settings) -> None:
        """Use these from now on. The store and the embedder stay as they are."""
        self.owner = replace(self.owner, settings=settings)

    def context(self, caller: Caller) -> Context:
        alone = self.owner.db.is_file and caller.actor == self.owner.caller.actor and not caller.account
        return replace(self.owner, caller=replace(caller, now=NOW if alone else now_of(caller.actor)))

    @contextmanager
    def working(self) -> Iterator[None]:
        """Run jobs and delegated work, and follow the watched folders, in the background."""
        from lorewell.runtime.delegations import DelegationPool
        from lorewell.runtime.watcher import Watcher
        from lorewell.runtime.worker import Worker

        stop = threading.Event()

        def check(stage: str, done: int, total: int) -> None:
            if stop.is_set():
                raise Cancelled

        def serve(kind: type[DelegationPool | Watcher | Worker]) -> None:
            with suppress(Cancelled):
                kind(replace(self.owner, progress=check)).serve(stop)

        threads = [
            threading.Thread(target=serve, args=(kind,), daemon=True) for kind in (Worker, Watcher, DelegationPool)
        ]
        try:
            for thread in threads:
                thread.start()
            yield
        finally:
            stop.set()
            for thread in filter(threading.Thread.is_alive, threads):
                thread.join(_PATIENCE)  # past that it is left behind, and its job's lease runs out

    def close(self) -> None:
        self.owner.db.close()
        if self.owner.embedder:
            self.owner.embedder.close()


def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "owner"
