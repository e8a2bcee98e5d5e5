"""What a hook does before it turns to the store: note the events, and see whether there is reason to."""

import os
from collections.abc import Callable
from pathlib import Path

from lorewell.hooks import failures, watchlists
from lorewell.hooks.errands import Errand
from lorewell.hooks.payloads import Moment
from lorewell.hooks.session_files import SessionFiles, SessionOrigin, checksum
from lorewell.hooks.watchlists import Watchlist
from lorewell.sessions import noting, outputs, shell
from lorewell.sessions.events import Event
from lorewell.sessions.fixes import FixFinder
from lorewell.sessions.workplaces import Workplace
from lorewell.text.routine_words import is_routine

_REST_AFTER_OUTAGE_SECONDS = 60
_LATEST_COMMIT = ("log", "-1", "--since=2.minutes", "--no-show-signature", "--format=[HEAD %h] %s")


def handle(moment: Moment, store: str | None, say: Callable[[str], None]) -> None:
    """Do all that one event calls for. `say` is given each text for the agent, as soon as it is ready."""
    place = Workplace.at(moment.folder)
    if not (place.capture or place.recall):
        return
    files = SessionFiles.of(moment.client, moment.session_id, moment.agent_id)
    origin = files.origin() or _note_origin(moment, place, files, store)
    place = _within_first_folder(place, Path(origin.top))
    errand = Errand(
        moment=moment,
        place=place,
        files=files,
        origin=origin,
        say=say,
        paths_read=_paths_read(moment.events, place) if place.recall else [],
        failure=_possible_failure(moment.events) if place.recall else None,
        has_new_fix=place.capture and _note_events(moment.events, place, files),
    )

    if moment.stage == "compaction":
        files.forget_told()
    if moment.takes_context:
        errand.tell(files.take_held())
    if _needs_store(errand, store):
        _go_to_store(errand, store)


def _note_origin(moment: Moment, place: Workplace, files: SessionFiles, store: str | None) -> SessionOrigin:
    choice = [store, os.environ.get("LOREWELL_STORE"), os.environ.get("LOREWELL_CONFIG")]
    origin = SessionOrigin(
        client=moment.client, session_id=moment.session_id, top=str(place.top), store_choice=checksum(str(choice))
    )
    files.note_origin(origin)
    return origin


def _within_first_folder(place: Workplace, first_top: Path) -> Workplace:
    """Outside git, let the folder that a session began in stay its top when it moves into one below."""
    if place.top.is_relative_to(first_top) and not (place.top / ".git").exists():
        return place._replace(top=first_top)
    return place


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


def _note_events(events: list[Event], place: Workplace, files: SessionFiles) -> bool:
    """Add to the journal what is worth keeping of some events, and say whether they complete a fix."""
    if all(event.kind == "read" for event in events):
        return False
    if files.is_full():
        failures.record("Too much of a session is waiting for the store, so the rest is not captured.")
        return False
    finder = FixFinder(files.events())
    fixes_before = len(finder.fixes)
    files.append(noting.noted([_with_commit(event, place) for event in events], place, finder))
    return len(finder.fixes) > fixes_before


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


def _needs_store(errand: Errand, store: str | None) -> bool:
    """Say whether there is something to save, or may be something to recall."""
    stage = errand.moment.stage
    if stage == "prompt":
        return errand.place.recall and not is_routine(errand.moment.events[0].text)
    if stage in ("start", "compaction"):
        return errand.place.recall
    if stage != "tool":
        return errand.saves
    if not (errand.paths_read or errand.failure or errand.saves):
        return False
    if errand.files.had_outage(_REST_AFTER_OUTAGE_SECONDS):
        return False
    return errand.saves or _may_have_something_to_say(errand, store)


def _may_have_something_to_say(errand: Errand, store: str | None) -> bool:
    """Say whether the session's watchlist has something new for a tool call, or is out of date."""
    watchlist = Watchlist.load(errand.files.watchlist)
    if watchlist is None or watchlist.top != str(errand.place.top):
        return True
    told = errand.files.told()
    if any(watchlist.untold_ids(path, told) for path in errand.paths_read):
        return True
    failure = errand.failure
    if failure and watchlist.may_know_error(f"{failure.text} failed {outputs.readable(failure.output)}"):
        return True
    if watchlist.store_file:
        return watchlists.stamp_of_file(watchlist.store_file, watchlist.project_folded) != watchlist.stamp

    from lorewell.hooks.store_choice import server_stamp, settings_for

    return server_stamp(settings_for(store), watchlist.project_folded, errand.files) != watchlist.stamp


def _go_to_store(errand: Errand, store: str | None) -> None:
    """Do an errand in the store. Any embedder that it needs loads while the rest of Lorewell is imported."""
    from lorewell.hooks.store_choice import reachable_settings
    from lorewell.providers.embedders.choice import open_embedder

    settings = reachable_settings(store, errand.files)
    if errand.moment.stage == "end" and not settings.names_model and not errand.files.events():
        errand.files.finish()  # every turn has been saved, and the user is waiting to leave
        return
    embedder = open_embedder(settings) if errand.saves or errand.moment.stage == "prompt" else None
    if embedder and errand.moment.stage != "end":
        embedder.warm()

    from lorewell.hooks import with_store

    with_store.attend(errand, settings, embedder)
