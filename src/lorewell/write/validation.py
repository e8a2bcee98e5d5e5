"""The first step of a write: refusing an item that breaks a limit or a rule."""

from dataclasses import replace

from lorewell.core.errors import InputError, LimitError, quote
from lorewell.core.settings import MB
from lorewell.core.types import MOST_PINS, PINNED, Filter, Item
from lorewell.registry import Context


def check_save(context: Context, old: Item | None, new: Item) -> list[str]:
    """Raise an error if `new` may not replace `old`. Returns warnings about an item that may."""
    if old is None or (old.content, old.notes, old.metadata) != (new.content, new.notes, new.metadata):
        check_size(context, new.content, new.notes, new.summary, str(new.metadata or ""))
    _check_pins(context, old, new)
    _check_part(old, new)
    return context.definitions.check_save(context, old, new)


def check_size(context: Context, *texts: str) -> None:
    """Refuse texts that together are more than one item may hold."""
    size = sum(_size_in_bytes(text) for text in texts)
    context.settings.enforce("max_text_mb", size / MB, "The item's text")


def _size_in_bytes(text: str) -> int:
    if text.isascii():  # which Python knows without reading it
        return len(text)
    return len(text.encode())


def _check_pins(context: Context, old: Item | None, new: Item) -> None:
    """Refuse a new pin from a user who has as many as are allowed."""
    users = set(new.values(PINNED))
    if old is not None:
        users -= set(old.values(PINNED))
    for user in users:
        pinned = context.store.items.list(Filter(tags=((PINNED, user),)), "updated", MOST_PINS)
        if len(pinned) >= MOST_PINS:
            raise LimitError(f"{MOST_PINS} items are pinned, which is the limit. Unpin one first.")


def _check_part(old: Item | None, new: Item) -> None:
    """Refuse any change to a part but to its tags."""
    if old is None or not old.parent_key:
        return
    if replace(new, tags=old.tags) != old:
        raise InputError(f"{quote(old.id)} is a part, cut from its item's text. Edit that item instead.")
