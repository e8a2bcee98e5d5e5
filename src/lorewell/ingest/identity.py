"""Giving a file that is about to be saved its item, by finding, merging or dividing items.

A path in a source has one item, in all of its checkouts. An item may have another path in another checkout, as after a
rename on a branch, but only one in each.
"""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from lorewell.checkouts import renames
from lorewell.checkouts.known import KnownCheckouts
from lorewell.core.grants import Access
from lorewell.core.types import Item, Mirror, shortened_id
from lorewell.registry import Context
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.write.copies import Copy, FileCopies, are_two_files, united
from lorewell.write.merging import merge_items
from lorewell.write.writer import Writer


@dataclass(frozen=True, kw_only=True)
class ItemWithCopies:
    """A file's item, with its copies by checkout."""

    item: Item
    copies: dict[str, Copy]


class ItemClaims:
    """Gives files their items, within the transaction of `writer`."""

    def __init__(self, context: Context, writer: Writer, known: KnownCheckouts) -> None:
        self._context = context
        self._store = context.store
        self._writer = writer
        self._known = known
        self._file_copies = FileCopies(context, writer)

    def claim(self, mirror: Mirror, content: str, renamed_from: int | None) -> ItemWithCopies | None:
        """Return the item for a file, or None if it is new. `renamed_from` is the key of a vanished file that it is.

        The file may be an item by its path, and another by its text. If those can be one, they are merged.
        """
        rows_at_path = self._rows_at_path(mirror)
        own_rows = [row for row in rows_at_path if row.mirror.checkout == mirror.checkout]
        for row in own_rows:
            if row.mirror.present:
                return self._load(row.key)

        come_back = [row.key for row in own_rows if row.mirror.digest == mirror.digest]
        key_by_text = come_back[0] if come_back else renamed_from or self._earlier_file(mirror, content)
        is_shared_path = any(row.mirror.present for row in rows_at_path)
        by_path = self._by_shared_path(mirror, rows_at_path) if is_shared_path else self._by_past(mirror, rows_at_path)
        by_text = self._renamed_item(key_by_text, mirror) if key_by_text else None
        if by_text is None or by_path is None or by_text.item.key == by_path.item.key:
            return by_text or by_path
        return self._one_of(by_text, by_path, is_shared_path=is_shared_path)

    def strangers(self, mirrors: Sequence[Mirror]) -> set[str]:
        """Return the URIs of those of some files that are surely new, with a few queries for them all.

        No item has or had the path of such a file, and no other file has its bytes or its inode. For any other file,
        `claim` decides.
        """
        store = self._store
        uris = []
        ids = []
        for mirror in mirrors:
            for checkout in self._checkouts_of_source(mirror).values():
                uris.append(checkout.uri_of(mirror))
                ids += [shortened_id(root + mirror.relative_uri) for root in (checkout.root, *checkout.former_roots)]
        if store.former_ids.holder(ids):
            return set()
        known_paths = {row.mirror.path for row in store.files.at_uris(uris)}
        taken_ids = store.items.headers(ids).keys()
        inodes = Counter(mirror.inode for mirror in mirrors)
        inodes.update(store.files.inodes_among(list(inodes)))
        digests = Counter(mirror.digest for mirror in mirrors)
        digests.update(store.files.digests_among(list(digests)))

        found = set()
        for mirror in mirrors:
            has_new_place = mirror.path not in known_paths and shortened_id(mirror.uri) not in taken_ids
            if has_new_place and inodes[mirror.inode] == 1 and digests[mirror.digest] == 1:
                found.add(mirror.uri)
        return found

    def return_to_former_name(self, row: Mirrored) -> Item | None:
        """If a vanished file is still there under a name that it had before, merge the two items, and return that.

        That happens when an editor renames a file to keep it while it writes a new one, and later removes it.
        """
        checkout_id = row.mirror.checkout
        for holder_key in self._holders_of_former_names(row):
            vanished = self._load(row.key)
            holder = self._load(holder_key)
            if not vanished or not holder or checkout_id not in vanished.copies:
                continue
            last_text = vanished.copies[checkout_id].text.content
            elsewhere = {id: copy for id, copy in vanished.copies.items() if id != checkout_id}
            is_alike = renames.are_similar(last_text, holder.copies[checkout_id].text.content)
            if is_alike and not are_two_files(elsewhere, holder.copies):
                kept_key, other_key = sorted([row.key, holder_key])
                return merge_items(self._context, self._writer, kept_key, other_key, united(holder.copies, elsewhere))
        return None

    def _holders_of_former_names(self, row: Mirrored) -> list[int]:
        """List the keys of the other items whose files are on disk beside a row's, under its item's former names."""
        former_uris = [id for id in self._store.former_ids.of(row.key) if id.startswith(row.mirror.root)]
        keys = []
        for other in self._store.files.at_uris(former_uris) if former_uris else ():
            is_beside_it = other.key != row.key and other.mirror.checkout == row.mirror.checkout
            if is_beside_it and other.mirror.present and os.path.lexists(path_of(other.mirror.uri)):
                keys.append(other.key)
        return keys

    def _checkouts_of_source(self, mirror: Mirror) -> dict[str, Checkout]:
        """Return, by id, all the checkouts of a file's source."""
        checkout = self._known.by_id(mirror.checkout)
        return {each.id: each for each in (checkout, *self._known.siblings_of(checkout))}

    def _rows_at_path(self, mirror: Mirror) -> list[Mirrored]:
        """List the rows with a file's path in any checkout of its source: present ones first, then its own."""
        checkouts = self._checkouts_of_source(mirror)
        rows = self._store.files.at_uris([checkout.uri_of(mirror) for checkout in checkouts.values()])
        rows = [row for row in rows if row.mirror.checkout in checkouts and row.mirror.path == mirror.path]
        return sorted(rows, key=lambda row: (not row.mirror.present, row.mirror.checkout != mirror.checkout))

    def _by_shared_path(self, mirror: Mirror, rows: list[Mirrored]) -> ItemWithCopies | None:
        """Return the item that has a file's path in another checkout. One with another name here is divided first.

        What people added then stays with the name of its main copy, and the other name becomes a new item.
        """
        found = self._load(rows[0].key)
        if found is None or not _has_other_name_beside(found, mirror):
            return found
        assert found.item.mirror is not None
        keeps_this_path = found.item.mirror.path == mirror.path
        leaving_path = found.copies[mirror.checkout].mirror.path if keeps_this_path else mirror.path
        split_off = self._file_copies.split_off(found.item, leaving_path)
        return self._load(found.item.key if keeps_this_path else split_off.key)

    def _by_past(self, mirror: Mirror, absent_rows: list[Mirrored]) -> ItemWithCopies | None:
        """Return the item that last had a file's path, unless it is here under another name."""
        found = self._load(absent_rows[0].key) if absent_rows else self._former_holder(mirror)
        if found is None or _has_other_name_beside(found, mirror):
            return None
        return found

    def _former_holder(self, mirror: Mirror) -> ItemWithCopies | None:
        """Find the item of a file's source that was last renamed from its path."""
        checkouts = self._checkouts_of_source(mirror)
        if all(each.id in self._known.new_ids and not each.former_roots for each in checkouts.values()):
            return None
        ids = []
        for checkout in checkouts.values():
            ids += [shortened_id(root + mirror.relative_uri) for root in (checkout.root, *checkout.former_roots)]
        id = self._store.former_ids.holder(ids)
        item = self._store.items.get(id) if id else None
        if not item or not item.mirror or item.mirror.checkout not in checkouts:
            return None
        return ItemWithCopies(item=item, copies=self._file_copies.of(item))

    def _earlier_file(self, mirror: Mirror, content: str) -> int | None:
        """Return the key of a missing file that this one is, or of one that was moved here from another source."""
        for row in renames.earlier_files(self._store, mirror, content):
            if row.mirror.checkout == mirror.checkout or self._is_a_whole_source_here(row):
                return row.key
        return None

    def _is_a_whole_source_here(self, row: Mirrored) -> bool:
        """Tell whether a row is in a checkout on this machine that shares its items with no other."""
        checkout = self._known.at(path_of(row.mirror.root))
        return checkout is not None and checkout.id == row.mirror.checkout and self._known.is_alone(checkout)

    def _renamed_item(self, key: int, mirror: Mirror) -> ItemWithCopies | None:
        """Load the item that a file was, without any copy in a source that it has left. None if it may not have it."""
        found = self._load(key)
        if not found or _has_other_name_beside(found, mirror) or not self._store.caller.may(found.item, Access.MIRROR):
            return None
        checkouts = self._checkouts_of_source(mirror)
        return ItemWithCopies(
            item=found.item, copies={id: copy for id, copy in found.copies.items() if id in checkouts}
        )

    def _one_of(
        self, by_text: ItemWithCopies, by_path: ItemWithCopies, *, is_shared_path: bool
    ) -> ItemWithCopies | None:
        """Merge the item that a file was with the one that has its path, or if they are two files, choose one."""
        if is_shared_path and are_two_files(by_text.copies, by_path.copies):
            return by_path
        if not is_shared_path and any(copy.mirror.present for copy in by_path.copies.values()):
            return by_text  # the other only had this name once, and lives on under another

        kept_key = by_text.item.key
        other_key = by_path.item.key
        if is_shared_path:
            kept_key, other_key = sorted([kept_key, other_key])
        copies = united(by_text.copies, by_path.copies)
        return self._load(merge_items(self._context, self._writer, kept_key, other_key, copies).key)

    def _load(self, key: int) -> ItemWithCopies | None:
        item = self._store.items.with_key(key)
        if item is None:
            return None
        return ItemWithCopies(item=item, copies=self._file_copies.of(item))


def _has_other_name_beside(found: ItemWithCopies, mirror: Mirror) -> bool:
    """Tell whether an item is another file that is on disk in a new file's checkout."""
    own = found.copies.get(mirror.checkout)
    return own is not None and own.mirror.present and not renames.has_vanished(own.mirror, mirror)
