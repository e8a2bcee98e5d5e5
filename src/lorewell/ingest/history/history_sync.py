"""Bringing a checkout's commits into line with its history.

The newest commits are listed, and those that were not listed last time are read and saved. All are gone through again
when something else than the head has changed, or when a file has been renamed.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import NamedTuple

from lorewell.checkouts import history_marks, viewing
from lorewell.core.errors import InputError
from lorewell.ingest.history.added_paths import AddedPaths
from lorewell.ingest.history.commit_items import Footprint, footprint_of
from lorewell.ingest.history.commit_saving import CommitSaver
from lorewell.registry import Context
from lorewell.sources.history import log
from lorewell.sources.history.log import ChangedPath, Commit, CommitLog
from lorewell.sources.history.renames import latest_paths, places_moved_from
from lorewell.sources.locations import path_of, printable
from lorewell.store.checkouts import Checkout, HistoryMark

_COMMITS_PER_TRANSACTION = 250
_MOST_FORMER_PLACES = 200


@dataclass(kw_only=True)
class HistoryReport:
    """What became of a checkout's history."""

    taken_in: int = 0
    is_cut: bool = False
    """Whether it has older commits than were taken in."""
    warnings: list[str] = field(default_factory=list)


class _Reading(NamedTuple):
    """The commits that a checkout is to have, and by hash, the footprints of those that were read."""

    listing: CommitLog
    footprints: dict[str, Footprint | None]


def sync_history(
    context: Context, checkout: Checkout, most: int, *, thorough: bool = False, force: bool = False
) -> HistoryReport:
    """Take in up to `most` of a checkout's newest commits, and let go of the others. A failure of git is a warning.

    With `thorough`, the commits that the store has are linked again. With `force`, deleted ones come back too.
    """
    context = context.unrestricted()
    mark = history_marks.present_mark(checkout, most)
    is_as_before = mark.terms == checkout.history.terms and not thorough and not force
    is_at_same_head = bool(checkout.history.head) and mark.signature == checkout.history.signature
    if is_as_before and is_at_same_head and not context.store.commits.any_of_forgotten_checkouts():
        return HistoryReport()

    _record(context, checkout, HistoryMark(most=most))  # so that a refresh finishes this if it is interrupted
    sync = _HistorySync(context, checkout, most, force=force)
    try:
        head = sync.run(afresh=not (is_as_before and checkout.history.head))
    except InputError as error:
        head = ""
        sync.report.warnings.append(f"The history of {printable(path_of(checkout.root))} was not taken in. {error}")
    _record(context, checkout, replace(mark, head=head, former_places=sync.former_places))
    return sync.report


def follow_removals(context: Context, ids: Sequence[str]) -> None:
    """Let go of the commits that came only with some files, whose items an undo has removed."""
    for checkout in context.store.checkouts.all():
        has_lost_files = any(id.startswith(checkout.root) for id in ids)
        if has_lost_files and checkout.history.most and viewing.is_here(context, checkout):
            sync_history(context, checkout, checkout.history.most, thorough=True)


def _record(context: Context, checkout: Checkout, mark: HistoryMark) -> None:
    with context.store.transaction():
        context.store.checkouts.change(checkout.id, history=mark)


class _HistorySync:
    """The state of one such run."""

    def __init__(self, context: Context, checkout: Checkout, most: int, *, force: bool) -> None:
        self._context = context
        self._store = context.store
        self._top = path_of(checkout.root)
        self._most = most
        self._added = AddedPaths(context, checkout)
        self._checkout = checkout
        self.former_places = checkout.history.former_places
        self.report = HistoryReport()

        siblings = viewing.siblings_of(checkout, self._store.checkouts.all())
        elder_ids = {each.id for each in siblings if each.created < checkout.created}
        self._keys: dict[str, int] = {}  # by hash, the source's items
        self._own: dict[int, str] = {}  # by key, the hashes that this checkout has
        self._of_elders: set[str] = set()  # as with files, the oldest checkout that has a commit gives it its text
        for row in self._store.commits.held_by([checkout.id, *(each.id for each in siblings)]):
            self._keys.setdefault(row.hash, row.key)
            if row.present and row.checkout == checkout.id:
                self._own[row.key] = row.hash
            elif row.present and row.checkout in elder_ids:
                self._of_elders.add(row.hash)
        self._saver = CommitSaver(context, checkout, self._keys, force=force)

    def run(self, *, afresh: bool) -> str:
        """Save the commits that have come since the last run, or all of them, and return the present head."""
        is_wanted = self._most > 0 and self._added.project is not None
        head = log.head_of(self._top) if is_wanted else ""
        reading = None if afresh else self._read_new(head)
        listing, footprints = reading or self._read_all(head)
        listed = {commit.hash for commit in listing.commits}

        unwanted = {hash for hash, footprint in footprints.items() if footprint is None}
        self._save(listing.commits, {hash: footprint for hash, footprint in footprints.items() if footprint})

        unlisted = {key for key, hash in self._own.items() if hash not in listed}
        for key in self._store.commits.in_use(unlisted):
            if listing.is_cut and log.is_ancestor(self._top, self._own[key], head):  # it has only grown old
                unlisted.remove(key)
        others = {key for key, hash in self._own.items() if hash in unwanted or self._keys[hash] != key}
        self._saver.release(unlisted | others, most_missing=self._most if is_wanted else 0)

        self.report.taken_in = self._saver.taken_in
        self.report.is_cut = listing.is_cut
        return head

    def _read_new(self, head: str) -> _Reading | None:
        """Read the commits that were not listed at the last run. None if that will not do, as one renames a file."""
        listing = self._log_up_to(head)
        try:
            earlier = {commit.hash for commit in self._log_up_to(self._checkout.history.head).commits}
        except InputError:  # git has thrown that commit away
            return None
        new = {commit.hash: place for place, commit in enumerate(listing.commits) if commit.hash not in earlier}
        # A commit from a branch that has been merged may be older than a rename that was taken in before.
        recent = listing.commits[: max(new.values(), default=-1) + 1]
        changes = log.read_changes(self._top, recent)
        if any(change.former for hash in new for change in changes[hash]):
            return None
        latest = latest_paths(recent, changes)
        return _Reading(listing, self._footprints({hash: latest[hash] for hash in new}))

    def _read_all(self, head: str) -> _Reading:
        """Read all the commits. If files have moved into the added folders, list those of their former places too."""
        self.former_places = []
        changes: dict[str, list[ChangedPath]] = {}
        while True:
            listing = self._log_up_to(head)
            changes |= log.read_changes(self._top, [commit for commit in listing.commits if commit.hash not in changes])
            places = places_moved_from([*self._added.folders, *self.former_places], chain(*changes.values()))
            if not places or len(self.former_places) + len(places) > _MOST_FORMER_PLACES:
                return _Reading(listing, self._footprints(latest_paths(listing.commits, changes)))
            self.former_places += places

    def _log_up_to(self, head: str) -> CommitLog:
        if not head:
            return CommitLog(commits=[], is_cut=False)
        return log.read_log(self._top, head, [*self._added.folders, *self.former_places], self._most)

    def _footprints(self, latest: dict[str, dict[str, str]]) -> dict[str, Footprint | None]:
        """Return, by hash, the footprints of some commits, given what their files are called now."""
        self._added.look_up({path for paths in latest.values() for path in paths.values()})
        return {hash: footprint_of(paths, self._added) for hash, paths in latest.items()}

    def _save(self, commits: Sequence[Commit], footprints: dict[str, Footprint]) -> None:
        """Save those of some commits that have a footprint, the oldest first."""
        shared = {self._keys[hash]: hash for hash in footprints.keys() & self._of_elders}
        if shared:
            with self._store.transaction():
                still_there = self._store.commits.claimed(shared)
                self._store.commits.hold(self._checkout.id, {key: shared[key] for key in still_there})

        own = [
            commit for commit in reversed(commits) if commit.hash in footprints and commit.hash not in self._of_elders
        ]
        for start in range(0, len(own), _COMMITS_PER_TRANSACTION):
            self._context.progress("Reading commits", start, len(own))
            self._saver.save_batch(own[start : start + _COMMITS_PER_TRANSACTION], footprints)
        if own:
            self._context.progress("Reading commits", len(own), len(own))
