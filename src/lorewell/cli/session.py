"""One command's use of the store."""

import gc
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lorewell.cli import terminal
from lorewell.core.errors import InputError, LorewellError
from lorewell.core.settings import Settings, home_path
from lorewell.core.types import Data

if TYPE_CHECKING:
    from lorewell.runtime.process import Runtime
    from lorewell.runtime.worker import WorkReport


class Session:
    def __init__(self, runtime: "Runtime", settings: Settings) -> None:
        self.runtime, self.context, self.settings = runtime, runtime.owner.in_run(), settings
        self.absent = self.context.settings.store != settings.store
        """Whether an empty store stands in for one that has not been made."""

    def call(self, operation: str, /, **arguments: object) -> Data:
        return self.context.call(operation, arguments)

    def call_with_progress(self, operation: str, /, **arguments: object) -> Data:
        with terminal.progress() as progress:
            return replace(self.context, progress=progress).call(operation, arguments)

    def resolve(self, id: str) -> str:
        """Let any spelling of a URL, or a file's path from here or from its added folder, stand for its id."""
        from lorewell.core import addresses
        from lorewell.sources.locations import file_id

        items, (name, at, version) = self.context.store.items, id.partition("@V{")
        try:
            url = None if os.path.exists(name) else addresses.web_address(name)  # noqa: PTH110 (never raises)
            as_file = addresses.page_id(url) if url else file_id(home_path(name).resolve())
            name.encode()
        except (OSError, ValueError, RuntimeError, InputError):
            return id
        found = items.headers([name, as_file])
        if name in found or name.startswith((".state/", ".tag/", ".meta/", ".prompt/", ".agent/", ".standard/")):
            return id
        ids = [as_file] if as_file in found else self.context.store.files.at_path(name)
        return ids[0] + at + version if len(ids) == 1 else id

    def resolve_prefix(self, prefix: str | None) -> str | None:
        """Let the path of an indexed folder stand for the start of its files' ids."""
        from lorewell.sources.locations import folder_uri

        if not prefix or (prefix.startswith(".") and "/" not in prefix[:3]) or not os.path.isdir(home_path(prefix)):  # noqa: PTH112
            return prefix
        uri = folder_uri(home_path(prefix).resolve())
        return uri if any(self.context.store.files.under(uri)) else prefix

    def flow(self, state: str, /, **params: object) -> Data:
        """The data of a flow that a command rests on."""
        reply = self.call(
            "run_flow", state=state, params={name: value for name, value in params.items() if value is not None}
        )
        if reply["status"] == "error":
            raise LorewellError(reply["error"])
        terminal.warn(reply["warnings"])
        if reply["status"] == "stopped":
            terminal.warn([f"The flow {state} stopped early. Go on with: lorewell flow --cursor {reply['cursor']}"])
        return dict(reply["data"])

    def finish(self, *, everything: bool = False, known: list[str] | None = None) -> "WorkReport":
        """Run the jobs that this command queued, or all jobs. Causes that `known` already gives are not repeated."""
        from lorewell.runtime.delegations import DelegationPool
        from lorewell.runtime.worker import Worker

        try:
            everything |= DelegationPool(self.context).drain(None if everything else self.context.caller.run)
            with terminal.progress() as progress:
                worker = Worker(replace(self.context, progress=progress))
                outcome = worker.drain(None if everything else self.context.caller.run)
        except KeyboardInterrupt:
            terminal.note("Stopped. What is left stays queued; `lorewell worker --once` finishes it.")
            raise
        told = {warning.partition(". ")[2] for warning in known or []}
        terminal.warn(warning for warning in outcome.warnings if warning.partition(". ")[2] not in told)
        return outcome

    def keep_current(self, doing: str) -> None:
        """Run jobs and follow the watched folders, until interrupted."""
        import logging
        import signal
        import time

        from lorewell.core import logs

        self.context.db.open()
        terminal.show_log(logging.INFO, as_json=self.settings.logs_json())
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            logs.event(logging.INFO, "started", f"{doing}. Stop with Ctrl-C.")
            with self.runtime.working():
                while True:
                    time.sleep(3600)
        except KeyboardInterrupt:
            logs.event(logging.INFO, "stopped", "Stopped.")


@contextmanager
def session(store: str | None, *, embeds: bool = False, reads: bool = False) -> Iterator[Session]:
    """With `embeds`, the embedder loads while the rest of the package is imported.

    A command that only `reads` makes no store: if there is none, it sees an empty one that is then thrown away.
    """
    from lorewell.providers.embedders.choice import open_embedder

    settings = Settings.load(store=store)
    embedder = open_embedder(settings)
    if embedder and embeds:
        embedder.warm()

    from lorewell.runtime.process import Runtime

    with ExitStack() as stack:
        runtime = Runtime(settings, embedder)
        if reads and not runtime.owner.db.exists():
            from tempfile import TemporaryDirectory

            scratch = stack.enter_context(TemporaryDirectory())
            runtime = Runtime(replace(settings, store=str(Path(scratch, "empty.db"))), embedder)
        stack.callback(runtime.close)
        gc.freeze()
        gc.enable()
        yield Session(runtime, settings)
