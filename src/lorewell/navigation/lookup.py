"""Finding the item and the place that a caller names, and saying when its text may not be what they have on disk."""

from collections.abc import Callable

from lorewell.core.types import Item
from lorewell.evidence.marks import PageMark, texts_for
from lorewell.navigation.places import is_read_as_place
from lorewell.registry import Context
from lorewell.search.changed_files import change_to_file


def look_up(context: Context, name: str, load: Callable[[str], Item | None]) -> tuple[Item | None, str]:
    """Return the item that a name stands for, as `load` gives it for an id, and the mark of a place in it, or ""."""
    id, mark = context.item_and_place(name)
    item = load(id)
    if mark and (item is None or not is_read_as_place(item, mark)):
        return load(name), ""
    marked = PageMark.split(mark)
    if item and marked:
        item = texts_for(context.store, item, marked[1])[0]
    return item, mark


def changed_file_warnings(context: Context, item: Item) -> list[str]:
    """Warn if an item's file has been edited or deleted since it was indexed."""
    change = change_to_file(context, item.mirror)
    if change is None:
        return []
    return [
        f"{item.path or item.id} has been {change} since it was indexed, so its text and line numbers may be out of "
        "date. Run `lorewell add` on the folder again."
    ]
