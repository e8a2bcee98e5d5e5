"""From the names in wiki-links to their items, and from an item to the name to write."""

import re

from lorewell.core.types import Header
from lorewell.store import Store
from lorewell.text.links import Link, links
from lorewell.write import linking
from lorewell.write.names import path_endings

_MARKUP = re.compile(r"[|#^\[\]\\`\n]|%%")


def ids_meant(store: Store, source: Header, names: list[str]) -> list[str | None]:
    """Return the id of the item that each name means in a wiki-link in `source`, or None where there is none yet."""
    written = [Link(name.strip(), wiki=True) for name in names]
    meant = linking.meanings(store, source, [link for link in written if link.target])
    stored_ids = {link: id for link, (id, is_stored) in meant.items() if is_stored}
    return [stored_ids.get(link) for link in written]


def shortest_name(store: Store, source: Header, target: Header) -> str | None:
    """Return the shortest name that means `target` in a wiki-link in `source`: its title or the end of its path.

    Failing those it is the id, and None if even that cannot stand in a wiki-link.
    """
    names = [name for name in _names_to_try(target) if _can_be_written(name)]
    for name, id in zip(names, ids_meant(store, source, names), strict=True):
        if id == target.id:
            return name
    return None


def _names_to_try(item: Header) -> list[str]:
    if not item.path:
        return [item.title, item.id]
    endings = [ending.removesuffix(".md") for ending in path_endings(item.path)]
    return [*endings, item.id]


def _can_be_written(name: str) -> bool:
    """Say whether a name is read back unchanged from between a wiki-link's brackets."""
    if _MARKUP.search(name):
        return False
    return list(links(f"[[{name}]]")) == [Link(name, wiki=True)]
