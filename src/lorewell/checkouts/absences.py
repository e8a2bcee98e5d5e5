"""Recording that a checkout lacks files which others of its source have, so that its callers do not see them."""

import os
from collections.abc import Sequence

from lorewell.checkouts.viewing import is_here, siblings_of
from lorewell.core.types import Mirror
from lorewell.registry import Context
from lorewell.sources.locations import path_of
from lorewell.store import Store
from lorewell.store.checkouts import Checkout


def note_absent(context: Context, checkout: Checkout, checkouts: Sequence[Checkout]) -> None:
    """Record which of the files that only the others of its source have had are not in a checkout on this machine.

    A file that is there but has not been added from it gets no row, and is seen as the main checkout has it.
    """
    store = context.unrestricted().store
    sibling_ids = [sibling.id for sibling in siblings_of(checkout, checkouts)]
    if not sibling_ids or not is_here(context, checkout) or not _absent_from(store, checkout, sibling_ids):
        return
    with store.transaction():
        store.files.add_others(_absent_from(store, checkout, sibling_ids))


def _absent_from(store: Store, checkout: Checkout, sibling_ids: list[str]) -> dict[int, Mirror]:
    """Return, by key, a row for each item of the other checkouts that has none for this one, and is not on disk."""
    absent = {}
    for row in store.files.unknown_to(checkout.id, sibling_ids):
        uri = checkout.uri_of(row.mirror)
        if not os.path.lexists(path_of(uri)):
            absent[row.key] = Mirror(
                uri=uri, root=checkout.root, path=row.mirror.path, checkout=checkout.id, present=False
            )
    return absent
