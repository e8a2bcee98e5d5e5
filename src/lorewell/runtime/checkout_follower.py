"""Keeping one checkout's items in step with its files, from one call to the next of a process."""

import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lorewell.checkouts import history_marks, viewing
from lorewell.registry import Context
from lorewell.sources.changes import ChangeDetector
from lorewell.sources.folders import KnownFiles
from lorewell.sources.locations import path_of
from lorewell.store.checkouts import Addition, Checkout
from lorewell.store.view import View

if TYPE_CHECKING:
    from lorewell.checkouts.surveying import Difference

_FEW_FILES = 25
"""After a refresh of up to this many files, their embedding and their links are done before the call goes on."""
_FEW_COMMITS = 100


class _SurveyBasis(NamedTuple):
    """What the store said of a checkout when it was surveyed. If that changes, it must be surveyed again."""

    root: str
    additions: tuple[Addition, ...]
    siblings_grown: dict[str, str]


class CheckoutFollower:
    """What a process remembers of one checkout, so that a call with nothing changed costs next to nothing.

    The modules that survey and index are imported only when they are needed, so that a search starts fast.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._detector = ChangeDetector()
        self._basis: _SurveyBasis | None = None
        self._tried: Mapping[str, str] = {}  # the cited files that differed at the last call
        self.warnings: list[str] = []
        """The removals that were held back at the last survey."""
        self.history_warnings: list[str] = []
        """Why the last call could not take in new commits."""

    def bring_up_to_date(self, context: Context, checkout: Checkout, view: View, cited: Mapping[str, str]) -> bool:
        """Take in the checkout's changes, and say whether there were any.

        `cited` has, by path, the signatures of the cited files that are known to differ from their items.
        """
        siblings = viewing.siblings_of(checkout, view.checkouts)
        basis = _SurveyBasis(checkout.root, checkout.additions, {each.id: each.grown for each in siblings})
        with self._lock:
            untried = {path for path in cited if cited[path] != self._tried.get(path)}
            changes = self._detector.changes(untried)
            # A cited file that differs although it was not edited shows that the store has changed.
            needs_survey = changes.is_unbounded or basis != self._basis or not untried <= changes.edited

            self._basis = None  # so that if what follows fails, the next call starts afresh
            if needs_survey:
                has_changed = self._refresh_all(context, checkout, view)
            else:
                has_changed = self._refresh_edited(context, checkout, changes.edited)
            self._basis = basis
            self._tried = cited
            self.history_warnings = []
            if context.settings.history and history_marks.is_outdated(checkout):
                self.history_warnings = _take_in_history(context, checkout)
                has_changed = True
        return has_changed

    def close(self) -> None:
        """Stop listening for changes."""
        self._detector.close()

    def _refresh_edited(self, context: Context, checkout: Checkout, edited: set[str]) -> bool:
        """Index some files that have an item already, if there are any."""
        if not edited:
            return False
        from lorewell.checkouts.surveying import Difference

        files = KnownFiles(root=path_of(checkout.root), paths=frozenset(map(Path, edited)))
        _take_in(context, [Difference(files, addition=None)])
        return True

    def _refresh_all(self, context: Context, checkout: Checkout, view: View) -> bool:
        """Survey the whole checkout, and index whatever differs."""
        from lorewell.checkouts.surveying import survey

        found = survey(context, checkout, [each for each in view.checkouts if each.id in view.here])
        self._detector.start_from(found.snapshot)
        self.warnings = _take_in(context, found.differences) if found.differences else []
        if viewing.siblings_of(checkout, view.checkouts):
            from lorewell.checkouts.absences import note_absent

            note_absent(context, checkout, context.store.checkouts.all())
        return bool(found.differences)


def _take_in(context: Context, differences: Sequence["Difference"]) -> list[str]:
    """Index some files, and return a warning for each removal that was held back.

    If they are few, their jobs are done too, so that the call finds the new text by its meaning.
    """
    from lorewell.ingest.refreshing import refresh
    from lorewell.runtime.worker import Worker

    report = refresh(context, differences)
    if report.added + report.updated <= _FEW_FILES:
        Worker(context).drain(context.caller.run)
    skipped = [f"{skip.source}: {skip.reason}" for skip in report.skipped]
    return [warning for warning in report.warnings if warning in skipped]


def _take_in_history(context: Context, checkout: Checkout) -> list[str]:
    """Take in a checkout's new commits, and return a warning if git failed. If they are few, they are embedded too."""
    from lorewell.ingest.history.history_sync import sync_history
    from lorewell.runtime.worker import Worker

    report = sync_history(context, checkout, checkout.history.most)
    if 0 < report.taken_in <= _FEW_COMMITS:
        Worker(context).drain(context.caller.run)
    return report.warnings
