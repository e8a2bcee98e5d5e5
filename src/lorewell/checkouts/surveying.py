"""Comparing what was added from a checkout with the store, by sizes and times alone. Nothing is read or written."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lorewell.core.spellings import Spellings
from lorewell.registry import Context
from lorewell.sources import ignoring
from lorewell.sources.changes import Snapshot
from lorewell.sources.folders import Found, KnownFiles, Source
from lorewell.sources.locations import folded_uri, path_of
from lorewell.store.checkouts import Addition, Checkout


class Difference(NamedTuple):
    """Some files that the store does not have as they are."""

    files: KnownFiles
    addition: Addition | None
    """What brings them, if they may be new."""


@dataclass(frozen=True, kw_only=True)
class Survey:
    """A checkout as it is on disk."""

    differences: list[Difference]
    snapshot: Snapshot
    """All that the survey depends on."""


def survey(context: Context, checkout: Checkout, here: Sequence[Checkout]) -> Survey:
    """Walk a checkout's additions and look at its other files. `here` has all the checkouts on this machine."""
    return _Surveyor(context, checkout, here).survey()


class _Surveyor:
    """The state of one survey."""

    def __init__(self, context: Context, checkout: Checkout, here: Sequence[Checkout]) -> None:
        self._context = context
        self._checkout = checkout
        self._spellings = Spellings()
        self._root = self._spellings.on_disk(path_of(checkout.root))
        inner_ids = [each.id for each in here if each.root.startswith(checkout.root)]
        self._indexed = context.store.files.signatures(checkout.root, inner_ids)
        self._passed_over: dict[str, str] = {}
        for id in inner_ids:
            self._passed_over |= context.store.checkouts.passed_over(id)
        self._snapshot = Snapshot()
        self._sources: list[Source] = []
        self._met_uris: set[str] = set()

    def survey(self) -> Survey:
        """Compare each addition, the narrowest first, and then the files that none of them has."""
        differences = []
        for addition in sorted(self._checkout.additions, key=lambda each: -len(each.selection)):
            source = _source_of(self._checkout, addition)
            changed = self._changed_in(source)
            if changed:
                differences.append(Difference(KnownFiles(root=self._root, paths=changed, found_in=source), addition))
        others = self._changed_among_others()
        if others.paths or others.unwanted:
            differences.append(Difference(others, addition=None))
        return Survey(differences=differences, snapshot=self._snapshot)

    def _changed_in(self, source: Source) -> frozenset[Path]:
        """Return the new and changed files of a source, other than those of an earlier one."""
        self._sources.append(source)
        changed = set()
        for file in _walk(source, self._snapshot, self._context.settings.own_files()):
            if file.uri in self._met_uris:
                continue
            self._met_uris.add(file.uri)
            if file.uri in self._indexed:
                self._snapshot.indexed.add(str(file.path))
            if not self._is_known(file.uri, file.signature):
                changed.add(file.path)
        return frozenset(changed)

    def _changed_among_others(self) -> KnownFiles:
        """Return the changes to the files that no walk met: they were added by name, have gone, or are ignored now."""
        checkout = self._checkout
        changed = set()
        unwanted = set()
        unmet_uris = [
            uri for uri in self._indexed.keys() - self._met_uris if self._indexed[uri].checkout == checkout.id
        ]
        for uri in unmet_uris:
            path = self._spellings.on_disk(path_of(uri))
            if not self._stands_by_itself(path, named=self._indexed[uri].named):
                unwanted.add(path_of(uri))
            elif not self._is_known(uri, self._look_at(path)):
                changed.add(path)
        others_present = len(self._met_uris) + len(unmet_uris) - len(changed) - len(unwanted)

        for mirror in self._context.store.files.vanished_from(checkout.root, checkout.id):
            path = path_of(mirror.uri)
            if mirror.uri not in self._met_uris and self._stands_by_itself(path, named=mirror.named):
                path = self._spellings.on_disk(path)
                signature = self._look_at(path)
                if signature and not self._is_known(mirror.uri, signature):  # it has come back
                    changed.add(path)
        return KnownFiles(
            root=self._root, paths=frozenset(changed), unwanted=frozenset(unwanted), others_present=others_present
        )

    def _stands_by_itself(self, path: Path, *, named: bool) -> bool:
        """Tell whether a file is wanted although no walk met it."""
        return named or not any(source.covers(path) for source in self._sources)

    def _look_at(self, path: Path) -> str:
        """Add a file and the nearest folder that is there to the snapshot, and return the file's signature."""
        self._snapshot.add_folder(_nearest_folder(path))
        return self._snapshot.add(path)

    def _is_known(self, uri: str, signature: str) -> bool:
        """Tell whether a file is as it was when it was indexed or passed over. One that has gone is not."""
        if uri in self._indexed and self._indexed[uri].signature == signature:
            return bool(signature)
        return self._passed_over.get(uri) == signature


def _nearest_folder(path: Path) -> Path:
    return next(parent for parent in path.parents if parent.is_dir())


def _source_of(checkout: Checkout, addition: Addition) -> Source:
    """Return the folder or glob of an addition. One that has become a link counts as absent, and is not followed."""
    uri = checkout.root + addition.selection
    source = Source.parse(uri)
    if folded_uri(uri).startswith(folded_uri(source.uri)) and not source.file:
        return source
    return Source(root=path_of(uri), absent=True)


def _walk(source: Source, snapshot: Snapshot, own_files: Collection[Path]) -> list[Found]:
    """List a source's files, except Lorewell's own, and add all that the walk depends on to a snapshot."""

    def add_folder(folder: Path) -> None:
        names = snapshot.add_folder(folder)
        for name in names.intersection(ignoring.IGNORE_FILES):
            snapshot.add(folder / name)
        if ".git" in names:
            snapshot.add_all(ignoring.files_of_git(folder))

    if source.absent:
        snapshot.add_folder(_nearest_folder(source.root))
    snapshot.add_all(ignoring.files_beyond(source.root))

    own_names = {path.name for path in own_files}  # a name is much faster to look up than a path
    found = []
    for entry in source.walk(add_folder):
        if isinstance(entry, Found) and not (entry.path.name in own_names and entry.path in own_files):
            snapshot.signatures[str(entry.path)] = entry.signature
            found.append(entry)
    return found
