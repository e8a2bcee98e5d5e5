"""The jobs, delegations and watchers that run beside the server."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from lorewell.runtime.process import Runtime
from lorewell.server import preferences


class BackgroundWork:
    """A runtime's background threads, which are started again whenever the settings change."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._threads = ExitStack()
        self._restarting = threading.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Run the threads until the block ends."""
        with self._threads:
            self._threads.enter_context(self._runtime.working())
            yield

    def change_settings(self, changes: Mapping[str, str]) -> None:
        """Save some settings, have the runtime use them, and start the threads again so that they do too."""
        with self._restarting:
            settings = preferences.save_changes(self._runtime.owner.settings, changes)
            self._runtime.adopt(settings)
            self._threads.close()
            self._threads.enter_context(self._runtime.working())
