"""Finding the item that a link means, and keeping edges attached as their targets come and go."""

import os
import posixpath
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from lorewell.core import addresses
from lorewell.core.errors import InputError, NotFoundError, quote
from lorewell.core.grants import Access
from lorewell.core.types import Header, Item, State, Tag
from lorewell.registry.arguments import item_id
from lorewell.sources.locations import file_id, path_of
from lorewell.store import Store
from lorewell.text.links import Link, link_name

_SCHEME = re.compile(r"[a-zA-Z][\w+.-]+:")
_DEEPEST_NAME = 6


def names_of(item: Header) -> set[str]:
    """What a wiki-link may call an item: an alias, a note's id or title, or the end of a file's path."""
    if item.hidden or item.kind == "code" or item.parent_key or item.values("thread"):
        return set()
    names = item.values("aliases") + item.values("alias")
    if item.path:
        parts = PurePosixPath(item.path).parts
        names += ["/".join(parts[-depth:]) for depth in (*range(1, _DEEPEST_NAME), 0)]
    else:
        names += [item.title, "" if item.id.startswith("%") or "://" in item.id else item.id]
    return {link_name(name) for name in names} - {""}


def make_stubs(store: Store, source: Header, edges: Iterable[Tag]) -> None:
    """Give each new edge a target, empty if need be."""
    targets = list(dict.fromkeys(edge.value for edge in edges))
    if source.id in targets:
        raise InputError(f"An edge cannot lead from {quote(source.id)} to itself. Name another item.")
    found = store.items.headers(targets) if targets else {}
    for id in (id for id in targets if id not in found):
        if id.startswith(".") or re.search(r"@(V\{-?\d+\}|p\d+)$", id):
            raise NotFoundError(f"An edge points at {quote(id)}, which is not a stored item. Name one that is.")
        stub = store.items.save(None, Item(id=id, state=State.STUB), Access.DERIVE)
        store.edges.add_names(stub, names_of(stub), fresh=True)


def register_names(store: Store, old: Header | None, item: Header) -> set[int]:
    """Record an item's names, and take over the stubs that have one of them.

    Returns the keys of the items whose links went to another of the same name, and may now mean this one.
    """
    names = names_of(item)
    if names == (names_of(old) if old else set()):
        return set()
    store.edges.add_names(item, names, fresh=old is None)
    edges = store.edges.to_namesakes(item)
    if stubs := {target for _, target, is_stub in edges if is_stub}:
        for key in stubs:
            store.edges.take_over(key, item)
        store.items.drop_stubs([stub.id for stub in store.items.by_key(stubs).values()])
    return {source for source, _, _ in edges}


def absorb_stub(store: Store, id: str, item: Header) -> None:
    """If this id is a stub's, hand its edges to the item that it turned out to mean."""
    if (stub := store.items.headers([id]).get(id)) and stub.state is State.STUB and stub.key != item.key:
        store.edges.take_over(stub.key, item)
        store.items.drop_stubs([id])


def resolve(store: Store, source: Header, links: list[Link]) -> dict[Link, tuple[str, bool]]:
    """For each link that can be an edge: the id of its target, and whether that is there yet."""
    tried = {link: ids for link in links if (ids := _candidates(source, link))}
    by_id = store.items.headers({id for ids in tried.values() for id in ids})
    named = store.edges.named({link_name(link.target) for link in tried})
    by_key = store.items.by_key({key for keys in named.values() for key in keys})
    found = {}
    for link, ids in tried.items():
        exact = [by_id[id] for id in ids if id in by_id]
        name = link_name(link.target)
        namesakes = sorted((by_key[key] for key in named.get(name, ())), key=partial(_distance, source, name))
        items = sorted([*exact, *namesakes], key=lambda item: list(State).index(item.state))
        id = items[0].id if items else ids[0]
        if id != source.id and (items or not id.startswith(".")):
            found[link] = id, bool(items) and items[0].state is not State.STUB
    return found


def _candidates(source: Header, link: Link) -> list[str]:
    """The ids that a link may spell out. A stub would get the first."""
    target, ids = link.target, []
    if addresses.is_web(target):
        with suppress(InputError):
            ids = [addresses.page_id(target), target]
    elif target.lower().startswith("file://"):
        ids = [target]
    elif link.wiki or not _SCHEME.match(target):
        if source.mirror and source.path and not source.mirror.root:  # it was uploaded with its folder
            inside = posixpath.normpath(posixpath.join("/", posixpath.dirname(source.path), target))[1:]
            ids = [source.mirror.uri.removesuffix(source.path) + inside + ending for ending in ("", ".md")]
        elif source.mirror and source.path:
            base = path_of(source.mirror.root) if target.startswith("/") else path_of(source.mirror.uri).parent
            path = Path(os.path.normpath(base / target.lstrip("/")))
            ids = [file_id(path), file_id(Path(f"{path}.md"))]
        ids = [target, *ids] if link.wiki and not target.startswith(".") else [*ids, target]
    valid = []
    for id in ids:
        with suppress(ValueError):
            valid.append(item_id(id))
    # Parts and versions come and go, so a link to one means its item.
    return [re.sub(r"(?<=.)@(V\{-?\d+\}|p\d+)$", "", id) for id in valid]


def _distance(source: Header, name: str, item: Header) -> tuple[object, ...]:
    """Of two items with one name, a link means one that still has it, in its own project and vault, nearest the top."""
    same_vault = bool(source.mirror and item.mirror and source.mirror.root == item.mirror.root)
    depth = item.mirror.path.count("/") if item.mirror else 0
    return name not in names_of(item), item.project != source.project, not same_vault, depth, item.id
