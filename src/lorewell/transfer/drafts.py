"""Writing a file or a folder under a hidden name, so that it gets its own only once it is whole."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from lorewell.store.backends.side_stores import blaming_destination
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.backends.sqlite_files import COMPANION_SUFFIXES
from lorewell.store.index import sign_bits
from lorewell.text import times


@contextmanager
def scratch_folder(parent: Path, destination: str) -> Iterator[Path]:
    """Give a hidden folder inside `parent`, and remove it afterwards. A failed write is blamed on `destination`."""
    with blaming_destination(destination):
        parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=parent, prefix=".lorewell-") as scratch:
            yield Path(scratch)


@contextmanager
def draft_file(parent: Path, destination: str) -> Iterator[Path]:
    """Give an empty file in a `scratch_folder`, which only its owner can read."""
    with scratch_folder(parent, destination) as scratch:
        draft = scratch / "draft"
        draft.touch(0o600)
        yield draft


def publish(draft: Path, target: Path) -> None:
    """Put a draft on disk, and give it its name."""
    _flush_file(draft)
    draft.replace(target)
    _flush_folder(target.parent)


def replace_store(db: Sqlite, draft: Path, label: str) -> Path | None:
    """Put a draft in a store's place. Call it inside `db.alone()`.

    The store's file and its log are kept beside it, under a name with `label`. Returns that, or None if there was none.
    """
    store = db.path.resolve()
    kept = name_beside(store, label)
    had_file = store.exists()
    if had_file:
        _copy_permissions(store, draft)
    _flush_file(draft)

    moved = []
    try:
        for suffix in ("", *COMPANION_SUFFIXES):
            file = Path(f"{store}{suffix}")
            if file.exists():
                file.rename(f"{kept}{suffix}")
                moved.append(suffix)
        draft.rename(store)
    except BaseException:
        for suffix in reversed(moved):
            Path(f"{kept}{suffix}").rename(f"{store}{suffix}")
        raise
    Path(f"{kept}-shm").unlink(missing_ok=True)  # SQLite makes it again from the log
    _flush_folder(store.parent)
    sign_bits.forget(db)
    return kept if had_file else None


def name_beside(path: Path, label: str) -> Path:
    """Return a free name beside a file, such as `kb.db.replaced-2026-03-15T093000`."""
    stamp = times.now()[:19].replace(":", "")
    free = path.with_name(f"{path.name}.{label}-{stamp}")
    numbers = count(2)
    while free.exists():
        free = path.with_name(f"{path.name}.{label}-{stamp}-{next(numbers)}")
    return free


def _copy_permissions(source: Path, target: Path) -> None:
    """Give a file another's mode and, where that is allowed, its owner: root may restore a service's store."""
    status = source.stat()
    target.chmod(status.st_mode)
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(target, status.st_uid, status.st_gid)


def _flush_file(path: Path) -> None:
    with path.open("r+b") as written:
        os.fsync(written.fileno())


def _flush_folder(folder: Path) -> None:
    """Put a folder's list of names on disk, so that a rename in it survives a crash."""
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)
