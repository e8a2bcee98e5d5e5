"""Transactions that many threads and processes share. `sqlite.py` and `postgres.py` supply what differs."""

import json
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any

from sqlalchemy import Connection, QueuePool, create_engine

from lorewell.core.errors import StoreError
from lorewell.core.settings import Settings
from lorewell.store import migrations


class _Current(threading.local):
    connection: Connection | None = None
    writing = False

    def __init__(self) -> None:
        self.after_commit: list[Callable[[], None]] = []


class Database(ABC):
    """A thread's reads and writes join the transaction that it has open.

    Writers take turns. So what a write has read stays true until it commits, and rows that are numbered in order,
    such as those of the change log, become visible in that order.
    """

    def __init__(self, settings: Settings, dialect: str) -> None:
        self.name, self._lock_timeout = settings.store_name, settings.lock_timeout
        self._current = _Current()
        self._opening, self._writers = threading.Lock(), threading.Lock()
        self._opened = self._closed = False
        self._engine = create_engine(
            f"{dialect}://",
            creator=self._connect,
            poolclass=QueuePool,
            pool_size=settings.store_connections + 1,
            max_overflow=-1,
            pool_use_lifo=True,
            isolation_level="AUTOCOMMIT",  # BEGIN and COMMIT are sent from here
            hide_parameters=True,
            json_serializer=partial(json.dumps, ensure_ascii=False),
        )
        self.is_file = settings.store_is_file

    def open(self) -> None:
        """Check the store, and make or upgrade it if need be. The first transaction calls this."""
        if self._closed:
            raise StoreError(f"The store {self.name} has been closed. Open it again with Lorewell(...).")
        with self._opening, self._explained():
            if not self._opened:
                self._prepare()
                with self._reading() as connection:
                    found = self._checked_format(connection)
                if found < migrations.latest():
                    self._upgrade()
                self._opened = True

    def close(self) -> None:
        self._opened, self._closed = False, True
        self._engine.dispose()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """Read from one snapshot."""
        if self._current.connection is not None:
            yield self._current.connection
            return
        with self._joined(self._reading(), writing=False) as connection:
            yield connection

    @contextmanager
    def write(self, *, commit: bool = True, patience: float | None = None, exclusive: bool = True) -> Iterator[None]:
        """Write all or nothing. Inside another write, a failure undoes only this part.

        A write that is not `exclusive` locks the rows that it needs itself, and waits for no other where it can.
        """
        if self._current.writing:
            with self._explained(), self._savepoint():
                yield
            return
        self._current.after_commit = callbacks = list[Callable[[], None]]()
        deadline = time.monotonic() + (self._lock_timeout if patience is None else patience)
        exclusive |= self.is_file
        with (
            self._turn(deadline) if exclusive else nullcontext(),
            self._joined(self._writing(deadline, exclusive), writing=True) as connection,
        ):
            yield
            if commit:
                self._commit(connection)
        for callback in callbacks if commit else ():
            callback()

    def after_commit(self, callback: Callable[[], None]) -> None:
        """Call this once the open write has landed and released its lock; never, if it does not land."""
        self._current.after_commit.append(callback)

    @property
    def writer(self) -> Connection:
        """The connection of this thread's open write."""
        if self._current.connection is None or not self._current.writing:
            raise RuntimeError("a write needs a transaction")
        return self._current.connection

    @property
    def writing(self) -> bool:
        return self._current.writing

    @abstractmethod
    def exists(self) -> bool:
        """False if using it would make a file."""

    @abstractmethod
    def size(self) -> int:
        """In bytes."""

    @abstractmethod
    def problems(self) -> list[str]:
        """What the database's own check finds wrong."""

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _prepare(self) -> None:
        """Refuse what cannot be a store, before it is connected to."""

    @abstractmethod
    def _reading(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _writing(self, deadline: float, exclusive: bool) -> AbstractContextManager[Connection]:
        """A transaction that is rolled back unless it is committed inside."""

    @abstractmethod
    def _format(self, connection: Connection) -> int:
        """0 if there is no store yet."""

    @abstractmethod
    def _mark(self, connection: Connection, format: int, *, fresh: bool) -> None: ...

    @abstractmethod
    def _in_transaction(self, connection: Connection) -> bool: ...

    @abstractmethod
    def _explained(self) -> AbstractContextManager[None]:
        """Turns the driver's errors into ours."""

    def _commit(self, connection: Connection) -> None:
        driver(connection).execute("COMMIT")

    def _checked_format(self, connection: Connection) -> int:
        if (found := self._format(connection)) > (latest := migrations.latest()):
            raise StoreError(
                f"{self.name} was written by a newer Lorewell (format {found}; this one reads up to {latest}). "
                "Upgrade Lorewell to open it."
            )
        return found

    def _upgrade(self) -> None:
        with self._writing(time.monotonic() + self._lock_timeout, True) as connection:
            if (found := self._checked_format(connection)) < migrations.latest():  # unless another process was first
                migrations.apply(connection, found)
                self._mark(connection, migrations.latest(), fresh=not found)
                self._commit(connection)

    @contextmanager
    def _turn(self, deadline: float) -> Iterator[None]:
        if not self._writers.acquire(timeout=min(max(deadline - time.monotonic(), 0), threading.TIMEOUT_MAX)):
            raise self._busy()
        try:
            yield
        finally:
            self._writers.release()

    @contextmanager
    def _joined(self, transaction: AbstractContextManager[Connection], *, writing: bool) -> Iterator[Connection]:
        if not self._opened:
            self.open()
        outer = self._current.connection, self._current.writing
        with self._explained(), transaction as connection:
            self._current.connection, self._current.writing = connection, writing
            try:
                yield connection
            finally:
                self._current.connection, self._current.writing = outer

    @contextmanager
    def _savepoint(self) -> Iterator[None]:
        own = driver(connection := self.writer)
        own.execute("SAVEPOINT part")
        try:
            yield
        except Exception:
            if self._in_transaction(connection):  # a full disk or a lost server has already ended it
                own.execute("ROLLBACK TO part")
                own.execute("RELEASE part")
            raise
        own.execute("RELEASE part")

    def _not_a_store(self) -> StoreError:
        fresh = "a new file" if self.is_file else "an empty database"
        return StoreError(f"{self.name} is not a Lorewell store. Name a store, or {fresh} to start one.")

    def _busy(self) -> StoreError:
        return StoreError(f"Another writer has {self.name} locked. Try again, or raise the setting lock_timeout.")


def driver(connection: Connection) -> Any:
    return connection.connection.driver_connection
