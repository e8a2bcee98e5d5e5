"""Rescuing a damaged SQLite store. A damaged page cannot even be emptied, so all that matters goes to a new file."""

from pathlib import Path

from lorewell.core.errors import StoreError
from lorewell.registry import Context
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.index import sign_bits
from lorewell.text import times
from lorewell.transfer import exports

_REBUILDABLE_TABLES = ("spaces", "vectors", "names", "marks")


def salvage(context: Context, db: Sqlite) -> Path:
    """Replace the store's file with a sound copy of its contents, and return where the damaged file is kept."""
    db.require_alone()
    stamp = times.now()[:19].replace(":", "")
    repaired = db.path.with_name(f"{db.path.name}.repaired-{stamp}")
    damaged = db.path.with_name(f"{db.path.name}.damaged-{stamp}")
    copied = _try_to_copy(context, repaired, without=())
    if not copied:
        copied = _try_to_copy(context, repaired, without=_REBUILDABLE_TABLES)
    if not copied:
        repaired.unlink(missing_ok=True)
        raise StoreError(
            f"The items in {db.name} cannot be copied out: they are damaged, or the disk is full. Restore a backup."
        )
    db.require_alone()
    repaired.chmod(db.path.stat().st_mode)
    db.path.rename(damaged)
    repaired.rename(db.path)
    sign_bits.forget(db)
    return damaged


def _try_to_copy(context: Context, path: Path, *, without: tuple[str, ...]) -> bool:
    """Copy the store to a file, leaving out some tables, and tell whether that worked."""
    try:
        with exports.other_store(context, path) as copy:
            exports.copy_store(source=context, target=copy, without=without)
    except StoreError:
        return False
    return True
