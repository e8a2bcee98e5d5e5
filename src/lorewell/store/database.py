"""The SQLite file: opening it, checking its format, and transactions that many processes can share."""

import json
import random
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import cast

from sqlalchemy import (
    Connection,
    QueuePool,
    create_engine,
    insert,
)
from sqlalchemy.exc import DBAPIError

from lorewell.config import Settings
from lorewell.errors import StoreError, one_line
from lorewell.store import schema

APPLICATION_ID = int.from_bytes(b"LORE")
_SMALLEST_DATABASE = 512
_READ_PATIENCE_MS = 10_000  # a reader waits only while another process recovers or closes the log


class _Current(threading.local):
    connection: Connection | None = None
    writing = False

    def __init__(self) -> None:
        self.after_commit: list[Callable[[], None]] = []


class Database:
    """A thread's reads and writes join the transaction that it has open."""

    def __init__(self, settings: Settings) -> None:
        if "://" in settings.store or settings.store == ":memory:":
            scheme = settings.store.partition("://")[0]
            raise StoreError(f"A {scheme} store is not supported. Give the path of a file, such as team.db.")
        self.path = settings.store_path
        self._lock_timeout = settings.lock_timeout
        self._current = _Current()
        self._opening = threading.Lock()
        self._writers = threading.Lock()
        self._opened = self._closed = False
        self._engine = create_engine(
            "sqlite://",
            creator=self._connect,
            poolclass=QueuePool,
            max_overflow=-1,
            isolation_level="AUTOCOMMIT",  # BEGIN and COMMIT are sent from here
            hide_parameters=True,
            json_serializer=partial(json.dumps, ensure_ascii=False),
        )

    def open(self) -> None:
        """Check the store, or make it if there is none. The first transaction calls this."""
        if self._closed:
            raise StoreError(f"The store {self.path} has been closed. Open it again with Lorewell(...).")
        with self._opening, self._explained():
            if self._opened:
                return
            if self.path.is_dir():
                raise StoreError(f"{self.path} is a folder, not a store. Name a file in it, such as lorewell.db.")
            # SQLite would take a file of one byte for an empty database, and write over it.
            if self.path.exists() and 0 < self.path.stat().st_size < _SMALLEST_DATABASE:
                raise self._not_a_store()
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._engine.connect() as connection:
                if self._is_blank(_driver(connection)):
                    self._create(connection)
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
        with self._checkout(writing=False) as connection:
            _driver(connection).execute("BEGIN")
            yield connection

    @contextmanager
    def write(self, *, commit: bool = True, patience: float | None = None) -> Iterator[None]:
        """Write all or nothing. Inside another write, a failure undoes only this part."""
        if self._current.writing:
            with _savepoint(_driver(self.writer)):
                yield
            return
        self._current.after_commit = callbacks = list[Callable[[], None]]()
        deadline = time.monotonic() + (self._lock_timeout if patience is None else patience)
        with self._checkout(writing=True) as connection:
            if not self._writers.acquire(timeout=min(max(deadline - time.monotonic(), 0), threading.TIMEOUT_MAX)):
                raise self._busy()
            driver = _driver(connection)
            try:
                _insist(driver, "BEGIN IMMEDIATE", deadline)
                yield
                if commit:
                    driver.execute("COMMIT")
            finally:
                self._writers.release()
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

    def problems(self) -> list[str]:
        """What SQLite's own check finds wrong with the file."""
        with self.read() as connection:
            return [line for line in connection.exec_driver_sql("PRAGMA quick_check(5)").scalars() if line != "ok"]

    @contextmanager
    def _checkout(self, *, writing: bool) -> Iterator[Connection]:
        if not self._opened:
            self.open()
        outer = self._current.connection, self._current.writing
        with self._explained(), self._engine.connect() as connection:
            driver = _driver(connection)
            self._current.connection, self._current.writing = connection, writing
            try:
                yield connection
            finally:
                self._current.connection, self._current.writing = outer
                if not connection.invalidated:
                    driver.rollback()

    def _connect(self) -> sqlite3.Connection:
        driver = sqlite3.connect(self.path, _READ_PATIENCE_MS / 1000, isolation_level=None, check_same_thread=False)
        try:
            for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "cache_size=-32000"):
                driver.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            driver.close()
            raise
        return driver

    def _is_blank(self, driver: sqlite3.Connection) -> bool:
        application, found, tables = driver.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if (application, found, tables) == (0, 0, 0):
            return True
        if application != APPLICATION_ID:
            raise self._not_a_store()
        if found > schema.FORMAT:
            raise StoreError(
                f"{self.path} was written by a newer Lorewell (format {found}; this one reads up to {schema.FORMAT}). "
                "Upgrade Lorewell to open it."
            )
        return False

    def _create(self, connection: Connection) -> None:
        driver, deadline = _driver(connection), time.monotonic() + self._lock_timeout
        _insist(driver, "PRAGMA journal_mode=WAL", deadline)
        _insist(driver, "BEGIN IMMEDIATE", deadline)
        with driver:
            if self._is_blank(driver):  # unless another process has made it meanwhile
                schema.metadata.create_all(connection, checkfirst=False)
                connection.execute(insert(schema.totals).values(passages=0, terms=0, posted=0))
                driver.execute(f"PRAGMA application_id={APPLICATION_ID}")
                driver.execute(f"PRAGMA user_version={schema.FORMAT}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError) as error:
            raise self._explain(getattr(error, "orig", error)) from error

    def _explain(self, error: BaseException) -> StoreError:
        match _code(error):
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_store()
            case sqlite3.SQLITE_BUSY:
                return self._busy()
            case sqlite3.SQLITE_FULL:
                return StoreError(f"The disk that holds {self.path} is full. Free some space and try again.")
            case sqlite3.SQLITE_CORRUPT:
                return StoreError(f"The store {self.path} is damaged. Restore it from a backup.")
        cause = one_line(getattr(error, "strerror", None) or error)
        return StoreError(f"Cannot use the store {self.path}: {cause}. Check the path and its permissions.")

    def _not_a_store(self) -> StoreError:
        return StoreError(f"{self.path} is not a Lorewell store. Name a store, or a new file to start one.")

    def _busy(self) -> StoreError:
        return StoreError(f"Another writer has {self.path} locked. Try again, or raise the setting lock_timeout.")


def _driver(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _insist(driver: sqlite3.Connection, statement: str, deadline: float) -> None:
    """Retry with short random pauses. SQLite's own growing ones let a waiting writer starve."""
    driver.execute("PRAGMA busy_timeout=0")
    try:
        while True:
            try:
                driver.execute(statement).close()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(0.0005, 0.003))
            else:
                return
    finally:
        driver.execute(f"PRAGMA busy_timeout={_READ_PATIENCE_MS}")


@contextmanager
def _savepoint(driver: sqlite3.Connection) -> Iterator[None]:
    driver.execute("SAVEPOINT part")
    try:
        yield
    except Exception:
        if driver.in_transaction:  # a full disk has already ended it
            driver.execute("ROLLBACK TO part")
            driver.execute("RELEASE part")
        raise
    driver.execute("RELEASE part")
