"""Finding what the store knows under another spelling than the disk has, where the file system ignores case."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from lorewell.core.spellings import Spellings, has_other_spellings
from lorewell.sources.folders import Found, Source
from lorewell.sources.locations import folded_uri, path_of
from lorewell.store import Store
from lorewell.store.checkouts import Checkout


def respelt_checkouts(checkouts: Iterable[Checkout], source: Source) -> list[tuple[Checkout, Path]]:
    """List the checkouts around a source or inside it whose top is now spelt in another way, each with that folder."""
    spellings = Spellings()
    if spellings.is_misspelt(source.root):  # it comes from the store too, and needs its checkout as it is
        return []
    folded_source = folded_uri(source.uri)
    respelt = []
    for checkout in checkouts:
        folded_root = folded_uri(checkout.root)
        is_related = folded_source.startswith(folded_root) or folded_root.startswith(folded_source)
        if is_related and spellings.is_misspelt(path_of(checkout.root)):
            respelt.append((checkout, spellings.on_disk(path_of(checkout.root))))
    return respelt


def respelt_files(store: Store, checkout: Checkout, arrived: Sequence[Found]) -> dict[str, int]:
    """Pair new files with those that were indexed under another spelling, and return the items' keys by the new URI.

    They are one file, however much its text has changed.
    """
    new_uris = {folded_uri(file.uri): file.uri for file in arrived if has_other_spellings(file.path)}
    if not new_uris:
        return {}
    indexed_uris = store.files.signatures(checkout.root, [checkout.id]).keys() - new_uris.values()
    old_keys = _keys_by_uri(store, checkout, [uri for uri in indexed_uris if folded_uri(uri) in new_uris])
    spellings = Spellings()
    keys = {}
    for old_uri, key in old_keys.items():
        new_uri = new_uris[folded_uri(old_uri)]
        if spellings.on_disk(path_of(old_uri)).as_uri() == new_uri:
            keys[new_uri] = key
    return keys


def doubled_files(store: Store, checkout: Checkout) -> list[list[int]]:
    """List the keys of the items of each file that has one under several spellings. The disk's spelling comes first."""
    uris_by_folded = defaultdict(list)
    for uri in store.files.signatures(checkout.root, [checkout.id]):
        uris_by_folded[folded_uri(uri)].append(uri)
    spellings = Spellings()
    doubled = []
    for uris in uris_by_folded.values():
        if len(uris) == 1:
            continue
        right_uris = {spellings.on_disk(path_of(uri)).as_uri() for uri in uris}
        if len(right_uris) == 1:
            keys = _keys_by_uri(store, checkout, uris)
            doubled.append([keys[uri] for uri in sorted(keys, key=lambda uri: uri not in right_uris)])
    return doubled


def _keys_by_uri(store: Store, checkout: Checkout, uris: list[str]) -> dict[str, int]:
    """Return the keys of the items whose present files in a checkout have these URIs."""
    rows = store.files.at_uris(uris)
    return {row.mirror.uri: row.key for row in rows if row.mirror.checkout == checkout.id and row.mirror.present}
