"""Telling without running git whether a working tree is still at the same commit."""

from pathlib import Path

from lorewell.sources.repositories import git_folders, read_small_file
from lorewell.sources.signatures import signature_at


def head_signature(top: Path) -> str:
    """Return a text that changes whenever the working tree's `HEAD` comes to mean another commit."""
    own_folder, shared_folder = git_folders(top)
    head = read_small_file(own_folder / "HEAD")
    if not head.startswith("ref:"):
        return head
    commit = read_small_file(shared_folder / head.removeprefix("ref:").strip())
    if commit and not commit.startswith("ref:"):
        return commit
    # The branch has no file of its own. It is packed with the others, is in a reftable, or leads to another branch.
    places = [shared_folder / "packed-refs", shared_folder / "reftable", own_folder / "reftable", own_folder / "index"]
    if not commit:
        places.pop()
    return " ".join([head, *(signature_at(str(place)) for place in places)])


def shallow_boundary(top: Path) -> set[str]:
    """Return the hashes of the commits whose parents a shallow clone lacks."""
    _, shared_folder = git_folders(top)
    return set(read_small_file(shared_folder / "shallow").split())
