"""Deciding which of the paths in a history count, and which items they are now."""

from collections.abc import Collection
from pathlib import Path

from lorewell.core.grants import Grant
from lorewell.registry import Context
from lorewell.sources import exclusions
from lorewell.sources.folders import Source
from lorewell.sources.ignoring import IgnoreRules
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored


class AddedPaths:
    """The paths of a checkout that were added by someone who may index code, whether or not they are still there."""

    def __init__(self, context: Context, checkout: Checkout) -> None:
        self._store = context.store
        self._checkout = checkout
        self._top = path_of(checkout.root)
        self._sources = []
        for addition in checkout.additions:
            if Grant.INDEX_CODE in addition.caller.grants:
                self._sources.append(Source.parse(checkout.root + addition.selection))
        self._files: dict[str, Mirrored | None] = {}
        self._projects: dict[str, str | None] = {}
        self._counting: dict[str, bool] = {}
        self._rules: dict[Path, IgnoreRules | None] = {}

    @property
    def folders(self) -> list[str]:
        """The folders that they are in, from the top. There are none if they may be anywhere."""
        if any(source.root == self._top for source in self._sources):
            return []
        inner = [source.root for source in self._sources if source.root.is_relative_to(self._top)]
        return [root.relative_to(self._top).as_posix() for root in inner]

    @property
    def is_whole_tree(self) -> bool:
        """Whether all of the checkout was added."""
        return any(source.root == self._top and source.is_whole_folder for source in self._sources)

    @property
    def project(self) -> str | None:
        """The project of the first of them that is indexed. None if none is, as after an `add` was undone."""
        projects = (self._project_of_source(source) for source in self._sources)
        return next((project for project in projects if project is not None), None)

    def project_at(self, path: str) -> str:
        """Return the project of a path that counts: its item's or, if it has none, that of what was added around it."""
        file = self._files[path]
        if file:
            return file.project
        around = [source for source in self._sources if source.covers(self._top / path)]
        innermost = max(around, key=lambda source: len(source.root.parts))
        return self._project_of_source(innermost) or ""

    def look_up(self, paths: Collection[str]) -> None:
        """Find the items of some paths together, which `file_at` and `counts` need."""
        uris = {(self._top / path).as_uri(): path for path in paths if path not in self._files}
        self._files |= dict.fromkeys(uris.values())
        for file in self._store.files.at_uris(list(uris)):
            if file.mirror.checkout == self._checkout.id:
                self._files[uris[file.mirror.uri]] = file

    def file_at(self, path: str) -> Mirrored | None:
        """Return the file with a path that has been looked up, if it has an item."""
        return self._files[path]

    def counts(self, path: str) -> bool:
        """Tell whether a path that has been looked up is indexed, or would be if it were still there."""
        if path not in self._counting:
            self._counting[path] = any(self._is_taken_by(source, path) for source in self._sources)
        return self._counting[path]

    def _project_of_source(self, source: Source) -> str | None:
        """Return the project of the first indexed file of something that was added, or None if it has no file."""
        key = source.whole.as_uri()
        if key not in self._projects:
            files = self._store.files.under(source.uri, [self._checkout.id])
            own_files = (file for file in files if source.covers(path_of(file.mirror.uri)))
            self._projects[key] = next((file.project for file in own_files), None)
        return self._projects[key]

    def _is_taken_by(self, source: Source, path: str) -> bool:
        place = self._top / path
        if not source.covers(place):
            return False
        file = self._files[path]
        if file and file.mirror.present:
            return True
        if place.is_symlink() or place.is_file():  # it was skipped, or its item was deleted
            return False
        if exclusions.is_tool_file(place.name) or exclusions.file_reason(place, named=False):
            return False
        rules = self._rules_in(place.parent, source)
        return rules is not None and not rules.ignores(place, is_folder=False)

    def _rules_in(self, folder: Path, source: Source) -> IgnoreRules | None:
        """Return the ignore rules in a folder of a source, or None if a walk would not enter it."""
        if folder not in self._rules:
            try:
                outer = IgnoreRules.above(folder) if folder == source.root else self._rules_around(folder, source)
                self._rules[folder] = outer.within(folder) if outer else None
            except OSError:
                self._rules[folder] = None
        return self._rules[folder]

    def _rules_around(self, folder: Path, source: Source) -> IgnoreRules | None:
        """Return the ignore rules of the folder above one, or None if a walk would not go on from there to this one."""
        outer = self._rules_in(folder.parent, source)
        if outer is None or outer.ignores(folder, is_folder=True):
            return None
        if exclusions.is_tool_file(folder.name) or exclusions.folder_reason(folder):
            return None
        return outer
