"""The original bytes of a PDF, image or recording."""

from lorewell.core.errors import NotFoundError, quote
from lorewell.core.types import Item
from lorewell.registry import Context
from lorewell.sources import files


def original_bytes(context: Context, item: Item) -> bytes:
    """Return the bytes behind an item: from its file, or from the store if it was downloaded or uploaded.

    Only the bytes that were indexed are returned, so this gives away no file that the indexing grants did not.
    """
    assert item.mirror is not None
    is_file = bool(item.mirror.root)
    data = files.unchanged_bytes(item.mirror, context.settings) if is_file else context.store.files.blob(item)
    if data is None:
        raise NotFoundError(f"The source of {quote(item.id)} has changed or gone since it was indexed. Add it again.")
    return data
