"""Moving files between checkouts, and checkouts between sources. Items that turn out to be one file are merged.

Each public method is one transaction, so a source is never left half moved.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from lorewell.checkouts.viewing import siblings_of
from lorewell.core.errors import ConflictError
from lorewell.core.types import Item
from lorewell.registry import Context
from lorewell.sources.locations import path_within
from lorewell.store.checkouts import Checkout, HistoryMark
from lorewell.store.files import Mirrored
from lorewell.write.copies import Copy, FileCopies, are_two_files, move_at_once, united
from lorewell.write.merging import merge_items
from lorewell.write.writer import Writer

_MOST_FORMER_ROOTS = 200


class CheckoutMover:
    """Changes which checkouts and sources files belong to, whoever may see them."""

    def __init__(self, context: Context) -> None:
        self._context = context.unrestricted()
        self._store = self._context.store

    def absorb(self, old: Checkout, target: Checkout, base: str) -> None:
        """Make one checkout part of another, which has its top folder at the URI `base`.

        Its additions and its watches follow, and its old URIs still lead to its files. If it has other checkouts,
        `base` must be the target's own root.
        """
        with self._store.transaction():
            checkouts = self._store.checkouts.all()
            # Files need no merging if the target's source has none but the old checkout's own.
            is_only_a_move = target.source == old.source or not siblings_of(target, checkouts)
            if siblings_of(old, checkouts):
                self.join(target, old)
            old = self._reloaded(old)
            target = self._reloaded(target)
            self._store.checkouts.change(target.id, **_inherited(old, target, base))
            if base == target.root and is_only_a_move:
                move_at_once(self._context, old, target)
            self._transfer(self._rows_of(old), old.root, self._reloaded(target), base)
            self._store.checkouts.remove(old.id)
            if base != old.root:
                self._store.watches.move(old.root, base)

    def take_files(self, outer: Checkout, inner: Checkout) -> None:
        """Give a checkout the files that one around it has in its folder."""
        with self._store.transaction():
            rows = list(self._store.files.under(inner.root, [outer.id], absent=True))
            self._transfer(rows, inner.root, inner, inner.root)

    def join(self, one: Checkout, other: Checkout) -> None:
        """Make the sources of two checkouts one. Files at the same path become one item."""
        with self._store.transaction():
            joining_source = self._reloaded(one).source
            source = self._reloaded(other).source
            if joining_source == source:
                return
            joining = [each for each in self._store.checkouts.all() if each.source == joining_source]
            for checkout in joining:
                self._store.checkouts.change(checkout.id, source=source, resembles="")
            for checkout in joining:
                self._transfer(self._rows_of(checkout), checkout.root, self._reloaded(checkout), checkout.root)

    def merge_renamed(self, old_keys: Mapping[int, int]) -> None:
        """Merge the items that are one file under two names. `old_keys` has the earlier's key by the later's."""
        writer = Writer(self._context, bulk=True)
        file_copies = FileCopies(self._context, writer)
        with writer.transaction():
            for new_key, old_key in old_keys.items():
                new = self._store.items.with_key(new_key)
                old = self._store.items.with_key(old_key)
                if new and old:
                    copies = united(file_copies.of(new), file_copies.of(old))
                    merge_items(self._context, writer, old_key, new_key, copies)

    def merge_spellings(self, checkout: Checkout, keys: list[int]) -> None:
        """Merge the items that are one file of a checkout under several spellings. The first has the right one."""
        writer = Writer(self._context, bulk=True)
        file_copies = FileCopies(self._context, writer)
        with writer.transaction():
            right_key = keys[0]
            for misspelt_key in keys[1:]:
                elsewhere = file_copies.of(self._load(misspelt_key))
                del elsewhere[checkout.id]
                copies = united(file_copies.of(self._load(right_key)), elsewhere)
                kept_key, other_key = sorted([right_key, misspelt_key])
                right_key = merge_items(self._context, writer, kept_key, other_key, copies).key

    def drop(self, checkout: Checkout) -> None:
        """Forget a checkout of a source that has others. A file that only it had is kept as missing from the oldest."""
        writer = Writer(self._context, bulk=True)
        with writer.transaction():
            siblings = siblings_of(checkout, self._store.checkouts.all())
            if not siblings:
                return
            oldest = siblings[0]
            file_copies = FileCopies(self._context, writer)
            for row in self._rows_of(checkout):
                if row.main or row.mirror.variant or not row.mirror.present:
                    self._drop_copy(file_copies, row, oldest)
            self._store.files.remove_others_in(checkout.id)
            self._store.checkouts.change(oldest.id, former_roots=_former_roots(oldest, checkout))
            self._store.checkouts.remove(checkout.id)

    def _drop_copy(self, file_copies: FileCopies, row: Mirrored, oldest: Checkout) -> None:
        """Take one copy from an item. If that was its last, it gets an absent one in the checkout `oldest`."""
        item = self._load(row.key)
        copies = file_copies.of(item)
        dropped = copies.pop(row.mirror.checkout)
        if not copies:
            copies[oldest.id] = dropped.absent_from(oldest)
        self._store.former_ids.add(item.key, [dropped.mirror.uri])
        file_copies.save(item, copies)

    def _transfer(self, rows: list[Mirrored], old_base: str, target: Checkout, base: str) -> None:
        """Move some rows, whose URIs start with `old_base`, to the same places under `base` in a checkout."""
        checkouts_of_source = [target, *siblings_of(target, self._store.checkouts.all())]
        writer = Writer(self._context, bulk=True)
        file_copies = FileCopies(self._context, writer)
        with writer.transaction():
            for done, row in enumerate(rows, start=1):
                item = self._store.items.with_key(row.key)
                copies = file_copies.of(item) if item else {}
                if item and row.mirror.checkout in copies:  # or else it has been merged into another meanwhile
                    uri = base + row.mirror.uri.removeprefix(old_base)
                    moved = copies.pop(row.mirror.checkout).moved(target, uri, path_within(target.root, uri))
                    uris = [checkout.uri_of(moved.mirror) for checkout in checkouts_of_source]
                    duplicate_keys = self._keys_at(uris, checkouts_of_source) - {item.key}
                    self._save_merged(file_copies, item, united(copies, {target.id: moved}), duplicate_keys)
                self._context.progress("Moving files", done, len(rows))

    def _save_merged(
        self, file_copies: FileCopies, item: Item, copies: dict[str, Copy], duplicate_keys: set[int]
    ) -> None:
        """Give an item these copies, and merge it with each other item at its path that can be the same file."""
        key = item.key
        has_merged = False
        for duplicate in self._store.items.iter_by_key(sorted(duplicate_keys)):
            their_copies = file_copies.of(duplicate)
            if are_two_files(copies, their_copies):
                continue
            copies = united(their_copies, copies)
            kept_key, other_key = sorted([key, duplicate.key])
            key = merge_items(self._context, file_copies.writer, kept_key, other_key, copies).key
            has_merged = True
        if not has_merged:
            file_copies.save(item, copies)

    def _keys_at(self, uris: list[str], checkouts: Iterable[Checkout]) -> set[int]:
        """Return the keys of the items that have a row at one of these URIs in one of these checkouts."""
        ids = {checkout.id for checkout in checkouts}
        return {row.key for row in self._store.files.at_uris(uris) if row.mirror.checkout in ids}

    def _rows_of(self, checkout: Checkout) -> list[Mirrored]:
        return list(self._store.files.under(checkout.root, [checkout.id], absent=True))

    def _load(self, key: int) -> Item:
        return next(self._store.items.iter_by_key([key]))

    def _reloaded(self, checkout: Checkout) -> Checkout:
        for each in self._store.checkouts.all():
            if each.id == checkout.id:
                return each
        raise ConflictError("Another process has just moved or forgotten this checkout. Try again.")


def _inherited(old: Checkout, target: Checkout, base: str) -> dict[str, object]:
    """Return the fields of a checkout once it has absorbed another, whose top folder it has at the URI `base`."""
    offset = base.removeprefix(target.root)
    additions = {}
    for addition in old.additions:
        additions[offset + addition.selection] = replace(addition, selection=offset + addition.selection)
    for addition in target.additions:
        additions[addition.selection] = addition
    inherited: dict[str, object] = {"additions": tuple(additions.values()), "created": min(old.created, target.created)}
    if old.history.most and not target.history.most:
        inherited["history"] = HistoryMark(most=old.history.most)
    if not offset:
        inherited["former_roots"] = _former_roots(target, old)
    return inherited


def _former_roots(heir: Checkout, old: Checkout) -> tuple[str, ...]:
    """List a checkout's former roots together with all the roots of one that is going. Only the latest are kept."""
    roots = dict.fromkeys([*heir.former_roots, *old.former_roots, old.root])
    roots.pop(heir.root, None)
    return tuple(roots)[-_MOST_FORMER_ROOTS:]
