"""Keeping highlights in the project of the file whose words they have."""

from dataclasses import replace

from lorewell.core.types import Item, fold
from lorewell.store import Store
from lorewell.works.tag_keys import LISTED_IN


def following(store: Store, old: Item | None, saved: Item) -> list[tuple[Item, Item]]:
    """Return, before and after, each highlight that goes with an item which has moved to another project.

    One from an export goes with that export. One that was in another project than its source stays there.
    """
    if old is None or fold(old.project) == fold(saved.project):
        return []

    from lorewell.works.highlights import ORIGIN  # few writes move an item

    keys = sorted({edge.source_key for edge in store.edges.incoming(saved, ORIGIN)})
    moves = []
    for highlight in store.items.iter_by_key(keys):
        exports = highlight.values(LISTED_IN)
        is_of_this_item = not exports or saved.id in exports
        if is_of_this_item and fold(highlight.project) == fold(old.project):
            moves.append((highlight, replace(highlight, project=saved.project)))
    return moves
