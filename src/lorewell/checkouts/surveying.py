"""Comparing what was added from a checkout with the store, by sizes and times alone. Nothing is read or written."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from lorewell.registry import Context
from lorewell.sources.changes import Snapshot
from lorewell.sources.folders import Found, KnownFiles, Source
from lorewell.sources.ignoring import IGNORE_FILES
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Addition, Checkout


@dataclass(frozen=True, kw_only=True)
class Survey:
    """A checkout as it is on disk."""

    sources: list[tuple[Source, Addition]]
    """What each addition stands for now."""
    others: KnownFiles
    """The indexed files that no addition brings, such as those that were added by name."""
    snapshot: Snapshot
    is_current: bool
    """Whether the store has every file as it is."""


def survey(context: Context, checkout: Checkout, here: Sequence[Checkout]) -> Survey:
    """Walk a checkout's additions and look at its other files. `here` has all the checkouts on this machine."""
    store = context.store
    inner_ids = [each.id for each in here if each.root.startswith(checkout.root)]
    indexed = store.files.signatures(checkout.root, inner_ids)
    passed_over: dict[str, str] = {}
    for id in inner_ids:
        passed_over |= store.checkouts.passed_over(id)

    snapshot = Snapshot()
    sources = [(_source_of(checkout, addition), addition) for addition in checkout.additions]
    on_disk = _walked([source for source, _ in sources], snapshot, context.settings.own_files())
    is_current = True
    for uri, signature in on_disk.items():
        is_indexed = uri in indexed and indexed[uri].signature == signature
        if not is_indexed and passed_over.get(uri) != signature:
            is_current = False

    others = set()
    for uri in indexed.keys() - on_disk.keys():
        if indexed[uri].checkout != checkout.id:
            continue
        path = path_of(uri)
        snapshot.add_folder(path.parent)
        snapshot.add(path)
        if indexed[uri].named or not any(source.covers(path) for source, _ in sources):
            others.add(path)
            known_signatures = (indexed[uri].signature, passed_over.get(uri))
            is_current = is_current and snapshot.signatures[str(path)] in known_signatures
        else:  # it has vanished, or is ignored now
            is_current = False
    known = KnownFiles(root=path_of(checkout.root), paths=frozenset(others))
    return Survey(sources=sources, others=known, snapshot=snapshot, is_current=is_current)


def _source_of(checkout: Checkout, addition: Addition) -> Source:
    """Return the folder or glob of an addition. One that has become a link counts as absent, and is not followed."""
    uri = checkout.root + addition.selection
    source = Source.parse(uri)
    if uri.startswith(source.uri) and not source.file:
        return source
    return Source(root=path_of(uri), absent=True)


def _walked(sources: Sequence[Source], snapshot: Snapshot, own_files: set[Path]) -> dict[str, str]:
    """Return the signatures of some sources' files, by URI, and add all that the walks depend on to a snapshot."""

    def add_folder(folder: Path) -> None:
        snapshot.add_folder(folder)
        for name in IGNORE_FILES:
            path = os.path.join(folder, name)  # noqa: PTH118 (much faster, for every folder)
            if os.path.exists(path):  # noqa: PTH110
                snapshot.add(path)

    signatures = {}
    for source in sources:
        if source.absent:
            snapshot.add(source.root)
            snapshot.add_folder(next(parent for parent in source.root.parents if parent.is_dir()))
        for parent in source.root.parents:
            for name in IGNORE_FILES:
                snapshot.add(parent / name)
        for entry in source.walk(add_folder):
            if isinstance(entry, Found) and entry.path not in own_files:
                signatures[entry.uri] = entry.signature
                snapshot.signatures[str(entry.path)] = entry.signature
    return signatures
