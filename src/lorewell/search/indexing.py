"""Turning items into index entries, and their passages into vectors."""

import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import PurePosixPath

from lorewell.errors import OutageError
from lorewell.providers.embedder import Embedder, Floats
from lorewell.search import terms
from lorewell.search.splitting import SIZE, split
from lorewell.store import Store
from lorewell.store.passages import Entry
from lorewell.store.postings import Terms
from lorewell.store.spaces import Space
from lorewell.store.vectors import embedded_text
from lorewell.types import MARKDOWN, PLAIN, Item, Location, Passage, State

_SLICE = 64  # passages embedded between two commits
_LONGEST_NAME = 200
_SHORT, _END = range(4, 81), 3  # in terms


class Indexer:
    """Remembers its work, so that text can be cut before the write lock is taken."""

    def __init__(self) -> None:
        self._cuts: dict[tuple[str, str, str], list[tuple[Passage, str]]] = {}

    def prepare(self, text: str, content_type: str, field: str = "content") -> list[tuple[Passage, str]]:
        if (key := (text, content_type, field)) not in self._cuts:
            self._cuts[key] = [(passage, terms.indexed(passage.text)) for passage in split(*key)] if text else []
        return self._cuts[key]

    def entries(self, item: Item) -> list[Entry]:
        cuts = [
            *self.prepare(item.content, item.content_type),
            *self.prepare(item.notes, MARKDOWN, "notes"),
            *self.prepare(item.summary if item.summary_method == "given" else "", PLAIN, "summary"),
        ]
        if not cuts and item.title:  # it is still found by its name
            cuts = [(Passage("", Location(1, 1)), "")]
        path = item.path or ""
        # A file is also known by its folders and its name, where the title does not already say it.
        place = str(PurePosixPath(path).parent) if item.title == PurePosixPath(path).name else path
        if not (item.mirror or item.id.startswith("%") or item.kind == "conversation"):
            place = item.id
        entries, ends = [], end_terms(item)
        for passage, body in cuts:
            label = _label(item.title, passage.location.heading)
            head = terms.indexed(f"{place} {label}")
            entries.append(Entry(passage, label, Terms(" ".join([*_name_terms(passage.names), *ends]), head, body)))
        return entries


def indexed_fields(item: Item) -> tuple[object, ...]:
    """All that an item's entries depend on."""
    summary = item.summary if item.summary_method == "given" else ""
    return (
        item.state is State.STUB,
        item.kind,
        item.title,
        item.content,
        item.content_type,
        item.notes,
        summary,
        item.path,
    )


def name_term(name: str) -> str:
    """A name as the index has it: its last two parts, without case."""
    return "=" + re.sub(r"[^\w.]", "", ".".join(name.split(".")[-2:])).casefold()[-_LONGEST_NAME:]


def end_terms(item: Item) -> list[str]:
    """How a short note starts and ends. Another that differs from it in a word or two shares one of these."""
    if item.kind != "note" or len(item.content) > SIZE or len(own := terms.sequence(item.content)) not in _SHORT:
        return []
    return ["^" + "_".join(own[:_END]), "$" + "_".join(own[-_END:])]


def open_space(store: Store, embedder: Embedder) -> Space:
    """Where this embedder's vectors go. A new model is calibrated first."""
    if space := store.vectors.space(embedder.name, embedder.dimensions()):
        return space
    found = embedder.calibrate()
    with store.transaction():
        return store.vectors.create_space(embedder.name, found.unrelated, found.related, found.centre)


class HeadStart:
    """An embedder's work on a new item's passages, begun while the item is still being written."""

    def __init__(self, embedder: Embedder, entries: Sequence[Entry]) -> None:
        self._texts = list(dict.fromkeys(embedded_text(entry.label, entry.passage.text) for entry in entries))
        self._vectors = embedder.begin(self._texts)

    def vectors(self, texts: list[str]) -> Floats | None:
        return self._vectors.result() if self._vectors and texts == self._texts else None


def embed(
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


def _label(title: str, heading: str) -> str:
    if not title or heading == title or heading.startswith(f"{title} > "):
        return heading
    return f"{title} > {heading}" if heading else title


def _name_terms(names: tuple[str, ...]) -> list[str]:
    return list(dict.fromkeys(name_term(form) for name in names for form in (name, name.split(".")[-1])))
