"""Choosing the name by which a text links to an item."""

import re

from lorewell.core.types import Header
from lorewell.store import Store
from lorewell.text.links import Link, links
from lorewell.write import linking
from lorewell.write.names import path_endings

_MARKUP = re.compile(r"[|#^\[\]\\`\n]|%%")


def shortest_name(store: Store, source: Header, target: Header) -> str | None:
    """Return the shortest name that means `target` in a wiki-link in `source`: its title or the end of its path.

    Failing those it is the id, and None if even that cannot stand in a wiki-link.
    """
    candidates = [Link(name, wiki=True) for name in _names_to_try(target) if _can_be_written(name)]
    meant = linking.meanings(store, source, candidates)
    for link in candidates:
        if meant.get(link) == (target.id, True):
            return link.target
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
