"""Leases, by which a process holds a row of a queue. Jobs and agents' runs are both held in this way.

A claimed row is `running`, and its column `due` says when the lease ends. The holder renews the lease for as long as
it works. If the holder dies, the lease expires. What follows is up to the queue: a job is claimed again, and a run is
marked failed.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Column, ColumnElement, and_, update

from lorewell.core.errors import StoreError
from lorewell.store.backends.database import Database
from lorewell.text import times

_RENEWALS_PER_LEASE = 3


class Leases:
    """The leases on the rows of one table. `state` is the table's column that says whether a row is running.

    Each method takes a condition that picks the rows. Any `values` are set in the same statement.
    """

    def __init__(self, db: Database, state: Column[str]) -> None:
        self._db = db
        self._state = state
        self._table = state.table

    def claim(self, rows: ColumnElement[bool], due: str, **values: object) -> bool:
        """Mark rows as running until the time `due`, in the open transaction. Returns whether there were any."""
        return self._update(rows, {self._state.name: "running", "due": due, **values})

    def renew(self, rows: ColumnElement[bool], seconds: float) -> None:
        """Make the rows' leases end `seconds` from now, in a transaction of its own."""
        with self._db.write():
            self._update(rows, {"due": times.now(seconds)})

    def expired(self, now: str) -> ColumnElement[bool]:
        """Return the condition that a row is running, but its holder has stopped renewing the lease."""
        return and_(self._state == "running", self._table.c.due <= now)

    def release(self, rows: ColumnElement[bool], state: str, **values: object) -> bool:
        """Move rows to another state, in the open transaction. Returns whether there were any."""
        return self._update(rows, {self._state.name: state, **values})

    def _update(self, rows: ColumnElement[bool], values: dict[str, object]) -> bool:
        statement = update(self._table).where(rows).values(values)
        return self._db.writer.execute(statement).rowcount > 0


class LeaseRenewer:
    """Keeps a lease of `seconds` from expiring, by calling `renew(seconds)` well before it would."""

    def __init__(self, renew: Callable[[float], None], seconds: float) -> None:
        self._renew = renew
        self._seconds = seconds
        self._interval = seconds / _RENEWALS_PER_LEASE
        self._renewed_at = time.monotonic()

    def renew_if_due(self) -> None:
        """Renew the lease if it is time to. This is for a holder that polls, and can call it often."""
        if time.monotonic() - self._renewed_at > self._interval:
            self._renew(self._seconds)
            self._renewed_at = time.monotonic()

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """Renew the lease from another thread until the block ends, however slow the work in it is."""
        finished = threading.Event()

        def renew_until_finished() -> None:
            while not finished.wait(self._interval):
                with suppress(StoreError):
                    self._renew(self._seconds)

        thread = threading.Thread(target=renew_until_finished, name="lorewell-lease", daemon=True)
        thread.start()
        try:
            yield
        finally:
            finished.set()
            thread.join()
