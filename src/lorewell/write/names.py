"""The names by which a wiki-link may call an item.

They are stored when an item is saved. A new kind of name needs a migration for the items that exist already, or else
`lorewell doctor --repair`, which builds all names again.
"""

from lorewell.core.types import GENERATED_ID_PREFIX, Header
from lorewell.text.links import link_name

_MOST_PATH_PARTS = 5


def names_of(item: Header) -> set[str]:
    """List what a wiki-link may call an item: an alias, a note's id or title, or the end of a file's path."""
    if item.hidden or item.kind in ("code", "commits") or item.parent_key or item.values("thread"):
        return set()
    names = item.values("aliases") + item.values("alias")
    if item.path:
        names += _path_endings(item.path)
    else:
        names.append(item.title)
        id_is_a_name = not item.id.startswith(GENERATED_ID_PREFIX) and "://" not in item.id
        if id_is_a_name:
            names.append(item.id)
    return {link_name(name) for name in names} - {""}


def _path_endings(path: str) -> list[str]:
    """List a path's file name, that name with more and more of its folders, and the whole path."""
    parts = path.split("/")
    endings = ["/".join(parts[-count:]) for count in range(1, _MOST_PATH_PARTS + 1)]
    return [*endings, "/".join(parts)]
