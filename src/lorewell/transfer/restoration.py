"""Putting a backup or an export in the store's place. It is checked first, and what the store held is kept."""

from dataclasses import dataclass, replace
from pathlib import Path

from lorewell.core.errors import InputError, StoreError, quote
from lorewell.core.settings import home_path
from lorewell.registry import Context
from lorewell.store import whole_store
from lorewell.store.backends import side_stores, sqlite_files
from lorewell.store.backends.sqlite import Sqlite
from lorewell.transfer import backups, drafts, exports, files


@dataclass(frozen=True, kw_only=True)
class RestoredStore:
    """A store after a restore."""

    items: int
    replaced: str | None
    """The file in which what the store held before is kept, if there was anything."""


def restore_store(context: Context, path: str) -> RestoredStore:
    """Make the store hold just what a backup or an export holds. If that fails, the store stays as it is."""
    with files.open_input(context, path) as stream:
        header = sqlite_files.read_header(stream)
        is_backup = header is not None and header.is_store
        if not is_backup and not files.is_export(stream):
            raise InputError(
                f"{quote(path)} is not a backup or an export of Lorewell. Name one, or use `lorewell import`."
            )
    file = home_path(path).resolve()
    if is_backup:
        _check_backup(context, file)
    if isinstance(context.db, Sqlite):
        return _replace_file(context, context.db, file, is_backup=is_backup)
    return _replace_rows(context, file)


def _replace_file(context: Context, db: Sqlite, file: Path, *, is_backup: bool) -> RestoredStore:
    """Make a new store beside a SQLite store, and exchange the two. The old one is never read, so it may be damaged."""
    if db.path.is_dir():
        raise StoreError(f"{db.name} is a folder, not a store. Name a file in it, such as lorewell.db.")
    folder = db.path.resolve().parent
    destination = f"the restored store in {folder}"
    with drafts.draft_file(folder, destination) as draft:
        with db.alone():  # only to refuse before the long copy
            pass
        with exports.other_store(context, draft, name=str(file), destination=destination) as restored:
            if is_backup:
                with exports.other_store(context, file) as backup:
                    side_stores.copy_file(backup.db, draft, destination)
            else:
                files.import_file(restored, str(file))
            item_count = whole_store.item_count(restored.db)
        if context.dry_run:
            return RestoredStore(items=item_count, replaced=None)
        with db.alone():
            kept = drafts.replace_store(db, draft, "replaced")
    return RestoredStore(items=item_count, replaced=str(kept) if kept else None)


def _replace_rows(context: Context, file: Path) -> RestoredStore:
    """Exchange all the rows of a PostgreSQL store in one transaction, after a backup of them to the current folder."""
    db = context.db
    whole_store.require_no_other_session(db)

    kept = None
    try:
        with context.store.transaction():
            if whole_store.item_count(db) and not context.dry_run:
                database_name = db.name.rpartition("/")[2] or "store"
                kept = drafts.name_beside(Path.cwd() / database_name, "replaced")
                backups.write_backup(context, str(kept), force=False)
            whole_store.empty(db)
            files.import_file(replace(context, dry_run=False), str(file))
            return RestoredStore(items=whole_store.item_count(db), replaced=str(kept) if kept else None)
    except InputError:  # the file was refused, and the store has all its rows again
        if kept:
            kept.unlink(missing_ok=True)
        raise


def _check_backup(context: Context, file: Path) -> None:
    """Refuse a backup that is damaged."""
    with exports.other_store(context, file) as backup:
        assert isinstance(backup.db, Sqlite)
        if backup.db.is_damaged():
            raise StoreError(
                f"The backup {file} is damaged, so nothing was restored. "
                f"Name another, or save what can be read with `lorewell doctor --repair --store {file}`."
            )
