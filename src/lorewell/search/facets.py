"""Counting the folders, file types and tags by which a list of items can be narrowed."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from lorewell.core.types import PINNED, Filter, fold
from lorewell.search.listing import ItemFacets
from lorewell.store import Store

_MOST_FOLDERS = 2000
_MOST_BARE_TAGS = 2000
_MOST_KEYS = 50
_MOST_VALUES_OF_A_KEY = 200


def count_facets(store: Store, where: Filter) -> ItemFacets:
    """Count the folders, file types and tags of the items that pass a filter."""
    folders: Counter[str] = Counter()
    file_types: Counter[str] = Counter()
    with store.snapshot():
        paths = store.counts.paths(where)
        tags = _count_tags(store, where)
    for path in paths:
        folders.update(_with_ancestors(path)[:-1])
        suffix = PurePosixPath(path).suffix.removeprefix(".").lower()
        if suffix:
            file_types[suffix] += 1
    return ItemFacets(
        folders=dict(folders.most_common(_MOST_FOLDERS)), file_types=dict(file_types.most_common()), tags=tags
    )


def _count_tags(store: Store, where: Filter) -> dict[str, dict[str, int]]:
    """Count the values of the commonest tag keys. A key that no item has is left out."""
    counts = store.counts
    tags = {
        "kind": dict(Counter(counts.items_by("kind", where)).most_common()),
        "project": dict(Counter(counts.items_by_project(where)).most_common()),
        "tag": _count_nested(counts.holders("tag", where)),
    }
    for usage in counts.keys(where, _MOST_KEYS):
        if usage.key not in tags and usage.key != PINNED and not usage.edges:
            tags[usage.key] = counts.values(usage.key, where, _MOST_VALUES_OF_A_KEY)
    return {key: values for key, values in tags.items() if values}


def _count_nested(holders: Iterable[tuple[int, str]]) -> dict[str, int]:
    """Count the items under each tag and under the tags above it, from pairs of an item's key and a tag."""
    spellings: dict[str, str] = {}
    item_keys: defaultdict[str, set[int]] = defaultdict(set)
    for item_key, value in holders:
        for tag in _with_ancestors(value):
            spelling = spellings.setdefault(fold(tag), tag)
            item_keys[spelling].add(item_key)
    counts = Counter({tag: len(keys) for tag, keys in item_keys.items()})
    return dict(counts.most_common(_MOST_BARE_TAGS))


def _with_ancestors(path: str) -> list[str]:
    """Return `a`, `a/b` and `a/b/c` for `a/b/c`."""
    names = path.split("/")
    return ["/".join(names[: depth + 1]) for depth, name in enumerate(names) if name]
