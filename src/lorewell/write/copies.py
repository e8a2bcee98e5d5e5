"""Changing a file's item across checkouts. Every such change is: load its copies, alter them, and save them all.

One copy is the main one, and gives the item its id, text, state and history. It is in the oldest checkout that has the
file. If the source's oldest checkout has lost the file, the item is missing, whatever a younger one still has. The
other copies are rows of `files`, with a variant where their text differs.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from lorewell.core.file_texts import FileText, as_copy
from lorewell.core.grants import Access, Grant
from lorewell.core.types import Item, Mirror, State, shortened_id
from lorewell.registry import Context
from lorewell.store import folder_moves
from lorewell.store.checkouts import Checkout
from lorewell.write.writer import Writer


@dataclass(frozen=True)
class Copy:
    """A file as one checkout has it, or had it last."""

    mirror: Mirror
    text: FileText

    def absent(self) -> "Copy":
        """Return it as it is once the file has gone from that checkout."""
        return replace(self, mirror=replace(self.mirror, present=False))

    def absent_from(self, checkout: Checkout) -> "Copy":
        """Return what stands for it in another checkout, which lacks the file."""
        uri = checkout.uri_of(self.mirror)
        mirror = Mirror(uri=uri, root=checkout.root, path=self.mirror.path, checkout=checkout.id, present=False)
        return Copy(mirror=replace(mirror, fields=self.mirror.fields), text=self.text)

    def moved(self, checkout: Checkout, uri: str, path: str) -> "Copy":
        """Return it at another address, with the same text."""
        mirror = replace(self.mirror, checkout=checkout.id, root=checkout.root, uri=uri, path=path)
        return Copy(mirror=mirror, text=replace(self.text, path=path))


class FileCopies:
    """Loads and saves the copies of files, within the transaction of `writer`. Copies go by their checkout's id."""

    def __init__(self, context: Context, writer: Writer) -> None:
        self._store = context.store
        self.writer = writer

    def of(self, item: Item) -> dict[str, Copy]:
        """Load the copies of a file's item."""
        assert item.mirror is not None
        own_text = FileText.of(item)
        copies = {item.mirror.checkout: Copy(mirror=item.mirror, text=own_text)}
        others = self._store.files.others(item.key)
        variants = self._store.variants.of(item.key) if others else {}
        for mirror in others:
            text = variants.get(mirror.variant) or replace(own_text, path=mirror.path)
            copies[mirror.checkout] = Copy(mirror=mirror, text=text)
        return copies

    def save(
        self, item: Item, copies: Mapping[str, Copy], *, at: str = "", change: Callable[[Item], Item] | None = None
    ) -> Item:
        """Give an item these copies, and return it. If the item itself stays as it was, so does what is returned.

        `at` is when its text changed, if it does. `change` makes any other change to it, in the same version.
        """
        assert item.mirror is not None
        self._store.caller.authorise(item, Access.MIRROR)
        main = self._main_copy(item.mirror, copies)
        others = [copy for copy in copies.values() if copy is not main]
        has_new_variants = self._save_others(item, others, main.text)
        if shortened_id(main.mirror.uri) != item.id:
            item = self._take_id(item, shortened_id(main.mirror.uri), is_present=main.mirror.present)

        new = as_copy(item, replace(main.mirror, variant=""), main.text)
        if change:
            new = change(new)
        has_new_text = new.content != item.content
        saved = self.writer.save(item, new, Access.MIRROR, at=at if has_new_text else "")
        if has_new_variants:
            self.writer.reindex(saved)
        return saved

    def split_off(self, item: Item, path: str) -> Item:
        """Make a new item of those copies of an item that have a path, which must not be that of its main one."""
        assert item.mirror is not None
        copies = self.of(item)
        main = copies[item.mirror.checkout]
        leaver = next(copy for copy in copies.values() if copy.mirror.path == path)
        staying = {}
        leaving = {}
        for id, copy in copies.items():
            is_leaving = copy.mirror.path == path
            staying[id] = main.absent_from(self._checkouts[id]) if is_leaving else copy
            leaving[id] = copy if is_leaving else leaver.absent_from(self._checkouts[id])
        self.save(item, staying)

        first = next(leaving[id] for id in self._checkouts if id in leaving and leaving[id].mirror.present)
        id = shortened_id(first.mirror.uri)
        if self._store.items.state_of(id):
            id = shortened_id(f"{id}#{item.key}-{item.version}")
        blank = Item(id=id, kind=item.kind, project=item.project)
        new = self.writer.save(None, as_copy(blank, replace(first.mirror, variant=""), first.text), Access.MIRROR)
        return self.save(new, leaving)

    def _main_copy(self, present_main: Mirror, copies: Mapping[str, Copy]) -> Copy:
        """Choose the copy that gives the item its text."""
        if len(copies) == 1:
            return next(iter(copies.values()))
        oldest_first = [copies[id] for id in self._checkouts if id in copies]
        for copy in oldest_first:
            was_main = copy.mirror.checkout == present_main.checkout
            if copy.mirror.present or (was_main and self._is_oldest(copy.mirror.checkout)):
                return copy
        return copies.get(present_main.checkout) or oldest_first[0]

    def _save_others(self, item: Item, others: list[Copy], main_text: FileText) -> bool:
        """Store the copies that are not the main one, and say whether the item's variants have changed.

        This comes before the item is saved, so that a text which stops being its own keeps its passages' vectors.
        """
        if not others and not self._store.files.others(item.key):
            return False
        mirrors = []
        variants = {}
        for copy in others:
            differs = copy.mirror.present and copy.text.name != main_text.name
            mirrors.append(replace(copy.mirror, variant=copy.text.name if differs else ""))
            if copy.mirror.present:
                self._free_id(shortened_id(copy.mirror.uri), item)
            if differs:
                variants[copy.text.name] = copy.text
        self._store.files.set_others(item.key, mirrors)
        return self._store.variants.replace(item.key, variants)

    def _take_id(self, item: Item, id: str, *, is_present: bool) -> Item:
        """Give an item an id, taking it from a stub or a missing file. If another item keeps it, a number is added."""
        items = self._store.items
        self.writer.absorb_stub(id, item)
        if is_present:
            self._free_id(id, item)
        if items.get(id) or items.invisible_ids([id]):
            id = shortened_id(f"{id}#{item.key}")
        if id == item.id:
            return item
        # A stub's edges may have included the item's own.
        current = replace(item, tags=tuple(self._store.tags.of([item.key])[item.key]))
        return self.writer.rename(current, id)

    def _free_id(self, id: str, claimant: Item) -> None:
        """Take an id from another item whose file is missing, so that it leads to the file that is there now."""
        items = self._store.items
        if id == claimant.id or items.state_of(id) is not State.MISSING:
            return
        holder = items.get(id)
        if holder and holder.mirror:
            self.writer.rename(holder, shortened_id(f"{id}#{holder.key}"))

    def _is_oldest(self, id: str) -> bool:
        """Say whether a checkout is the oldest of its source."""
        source = self._checkouts[id].source
        return id == next(each.id for each in self._checkouts.values() if each.source == source)

    @cached_property
    def _checkouts(self) -> dict[str, Checkout]:
        """All checkouts by id, oldest first."""
        return {checkout.id: checkout for checkout in self._store.checkouts.all()}


def move_at_once(context: Context, old: Checkout, new: Checkout) -> None:
    """Move as many of a checkout's files as need no merging to the same paths in another, without a new version."""
    context.caller.require(Grant.SYSTEM)
    folder_moves.move_files(context.store.scope, old, new)


def united(first: Mapping[str, Copy], second: Mapping[str, Copy]) -> dict[str, Copy]:
    """Return the copies of two items together. Of two in one checkout the first is kept, unless only it is absent."""
    copies = dict(first)
    for checkout, copy in second.items():
        if checkout not in copies or (copy.mirror.present and not copies[checkout].mirror.present):
            copies[checkout] = copy
    return copies


def are_two_files(first: Mapping[str, Copy], second: Mapping[str, Copy]) -> bool:
    """Tell whether two items cannot be one file, because some checkout has them side by side."""
    for checkout in first.keys() & second.keys():
        one = first[checkout].mirror
        other = second[checkout].mirror
        if one.present and other.present and one.uri != other.uri:
            return True
    return False
