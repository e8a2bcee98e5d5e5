"""Saving what a session's journal holds. Until that has worked the journal keeps it, and a later hook tries again."""

import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from lorewell.core import git
from lorewell.core.errors import InputError, NotFoundError, SettingsError
from lorewell.core.spellings import real_path
from lorewell.core.types import storable
from lorewell.hooks.requests import HookRequest
from lorewell.hooks.session_files import SessionFiles, SessionOrigin
from lorewell.ingest.projects import project_or_folder
from lorewell.recall.reminders.told_keys import fix_key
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


def capture(context: Context, request: HookRequest) -> None:
    """Save a new fix, or the turn that has ended. At a session's start, finish others that were left unfinished."""
    context = replace(context, operation="capture")
    stage = request.moment.stage
    if stage == "start":
        _finish_idle_sessions(context, request)
        return
    session = _save(context, request.files, request.origin, with_record=stage != "tool")
    if stage == "end":
        _finish(context, session, request.files)
    Worker(replace(context, operation="")).drain(context.caller.run)


def _save(context: Context, files: SessionFiles, origin: SessionOrigin, *, with_record: bool) -> AgentSession:
    """Store a session's fixes. `with_record`, add to its record too, and mark in the journal what is done with."""
    top = Path(origin.top)
    waiting = files.journal.waiting()
    session = AgentSession(client=origin.client, id=origin.session_id, branch=_branch(top), events=waiting.events)
    if saving.is_dropped(context, session):
        files.journal.mark_done(waiting, len(waiting.events))
        return session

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
        files.journal.mark_done(waiting, first_needed)
    return session


def _branch(top: Path) -> str:
    try:
        return storable(git.text("branch", "--show-current", within=top))
    except InputError:
        return ""


def _seeing_edits(context: Context, top: Path) -> Context:
    """Take in the session's edits, so that they can be cited. A new worktree is added as its repository was."""
    unadded = naming.unadded_worktree(context.store, top)
    if unadded:
        _, sibling = unadded
        for addition in sibling.additions:
            source = path_as_text(f"{top.as_uri()}/{addition.selection}")
            roots = (str(real_path(top)),)
            adder = replace(context, operation="", caller=replace(addition.caller, run="", roots=roots))
            with suppress(InputError, NotFoundError):  # this worktree may lack the folder
                adder.call("add", {"sources": [source], "tags": addition.tags})
    return replace(context, view=context.checkouts.view_for_reading(context))


def _finish(context: Context, session: AgentSession, files: SessionFiles) -> None:
    """End a session. Its decisions are proposed in a run of their own, which a worker does, and never a hook."""
    saving.queue_proposals(replace(context, caller=replace(context.caller, run="")).in_run(), session)
    files.finish()


def _finish_idle_sessions(context: Context, request: HookRequest) -> None:
    """Save a few of this store's sessions that are over but unsaved, and remove very old folders."""
    finished = 0
    for files in SessionFiles.all():
        idle_seconds = files.idle_seconds()
        is_over = files.has_ended() or idle_seconds >= _ENDED_AFTER_SECONDS
        if files.folder == request.files.folder or not is_over:
            continue
        origin = files.origin()
        is_ours_to_finish = origin is not None and origin.store_choice == request.origin.store_choice
        if idle_seconds > _FORGOTTEN_AFTER_SECONDS and not (is_ours_to_finish and files.journal.exists()):
            shutil.rmtree(files.folder, ignore_errors=True)
        elif origin and is_ours_to_finish and files.journal.exists() and finished < _MOST_FINISHED_AT_ONCE:
            finished += 1
            _finish_idle(context, files, origin)


def _finish_idle(context: Context, files: SessionFiles, origin: SessionOrigin) -> None:
    """Save and end another session, unless its project has opted out since, or may have meant to."""
    try:
        may_capture = Workplace.at(Path(origin.top)).capture
    except SettingsError:
        may_capture = False
    if not may_capture:
        files.finish()
        return
    project = project_or_folder(context.store, Path(origin.main_top or origin.top))
    context = replace(context, caller=replace(context.caller, project=project))
    _finish(context, _save(context, files, origin, with_record=True), files)
