"""Writing the whole store to one new file: a SQLite backup, or an export in JSON Lines."""

import json
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from lorewell.core.errors import ConflictError, InputError, StoreError
from lorewell.core.settings import home_path
from lorewell.core.types import State
from lorewell.registry import Context
from lorewell.store import whole_store
from lorewell.store.backends import side_stores, sqlite_files
from lorewell.store.backends.sqlite import DamagedStoreError, Sqlite
from lorewell.text import times
from lorewell.transfer import drafts, exports, files


def write_backup(context: Context, path: str, *, force: bool) -> list[str]:
    """Copy the store to a SQLite file that opens as a store, and return any warnings.

    With `force`, a file at that path is replaced.
    """
    try:
        return _write_file(context, path, _copy_to_backup, force=force)
    except DamagedStoreError as error:
        raise StoreError(
            f"{context.db.name} is damaged, so no backup was made. "
            "Run `lorewell doctor --repair`, or `lorewell restore BACKUP`."
        ) from error


def write_export(context: Context, path: str, *, force: bool) -> list[str]:
    """Write an export of the store to a file, and return any warnings. With `force`, a file there is replaced."""
    return _write_file(context, path, _copy_to_export, force=force)


def warnings_about_source(context: Context) -> list[str]:
    """Warn if the store that is being copied has no items, as someone may rely on the copy."""
    if whole_store.item_count(context.db):
        return []
    return [f"The store {context.db.name} has no items. If it should have, run `lorewell restore BACKUP`."]


def _copy_to_backup(context: Context, draft: Path, destination: str) -> None:
    """Write a backup into a draft, and check it."""
    with exports.other_store(context, draft, destination=destination) as copy:
        if not isinstance(context.db, Sqlite):
            exports.copy_store(source=context, target=copy)
            return
        side_stores.copy_file(context.db, draft, destination)
        if context.db.ends_within_a_page() or copy.db.problems():
            raise DamagedStoreError


def _copy_to_export(context: Context, draft: Path, destination: str) -> None:
    """Write an export into a draft."""
    with draft.open("w", encoding="ascii", newline="") as stream, closing(exports.export_lines(context)) as lines:
        stream.writelines(lines)


def _write_file(context: Context, path: str, write: Callable[[Context, Path, str], None], *, force: bool) -> list[str]:
    """Have `write` fill a draft, move that to `path` once it is whole and on disk, and return any warnings.

    In a dry run the draft is written and then thrown away.
    """
    target = home_path(path).resolve()
    with side_stores.blaming_destination(str(target)):
        _check_target(context, target, force=force)
        must_keep_earlier = target.exists() and _outlives_the_store(context, target)
    warnings = warnings_about_source(context)

    with drafts.draft_file(target.parent, str(target)) as draft:
        write(context, draft, str(target))
        if context.dry_run:
            return warnings
        if must_keep_earlier:
            kept = target.rename(drafts.name_beside(target, "replaced"))
            warnings.append(
                f"{target} was older than this store and had more items, so it is kept as {kept}. "
                "If the store has lost them, give that file to `lorewell import`."
            )
        drafts.publish(draft, target)
    return warnings


def _check_target(context: Context, target: Path, *, force: bool) -> None:
    """Refuse a path that is in use, or that has a file unless `force` is set."""
    if target in context.settings.own_files() or target.is_dir() or sqlite_files.log_of(target).exists():
        raise InputError(f"{target} is a folder, or a file that is in use. Name a new file.")
    if target.exists() and not (force and target.is_file()):
        raise ConflictError(f"{target} exists. Name a new file, or replace it with force (--force).")


def _outlives_the_store(context: Context, target: Path) -> bool:
    """Say whether a file is a copy with more items than the store, made before the store's first change.

    Then the store may have been lost and begun again, and the file may be all that is left. If the store has no
    items at all, this refuses to go on.
    """
    item_count = whole_store.item_count(context.db)
    written = times.stamp(datetime.fromtimestamp(target.stat().st_mtime, UTC))
    if item_count and whole_store.first_written(context.db) <= written:
        return False
    if not _has_more_items(context, target, than=item_count):
        return False
    if not item_count:
        raise ConflictError(
            f"The store {context.db.name} has no items, and {target} has, so it was not replaced. "
            f"Run `lorewell restore {target}`; or, if the store is meant to be empty, delete that file first."
        )
    return True


def _has_more_items(context: Context, file: Path, *, than: int) -> bool:
    """Say whether a file is a backup or an export with more than so many items. One that is damaged may have."""
    with file.open("rb") as stream:
        header = sqlite_files.read_header(stream)
        if header is None:
            return files.is_export(stream) and _export_has_more_items(stream, than=than)
    if not header.is_store:
        return False
    try:
        with exports.other_store(context, file) as backup:
            return whole_store.item_count_of_file(backup.db) > than
    except StoreError:
        return True


def _export_has_more_items(lines: Iterable[bytes], *, than: int) -> bool:
    """Say whether an export has more than so many items, without parts and stubs. One that is damaged may have."""
    item_count = 0
    try:
        for line in lines:
            record = json.loads(line)
            if record.get("table") != "items":
                continue
            if record["row"]["parent_key"] is None and record["row"]["state"] != State.STUB:
                item_count += 1
            if item_count > than:
                return True
    except (ValueError, KeyError, TypeError, AttributeError):
        return True
    return False
