"""The store in a PostgreSQL database, which processes on many machines share."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from lorewell.core.errors import InputError, LimitError, LorewellError, SettingsError, StoreError, one_line
from lorewell.core.settings import Settings
from lorewell.store import schema
from lorewell.store.backends.database import Database, driver, driver_error

WRITE_LOCK_ID = int.from_bytes(b"LORE")
"""The advisory lock that a writer takes as its transaction begins, and holds until it commits or rolls back."""

_RESTART_SECONDS = 10
"""How long a server that has gone is waited for."""
_RECONNECT_PAUSE_SECONDS = 0.2
_LONGEST_LOCK_TIMEOUT_MS = 2**31 - 1

_CONNECTION_DEFAULTS: dict[str, Any] = {
    "connect_timeout": 10,
    "application_name": "lorewell",
    "keepalives_idle": 30,
    "keepalives_interval": 5,
}
# The server's keepalives free the writers' lock when its holder's machine has gone without a word.
_SET_UP_SESSION = (
    "SET jit = off; SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"
)
_BEGIN_READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"

_OUTAGE_SQLSTATES = ("08", "57P", "53300")
"""How the error codes start for a failed connection, a server that stops or starts, and too many connections."""


class Postgres(Database):
    """A store in PostgreSQL. Writers take turns under one advisory lock, and readers do not wait for them."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "postgresql+psycopg")
        self._url = "postgresql://" + settings.store.partition("://")[2]
        self._reader_slots = threading.Semaphore(settings.store_connections)

    def exists(self) -> bool:
        """Say yes, as using a database never makes a file."""
        return True

    def size(self) -> int:
        """Return the size of the whole database in bytes."""
        with self.read() as connection:
            return int(connection.exec_driver_sql("SELECT pg_database_size(current_database())").scalar_one())

    def problems(self) -> list[str]:
        """List the indexes that PostgreSQL has marked as not valid."""
        invalid = "SELECT indexrelid::regclass::text FROM pg_index WHERE NOT indisvalid"
        with self.read() as connection:
            names = connection.exec_driver_sql(invalid).scalars()
            return [f"the index {name} is not valid" for name in names]

    def _connect(self) -> psycopg.Connection:
        """Open a connection. The URL's options override the defaults, but not the encoding."""
        options: dict[str, Any] = {**_CONNECTION_DEFAULTS, **conninfo_to_dict(self._url), "client_encoding": "utf8"}
        raw = psycopg.connect(autocommit=True, **options)
        raw.execute(_SET_UP_SESSION)
        return raw

    def _check_location(self) -> None:
        """Refuse a URL that the driver cannot parse."""
        try:
            conninfo_to_dict(self._url)
        except psycopg.Error:  # its message quotes the password
            raise SettingsError(
                "The store's URL cannot be read. Write postgresql://USER:PASSWORD@HOST/DATABASE, "
                "with any @, / or % in the password percent-encoded."
            ) from None

    @contextmanager
    def _read_transaction(self) -> Iterator[Connection]:
        """Open a snapshot, once fewer than store_connections others are open in this process."""
        with self._reader_slots, self._transaction(_BEGIN_READ) as connection:
            yield connection
            driver(connection).execute("COMMIT")  # after a rollback, psycopg prepares every statement again

    @contextmanager
    def _write_transaction(self, deadline: float, *, exclusive: bool) -> Iterator[Connection]:
        """Begin a write and, if it is `exclusive`, take the advisory lock in the same round trip."""
        ms_left = round(1000 * (deadline - time.monotonic()))
        timeout_ms = min(max(ms_left, 1), _LONGEST_LOCK_TIMEOUT_MS)  # 0 would mean no limit
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {timeout_ms}"
        if exclusive:
            begin += f"; SELECT pg_advisory_xact_lock({WRITE_LOCK_ID})"
        with self._transaction(begin) as connection:
            yield connection

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Connection]:
        """Start a transaction with the SQL in `begin`, and roll back whatever the block has not committed."""
        with self._begin_with_retries(begin) as connection:
            try:
                yield connection
            finally:
                self._roll_back(connection)

    def _begin_with_retries(self, begin: str) -> Connection:
        """Return a connection that has run `begin`. Until then nothing has happened, so it is safe to try again.

        An outage is waited out only if the store has been opened before, so that a wrong URL fails at once.
        """
        deadline = time.monotonic()
        if self._opened:
            deadline += _RESTART_SECONDS
        while True:
            connection = None
            try:
                connection = self._engine.connect()
                driver(connection).execute(begin)
            except (DBAPIError, psycopg.Error) as error:
                if connection is not None:
                    self._roll_back(connection)
                    connection.close()
                if not _is_outage(driver_error(error)) or time.monotonic() > deadline:
                    raise
                if connection is None:  # a dead connection from the pool is no reason to wait
                    time.sleep(_RECONNECT_PAUSE_SECONDS)
            else:
                return connection

    def _roll_back(self, connection: Connection) -> None:
        """End any open transaction. If that fails, keep the connection from going back into the pool."""
        if connection.invalidated:
            return
        with suppress(psycopg.Error):
            driver(connection).rollback()
        if driver(connection).info.transaction_status != TransactionStatus.IDLE:
            connection.invalidate()

    def _commit(self, connection: Connection) -> None:
        """Commit, or raise. PostgreSQL answers the COMMIT of a failed transaction with a rollback, and no error."""
        outcome = driver(connection).execute("COMMIT").statusmessage
        if outcome != "COMMIT":
            raise StoreError(f"A write to {self.name} failed part way, and was undone. Try again.")

    def _read_format(self, connection: Connection) -> int:
        """Read the format from the table `lorewell`. Without it, return 0 if a store can be made here."""
        list_tables = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        tables = set(connection.exec_driver_sql(list_tables).scalars())
        if "lorewell" in tables:
            return int(connection.exec_driver_sql("SELECT format FROM lorewell").scalar_one())
        if not tables.isdisjoint(schema.metadata.tables):
            raise self._not_a_store_error()
        if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StoreError(f"{self.name} is not in UTF-8. Make the database with `createdb -E UTF8 -T template0`.")
        return 0

    def _write_format(self, connection: Connection, format: int, *, is_new: bool) -> None:
        """Record the format in the table `lorewell`. A new store first gets that table, and pgvector's."""
        if is_new:
            self._enable_pgvector(connection)
            connection.exec_driver_sql(schema.CREATE_NEIGHBOURS)
            connection.exec_driver_sql("CREATE TABLE lorewell AS SELECT 0 AS format")
        connection.exec_driver_sql(f"UPDATE lorewell SET format = {format}")

    def _enable_pgvector(self, connection: Connection) -> None:
        try:
            connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
        except DBAPIError as error:
            raise StoreError(
                f"{self.name} lacks pgvector. Install it, and have a superuser run CREATE EXTENSION vector there."
            ) from error

    def _in_transaction(self, connection: Connection) -> bool:
        """Say whether the connection is alive. PostgreSQL keeps even a failed transaction open."""
        return not (connection.invalidated or driver(connection).closed)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, psycopg.Error) as error:
            raise self._translate(driver_error(error)) from error

    def _translate(self, error: BaseException) -> LorewellError:
        """Return our error, with advice, for one of psycopg's."""
        match error:
            case psycopg.errors.LockNotAvailable():
                return self._busy_error()
            case psycopg.errors.DiskFull():
                return StoreError(f"The disk that holds {self.name} is full. Free some space and try again.")
            case psycopg.errors.ProgramLimitExceeded():
                return LimitError("An id, path or tag is over PostgreSQL's limit of 2,600 bytes. Shorten it.")
            case psycopg.DataError():
                return InputError("PostgreSQL cannot hold one of the values, such as a NUL character. Remove it.")
        first_line = str(error).partition("\n")[0]  # the details below may quote a row
        advice = "Check the server and the URL" if _is_outage(error) else "Check the server's log and your privileges"
        return StoreError(f"Cannot use the store {self.name}: {one_line(first_line)}. {advice}.")


def _is_outage(error: BaseException) -> bool:
    """Say whether an error means that the server cannot be reached just now."""
    if not isinstance(error, psycopg.OperationalError):
        return False
    if not error.sqlstate:  # the server did not answer at all
        return True
    return error.sqlstate.startswith(_OUTAGE_SQLSTATES)
