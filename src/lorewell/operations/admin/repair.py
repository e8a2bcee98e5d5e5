"""Building the indexes again from the items, and rescuing the items from a damaged file."""

from dataclasses import dataclass, field

from lorewell.core.grants import Grant
from lorewell.index.entries import fetch_tokenizer
from lorewell.registry import Context, Effect, operation
from lorewell.store import whole_store
from lorewell.store.backends.sqlite import Sqlite
from lorewell.store.rescue.losses import LostData
from lorewell.transfer.salvage import salvage
from lorewell.write import restoring


@dataclass(frozen=True)
class Repaired:
    """The problems that a repair found, and those that are still there."""

    found: list[str]
    """What was wrong before."""
    left: list[str]
    lost: list[LostData] = field(default_factory=list)
    """What could not be read from a damaged file."""


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True, refreshes=False)
def repair(context: Context) -> Repaired:
    """Build every index again from the items. Vectors that are sound are kept, and a worker makes the others."""
    context.require_operator("repair it")
    store = context.store
    fetch_tokenizer(store, context.embedder)
    if isinstance(context.db, Sqlite) and context.db.is_damaged():
        salvaged = salvage(context, context.db)
        if salvaged.kept_as is None:  # a dry run
            return Repaired(found=["the file is damaged"], left=[], lost=salvaged.lost)
        found = [f"the file was damaged, and is kept as {salvaged.kept_as}"]
        return Repaired(found=found, left=store.integrity.problems(), lost=salvaged.lost)
    with store.transaction():
        found = store.integrity.problems()
        store.integrity.clear()
        with restoring.rebuilding_vectors(store):
            restoring.index_stored_items(context, store.integrity.item_keys())
        if isinstance(context.db, Sqlite) and whole_store.item_count(context.db):
            context.db.forget_empty_file()
        return Repaired(found=found, left=store.integrity.problems())
