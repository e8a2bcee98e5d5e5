"""Acting on what someone says about a source: where it now is, or that one of its checkouts has gone."""

from pathlib import Path

from lorewell.checkouts import renames, viewing
from lorewell.checkouts.known import KnownCheckouts
from lorewell.checkouts.moving import CheckoutMover
from lorewell.checkouts.placing import CheckoutPlacer
from lorewell.checkouts.recognising import has_left
from lorewell.checkouts.surveying import survey
from lorewell.core.errors import InputError, NotFoundError, quote, some_of
from lorewell.core.settings import home_path
from lorewell.core.spellings import real_path
from lorewell.ingest.refreshing import refresh
from lorewell.ingest.settling import settle
from lorewell.registry import Context
from lorewell.sources.folders import Found, Source
from lorewell.sources.locations import folder_uri, path_of, printable
from lorewell.store.checkouts import Checkout


def relocate(context: Context, old: str, new: str) -> None:
    """Record that the source which was added from `old` is at `new`, and take in what differs there.

    If the old place is still there, or is on another machine, both are its checkouts. Given a folder that held several
    sources, each is looked for at the same place under `new`.
    """
    settle(context)
    old_root = _absolute(old)
    new_root = real_path(_absolute(new))
    if not new_root.is_dir():
        raise NotFoundError(f"There is no folder at {quote(new)}. Give the place where the source is now.")
    if old_root == new_root:
        raise InputError("The old place and the new are the same. Give two different folders.")

    placer = CheckoutPlacer(context, warn=lambda warning: None)
    moves = _moves(placer.known, old_root, new_root)
    if not moves:
        raise NotFoundError(f"Nothing has been added from {quote(old)}. See what has with `lorewell sources`.")
    with context.store.transaction():
        for checkout, folder in moves:
            has_moved = viewing.is_ours(context, checkout) and _has_left_for(context, checkout, folder)
            renamed = _renamed_between(context, checkout, placer.known.at(folder))
            placer.adopt(checkout, folder, has_moved=has_moved)
            CheckoutMover(context).merge_renamed(renamed)
    if context.dry_run:
        return
    for _, folder in moves:
        checkout = placer.register(Source(root=folder), project="")
        here = [each for each in placer.known.ours if viewing.is_here(context, each)]
        refresh(context, survey(context, checkout, here).differences)


def forget(context: Context, path: str, machine: str | None) -> None:
    """Forget the checkout at a path, which must not be its source's only one."""
    settle(context)
    checkouts = context.store.checkouts.all()
    uri = folder_uri(_absolute(path))
    matches = [each for each in checkouts if each.root == uri and machine in (None, each.machine)]
    if not matches:
        raise NotFoundError(f"There is no checkout at {quote(path)}. See those there are with `lorewell sources`.")
    if len(matches) > 1:
        raise InputError(f"{some_of([each.machine for each in matches])} all have {quote(path)}. Name the machine.")
    if not viewing.siblings_of(matches[0], checkouts):
        raise InputError(
            f"{printable(path_of(uri))} is the only checkout of its source. If it has moved, say where with "
            "`lorewell relocate`. If it has gone, drop its files with `lorewell add --force`."
        )
    CheckoutMover(context).drop(matches[0])


def _moves(known: KnownCheckouts, old_root: Path, new_root: Path) -> list[tuple[Checkout, Path]]:
    """Pair each checkout at or under the old folder with its place under the new one, if there is a folder there."""
    moves = []
    for checkout in known.all:
        if checkout.root.startswith(folder_uri(old_root)):
            folder = new_root / path_of(checkout.root).relative_to(old_root)
            if folder.is_dir() and known.at(folder) != checkout:
                moves.append((checkout, folder))
    return moves


def _has_left_for(context: Context, checkout: Checkout, folder: Path) -> bool:
    """Tell whether a checkout's files have left their place for a folder, as against being in both."""
    found = 0
    left_behind = 0
    only_in_old_place = 0
    for row in context.store.files.under(checkout.root, [checkout.id], absent=True):
        if path_of(folder_uri(folder) + row.mirror.relative_uri).exists():
            found += 1
            if path_of(row.mirror.uri).exists():
                left_behind += 1
        elif row.mirror.present and path_of(row.mirror.uri).exists():
            only_in_old_place += 1
    if not found:
        return not only_in_old_place
    return has_left(found=found, left_behind=left_behind)


def _renamed_between(context: Context, old: Checkout, new: Checkout | None) -> dict[int, int]:
    """Pair the files that only one of two checkouts has with those that only the other has, if they are the same.

    Returns the key of each item in the old one by that in the new.
    """
    if new is None or new.source == old.source:
        return {}
    old_rows = {row.mirror.relative_uri: row for row in context.store.files.under(old.root, [old.id])}
    new_rows = {row.mirror.relative_uri: row for row in context.store.files.under(new.root, [new.id])}
    vanished = [row for row in old_rows.values() if not path_of(new.uri_of(row.mirror)).exists()]
    arrived = []
    new_keys_by_uri = {}
    for relative_uri, row in new_rows.items():
        if relative_uri not in old_rows and path_of(row.mirror.uri).is_file():
            arrived.append(Found.at(path_of(row.mirror.uri)))
            new_keys_by_uri[row.mirror.uri] = row.key
    old_keys_by_uri = renames.match(context, new, arrived, vanished)
    return {new_keys_by_uri[uri]: key for uri, key in old_keys_by_uri.items()}


def _absolute(path: str) -> Path:
    return (path_of(path) if path.startswith("file:") else home_path(path)).resolve()
