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

from lorewell.core.addresses import sqlite_uri
from lorewell.core.errors import StoreError, one_line
from lorewell.core.settings import Settings
from lorewell.store.backends.database import Database, driver

APPLICATION_ID = int.from_bytes(b"LORE")
_SMALLEST_DATABASE = 512
_READ_PATIENCE_MS = 10_000  # a reader waits only while another process recovers or closes the log


class Sqlite(Database):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "sqlite")
        self.path = settings.store_path

    def exists(self) -> bool:
        return self.path.exists()

    def size(self) -> int:
        return self.path.stat().st_size if self.exists() else 0

    def problems(self) -> list[str]:
        with self.read() as connection:
            try:
                return [
                    one_line(line) for (line,) in driver(connection).execute("PRAGMA quick_check(5)") if line != "ok"
                ]
            except sqlite3.DatabaseError as error:
                if _code(error) != sqlite3.SQLITE_CORRUPT:
                    raise
                return [str(error)]

    def require_alone(self) -> None:
        """The last connection to close removes the log."""
        self._engine.dispose()
        if Path(f"{self.path}-wal").exists():
            raise StoreError(f"Another process has {self.path} open. Stop it, and try again.")

    def copy_to(self, path: Path) -> None:
        """In one step, which reads one snapshot and holds no writer up."""
        with self.read() as connection, closing(sqlite3.connect(path)) as copy:
            driver(connection).backup(copy)

    def _connect(self) -> sqlite3.Connection:
        # Even a reader makes two files beside the store, unless it is told that nothing can write.
        frozen = self.exists() and not all(os.access(path, os.W_OK) for path in (self.path, self.path.parent))
        frozen &= not Path(f"{self.path}-wal").exists()
        name = sqlite_uri(self.path, "immutable=1") if frozen else self.path
        own = sqlite3.connect(name, _READ_PATIENCE_MS / 1000, isolation_level=None, check_same_thread=False, uri=frozen)
        try:
            for pragma in ("foreign_keys=ON", "synchronous=FULL", "secure_delete=ON", "cache_size=-32000"):
                own.execute(f"PRAGMA {pragma}")
        except sqlite3.Error:
            own.close()
            raise
        return own

    def _prepare(self) -> None:
        if self.path.is_dir():
            raise StoreError(f"{self.path} is a folder, not a store. Name a file in it, such as lorewell.db.")
        # SQLite would take a file of one byte for an empty database, and write over it.
        if 0 < self.size() < _SMALLEST_DATABASE:
            raise self._not_a_store()
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def _upgrade(self) -> None:
        with self._engine.connect() as connection:
            _insist(driver(connection), "PRAGMA journal_mode=WAL", time.monotonic() + self._lock_timeout)
        super()._upgrade()

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._checkout() as connection:
            driver(connection).execute("BEGIN")
            yield connection

    @contextmanager
    def _writing(self, deadline: float, exclusive: bool) -> Iterator[Connection]:
        with self._checkout() as connection:
            _insist(driver(connection), "BEGIN IMMEDIATE", deadline)
            yield connection

    @contextmanager
    def _checkout(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            try:
                yield connection
            finally:
                if not connection.invalidated:
                    driver(connection).rollback()

    def _format(self, connection: Connection) -> int:
        application, found, tables = connection.exec_driver_sql(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).one()
        if (application, found, tables) != (0, 0, 0) and (application != APPLICATION_ID or found < 1):
            raise self._not_a_store()
        return int(found)

    def _mark(self, connection: Connection, format: int, *, fresh: bool) -> None:
        connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
        connection.exec_driver_sql(f"PRAGMA user_version={format}")

    def _in_transaction(self, connection: Connection) -> bool:
        return not connection.invalidated and driver(connection).in_transaction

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


def _code(error: BaseException) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def _insist(own: sqlite3.Connection, statement: str, deadline: float) -> None:
    """Retry with short random pauses. SQLite's own growing ones let a waiting writer starve."""
    own.execute("PRAGMA busy_timeout=0")
    try:
        while True:
            try:
                own.execute(statement).close()
            except sqlite3.OperationalError as error:
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(random.uniform(0.0005, 0.003))
            else:
                return
    finally:
        own.execute(f"PRAGMA busy_timeout={_READ_PATIENCE_MS}")
