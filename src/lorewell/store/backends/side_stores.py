"""The SQLite files that a transfer reads or writes beside the store: backups, and drafts of backups and of stores."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lorewell.core.errors import StoreError, one_line
from lorewell.core.settings import Settings
from lorewell.store.backends.database import Database
from lorewell.store.backends.sqlite import EMPTY_FILE_MARK, Sqlite, primary_code

_FAILED_WRITES = (
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_FSYNC,
    sqlite3.SQLITE_IOERR_DIR_FSYNC,
    sqlite3.SQLITE_IOERR_TRUNCATE,
    sqlite3.SQLITE_CANTOPEN,
)


class DestinationError(StoreError):
    """A copy cannot be written where it was to go. Nothing is wrong with what was being copied."""


class SideStore(Sqlite):
    """A second store, which errors call by `name`. A failure to write it is one to write `destination`.

    No write-ahead log is started for it. So a backup is not changed by being read, and a draft is whole in one file
    as soon as a write commits, where a full disk could leave a log unmerged without any error.
    """

    def __init__(self, settings: Settings, *, name: str = "", destination: str = "") -> None:
        super().__init__(settings)
        self.name = name or self.name
        self._destination = destination

    def _start_log(self) -> None:
        """Leave the file's journal mode as it is."""

    def _check_location(self) -> None:
        """Check the path as for any store. A draft starts as an empty file, which is not worth recording."""
        super()._check_location()
        self._size_when_opened = self._size_when_opened or None

    def _translate(self, error: BaseException) -> StoreError:
        if self._destination and _is_failed_write(error):
            return cannot_write(self._destination, error)
        return super()._translate(error)


def copy_file(source: Database, draft: Path, destination: str) -> None:
    """Copy a SQLite store as it is, in one step, which reads one snapshot and holds no writer up.

    The copy's header says that it has no log, by which a log that is later found beside it is known as a stray.
    """
    assert isinstance(source, Sqlite)
    with source.raw_connection() as raw, blaming_destination(destination), closing(sqlite3.connect(draft)) as copy:
        raw.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")
        copy.execute(f"DROP VIEW IF EXISTS {EMPTY_FILE_MARK}")


@contextmanager
def blaming_destination(destination: str) -> Iterator[None]:
    """Turn an `OSError`, or a write that SQLite could not make, into an error that names `destination`.

    Use it inside any transaction, which would otherwise take such an error for its store's.
    """
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if isinstance(error, OSError) or _is_failed_write(error):
            raise cannot_write(destination, error) from error
        raise


def cannot_write(destination: str, error: BaseException) -> DestinationError:
    """Make the error that says why something could not be written."""
    cause = one_line(getattr(error, "strerror", None) or error)
    if primary_code(error) == sqlite3.SQLITE_FULL:
        cause = "its disk is full"
    return DestinationError(f"Cannot write {destination}: {cause}. Check the space and the permissions there.")


def _is_failed_write(error: BaseException) -> bool:
    """Say whether SQLite failed to write a file, and not to read one."""
    return primary_code(error) == sqlite3.SQLITE_FULL or getattr(error, "sqlite_errorcode", 0) in _FAILED_WRITES
