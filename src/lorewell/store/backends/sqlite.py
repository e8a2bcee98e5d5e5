"""The store as one SQLite file."""

import os
import random
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import cast
from weakref import WeakSet

from sqlalchemy import Connection, QueuePool
from sqlalchemy.exc import DBAPIError

from lorewell.core.errors import StoreError, one_line
from lorewell.core.settings import Settings
from lorewell.core.sqlite_uris import sqlite_uri
from lorewell.store.backends import sqlite_files
from lorewell.store.backends.database import Database, driver, driver_error
from lorewell.store.backends.sqlite_statements import CompiledStatement
from lorewell.store.backends.statements import Parameters, Rows, Statement

EMPTY_FILE_MARK = "begun_in_empty_file"
"""The name of a view that a store has if it was made in a file of no bytes, which may have been a store before."""

_SMALLEST_DATABASE_BYTES = 512
_READ_TIMEOUT_MS = 10_000
"""A reader waits only while another process recovers or closes the write-ahead log."""
_SHORTEST_PAUSE_SECONDS = 0.0005
_LONGEST_PAUSE_SECONDS = 0.003
_MOST_COMPILED_STATEMENTS = 256
_PRAGMAS = ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "cache_size=-32000")

_instances: "WeakSet[Sqlite]" = WeakSet()
_connecting = threading.Lock()
"""Guards `_instances`, and keeps this process from connecting while it reads a store's file for itself."""


class DamagedStoreError(StoreError):
    """A SQLite store's file has pages that are missing or wrong."""


class NotAStoreError(StoreError):
    """A file is another program's, or a store whose header has been destroyed."""


class Sqlite(Database):
    """A store in one SQLite file with a write-ahead log, which the processes of one machine may share."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "sqlite")
        self._settings = settings
        self.path = settings.store_path
        self._size_when_opened: int | None = None
        """None if there was no file."""
        self._migrated_copy: Path | None = None
        """What is read in place of a read-only file of an earlier format."""
        self._scratch = ExitStack()
        self._compiled = lru_cache(_MOST_COMPILED_STATEMENTS)(partial(CompiledStatement, self._engine.dialect))
        with _connecting:
            _instances.add(self)

    def open(self) -> None:
        """Check the store, make or upgrade it if need be, and turn on the log that a backup comes without."""
        was_open = self._opened
        super().open()
        if was_open or self.is_read_only():
            return
        with self._translating_errors():
            self._start_log()
        if self._size_when_opened is None:  # another process may have found our new file, and made the store in it
            self.forget_empty_file()

    def close(self) -> None:
        """Close the connections, and remove any copy that was made to be migrated."""
        super().close()
        self._scratch.close()

    def fetch(self, statement: Statement, **parameters: object) -> Rows:
        """Run a constant query on the driver, and return its rows."""
        connection = self._thread.connection
        if connection is None:
            with self.read():
                return self.fetch(statement, **parameters)
        compiled = self._compiled(statement, tuple(parameters))
        return compiled.fetch(driver(connection), parameters)

    def run(self, statement: Statement, parameter_sets: Sequence[Parameters]) -> None:
        """Run a constant statement on the driver, once with each set of parameters."""
        if parameter_sets:
            compiled = self._compiled(statement, tuple(parameter_sets[0]))
            compiled.run(driver(self.writer), parameter_sets)

    def exists(self) -> bool:
        """Say whether the file is there, or this thread has a transaction open on it."""
        return self._thread.connection is not None or self.path.exists()

    def size(self) -> int:
        """Return the file's size in bytes, without its log; 0 if there is no file."""
        if not self.path.exists():
            return 0
        return self.path.stat().st_size

    def problems(self) -> list[str]:
        """List the first few faults that SQLite's quick check finds in the file."""
        if not self._opened:
            self.open()
        return self._faults_in_file()

    def is_damaged(self) -> bool:
        """Say whether the file has faults, even such that it cannot be opened. It is not upgraded for this."""
        if not self.size():
            return False
        try:
            return bool(self._faults_in_file())
        except (DamagedStoreError, NotAStoreError):
            return True

    def ends_within_a_page(self) -> bool:
        """Say whether the file's size is no whole number of pages, and no log may still hold the rest."""
        if sqlite_files.has_unmerged_log(self.path):
            return False
        with self.raw_connection() as raw:
            (page_size,) = raw.execute("PRAGMA page_size").fetchone()
        return bool(self.size() % page_size)

    def began_in_empty_file(self) -> bool:
        """Say whether the store was made in a file of no bytes, as happens after a store is truncated to nothing."""
        with self.read() as connection:
            mark = connection.exec_driver_sql("SELECT 1 FROM sqlite_master WHERE name = ?", (EMPTY_FILE_MARK,))
            return mark.first() is not None

    def forget_empty_file(self) -> None:
        """Drop the record that the store was made in a file of no bytes."""
        if self.began_in_empty_file():
            with self.write():
                self.writer.exec_driver_sql(f"DROP VIEW IF EXISTS {EMPTY_FILE_MARK}")

    @contextmanager
    def raw_connection(self) -> Iterator[sqlite3.Connection]:
        """Borrow a connection to the file as it is, without making or upgrading a store in it."""
        with self._translating_errors():
            if not self._opened:
                self._check_location()
            with self._pooled_connection() as connection:
                yield driver(connection)

    @contextmanager
    def alone(self) -> Iterator[None]:
        """Close our connections and keep others out, so that the file can be replaced. Refuse if it is in use.

        The file is not read, so it may be damaged. The next transaction opens whatever is then at its path.
        """
        in_use = StoreError(f"Another process has {self.name} open. Stop it, and try again.")
        with _connecting:
            if self._pool.checkedout():
                raise in_use
            self._engine.dispose()
            self._opened = False
            if self._is_connected_in_this_process():
                raise in_use
            with sqlite_files.locked(self.path) as is_ours:
                if not is_ours:
                    raise in_use
                yield

    def _faults_in_file(self) -> list[str]:
        if self.ends_within_a_page():  # SQLite would read the rest as zeros
            return ["the file has been cut short"]
        with self.raw_connection() as raw:
            try:
                faults = [one_line(line) for (line,) in raw.execute("PRAGMA quick_check(5)") if line != "ok"]
                return faults or _wiped_texts(raw)
            except sqlite3.DatabaseError as error:
                if primary_code(error) != sqlite3.SQLITE_CORRUPT:
                    raise
                return [str(error)]

    @property
    def _pool(self) -> QueuePool:
        return cast(QueuePool, self._engine.pool)

    def _is_connected_in_this_process(self) -> bool:
        """Say whether any store of this process has a connection to our file. Call it while holding `_connecting`."""
        for other in _instances:
            is_connected = other._pool.checkedin() or other._pool.checkedout()
            if is_connected and other.path.resolve() == self.path.resolve():
                return True
        return False

    def _has_log(self) -> bool:
        return sqlite_files.log_of(self.path).exists()

    def is_read_only(self) -> bool:
        """Say whether the file or its folder is read-only to us, and no log shows that someone else is writing."""
        if not self.exists():
            return False
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        return not writable and not self._has_log()

    def _connect(self) -> sqlite3.Connection:
        """Open a connection. Even a reader makes two files beside the store, unless told that nothing can write."""
        immutable = self.is_read_only()
        name = sqlite_uri(self._migrated_copy or self.path, "immutable=1") if immutable else self.path
        with _connecting:
            raw = sqlite3.connect(
                name, timeout=_READ_TIMEOUT_MS / 1000, isolation_level=None, check_same_thread=False, uri=immutable
            )
        try:
            for pragma in _PRAGMAS:
                raw.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            raw.close()
            raise
        return raw

    def _check_location(self) -> None:
        """Refuse a folder, a file too small to be a database, or a stray log. Make the folder if it is absent."""
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder, not a store. Name a file in it, such as lorewell.db.")
        # SQLite would take a file of one byte for an empty database, and write over it.
        if 0 < self.size() < _SMALLEST_DATABASE_BYTES:
            raise self._not_a_store_error()
        self._refuse_stray_log()
        self._size_when_opened = self.size() if self.exists() else None
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def _refuse_stray_log(self) -> None:
        """Refuse a file beside the log of an earlier one, whose pages SQLite would write over it without a word."""
        with _connecting:
            # Closing a file drops all of a process's locks on it. And if we are connected, the log is in use.
            if self._is_connected_in_this_process() or not sqlite_files.has_stray_log(self.path):
                return
        raise StoreError(
            f"{self.name} has been replaced or emptied, but the log of the earlier store is still beside it. "
            f"Run `lorewell restore BACKUP`; or, to use the file as it is, delete {sqlite_files.log_of(self.path)}."
        )

    def _upgrade(self) -> None:
        """Turn on the write-ahead log, which cannot be done in a transaction, then make or migrate the tables."""
        if self.is_read_only():
            self._read_from_migrated_copy()
            return
        self._start_log()
        super()._upgrade()

    def _read_from_migrated_copy(self) -> None:
        """Migrate a temporary copy of a file that cannot be written, and read that instead."""
        import shutil
        import tempfile

        folder = self._scratch.enter_context(tempfile.TemporaryDirectory())
        copy_path = shutil.copyfile(self.path, Path(folder, self.path.name))
        with closing(Sqlite(replace(self._settings, store=str(copy_path)))) as copy:
            copy.open()
        self._migrated_copy = copy_path
        self._engine.dispose()

    def _start_log(self) -> None:
        """Turn on the write-ahead log, unless it is on."""
        with self._engine.connect() as connection:
            deadline = time.monotonic() + self._lock_timeout
            _execute_when_free(driver(connection), "PRAGMA journal_mode=WAL", deadline)

    @contextmanager
    def _read_transaction(self) -> Iterator[Connection]:
        with self._pooled_connection() as connection:
            driver(connection).execute("BEGIN")
            yield connection

    @contextmanager
    def _write_transaction(self, deadline: float, *, exclusive: bool) -> Iterator[Connection]:
        """Begin a write and take the file's write lock. In SQLite every write is exclusive."""
        with self._pooled_connection() as connection:
            _execute_when_free(driver(connection), "BEGIN IMMEDIATE", deadline)
            yield connection

    @contextmanager
    def _pooled_connection(self) -> Iterator[Connection]:
        """Borrow a connection, and roll back whatever the block has not committed."""
        with self._engine.connect() as connection:
            try:
                yield connection
            finally:
                if not connection.invalidated:
                    driver(connection).rollback()

    def _read_format(self, connection: Connection) -> int:
        """Read the format from the file's header: 0 for an empty database. Refuse another program's."""
        application_id, user_version, schema_objects = connection.exec_driver_sql(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).one()
        is_empty = application_id == 0 and user_version == 0 and schema_objects == 0
        is_ours = application_id == sqlite_files.APPLICATION_ID and user_version >= 1
        if not (is_empty or is_ours):
            raise self._not_a_store_error()
        return int(user_version)

    def _write_format(self, connection: Connection, format: int, *, is_new: bool) -> None:
        """Mark the file's header as that of a store in this format."""
        connection.exec_driver_sql(f"PRAGMA application_id={sqlite_files.APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version={format}")
        if is_new and self._size_when_opened == 0:
            connection.exec_driver_sql(f"CREATE VIEW {EMPTY_FILE_MARK} AS SELECT 1")

    def _in_transaction(self, connection: Connection) -> bool:
        return not connection.invalidated and driver(connection).in_transaction

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except UnicodeDecodeError as error:
            if b"malformed database schema" not in error.object:  # SQLite's message quotes the damaged bytes
                raise
            raise self._damaged_error() from error
        except (DBAPIError, sqlite3.Error, OSError) as error:
            raise self._translate(driver_error(error)) from error

    def _damaged_error(self) -> StoreError:
        return DamagedStoreError(
            f"The store {self.name} is damaged. Run `lorewell doctor --repair` on it to save what can be read, "
            "or `lorewell restore BACKUP`."
        )

    def _not_a_store_error(self) -> StoreError:
        return NotAStoreError(
            f"{self.name} is not a Lorewell store. Name a store, or a new file to start one. "
            "If it was one, run `lorewell doctor --repair` or `lorewell restore BACKUP`."
        )

    def _translate(self, error: BaseException) -> StoreError:
        """Return our error, with advice, for one of SQLite's or the operating system's."""
        match primary_code(error):
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_store_error()
            case sqlite3.SQLITE_BUSY:
                return self._busy_error()
            case sqlite3.SQLITE_FULL:
                return StoreError(f"The disk that holds {self.path} is full. Free some space and try again.")
            case sqlite3.SQLITE_CORRUPT:
                return self._damaged_error()
            case sqlite3.SQLITE_READONLY:
                return StoreError(f"The store {self.path} is read-only. Check its permissions and its folder's.")
            case sqlite3.SQLITE_IOERR:
                return StoreError(
                    f"The disk refused a read or a write of {self.path}. Check its space, quota and health."
                )
        cause = one_line(getattr(error, "strerror", None) or error)
        return StoreError(f"Cannot use the store {self.path}: {cause}. Check the path and its permissions.")


def primary_code(error: BaseException) -> int:
    """Return SQLite's primary result code, the low byte of the extended one; 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _wiped_texts(raw: sqlite3.Connection) -> list[str]:
    """Report the items whose text ends in zeros. SQLite's check passes a long row whose last page was wiped."""
    (application_id,) = raw.execute("PRAGMA application_id").fetchone()
    if application_id != sqlite_files.APPLICATION_ID:
        return []
    wiped = raw.execute("SELECT id FROM items WHERE substr(CAST(content AS BLOB), -1) = x'00' LIMIT 5")
    return [f"the end of {id} has been wiped" for (id,) in wiped]


def _execute_when_free(raw: sqlite3.Connection, statement: str, deadline: float) -> None:
    """Run a statement that needs the write lock, trying again until the deadline while the file is busy.

    The pauses are short and random. SQLite's own growing ones let a waiting writer starve.
    """
    raw.execute("PRAGMA busy_timeout=0")
    try:
        while True:
            try:
                raw.execute(statement).close()
            except sqlite3.OperationalError as error:
                if primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(_SHORTEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS))
            else:
                return
    finally:
        raw.execute(f"PRAGMA busy_timeout={_READ_TIMEOUT_MS}")
