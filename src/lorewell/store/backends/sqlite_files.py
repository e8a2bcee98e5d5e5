"""A SQLite store as files on a disk: its header, the files beside it, and their locks.

The layout is that of https://www.sqlite.org/fileformat2.html. On POSIX, closing a file drops all the locks that the
process holds on it, so nothing here may be used on a file to which this process has a connection.
"""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

APPLICATION_ID = int.from_bytes(b"LORE")
"""The number in a file's header that marks it as a Lorewell store."""
HEADER_BYTES = 100
COMPANION_SUFFIXES = ("-wal", "-shm", "-journal")
"""What SQLite adds to a database's name for the files that it keeps beside it."""

_SIGNATURE = b"SQLite format 3\0"
_WRITTEN_WITH_LOG = 2
_LARGEST_PAGE = 65536  # which the header writes as 1


class FileHeader(NamedTuple):
    """What the start of a SQLite file says."""

    is_store: bool
    format: int
    page_size: int
    uses_log: bool
    """True of every store that is in use, and of no backup until it is opened as a store."""


def read_header(stream: io.BufferedReader) -> FileHeader | None:
    """Read the header at the start of a stream, without moving on in it. Returns None if it is not SQLite's."""
    data = stream.peek(HEADER_BYTES)
    if len(data) < HEADER_BYTES or not data.startswith(_SIGNATURE):
        return None
    page_size = int.from_bytes(data[16:18])
    return FileHeader(
        is_store=int.from_bytes(data[68:72]) == APPLICATION_ID,
        format=int.from_bytes(data[60:64]),
        page_size=_LARGEST_PAGE if page_size == 1 else page_size,
        uses_log=data[18] == _WRITTEN_WITH_LOG,
    )


def log_of(path: Path) -> Path:
    """Return where a database's write-ahead log is: beside the file itself, and not beside a link to it."""
    return Path(f"{path.resolve()}-wal")


def has_unmerged_log(path: Path) -> bool:
    """Say whether there is a log beside a database, with something in it."""
    try:
        return log_of(path).stat().st_size > 0
    except FileNotFoundError:
        return False


def has_stray_log(path: Path) -> bool:
    """Say whether the log beside a file cannot be its own, as the file is empty or its header says that it has none.

    The log is looked at first: a store changes its header before it starts a log, so a live one never seems stray.
    """
    if not has_unmerged_log(path) or not path.exists():
        return False
    with path.open("rb") as stream:
        header = read_header(stream)
        if header is None:
            return not stream.peek(1)
    return not header.uses_log


@contextmanager
def locked(path: Path) -> Iterator[bool]:
    """Lock a database against every other process, and say whether that worked. It does not if one has it open.

    A connection with a log holds shared locks on the file and on the log's index for as long as it lasts.
    """
    if sys.platform == "win32":  # there, a file that is open cannot be renamed
        yield True
        return

    import fcntl

    with ExitStack() as stack:
        is_ours = True
        for file in (path, Path(f"{path.resolve()}-shm")):
            try:
                stream = stack.enter_context(file.open("r+b"))
            except FileNotFoundError:
                continue
            try:
                fcntl.lockf(stream, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                is_ours = False
        yield is_ours
