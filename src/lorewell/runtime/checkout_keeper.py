"""Before each call: choosing the checkouts that the caller sees, and bringing them up to date where that matters.

The checkout that the caller works in is always compared with the disk. Another on this machine is compared when one of
its cited files has changed, or when the call may cite it.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lorewell.checkouts import viewing
from lorewell.core.errors import LorewellError, some_of
from lorewell.registry import Context, Operation, naming
from lorewell.sources.changes import ChangeDetector, signature_at
from lorewell.sources.folders import KnownFiles
from lorewell.sources.locations import folder_uri, path_of, printable
from lorewell.store.checkouts import Checkout
from lorewell.store.view import NO_VIEW, View

if TYPE_CHECKING:
    from lorewell.checkouts.surveying import Difference

_LOCK_WAIT_SECONDS = 5.0
_MOST_PATHS_REMEMBERED = 20_000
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
    """By path, the signatures of the cited files that differed from their items then. They are not tried again."""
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
        changed_cited = _changed_cited_files(context, seen)

        has_written = False
        for id in sorted(wanted_ids | changed_cited.keys()):
            followed = self._followed[id]
            with followed.lock:
                changed = changed_cited.get(id, {})
                not_tried = [path for path in changed if changed[path] != followed.cited.get(path)]
                has_written |= _refresh_checkout(context, seen[id], view, followed, not_tried)
                followed.cited = changed
                warnings += followed.warnings
        if changed_cited:
            warnings += _unread_cited_warnings(context, seen)
        return has_written


def _changed_cited_files(context: Context, seen: Mapping[str, Checkout]) -> dict[str, dict[str, str]]:
    """Return, by checkout and path, the signatures of the cited files that are not as they were indexed."""
    changed: dict[str, dict[str, str]] = defaultdict(dict)
    for file in context.store.files.cited(seen) if seen else ():
        path = _path_as_text(file.uri)
        signature = signature_at(path)
        if signature != (file.signature if file.present else ""):
            changed[file.checkout][path] = signature
    return changed


def _unread_cited_warnings(context: Context, seen: Mapping[str, Checkout]) -> list[str]:
    """Warn if cited files that the caller may see still differ from their items after a refresh."""
    changed_uris = []
    for file in context.store.files.cited(seen):
        if file.present and signature_at(_path_as_text(file.uri)) != file.signature:
            changed_uris.append(file.uri)
    paths = [row.mirror.path for row in context.store.files.at_uris(changed_uris) if row.mirror.checkout in seen]
    if not paths:
        return []
    advice = "To see why, run `lorewell add` on it."
    return [f"Changes to {some_of(paths)} could not be read, so evidence there may be out of date. {advice}"]


def _refresh_checkout(
    context: Context, checkout: Checkout, view: View, followed: _Followed, changed_cited: Collection[str]
) -> bool:
    """Bring a checkout up to date, and say whether it had to be. `changed_cited` has paths that are known to differ."""
    siblings = viewing.siblings_of(checkout, view.checkouts)
    records = (checkout.root, checkout.additions, [(each.id, each.grown) for each in siblings])
    edited = followed.detector.edited_files(changed_cited) if followed.records == records else None
    if edited is not None and not {Path(path) for path in changed_cited} <= edited:
        edited = None  # the store has changed, and not the file
    if edited == set():
        return False

    from lorewell.checkouts.surveying import Difference, survey

    followed.records = None  # so that if this fails, the next call starts afresh
    if edited:
        differences = [Difference(KnownFiles(root=path_of(checkout.root), paths=frozenset(edited)), addition=None)]
    else:
        found = survey(context, checkout, [each for each in view.checkouts if each.id in view.here])
        differences = found.differences
        followed.detector.start_from(found.snapshot)
        followed.warnings = []
    if differences:
        followed.warnings += _take_in(context, differences)
    if siblings and not edited:
        from lorewell.checkouts.absences import note_absent

        note_absent(context, checkout, view.checkouts)
    followed.records = records
    return bool(differences)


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


def _unadded_worktree_notices(context: Context, view: View) -> list[str]:
    """Tell a caller who works in a worktree which has not been added that they see another checkout's files."""
    if view.folder is None or not any(checkout.marks for checkout in view.checkouts):
        return []
    if view.current and view.current.root == folder_uri(view.folder):
        return []
    worktree = naming.unadded_worktree(replace(context, view=view).store, view.folder)
    if worktree is None:
        return []
    top, seen = worktree
    return [
        f"This worktree has not been added, so files and evidence are as in {printable(path_of(seen.root))}. "
        f'To use its own, run `lorewell add "{printable(top)}"`.'
    ]


@lru_cache(_MOST_PATHS_REMEMBERED)
def _path_as_text(uri: str) -> str:
    """Return the path that a URI names. Working that out takes several times as long as looking at the file."""
    return str(path_of(uri))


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
