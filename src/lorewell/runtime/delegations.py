"""Doing delegated work, several runs at once."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import replace

from lorewell.core.errors import Cancelled, StoreError
from lorewell.core.settings import Settings
from lorewell.registry import Context
from lorewell.runtime import queues
from lorewell.store.leases import LeaseRenewer
from lorewell.store.runs import Run

log = logging.getLogger("lorewell")

_SERVE_POLL_SECONDS = 0.2
_DRAIN_POLL_SECONDS = 0.05
_STOP_WAIT_SECONDS = 1


class DelegationPool:
    """Takes delegations and workflows from the queue, and does each in a thread of its own.

    A run whose process dies is marked failed, and not tried again: an agent's writes are not safe to repeat.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._runs = context.store.runs
        self._threads: dict[str, threading.Thread] = {}
        """By the id of the run that each is doing."""
        self._renewer = LeaseRenewer(self._renew_leases, context.settings.job_lease)
        self._stopping = threading.Event()

    def serve(self, stop: threading.Event) -> None:
        """Start runs as they are queued, until told to stop."""
        try:
            queues.poll(self._serve_once, stop, _SERVE_POLL_SECONDS)
        finally:
            self._stop_threads()

    def adopt(self, settings: Settings) -> None:
        """Use these settings for the runs that start from now on."""
        self._context = replace(self._context, settings=settings)

    def drain(self, parent: str | None = None) -> bool:
        """Work until all delegated work has ended, or all that one run started. Returns whether there was any."""
        was_busy = False
        try:
            while self._tend_runs(parent):
                was_busy = True
                time.sleep(_DRAIN_POLL_SECONDS)
        finally:
            self._stop_threads()
        return was_busy

    def _serve_once(self) -> bool:
        """Tend the runs, and return False to ask for a pause: the work itself goes on in other threads."""
        self._tend_runs(parent=None)
        return False

    def _tend_runs(self, parent: str | None) -> bool:
        """Renew this pool's leases, fail abandoned runs and start queued ones. Returns whether any work is left.

        With `parent`, only the runs below that one are looked at.
        """
        self._threads = {id: thread for id, thread in self._threads.items() if thread.is_alive()}
        if self._threads:
            self._renewer.renew_if_due()

        unfinished = self._unfinished_below(parent)
        self._fail_abandoned(unfinished)
        for run in unfinished:
            if run.status == "queued" and len(self._threads) < self._context.settings.agent_workers:
                self._start(run)
        return bool(self._threads) or any(run.kind != "chat" for run in unfinished)

    def _renew_leases(self, seconds: float) -> None:
        self._runs.renew(list(self._threads), seconds)

    def _unfinished_below(self, parent: str | None) -> list[Run]:
        """List the unfinished runs that descend from a run, or with None, all of them."""
        unfinished = self._runs.unfinished()
        if parent is None or not unfinished:
            return unfinished
        descendant_ids = {run.id for run in self._runs.below(parent)}
        return [run for run in unfinished if run.id in descendant_ids]

    def _fail_abandoned(self, runs: list[Run]) -> None:
        """Fail those of the runs that another process was doing, and whose lease has run out."""
        held_elsewhere = {run.id for run in runs if run.status == "running" and run.id not in self._threads}
        if not held_elsewhere:
            return
        for run in self._runs.expired():
            if run.id in held_elsewhere:
                self._fail(run, "Its process stopped in the middle of it. Undo it, or ask again.")

    def _start(self, queued: Run) -> None:
        """Claim a queued run and start its thread, unless another process has taken it first."""
        run = self._runs.claim(queued, self._context.settings.job_lease)
        if run is None:
            return
        thread = threading.Thread(target=self._perform, args=(run,), name="lorewell-delegation", daemon=True)
        self._threads[run.id] = thread
        thread.start()

    def _perform(self, run: Run) -> None:
        """Do a claimed run to its end. It stops early if it is cancelled, or if the pool is stopping."""
        from lorewell.agents.delegation import perform

        def stop_if_cancelled(stage: str, done: int, total: int) -> None:
            if self._stopping.is_set():
                raise Cancelled
            current = self._runs.get(run.id)
            if current and current.status != "running":
                raise Cancelled

        try:
            perform(replace(self._context, progress=stop_if_cancelled), run)
        except Exception as error:  # a run ends here
            log.exception("The run %s failed.", run.id)
            with suppress(StoreError):
                self._fail(run, queues.describe_crash(error))

    def _fail(self, run: Run, error: str) -> None:
        from lorewell.agents.runs import finish

        finish(self._context, run, "failed", error)

    def _stop_threads(self) -> None:
        """Ask the runs in hand to stop, and wait briefly for each."""
        self._stopping.set()
        for thread in self._threads.values():
            thread.join(_STOP_WAIT_SECONDS)
