"""Finding a work by its citation key, its record, and its versions."""

from collections import defaultdict
from collections.abc import Collection

from lorewell.core.types import Data, Filter, Header, Item, State, fold
from lorewell.store import Store
from lorewell.store.works import NOTE_TYPES
from lorewell.text import formats
from lorewell.works.tag_keys import ARXIV, ATTACHED_REASON, CITEKEY, DOI, EDITION, NOTICE, PREPRINT, STAMPED, VERSION_OF

RECORD = "csl"
"""The key in a work's metadata under which its record is, as a CSL-JSON item."""
LISTINGS = "listings"
"""The key under which is what each export says of the work, the leading one first."""
_MOST_VERSIONS = 200


def work_id(item: Header) -> str:
    """Return the id of the item that stands for an item's work, which may be its own."""
    for tag in item.tags:
        is_written_on_a_note = item.content_type in NOTE_TYPES and not tag.explanation
        if tag.key == VERSION_OF and not is_written_on_a_note:
            return tag.value
    return item.id


def by_keys(store: Store, keys: Collection[str], project: str = "") -> dict[str, Item]:
    """Find the record that each citation key means in a project. A key that is unknown is left out.

    The project's own comes first, and then one that is in no project. Another project's counts only where no project
    is given, and no third has that key.
    """
    if not keys:
        return {}
    records_by_key = defaultdict(list)
    for record in store.items.iter_by_key(sorted(store.papers.records_with_tag(CITEKEY, keys))):
        for key in record.values(CITEKEY):
            records_by_key[fold(key)].append(record)
    found = {}
    for key in keys:
        meant = _meant_in(project, records_by_key[fold(key)])
        if meant:
            found[key] = meant
    return found


def _meant_in(project: str, namesakes: list[Item]) -> Item | None:
    """Choose among the records that have one citation key."""
    for wanted in (fold(project), ""):
        for record in namesakes:
            if fold(record.project) == wanted:
                return record
    if not project and len({fold(record.project) for record in namesakes}) == 1:
        return namesakes[0]
    return None


def versions_of(store: Store, work: Header) -> list[Header]:
    """List the other items that are the same work as the one that stands for it, the best to read first."""
    found = store.items.list(Filter(tags=((VERSION_OF, work.id),), project=work.project), "created", _MOST_VERSIONS)
    versions = [item for item in found if item.state is State.LIVE and work_id(item) != item.id]
    return sorted(versions, key=reading_order)


def texts_of(store: Store, item: Item) -> list[Item]:
    """List all that is held of an item's work: the best to read first, which is a PDF if any, and records last."""
    work = store.items.get(work_id(item)) or item
    texts = [work, *store.items.iter_by_key(version.key for version in versions_of(store, work))]
    return sorted(texts, key=lambda text: (text.content_type == formats.REFERENCE, reading_order(text)))


def shortcomings(version: Header) -> tuple[bool, ...]:
    """Say in which ways a version falls short of the published PDF, the worst first. As a sort key, it ranks them."""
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
