"""Noticing quickly that something has changed among some files and folders, in a process that asks again and again.

A folder's times change when it gains or loses an entry, so it is listed again only then.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lorewell.sources import exclusions
from lorewell.sources.signatures import signature_at

if TYPE_CHECKING:
    from watchfiles._rust_notify import RustNotify

_FEW_PATHS = 400
"""Up to this many are simply looked at each time, which takes less than a millisecond."""
_TRUSTED_SECONDS = 30
"""How long the system's reports are relied on. A network drive sends none, and a flood of them may be dropped."""


class DetectedChanges(NamedTuple):
    """What has changed among a snapshot's paths."""

    is_unbounded: bool
    """Whether files may have come, gone or been ignored, so that all must be walked again."""
    edited: set[str]
    """The indexed files that are still there, but not as they were."""


class Snapshot:
    """The signatures of some files and folders at one time. One that was not there has an empty signature."""

    def __init__(self) -> None:
        self.signatures: dict[str, str] = {}
        self.folders: dict[str, frozenset[str]] = {}
        """The names that each folder had in it."""
        self.indexed: set[str] = set()
        """The files that have an item. An edit to one of these changes nothing else."""

    def add(self, path: Path) -> str:
        """Look at a file now, unless it has been looked at, and return its signature."""
        if str(path) not in self.signatures:
            self.signatures[str(path)] = signature_at(str(path))
        return self.signatures[str(path)]

    def add_all(self, paths: Iterable[Path]) -> None:
        """Look at some files now."""
        for path in paths:
            self.add(path)

    def add_folder(self, folder: Path) -> frozenset[str]:
        """Look at a folder now, unless it has been looked at, and return the names in it."""
        if str(folder) not in self.folders:
            self.add(folder)
            self.folders[str(folder)] = _names_in(str(folder))
        return self.folders[str(folder)]

    def update(self, paths: Iterable[str]) -> set[str]:
        """Look again at those of some paths that it has, and return the ones that have changed.

        A folder has not if it has the same names, as after an editor has replaced a file in it.
        """
        changed = set()
        for path in paths:
            if path not in self.signatures:
                continue
            signature = signature_at(path)
            if signature == self.signatures[path]:
                continue
            self.signatures[path] = signature
            if path not in self.folders or _names_in(path) != self.folders[path]:
                changed.add(path)
        return changed


class ChangeDetector:
    """Tells whether anything in a snapshot has changed. In a large one, the system says where to look."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._notifier: RustNotify | None = None
        self._watched_folders: set[str] = set()
        self._trusted_until = 0.0

    def start_from(self, snapshot: Snapshot) -> None:
        """Compare with this snapshot from now on. Until there is one, anything may have changed."""
        self._snapshot = snapshot
        self.close()

    def changes(self, suspected: Iterable[str]) -> DetectedChanges:
        """Return what has changed since the last call. The `suspected` paths are looked at even if not reported."""
        snapshot = self._snapshot
        if snapshot is None:
            return DetectedChanges(is_unbounded=True, edited=set())
        if len(snapshot.signatures) > _FEW_PATHS and not self._watched_folders:
            self._watch(set(snapshot.folders))
        reported = self._reported_paths()
        if reported is None or time.monotonic() > self._trusted_until:
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
            reported = set(snapshot.signatures)
        changed = snapshot.update(reported.union(suspected))
        edited = {path for path in changed if path in snapshot.indexed and snapshot.signatures[path]}
        return DetectedChanges(is_unbounded=edited != changed, edited=edited)

    def close(self) -> None:
        """Stop listening to the system."""
        if self._notifier:
            self._notifier.close()
        self._notifier = None
        self._watched_folders = set()
        self._trusted_until = 0.0

    def _watch(self, folders: set[str]) -> None:
        """Ask the system to report changes in some folders. If it has no watches to spare, all paths are looked at."""
        from watchfiles._rust_notify import RustNotify

        self._watched_folders = folders
        with suppress(OSError, RuntimeError, UnicodeError):
            self._notifier = RustNotify(sorted(folders), False, False, 0, False, True)

    def _reported_paths(self) -> set[str] | None:
        """Return the paths reported since the last call, with their folders. None if there are no reports to go by."""
        if self._notifier is None:
            return None
        try:
            events = self._notifier.watch(debounce_ms=1, step_ms=1, timeout_ms=1, stop_event=None)
        except (OSError, RuntimeError):
            return None
        if events == "signal":
            raise KeyboardInterrupt
        paths = set()
        for _, path in () if isinstance(events, str) else events:
            paths.add(path)
            paths.add(os.path.dirname(path))  # noqa: PTH120 (a snapshot's paths are text)
        return paths


def _names_in(folder: str) -> frozenset[str]:
    """Return the names in a folder, without those of tools' own files, which come and go. Ignore files do count."""
    try:
        names = os.listdir(folder)  # noqa: PTH208 (a snapshot's paths are text)
    except OSError:
        return frozenset()
    return frozenset(name for name in names if name.endswith(("ignore", ".git")) or not exclusions.is_tool_file(name))
