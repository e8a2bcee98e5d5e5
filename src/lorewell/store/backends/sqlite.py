"""The store as one SQLite file."""

import os
import random
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from lorewell.core.errors import StoreError, one_line
from lorewell.core.settings import Settings
from lorewell.core.sqlite_uris import sqlite_uri
from lorewell.store.backends.database import Database, driver, driver_error

APPLICATION_ID = int.from_bytes(b"LORE")
"""The number in a file's header that marks it as a Lorewell store."""

_SMALLEST_DATABASE_BYTES = 512
_READ_TIMEOUT_MS = 10_000
"""A reader waits only while another process recovers or closes the write-ahead log."""
_SHORTEST_PAUSE_SECONDS = 0.0005
_LONGEST_PAUSE_SECONDS = 0.003
_PRAGMAS = ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "cache_size=-32000")


class Sqlite(Database):
    """A store in one SQLite file with a write-ahead log, which the processes of one machine may share."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "sqlite")
        self.path = settings.store_path

    def exists(self) -> bool:
        """Say whether the file is there."""
        return self.path.exists()

    def size(self) -> int:
        """Return the file's size in bytes, without its log; 0 if there is no file."""
        if not self.exists():
            return 0
        return self.path.stat().st_size

    def problems(self) -> list[str]:
        """List the first few faults that SQLite's quick check finds in the file."""
        with self.read() as connection:
            try:
                report = driver(connection).execute("PRAGMA quick_check(5)")
                return [one_line(line) for (line,) in report if line != "ok"]
            except sqlite3.DatabaseError as error:
                if _primary_code(error) != sqlite3.SQLITE_CORRUPT:
                    raise
                return [str(error)]

    def require_alone(self) -> None:
        """Close our connections, and refuse if another process has the file open.

        The last connection to close removes the log, so a log that stays is someone else's.
        """
        self._engine.dispose()
        if self._has_log():
            raise StoreError(f"Another process has {self.path} open. Stop it, and try again.")

    def copy_to(self, path: Path) -> None:
        """Copy the store to a file in one step, which reads one snapshot and holds no writer up."""
        with self.read() as connection, closing(sqlite3.connect(path)) as copy:
            driver(connection).backup(copy)

    def _has_log(self) -> bool:
        return Path(f"{self.path}-wal").exists()

    def _is_immutable(self) -> bool:
        """Say whether the file or its folder is read-only to us, and no log shows that someone else is writing."""
        if not self.exists():
            return False
        writable = os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)
        return not writable and not self._has_log()

    def _connect(self) -> sqlite3.Connection:
        """Open a connection. Even a reader makes two files beside the store, unless told that nothing can write."""
        immutable = self._is_immutable()
        name = sqlite_uri(self.path, "immutable=1") if immutable else self.path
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
        """Refuse a folder, or a file too small to be a database. Make the store's folder if it is absent."""
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder, not a store. Name a file in it, such as lorewell.db.")
        # SQLite would take a file of one byte for an empty database, and write over it.
        if 0 < self.size() < _SMALLEST_DATABASE_BYTES:
            raise self._not_a_store_error()
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def _upgrade(self) -> None:
        """Turn on the write-ahead log, which cannot be done in a transaction, then make or migrate the tables."""
        with self._engine.connect() as connection:
            deadline = time.monotonic() + self._lock_timeout
            _execute_when_free(driver(connection), "PRAGMA journal_mode=WAL", deadline)
        super()._upgrade()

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
        is_ours = application_id == APPLICATION_ID and user_version >= 1
        if not (is_empty or is_ours):
            raise self._not_a_store_error()
        return int(user_version)

    def _write_format(self, connection: Connection, format: int, *, is_new: bool) -> None:
        """Mark the file's header as that of a store in this format."""
        connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version={format}")

    def _in_transaction(self, connection: Connection) -> bool:
        return not connection.invalidated and driver(connection).in_transaction

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, sqlite3.Error, OSError) as error:
            raise self._translate(driver_error(error)) from error

    def _translate(self, error: BaseException) -> StoreError:
        """Return our error, with advice, for one of SQLite's or the operating system's."""
        match _primary_code(error):
            case sqlite3.SQLITE_NOTADB:
                return self._not_a_store_error()
            case sqlite3.SQLITE_BUSY:
                return self._busy_error()
            case sqlite3.SQLITE_FULL:
                return StoreError(f"The disk that holds {self.path} is full. Free some space and try again.")
            case sqlite3.SQLITE_CORRUPT:
                return StoreError(
                    f"The store {self.path} is damaged. Run `lorewell doctor --repair` on it, or use a backup."
                )
            case sqlite3.SQLITE_READONLY:
                return StoreError(f"The store {self.path} is read-only. Check its permissions and its folder's.")
            case sqlite3.SQLITE_IOERR:
                return StoreError(
                    f"The disk refused a read or a write of {self.path}. Check its space, quota and health."
                )
        cause = one_line(getattr(error, "strerror", None) or error)
        return StoreError(f"Cannot use the store {self.path}: {cause}. Check the path and its permissions.")


def _primary_code(error: BaseException) -> int:
    """Return SQLite's primary result code, the low byte of the extended one; 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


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
                if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(_SHORTEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS))
            else:
                return
    finally:
        raw.execute(f"PRAGMA busy_timeout={_READ_TIMEOUT_MS}")
