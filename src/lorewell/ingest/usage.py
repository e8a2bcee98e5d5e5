"""Telling whether people have added to an entry, such as a work or a highlight, so that it must outlast its file."""

from collections.abc import Set

from lorewell.core.types import Header, Item, fold
from lorewell.store import Store


def has_additions(store: Store, entry: Item, holder: Header, own_metadata: Set[str]) -> bool:
    """Tell whether someone has given an entry notes, a summary, metadata or tags, or has it as evidence.

    What its file gave it does not count: the keys in `own_metadata`, and the tags that `holder` has too.
    """
    if entry.notes or entry.summary_method == "given" or entry.metadata.keys() - own_metadata:
        return True
    filed_with = {(tag.key, fold(tag.value)) for tag in holder.tags}
    if any(not tag.derived and (tag.key, fold(tag.value)) not in filed_with for tag in entry.tags):
        return True
    return bool(store.citations.of_target(entry))
