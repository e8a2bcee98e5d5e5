"""Pairing an import's files that have gone from their folder with the store's files that they were renamed to."""

import os
from collections.abc import Collection
from contextlib import suppress

from lorewell.checkouts import renames, viewing
from lorewell.core.types import Header, Item, State
from lorewell.ingest.report import IngestReport
from lorewell.ingest.settling import settle
from lorewell.registry import Context
from lorewell.sources.folders import Found
from lorewell.sources.locations import path_of
from lorewell.store import Store
from lorewell.store.checkouts import Checkout
from lorewell.store.files import Mirrored
from lorewell.write.copies import FileCopies, are_two_files, united
from lorewell.write.export_merging import MergeReport
from lorewell.write.merging import merge_items
from lorewell.write.writer import Writer


def follow_renames(context: Context, merged: MergeReport, report: IngestReport) -> None:
    """Merge each added file that was renamed since the export into its item here, and warn of those that are just gone.

    It needs the import's transaction, and corrects the counts in `report`.
    """
    context = context.unrestricted()
    store = context.store
    added = {}
    for key, item in store.items.by_key(merged.added_keys).items():
        if item.mirror and item.mirror.checkout and item.state is State.LIVE:
            added[key] = item

    gone_keys = set(merged.missing_keys)
    if added:
        report.warnings += settle(context)  # which puts the added files in the store's own sources
        exported_keys = {*merged.added_keys, *merged.kept_keys, *_heirs_of(store, added)}
        checkouts = store.checkouts.all()
        for checkout in checkouts:
            if not viewing.is_here(context, checkout):
                continue
            vanished = _vanished_from(store, checkout, checkouts, added.keys())
            paired = _pair(context, checkout, vanished, exported_keys)
            exported_keys.update(paired)
            report.added -= len(paired)
            report.updated += len(paired)
            gone_keys.update(row.key for row in vanished if not _is_on_disk(context, row, checkouts))

    gone = store.items.iter_by_key(sorted(gone_keys))
    paths = [item.path or item.id for item in gone if _has_additions(store, item)]
    if paths:
        report.warnings.append(
            "These files are gone, and no indexed file is like them, so what people added to them is on missing items: "
            f"{', '.join(sorted(paths))}. Read it with `lorewell get`."
        )


def _heirs_of(store: Store, added: dict[int, Header]) -> set[int]:
    """Return the keys of our items into which added ones have been merged, as they have the same path."""
    merged_keys = added.keys() - store.items.by_key(added.keys()).keys()
    ids = {store.former_ids.holder([added[key].id]) for key in merged_keys}
    return {item.key for item in store.items.headers([id for id in ids if id]).values()}


def _vanished_from(
    store: Store, checkout: Checkout, checkouts: list[Checkout], keys: Collection[int]
) -> list[Mirrored]:
    """List the main rows of those of some items that are of a checkout's source, and whose file it lacks."""
    vanished = []
    for each in (checkout, *viewing.siblings_of(checkout, checkouts)):
        for row in store.files.of_items(keys, each.id):
            if row.main and not os.path.lexists(path_of(checkout.uri_of(row.mirror))):
                vanished.append(row)
    return vanished


def _is_on_disk(context: Context, row: Mirrored, checkouts: list[Checkout]) -> bool:
    """Say whether a row's own checkout is on this machine, and still has its file."""
    own = next(each for each in checkouts if each.id == row.mirror.checkout)
    return viewing.is_here(context, own) and os.path.lexists(path_of(row.mirror.uri))


def _pair(context: Context, checkout: Checkout, vanished: list[Mirrored], exported_keys: set[int]) -> list[int]:
    """Merge vanished files into those of a checkout that the export lacks, and return the keys of the latter."""
    if not vanished:
        return []
    keys_by_uri = {}
    arrived = []
    for row in context.store.files.under(checkout.root, [checkout.id]):
        if row.key not in exported_keys:
            with suppress(OSError):
                file = Found.at(path_of(row.mirror.uri))
                arrived.append(file)
                keys_by_uri[file.uri] = row.key

    paired = []
    writer = Writer(context, bulk=True)
    file_copies = FileCopies(context, writer)
    with writer.transaction():
        for uri, old_key in renames.match(context, checkout, arrived, vanished).items():
            ours = context.store.items.with_key(keys_by_uri[uri])
            old = context.store.items.with_key(old_key)
            if ours is None or old is None:
                continue
            our_copies = file_copies.of(ours)
            old_copies = file_copies.of(old)
            old_copies.pop(checkout.id, None)
            if not are_two_files(our_copies, old_copies):
                merge_items(context, writer, ours.key, old.key, united(our_copies, old_copies))
                paired.append(ours.key)
    return paired


def _has_additions(store: Store, item: Item) -> bool:
    """Say whether people gave a file's item notes, a summary, tags, a pin, edges or evidence."""
    if item.notes or item.summary_method == "given" or store.citations.of(item):
        return True
    return any(not tag.derived for tag in item.tags)
