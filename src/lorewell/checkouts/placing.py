"""Finding the checkout that a file on this machine belongs to, and making one if it has none.

A file in a git repository belongs to its working tree. Any other belongs to the outermost folder that it was
added with.
"""

import secrets
from collections.abc import Callable
from pathlib import Path

from lorewell.checkouts import viewing
from lorewell.checkouts.moving import CheckoutMover
from lorewell.checkouts.recognising import Recognised, Recogniser
from lorewell.checkouts.twins import GitTwins
from lorewell.checkouts.viewing import enclosing, siblings_of
from lorewell.registry import Context
from lorewell.sources import repositories
from lorewell.sources.folders import Source
from lorewell.sources.locations import folder_uri, path_of, printable
from lorewell.sources.repositories import FIRST_COMMIT, REMOTE, RepositoryTops, of_kind
from lorewell.store.checkouts import Checkout
from lorewell.text import times

_ID_BYTES = 6


class Places:
    """The checkouts of one run of indexing. `warn` is told what was recognised by its contents, or is unclear."""

    def __init__(self, context: Context, warn: Callable[[str], None]) -> None:
        self._context = context
        self._store = context.store
        self._warn = warn
        self._mover = CheckoutMover(context)
        self._tops = RepositoryTops()
        self._by_folder: dict[Path, Checkout] = {}
        self._entered: list[Source] = []
        self._unsaved: list[Checkout] = []  # what a dry run has made
        self.all: list[Checkout] = []
        """Every checkout of the store, oldest first."""
        self.ours: list[Checkout] = []
        """Those that are or were on this machine."""
        self.new_ids: set[str] = set()
        """The ids of those that this run has made."""
        self.moved_ids: set[str] = set()
        """The ids of those that it has found in a new place."""
        self.git_twins = GitTwins()
        self.reload()

    def reload(self) -> None:
        """Read the checkouts again, after a change to them."""
        self.all = self._store.checkouts.all() + self._unsaved
        self.ours = [checkout for checkout in self.all if viewing.is_ours(self._context, checkout)]
        self._by_folder.clear()

    def by_id(self, id: str) -> Checkout:
        """Return a checkout as it is now."""
        return next(checkout for checkout in self.all if checkout.id == id)

    def at(self, root: Path) -> Checkout | None:
        """Return this machine's checkout that has a folder as its top, if there is one."""
        uri = folder_uri(root)
        return next((checkout for checkout in self.ours if checkout.root == uri), None)

    def enter(self, source: Source, project: str, *, separate: bool = False) -> Checkout:
        """Return the checkout that a source's top folder is in, made and recognised if it is new.

        Its files are to be filed under `project`. With `separate`, it becomes a source of its own.
        """
        root = self._root_for(source)
        checkout = self.at(root)
        if checkout and (separate or self._holds_another_repository(checkout)):
            self._store_change(checkout, resembles="")
            self._mover.drop(checkout)
            self.reload()
            checkout = self.at(root)

        is_unexamined = checkout is None or not checkout.inode
        checkout = self.prepared(root)
        if is_unexamined and not separate and not self._context.dry_run:
            self.recognise(checkout, source, project)
            checkout = self.prepared(self._root_for(source))  # it may be part of a folder that has moved
        self._take_in_nested(checkout, source)
        self._entered.append(source)
        return self.by_id(checkout.id)

    def checkout_of(self, source: Source) -> Checkout:
        """Return the checkout of a source that has been entered."""
        return self.at(self._root_for(source)) or enclosing(self.ours, source.root)[0]

    def holding(self, folder: Path, outer_id: str, project: str) -> Checkout:
        """Return the checkout for the files of a folder inside one: that one, or another that is nested in it."""
        if folder not in self._by_folder:
            outer = self.by_id(outer_id)
            top = self._tops.of(folder)
            nearest = enclosing(self.ours, folder)[0]
            is_new_repository = top is not None and len(folder_uri(top)) > len(nearest.root)
            if top and is_new_repository and not self._keeps_files_under(nearest, top):
                nearest = self.enter(Source(root=top), project)
            elif len(nearest.root) <= len(outer.root) or not self._stands_alone(nearest):
                nearest = outer
            self._by_folder[folder] = nearest
        return self._by_folder[folder]

    def prepared(self, root: Path) -> Checkout:
        """Return this machine's checkout at a folder, with its marks up to date. A new one is a source of its own."""
        checkout = self.at(root) or self._create(root)
        inode = _inode_of(root)
        is_repository = self._tops.of(root) == root
        if checkout.inode != inode or is_repository != bool(checkout.marks):
            marks = repositories.marks_of(root) if is_repository else ()
            self._store_change(checkout, inode=inode, marks=marks, machine=viewing.machine_name(self._context))
        return self.by_id(checkout.id)

    def recognise(
        self, checkout: Checkout, source: Source, project: str, wanted: Callable[[Checkout], bool] = lambda other: True
    ) -> None:
        """Join a checkout to every `wanted` one that it turns out to be, and note one that it only resembles."""
        tried = {checkout.id}
        while True:
            checkout = self.by_id(checkout.id)
            candidates = [other for other in self.all if other.id not in tried and wanted(other)]
            match = Recogniser(self._context, checkout, source, project).among(candidates)
            if match is None:
                return
            if not match.certain:
                self._note_doubt(checkout, match)
                return
            tried.add(match.checkout.id)
            self.adopt(match.checkout, path_of(match.base), has_moved=match.has_moved)
            if not match.has_moved and not checkout.marks:
                self._warn(
                    f"{_shown(checkout)} has the files of {_shown(match.checkout)}, so they share their items. "
                    "To keep them apart, add it again with separate (--separate)."
                )

    def adopt(self, old: Checkout, folder: Path, *, has_moved: bool) -> Checkout:
        """Record that a folder is a checkout's new place or, unless it `has_moved`, another checkout of its source."""
        with self._store.transaction():
            target = self.prepared(folder)
            if has_moved:
                self._mover.absorb(old, target, target.root)
                self.moved_ids.add(target.id)
            else:
                self._mover.join(target, old)
            self._store.checkouts.change(target.id, resembles="")
        self.reload()
        return self.by_id(target.id)

    def _take_in_nested(self, checkout: Checkout, source: Source) -> None:
        """Give a checkout the files that belong to it and were added with another folder, inside it or around it."""
        if self._context.dry_run:
            return
        root = path_of(checkout.root)
        for other in list(self.ours):
            if other.id == checkout.id or siblings_of(other, self.all):
                continue
            other_root = path_of(other.root)
            if other.root.startswith(checkout.root) and not other.marks:
                is_reached = bool(checkout.marks) or source.reaches(other_root) or other_root == source.root
                if is_reached and self._tops.of(other_root) == self._tops.of(root):
                    self._mover.absorb(other, checkout, other.root)
                    self.reload()
            elif checkout.marks and checkout.root.startswith(other.root) and self._has_files_under(other, root):
                self._mover.take_files(other, checkout)

    def _root_for(self, source: Source) -> Path:
        """Return the top folder of the checkout that a source is in, or is to be in."""
        top = self._tops.of(source.root)
        around = enclosing(self.ours, source.root)
        for checkout in around:
            is_within_tree = top is None or len(checkout.root) > len(folder_uri(top))
            if is_within_tree and siblings_of(checkout, self.all):
                return path_of(checkout.root)
        if top:
            keeper = next((each for each in around if self._keeps_files_under(each, top)), None)
            return path_of(keeper.root) if keeper else top
        for checkout in reversed(around):
            if _was_added_whole(checkout, source.uri) or self._has_files_under(checkout, source.root):
                return path_of(checkout.root)
        for outer in self._entered:
            if outer.root != source.root and outer.reaches(source.root):
                return self._root_for(outer)
        return source.root

    def _stands_alone(self, checkout: Checkout) -> bool:
        """Tell whether a checkout stays itself when a folder around it is added."""
        return bool(checkout.marks or siblings_of(checkout, self.all))

    def _keeps_files_under(self, outer: Checkout, folder: Path) -> bool:
        """Tell whether a repository's files must stay with a checkout around it, which shares them with others."""
        is_around = len(outer.root) < len(folder_uri(folder))
        return is_around and bool(siblings_of(outer, self.all)) and self._has_files_under(outer, folder)

    def _has_files_under(self, checkout: Checkout, folder: Path) -> bool:
        return self._store.files.any_under(folder_uri(folder), checkout.id)

    def _holds_another_repository(self, checkout: Checkout) -> bool:
        """Tell whether a checkout's folder has been replaced by one with another history and another remote."""
        root = path_of(checkout.root)
        if not checkout.marks or checkout.inode == _inode_of(root) or self._tops.of(root) != root:
            return False
        marks = repositories.marks_of(root)
        known_by = of_kind(checkout.marks, FIRST_COMMIT) | of_kind(checkout.marks, REMOTE)
        return bool(known_by) and known_by.isdisjoint(marks)

    def _create(self, root: Path) -> Checkout:
        """Make a checkout of a new source, unless another process has just made one there."""
        id = secrets.token_hex(_ID_BYTES)
        machine = viewing.machine_name(self._context)
        with self._store.transaction():
            self.reload()
            checkout = self.at(root)
            if checkout is None:
                checkout = Checkout(id=id, source=id, machine=machine, root=folder_uri(root), created=times.now())
                self._store.checkouts.add(checkout)
                self.new_ids.add(id)
        if self._context.dry_run:
            self._unsaved.append(checkout)
        self.reload()
        return checkout

    def _note_doubt(self, checkout: Checkout, match: Recognised) -> None:
        """Record that a checkout may be another's source, and ask."""
        self._store_change(checkout, resembles=match.checkout.id)
        here = printable(path_of(match.base))
        self._warn(
            f"Is {here} the same source as {_shown(match.checkout)}? That is unclear, so it is kept apart. If it is, "
            f'run `lorewell relocate "{_shown(match.checkout)}" "{here}"` to join them, with all their notes.'
        )

    def _store_change(self, checkout: Checkout, **values: object) -> None:
        with self._store.transaction():
            self._store.checkouts.change(checkout.id, **values)
        self.reload()


def _was_added_whole(checkout: Checkout, folder: str) -> bool:
    """Tell whether the folder with a URI is in one that was added from a checkout."""
    folders = [each.selection for each in checkout.additions if not each.selection or each.selection.endswith("/")]
    return any(folder.startswith(checkout.root + selection) for selection in folders)


def _inode_of(folder: Path) -> str:
    """Return the file system's number for a folder. It is never empty, which marks a checkout as not yet examined."""
    try:
        return str(folder.stat().st_ino)
    except OSError:
        return "0"


def _shown(checkout: Checkout) -> str:
    return printable(path_of(checkout.root))
