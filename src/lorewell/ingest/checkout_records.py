"""Bringing the records of checkouts up to date at the end of a run of indexing."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from lorewell.checkouts import viewing
from lorewell.checkouts.absences import note_absent
from lorewell.checkouts.moving import CheckoutMover
from lorewell.ingest.file_saving import Filing, Outcomes
from lorewell.registry import Context
from lorewell.sources import repositories
from lorewell.sources.folders import Source
from lorewell.sources.locations import path_of
from lorewell.sources.repositories import FIRST_COMMIT, REMOTE, of_kind
from lorewell.store.checkouts import Addition, Checkout
from lorewell.text import times


def record_addition(
    context: Context, source: Source, filing: Filing, checkout_ids: Collection[str], walked: Collection[Path]
) -> None:
    """Record in some checkouts that a source was added, so that a refresh takes in its new files.

    `walked` has the folders that were listed. An earlier addition that this one covers is dropped.
    """
    marks = {each.id: _present_marks(each) for each in context.store.checkouts.all() if each.id in checkout_ids}
    with context.store.transaction():
        for checkout in context.store.checkouts.all():
            if checkout.id not in marks:
                continue
            selection = _selection(source, checkout)
            additions = checkout.additions
            if selection is not None:
                added = Addition(
                    selection=selection, tags=dict(filing.tags), caller=replace(filing.context.caller, run="")
                )
                additions = _with_addition(checkout, added, () if source.pattern else walked)
            context.store.checkouts.change(checkout.id, additions=additions, marks=marks[checkout.id])


def record_run(context: Context, checkout_ids: Collection[str], new_ids: Collection[str], outcomes: Outcomes) -> None:
    """Record that some checkouts were synced, of which some are new, and what that means for their sources' others.

    Those that have gone from this machine are forgotten, and the rest learn of the files that they lack.
    """
    store = context.store
    with store.transaction():
        now = times.now()
        for id in checkout_ids:
            store.checkouts.change(id, synced=now)
        for id in outcomes.grown:
            store.checkouts.change(id, grown=now)
        for id, signatures in outcomes.passed_over.items():
            store.checkouts.pass_over(id, signatures)
        for id in checkout_ids:
            store.checkouts.stop_passing_over_indexed(id)

    sources = {checkout.source for checkout in store.checkouts.all() if checkout.id in checkout_ids}
    for checkout in store.checkouts.all():
        if checkout.source in sources and viewing.is_gone(context, checkout):
            CheckoutMover(context).drop(checkout)
    checkouts = store.checkouts.all()
    for checkout in checkouts:
        if checkout.source in sources and (checkout.id in new_ids or outcomes.grown):
            note_absent(context, checkout, checkouts)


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
    """Return a checkout's additions with a new one. Added again without tags, a folder keeps those that it had."""
    kept = []
    for earlier in checkout.additions:
        if earlier.selection == added.selection:
            caller = replace(added.caller, project=added.caller.project or earlier.caller.project)
            added = replace(added, tags=added.tags or earlier.tags, caller=caller)
            continue
        is_covered = Source.parse(checkout.root + earlier.selection).root in walked
        asks_for_more = earlier.tags or not earlier.caller.grants <= added.caller.grants
        if asks_for_more or not is_covered:
            kept.append(earlier)
    return (*kept, added)


def _present_marks(checkout: Checkout) -> tuple[str, ...]:
    """Return a checkout's marks. Git is asked again only if it had no commit or no remote."""
    is_complete = of_kind(checkout.marks, FIRST_COMMIT) and of_kind(checkout.marks, REMOTE)
    if not checkout.marks or is_complete:
        return checkout.marks
    return repositories.marks_of(path_of(checkout.root))
