"""Keeping credentials out of the items that record errors."""

from dataclasses import replace

from lorewell.core.errors import InputError
from lorewell.core.types import Data, Item, Tag
from lorewell.text import credentials

MASKED_WARNING = (
    f"Something that looks like a credential was stored as {credentials.MARKER}. "
    "If it is real and others may have seen it, change it."
)

_TEXT_FIELDS = ("content", "title", "summary", "notes", "link")


def masked_if_error(old: Item | None, new: Item) -> Item:
    """Mask the credentials in the fields that a write changes in an error, or in all if the item was none before.

    Other items, and those that mirror a file, stay as they are.
    """
    if new.kind != "errors" or new.mirror:
        return new
    if old is not None and old.kind == "errors":
        return _masked(new, stored=old)
    if credentials.is_plainly_in(new.id):
        raise InputError("The id of this error seems to hold a credential. Choose another id, or leave it out.")
    return masked_whole(new)


def masked_whole(item: Item) -> Item:
    """Mask the credentials in every field of an item but its id."""
    return _masked(item, stored=Item(id=item.id))


def history_warnings(old: Item, saved: Item) -> list[str]:
    """Warn if a write has taken a credential out of an error, as its history still has it."""
    if saved.kind != "errors" or saved.mirror:
        return []
    if masked_whole(old) == old or masked_whole(saved) != saved:
        return []
    return [
        f"The history of {saved.id} still has what looks like a credential. "
        "To remove that for good, delete the item and save it again."
    ]


def _masked(item: Item, *, stored: Item) -> Item:
    """Mask the credentials in those fields, tags and entries of the metadata in which an item differs from `stored`."""
    masked = _with_masked_texts(item, stored)
    stored_tags = {(tag.key, tag.value, tag.explanation) for tag in stored.tags}
    tags = []
    for tag in item.tags:
        is_stored = (tag.key, tag.value, tag.explanation) in stored_tags
        tags.append(tag if is_stored else _masked_tag(tag))
    return replace(masked, tags=tuple(dict.fromkeys(tags)), metadata=_masked_metadata(item.metadata, stored.metadata))


def _with_masked_texts(item: Item, stored: Item) -> Item:
    """Mask the texts that differ from the stored ones. All are read, as one may show what is secret in another."""
    changed = [name for name in _TEXT_FIELDS if getattr(item, name) != getattr(stored, name)]
    if not changed:
        return item
    texts = credentials.mask_together([getattr(item, name) for name in _TEXT_FIELDS])
    masked_texts: Data = dict(zip(_TEXT_FIELDS, texts, strict=True))
    masked = replace(item, **{name: masked_texts[name] for name in changed})
    if item.summary_method == "given":
        return masked
    # It was cut from the text, perhaps in the middle of a secret, so it is made again if that changes.
    is_same_text = masked.content == item.content and masked.title == item.title
    return replace(masked, summary=item.summary if is_same_text else "")


def _masked_metadata(metadata: Data, stored: Data) -> Data:
    """Mask the entries that differ from the stored ones."""
    masked: Data = {}
    for key, value in metadata.items():
        is_stored = key in stored and stored[key] == value
        masked |= {key: value} if is_stored else credentials.mask_data({key: value})
    return masked


def _masked_tag(tag: Tag) -> Tag:
    """Mask a tag's value. An edge's is another item's id, so there only the explanation is masked."""
    if tag.edge_id:
        return replace(tag, explanation=credentials.mask(tag.explanation))
    return replace(tag, value=credentials.mask_value(tag.key, tag.value))
