"""Telling that a file in a new checkout has the bytes of one in an older checkout, without reading either."""

import time
from pathlib import Path

from lorewell.sources import repositories
from lorewell.sources.folders import Found, changed_ns
from lorewell.sources.signatures import signature_at
from lorewell.store.files import Mirrored

_CLOCK_TICK_NS = 10_000_000
"""A file's times may lag this far behind the clock."""


class GitTwins:
    """Compares files in working trees on this machine by git's index. Each tree is asked about once."""

    def __init__(self) -> None:
        self._blobs_by_top: dict[Path, dict[str, str]] = {}
        self._began_ns = time.time_ns() - _CLOCK_TICK_NS

    def are_same(self, file: Found, top: Path, indexed: Mirrored, indexed_top: Path) -> bool:
        """Tell whether git shows that a file is what was indexed from the same path in another working tree.

        False means only that it does not show that.
        """
        path = indexed.mirror.path
        blob = self._blobs(top).get(path)
        if blob is None or blob != self._blobs(indexed_top).get(path):
            return False
        # Git's answer holds only for files that have not changed since it was given.
        signatures = (file.signature, indexed.mirror.signature)
        if any(changed_ns(signature) >= self._began_ns for signature in signatures):
            return False
        return signature_at(f"{indexed_top}/{path}") == indexed.mirror.signature

    def _blobs(self, top: Path) -> dict[str, str]:
        if top not in self._blobs_by_top:
            self._blobs_by_top[top] = repositories.unmodified_blobs(top)
        return self._blobs_by_top[top]
