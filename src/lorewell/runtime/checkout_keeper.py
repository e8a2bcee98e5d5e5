"""Before each call: bringing up to date the checkouts that it depends on, and choosing those that its caller sees.

The checkout that the caller works in is always compared with the disk. Another on this machine is compared when one of
its cited files has changed, or when the call may cite it.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import Any

from lorewell.checkouts import viewing
from lorewell.core.errors import LorewellError, some_of
from lorewell.core.spellings import Spellings
from lorewell.registry import Context, Operation, naming
from lorewell.runtime.checkout_follower import CheckoutFollower
from lorewell.sources.locations import folder_uri, path_as_text, path_of, printable
from lorewell.sources.signatures import signature_at
from lorewell.store.checkouts import Checkout
from lorewell.store.view import NO_VIEW, View

_LOCK_WAIT_SECONDS = 5.0


class _Citing(Enum):
    """How a call may cite files."""

    NOT_AT_ALL = auto()
    BY_BACKTICKS = auto()
    BY_EVIDENCE = auto()


class CheckoutKeeper:
    """Keeps the checkouts of one store current, for all the callers of a process."""

    def __init__(self) -> None:
        self._followers: dict[str, CheckoutFollower] = defaultdict(CheckoutFollower)

    def prepare_view(self, context: Context, operation: Operation[..., Any], arguments: Mapping[str, object]) -> View:
        """Refresh what a call depends on, and return its caller's view. What could not be done is a warning in it."""
        is_dry_run = context.dry_run or bool(arguments.get("dry_run"))
        return self._prepared_view(context, _citing_in(operation, arguments), is_dry_run=is_dry_run)

    def view_for_reading(self, context: Context) -> View:
        """Do the same for work that is no call, and cites nothing outside the caller's own checkout."""
        return self._prepared_view(context, _Citing.NOT_AT_ALL, is_dry_run=False)

    def _prepared_view(self, context: Context, citing: _Citing, *, is_dry_run: bool) -> View:
        view = _present_view(context)
        if not view.checkouts:
            return view
        warnings = _unadded_worktree_notices(context, view)
        if is_dry_run:
            return replace(view, warnings=tuple(warnings))

        upkeep = replace(context, caller=replace(context.caller, run=""), operation="refresh", view=NO_VIEW).in_run()
        try:
            with context.db.waiting_at_most(_LOCK_WAIT_SECONDS):
                view = _settled(upkeep, view)
                if context.settings.refresh != "none":
                    view = self._refreshed(upkeep, view, citing)
            warnings += view.warnings
        except LorewellError as error:
            cause = f" {error}" if _may_hear_of_folders(context) else ""
            warnings.append(f"Changes to files were not taken in, so this may be out of date.{cause}")
            view = _present_view(context)
        return replace(view, warnings=tuple(warnings))

    def close(self) -> None:
        """Stop following every checkout."""
        for follower in list(self._followers.values()):
            follower.close()

    def _refreshed(self, context: Context, view: View, citing: _Citing) -> View:
        """Refresh the checkouts that a call depends on, and return the view as it is then."""
        seen = viewing.seen_here(view)
        changed_cited = _changed_cited_files(context, seen)
        wanted_ids = set(changed_cited)
        if view.current:
            wanted_ids.add(view.current.id)
        if citing is _Citing.BY_EVIDENCE:
            wanted_ids |= seen.keys()
        elif citing is _Citing.BY_BACKTICKS:
            wanted_ids |= context.store.files.holding_code(seen.keys() - wanted_ids)

        warnings = list(view.warnings)
        has_changed = False
        for id in sorted(wanted_ids):
            follower = self._followers[id]
            has_changed |= follower.bring_up_to_date(context, seen[id], view, changed_cited.get(id, {}))
            if _may_hear_of_folders(context):
                warnings += follower.warnings + follower.history_warnings
        if changed_cited:
            warnings += _unread_cited_warnings(context, seen)
        return replace(_present_view(context) if has_changed else view, warnings=tuple(warnings))


def _present_view(context: Context) -> View:
    """Return a caller's view of the checkouts as the store has them."""
    checkouts = context.store.checkouts.all() if context.db.exists() else []
    remote = context.over_http and context.caller.roots == ()
    return viewing.view_from(context, checkouts, _working_directory(context), remote=remote)


def _settled(context: Context, view: View) -> View:
    """Settle any checkouts that come from an earlier format or another store, and return the view as it is then."""
    if not viewing.need_settling(context, view.checkouts) or context.db.is_read_only():
        return view
    from lorewell.ingest.settling import settle

    doubts = settle(context)
    return replace(_present_view(context), warnings=tuple(doubts) if _may_hear_of_folders(context) else ())


def _may_hear_of_folders(context: Context) -> bool:
    """Tell whether a caller may be shown the paths of any project's folders on this machine."""
    return context.caller.projects is None and context.caller.roots != ()


def _changed_cited_files(context: Context, seen: Mapping[str, Checkout]) -> dict[str, dict[str, str]]:
    """Return, by checkout and path, the signatures of the cited files that are not as they were indexed."""
    changed: dict[str, dict[str, str]] = defaultdict(dict)
    for file in context.store.files.cited(seen) if seen else ():
        path = path_as_text(file.uri)
        signature = signature_at(path)
        if signature != (file.signature if file.present else ""):
            changed[file.checkout][path] = signature
    return changed


def _unread_cited_warnings(context: Context, seen: Mapping[str, Checkout]) -> list[str]:
    """Warn if cited files that the caller may see still differ from their items after a refresh."""
    changed_uris = []
    for file in context.store.files.cited(seen):
        if file.present and signature_at(path_as_text(file.uri)) != file.signature:
            changed_uris.append(file.uri)
    paths = [row.mirror.path for row in context.store.files.at_uris(changed_uris) if row.mirror.checkout in seen]
    if not paths:
        return []
    advice = "To see why, run `lorewell add` on it."
    return [f"Changes to {some_of(paths)} could not be read, so evidence there may be out of date. {advice}"]


def _unadded_worktree_notices(context: Context, view: View) -> list[str]:
    """Tell a caller in a worktree or a clone which has not been added that they see another checkout's files."""
    if view.folder is None or not any(checkout.marks for checkout in view.checkouts):
        return []
    if view.current and view.current.root == folder_uri(view.folder):
        return []
    worktree = naming.unadded_worktree(replace(context, view=view).store, view.folder)
    if worktree is None:
        return []
    top, seen = worktree
    return [
        f"This checkout has not been added, so files and evidence are as in {printable(path_of(seen.root))}. "
        f'To use its own, run `lorewell add "{printable(top)}"`.'
    ]


def _citing_in(operation: Operation[..., Any], arguments: Mapping[str, object]) -> _Citing:
    """Say how a call may cite files."""
    if "evidence" not in operation.parameters:
        return _Citing.NOT_AT_ALL
    wrapped = arguments.get("params")
    if isinstance(wrapped, Mapping):
        arguments = {**wrapped, **arguments}
    if arguments.get("evidence"):
        return _Citing.BY_EVIDENCE
    if any(isinstance(value, str) and "`" in value for value in arguments.values()):
        return _Citing.BY_BACKTICKS
    return _Citing.NOT_AT_ALL


def _working_directory(context: Context) -> Path | None:
    """Return the folder that the caller works in. A caller over HTTP does not share the server's."""
    if context.over_http:
        return None
    try:
        return Spellings().on_disk(Path.cwd())  # Windows keeps it as it was typed
    except OSError:  # it has been deleted
        return None
