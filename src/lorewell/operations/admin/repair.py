"""Building the indexes again from the items."""

from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from lorewell.core.errors import StoreError
from lorewell.core.grants import Grant
from lorewell.registry import Context, Effect, operation
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.index import sign_bits
from lorewell.text import times
from lorewell.transfer import exports, files
from lorewell.write import restoring

_DISPENSABLE = ("spaces", "vectors", "names", "marks")


@dataclass(frozen=True)
class Repaired:
    found: list[str]
    """What was wrong before."""
    left: list[str]


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def repair(context: Context) -> Repaired:
    """Build every index again from the items. Vectors that are sound are kept, and a worker makes the others."""
    context.require_operator("repair it")
    store = context.store
    if isinstance(context.db, Sqlite) and context.db.problems() and not context.dry_run:
        kept = _salvage(context, context.db)
        return Repaired([f"the file was damaged, and is kept as {kept}"], store.integrity.problems())
    with store.transaction():
        found = store.integrity.problems()
        store.integrity.clear()
        with restoring.rebuilding_vectors(store):
            restoring.index_stored_items(context, store.integrity.item_keys())
        return Repaired(found, store.integrity.problems())


def _salvage(context: Context, db: Sqlite) -> Path:
    """A damaged page cannot even be emptied, so all that matters is copied to a new file."""
    db.require_alone()
    stamp = times.now()[:19].replace(":", "")
    fresh, kept = (db.path.with_name(f"{db.path.name}.{ending}-{stamp}") for ending in ("repaired", "damaged"))
    for without in ((), _DISPENSABLE):
        with suppress(StoreError):
            with files.opened(context, fresh) as copy, closing(exports.export_lines(context, without)) as lines:
                exports.import_lines(copy, lines)
            break
    else:
        fresh.unlink(missing_ok=True)
        raise StoreError(
            f"The items in {db.name} cannot be copied out: they are damaged, or the disk is full. Restore a backup."
        )
    db.require_alone()
    fresh.chmod(db.path.stat().st_mode)
    db.path.rename(kept)
    fresh.rename(db.path)
    sign_bits.forget(db)
    return kept
