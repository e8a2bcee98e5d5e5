"""Noticing that a new note may correct an earlier one."""

from difflib import SequenceMatcher

from lorewell.registry import Context
from lorewell.search import terms
from lorewell.types import Filter, Header, Item

_FEWEST_TERMS, _MOST_TERMS = 4, 80
_RUN = 3
_CANDIDATES = 8
_ALIKE = 0.75


def earlier(context: Context, note: Item) -> list[Header]:
    """Short notes that differ from it in a word or two. They start or end as it does, which is cheap to seek."""
    own = terms.sequence(note.content[: 20 * _MOST_TERMS])
    if note.kind != "note" or note.hidden or not _FEWEST_TERMS <= len(own) <= _MOST_TERMS:
        return []
    store, settled = context.store, (note.id, *note.values("supersedes"))
    where = Filter(kinds=("note",), project=note.project, shared_kinds=("note",), exclude=settled)
    with store.snapshot():
        keys = store.keywords.newest([" ".join(own[:_RUN]), " ".join(own[-_RUN:])], _CANDIDATES)
        if len(keys) < 2:  # only itself
            return []
        owners = store.passages.owners(keys, where)
        alike = {
            owners[key].key
            for key, passage in store.passages.load(owners).items()
            if _ALIKE <= SequenceMatcher(None, own, terms.sequence(passage.text), autojunk=False).ratio() < 1
        }
        current = alike - store.edges.successors(alike).keys() if alike else alike
        return [header for _, header in sorted(store.items.by_key(current).items(), reverse=True)][:3]
