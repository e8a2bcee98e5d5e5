"""Finding a work by its citation key, its record, and its versions."""

from collections.abc import Collection

from lorewell.core.types import Data, Filter, Header, Item, State
from lorewell.store import Store
from lorewell.works.tag_keys import CITEKEY, VERSION_OF

RECORD = "csl"
"""The key in a work's metadata under which its record is, as a CSL-JSON item."""
LISTINGS = "listings"
"""The key under which is what each export says of the work, the leading one first."""
_MOST_VERSIONS = 200


def work_id(item: Header) -> str:
    """Return the id of the item that stands for an item's work, which may be its own."""
    return next(iter(item.values(VERSION_OF)), item.id)


def by_keys(store: Store, keys: Collection[str], project: str = "") -> dict[str, Item]:
    """Find the record that each citation key means in a project. A key that is unknown is left out."""
    found = {}
    for key in keys:
        records = store.items.many(Filter(tags=((CITEKEY, key),)), _MOST_VERSIONS)
        if records:
            found[key] = min(records, key=lambda record: record.project != project)
    return found


def versions_of(store: Store, work: Header) -> list[Header]:
    """List the other items that are the same work as the one that stands for it."""
    found = store.items.list(Filter(tags=((VERSION_OF, work.id),)), "created", _MOST_VERSIONS)
    return [item for item in found if item.state is State.LIVE]


def record_of(item: Item) -> Data | None:
    """Return an item's record as a CSL-JSON item whose `id` is its citation key; None if it is no reference."""
    record: Data | None = item.metadata.get(RECORD)
    return record
