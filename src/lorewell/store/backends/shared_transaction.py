"""One transaction for many small pieces of work, each of which would cost less than a transaction of its own."""

import time
from contextlib import ExitStack
from types import TracebackType

from lorewell.store.backends.database import Database

_LONGEST_HOLD_SECONDS = 0.05
_PAUSE_SECONDS = 0.004
"""Longer than a waiting writer sleeps between its tries, so that it is sure to get its turn."""


class SharedTransaction:
    """A write that stays open in one thread from one piece of work to the next, and regularly lets other writers in.

    Use it in a `with` block, at whose end it commits, or on an error, rolls back. A piece's own writes nest in it, so
    they are safe only once it has committed, which `Database.after_commit` tells.

    On PostgreSQL it is never opened. The workers there run side by side, and the write lock would make them take turns.
    """

    def __init__(self, db: Database) -> None:
        self._db = db
        self._open_write = ExitStack()
        self._opened_at: float | None = None
        self._held_before = 0.0
        """For how many seconds it has been open since its last pause, until it was last opened."""

    def __enter__(self) -> None:
        """Start the block. Nothing is opened until `join`."""

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        self._note_closed()
        self._open_write.__exit__(kind, error, traceback)

    def join(self) -> None:
        """Have the transaction open for the next piece. If it has been held long enough, commit and pause first."""
        if not self._db.is_file:
            return
        if self._seconds_held() > _LONGEST_HOLD_SECONDS:
            self.commit()
            time.sleep(_PAUSE_SECONDS)
            self._held_before = 0.0
        if self._opened_at is None:
            self._open_write.enter_context(self._db.write())
            self._opened_at = time.monotonic()

    def commit(self) -> None:
        """Commit the transaction, if it is open. This must come before anything that may take long."""
        self._note_closed()
        self._open_write.close()

    def _note_closed(self) -> None:
        self._held_before = self._seconds_held()
        self._opened_at = None

    def _seconds_held(self) -> float:
        """Return for how long it has been open, in all, since its last pause."""
        if self._opened_at is None:
            return self._held_before
        return self._held_before + time.monotonic() - self._opened_at
