"""Doing delegated work, several runs at once."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import replace

from lorewell.core import logs
from lorewell.core.errors import Cancelled, StoreError, one_line
from lorewell.registry import Context
from lorewell.store.runs import Run
from lorewell.text import times

log = logging.getLogger("lorewell")

_POLL_SECONDS = 0.2


class DelegationPool:
    """A run whose process dies is marked failed, and not tried again: an agent's writes are not safe to repeat."""

    def __init__(self, context: Context) -> None:
        self._context, self._runs, self._lease = context, context.store.runs, context.settings.job_lease
        self._threads: dict[str, threading.Thread] = {}
        self._stopping, self._renewed = threading.Event(), time.monotonic()

    def serve(self, stop: threading.Event) -> None:
        try:
            while not stop.is_set():
                try:
                    self._step(None)
                except StoreError as error:
                    logs.store_failed(error)
                stop.wait(_POLL_SECONDS)
        finally:
            self._stop()

    def drain(self, parent: str | None = None) -> bool:
        """Until all the delegated work has ended, or all that one run started. Says whether there was any."""
        busy = False
        try:
            while self._step(parent):
                busy = True
                time.sleep(_POLL_SECONDS / 4)
        finally:
            self._stop()
        return busy

    def _step(self, parent: str | None) -> bool:
        self._threads = {id: thread for id, thread in self._threads.items() if thread.is_alive()}
        if self._threads and time.monotonic() - self._renewed > self._lease / 3:
            self._runs.renew(list(self._threads), self._lease)
            self._renewed = time.monotonic()
        waiting, family = self._runs.unfinished(), None
        if waiting and parent is not None:
            family = {run.id for run in self._runs.below(parent)}
        waiting = [run for run in waiting if family is None or run.id in family]
        for run in waiting:
            if run.status == "running" and run.due < times.now() and run.id not in self._threads:
                from lorewell.agents.runs import finish

                finish(self._context, run, "failed", "Its process stopped in the middle of it. Undo it, or ask again.")
            elif run.status == "queued" and len(self._threads) < self._context.settings.agent_workers:
                self._start(run)
        return bool(self._threads) or any(run.kind != "chat" for run in waiting)

    def _start(self, queued: Run) -> None:
        if run := self._runs.claim(queued, self._lease):
            self._threads[run.id] = threading.Thread(
                target=self._perform, args=(run,), name="lorewell-crew", daemon=True
            )
            self._threads[run.id].start()

    def _perform(self, run: Run) -> None:
        from lorewell.agents.delegation import perform
        from lorewell.agents.runs import finish

        def check(stage: str, done: int, total: int) -> None:
            if self._stopping.is_set() or (self._runs.get(run.id) or run).status != "running":
                raise Cancelled

        try:
            perform(replace(self._context, progress=check), run)
        except Exception as error:  # a run ends here
            log.exception("The run %s failed.", run.id)
            with suppress(StoreError):
                finish(self._context, run, "failed", f"{type(error).__name__}: {one_line(error)}.")

    def _stop(self) -> None:
        self._stopping.set()
        for thread in self._threads.values():
            thread.join(1)
