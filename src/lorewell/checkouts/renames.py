"""Recognising a new file as one that was indexed under another name: by its bytes, its inode or its wording."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import NamedTuple

from lorewell.checkouts import respelling
from lorewell.core.spellings import Spellings
from lorewell.core.types import Mirror
from lorewell.registry import Context
from lorewell.sources import files, repositories
from lorewell.sources.folders import Found, Skip
from lorewell.sources.locations import folded_uri, path_of, path_within
from lorewell.store import Store
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.text import overlap

_MOST_CANDIDATES = 20
_LEAST_OVERLAP = 0.5
_MOST_PAIRS_COMPARED = 250_000
"""Past this many pairs of a vanished and a new file, only those of one name are compared by their wording."""
_MOST_HISTORY_CHECKS = 50
"""How many pairs git is asked about in one run. Each may take a walk through the whole history."""
_NEIGHBOURS_READ = 8
_FEWEST_FROM_TEMPLATE = 3

# From a file's URI and inode, what it may share with its earlier self: the inode, three, two or one names, or nothing.
_CLUES_AMONG_ALIKE: tuple[Callable[[str, str], object], ...] = (
    lambda uri, inode: inode,
    lambda uri, inode: tuple(uri.split("/")[-3:]),
    lambda uri, inode: tuple(uri.split("/")[-2:]),
    lambda uri, inode: uri.rpartition("/")[2],
    lambda uri, inode: None,
)


class _Pairing(NamedTuple):
    """A vanished file that a new one may be. The greatest is the likeliest."""

    likeness: float
    has_same_inode: bool
    has_same_name: bool
    uri: str
    key: int
    old_path: str


def match(
    context: Context, checkout: Checkout, arrived: Sequence[Found], vanished: Sequence[Mirrored]
) -> dict[str, int]:
    """Pair new files with those that have vanished from their checkout, the likeliest pairs first.

    Returns the key of the vanished file's item by the new file's URI.
    """
    keys_by_uri = respelling.respelt_files(context.store, checkout, arrived)
    keys_by_uri |= _pairs_by_bytes([file for file in arrived if file.uri not in keys_by_uri], vanished)
    matched_keys = set(keys_by_uri.values())
    arrived = [file for file in arrived if file.uri not in keys_by_uri]
    vanished = [row for row in vanished if row.key not in matched_keys]

    history_checks_left = _MOST_HISTORY_CHECKS if checkout.marks else 0
    for pairing in sorted(_pairings_by_wording(context, checkout, arrived, vanished), reverse=True):
        if pairing.uri in keys_by_uri or pairing.key in matched_keys:
            continue
        if history_checks_left:
            history_checks_left -= 1
            new_path = path_within(checkout.root, pairing.uri)
            if repositories.are_on_other_branches(path_of(checkout.root), pairing.old_path, new_path):
                continue
        keys_by_uri[pairing.uri] = pairing.key
        matched_keys.add(pairing.key)
    return keys_by_uri


def earlier_files(store: Store, mirror: Mirror, content: str) -> Iterator[Mirrored]:
    """Yield the files that `match` was not given and that a new one may be: those missing already, or from elsewhere.

    `mirror` and `content` are the new file's. One of the same name comes first.
    """
    name = PurePosixPath(mirror.path).name
    candidates = store.files.resembling(mirror.inode, mirror.digest, mirror.checkout, _MOST_CANDIDATES)
    for candidate in sorted(candidates, key=lambda other: PurePosixPath(other.mirror.path).name != name):
        is_file = bool(candidate.mirror.checkout)
        if is_file and has_vanished(candidate.mirror, mirror) and _is_same_file(store, candidate, mirror, content):
            yield candidate


def has_vanished(old: Mirror, new: Mirror) -> bool:
    """Tell whether the old file has left its name.

    Where the file system ignores case, its name may still open the new file, so the folders' listings decide.
    """
    path = path_of(old.uri)
    if not os.path.lexists(path):
        return True
    return folded_uri(old.uri) == folded_uri(new.uri) and Spellings().is_misspelt(path)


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


def _pairs_by_bytes(arrived: Sequence[Found], vanished: Sequence[Mirrored]) -> dict[str, int]:
    """Pair the files that have the same bytes, and return the keys by URI.

    Among many alike, those with one inode come first, then those whose paths end alike. All empty files are alike, so
    they need at least their name in common.
    """
    sizes = {row.mirror.signature.partition(":")[0] for row in vanished}
    digests = {file.uri: files.digest_of(file) for file in arrived if str(file.size) in sizes}
    unpaired_files = [file for file in arrived if file.uri in digests]
    unpaired_rows = {row.key: row for row in vanished}

    keys_by_uri = {}
    for clue in _CLUES_AMONG_ALIKE:
        keys_by_clue: dict[tuple[str, object], list[int]] = defaultdict(list)
        for key, row in unpaired_rows.items():
            keys_by_clue[row.mirror.digest, clue(row.mirror.uri, row.mirror.inode)].append(key)
        for file in unpaired_files:
            its_clue = clue(file.uri, file.inode)
            keys = keys_by_clue.get((digests[file.uri], its_clue))
            if keys and (file.size or its_clue):
                keys_by_uri[file.uri] = keys.pop()
                del unpaired_rows[keys_by_uri[file.uri]]
        unpaired_files = [file for file in unpaired_files if file.uri not in keys_by_uri]
    return keys_by_uri


def _pairings_by_wording(
    context: Context, checkout: Checkout, arrived: Sequence[Found], vanished: Sequence[Mirrored]
) -> Iterator[_Pairing]:
    """Yield the pairs that share enough of their wording. A new file is read only if it may be one of a pair."""
    only_namesakes = len(arrived) * len(vanished) > _MOST_PAIRS_COMPARED
    rows_by_clue: dict[str, dict[int, Mirrored]] = {}
    for row in vanished:
        for clue in _clues(row.mirror.path, row.mirror.inode, only_namesakes=only_namesakes):
            rows_by_clue.setdefault(clue, {})[row.key] = row

    wording = _Wording(context.store, checkout, {row.key for row in vanished})
    for file in arrived:
        candidates: dict[int, Mirrored] = {}
        for clue in _clues(file.path.name, file.inode, only_namesakes=only_namesakes):
            candidates |= rows_by_clue.get(clue, {})
        new_pairs = _pairs_in(context, file) if candidates else set()
        for row in candidates.values():
            likeness = wording.likeness(row, new_pairs)
            if likeness >= _LEAST_OVERLAP:
                yield _pairing(row, file, likeness=likeness)


class _Wording:
    """Compares new files with vanished ones, leaving out what many of their neighbours say too, as from a template."""

    def __init__(self, store: Store, checkout: Checkout, vanished_keys: set[int]) -> None:
        self._store = store
        self._checkout = checkout
        self._vanished_keys = vanished_keys
        self._pairs_by_key: dict[int, set[int]] = {}
        self._templates_by_folder: dict[str, set[int]] = {}

    def likeness(self, row: Mirrored, new_pairs: set[int]) -> float:
        """Return how much of its own wording a vanished file shares with a new one, from 0 to 1."""
        if row.key not in self._pairs_by_key:
            self._pairs_by_key[row.key] = _indexed_pairs(self._store, row)
        old_pairs = self._pairs_by_key[row.key]
        likeness = overlap.dice(old_pairs, new_pairs)
        if likeness < _LEAST_OVERLAP:
            return likeness
        template = self._template_beside(row)
        if old_pairs <= template:  # it is one of several copies, and has nothing else to be known by
            return likeness
        return overlap.dice(old_pairs - template, new_pairs - template)

    def _template_beside(self, row: Mirrored) -> set[int]:
        """Return the word pairs that most of the first few files in a vanished file's folder have."""
        folder = self._checkout.uri_of(row.mirror).rpartition("/")[0] + "/"
        if folder not in self._templates_by_folder:
            rows = self._store.files.under(folder, [self._checkout.id])
            neighbours = list(islice((each for each in rows if each.key not in self._vanished_keys), _NEIGHBOURS_READ))
            counts = Counter[int]()
            for neighbour in neighbours:
                counts.update(_indexed_pairs(self._store, neighbour))
            fewest = max(_FEWEST_FROM_TEMPLATE, len(neighbours) // 2 + 1)
            self._templates_by_folder[folder] = {pair for pair, count in counts.items() if count >= fewest}
        return self._templates_by_folder[folder]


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
        old_path=row.mirror.path,
    )


def _is_same_file(store: Store, old: Mirrored, new: Mirror, new_content: str) -> bool:
    """Tell whether a new file is a vanished one, by its bytes or its inode.

    Bytes alone count only within one checkout, since a copy may be met elsewhere while a drive is not mounted.
    Inodes are used again, so with only an inode in common the text must be much the same, and `match` must not
    have turned the pair down.
    """
    same_inode = bool(new.inode) and old.mirror.inode == new.inode
    if old.mirror.digest != new.digest:
        is_new_to_match = old.mirror.checkout != new.checkout or folded_uri(old.mirror.uri) == folded_uri(new.uri)
        return same_inode and is_new_to_match and are_similar(_indexed_text(store, old), new_content)
    if new.digest == files.DIGEST_OF_NOTHING:
        return same_inode and old.mirror.present
    return same_inode or old.mirror.checkout == new.checkout


def _indexed_text(store: Store, row: Mirrored) -> str:
    """Return the text that was indexed from a file."""
    if row.mirror.variant:
        text = store.variants.of(row.key).get(row.mirror.variant)
        return text.content if text else ""
    item = store.items.with_key(row.key)
    return item.content if item else ""


def _indexed_pairs(store: Store, row: Mirrored) -> set[int]:
    return overlap.word_pairs(_indexed_text(store, row))


def _pairs_in(context: Context, file: Found) -> set[int]:
    """Return the word pairs of a file's text. One that cannot be read has none."""
    contents = files.read(file, context.settings)
    if isinstance(contents, Skip):
        return set()
    return overlap.word_pairs(contents.document.content)
