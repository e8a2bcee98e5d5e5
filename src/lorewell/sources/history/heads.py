"""Telling without running git whether a working tree is still at the same commit."""

import os
from pathlib import Path

from lorewell.sources.changes import signature_at


def head_signature(top: Path) -> str:
    """Return a text that changes whenever the working tree's `HEAD` comes to mean another commit."""
    own_folder, shared_folder = _git_folders(top)
    head = _read(own_folder / "HEAD")
    if not head.startswith("ref:"):
        return head
    commit = _read(shared_folder / head.removeprefix("ref:").strip())
    if commit and not commit.startswith("ref:"):
        return commit
    # The branch has no file of its own. It is packed with the others, is in a reftable, or leads to another branch.
    places = [shared_folder / "packed-refs", shared_folder / "reftable", own_folder / "reftable", own_folder / "index"]
    if not commit:
        places.pop()
    return " ".join([head, *(signature_at(str(place)) for place in places)])


def shallow_boundary(top: Path) -> set[str]:
    """Return the hashes of the commits whose parents a shallow clone lacks."""
    _, shared_folder = _git_folders(top)
    return set(_read(shared_folder / "shallow").split())


def _git_folders(top: Path) -> tuple[Path, Path]:
    """Return git's folder for a working tree, and the one that it shares with the repository's other worktrees."""
    entry = top / ".git"
    pointer = _read(entry)
    if not pointer.startswith("gitdir:"):
        return entry, entry
    own_folder = top / pointer.removeprefix("gitdir:").strip()
    return own_folder, own_folder / _read(own_folder / "commondir")


def _read(file: Path) -> str:
    """Return the text of one of git's small files, or "" if it cannot be read."""
    try:
        return os.fsdecode(file.read_bytes()).strip()
    except (OSError, ValueError):
        return ""
