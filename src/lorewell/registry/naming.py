"""Turning any name by which a caller may know a file into its item's id.

A file goes by its id, an id that it had before, its URI or absolute path in any checkout, its path in its source or
from the working directory, and any ending of its path that no other file has. Each may be followed by `::symbol`,
`:10-20` or `#heading`, which only `resolve_with_place` keeps, or by the mark of a version or a part.
"""

import os
import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote_from_bytes, unquote

from lorewell.core.errors import InputError, quote, some_of
from lorewell.core.spellings import real_path
from lorewell.core.types import DEFINITION_PREFIXES, GENERATED_ID_PREFIX, NOW, State, fold, shortened_id
from lorewell.sources.locations import URL_OTHER_THAN_FILE, folder_uri, path_of
from lorewell.sources.repositories import RepositoryTops, folder_mark, origin_mark
from lorewell.store import Store
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.store.view import NO_VIEW

_VERSION_OR_PART = re.compile(r"(?<=.)@(V\{-?\d+\}|p\d+)$")
_PLACE_IN_FILE = re.compile(r"::|#|:\d+([-–:]\d+|-)?$")


def resolve(store: Store, name: str, *, whole_path: bool = False) -> str:
    """Return the id that a name stands for. One that is an id already, or that names no file, is returned as it is.

    With `whole_path`, neither an ending nor a place in a file counts. Raises InputError if it fits several files.
    """
    mark = _VERSION_OR_PART.search(name)
    bare_name = name[: mark.start()] if mark else name
    if bare_name.startswith((GENERATED_ID_PREFIX, *DEFINITION_PREFIXES)) or URL_OTHER_THAN_FILE.match(bare_name):
        return name
    with store.snapshot():
        if store.items.state_of(bare_name) not in (None, State.STUB):
            return name
        paths = [bare_name]
        if not whole_path:
            paths += [bare_name[: place.start()] for place in _PLACE_IN_FILE.finditer(bare_name)]
        for path in paths:
            id = only_file_named(store, path, store.caller.project, whole_path=whole_path)
            if id:
                return id + (mark[0] if mark else "")
    return name


def resolve_with_place(store: Store, name: str) -> tuple[str, str]:
    """Return the id that a name stands for, and the place in that item which follows it, such as `::refresh`.

    The place is "" if there is none. An id or a file's name may have such marks itself, and is then taken whole.
    Whether the rest is a place in an item that is not a file is for `navigation.places.is_read_as_place` to say.
    """
    mark = _VERSION_OR_PART.search(name)
    bare_name = name[: mark.start()] if mark else name
    splits = [place.start() for place in _PLACE_IN_FILE.finditer(bare_name)]
    if not splits:
        return resolve(store, name), ""

    # In a file's URI, `#` is never part of the path.
    is_uri_with_place = bare_name.startswith("file:") and "#" in bare_name and not _is_id(store, bare_name)
    ends = [*splits, len(bare_name)] if is_uri_with_place else [len(bare_name), *reversed(splits)]
    with store.snapshot():
        for end in ends:
            id = _id_named(store, bare_name[:end])
            if id:
                return id + (mark[0] if mark else ""), bare_name[end:]
    return name, ""


def only_file_named(store: Store, path: str, project: str | None, *, whole_path: bool = False) -> str | None:
    """Return the id of the one file that a path or URI names, or None. Raises InputError if it fits several."""
    ids = files_named(store, path, project, whole_path=whole_path)
    if len(ids) > 1:
        raise InputError(f"{quote(path)} may be {some_of(ids)}. Give more of its path.")
    return ids[0] if ids else None


def files_named(store: Store, path: str, project: str | None, *, whole_path: bool = False) -> list[str]:
    """List the ids of the files that a path or URI may mean. Those of `project` are preferred to the others."""
    if not path:
        return []
    if path.startswith("upload:"):
        return _found(store.former_ids.holder([path]))
    view = store.view
    path = path if path.startswith("file:") else path.replace("\\", "/")
    for uri in _uris_spelt_by(store, path):
        id = file_at(store, uri)
        if id:
            return [id]
    if path.startswith(("file:", "../", "~/")) or (Path(path).is_absolute() and view.folder):
        return []

    path = path.removeprefix("./")
    rows = [row for row in store.files.ending(path) if row.mirror.path == path or not whole_path]
    rows = _nearest(store, rows, path, project)
    if rows:
        return [row.id for row in rows]
    if Path(path).is_absolute() and not whole_path:
        return [row.id for row in _ends_of_remote_path(store, path, project)]
    return _missing_or_renamed(store, path)


def file_at(store: Store, uri: str) -> str | None:
    """Return the id of the file that is or was at a URI, in the checkout that has that place or once had it."""
    uris = [uri]
    former_uris = [uri]
    for checkout, place in _places_of(store, uri):
        uris.append(checkout.root + place)
        former_uris += [root + place for root in (checkout.root, *checkout.former_roots)]
    rows = store.files.at_uris(uris)
    if rows:
        view = store.view
        return min(
            rows, key=lambda row: (not row.mirror.present, row.mirror.uri != uri, row.mirror.checkout not in view.here)
        ).id
    return store.former_ids.holder([shortened_id(each) for each in former_uris])


def folders_named(store: Store, prefix: str) -> tuple[str, ...]:
    """Return the starts of the URIs and paths of the files under the folder that a prefix names, if it names any.

    A prefix without a slash is only one of ids.
    """
    if "/" not in prefix or prefix.startswith(DEFINITION_PREFIXES) or URL_OTHER_THAN_FILE.match(prefix):
        return ()
    is_in_source = not prefix.startswith(("file:", "./", "../", "~/")) and not Path(prefix).is_absolute()
    if is_in_source and store.files.any_path_starts(prefix):
        return (prefix,)

    uris = _uris_spelt_by(store, prefix)
    if is_in_source:  # it may start with the name of a folder that was added
        top_name, _, rest = _quoted(prefix).partition("/")
        uris += [each.root + rest for each in _checkouts(store) if each.root.endswith(f"/{top_name}/")]
    starts = []
    for uri in uris:
        if prefix.endswith("/"):
            uri = uri.removesuffix("/") + "/"
        starts.append(uri)
        starts += [checkout.root + place for checkout, place in _places_of(store, uri)]
    return tuple(dict.fromkeys(starts))


def paths_in_sources(store: Store, path: str) -> list[tuple[str, tuple[str, ...]]]:
    """Say where a path on this machine is in the sources: each path from a top, with that source's checkouts' ids."""
    found = []
    for uri in _uris_spelt_by(store, path):
        places = _places_of(store, uri.removesuffix("/") + "/")
        if places:
            found.append((unquote(places[0][1]), tuple(checkout.id for checkout, _ in places)))
    return list(dict.fromkeys(found))


def checkouts_under(store: Store, path: str) -> tuple[str, ...]:
    """Return the ids of all checkouts of the sources that have one somewhere under a folder."""
    starts = tuple(uri.removesuffix("/") + "/" for uri in _uris_spelt_by(store, path))
    checkouts = _checkouts(store)
    sources = {checkout.source for checkout in checkouts if checkout.root.startswith(starts)}
    return tuple(checkout.id for checkout in checkouts if checkout.source in sources)


def unadded_worktree(store: Store, folder: Path) -> tuple[Path, Checkout] | None:
    """If a folder is in a worktree or clone that has not been added, return its top and a checkout of its source."""
    top = RepositoryTops().of(folder)
    checkouts = _checkouts(store)
    if top is None or any(checkout.root == folder_uri(top) for checkout in checkouts):
        return None
    repositories = [checkout for checkout in checkouts if checkout.marks]
    if not repositories:
        return None
    for mark in (folder_mark(top), _remembered_origin_mark(top)):
        for checkout in repositories:
            if mark in checkout.marks:
                return top, checkout
    return None


def _id_named(store: Store, name: str) -> str | None:
    """Return the id of the item that all of a name stands for, with any mark of a version or a part. Or else None."""
    mark = _VERSION_OR_PART.search(name)
    bare_name = name[: mark.start()] if mark else name
    if bare_name == NOW:
        bare_name = store.caller.now
    id: str | None = bare_name
    if not _is_id(store, bare_name):
        is_url = URL_OTHER_THAN_FILE.match(bare_name)
        id = None if is_url else only_file_named(store, bare_name, store.caller.project)
    if id and mark:
        return id + mark[0]
    return id


def _is_id(store: Store, name: str) -> bool:
    """Say whether a name is the id of a stored or a built-in item. A stub does not count."""
    if name.startswith(DEFINITION_PREFIXES):
        return store.items.effective(name) is not None
    return store.items.state_of(name) not in (None, State.STUB)


@lru_cache(maxsize=64)
def _remembered_origin_mark(top: Path) -> str | None:
    """Ask git once where a working tree was cloned from, as that is too slow for every call."""
    return origin_mark(top)


def _uris_spelt_by(store: Store, path: str) -> list[str]:
    """List the URIs that a path may spell, the likeliest first. Links are followed only for a local caller."""
    view = store.view
    try:
        given = path_of(path) if path.startswith("file:") else Path(path)
        if view.folder and path.startswith("~/"):
            given = given.expanduser()
        paths = []
        if given.is_absolute():
            paths.append(given)
        elif view.folder:
            if view.current and not path.startswith(("./", "../")):
                paths.append(path_of(view.current.root) / given)
            paths.append(view.folder / given)
        uris = [Path(os.path.normpath(each)).as_uri() for each in paths]
        if view.folder:
            uris += [each.resolve().as_uri() for each in paths]
            uris += [real_path(each).as_uri() for each in paths]
    except (OSError, RuntimeError, ValueError):
        return []
    return list(dict.fromkeys(uris))


def _places_of(store: Store, uri: str) -> list[tuple[Checkout, str]]:
    """If a URI is in a checkout, or in its former place, pair each checkout of that source with the rest of the URI."""
    checkouts = _checkouts(store)
    roots = []
    for checkout in checkouts:
        roots += [(root, checkout) for root in (checkout.root, *checkout.former_roots) if uri.startswith(root)]
    worktree = unadded_worktree(store, path_of(uri)) if store.view.folder else None
    if worktree:
        roots.append((folder_uri(worktree[0]), worktree[1]))
    if not roots:
        return []
    root, nearest = max(roots, key=lambda pair: (len(pair[0]), pair[0] == pair[1].root))
    return [(each, uri.removeprefix(root)) for each in checkouts if each.source == nearest.source]


def _nearest(store: Store, rows: list[Mirrored], path: str, project: str | None) -> list[Mirrored]:
    """Keep the likeliest files with one ending: those of the caller's source, the project, and the whole path."""
    current = store.view.current
    if current:
        own_ids = {each.id for each in store.view.checkouts if each.source == current.source}
        rows = [row for row in rows if row.mirror.checkout in own_ids] or rows
    same_project = [row for row in rows if fold(row.project) == fold(project or "")]
    if same_project or not project:
        rows = same_project or rows
    else:
        rows = [row for row in rows if not row.project]
    return [row for row in rows if row.mirror.path == path] or rows


def _ends_of_remote_path(store: Store, path: str, project: str | None) -> list[Mirrored]:
    """List the files whose path in their source is the longest ending of an absolute path on another machine."""
    rows = [row for row in store.files.ending(path.rpartition("/")[2]) if path.endswith(f"/{row.mirror.path}")]
    longest = max((row.mirror.path for row in rows), key=len, default="")
    return _nearest(store, [row for row in rows if row.mirror.path == longest], longest, project)


def _missing_or_renamed(store: Store, path: str) -> list[str]:
    """List the ids of the files that had a path in any source, and have gone from it."""
    uris = []
    for checkout in _checkouts(store):
        uris += [root + _quoted(path) for root in (checkout.root, *checkout.former_roots)]
    if not uris:
        return []
    ids = sorted({row.id for row in store.files.at_uris(uris)})
    return ids or _found(store.former_ids.holder([shortened_id(uri) for uri in uris]))


def _checkouts(store: Store) -> Sequence[Checkout]:
    """Return all checkouts. Background work has no view, and reads them."""
    return store.checkouts.all() if store.view is NO_VIEW else store.view.checkouts


def _quoted(path: str) -> str:
    return quote_from_bytes(os.fsencode(path))


def _found(id: str | None) -> list[str]:
    return [id] if id else []
