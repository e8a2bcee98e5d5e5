"""Making vectors for the passages that lack them."""

from collections.abc import Collection, Iterator, Sequence

from lorewell.core.errors import OutageError
from lorewell.providers.embedders.base import Embedder, Floats
from lorewell.store import Store
from lorewell.store.index.passages import IndexEntry
from lorewell.store.index.spaces import Space
from lorewell.store.index.vectors import embedded_text

_SLICE = 64  # passages embedded between two commits


def open_space(store: Store, embedder: Embedder) -> Space:
    """Where this embedder's vectors go. A new model is calibrated first."""
    if space := store.vectors.space(embedder.name, embedder.dimensions()):
        return space
    found = embedder.calibrate()
    with store.transaction():
        return store.vectors.create_space(embedder.name, found.unrelated, found.related, found.centre)


class HeadStart:
    """An embedder's work on a new item's passages, begun while the item is still being written."""

    def __init__(self, embedder: Embedder, entries: Sequence[IndexEntry]) -> None:
        self._texts = list(dict.fromkeys(embedded_text(entry.label, entry.passage.text) for entry in entries))
        self._vectors = embedder.begin(self._texts)

    def vectors(self, texts: list[str]) -> Floats | None:
        return self._vectors.result() if self._vectors and texts == self._texts else None


def embed_missing(
    store: Store,
    embedder: Embedder,
    space: Space,
    item_keys: Collection[int],
    size: int = _SLICE,
    start: HeadStart | None = None,
) -> Iterator[dict[int, Floats]]:
    """Vectors for the passages of these items that lack one, a slice at a time. Known text is not embedded again."""
    after = 0
    while pending := store.vectors.pending(space, item_keys, after, size):
        known = store.vectors.by_hash(space, {passage.hash for passage in pending})
        if texts := {passage.hash: passage.text for passage in pending if passage.hash not in known}:
            wanted = list(texts.values())
            if start is None or (matrix := start.vectors(wanted)) is None:
                matrix = embedder.passages(wanted)
            if matrix.shape[1] != space.dimensions:
                raise OutageError(f"The embedder {embedder.name} changed the length of its vectors. Run this again.")
            known |= zip(texts, matrix, strict=True)
        yield {passage.key: known[passage.hash] for passage in pending}
        if len(pending) < size:
            return
        after = pending[-1].key
