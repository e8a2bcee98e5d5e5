"""Giving the copies of one document a single place in a ranking."""

from collections import defaultdict
from typing import NamedTuple

from lorewell.search.scoring import Match
from lorewell.store import Store
from lorewell.store.index.passages import Owner
from lorewell.text import formats
from lorewell.works.tag_keys import VERSION_OF

_KINDS = ("note", "docs", "code")
_LEAST_SHARED = 0.75
"""Copies have this share of their passages in common."""
_SHORTEST_DOCUMENT = 40
"""In terms. Shorter texts are often the same by chance, or by a template, so their titles must agree too."""
_ITEMS_READ_AT_ONCE = 40


class _Text(NamedTuple):
    """An item in a ranking, with the checksums of all its passages and of the one that matched best."""

    owner: Owner
    digests: frozenset[int]
    digest_by_key: dict[int, int]
    best_digest: int


class Originals(NamedTuple):
    """A ranking without copies."""

    matches: list[Match]
    copies: dict[int, list[str]]
    """By the key of an item that stayed, the ids of those that it stands for."""


class VersionsOnce(NamedTuple):
    """A ranking in which no version of a work repeats another."""

    matches: list[Match]
    copies: dict[int, list[str]]
    """By the key of a passage that stayed, the ids of the other versions that have it too."""


def works_among(store: Store, matches: list[Match]) -> dict[int, int]:
    """Map the key of each ranked item that is a version of a work to that work's key."""
    owners = {match.owner.key for match in matches if match.owner.kind not in ("code", "commits")}
    return store.works.targets_of(VERSION_OF, owners)


def without_copies(store: Store, matches: list[Match], count: int, *, per_item: bool) -> Originals:
    """Drop the matches of each item that is a copy of a better one, until the first `count` items are all distinct.

    Unless the ranking is `per_item`, a passage in which the copy differs stays.
    """
    best_of_items: dict[int, Match] = {}
    for match in matches:
        best_of_items.setdefault(match.owner.key, match)
    ranked = list(best_of_items.values())

    originals_by_digest: dict[int, list[_Text]] = defaultdict(list)
    copies: dict[int, list[str]] = defaultdict(list)
    dropped: set[int] = set()
    differing_passages: set[int] = set()
    for start in range(0, len(ranked), _ITEMS_READ_AT_ONCE):
        if start - len(dropped) >= count:
            break
        for text in _texts(store, ranked[start : start + _ITEMS_READ_AT_ONCE]):
            with_its_passage = originals_by_digest[text.best_digest]
            original = next((other for other in with_its_passage if _are_copies(text, other)), None)
            if original:
                copies[original.owner.key].append(text.owner.id)
                dropped.add(text.owner.key)
                if not per_item:
                    differing_passages |= _passages_not_in(text, original)
            else:
                for digest in text.digests:
                    originals_by_digest[digest].append(text)
    kept = [match for match in matches if match.owner.key not in dropped or match.passage_key in differing_passages]
    return Originals(matches=kept, copies=dict(copies))


def _texts(store: Store, matches: list[Match]) -> list[_Text]:
    """Read the checksums of those of these matches' items that can be copies."""
    documents = [match for match in matches if _is_document(match.owner)]
    lists = store.profiles.passage_lists([match.owner.key for match in documents])
    texts = []
    for match in documents:
        passages = lists[match.owner.key, match.owner.variant]
        digests = dict(zip(passages.keys.tolist(), passages.digests.tolist(), strict=True))
        text = _Text(
            owner=match.owner,
            digests=frozenset(digests.values()),
            digest_by_key=digests,
            best_digest=digests[match.passage_key],
        )
        texts.append(text)
    return texts


def _passages_not_in(copy: _Text, original: _Text) -> set[int]:
    """Return the keys of the passages of a copy that its original does not have."""
    return {key for key, digest in copy.digest_by_key.items() if digest not in original.digests}


def _is_document(owner: Owner) -> bool:
    """Say whether an item can be a copy. The same words said twice in a conversation are two events."""
    if owner.content_type == formats.REFERENCE:  # two records are two works, unless they have been joined
        return False
    return owner.kind in _KINDS and owner.speaker is None and owner.size > 0


def _are_copies(one: _Text, other: _Text) -> bool:
    shared = len(one.digests & other.digests)
    if shared < _LEAST_SHARED * max(len(one.digests), len(other.digests)):
        return False
    if min(one.owner.length, other.owner.length) >= _SHORTEST_DOCUMENT:
        return True
    return bool(one.owner.title) and one.owner.title == other.owner.title
