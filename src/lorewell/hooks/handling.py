"""What a hook does before it turns to the store: note the events, and see whether there is reason to."""

import os
from collections.abc import Callable

from lorewell.hooks import failures, placing, watchlists
from lorewell.hooks.journal import SessionJournal
from lorewell.hooks.payloads import Moment
from lorewell.hooks.requests import HookRequest
from lorewell.hooks.session_files import SessionFiles
from lorewell.hooks.watchlists import Watchlist
from lorewell.sessions import noting, outputs, shell
from lorewell.sessions.events import Event
from lorewell.sessions.fixes import FixFinder
from lorewell.sessions.workplaces import Workplace
from lorewell.text.routine_words import is_routine

_REST_AFTER_OUTAGE_SECONDS = 60
_LATEST_COMMIT = ("log", "-1", "--since=2.minutes", "--no-show-signature", "--format=[HEAD %h] %s")


def handle(moment: Moment, store_flag: str | None, say: Callable[[str], None]) -> None:
    """Do all that one event calls for. `say` is given each text for the agent, as soon as it is ready."""
    place = Workplace.at(moment.folder)
    if not (place.capture or place.recall):
        return
    files = SessionFiles.of(moment.client, moment.session_id, moment.agent_id)
    place, origin = placing.place_of_session(moment, place, files, store_flag)
    has_new_fix = False
    if place.capture:
        has_new_fix = _note_events(moment.events, place, files.journal)
    request = HookRequest(
        moment=moment,
        place=place,
        files=files,
        origin=origin,
        say=say,
        paths_read=_paths_read(moment.events, place) if place.recall else [],
        failure=_possible_failure(moment.events) if place.recall else None,
        has_new_fix=has_new_fix,
    )

    if moment.stage == "compaction":
        files.forget_told()
    if moment.stage == "end" and files.journal.exists():
        files.note_end()
    if moment.takes_context:
        request.tell(files.take_held())
    if _needs_store(request, store_flag):
        _go_to_store(request, store_flag)


def _paths_read(events: list[Event], place: Workplace) -> list[str]:
    """List the files of the workplace that a tool has read, or that a command such as `cat` has printed."""
    names = []
    for event in events:
        if event.kind == "read":
            names.append(event.path)
        elif event.kind == "command":
            shown = shell.parse(event.text).shown_files
            names += [name for name in shown if os.path.isfile(place.folder / name)]  # noqa: PTH113 (never raises)
    paths = [place.relative(name) for name in names]
    return [path for path in paths if path]


def _possible_failure(events: list[Event]) -> Event | None:
    """Return the command that was run, if it failed, or if the client does not say."""
    for event in events:
        if event.kind != "command" or not shell.parse(event.text).check:
            continue
        if event.exit == "unknown" or outputs.judged_exit(event) == "failed":
            return event
    return None


def _note_events(events: list[Event], place: Workplace, journal: SessionJournal) -> bool:
    """Add to the journal what is worth keeping of some events, and say whether they complete a fix."""
    if all(event.kind == "read" for event in events):
        return False
    if journal.is_full():
        failures.record("Too much of a session is waiting for the store, so the rest is not captured.")
        return False
    earlier = journal.waiting().events
    finder = FixFinder(earlier)
    fixes_before = len(finder.fixes)
    notes = noting.noted([_with_commit(event, place) for event in events], place, finder)
    journal.append([note for note in notes if not _repeats_bare_edit(note, earlier)])
    return len(finder.fixes) > fixes_before


def _repeats_bare_edit(note: Event, earlier: list[Event]) -> bool:
    """Say whether a note only names a file as edited, as one has since the last other event."""
    for event in reversed(earlier):
        if event.kind != "edit":
            return False
        if event._replace(at=note.at) == note:
            return True
    return False


def _with_commit(event: Event, place: Workplace) -> Event:
    """Give a quiet `git commit` the line that git prints otherwise, which names the commit."""
    if event.kind != "command" or event.exit == "failed" or not shell.parse(event.text).commits:
        return event
    if outputs.commits_in(event.output):
        return event
    from lorewell.core import git
    from lorewell.core.errors import InputError

    try:
        return event._replace(output=f"{event.output}\n{git.text(*_LATEST_COMMIT, within=place.top)}")
    except InputError:
        return event


def _needs_store(request: HookRequest, store_flag: str | None) -> bool:
    """Say whether there is something to save, or may be something to recall."""
    stage = request.moment.stage
    if stage == "prompt":
        return request.place.recall and not is_routine(request.moment.events[0].text)
    if stage == "start":
        return True
    if stage == "compaction":
        return request.place.recall
    if stage != "tool":
        return request.saves
    if not (request.paths_read or request.failure or request.saves):
        return False
    if request.files.had_outage(_REST_AFTER_OUTAGE_SECONDS):
        return False
    return request.saves or _may_have_something_to_say(request, store_flag)


def _may_have_something_to_say(request: HookRequest, store_flag: str | None) -> bool:
    """Say whether the session's watchlist has something new for a tool call, or is out of date."""
    watchlist = Watchlist.load(request.files.watchlist)
    if watchlist is None or watchlist.top != str(request.place.top):
        return True
    told = request.files.told()
    if any(watchlist.untold_ids(path, told) for path in request.paths_read):
        return True
    failure = request.failure
    if failure and watchlist.may_know_error(f"{failure.text} failed {outputs.readable(failure.output)}"):
        return True
    if failure and watchlist.tests and watchlist.fix_of_same_tests(outputs.failed_tests_in(failure.output)):
        return True
    if watchlist.store_file:
        return watchlists.stamp_of_file(watchlist.store_file, watchlist.project_folded) != watchlist.stamp

    from lorewell.hooks.store_choice import server_stamp, settings_for

    return server_stamp(settings_for(store_flag), watchlist.project_folded, request.files) != watchlist.stamp


def _go_to_store(request: HookRequest, store_flag: str | None) -> None:
    """Open the store for a request. Any embedder that it needs loads while the rest of Lorewell is imported."""
    from lorewell.hooks.store_choice import reachable_settings
    from lorewell.providers.embedders.choice import open_embedder

    settings = reachable_settings(store_flag, request.files)
    if request.moment.stage == "end" and not settings.names_model and not request.files.journal.waiting().events:
        request.files.finish()  # every turn has been saved, and the user is waiting to leave
        return
    embedder = open_embedder(settings) if request.saves or request.moment.stage == "prompt" else None
    if embedder and request.moment.stage != "end":
        embedder.warm()

    from lorewell.hooks import with_store

    with_store.recall_and_save(request, settings, embedder)
