"""Keeping credentials out of the items that record errors."""

from dataclasses import replace

from lorewell.core.errors import InputError
from lorewell.core.types import Item, Tag
from lorewell.text import credentials

MASKED_WARNING = (
    f"Something that looks like a credential was stored as {credentials.MARKER}. "
    "If it is real and others may have seen it, change it."
)


def masked_if_error(old: Item | None, new: Item) -> Item:
    """Mask the credentials in every field of an error. Other items, and those that mirror a file, stay as they are."""
    if new.kind != "errors" or new.mirror:
        return new
    if old is None and credentials.mask(new.id) != new.id:
        raise InputError("The id of this error seems to hold a credential. Choose another id, or leave it out.")
    content, title, summary, notes, link = credentials.mask_together(
        [new.content, new.title, new.summary, new.notes, new.link]
    )
    if content != new.content and new.summary_method != "given":
        summary = ""  # it was cut from the text, perhaps in the middle of a secret, and is made again
    return replace(
        new,
        content=content,
        title=title,
        summary=summary,
        notes=notes,
        link=link,
        metadata=credentials.mask_data(new.metadata),
        tags=tuple(dict.fromkeys(_masked_tag(tag) for tag in new.tags)),
    )


def _masked_tag(tag: Tag) -> Tag:
    """Mask a tag's value. An edge's is another item's id, so there only the explanation is masked."""
    if tag.edge_id:
        return replace(tag, explanation=credentials.mask(tag.explanation))
    return replace(tag, value=credentials.mask_value(tag.key, tag.value))
