"""Finding a work by its citation key, its record, and its versions."""

from collections.abc import Collection

from lorewell.core.types import Data, Filter, Header, Item, State, fold
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works.tag_keys import ARXIV, ATTACHED_REASON, CITEKEY, DOI, EDITION, NOTICE, PREPRINT, STAMPED, VERSION_OF

RECORD = "csl"
"""The key in a work's metadata under which its record is, as a CSL-JSON item."""
LISTINGS = "listings"
"""The key under which is what each export says of the work, the leading one first."""
_MOST_VERSIONS = 200


def work_id(item: Header) -> str:
    """Return the id of the item that stands for an item's work, which may be its own."""
    return next(iter(item.values(VERSION_OF)), item.id)


def by_keys(store: Store, keys: Collection[str], project: str = "") -> dict[str, Item]:
    """Find the record that each citation key means in a project. A key that is unknown is left out.

    The project's own comes first, and then one that is in no project.
    """

    def distance(record: Item) -> tuple[bool, bool, int]:
        return fold(record.project) != fold(project), bool(record.project), record.key

    if not keys:
        return {}
    records = store.items.iter_by_key(store.papers.records_with_tag(CITEKEY, keys))
    nearest: dict[str, Item] = {}
    for record in sorted(records, key=distance):
        for key in record.values(CITEKEY):
            nearest.setdefault(fold(key), record)
    return {key: nearest[fold(key)] for key in keys if fold(key) in nearest}


def versions_of(store: Store, work: Header) -> list[Header]:
    """List the other items that are the same work as the one that stands for it, the best to read first."""
    found = store.items.list(Filter(tags=((VERSION_OF, work.id),), project=work.project), "created", _MOST_VERSIONS)
    return sorted((item for item in found if item.state is State.LIVE), key=reading_order)


def shortcomings(version: Header) -> tuple[bool, ...]:
    """Return a key that sorts a work's versions: PDFs first, and of those the published and clean ones."""
    editions = version.values(EDITION)
    return (
        NOTICE in editions,
        version.content_type != formats.PDF,
        PREPRINT in editions or (bool(version.values(ARXIV)) and not version.values(DOI)),
        not version.values(DOI),
        STAMPED in editions,
    )


def reading_order(version: Header) -> tuple[int, ...]:
    """Return a key that sorts first the version to read and to cite. Among equals, that is the attached or oldest."""
    is_attached = any(tag.key == VERSION_OF and tag.explanation == ATTACHED_REASON for tag in version.tags)
    return (*shortcomings(version), not is_attached, version.key)


def record_of(item: Item) -> Data | None:
    """Return an item's record as a CSL-JSON item whose `id` is its citation key; None if it is no reference."""
    if item.content_type != formats.REFERENCE:
        return None
    record: Data | None = item.metadata.get(RECORD)
    return record
