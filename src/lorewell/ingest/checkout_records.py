"""Bringing the records of checkouts up to date at the end of a run of indexing."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from lorewell.checkouts import viewing
from lorewell.checkouts.absences import note_absent
from lorewell.checkouts.known import KnownCheckouts
from lorewell.checkouts.moving import CheckoutMover
from lorewell.core.grants import Caller
from lorewell.ingest.sync_state import Filing, Outcomes
from lorewell.registry import Context
from lorewell.sources import repositories
from lorewell.sources.folders import Source
from lorewell.sources.locations import path_of
from lorewell.sources.repositories import FIRST_COMMIT, REMOTE, of_kind
from lorewell.store.checkouts import Addition, Checkout
from lorewell.text import times


def record_addition(
    context: Context, checkout: Checkout, source: Source, filing: Filing, walked: Collection[Path]
) -> None:
    """Record in a checkout that a source was added, so that a refresh takes in its new files.

    `walked` has the folders that were listed. An earlier addition that this one covers is dropped.
    """
    selection = _selection(source, checkout)
    if selection is None:
        return
    added = Addition(selection=selection, tags=dict(filing.tags), caller=replace(filing.context.caller, run=""))
    with context.store.transaction():
        for present in context.store.checkouts.all():
            if present.id == checkout.id:
                additions = _with_addition(present, added, () if source.pattern else walked)
                context.store.checkouts.change(checkout.id, additions=additions)


def renew_marks(known: KnownCheckouts, checkout: Checkout) -> None:
    """Ask git again about a repository that had no commit or no remote when it was last asked."""
    is_complete = of_kind(checkout.marks, FIRST_COMMIT) and of_kind(checkout.marks, REMOTE)
    if not checkout.marks or is_complete or checkout.id in known.new_ids:
        return
    marks = repositories.marks_of(path_of(checkout.root))
    if marks != checkout.marks:
        known.change(checkout.id, marks=marks)


def record_run(context: Context, known: KnownCheckouts, checkout_ids: Collection[str], outcomes: Outcomes) -> None:
    """Record that some checkouts were synced, and what that means for the others of their sources.

    Those that have been removed from this machine are forgotten, and the rest learn of the files that they lack.
    """
    store = context.store
    with store.transaction():
        now = times.now()
        for id, signatures in outcomes.passed_over.items():
            store.checkouts.pass_over(id, signatures)
        for id in checkout_ids:
            store.checkouts.change(id, synced=now)
            store.checkouts.stop_passing_over_indexed(id)
        for id in outcomes.grown:
            store.checkouts.change(id, grown=now)

    known.reload()
    sources = {each.source for each in known.all if each.id in checkout_ids and not known.is_alone(each)}
    for checkout in known.all:
        if checkout.source in sources and _was_removed(context, known, checkout):
            CheckoutMover(context).drop(checkout)
    known.reload()
    for checkout in known.all:
        if checkout.source in sources and (checkout.id in known.new_ids or outcomes.grown):
            note_absent(context, checkout, known.all)


def _was_removed(context: Context, known: KnownCheckouts, checkout: Checkout) -> bool:
    """Tell whether a checkout has gone for good, as against being on a drive that is not mounted.

    It has if the folder around it is still there, or if this run has found another of its source in a new place.
    """
    if not viewing.is_gone(context, checkout):
        return False
    has_source_moved = any(sibling.id in known.moved_ids for sibling in known.siblings_of(checkout))
    return has_source_moved or path_of(checkout.root).parent.is_dir()


def _selection(source: Source, checkout: Checkout) -> str | None:
    """Spell a folder or a glob as what follows a checkout's root. None for one file, which its row marks as named."""
    if source.file:
        return None
    pattern = quote("/".join(source.pattern))
    if source.uri.startswith(checkout.root):
        return source.uri.removeprefix(checkout.root) + pattern
    is_any_depth = source.pattern[:1] == ("**",) and len(source.pattern) <= 2
    return pattern if is_any_depth or not pattern else None  # the checkout lies inside the source


def _with_addition(checkout: Checkout, added: Addition, walked: Collection[Path]) -> tuple[Addition, ...]:
    """Return a checkout's additions with a new one, which never narrows what is refreshed."""
    kept = []
    for earlier in checkout.additions:
        if earlier.selection == added.selection:
            added = _repeated(earlier, added)
            continue
        is_covered = Source.parse(checkout.root + earlier.selection).root in walked
        may_as_much = earlier.caller.grants <= added.caller.grants and _sees_as_much(added.caller, earlier.caller)
        files_alike = not earlier.tags and earlier.caller.project in (None, added.caller.project)
        if not (is_covered and may_as_much and files_alike):
            kept.append(earlier)
    return (*kept, added)


def _repeated(earlier: Addition, added: Addition) -> Addition:
    """Return what stands for a folder or glob that was added twice. Without new tags, it keeps its earlier ones."""
    if not _sees_as_much(added.caller, earlier.caller):
        return earlier
    grants = added.caller.grants | earlier.caller.grants
    caller = replace(added.caller, grants=grants, project=earlier.caller.project or added.caller.project)
    return replace(added, tags=added.tags or earlier.tags, caller=caller)


def _sees_as_much(caller: Caller, other: Caller) -> bool:
    """Tell whether one caller sees every project that another does."""
    if caller.projects is None:
        return True
    return other.projects is not None and other.folded_projects <= caller.folded_projects
