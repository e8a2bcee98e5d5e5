"""The store behind `lorewell mcp`, which is opened late so that the server answers early."""

import threading
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lorewell.cli import terminal
from lorewell.cli.session import open_session
from lorewell.core.errors import LorewellError
from lorewell.core.grants import Caller
from lorewell.core.types import storable

if TYPE_CHECKING:
    from lorewell.registry import Context

_OPEN_AFTER_SECONDS = 0.5


class McpConnection:
    """Opens the store at the first call, or after a moment, so that the list of tools need not wait for it.

    With `project_from_git`, the caller's project is that of the repository in the working directory.
    """

    def __init__(self, store: str, caller: Caller, *, project_from_git: bool) -> None:
        self._store = store
        self._caller = caller
        self._project_from_git = project_from_git
        self._context: Context | None = None
        self._lock = threading.Lock()
        self._to_close = ExitStack()
        self._timer = threading.Timer(_OPEN_AFTER_SECONDS, self._open_early)
        self._timer.start()

    def context(self) -> "Context":
        """Return the connection's context, opening the store if need be. All that one connection does is one run."""
        with self._lock:
            if self._context is None:
                self._context = self._open()
            return self._context

    def close(self) -> None:
        """Stop the background work and close the store, if it has been opened."""
        self._timer.cancel()
        self._timer.join()
        with self._lock:
            self._to_close.close()

    def _open(self) -> "Context":
        """Open the store, record the connection's run and start the background work. A failure leaves nothing open."""
        from lorewell.ingest.projects import project_at

        with ExitStack() as stack:
            session = stack.enter_context(open_session(self._store, embeds=True))
            session.context.db.open()
            caller = replace(self._caller, actor=session.context.caller.actor, roots=session.settings.readable_roots())
            if self._project_from_git:
                caller = replace(caller, project=project_at(session.context.store, Path.cwd()))
            context = session.runtime.context(caller).in_run()
            _record_run(context)
            stack.enter_context(session.runtime.working())
            self._to_close = stack.pop_all()
        return context

    def _open_early(self) -> None:
        try:
            self.context()
        except LorewellError as error:  # each call will report it too
            terminal.error(str(error))


def _record_run(context: "Context") -> None:
    """Save a connection's run, so that the list of runs says what it is."""
    from lorewell.store.runs import Run

    caller = context.caller
    where = caller.project or storable(Path.cwd().name) or "no project"
    run = Run(id=caller.run, kind="mcp", task=f"MCP connection in {where}", status="completed", caller=caller)
    with context.store.transaction():
        context.store.runs.add(run)
