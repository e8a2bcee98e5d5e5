"""Saving what a session's journal holds. Until that has worked the journal keeps it, and a later hook tries again."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lorewell.core import git
from lorewell.core.errors import InputError
from lorewell.core.types import storable
from lorewell.hooks.errands import Errand
from lorewell.hooks.session_files import SessionFiles, SessionOrigin
from lorewell.ingest.projects import project_or_folder
from lorewell.recall.reminders import fix_key
from lorewell.registry import Context, naming
from lorewell.runtime.worker import Worker
from lorewell.sessions import saving
from lorewell.sessions.fixes import FixFinder
from lorewell.sessions.records import AgentSession
from lorewell.sessions.workplaces import Workplace
from lorewell.sources.locations import path_as_text

_ENDED_AFTER_SECONDS = 12 * 3600
_FORGOTTEN_AFTER_SECONDS = 30 * 24 * 3600
_MOST_FINISHED_AT_ONCE = 3


def capture(context: Context, errand: Errand) -> None:
    """Save a new fix, or the turn that has ended. At a session's start, finish others that were left unfinished."""
    context = replace(context, operation="capture")
    stage = errand.moment.stage
    if stage == "start":
        _finish_idle_sessions(context, errand)
        return
    session = _session_in(errand.files, errand.origin, errand.place.top)
    _save(context, session, errand.files, errand.place.top, with_record=stage != "tool")
    if stage == "end":
        _finish(context, session, errand.files)
    Worker(replace(context, operation="")).drain(context.caller.run)


def _session_in(files: SessionFiles, origin: SessionOrigin, top: Path) -> AgentSession:
    branch = ""
    with suppress(InputError):
        branch = storable(git.text("branch", "--show-current", within=top))
    return AgentSession(client=origin.client, id=origin.session_id, branch=branch, events=files.events())


def _save(context: Context, session: AgentSession, files: SessionFiles, top: Path, *, with_record: bool) -> None:
    """Store a session's fixes. `with_record`, add to its record too, and drop from the journal what is done with."""
    if saving.is_dropped(context, session):
        files.forget_first(len(session.events))
        return
    finder = FixFinder(session.events)
    fixes = saving.unsaved_fixes(context, session, finder.fixes)
    if fixes:
        context = _seeing_edits(context, top)
    for fix in fixes:
        saving.save_fix(context, session, fix)
        id = saving.error_id(context, fix)
        files.claim([id, fix_key(id)])  # the agent knows what it has just done
    if with_record:
        saving.save_record(context, session)
        first_needed = session.events.index(finder.open[0].failure) if finder.open else len(session.events)
        files.forget_first(first_needed)


def _seeing_edits(context: Context, top: Path) -> Context:
    """Take in the session's edits, so that they can be cited. A new worktree is added as its repository was."""
    unadded = naming.unadded_worktree(context.store, top)
    if unadded:
        _, sibling = unadded
        for addition in sibling.additions:
            source = path_as_text(f"{top.as_uri()}/{addition.selection}")
            adder = replace(context, operation="", caller=replace(addition.caller, run=""))
            with suppress(InputError):
                adder.call("add", {"sources": [source], "tags": addition.tags})
    return replace(context, view=context.checkouts.prepare_view(context, context.registry["find"], {}))


def _finish(context: Context, session: AgentSession, files: SessionFiles) -> None:
    """End a session. Its decisions are proposed in a run of their own, which a worker does, and never a hook."""
    saving.queue_proposals(replace(context, caller=replace(context.caller, run="")).in_run(), session)
    files.finish()


def _finish_idle_sessions(context: Context, errand: Errand) -> None:
    """Save a few of this store's sessions whose client never said that they had ended, and remove very old folders."""
    finished = 0
    for files in SessionFiles.all():
        idle_seconds = files.idle_seconds()
        if files.folder == errand.files.folder or idle_seconds < _ENDED_AFTER_SECONDS:
            continue
        origin = files.origin()
        if origin and files.has_journal() and origin.store_choice == errand.origin.store_choice:
            if finished < _MOST_FINISHED_AT_ONCE:
                finished += 1
                _finish_idle(context, files, origin)
        elif idle_seconds > _FORGOTTEN_AFTER_SECONDS:
            shutil.rmtree(files.folder, ignore_errors=True)


def _finish_idle(context: Context, files: SessionFiles, origin: SessionOrigin) -> None:
    top = Path(origin.top)
    if not Workplace.at(top).capture:
        files.finish()
        return
    context = replace(context, caller=replace(context.caller, project=project_or_folder(context.store, top)))
    session = _session_in(files, origin, top)
    _save(context, session, files, top, with_record=True)
    _finish(context, session, files)
