"""One store with its providers and operations, shared by all the callers of a process."""

import getpass
from dataclasses import replace

from lorewell.config import Settings
from lorewell.grants import Caller
from lorewell.ops import FAMILIES
from lorewell.providers.embedder import Embedder
from lorewell.registry import Context, Registry
from lorewell.store import Database


class Runtime:
    def __init__(self, settings: Settings, embedder: Embedder | None) -> None:
        self.owner = Context(settings, Registry(FAMILIES), Database(settings), embedder, Caller.of(local_user()))
        """The context of whoever runs the process. Workers use it to reach every job."""

    def context(self, caller: Caller) -> Context:
        return replace(self.owner, caller=caller)

    def close(self) -> None:
        self.owner.db.close()
        if self.owner.embedder:
            self.owner.embedder.close()


def local_user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        return "owner"
