"""One command's use of the store."""

import gc
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lorewell.cli import terminal
from lorewell.core.errors import InputError, LorewellError, NotFoundError
from lorewell.core.settings import Settings, home_path
from lorewell.core.types import DEFINITION_PREFIXES, Data

if TYPE_CHECKING:
    from lorewell.runtime.process import Runtime
    from lorewell.runtime.worker import WorkReport

_IDLE_SECONDS = 0.5
"""A signal that reaches another thread is acted on only when the main one wakes, so that must not sleep for long."""

_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""With Python's 700, the syntax trees of a review are searched for garbage over and over."""


class Session:
    """An open store, and the owner's context in one run, for the length of a command."""

    def __init__(self, runtime: "Runtime", settings: Settings) -> None:
        self.runtime = runtime
        self.context = runtime.owner.in_run()
        self.settings = settings
        self.store_is_absent = self.context.settings.store != settings.store
        """Whether an empty store stands in for one that has not been made."""
        self._warned: set[str] = set()

    def call(self, operation: str, /, **arguments: object) -> Data:
        """Run an operation, and return its result."""
        return self.context.call(operation, arguments)

    def call_with_progress(self, operation: str, /, **arguments: object) -> Data:
        """Run an operation while showing its progress, and return its result."""
        with terminal.progress() as progress:
            return replace(self.context, progress=progress).call(operation, arguments)

    def warn_once(self, warnings: list[str]) -> None:
        """Show those of some warnings that an earlier call in this command has not given."""
        terminal.warn([warning for warning in warnings if warning not in self._warned])
        self._warned.update(warnings)

    def checkout_warnings(self, operation: str) -> list[str]:
        """List what an operation would say of the user's checkout, for when its reply was empty."""
        context = self.context
        return list(context.checkouts.prepare_view(context, context.registry[operation], {}).warnings)

    def require_store(self) -> None:
        """Refuse to go on with the empty store that stands in for one that has not been made."""
        if self.store_is_absent:
            raise NotFoundError(f"There is no store at {self.settings.store_name}. Name one with --store.")

    def note_if_empty(self) -> bool:
        """Tell the user how to fill the store if it has nothing to search, and return whether that is so."""
        if self.context.store.passages.total():
            return False
        state = "does not exist yet" if self.store_is_absent else "is empty"
        terminal.note(f"The store {self.settings.store_name} {state}. Fill it with `lorewell add FOLDER`.")
        return True

    def resolve_id(self, typed: str) -> str:
        """Return what a user means by any spelling of a URL, or by the path of a file from the working directory.

        A version's suffix is kept. An id, and any other name, is returned as it is for the operation to resolve.
        """
        name, version_mark, version = typed.partition("@V{")
        source_id = _source_id(name)
        if source_id is None or name.startswith(DEFINITION_PREFIXES):
            return typed
        existing = self.context.store.items.headers([name, source_id])
        is_file_here = os.path.isfile(name) and bool(self.context.store.files.at_uris([source_id]))  # noqa: PTH113
        if name not in existing and (source_id in existing or is_file_here):
            return source_id + version_mark + version
        return typed

    def resolve_prefix(self, prefix: str | None) -> str | None:
        """Return the URI of an indexed folder for its path, and any other prefix as it is."""
        from lorewell.sources.locations import folder_uri

        if not prefix:
            return prefix
        is_hidden_id = prefix.startswith(".") and "/" not in prefix[:3]  # unlike ./notes and ../notes
        folder = home_path(prefix)
        if is_hidden_id or not os.path.isdir(folder):  # noqa: PTH112 (it never raises)
            return prefix
        uri = folder_uri(folder.resolve())
        if any(self.context.store.files.under(uri)):
            return uri
        return prefix

    def run_flow(self, state: str, /, **params: object) -> Data:
        """Run a flow that a command rests on, show its warnings, and return its data. Raises if it failed."""
        given = {name: value for name, value in params.items() if value is not None}
        reply = self.call("run_flow", state=state, params=given)
        if reply["status"] == "error":
            raise LorewellError(reply["error"])
        self.warn_once(reply["warnings"])
        if reply["status"] == "stopped":
            terminal.warn([f"The flow {state} stopped early. Go on with: lorewell flow --cursor {reply['cursor']}"])
        return dict(reply["data"])

    def finish_jobs(self, *, everything: bool = False, already_warned: list[str] | None = None) -> "WorkReport":
        """Run the delegations and jobs that this command queued, or with `everything` all of them.

        Their warnings are shown, except those whose advice one of `already_warned` has given.
        """
        try:
            report = self._drain_queues(None if everything else self.context.caller.run)
        except KeyboardInterrupt:
            terminal.note("Stopped. What is left stays queued; `lorewell worker --once` finishes it.")
            raise
        advice_given = {_after_first_sentence(warning) for warning in already_warned or []}
        for warning in report.warnings:
            if _after_first_sentence(warning) not in advice_given:
                terminal.warn([warning])
        return report

    def work_until_interrupted(self, doing: str) -> None:
        """Run jobs and follow the watched folders until Ctrl-C or SIGTERM. `doing` is the first line of the log."""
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
                    time.sleep(_IDLE_SECONDS)
        except KeyboardInterrupt:
            logs.event(logging.INFO, "stopped", "Stopped.")

    def _drain_queues(self, run: str | None) -> "WorkReport":
        """Run the delegations and then the jobs of one run, or of all runs if it is None."""
        from lorewell.runtime.delegations import DelegationPool
        from lorewell.runtime.worker import Worker

        ran_delegations = DelegationPool(self.context).drain(run)
        if ran_delegations:
            run = None  # the jobs that they queued belong to runs of their own
        with terminal.progress() as progress:
            return Worker(replace(self.context, progress=progress)).drain(run)


@contextmanager
def open_session(store: str | None, *, embeds: bool = False, reads: bool = False) -> Iterator[Session]:
    """Open a store for one command. With `embeds`, the embedder loads while the rest of the package is imported.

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
        gc.freeze()  # `main` turned the collector off while the libraries loaded
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
        yield Session(runtime, settings)


def _source_id(name: str) -> str | None:
    """Return the id that a URL or a path would have if it were indexed. Returns None if it can be neither."""
    from lorewell.core import addresses
    from lorewell.sources.locations import file_id

    try:
        name.encode()
        if not os.path.exists(name):  # noqa: PTH110 (it never raises)
            url = addresses.web_address(name)
            if url:
                return addresses.page_id(url)
        return file_id(home_path(name).resolve())
    except (OSError, ValueError, RuntimeError, InputError):
        return None


def _after_first_sentence(warning: str) -> str:
    return warning.partition(". ")[2]
