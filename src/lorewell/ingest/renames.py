"""Recognising a new file as one that was indexed under another name."""

import hashlib
import os
from pathlib import PurePosixPath

from lorewell.core.grants import Access
from lorewell.core.types import Item, Mirror, State, shortened_id
from lorewell.sources.locations import path_of
from lorewell.store import Store
from lorewell.text import overlap
from lorewell.write.writer import Writer

_MOST_CANDIDATES = 20
_LEAST_OVERLAP = 0.5
_EMPTY = hashlib.sha256().hexdigest()


def renamed(store: Store, writer: Writer, id: str, mirror: Mirror, content: str) -> Item | None:
    """If the file is a vanished one under a new name, give its item the new id, and return that item.

    It must have the old one's bytes or its inode. Bytes alone count only within one added folder, since a copy may be
    met elsewhere while a drive is not mounted. Inodes are used again, so with one the text must be much the same.
    """
    name = PurePosixPath(mirror.path).name
    candidates = store.files.resembling(mirror, _MOST_CANDIDATES)
    for found in sorted(candidates, key=lambda found: PurePosixPath(found.mirror.path).name != name):
        if os.path.lexists(path_of(found.mirror.uri)) and not _differs_only_in_case(found.mirror, mirror):
            continue
        old, same_inode = store.items.require(found.id), bool(mirror.inode) and found.mirror.inode == mirror.inode
        if found.mirror.digest == mirror.digest:
            is_it = same_inode or found.mirror.root == mirror.root
            if mirror.digest == _EMPTY:  # all empty files are alike
                is_it = same_inode and found.state is State.LIVE
        else:
            shared = overlap.jaccard(overlap.shingles(old.content), overlap.shingles(content))
            is_it = same_inode and shared >= _LEAST_OVERLAP
        if is_it and store.caller.may(old, Access.MIRROR):
            writer.absorb_stub(id, old)
            if (former := store.items.get(id)) and former.state is State.MISSING:  # it once had the name
                writer.rename(former, shortened_id(f"{id}#{former.key}"))
            return None if store.items.headers([id]) else writer.rename(store.items.require(old.id), id)
    return None


def _differs_only_in_case(old: Mirror, new: Mirror) -> bool:
    """Where the file system ignores case, the old name still opens the file."""
    path = path_of(old.uri)
    return old.uri.lower() == new.uri.lower() and old.inode == new.inode and path.name not in os.listdir(path.parent)  # noqa: PTH208
