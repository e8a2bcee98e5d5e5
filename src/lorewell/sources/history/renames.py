"""Following files through the renames in a history."""

import posixpath
from collections.abc import Iterable, Mapping, Sequence

from lorewell.sources.history.log import ChangedPath, Commit


def latest_paths(commits: Sequence[Commit], changes: Mapping[str, list[ChangedPath]]) -> dict[str, dict[str, str]]:
    """Return, by hash and by path, what the files of some commits are called after them all. The newest comes first."""
    later_names: dict[str, str] = {}
    by_hash = {}
    for commit in commits:
        latest = {change.path: later_names.get(change.path, change.path) for change in changes[commit.hash]}
        for change in changes[commit.hash]:
            if change.former:
                later_names[change.former] = latest[change.path]
        by_hash[commit.hash] = latest
    return by_hash


def places_moved_from(places: Sequence[str], changes: Iterable[ChangedPath]) -> list[str]:
    """List the other folders, and files at the top, from which files were moved into some places."""
    starts = tuple(f"{place}/" for place in places)
    found = set()
    for path, former in changes:
        if former and f"{path}/".startswith(starts) and not f"{former}/".startswith(starts):
            found.add(posixpath.dirname(former) or former)
    return sorted(found)
