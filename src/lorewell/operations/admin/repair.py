"""Building the indexes again from the items."""

from dataclasses import dataclass

from lorewell.core.grants import Grant
from lorewell.registry import Context, Effect, operation
from lorewell.store.backends.sqlite import Sqlite
from lorewell.transfer.salvage import salvage
from lorewell.write import restoring


@dataclass(frozen=True)
class Repaired:
    """The problems that a repair found, and those that are still there."""

    found: list[str]
    """What was wrong before."""
    left: list[str]


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def repair(context: Context) -> Repaired:
    """Build every index again from the items. Vectors that are sound are kept, and a worker makes the others."""
    context.require_operator("repair it")
    store = context.store
    if isinstance(context.db, Sqlite) and context.db.problems() and not context.dry_run:
        kept = salvage(context, context.db)
        return Repaired(found=[f"the file was damaged, and is kept as {kept}"], left=store.integrity.problems())
    with store.transaction():
        found = store.integrity.problems()
        store.integrity.clear()
        with restoring.rebuilding_vectors(store):
            restoring.index_stored_items(context, store.integrity.item_keys())
        return Repaired(found=found, left=store.integrity.problems())
