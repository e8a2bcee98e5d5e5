"""Comparing checkouts from an earlier format, or from another store, with the disk and with the others.

Each is put in its repository, its duplicates are merged, and what was added from it is worked out.
"""

import os
from dataclasses import replace

from lorewell.checkouts import viewing
from lorewell.checkouts.absences import note_absent
from lorewell.checkouts.moving import CheckoutMover
from lorewell.checkouts.placing import Places
from lorewell.ingest import removals
from lorewell.registry import Context
from lorewell.sources import files
from lorewell.sources.folders import Found, KnownFiles, Skip, Source, modified_ns
from lorewell.sources.locations import path_of
from lorewell.sources.repositories import RepositoryTops
from lorewell.store.checkouts import Addition, Checkout
from lorewell.store.files import Mirrored
from lorewell.write.merging import unrestricted
from lorewell.write.writer import Writer


def settle(context: Context) -> list[str]:
    """Settle every checkout that needs it, in one transaction, and return what is unclear."""
    warnings: list[str] = []
    if not viewing.need_settling(context, context.store.checkouts.all()):
        return warnings
    context = unrestricted(context)
    store = context.store
    with store.transaction():
        places = Places(context, warnings.append)
        unexamined = [each for each in places.all if viewing.need_settling(context, [each])]
        for checkout in unexamined:
            if viewing.is_here(context, checkout):
                _recall_addition(context, places, checkout)
                _put_in_repository(context, places, places.by_id(checkout.id))

        new_ids = places.new_ids | {each.id for each in unexamined}
        for checkout in reversed(places.all):
            _recognise(context, places, checkout.id, new_ids)
        for checkout in places.all:
            store.checkouts.change(checkout.id, settled=True)
            if checkout.id in places.moved_ids:
                _mark_vanished(context, checkout)
        for checkout in places.ours:
            note_absent(context, checkout, places.all)
    return warnings


def _recall_addition(context: Context, places: Places, checkout: Checkout) -> None:
    """Record that a checkout of format 1 was added whole, if it was. That format did not tell a folder from a glob.

    It was if no readable file in it is left out, other than those that are newer than all which were indexed.
    """
    is_from_format_1 = checkout.id == checkout.root
    rows = _rows_of(context, checkout)
    if not is_from_format_1 or all(row.mirror.named for row in rows):
        return
    indexed = {row.mirror.uri for row in rows}
    found = [entry for entry in Source(root=path_of(checkout.root)).walk() if isinstance(entry, Found)]
    newest = max((modified_ns(row.mirror.signature) for row in rows), default=0)
    for file in found:
        was_left_out = file.uri not in indexed and modified_ns(file.signature) <= newest
        if was_left_out and not isinstance(files.read(file, context.settings), Skip):
            return
    tags = {"project": [rows[0].project]} if rows[0].project else {}
    caller = replace(context.caller, project=None, run="")
    context.store.checkouts.change(checkout.id, additions=(Addition(selection="", tags=tags, caller=caller),))
    places.reload()


def _put_in_repository(context: Context, places: Places, checkout: Checkout) -> None:
    """Give a checkout's files to the working trees that they are in, or to another checkout of the same folder."""
    mover = CheckoutMover(context)
    tops = RepositoryTops()
    root = path_of(checkout.root)
    twins = [each for each in places.ours if each.root == checkout.root and each.id != checkout.id]
    top = root if viewing.siblings_of(checkout, places.all) else tops.of(root) or root
    if twins or top != root:
        target = twins[0] if twins else places.prepared(top)
        mover.absorb(checkout, target, checkout.root)
        places.reload()
        checkout = target
    checkout = places.prepared(path_of(checkout.root))
    if viewing.siblings_of(checkout, places.all):
        return

    folders = {path_of(row.mirror.uri).parent for row in _rows_of(context, checkout)}
    inner_tops = {tops.of(folder) or top for folder in folders} - {top}
    for inner_top in sorted(inner_tops, reverse=True):  # the innermost first
        if inner_top.is_relative_to(top):
            inner = places.prepared(inner_top)
            mover.take_files(checkout, inner)
            whole = tuple(each for each in checkout.additions if not each.selection)
            context.store.checkouts.change(inner.id, additions=whole or inner.additions)
    places.reload()


def _recognise(context: Context, places: Places, id: str, new_ids: set[str]) -> None:
    """Join a checkout on this machine to those that it is. Two that were both settled before stay as they are."""
    checkout = next((each for each in places.all if each.id == id), None)
    if checkout is None or not viewing.is_here(context, checkout):
        return
    rows = _rows_of(context, checkout)
    known = KnownFiles(root=path_of(checkout.root), paths=frozenset(path_of(row.mirror.uri) for row in rows))
    project = rows[0].project if rows else ""
    places.recognise(checkout, known, project, wanted=lambda other: id in new_ids or other.id in new_ids)


def _mark_vanished(context: Context, checkout: Checkout) -> None:
    """Mark the files that a checkout has from its old place, and that are not in its new one."""
    writer = Writer(context, bulk=True)
    with writer.transaction():
        for row in _rows_of(context, checkout):
            if not os.path.lexists(path_of(row.mirror.uri)):
                removals.mark_absent(context, writer, row)


def _rows_of(context: Context, checkout: Checkout) -> list[Mirrored]:
    return list(context.store.files.under(checkout.root, [checkout.id]))
