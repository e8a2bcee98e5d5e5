"""Keeping credentials out of the items that record errors."""

from dataclasses import replace

from lorewell.core.errors import InputError
from lorewell.core.grants import Access
from lorewell.core.types import Item, Tag
from lorewell.store import Store, former_names
from lorewell.text import credentials
from lorewell.write.names import names_of

MASKED_WARNING = (
    f"Something that looks like a credential was stored as {credentials.MARKER}. "
    "If it is real and others may have seen it, change it."
)


def masked_if_error(old: Item | None, new: Item) -> Item:
    """Mask the credentials in every field of an error. Other items, and those that mirror a file, stay as they are."""
    if new.kind != "errors" or new.mirror:
        return new
    if (old is None or old.kind != "errors") and credentials.mask(new.id) != new.id:
        raise InputError("The id of this error seems to hold a credential. Choose another id, or leave it out.")
    return _masked(new)


def drop_unmasked_history(store: Store, old: Item, saved: Item) -> list[str]:
    """Remove the credentials from the history of a note that has become an error, or of an error from before masking.

    The versions that hold one are deleted, with what the change log quotes of the item. Returns a warning if it did so.
    """
    if saved.kind != "errors" or saved.mirror or not store.caller.may(saved, Access.WRITE):
        return []
    was_unmasked = _masked(old) != old
    if old.kind == "errors" and not was_unmasked:
        return []
    numbers = [state.version for state in store.versions.all(saved) if _masked(state) != state]
    if not numbers and not was_unmasked:
        return []
    store.versions.remove(saved, numbers)
    store.changes.forget(saved)
    store.journal.forget(saved)
    former_names.forget(store.db, saved, names_of(saved))
    return [f"The earlier versions of {saved.id} that held a credential were deleted, so this cannot be undone."]


def _masked(item: Item) -> Item:
    """Mask the credentials in every field of an item but its id."""
    content, title, summary, notes, link = credentials.mask_together(
        [item.content, item.title, item.summary, item.notes, item.link]
    )
    if item.summary_method != "given":
        # It was cut from the text, perhaps in the middle of a secret, so it is made again if that changes.
        is_same_text = content == item.content and title == item.title
        summary = item.summary if is_same_text else ""
    return replace(
        item,
        content=content,
        title=title,
        summary=summary,
        notes=notes,
        link=link,
        metadata=credentials.mask_data(item.metadata),
        tags=tuple(dict.fromkeys(_masked_tag(tag) for tag in item.tags)),
    )


def _masked_tag(tag: Tag) -> Tag:
    """Mask a tag's value. An edge's is another item's id, so there only the explanation is masked."""
    if tag.edge_id:
        return replace(tag, explanation=credentials.mask(tag.explanation))
    return replace(tag, value=credentials.mask_value(tag.key, tag.value))
