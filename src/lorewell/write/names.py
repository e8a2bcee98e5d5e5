"""The names by which a wiki-link may call an item.

They are stored when an item is saved. For the items that exist already, a new kind of name needs a higher `RECIPE` in
`store/index/profiles.py`.
"""

from lorewell.core.types import GENERATED_ID_PREFIX, MARKDOWN, Header
from lorewell.store.reserved_names import is_reserved
from lorewell.text import formats, logseq_names, org
from lorewell.text.links import link_name
from lorewell.works.tag_keys import CITEKEY

_MOST_PATH_PARTS = 5
_PAGE_SUFFIXES = ("md", "markdown", "org", "edn", "tldr")
_PAGE_TYPES = (MARKDOWN, org.CONTENT_TYPE, formats.CANVAS)


def names_of(item: Header) -> set[str]:
    """List what a wiki-link may call an item: an alias, a note's id or title, a work's `@key`, or a path's end."""
    if item.hidden or item.kind in ("code", "commits") or item.parent_key or item.values("thread"):
        return set()
    names = item.values("aliases") + item.values("alias")
    if item.content_type == formats.REFERENCE:
        names += [f"@{key}" for key in item.values(CITEKEY)]
    if item.path:
        names += path_endings(item.path) + _page_names(item)
    else:
        names.append(item.title)
        id_is_a_name = not item.id.startswith(GENERATED_ID_PREFIX) and "://" not in item.id
        if id_is_a_name:
            names.append(item.id)
    return {name for name in map(link_name, names) if name and not is_reserved(name)}


def file_has_name(item: Header, name: str) -> bool:
    """Say whether a name is the end of an item's path, and not only an alias, a title or another spelling of it."""
    return name in map(link_name, path_endings(item.path or ""))


def _page_names(item: Header) -> list[str]:
    """List what Logseq would call the page in a file, and the title if the file's properties state one."""
    assert item.mirror is not None
    stem, _, suffix = item.mirror.path.rpartition("/")[2].rpartition(".")
    if item.content_type not in _PAGE_TYPES or suffix.lower() not in _PAGE_SUFFIXES:
        return []
    folder = item.mirror.uri.rpartition("/")[0].rpartition("/")[2]
    names = logseq_names.page_names(stem, folder)
    if "title" in item.mirror.fields.lower().split("\n"):
        names.append(item.title)
    return names


def path_endings(path: str) -> list[str]:
    """List a path's file name, that name with more and more of its folders, and the whole path."""
    parts = path.split("/")
    endings = ["/".join(parts[-count:]) for count in range(1, _MOST_PATH_PARTS + 1)]
    return [*endings, "/".join(parts)]
