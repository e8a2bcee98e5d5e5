"""Noticing quickly that something has changed among some files and folders, in a process that asks again and again.

A folder's times change when it gains or loses an entry, so its new files need not be looked for.
"""

import os
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from lorewell.sources.folders import signature_of

if TYPE_CHECKING:
    from watchfiles._rust_notify import RustNotify

_FEW_PATHS = 400
"""Up to this many are simply looked at each time, which takes less than a millisecond."""
_TRUSTED_SECONDS = 30
"""How long the system's reports are relied on. A network drive sends none, and a flood of them may be dropped."""


class Snapshot:
    """The signatures of some files and folders at one time. One that was not there has an empty signature."""

    def __init__(self) -> None:
        self.signatures: dict[str, str] = {}
        self.folders: set[str] = set()

    def add(self, path: Path | str) -> None:
        """Look at a file now, unless it has been looked at."""
        if str(path) not in self.signatures:
            self.signatures[str(path)] = signature_at(str(path))

    def add_folder(self, folder: Path) -> None:
        """Look at a folder now."""
        self.add(folder)
        self.folders.add(str(folder))

    def differs(self, paths: Iterable[str] | None = None) -> bool:
        """Tell whether any of its paths, or any of these among them, is not as it was."""
        for path in self.signatures if paths is None else paths:
            if path in self.signatures and signature_at(path) != self.signatures[path]:
                return True
        return False


class ChangeDetector:
    """Tells whether anything in a snapshot has changed. In a large one, the system says where to look."""

    def __init__(self) -> None:
        self._snapshot: Snapshot | None = None
        self._notifier: RustNotify | None = None
        self._watched_folders: set[str] = set()
        self._trusted_until = 0.0

    def start_from(self, snapshot: Snapshot | None) -> None:
        """Compare with this snapshot from now on. Without one, everything counts as changed."""
        self._snapshot = snapshot
        if snapshot and snapshot.folders != self._watched_folders:
            self.close()

    def has_changed(self) -> bool:
        """Tell whether any file or folder of the snapshot is not as it was."""
        snapshot = self._snapshot
        if snapshot is None:
            return True
        if len(snapshot.signatures) > _FEW_PATHS and not self._watched_folders:
            self._watch(snapshot.folders)
        reported = self._reported_paths()
        if reported is None or time.monotonic() > self._trusted_until:
            self._trusted_until = time.monotonic() + _TRUSTED_SECONDS
            has_changed = snapshot.differs()
        else:
            has_changed = snapshot.differs(reported)
        if has_changed:  # and it stays so, though the reports have been used up
            self._snapshot = None
        return has_changed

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


def signature_at(path: str) -> str:
    """Return the signature of a file or folder. It is empty if there is none."""
    try:
        return signature_of(os.stat(path))  # noqa: PTH116 (making a Path takes longer than the call)
    except OSError:
        return ""
