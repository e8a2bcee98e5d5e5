"""Noticing that a new note may correct an earlier one."""

from collections.abc import Sequence
from difflib import SequenceMatcher

from lorewell.core.types import Filter, Header, Item
from lorewell.index import entries, terms
from lorewell.registry import Context
from lorewell.store import Store

_NEWEST_PASSAGES_PER_TERM = 8
_LEAST_SIMILARITY = 0.75
_MOST_NOTES = 3


def notes_it_may_correct(context: Context, note: Item) -> list[Header]:
    """List the short notes that differ from a new one in a word or two, newest first.

    Such a note starts or ends as the new one does, and the keyword index finds those cheaply. Notes that have been
    superseded are left out.
    """
    if note.hidden:
        return []
    end_terms = entries.end_terms(note)
    if not end_terms:
        return []
    store = context.store
    with store.snapshot():
        passage_keys: set[int] = set()
        for postings in store.keywords.postings(end_terms).values():
            passage_keys.update(postings.keys[-_NEWEST_PASSAGES_PER_TERM:].tolist())
        if len(passage_keys) < 2:  # one of them is the note's own
            return []
        item_keys = _nearly_equal_notes(store, note, passage_keys)
        if not item_keys:
            return []
        superseded = store.edges.successors(item_keys).keys()
        current = store.items.by_key(item_keys - superseded)
    newest_keys = sorted(current, reverse=True)[:_MOST_NOTES]
    return [current[key] for key in newest_keys]


def _nearly_equal_notes(store: Store, note: Item, passage_keys: set[int]) -> set[int]:
    """Return the keys of the other notes in which one of these passages says nearly what `note` does."""
    own_project_or_none = Filter(kinds=("note",), project=note.project, shared_kinds=("note",))
    ignored_ids = {note.id, *note.values("supersedes")}  # itself, and those that it says it corrects
    owners = store.passages.owners(passage_keys, own_project_or_none)
    keys_to_compare = [key for key, owner in owners.items() if owner.id not in ignored_ids]

    note_terms = terms.sequence(note.content)
    item_keys = set()
    for passage_key, passage in store.passages.load(keys_to_compare).items():
        if _is_nearly_equal(note_terms, terms.sequence(passage.text)):
            other_note = owners[passage_key]
            item_keys.add(other_note.key)
    return item_keys


def _is_nearly_equal(first: Sequence[str], second: Sequence[str]) -> bool:
    """Say whether two runs of terms are much alike, but not the same."""
    similarity = SequenceMatcher(None, first, second, autojunk=False).ratio()
    return _LEAST_SIMILARITY <= similarity < 1
