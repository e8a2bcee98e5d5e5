"""Putting items that are already stored into the indexes."""

from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager

from lorewell.core.types import State
from lorewell.index.entries import Indexer
from lorewell.registry import Context
from lorewell.store import Store
from lorewell.write import linking


@contextmanager
def rebuilding_vectors(store: Store) -> Iterator[None]:
    with ExitStack() as stack:
        for space in store.vectors.spaces():
            stack.enter_context(store.vectors.afresh(space))
        yield


def index_stored_items(context: Context, keys: Collection[int]) -> None:
    """For items that are in no thread yet."""
    store = context.store
    for done, item in enumerate(store.items.whole(sorted(keys)), start=1):
        store.turns.place(None, item)
        if not item.parent_key:
            store.edges.add_names(item, linking.names_of(item), fresh=False)
            store.passages.replace(item, [] if item.state is State.STUB else Indexer().entries(item))
        context.progress("Indexing", done, len(keys))
    store.keywords.post()
