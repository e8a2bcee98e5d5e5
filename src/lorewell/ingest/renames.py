"""Recognising a new file as one that was indexed under another name."""

import hashlib
import os
from pathlib import PurePosixPath

from lorewell.core.grants import Access
from lorewell.core.types import Item, Mirror, State, shortened_id
from lorewell.sources.locations import path_of
from lorewell.store import Store
from lorewell.store.files import Mirrored
from lorewell.text import overlap
from lorewell.write.writer import Writer

_MOST_CANDIDATES = 20
_LEAST_OVERLAP = 0.5
_DIGEST_OF_NOTHING = hashlib.sha256().hexdigest()


def follow_rename(store: Store, writer: Writer, id: str, mirror: Mirror, content: str) -> Item | None:
    """If a file is a vanished one under a new name, give that one's item the new id, and return the item.

    `id`, `mirror` and `content` are the new file's. A vanished file of the same name is tried first.
    """
    name = PurePosixPath(mirror.path).name
    candidates = store.files.resembling(mirror, _MOST_CANDIDATES)
    for candidate in sorted(candidates, key=lambda other: PurePosixPath(other.mirror.path).name != name):
        if not _has_vanished(candidate.mirror, mirror):
            continue
        item = store.items.require(candidate.id)
        if _is_same_file(candidate, item.content, mirror, content) and store.caller.may(item, Access.MIRROR):
            return _move_to(store, writer, item, id)
    return None


def _has_vanished(old: Mirror, new: Mirror) -> bool:
    """Tell whether the old file has left its name.

    Where the file system ignores case, a name still opens a file that was renamed only in case, so the folder's
    listing decides.
    """
    path = path_of(old.uri)
    if not os.path.lexists(path):
        return True
    differs_only_in_case = old.uri.lower() == new.uri.lower() and old.inode == new.inode
    return differs_only_in_case and path.name not in os.listdir(path.parent)  # noqa: PTH208


def _is_same_file(old: Mirrored, old_content: str, new: Mirror, new_content: str) -> bool:
    """Tell whether a new file is a vanished one, by its bytes or its inode.

    Bytes alone count only within one added folder, since a copy may be met elsewhere while a drive is not mounted.
    Inodes are used again, so with only an inode in common the text must be much the same.
    """
    same_inode = bool(new.inode) and old.mirror.inode == new.inode
    if old.mirror.digest != new.digest:
        if not same_inode:
            return False
        return overlap.jaccard(overlap.shingles(old_content), overlap.shingles(new_content)) >= _LEAST_OVERLAP
    if new.digest == _DIGEST_OF_NOTHING:  # all empty files are alike
        return same_inode and old.state is State.LIVE
    return same_inode or old.mirror.root == new.root


def _move_to(store: Store, writer: Writer, item: Item, id: str) -> Item | None:
    """Give an item a new id, taking it from a stub or a missing file. Returns None if another item keeps that id."""
    writer.absorb_stub(id, item)
    holder = store.items.get(id)
    if holder and holder.state is State.MISSING:
        writer.rename(holder, shortened_id(f"{id}#{holder.key}"))
    if store.items.headers([id]):
        return None
    return writer.rename(store.items.require(item.id), id)
