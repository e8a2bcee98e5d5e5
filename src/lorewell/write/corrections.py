"""Noticing that a new note may correct an earlier one."""

from difflib import SequenceMatcher

from lorewell.core.types import Filter, Header, Item
from lorewell.index import entries, terms
from lorewell.registry import Context

_CANDIDATES = 8
_ALIKE = 0.75


def notes_it_may_correct(context: Context, note: Item) -> list[Header]:
    """Short notes that differ from it in a word or two. They start or end as it does, which is cheap to seek."""
    if note.hidden or not (ends := entries.end_terms(note)):
        return []
    own = terms.sequence(note.content)
    store, settled = context.store, (note.id, *note.values("supersedes"))
    where = Filter(kinds=("note",), project=note.project, shared_kinds=("note",))
    with store.snapshot():
        keys = {key for found in store.keywords.postings(ends).values() for key in found.keys[-_CANDIDATES:].tolist()}
        if len(keys) < 2:  # only itself
            return []
        owners = {key: owner for key, owner in store.passages.owners(keys, where).items() if owner.id not in settled}
        alike = {
            owners[key].key
            for key, passage in store.passages.load(owners).items()
            if _ALIKE <= SequenceMatcher(None, own, terms.sequence(passage.text), autojunk=False).ratio() < 1
        }
        current = alike - store.edges.successors(alike).keys() if alike else alike
        return [header for _, header in sorted(store.items.by_key(current).items(), reverse=True)][:3]
