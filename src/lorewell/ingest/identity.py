"""Finding the item of a file that is about to be saved.

A path in a source has one item, in all of its checkouts. An item may have another path in another checkout, as after a
rename on a branch, but only one in each.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from lorewell.checkouts import renames
from lorewell.checkouts.placing import Places
from lorewell.checkouts.viewing import siblings_of
from lorewell.core.grants import Access
from lorewell.core.types import Item, Mirror, shortened_id
from lorewell.registry import Context
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.write.copies import Copy, FileCopies, are_two_files, united
from lorewell.write.merging import merge_items
from lorewell.write.writer import Writer


@dataclass(kw_only=True)
class Identified:
    """A file's item, with its copies by checkout."""

    item: Item
    copies: dict[str, Copy]


class Identifier:
    """Finds files' items, within the transaction of `writer`. It merges or divides items where it must."""

    def __init__(self, context: Context, writer: Writer, places: Places) -> None:
        self._context = context
        self._store = context.store
        self._writer = writer
        self._places = places
        self._file_copies = FileCopies(context, writer)

    def item_for(self, mirror: Mirror, content: str, renamed_from: int | None) -> Identified | None:
        """Return the item of a file, or None if it is new. `renamed_from` is the key of a vanished file that it is."""
        checkout = self._places.by_id(mirror.checkout)
        source = [checkout, *siblings_of(checkout, self._places.all)]
        place = mirror.uri.removeprefix(checkout.root)
        source_ids = {each.id for each in source}
        rows = self._store.files.at_uris([each.root + place for each in source])
        rows = [row for row in rows if row.mirror.checkout in source_ids and row.mirror.path == mirror.path]
        for row in rows:
            if row.mirror.checkout == checkout.id and row.mirror.present:
                return self._load(row.key)
            if row.mirror.checkout == checkout.id and row.mirror.digest == mirror.digest:  # it has come back as it was
                renamed_from = row.key

        if renamed_from is None:
            renamed_from = self._earlier_file(mirror, content, source_ids)
        by_path = self._by_path(mirror, rows, source, place)
        renamed = self._load(renamed_from) if renamed_from else None
        if renamed and not self._may_take(renamed, mirror):
            renamed = None
        if renamed:  # it may have come from another source
            renamed.copies = {id: copy for id, copy in renamed.copies.items() if id in source_ids}
        if not renamed or not by_path or renamed.item.key == by_path.item.key:
            return renamed or by_path
        is_elsewhere_at_path = any(row.mirror.present for row in rows)
        if is_elsewhere_at_path and are_two_files(renamed.copies, by_path.copies):
            return by_path
        if not is_elsewhere_at_path and any(copy.mirror.present for copy in by_path.copies.values()):
            return renamed  # the other has only had this name once
        return self._merged(renamed, by_path)

    def return_to_former_name(self, row: Mirrored) -> Item | None:
        """If a vanished file is still there under a name that it had before, merge the two items, and return that.

        That happens when an editor renames a file to keep it while it writes a new one, and later removes it.
        """
        root = row.mirror.root
        former_uris = [id for id in self._store.former_ids.of(row.key) if id.startswith(root)]
        for other in self._store.files.at_uris(former_uris) if former_uris else ():
            if other.key == row.key or other.mirror.checkout != row.mirror.checkout or not other.mirror.present:
                continue
            if not os.path.lexists(path_of(other.mirror.uri)):
                continue
            vanished = self._load(row.key)
            holder = self._load(other.key)
            if not vanished or not holder or row.mirror.checkout not in vanished.copies:
                continue
            last_text = vanished.copies.pop(row.mirror.checkout).text.content
            is_alike = renames.are_similar(last_text, holder.copies[row.mirror.checkout].text.content)
            if is_alike and not are_two_files(vanished.copies, holder.copies):
                kept_key, other_key = sorted([row.key, other.key])
                return merge_items(
                    self._context, self._writer, kept_key, other_key, united(holder.copies, vanished.copies)
                )
        return None

    def _earlier_file(self, mirror: Mirror, content: str, source_ids: set[str]) -> int | None:
        """Return the key of a missing file that this one is, or of one that was moved here from another source."""
        among = [mirror.checkout]
        for checkout in self._places.ours:
            if checkout.id not in source_ids and not siblings_of(checkout, self._places.all):
                among.append(checkout.id)
        row = renames.earlier_file(self._store, mirror, content, among=among)
        return row.key if row else None

    def _may_take(self, renamed: Identified, mirror: Mirror) -> bool:
        """Tell whether a file may become an item that was another file, which must not have come back meanwhile."""
        own = renamed.copies.get(mirror.checkout)
        if own and own.mirror.present and not renames.has_vanished(own.mirror, mirror):
            return False
        return self._store.caller.may(renamed.item, Access.MIRROR)

    def _by_path(
        self, mirror: Mirror, rows: list[Mirrored], source: Sequence[Checkout], place: str
    ) -> Identified | None:
        """Find the item that has a file's path in another checkout, or else one that had it before."""
        rows = sorted(rows, key=lambda row: (not row.mirror.present, row.mirror.checkout != mirror.checkout))
        found = self._load(rows[0].key) if rows else self._former_holder(source, place)
        if found is None:
            return None
        own = found.copies.get(mirror.checkout)
        has_other_name_here = own and own.mirror.present and not renames.has_vanished(own.mirror, mirror)
        if not own or not has_other_name_here:
            return found
        if not rows or not rows[0].mirror.present:
            return None
        return self._divided(found, new_path=mirror.path, other_path=own.mirror.path)

    def _former_holder(self, source: Sequence[Checkout], place: str) -> Identified | None:
        """Find the item of a source that was last renamed from a path."""
        if all(checkout.id in self._places.new_ids and not checkout.former_roots for checkout in source):
            return None
        ids = []
        for checkout in source:
            ids += [shortened_id(root + place) for root in (checkout.root, *checkout.former_roots)]
        id = self._store.former_ids.holder(ids)
        item = self._store.items.get(id) if id else None
        if not item or not item.mirror or all(item.mirror.checkout != checkout.id for checkout in source):
            return None
        return Identified(item=item, copies=self._file_copies.of(item))

    def _divided(self, found: Identified, *, new_path: str, other_path: str) -> Identified | None:
        """Divide an item whose two names are now both in one checkout, and return the part that has `new_path`.

        What people added stays with the name of its main copy. The copies with the other name become a new item.
        """
        assert found.item.mirror is not None
        keeps_new_path = found.item.mirror.path == new_path
        split_off = self._file_copies.split_off(found.item, other_path if keeps_new_path else new_path)
        return self._load(found.item.key if keeps_new_path else split_off.key)

    def _merged(self, renamed: Identified, by_path: Identified) -> Identified | None:
        """Merge the item that a file was with the one that has its new path, and return the result."""
        copies = united(renamed.copies, by_path.copies)
        kept_key = renamed.item.key
        other_key = by_path.item.key
        if by_path.item.mirror and by_path.item.mirror.present:
            kept_key, other_key = sorted([kept_key, other_key])
        return self._load(merge_items(self._context, self._writer, kept_key, other_key, copies).key)

    def _load(self, key: int) -> Identified | None:
        item = next(self._store.items.iter_by_key([key]), None)
        if item is None:
            return None
        return Identified(item=item, copies=self._file_copies.of(item))
