"""Recognising a new file as one that was indexed under another name: by its bytes, its inode or its wording."""

import os
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from lorewell.core.types import Mirror
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import path_of
from lorewell.store import Store
from lorewell.store.files import Mirrored
from lorewell.text import overlap

_MOST_CANDIDATES = 20
_LEAST_OVERLAP = 0.5
_MOST_PAIRS_COMPARED = 250_000
"""Past this many pairs of a vanished and a new file, only those of one name are compared by their wording."""


class _Pairing(NamedTuple):
    """A vanished file that a new one may be. The greatest is the likeliest."""

    likeness: float
    has_same_inode: bool
    has_same_name: bool
    uri: str
    key: int


def match(context: Context, arrived: Sequence[Found], vanished: Sequence[Mirrored]) -> dict[str, int]:
    """Pair new files with those that have vanished from their checkout, the likeliest pairs first.

    Returns the key of the vanished file's item by the new file's URI.
    """
    keys_by_uri = _best_pairs(_pairings_by_bytes(arrived, vanished))
    matched_keys = set(keys_by_uri.values())
    arrived = [file for file in arrived if file.uri not in keys_by_uri]
    vanished = [row for row in vanished if row.key not in matched_keys]
    return keys_by_uri | _best_pairs(_pairings_by_wording(context, arrived, vanished))


def earlier_file(store: Store, mirror: Mirror, content: str, *, among: Sequence[str]) -> Mirrored | None:
    """Find a file that `match` was not given and that a new one is: one that was missing already, or was elsewhere.

    `mirror` and `content` are the new file's, and `among` has the ids of the checkouts that it may come from.
    """
    name = PurePosixPath(mirror.path).name
    candidates = store.files.resembling(mirror.inode, mirror.digest, among, _MOST_CANDIDATES)
    for candidate in sorted(candidates, key=lambda other: PurePosixPath(other.mirror.path).name != name):
        if has_vanished(candidate.mirror, mirror) and _is_same_file(store, candidate, mirror, content):
            return candidate
    return None


def has_vanished(old: Mirror, new: Mirror) -> bool:
    """Tell whether the old file has left its name.

    Where the file system ignores case, a name still opens a file that was renamed only in case, so the folder's
    listing decides.
    """
    path = path_of(old.uri)
    if not os.path.lexists(path):
        return True
    differs_only_in_case = old.uri.lower() == new.uri.lower() and old.inode == new.inode
    return differs_only_in_case and path.name not in os.listdir(path.parent)  # noqa: PTH208


def has_similar_text(context: Context, row: Mirrored, file: Found) -> bool:
    """Tell whether a file has much the same wording as an indexed one."""
    return overlap.dice(_indexed_pairs(context.store, row), _pairs_in(context, file)) >= _LEAST_OVERLAP


def likest(store: Store, rows: Sequence[Mirrored], digest: str, content: str) -> Mirrored | None:
    """Find the one of some vanished files that a new one is: that with its bytes, or else with the closest wording."""
    for row in rows:
        if row.mirror.digest == digest != files.DIGEST_OF_NOTHING:
            return row
    pairs = overlap.word_pairs(content)
    likeness = {row.key: overlap.dice(_indexed_pairs(store, row), pairs) for row in rows}
    alike = [row for row in rows if likeness[row.key] >= _LEAST_OVERLAP]
    return max(alike, key=lambda row: likeness[row.key], default=None)


def are_similar(one: str, other: str) -> bool:
    """Tell whether two texts have much the same wording."""
    return overlap.dice(overlap.word_pairs(one), overlap.word_pairs(other)) >= _LEAST_OVERLAP


def _pairings_by_bytes(arrived: Sequence[Found], vanished: Sequence[Mirrored]) -> Iterator[_Pairing]:
    """Yield the pairs that have the same bytes. All empty files are alike, so those need one inode or one name too."""
    rows_by_digest: dict[str, list[Mirrored]] = {}
    for row in vanished:
        rows_by_digest.setdefault(row.mirror.digest, []).append(row)
    sizes = {row.mirror.signature.partition(":")[0] for row in vanished}
    for file in arrived:
        if str(file.size) not in sizes:
            continue
        for row in rows_by_digest.get(files.digest_of(file), ()):
            pairing = _pairing(row, file, likeness=1)
            if file.size or pairing.has_same_inode:
                yield pairing


def _pairings_by_wording(
    context: Context, arrived: Sequence[Found], vanished: Sequence[Mirrored]
) -> Iterator[_Pairing]:
    """Yield the pairs that share enough of their wording. A new file is read only if it may be one of a pair."""
    only_namesakes = len(arrived) * len(vanished) > _MOST_PAIRS_COMPARED
    rows_by_clue: dict[str, dict[int, Mirrored]] = {}
    for row in vanished:
        for clue in _clues(row.mirror.path, row.mirror.inode, only_namesakes=only_namesakes):
            rows_by_clue.setdefault(clue, {})[row.key] = row

    pairs_by_key: dict[int, set[int]] = {}
    for file in arrived:
        candidates: dict[int, Mirrored] = {}
        for clue in _clues(file.path.name, file.inode, only_namesakes=only_namesakes):
            candidates |= rows_by_clue.get(clue, {})
        new_pairs = _pairs_in(context, file) if candidates else set()
        for key, row in candidates.items():
            if key not in pairs_by_key:
                pairs_by_key[key] = _indexed_pairs(context.store, row)
            likeness = overlap.dice(pairs_by_key[key], new_pairs)
            if likeness >= _LEAST_OVERLAP:
                yield _pairing(row, file, likeness=likeness)


def _clues(path: str, inode: str, *, only_namesakes: bool) -> list[str]:
    """List what a file may have in common with its earlier self: its inode, its name's stem or its suffix."""
    name = PurePosixPath(path)
    clues = [f"inode {inode}", f"stem {name.stem}"]
    if not only_namesakes:
        clues.append(f"suffix {name.suffix.lower()}")
    return clues


def _pairing(row: Mirrored, file: Found, *, likeness: float) -> _Pairing:
    return _Pairing(
        likeness=likeness,
        has_same_inode=bool(file.inode) and row.mirror.inode == file.inode,
        has_same_name=PurePosixPath(row.mirror.path).name == file.path.name,
        uri=file.uri,
        key=row.key,
    )


def _best_pairs(pairings: Iterator[_Pairing]) -> dict[str, int]:
    """Choose pairs, the likeliest first, so that no file is in two."""
    keys_by_uri: dict[str, int] = {}
    taken_keys = set()
    for pairing in sorted(pairings, reverse=True):
        if pairing.uri not in keys_by_uri and pairing.key not in taken_keys:
            keys_by_uri[pairing.uri] = pairing.key
            taken_keys.add(pairing.key)
    return keys_by_uri


def _is_same_file(store: Store, old: Mirrored, new: Mirror, new_content: str) -> bool:
    """Tell whether a new file is a vanished one, by its bytes or its inode.

    Bytes alone count only within one checkout, since a copy may be met elsewhere while a drive is not mounted.
    Inodes are used again, so with only an inode in common the text must be much the same.
    """
    same_inode = bool(new.inode) and old.mirror.inode == new.inode
    if old.mirror.digest != new.digest:
        return same_inode and are_similar(_indexed_text(store, old), new_content)
    if new.digest == files.DIGEST_OF_NOTHING:
        return same_inode and old.mirror.present
    return same_inode or old.mirror.checkout == new.checkout


def _indexed_text(store: Store, row: Mirrored) -> str:
    """Return the text that was indexed from a file."""
    if row.mirror.variant:
        text = store.variants.of(row.key).get(row.mirror.variant)
        return text.content if text else ""
    item = next(store.items.iter_by_key([row.key]), None)
    return item.content if item else ""


def _indexed_pairs(store: Store, row: Mirrored) -> set[int]:
    return overlap.word_pairs(_indexed_text(store, row))


def _pairs_in(context: Context, file: Found) -> set[int]:
    """Return the word pairs of a file's text. One that cannot be read has none."""
    contents = files.read(file, context.settings)
    if isinstance(contents, Skip):
        return set()
    return overlap.word_pairs(contents.document.content)
