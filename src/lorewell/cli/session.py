"""One command's use of the store."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lorewell.cli import terminal
from lorewell.config import Settings
from lorewell.types import Data

if TYPE_CHECKING:
    from lorewell.registry import Context
    from lorewell.worker import Outcome


class Session:
    def __init__(self, context: "Context") -> None:
        self.context, self.settings = context, context.settings

    def call(self, operation: str, /, **arguments: object) -> Data:
        return self.context.call(operation, arguments)

    def call_with_progress(self, operation: str, /, **arguments: object) -> Data:
        with terminal.progress() as progress:
            return replace(self.context, progress=progress).call(operation, arguments)

    def resolve(self, id: str) -> str:
        """Let the path of an indexed file stand for its id."""
        from lorewell.ops.mirroring import file_id

        try:
            name, at, version = id.partition("@V{")
            as_file = file_id(Path(name).expanduser().resolve())
            found = self.context.store.items.headers([name, as_file])
        except (OSError, ValueError, RuntimeError):
            return id
        return as_file + at + version if as_file in found and name not in found else id

    def finish(self, *, everything: bool = False, known: list[str] | None = None) -> "Outcome":
        """Run the jobs that this command queued, or all jobs. Causes that `known` already gives are not repeated."""
        from lorewell.worker import Worker

        try:
            with terminal.progress() as progress:
                worker = Worker(replace(self.context, progress=progress))
                outcome = worker.drain(None if everything else self.context.caller.run)
        except KeyboardInterrupt:
            terminal.note("Stopped. What is left stays queued; `lorewell worker --once` finishes it.")
            raise
        told = {warning.partition(". ")[2] for warning in known or []}
        terminal.warn(warning for warning in outcome.warnings if warning.partition(". ")[2] not in told)
        return outcome


@contextmanager
def session(store: str | None, *, embeds: bool = False) -> Iterator[Session]:
    """With `embeds`, the embedder loads while the rest of the package is imported."""
    from lorewell.providers.embedder import open_embedder

    settings = Settings.load(store=store)
    embedder = open_embedder(settings)
    if embedder and embeds:
        embedder.warm()

    from lorewell.runtime import Runtime

    runtime = Runtime(settings, embedder)
    gc.freeze()
    gc.enable()
    try:
        yield Session(runtime.owner.in_run())
    finally:
        runtime.close()
