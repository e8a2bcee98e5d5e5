"""Writing the whole store to one new file: a SQLite backup, or an export in JSON Lines."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from lorewell.core.errors import ConflictError, InputError, StoreError, one_line
from lorewell.core.settings import home_path
from lorewell.registry import Context
from lorewell.store.backends.sqlite import Sqlite
from lorewell.transfer import exports


def write_backup(context: Context, path: str, *, force: bool) -> None:
    """Copy the store to a SQLite file that opens as a store. With `force`, a file at that path is replaced."""
    with _new_file(context, path, force=force) as draft:
        if isinstance(context.db, Sqlite):
            context.db.copy_to(draft)
            with exports.other_store(context, draft) as copy:
                if copy.db.problems():
                    raise StoreError(
                        f"{context.db.name} is damaged, so no backup was made. Run `lorewell doctor --repair`."
                    )
        else:
            with exports.other_store(context, draft) as copy:
                exports.copy_store(source=context, target=copy)


def write_export(context: Context, path: str, *, force: bool) -> None:
    """Write an export of the store to a file. With `force`, a file at that path is replaced."""
    with (
        _new_file(context, path, force=force) as draft,
        draft.open("w", encoding="ascii", newline="") as stream,
        closing(exports.export_lines(context)) as lines,
    ):
        stream.writelines(lines)


@contextmanager
def explaining_write_errors(target: Path) -> Iterator[None]:
    """Turn an `OSError` into a `StoreError` that says that `target` cannot be written."""
    try:
        yield
    except OSError as error:
        cause = one_line(error.strerror or error)
        raise StoreError(f"Cannot write {target}: {cause}. Check the path, its permissions and its space.") from error


@contextmanager
def _new_file(context: Context, path: str, *, force: bool) -> Iterator[Path]:
    """Give a draft that only its owner can read, and move it to `path` once it is whole and on disk.

    In a dry run the draft is written and then thrown away.
    """
    target = home_path(path).resolve()
    with explaining_write_errors(target):
        if target in context.settings.own_files() or target.is_dir() or Path(f"{target}-wal").exists():
            raise InputError(f"{target} is a folder, or a file that is in use. Name a new file.")
        if target.exists() and not (force and target.is_file()):
            raise ConflictError(f"{target} exists. Name a new file, or replace it with force (--force).")
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".lorewell-") as scratch:
            draft = Path(scratch, "draft")
            draft.touch(0o600)
            yield draft
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            if not context.dry_run:
                draft.replace(target)
                _flush_folder(target.parent)


def _flush_folder(folder: Path) -> None:
    """Put a folder's list of names on disk, so that a rename in it survives a crash."""
    with suppress(OSError):  # Windows cannot open a folder, and needs no such step
        descriptor = os.open(folder, os.O_RDONLY)
        os.fsync(descriptor)
        os.close(descriptor)
