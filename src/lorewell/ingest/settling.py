"""Comparing checkouts from an earlier format, or from another store, with the disk and with the others.

Each is put in its repository, its duplicates are merged, and what was added from it is worked out.
"""

import os
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import quote

from lorewell.checkouts import viewing
from lorewell.checkouts.absences import note_absent
from lorewell.checkouts.known import KnownCheckouts
from lorewell.checkouts.moving import CheckoutMover
from lorewell.checkouts.placing import CheckoutPlacer
from lorewell.ingest import removals
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.folders import KnownFiles, Skip, Source, modified_ns
from lorewell.sources.locations import path_of
from lorewell.sources.repositories import RepositoryTops
from lorewell.store.checkouts import Addition, Checkout
from lorewell.store.files import Mirrored
from lorewell.write.writer import Writer


def settle(context: Context) -> list[str]:
    """Settle every checkout that needs it, in one transaction, and return what is unclear."""
    warnings: list[str] = []
    if not viewing.need_settling(context, context.store.checkouts.all()):
        return warnings
    context = context.unrestricted()
    store = context.store
    with store.transaction():
        placer = CheckoutPlacer(context, warnings.append)
        known = placer.known
        for checkout in known.all:
            if viewing.need_settling(context, [checkout]) and viewing.is_here(context, checkout):
                _recall_addition(context, known, checkout)
                _put_in_repository(context, placer, known.by_id(checkout.id))
        for checkout in reversed(known.all):
            if known.has(checkout.id) and viewing.is_here(context, checkout):
                _join_to_its_source(context, placer, checkout)
        for checkout in known.all:
            store.checkouts.change(checkout.id, settled=True)
            if checkout.id in known.moved_ids:
                _mark_vanished(context, checkout)
        for checkout in known.ours:
            note_absent(context, checkout, known.all)
    return warnings


def _recall_addition(context: Context, known: KnownCheckouts, checkout: Checkout) -> None:
    """Record what was added from a checkout of format 1, where its files show that. The format did not keep it.

    It was the folder if no readable file in it is left out, other than those newer than all that were indexed. If the
    indexed ones have one suffix, it may have been a glob, so only that counts.
    """
    rows = _rows_of(context, checkout)
    projects = {row.project for row in rows}
    if not checkout.is_from_format_1 or len(projects) != 1 or all(row.mirror.named for row in rows):
        return
    suffixes = {PurePosixPath(row.mirror.path).suffix for row in rows}
    selection = quote(f"**/*{min(suffixes)}") if len(suffixes) == 1 and all(suffixes) else ""

    indexed = {row.mirror.uri for row in rows}
    newest = max(modified_ns(row.mirror.signature) for row in rows)
    for entry in Source.parse(checkout.root + selection).walk():
        if isinstance(entry, Skip) or entry.uri in indexed or modified_ns(entry.signature) > newest:
            continue
        if not isinstance(files.read(entry, context.settings), Skip):
            return
    tags = {"project": list(projects)} if all(projects) else {}
    caller = replace(context.caller, project=None, run="")
    known.change(checkout.id, additions=(Addition(selection=selection, tags=tags, caller=caller),))


def _put_in_repository(context: Context, placer: CheckoutPlacer, checkout: Checkout) -> None:
    """Give a checkout's files to the working tree that it is in, or to another checkout of the same folder."""
    known = placer.known
    root = path_of(checkout.root)
    at_same_root = [each for each in known.ours if each.root == checkout.root and each.id != checkout.id]
    top = RepositoryTops().of(root) if known.is_alone(checkout) else None
    if at_same_root or top not in (None, root):
        target = at_same_root[0] if at_same_root else placer.get_or_create(top or root)
        CheckoutMover(context).absorb(checkout, target, checkout.root)
        known.reload()
        checkout = target
    checkout = placer.get_or_create(path_of(checkout.root))
    if known.is_alone(checkout):
        _hand_over_to_inner_repositories(context, placer, checkout)


def _hand_over_to_inner_repositories(context: Context, placer: CheckoutPlacer, checkout: Checkout) -> None:
    """Give each working tree inside a checkout its own files."""
    root = path_of(checkout.root)
    tops = RepositoryTops()
    folders = {path_of(row.mirror.uri).parent for row in _rows_of(context, checkout)}
    inner_tops = {tops.of(folder) or root for folder in folders} - {root}
    at_any_depth = tuple(each for each in checkout.additions if "/" not in each.selection.removeprefix(quote("**/")))
    for top in sorted(inner_tops, reverse=True):  # the innermost first
        if top.is_relative_to(root):
            inner = placer.get_or_create(top)
            CheckoutMover(context).take_files(checkout, inner)
            placer.known.change(inner.id, additions=inner.additions or at_any_depth)


def _join_to_its_source(context: Context, placer: CheckoutPlacer, checkout: Checkout) -> None:
    """Join a checkout on this machine to those that it is, going by the files that were indexed from it."""
    paths = frozenset(path_of(row.mirror.uri) for row in _rows_of(context, checkout))
    placer.join_to_its_source(checkout, KnownFiles(root=path_of(checkout.root), paths=paths), project="")


def _mark_vanished(context: Context, checkout: Checkout) -> None:
    """Mark the files that a checkout has from its old place, and that are not in its new one."""
    writer = Writer(context, bulk=True)
    with writer.transaction():
        for row in _rows_of(context, checkout):
            if not os.path.lexists(path_of(row.mirror.uri)):
                removals.mark_absent(context, writer, row)


def _rows_of(context: Context, checkout: Checkout) -> list[Mirrored]:
    return list(context.store.files.under(checkout.root, [checkout.id]))
