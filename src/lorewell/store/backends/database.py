"""Transactions that many threads and processes share. `sqlite.py` and `postgres.py` supply what differs."""

import json
import math
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from sqlalchemy import Connection, QueuePool, create_engine

from lorewell.core.errors import StoreError
from lorewell.core.settings import Settings
from lorewell.store import migrations
from lorewell.store.backends.statements import Parameters, Rows, Statement


class _ThreadState(threading.local):
    """The transaction that the current thread has open, if any."""

    connection: Connection | None = None
    writing = False
    stamp: object | None = None
    patience = math.inf
    """The most seconds that its writes wait for the lock."""

    def __init__(self) -> None:
        self.after_commit: list[Callable[[], None]] = []


class Database(ABC):
    """The connections to one store, and its transactions. A thread's reads and writes join the one that it has open.

    Writers take turns. So what a write has read stays true until it commits, and rows that are numbered in order,
    such as those of the change log, become visible in that order.
    """

    def __init__(self, settings: Settings, dialect: str) -> None:
        self.name = settings.store_name
        self.is_file = settings.store_is_file
        self._lock_timeout = settings.lock_timeout
        self._thread = _ThreadState()
        self._open_lock = threading.Lock()
        self._process_write_lock = threading.Lock()
        self._opened = False
        self._closed = False
        self._engine = create_engine(
            f"{dialect}://",
            creator=self._connect,
            poolclass=QueuePool,
            pool_size=settings.store_connections + 1,
            max_overflow=-1,
            pool_use_lifo=True,
            isolation_level="AUTOCOMMIT",  # BEGIN and COMMIT are sent from here
            hide_parameters=True,
            json_serializer=json.JSONEncoder(ensure_ascii=False).encode,
        )

    def open(self) -> None:
        """Check the store, and make or upgrade it if need be. The first transaction calls this."""
        if self._closed:
            raise StoreError(f"The store {self.name} has been closed. Open it again with Lorewell(...).")
        with self._open_lock, self._translating_errors():
            if self._opened:
                return
            self._check_location()
            with self._read_transaction() as connection:
                stored_format = self._supported_format(connection)
            if stored_format < migrations.latest():
                self._upgrade()
            self._opened = True

    def close(self) -> None:
        """Close the idle connections, and refuse any further transaction."""
        self._opened = False
        self._closed = True
        self._engine.dispose()

    def read(self) -> AbstractContextManager[Connection]:
        """Read from one snapshot, or from the transaction that this thread already has open."""
        if self._thread.connection is not None:
            return nullcontext(self._thread.connection)
        return self._as_current(self._read_transaction(), writing=False)

    def fetch(self, statement: Statement, **parameters: object) -> Rows:
        """Run a constant query, and return its rows.

        This and `run` are for the small statements that are run for every item, and on SQLite they are much faster
        than a connection's `execute`. That holds only for a statement that is built once: any other is compiled anew.
        """
        with self.read() as connection:
            return [tuple(row) for row in connection.execute(statement, parameters)]

    def run(self, statement: Statement, parameter_sets: Sequence[Parameters]) -> None:
        """Run a constant statement in the open write, once with each set of parameters. All must have the same keys."""
        if parameter_sets:
            self.writer.execute(statement, parameter_sets)

    @contextmanager
    def write(self, *, commit: bool = True, timeout: float | None = None, exclusive: bool = True) -> Iterator[None]:
        """Write all or nothing. Inside another write, a failure undoes only this part, and the options are ignored.

        The store's write lock is held for the whole block. `timeout` is how many seconds to wait for it, if not the
        setting lock_timeout. A write that is not `exclusive` goes without that lock on PostgreSQL, and must lock the
        rows that it needs itself. SQLite has only one writer at a time, so there it makes no difference.
        """
        if self._thread.writing:
            with self._translating_errors(), self._savepoint():
                yield
            return

        callbacks: list[Callable[[], None]] = []
        self._thread.after_commit = callbacks
        if timeout is None:
            timeout = min(self._lock_timeout, self._thread.patience)
        deadline = time.monotonic() + timeout
        exclusive = exclusive or self.is_file
        process_lock = self._holding_process_lock(deadline) if exclusive else nullcontext()
        transaction = self._write_transaction(deadline, exclusive=exclusive)

        with process_lock, self._as_current(transaction, writing=True) as connection:
            self._thread.stamp = object() if exclusive else None
            try:
                yield
            finally:
                self._thread.stamp = None
            if commit:
                self._commit(connection)
        if commit:
            for callback in callbacks:
                callback()

    @contextmanager
    def waiting_at_most(self, seconds: float) -> Iterator[None]:
        """Make this thread's writes in the block give up on a busy store after so many seconds."""
        earlier = self._thread.patience
        self._thread.patience = seconds
        try:
            yield
        finally:
            self._thread.patience = earlier

    def after_commit(self, callback: Callable[[], None]) -> None:
        """Have `callback` called once the open write has committed and released its lock; never, if it does not."""
        self._thread.after_commit.append(callback)

    @property
    def writer(self) -> Connection:
        """The connection of this thread's open write."""
        if self._thread.connection is None or not self._thread.writing:
            raise RuntimeError("a write needs a transaction")
        self._renew_stamp()
        return self._thread.connection

    @property
    def stamp(self) -> object | None:
        """A value that is replaced whenever the store may have changed. What was read under it is true while it lasts.

        Only a thread that holds the write lock has one.
        """
        return self._thread.stamp

    @property
    def writing(self) -> bool:
        """Whether this thread has a write open."""
        return self._thread.writing

    def is_read_only(self) -> bool:
        """Say whether it is known, without trying, that the store cannot be written."""
        return False

    @abstractmethod
    def exists(self) -> bool:
        """Say whether the store is there. False means that using it would make a file."""

    @abstractmethod
    def size(self) -> int:
        """Return the store's size in bytes."""

    @abstractmethod
    def problems(self) -> list[str]:
        """List what the database's own check finds wrong."""

    @abstractmethod
    def _connect(self) -> Any:
        """Open one connection with the driver, for the pool."""

    @abstractmethod
    def _check_location(self) -> None:
        """Refuse a path or URL that cannot be a store, before it is connected to."""

    @abstractmethod
    def _read_transaction(self) -> AbstractContextManager[Connection]:
        """Open a transaction that reads one snapshot."""

    @abstractmethod
    def _write_transaction(self, deadline: float, *, exclusive: bool) -> AbstractContextManager[Connection]:
        """Open a transaction that is rolled back unless it is committed inside. Wait for locks until the deadline."""

    @abstractmethod
    def _read_format(self, connection: Connection) -> int:
        """Return the number of the store's format, or 0 if there is no store yet."""

    @abstractmethod
    def _write_format(self, connection: Connection, format: int, *, is_new: bool) -> None:
        """Record the store's format. For a new store, also make whatever only this kind of database needs."""

    @abstractmethod
    def _in_transaction(self, connection: Connection) -> bool:
        """Say whether the connection's transaction is still open."""

    @abstractmethod
    def _translating_errors(self) -> AbstractContextManager[None]:
        """Turn the driver's errors into ours."""

    def _commit(self, connection: Connection) -> None:
        driver(connection).execute("COMMIT")

    def _supported_format(self, connection: Connection) -> int:
        """Return the store's format, and refuse one that is newer than this code."""
        stored_format = self._read_format(connection)
        latest = migrations.latest()
        if stored_format > latest:
            raise StoreError(
                f"{self.name} was written by a newer Lorewell (format {stored_format}; this one reads up to {latest}). "
                "Upgrade Lorewell to open it."
            )
        return stored_format

    def _upgrade(self) -> None:
        """Make the tables, or migrate them, in one transaction under the write lock."""
        deadline = time.monotonic() + self._lock_timeout
        with self._write_transaction(deadline, exclusive=True) as connection:
            stored_format = self._supported_format(connection)
            if stored_format == migrations.latest():  # another process was first
                return
            migrations.apply(connection, stored_format)
            self._write_format(connection, migrations.latest(), is_new=stored_format == 0)
            self._commit(connection)

    @contextmanager
    def _holding_process_lock(self, deadline: float) -> Iterator[None]:
        """Wait for this process's other writers, so that only one of its threads asks the database for its lock."""
        seconds_left = max(deadline - time.monotonic(), 0)
        if not self._process_write_lock.acquire(timeout=min(seconds_left, threading.TIMEOUT_MAX)):
            raise self._busy_error()
        try:
            yield
        finally:
            self._process_write_lock.release()

    @contextmanager
    def _as_current(self, transaction: AbstractContextManager[Connection], *, writing: bool) -> Iterator[Connection]:
        """Begin a transaction, and make it the one that this thread's reads and writes join until it ends."""
        if not self._opened:
            self.open()
        outer_connection = self._thread.connection
        outer_writing = self._thread.writing
        with self._translating_errors(), transaction as connection:
            self._thread.connection = connection
            self._thread.writing = writing
            try:
                yield connection
            finally:
                self._thread.connection = outer_connection
                self._thread.writing = outer_writing

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        """Undo the block's writes if it fails, and leave the rest of the open write as it is."""
        connection = self._thread.connection
        assert connection is not None
        raw = driver(connection)
        raw.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if self._in_transaction(connection):  # a full disk or a lost server has already ended it
                raw.execute("ROLLBACK TO part")
                raw.execute("RELEASE part")
            raise
        finally:
            self._renew_stamp()
        raw.execute("RELEASE part")

    def _renew_stamp(self) -> None:
        if self._thread.stamp is not None:
            self._thread.stamp = object()

    def _not_a_store_error(self) -> StoreError:
        empty_place = "a new file" if self.is_file else "an empty database"
        return StoreError(f"{self.name} is not a Lorewell store. Name a store, or {empty_place} to start one.")

    def _busy_error(self) -> StoreError:
        return StoreError(f"Another writer has {self.name} locked. Try again, or raise the setting lock_timeout.")


def driver(connection: Connection) -> Any:
    """Return the sqlite3 or psycopg connection under SQLAlchemy's."""
    return connection.connection.driver_connection


def driver_error(error: BaseException) -> BaseException:
    """Return the driver's own exception, whether or not SQLAlchemy has wrapped it."""
    return getattr(error, "orig", error)
