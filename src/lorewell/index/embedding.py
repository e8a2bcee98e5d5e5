"""Making vectors for the passages that lack them."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache

from lorewell.core.errors import OutageError
from lorewell.core.types import Header
from lorewell.index import roles
from lorewell.providers.embedders.base import Calibration, Embedder, Floats
from lorewell.store import Store
from lorewell.store.index.passages import IndexEntry
from lorewell.store.index.spaces import Space
from lorewell.store.jobs import EMBED

_PASSAGES_PER_COMMIT = 64


def open_space(store: Store, embedder: Embedder) -> Space:
    """Return the space that holds an embedder's vectors. For a new model, calibrate it and make one."""
    space = store.vectors.space(embedder.name, embedder.dimensions())
    if space:
        return space
    calibration = embedder.calibrate()
    with store.transaction():
        return store.vectors.create_space(embedder.name, calibration.unrelated, calibration.related, calibration.centre)


def empty_space(embedder: Embedder) -> Space:
    """Make a space that is in no store, for a search that comes before any passage has been embedded."""
    calibration = _calibration_of(embedder)
    return Space(
        key=0,
        model=embedder.name,
        dimensions=len(calibration.centre),
        size=0,
        stamp=0,
        unrelated=calibration.unrelated,
        related=calibration.related,
        centre=calibration.centre.tobytes(),
    )


@lru_cache(maxsize=1)
def _calibration_of(embedder: Embedder) -> Calibration:
    return embedder.calibrate()


def queue(store: Store, items: Iterable[Header]) -> list[int]:
    """Queue a job to embed each of some items, with the likeliest to be sought first. Returns the jobs' ids."""
    keys_by_priority = defaultdict(list)
    for item in items:
        keys_by_priority[_priority(item)].append(item.key)
    job_ids = []
    for priority, keys in keys_by_priority.items():
        job_ids += store.jobs.enqueue(EMBED, keys, priority=priority)
    return job_ids


def _priority(item: Header) -> int:
    """Return an item's place in the order of embedding. Code comes before prose, as keywords serve it less well."""
    if item.kind == "commits":
        return 3
    role = roles.role_of_file(item.path or "", item.content_type)
    if role == "main":
        return 0 if item.kind == "code" or item.path is None else 1
    return 3 if role in ("generated", "vendored") else 2


class HeadStart:
    """An embedder's work on a new item's passages, begun in another thread while the item is still being written."""

    def __init__(self, embedder: Embedder, entries: Sequence[IndexEntry]) -> None:
        texts = [entry.embedded for entry in entries]
        self._texts = list(dict.fromkeys(texts))
        self._future = embedder.begin(self._texts)

    def vectors(self, texts: list[str]) -> Floats | None:
        """Wait for the vectors, if the work was begun and was for exactly these texts."""
        if self._future is None or texts != self._texts:
            return None
        return self._future.result()


def embed_missing(
    store: Store,
    embedder: Embedder,
    space: Space,
    item_keys: Collection[int],
    size: int = _PASSAGES_PER_COMMIT,
    start: HeadStart | None = None,
) -> Iterator[dict[int, Floats]]:
    """Yield vectors, by passage key and `size` at a time, for those passages of some items that lack one.

    A text that has a vector anywhere in the store is not embedded again. The caller stores what is yielded.
    """
    last_key = 0
    while pending := store.vectors.pending(space, item_keys, last_key, size):
        vectors = store.vectors.by_hash(space, {passage.hash for passage in pending})
        new_texts = {passage.hash: passage.text for passage in pending if passage.hash not in vectors}
        if new_texts:
            matrix = _embed(embedder, space, list(new_texts.values()), start)
            vectors.update(zip(new_texts, matrix, strict=True))
        yield {passage.key: vectors[passage.hash] for passage in pending}
        if len(pending) < size:
            return
        last_key = pending[-1].key


def _embed(embedder: Embedder, space: Space, texts: list[str], start: HeadStart | None) -> Floats:
    """Embed some texts, unless a head start has done so, and check that the vectors fit their space."""
    matrix = start.vectors(texts) if start else None
    if matrix is None:
        matrix = embedder.passages(texts)
    if matrix.shape[1] != space.dimensions:
        raise OutageError(f"The embedder {embedder.name} changed the length of its vectors. Run this again.")
    return matrix
