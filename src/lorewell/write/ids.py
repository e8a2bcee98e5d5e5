"""The id of an item that was saved without one."""

import hashlib

from lorewell.core.types import GENERATED_ID_PREFIX, fold
from lorewell.registry import Context

_HASH_LENGTH = 12


def id_from_text(context: Context, project: str, content: str, title: str, *, titled: bool = False) -> str:
    """Make an id from a hash of an item's text, so that saving the same text twice gives one item.

    If the item with that id has been edited since, the text gets the next id of its series instead. With `titled`,
    that also happens when the item has another title.
    """
    seed = content if content.strip() else title
    if project:
        seed = f"{fold(project)}\0{seed}"
    while True:
        id = GENERATED_ID_PREFIX + hashlib.sha256(seed.encode()).hexdigest()[:_HASH_LENGTH]
        holder = context.store.items.get(id)
        if holder is None:
            return id
        has_other_title = titled and holder.title != title
        if holder.content == content and not has_other_title:
            return id
        seed += "\0"
