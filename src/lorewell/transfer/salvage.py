"""Rescuing a damaged SQLite store. A damaged page cannot even be emptied, so what can be read goes to a new file."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from lorewell.core.errors import InputError, StoreError, one_line
from lorewell.core.types import State
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.store.backends.side_stores import blaming_destination
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.jobs import AFTER_WRITE
from lorewell.store.rescue import copying
from lorewell.store.rescue.losses import LostData
from lorewell.transfer import drafts, exports

_VECTOR_TABLES = ("spaces", "vectors")


@dataclass(frozen=True, kw_only=True)
class Salvaged:
    """The outcome of a rescue."""

    kept_as: Path | None
    """Where the damaged file now is. None after a dry run."""
    lost: list[LostData]


def salvage(context: Context, db: Sqlite) -> Salvaged:
    """Replace the store's file with a sound one that has all that can be read of it."""
    store = db.path.resolve()
    destination = f"the repaired store in {store.parent}"
    with drafts.draft_file(store.parent, destination) as repaired:
        with db.alone():  # only to refuse, since reading the file would drop the lock
            pass
        lost = copying.merge_log(db)
        modified = store.stat().st_mtime_ns
        lost += _rebuild(context, store, repaired, destination)
        if context.dry_run:
            return Salvaged(kept_as=None, lost=lost)
        with db.alone():
            if store.stat().st_mtime_ns != modified:
                raise StoreError(f"Another process wrote to {db.name} during the repair. Stop it, and try again.")
            kept = drafts.replace_store(db, repaired, "damaged")
    if kept and lost:
        _write_losses(Path(f"{kept}.txt"), lost)
    return Salvaged(kept_as=kept, lost=lost)


def _rebuild(context: Context, store: Path, repaired: Path, destination: str) -> list[LostData]:
    """Copy the readable rows to a scratch file, and import that into `repaired`, which checks and indexes them."""
    rows = repaired.with_name("rows")
    try:
        with blaming_destination(destination):
            lost = copying.copy_readable(store, rows)
        with (
            exports.other_store(context, rows, name=str(store), destination=destination) as source,
            exports.other_store(context, repaired, destination=destination) as target,
        ):
            try:
                exports.copy_store(source=source, target=target)
            except InputError:  # damage in a vector does not show until it is used
                exports.copy_store(source=source, target=target, without=_VECTOR_TABLES)
            if lost:
                _queue_linking(target.store)
    except (InputError, sqlite3.Error) as error:
        raise StoreError(
            f"What is left of {store} does not make a store ({one_line(error.__cause__ or error, 100)}), "
            "so it stays as it is. Run `lorewell restore BACKUP`."
        ) from error
    return lost


def _queue_linking(store: Store) -> None:
    """Have the links in all texts read again. An edge goes with either of its ends, so any item may have lost some."""
    with store.transaction():
        items = store.items.by_key(store.integrity.item_keys()).values()
        texts = [item for item in items if item.state is State.LIVE and not item.parent_key and not item.hidden]
        keys = [item.key for item in texts if item.kind != "commits"]  # a refresh links those again
        store.jobs.enqueue_absent(AFTER_WRITE, keys)


def _write_losses(path: Path, lost: list[LostData]) -> None:
    """List the losses in a file, one to a line. The repair is done by now, and its result has them too."""
    lines = [f"{loss.id or '-'}\t{loss.what}\n" for loss in lost]
    with suppress(OSError):
        path.touch(0o600)
        path.write_text("".join(lines), "utf-8")
