"""The store in a PostgreSQL database, which processes on many machines share."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from lorewell.core.errors import InputError, LimitError, LorewellError, SettingsError, StoreError, one_line
from lorewell.core.settings import Settings
from lorewell.store import schema
from lorewell.store.backends.database import Database, driver
from lorewell.store.index import hnsw

TURN = int.from_bytes(b"LORE")
"""The advisory lock that a writer holds."""
_RESTART_SECONDS = 10  # how long a server that has gone is waited for
_DEFAULTS = {"connect_timeout": 10, "application_name": "lorewell", "keepalives_idle": 30, "keepalives_interval": 5}
# The server's keepalives free the writers' lock when its holder's machine has gone without a word.
_SESSION = "SET jit = off; SET tcp_keepalives_idle = 15; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3"


class Postgres(Database):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings, "postgresql+psycopg")
        self._url = "postgresql://" + settings.store.partition("://")[2]
        self._readers = threading.Semaphore(settings.store_connections)

    def exists(self) -> bool:
        return True

    def size(self) -> int:
        with self.read() as connection:
            return int(connection.exec_driver_sql("SELECT pg_database_size(current_database())").scalar_one())

    def problems(self) -> list[str]:
        invalid = "SELECT indexrelid::regclass::text FROM pg_index WHERE NOT indisvalid"
        with self.read() as connection:
            return [f"the index {name} is not valid" for name in connection.exec_driver_sql(invalid).scalars()]

    def _connect(self) -> psycopg.Connection:
        options = _DEFAULTS | conninfo_to_dict(self._url) | {"client_encoding": "utf8"}
        own = psycopg.connect(autocommit=True, **options)  # type: ignore[arg-type]
        own.execute(_SESSION)
        return own

    def _prepare(self) -> None:
        try:
            conninfo_to_dict(self._url)
        except psycopg.Error:  # its message quotes the password
            raise SettingsError(
                "The store's URL cannot be read. Write postgresql://USER:PASSWORD@HOST/DATABASE, "
                "with any @, / or % in the password percent-encoded."
            ) from None

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._readers, self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as connection:
            yield connection
            driver(connection).execute("COMMIT")  # after a rollback, psycopg prepares every statement again

    @contextmanager
    def _writing(self, deadline: float, exclusive: bool) -> Iterator[Connection]:
        patience = min(max(round(1000 * (deadline - time.monotonic())), 1), 2**31 - 1)
        begin = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = {patience}"
        with self._begun(f"{begin}; SELECT pg_advisory_xact_lock({TURN})" if exclusive else begin) as connection:
            yield connection

    @contextmanager
    def _begun(self, begin: str) -> Iterator[Connection]:
        with self._recovered(begin) as connection:
            try:
                yield connection
            finally:
                self._roll_back(connection)

    def _recovered(self, begin: str) -> Connection:
        """A connection that has begun. Until then nothing has happened, so it is safe to try again."""
        deadline = time.monotonic() + _RESTART_SECONDS * self._opened
        while True:
            connection = None
            try:
                connection = self._engine.connect()
                driver(connection).execute(begin)
            except (DBAPIError, psycopg.Error) as error:
                if connection is not None:
                    self._roll_back(connection)
                    connection.close()
                if not _is_outage(getattr(error, "orig", error)) or time.monotonic() > deadline:
                    raise
                time.sleep(0.2 * (connection is None))
            else:
                return connection

    def _roll_back(self, connection: Connection) -> None:
        if not connection.invalidated:
            with suppress(psycopg.Error):
                driver(connection).rollback()
            if driver(connection).info.transaction_status != TransactionStatus.IDLE:
                connection.invalidate()

    def _commit(self, connection: Connection) -> None:
        # PostgreSQL answers the COMMIT of a failed transaction with a rollback, and no error.
        if driver(connection).execute("COMMIT").statusmessage != "COMMIT":
            raise StoreError(f"A write to {self.name} failed part way, and was undone. Try again.")

    def _format(self, connection: Connection) -> int:
        listing = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
        if "lorewell" in (tables := set(connection.exec_driver_sql(listing).scalars())):
            return int(connection.exec_driver_sql("SELECT format FROM lorewell").scalar_one())
        if not tables.isdisjoint(schema.metadata.tables):
            raise self._not_a_store()
        if connection.exec_driver_sql("SHOW server_encoding").scalar() != "UTF8":
            raise StoreError(f"{self.name} is not in UTF-8. Make the database with `createdb -E UTF8 -T template0`.")
        return 0

    def _mark(self, connection: Connection, format: int, *, fresh: bool) -> None:
        if fresh:
            try:
                connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
            except DBAPIError as error:
                raise StoreError(
                    f"{self.name} lacks pgvector. Install it, and have a superuser run CREATE EXTENSION vector there."
                ) from error
            connection.exec_driver_sql(hnsw.TABLE)
            connection.exec_driver_sql("CREATE TABLE lorewell AS SELECT 0 AS format")
        connection.exec_driver_sql(f"UPDATE lorewell SET format = {format}")

    def _in_transaction(self, connection: Connection) -> bool:
        return not (connection.invalidated or driver(connection).closed)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, psycopg.Error) as error:
            raise self._explain(getattr(error, "orig", error)) from error

    def _explain(self, error: BaseException) -> LorewellError:
        match error:
            case psycopg.errors.LockNotAvailable():
                return self._busy()
            case psycopg.errors.DiskFull():
                return StoreError(f"The disk that holds {self.name} is full. Free some space and try again.")
            case psycopg.errors.ProgramLimitExceeded():
                return LimitError("An id, path or tag is over PostgreSQL's limit of 2,600 bytes. Shorten it.")
            case psycopg.DataError():
                return InputError("PostgreSQL cannot hold one of the values, such as a NUL character. Remove it.")
        cause = one_line(str(error).partition("\n")[0])  # the details below may quote a row
        advice = "Check the server and the URL" if _is_outage(error) else "Check the server's log and your privileges"
        return StoreError(f"Cannot use the store {self.name}: {cause}. {advice}.")


def _is_outage(error: BaseException) -> bool:
    code = getattr(error, "sqlstate", None) or "08"
    return isinstance(error, psycopg.OperationalError) and code.startswith(("08", "57P", "53300"))
