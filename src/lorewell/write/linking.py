"""The linking step of a write, and finding the item that a link in a text means."""

import os
import posixpath
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from lorewell.core import addresses
from lorewell.core.errors import InputError
from lorewell.core.types import LINK_ORIGIN_PREFIX, Header, Mirror, State, shortened_id
from lorewell.registry import naming
from lorewell.registry.arguments import item_id
from lorewell.sources.locations import file_id, path_of
from lorewell.store import Store
from lorewell.store.edges import NamedItem
from lorewell.store.link_memory import LinkMemory
from lorewell.text.links import Link, link_name
from lorewell.works.tag_keys import CITEKEY
from lorewell.write import stubs
from lorewell.write.names import file_has_name, names_of

_SCHEME = re.compile(r"[a-zA-Z][\w+.-]+:")
_PART_OR_VERSION = re.compile(r"(?<=.)@(V\{-?\d+\}|p\d+)$")
_PLAIN_FILE_NAME = re.compile(r"[^./\\:][^/\\:]*")
_PREFERRED_STATES = list(State)


def register_names(store: Store, old: Header | None, item: Header) -> set[int]:
    """Record an item's names, and take over the stubs that have one of them.

    Returns the keys of the items whose links went to another of the same name and may now mean this one, of those that
    cite its key, and of those that link to a renamed note, so that each has remembered what the old name meant.
    """
    names = names_of(item)
    old_names = names_of(old) if old else set()
    # A file that older readers read may have been stored with fewer names than it gets now.
    is_rereading = old is not None and item.mirror is not None and item.mirror.is_rereading_of(old.mirror)
    if names == old_names and not is_rereading:
        return set()
    store.edges.add_names(item, names, fresh=old is None)
    source_keys = _claim_links(store, item) | _citing(store, [item])
    if old_names - names and not item.mirror:
        source_keys |= {edge.source_key for edge in store.edges.incoming(item, LINK_ORIGIN_PREFIX)}
    return source_keys


def register_first_names(store: Store, new_items: Sequence[Header]) -> set[int]:
    """Do what `register_names` does, for several items that have just been created."""
    store.edges.add_first_names({item.key: names_of(item) for item in new_items})
    contested_keys = store.edges.with_linked_namesakes([item.key for item in new_items])
    source_keys = _citing(store, new_items)
    for item in new_items:
        if item.key in contested_keys:
            source_keys |= _claim_links(store, item)
    return source_keys


def await_works(store: Store, note: Header, citation_keys: Sequence[str]) -> None:
    """Have a note's citations read again whenever a work with one of these keys arrives.

    A stub would do that too, but then every `@mention` would show in the graph.
    """
    with store.transaction():
        if store.items.by_key([note.key]):
            store.edges.await_works(note, [link_name(key) for key in citation_keys])


def remember(store: Store, source: Header, targets: Mapping[Link, tuple[str, bool]]) -> None:
    """Record what the wiki-links in `source` have been resolved to, so that no later namesake takes them over.

    Links from one file to another are left out. They mean what they would in the program that the files are kept with.
    """
    ids_by_name = {}
    for link, (id, exists) in targets.items():
        is_between_files = source.path is not None and id.startswith(("file:", "upload:"))
        if link.wiki and exists and link.target != id and not is_between_files:
            ids_by_name[link_name(link.target)] = id
    memory = LinkMemory(store.scope, source)
    if memory.equals(ids_by_name):
        return
    with store.transaction():
        if store.items.by_key([source.key]):
            memory.replace(ids_by_name)


def resolve(store: Store, source: Header, links: list[Link]) -> dict[Link, tuple[str, bool]]:
    """Find what the links in `source` point at.

    For each link that can be an edge, gives the id of its target and whether that item is there yet.
    """
    found = meanings(store, source, links)
    return {link: (id, exists) for link, (id, exists) in found.items() if id != source.id}


def meanings(store: Store, source: Header, links: list[Link]) -> dict[Link, tuple[str, bool]]:
    """Do what `resolve` does, and also for the links that lead to `source` itself."""
    spelt_ids: dict[Link, list[str]] = {}
    for link in links:
        ids = _ids_spelt_by(source, link)
        if ids:
            spelt_ids[link] = ids
    by_id = store.items.headers({id for ids in spelt_ids.values() for id in ids})
    by_name = store.edges.items_named({link_name(link.target) for link in spelt_ids})
    rival_keys: set[int] = set()
    for namesakes in by_name.values():
        if len(namesakes) > 1:
            rival_keys.update(item.key for item in namesakes)
    rivals = store.items.by_key(rival_keys)
    memory = LinkMemory(store.scope, source) if rivals else None

    targets = {}
    for link, ids in spelt_ids.items():
        name = link_name(link.target)
        exact = [by_id[id] for id in ids if id in by_id] or _files_at(store, link, ids)
        exact = exact or _files_spelt_alike(store, source, link)
        namesakes = by_name.get(name, [])
        candidates: list[Header | NamedItem] = [*exact]
        if memory and len(namesakes) > 1:
            candidates += _likeliest_first(source, name, [rivals[item.key] for item in namesakes], memory)
        else:
            candidates += namesakes
        if candidates:
            best = min(candidates, key=lambda item: _PREFERRED_STATES.index(item.state))
            targets[link] = (best.id, best.state is not State.STUB)
        elif not ids[0].startswith("."):
            targets[link] = (ids[0], False)
    return targets


def _claim_links(store: Store, item: Header) -> set[int]:
    """Take over the stubs that have one of an item's names. Returns the keys of the items that link to any namesake."""
    edges = store.edges.to_namesakes(item)
    stub_keys = {target_key for _, target_key, is_stub in edges if is_stub}
    stubs.take_over(store, stub_keys, item)
    return {source_key for source_key, _, _ in edges}


def _citing(store: Store, items: Sequence[Header]) -> set[int]:
    """Return the keys of the notes that have cited any of these items' citation keys."""
    names = {link_name(key) for item in items for key in item.values(CITEKEY)}
    if not names:
        return set()
    return store.edges.awaiting_works(names)


def _files_at(store: Store, link: Link, ids: list[str]) -> list[Header]:
    """List the files that a link's URIs lead to although they are no ids, as after a move or in another checkout."""
    if link.wiki and not link.target.startswith(("file:", ".")):  # it goes by name
        return []
    found = {naming.file_at(store, id) for id in ids if id.startswith("file:")}
    return list(store.items.headers([id for id in found if id]).values())


def _files_spelt_alike(store: Store, source: Header, link: Link) -> list[Header]:
    """List the files of the same vault whose path looks like the one that a relative link spells.

    A link that does not start with a dot, nor with a folder's name, needs no such search: it goes by name.
    """
    target = link.target
    is_relative = target.startswith(".") or (not link.wiki and "/" in target and not _SCHEME.match(target))
    if not is_relative or not source.mirror or not source.path:
        return []
    name = link_name(posixpath.normpath(posixpath.join(posixpath.dirname(source.path), target)))
    found = []
    for item in store.items.by_key(store.edges.named([name])[name]).values():
        if item.mirror and item.mirror.root == source.mirror.root and link_name(item.mirror.path) == name:
            found.append(item)
    return found


def _ids_spelt_by(source: Header, link: Link) -> list[str]:
    """List the valid ids that a link may spell out. A stub would get the first."""
    ids = []
    for spelling in _spellings(source, link):
        with suppress(ValueError):
            id = item_id(spelling)
            ids.append(_PART_OR_VERSION.sub("", id))  # parts and versions come and go, so the link means their item
    return ids


def _spellings(source: Header, link: Link) -> list[str]:
    """List the ways to read a link's target, the likeliest first. A link such as `mailto:` has none."""
    target = link.target
    if addresses.is_web(target):
        try:
            return [addresses.page_id(target), target]
        except InputError:
            return []
    if target.lower().startswith("file://"):
        return [target]
    if not link.wiki and _SCHEME.match(target):
        return []
    files = _files_meant(source.mirror, source.path, target) if source.mirror and source.path else []
    if link.wiki and not target.startswith("."):
        return [target, *files]
    return [*files, target]


def _files_meant(mirror: Mirror, path: str, target: str) -> list[str]:
    """Give the id of the file that a relative link in the file at `path` points at, without and with `.md`."""
    if not mirror.root:  # it was uploaded with its folder
        from_top = posixpath.normpath(posixpath.join("/", posixpath.dirname(path), target))
        id = mirror.uri.removesuffix(path) + from_top[1:]
        return [id, f"{id}.md"]
    if _PLAIN_FILE_NAME.fullmatch(target):  # as in most wiki-links, where working with paths would be slow
        uri = mirror.uri.rpartition("/")[0] + "/" + quote(target)
        return [shortened_id(uri), shortened_id(f"{uri}.md")]
    folder = path_of(mirror.root) if target.startswith("/") else path_of(mirror.uri).parent
    file = Path(os.path.normpath(folder / target.lstrip("/")))
    return [file_id(file), file_id(Path(f"{file}.md"))]


def _likeliest_first(source: Header, name: str, namesakes: list[Header], memory: LinkMemory) -> list[Header]:
    """Sort the items that a link in `source` may mean by a name: the one that it has meant so far, then the nearest.

    A file's link keeps only an item that has been renamed, or its meaning would depend on the order of indexing.
    """

    def is_kept(item: Header) -> bool:
        if source.path and name in names_of(item):
            return False
        return memory.has(name, item)

    return sorted(_nearest_first(source, name, namesakes), key=is_kept, reverse=True)


def _nearest_first(source: Header, name: str, namesakes: list[Header]) -> list[Header]:
    """Sort the items that a new link in `source` may mean by a name.

    First come those that still have the name, then those of its project, those of its vault, those whose file
    has the name, and the least nested.
    """

    def distance(item: Header) -> tuple[bool, bool, bool, bool, int, str]:
        same_vault = bool(source.mirror and item.mirror and source.mirror.root == item.mirror.root)
        depth = item.mirror.path.count("/") if item.mirror else 0
        is_former_name = name not in names_of(item)
        is_second_name = item.path is not None and not file_has_name(item, name)
        return is_former_name, item.project != source.project, not same_vault, is_second_name, depth, item.id

    return sorted(namesakes, key=distance)
