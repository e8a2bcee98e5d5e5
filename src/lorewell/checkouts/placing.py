"""Giving each file on this machine its checkout: finding that, or making it and joining it to its source.

A file in a git repository belongs to its working tree. Any other belongs to the outermost folder that it was
added with.
"""

from collections.abc import Callable
from pathlib import Path

from lorewell.checkouts import respelling, viewing
from lorewell.checkouts.known import KnownCheckouts
from lorewell.checkouts.moving import CheckoutMover
from lorewell.checkouts.recognising import CheckoutMatch, Recogniser
from lorewell.core.errors import InputError
from lorewell.core.spellings import has_other_spellings
from lorewell.registry import Context
from lorewell.sources import repositories
from lorewell.sources.folders import KnownFiles, Source
from lorewell.sources.locations import folder_uri, path_of, printable
from lorewell.sources.repositories import FIRST_COMMIT, REMOTE, RepositoryTops, of_kind
from lorewell.store.checkouts import Checkout


class CheckoutPlacer:
    """Places the files of one run of indexing. `warn` is told what was recognised by its contents, or is unclear."""

    def __init__(self, context: Context, warn: Callable[[str], None]) -> None:
        self._context = context
        self._store = context.store
        self._warn = warn
        self._mover = CheckoutMover(context)
        self._tops = RepositoryTops()
        self._registered: list[Source] = []  # the folders and globs of this run
        self._ids_by_folder: dict[Path, str] = {}
        self._searched_for_doubles: set[str] = set()  # the checkouts that were searched for files with two items
        self.known = KnownCheckouts(context)
        # Two sources that were both known before this run were kept apart on purpose, or until someone joins them.
        self._established_ids = {each.id for each in self.known.all if each.settled and each.is_examined}

    def register(self, source: Source, project: str) -> Checkout:
        """Return the checkout that a source's top folder is in. A new one is made, and joined to any source that it is.

        Its files are to be filed under `project`. Checkouts that turn out to be part of it are absorbed.
        """
        self._follow_respelt_folders(source)
        checkout = self.known.at(self._root_for(source))
        if checkout is None or not checkout.is_examined or self._has_changed(checkout):
            with self._store.transaction():  # so that two processes do not both make it
                checkout = self._examine(source, project)
        self._take_in_nested(checkout, source)
        self._merge_doubled_files(checkout, source)
        if not source.file:
            self._registered.append(source)
        return self.known.by_id(checkout.id)

    def set_apart(self, source: Source) -> None:
        """Make the checkout of a source's top folder a source of its own. Its items stay with the other checkouts."""
        with self._store.transaction():
            self.known.reload()
            root = self._root_for(source)
            checkout = self.known.at(root)
            if checkout and not self.known.is_alone(checkout):
                self._context.require_operator("take a checkout from its source")
                if all(checkout.created < other.created for other in self.known.siblings_of(checkout)):
                    raise InputError(
                        f"{_shown(checkout)} is the oldest checkout of its source, and keeps the items. "
                        "Add the other one with separate (--separate)."
                    )
                self._mover.drop(checkout)
                self.known.reload()
            self.known.change(self.get_or_create(root).id, resembles="")

    def registered_checkout(self, source: Source) -> Checkout:
        """Return the checkout of a source that has been registered."""
        return self.known.at(self._root_for(source)) or self.known.around(source.root)[0]

    def checkout_for_folder(self, folder: Path, outer_id: str, project: str) -> Checkout:
        """Return the checkout for a folder inside one: that one, or a nested one, which is registered if it is new."""
        if not self.known.has(self._ids_by_folder.get(folder, "")):
            outer = self.known.by_id(outer_id)
            top = self._tops.of(folder)
            nearest = self.known.around(folder)[0]
            is_new_repository = top is not None and len(folder_uri(top)) > len(nearest.root)
            stands_alone = bool(nearest.marks) or not self.known.is_alone(nearest)
            if top and is_new_repository and not self._keeps_files_under(nearest, top):
                nearest = self.register(Source(root=top), project)
            elif len(nearest.root) <= len(outer.root) or not stands_alone:
                nearest = outer
            self._ids_by_folder[folder] = nearest.id
        return self.known.by_id(self._ids_by_folder[folder])

    def get_or_create(self, root: Path) -> Checkout:
        """Return this machine's checkout at a folder, with its marks up to date. It needs an open transaction."""
        checkout = self.known.at(root) or self.known.create(root)
        if checkout.is_examined and not self._has_changed(checkout):
            return checkout
        marks = repositories.marks_of(root) if self._tops.of(root) == root else ()
        machine = viewing.machine_name(self._context)
        return self.known.change(checkout.id, inode=_inode_of(root), marks=marks, machine=machine)

    def join_to_its_source(self, checkout: Checkout, source: Source, project: str) -> None:
        """Join a checkout to every other that it turns out to be, or else note one that it only resembles."""
        tried_ids = {checkout.id}
        has_joined = False
        while True:
            checkout = self.known.by_id(checkout.id)
            candidates = [other for other in self.known.all if other.id not in tried_ids]
            match = Recogniser(self._context, checkout, source, project).among(candidates)
            if match is None:
                return
            tried_ids.add(match.checkout.id)
            if match.base == checkout.root and self._are_kept_apart(checkout, match.checkout):
                continue
            if not match.certain:
                if not has_joined:
                    self._note_doubt(checkout, match)
                return
            self.adopt(match.checkout, path_of(match.base), has_moved=match.has_moved)
            has_joined = True
            if not match.has_moved and not checkout.marks:
                self._warn(
                    f"{_shown(checkout)} has the files of {_shown(match.checkout)}, so they share their items. "
                    "To keep them apart, add it again with separate (--separate)."
                )

    def adopt(self, old: Checkout, folder: Path, *, has_moved: bool) -> None:
        """Record that a folder is a checkout's new place or, unless it `has_moved`, another checkout of its source.

        It needs an open transaction.
        """
        target = self.get_or_create(folder)
        if has_moved:
            self._mover.absorb(old, target, target.root)
            self.known.moved_ids.add(target.id)
        else:
            self._mover.join(target, old)
        if old.id in self._established_ids:
            self._established_ids.add(target.id)
        self.known.reload()
        self.known.change(target.id, resembles="")

    def _follow_respelt_folders(self, source: Source) -> None:
        """Move each checkout around a source or inside it whose top folder the disk now spells in another way."""
        if self._context.dry_run:
            return
        for checkout, folder in respelling.respelt_checkouts(self.known.ours, source):
            with self._store.transaction():
                self.adopt(checkout, folder, has_moved=True)

    def _merge_doubled_files(self, checkout: Checkout, source: Source) -> None:
        """Make one item of each file that has several, as it was added under several spellings."""
        if (
            self._context.dry_run
            or isinstance(source, KnownFiles)
            or not has_other_spellings(source.root / source.file)
        ):
            return
        if checkout.id not in self._searched_for_doubles:
            self._searched_for_doubles.add(checkout.id)
            for keys in respelling.doubled_files(self._store, checkout):
                self._mover.merge_spellings(checkout, keys)

    def _examine(self, source: Source, project: str) -> Checkout:
        """Make a source's checkout or bring its marks up to date, and if it is new, find out which source it is."""
        if self._store.checkouts.count() != len(self.known.all) or self._store.checkouts.any_at(self._root_uri(source)):
            self.known.reload()  # another process has been at work
        root = self._root_for(source)
        checkout = self.known.at(root)
        if checkout and self._holds_another_repository(checkout):
            if self.known.is_alone(checkout):
                self._warn(
                    f"{_shown(checkout)} now holds another repository, which takes over the items at the same paths. "
                    f'If the earlier one has moved, run `lorewell relocate "{_shown(checkout)}" NEW_PLACE`.'
                )
            self._mover.drop(checkout)
            self.known.reload()
            checkout = self.known.at(root)

        is_new = checkout is None or not checkout.is_examined
        checkout = self.get_or_create(root)
        if not is_new or self._context.dry_run:
            return checkout
        self.join_to_its_source(checkout, source, project)
        return self.get_or_create(self._root_for(source))  # it may be part of a folder that has moved

    def _take_in_nested(self, checkout: Checkout, source: Source) -> None:
        """Give a checkout the files that belong to it and were added with another folder, inside it or around it."""
        if self._context.dry_run:
            return
        for inner in self.known.ours:
            if inner.root.startswith(checkout.root) and self._is_part_of(inner, checkout, source):
                self._mover.absorb(inner, checkout, inner.root)
                self.known.reload()
        if not checkout.marks:
            return
        root = path_of(checkout.root)
        for outer in self.known.around(root.parent):
            if self.known.is_alone(outer) and self._has_files_under(outer, root):
                self._mover.take_files(outer, checkout)

    def _is_part_of(self, inner: Checkout, outer: Checkout, source: Source) -> bool:
        """Tell whether a plain folder's checkout is to be absorbed by one around it, from which a source is added."""
        if inner.id == outer.id or inner.marks or not self.known.is_alone(inner):
            return False
        inner_root = path_of(inner.root)
        is_reached = bool(outer.marks) or source.reaches(inner_root) or inner_root == source.root
        return is_reached and self._tops.of(inner_root) == self._tops.of(path_of(outer.root))

    def _root_uri(self, source: Source) -> str:
        return folder_uri(self._root_for(source))

    def _root_for(self, source: Source) -> Path:
        """Return the top folder of the checkout that a source is in, or is to be in. The first of these counts:

        1. A folder that shares its files with other checkouts, and so must keep them.
        2. The working tree.
        3. The outermost folder that has been added with the source's files.
        4. The source's own folder.
        """
        top = self._tops.of(source.root)
        around = self.known.around(source.root)
        return self._shared_folder(around, top) or top or self._added_folder(around, source) or source.root

    def _shared_folder(self, around: list[Checkout], top: Path | None) -> Path | None:
        """Return the nearest of some folders that has other checkouts, unless a working tree inside it comes first."""
        for checkout in around:
            if self.known.is_alone(checkout):
                continue
            if top is None or len(checkout.root) > len(folder_uri(top)) or self._keeps_files_under(checkout, top):
                return path_of(checkout.root)
        return None

    def _added_folder(self, around: list[Checkout], source: Source) -> Path | None:
        """Return the outermost folder that a source's files have been added with, in this run or before."""
        for checkout in reversed(around):
            if _was_added_whole(checkout, source.uri) or self._has_files_under(checkout, source.root):
                return path_of(checkout.root)
        for outer in self._registered:
            if source.uri.startswith(outer.uri) and outer.root != source.root and outer.reaches(source.root):
                return self._root_for(outer)
        return None

    def _are_kept_apart(self, one: Checkout, other: Checkout) -> bool:
        """Tell whether two checkouts are of different sources, each of which was known before this run."""
        established_sources = {each.source for each in self.known.all if each.id in self._established_ids}
        return one.source != other.source and {one.source, other.source} <= established_sources

    def _keeps_files_under(self, outer: Checkout, folder: Path) -> bool:
        """Tell whether a repository's files must stay with a checkout around it, which shares them with others."""
        is_around = len(outer.root) < len(folder_uri(folder))
        return is_around and not self.known.is_alone(outer) and self._has_files_under(outer, folder)

    def _has_files_under(self, checkout: Checkout, folder: Path) -> bool:
        return self._store.files.any_under(folder_uri(folder), checkout.id)

    def _has_changed(self, checkout: Checkout) -> bool:
        """Tell whether a checkout's folder has been replaced, or has become or ceased to be a repository."""
        root = path_of(checkout.root)
        is_repository = self._tops.of(root) == root
        return checkout.inode != _inode_of(root) or is_repository != bool(checkout.marks)

    def _holds_another_repository(self, checkout: Checkout) -> bool:
        """Tell whether a checkout's folder has been replaced by one with another history and another remote."""
        root = path_of(checkout.root)
        if not checkout.marks or checkout.inode == _inode_of(root) or self._tops.of(root) != root:
            return False
        known_by = of_kind(checkout.marks, FIRST_COMMIT) | of_kind(checkout.marks, REMOTE)
        return bool(known_by) and known_by.isdisjoint(repositories.marks_of(root))

    def _note_doubt(self, checkout: Checkout, match: CheckoutMatch) -> None:
        """Record that a checkout may be another's source, and ask."""
        self.known.change(checkout.id, resembles=match.checkout.id)
        here = printable(path_of(match.base))
        self._warn(
            f"Is {here} the same source as {_shown(match.checkout)}? That is unclear, so it is kept apart. If it is, "
            f'run `lorewell relocate "{_shown(match.checkout)}" "{here}"` to join them, with all their notes.'
        )


def _was_added_whole(checkout: Checkout, folder: str) -> bool:
    """Tell whether the folder with a URI is in one that was added from a checkout."""
    folders = [each.selection for each in checkout.additions if not each.selection or each.selection.endswith("/")]
    return any(folder.startswith(checkout.root + selection) for selection in folders)


def _inode_of(folder: Path) -> str:
    """Return the file system's number for a folder, or 0 if it cannot be looked at."""
    try:
        return str(folder.stat().st_ino)
    except OSError:
        return "0"


def _shown(checkout: Checkout) -> str:
    return printable(path_of(checkout.root))
