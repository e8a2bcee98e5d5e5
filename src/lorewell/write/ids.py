"""The id of an item that was saved without one."""

import hashlib

from lorewell.core.types import fold
from lorewell.registry import Context


def id_from_text(context: Context, project: str, content: str, title: str, *, titled: bool = False) -> str:
    """The same text gets the same id, unless that item has since been edited, or if `titled`, has another title."""
    seed = (f"{fold(project)}\0" if project else "") + (content if content.strip() else title)
    while True:
        id = "%" + hashlib.sha256(seed.encode()).hexdigest()[:12]
        taken = context.store.items.get(id)
        if taken is None or (taken.content == content and not (titled and taken.title != title)):
            return id
        seed += "\0"
