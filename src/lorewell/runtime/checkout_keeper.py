"""Before each call: choosing the checkouts that the caller sees, and bringing them up to date where that matters.

The checkout that the caller works in is always compared with the disk. Another on this machine is compared when one of
its cited files has changed, or when the call may cite it.
"""

import threading
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lorewell.checkouts import viewing
from lorewell.core.errors import LorewellError
from lorewell.registry import Context, Operation, naming
from lorewell.sources.changes import ChangeDetector, signature_at
from lorewell.sources.locations import path_of, printable
from lorewell.store.checkouts import Checkout
from lorewell.store.view import NO_VIEW, View

_LOCK_WAIT_SECONDS = 5.0
_FEW_FILES = 25
"""After a refresh of up to this many files, their embedding and their links are done before the call goes on."""


@dataclass
class _Followed:
    """What a process remembers of one checkout between calls."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    detector: ChangeDetector = field(default_factory=ChangeDetector)
    records: object = None
    """What the store said of the checkout and its source when it was last surveyed."""
    cited: dict[str, str] = field(default_factory=dict)
    """By path, the signatures that cited files had at that time, where the store has others."""
    warnings: list[str] = field(default_factory=list)


class CheckoutKeeper:
    """Keeps the checkouts of one store current, for all the callers of a process."""

    def __init__(self) -> None:
        self._followed: dict[str, _Followed] = defaultdict(_Followed)

    def view_for(self, context: Context, operation: Operation[..., Any], arguments: Mapping[str, object]) -> View:
        """Refresh what a call depends on, and return its caller's view. What could not be done is a warning in it."""
        folder = _working_directory(context)
        remote = context.over_http and context.caller.roots == ()
        checkouts = context.store.checkouts.all() if context.db.exists() else []
        if not checkouts:
            return View(folder=folder, remote=remote)

        warnings: list[str] = []
        upkeep = replace(context, caller=replace(context.caller, run=""), operation="refresh", view=NO_VIEW).in_run()
        try:
            with context.db.waiting_at_most(_LOCK_WAIT_SECONDS):
                if viewing.need_settling(context, checkouts) and not context.db.is_read_only():
                    from lorewell.ingest.settling import settle

                    warnings += settle(upkeep)
                    checkouts = context.store.checkouts.all()
                view = viewing.view_from(context, checkouts, folder, remote=remote)
                warnings += _unadded_worktree_notices(context, view)
                if context.settings.refresh == "none" or arguments.get("dry_run"):
                    return replace(view, warnings=tuple(warnings))
                if not self._refresh(upkeep, view, _citing_in(operation, arguments), warnings):
                    return replace(view, warnings=tuple(warnings))
        except LorewellError as error:
            warnings.append(f"Changes to files were not taken in, so this may be out of date. {error}")
        view = viewing.view_from(context, context.store.checkouts.all(), folder, remote=remote)
        return replace(view, warnings=tuple(warnings))

    def close(self) -> None:
        """Stop following every checkout."""
        for followed in list(self._followed.values()):
            followed.detector.close()

    def _refresh(self, context: Context, view: View, citing: str, warnings: list[str]) -> bool:
        """Refresh the checkouts that a call depends on, and say whether anything was written."""
        seen = viewing.seen_here(view)
        wanted_ids = {view.current.id} if view.current else set()
        if citing == "evidence":
            wanted_ids |= seen.keys()
        elif citing == "backticks":
            wanted_ids |= context.store.files.holding_code(seen.keys() - wanted_ids)
        changed_cited = self._changed_cited_files(context, seen)

        has_written = False
        for id in sorted(wanted_ids | changed_cited.keys()):
            followed = self._followed[id]
            with followed.lock:
                if id in changed_cited:
                    followed.detector.start_from(None)
                has_written |= _refresh_checkout(context, seen[id], view, followed)
                followed.cited |= changed_cited.get(id, {})
                warnings += followed.warnings
        return has_written

    def _changed_cited_files(self, context: Context, seen: Mapping[str, Checkout]) -> dict[str, dict[str, str]]:
        """Return, by checkout and path, the signatures of the cited files that have changed since they were met."""
        changed: dict[str, dict[str, str]] = defaultdict(dict)
        for mirror in context.store.files.cited(seen) if seen else ():
            path = str(path_of(mirror.uri))
            signature = signature_at(path)
            indexed_signature = mirror.signature if mirror.present else ""
            if signature not in (indexed_signature, self._followed[mirror.checkout].cited.get(path)):
                changed[mirror.checkout][path] = signature
        return changed


def _refresh_checkout(context: Context, checkout: Checkout, view: View, followed: _Followed) -> bool:
    """Bring a checkout up to date unless nothing has changed since the last time, and say whether it had to be."""
    siblings = viewing.siblings_of(checkout, view.checkouts)
    records = (checkout.root, checkout.additions, [(each.id, each.grown) for each in siblings])
    if followed.records == records and not followed.detector.has_changed():
        return False

    from lorewell.checkouts.surveying import survey

    found = survey(context, checkout, [each for each in view.checkouts if each.id in view.here])
    followed.warnings = []
    followed.cited = {}
    if not found.is_current:
        from lorewell.ingest.refreshing import refresh

        report = refresh(context, found)
        followed.warnings = [warning for warning in report.warnings if "held back" in warning]
        if report.added + report.updated <= _FEW_FILES:
            _finish_jobs(context)
    elif siblings:
        from lorewell.checkouts.absences import note_absent

        note_absent(context, checkout, view.checkouts)
    followed.detector.start_from(found.snapshot)
    followed.records = records
    return not found.is_current


def _unadded_worktree_notices(context: Context, view: View) -> list[str]:
    """Tell a caller who works in a worktree which has not been added that they see another checkout's files."""
    if view.folder is None or not any(checkout.marks for checkout in view.checkouts):
        return []
    worktree = naming.unadded_worktree(replace(context, view=view).store, view.folder)
    if worktree is None:
        return []
    top, seen = worktree
    return [
        f"This worktree has not been added, so files and evidence are as in {printable(path_of(seen.root))}. "
        f'To use its own, run `lorewell add "{printable(top)}"`.'
    ]


def _finish_jobs(context: Context) -> None:
    """Do the jobs that a refresh has queued, so that the call finds the new text by its meaning too."""
    from lorewell.runtime.worker import Worker

    Worker(context).drain(context.caller.run)


def _citing_in(operation: Operation[..., Any], arguments: Mapping[str, object]) -> str:
    """Say how a call may cite files: by its `evidence`, by `backticks` in its text, or with "", not at all."""
    if "evidence" not in operation.parameters:
        return ""
    wrapped = arguments.get("params")
    if isinstance(wrapped, Mapping):
        arguments = {**wrapped, **arguments}
    if arguments.get("evidence"):
        return "evidence"
    return "backticks" if any(isinstance(value, str) and "`" in value for value in arguments.values()) else ""


def _working_directory(context: Context) -> Path | None:
    """Return the folder that the caller works in. A caller over HTTP does not share the server's."""
    if context.over_http:
        return None
    try:
        return Path.cwd()
    except OSError:  # it has been deleted
        return None
