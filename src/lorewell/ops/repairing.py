"""Building the indexes again from the items."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from lorewell.grants import Grant
from lorewell.ops import linking
from lorewell.registry import Context, Effect, operation
from lorewell.search.indexing import Indexer
from lorewell.store import Store
from lorewell.types import State


@dataclass(frozen=True)
class Repaired:
    items: int
    found: list[str]
    """What was wrong before."""
    left: list[str]


@operation(Effect.WRITE, needs=[Grant.SYSTEM], slow=True)
def repair(context: Context) -> Repaired:
    """Build every index again from the items. Vectors that are sound are kept, and a worker makes the others."""
    context.require_operator("repair it")
    store = context.store
    with store.transaction():
        found, keys = store.integrity.problems(), store.integrity.item_keys()
        store.integrity.clear()
        with afresh(store):
            index(context, keys)
        return Repaired(len(keys), found, store.integrity.problems())


@contextmanager
def afresh(store: Store) -> Iterator[None]:
    with ExitStack() as stack:
        for space in store.vectors.spaces():
            stack.enter_context(store.vectors.afresh(space))
        yield


def index(context: Context, keys: Collection[int]) -> None:
    """For items that are in no thread yet."""
    store = context.store
    for done, item in enumerate(store.items.whole(sorted(keys)), start=1):
        store.turns.place(None, item)
        if not item.parent_key:
            store.edges.add_names(item, linking.names_of(item), fresh=False)
            store.passages.replace(item, [] if item.state is State.STUB else Indexer().entries(item))
        context.progress("Indexing", done, len(keys))
    store.keywords.post()
