"""Giving an imported record another citation key, if the store has another work under its own."""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from lorewell.core.errors import some_of
from lorewell.core.types import Data, Item, State, fold
from lorewell.ingest.works import same_record
from lorewell.ingest.works.catalogue import Catalogue, ids_for
from lorewell.ingest.works.listings import WorkListing, listings_of
from lorewell.ingest.works.papers import Paper
from lorewell.ingest.works.record_items import key_of
from lorewell.store import Store
from lorewell.text import formats
from lorewell.works.lookup import LISTINGS, RECORD, record_of
from lorewell.works.tag_keys import CITEKEY

_MOST_NAMED = 10


class _KeyChange(NamedTuple):
    """The citation key that a record has in the export, and the key and the id that it has here."""

    old_key: str
    new_key: str
    new_id: str


class RecordRekeyer:
    """Changes an export's rows as they go by, so that two works with one key stay two."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._catalogue_of = cache(partial(Catalogue, store))
        self._used_ids: set[str] = set()
        self._changes: dict[int, _KeyChange] = {}
        """By the record's number in the export."""

    def rekey(self, batches: Iterable[tuple[str, list[Data]]]) -> Iterator[tuple[str, list[Data]]]:
        """Yield the same batches, each a table's name with some of its rows, with the keys changed."""
        for table, rows in batches:
            if table == "items":
                self._rekey_items([row for row in rows if _is_record(row)])
            elif table == "tags" and self._changes:
                for row in rows:
                    self._follow_in_tag(row)
            yield table, rows

    def warnings(self) -> list[str]:
        """Name the keys that were changed, if any were."""
        changed = [f"{old} is {new}" for old, new, _ in self._changes.values() if old != new]
        if not changed:
            return []
        return [
            f"This store has other works under some of the export's keys, so here {some_of(changed, _MOST_NAMED)}. "
            "Change these keys in the imported notes that cite them."
        ]

    def _rekey_items(self, rows: list[Data]) -> None:
        """Let each record keep its key and id if it can, and only then give the others theirs."""
        displaced = []
        for row in rows:
            ours = self._store.items.get(row["id"])
            our_record = ours if ours and record_of(ours) else None
            if our_record and _are_one(our_record, row):
                continue
            key = row["metadata"][RECORD]["id"]
            keeps_key = row["state"] != State.LIVE or self._catalogue_of(row["project"]).claim(key, 0)
            if keeps_key and our_record is None and row["id"] not in self._used_ids:
                self._used_ids.add(row["id"])
            else:
                displaced.append((row, keeps_key))
        for row, keeps_key in displaced:
            change = self._change_for(row, keeps_key=keeps_key)
            self._changes[row["key"]] = change
            _apply(change, row)

    def _change_for(self, row: Data, *, keeps_key: bool) -> _KeyChange:
        """Find what a record is called here: as the store's record of its work is, or else by a free key."""
        csl = row["metadata"][RECORD]
        old_key = csl["id"]
        catalogue = self._catalogue_of(row["project"])
        listing = WorkListing(holder="", digest="", given_key=old_key, csl=csl)
        same = catalogue.same_as(listing, passed_over=[])
        if same:
            is_alias = fold(old_key) in map(fold, same.values(CITEKEY))
            return _KeyChange(old_key=old_key, new_key=old_key if is_alias else key_of(same), new_id=same.id)
        new_key = old_key if keeps_key else catalogue.make_key(listing, 0)
        new_id = next(filter(self._is_free, ids_for(new_key, row["project"])))
        self._used_ids.add(new_id)
        return _KeyChange(old_key=old_key, new_key=new_key, new_id=new_id)

    def _is_free(self, id: str) -> bool:
        return id not in self._used_ids and self._store.items.state_of(id) is None

    def _follow_in_tag(self, row: Data) -> None:
        """Change a row of `tags` that is an edge to a changed record, or that gives one its former key."""
        of_target = self._changes.get(row["target_key"])
        of_owner = self._changes.get(row["item_key"])
        if of_target:
            row.update(value=of_target.new_id, folded=fold(of_target.new_id))
        elif of_owner and (row["key"], row["value"]) == (CITEKEY, of_owner.old_key):
            row.update(value=of_owner.new_key, folded=fold(of_owner.new_key))


def _is_record(row: Data) -> bool:
    """Tell whether a row of `items`, which has not been checked yet, is a sound one of a work's record."""
    if row["content_type"] != formats.REFERENCE or not isinstance(row["metadata"], dict):
        return False
    csl = row["metadata"].get(RECORD)
    return isinstance(csl, dict) and all(isinstance(text, str) for text in (csl.get("id"), row["id"], row["project"]))


def _are_one(ours: Item, row: Data) -> bool:
    """Tell whether an exported record is ours at another time, or describes the same publication."""
    their_holders = {listing["holder"] for listing in row["metadata"].get(LISTINGS, [])}
    if any(listing.holder in their_holders for listing in listings_of(ours)):
        return True
    return same_record.are_one(Paper.of_record(record_of(ours) or {}), Paper.of_record(row["metadata"][RECORD]))


def _apply(change: _KeyChange, row: Data) -> None:
    """Give an exported record its new id and key."""
    row["id"] = change.new_id
    row["metadata"][RECORD]["id"] = change.new_key
    for listing in row["metadata"].get(LISTINGS, []):
        if listing["key"] == change.old_key:
            listing["key"] = change.new_key
