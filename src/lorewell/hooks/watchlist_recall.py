"""Making a session's watchlist, and recalling what it points to: for files, and for failures."""

import re

from lorewell.core.types import fold
from lorewell.hooks import watchlists
from lorewell.hooks.requests import HookRequest
from lorewell.hooks.telling import already_told, tell
from lorewell.hooks.watchlists import Watchlist
from lorewell.recall.reminders import watchlist_entries
from lorewell.recall.reminders.file_watches import FILE_NAME
from lorewell.recall.reminders.files import about_files
from lorewell.recall.reminders.start import at_start
from lorewell.recall.reminders.texts import Reminder
from lorewell.recall.reminders.told_keys import passed_over_key
from lorewell.registry import Context
from lorewell.sessions import cleaning, outputs
from lorewell.sessions.events import Event

_MOST_FILES_OF_PROMPT = 5
_MOST_ITEMS_OF_FILES = 30
_MOST_LINES_LOOKED_UP = 3


def at_session_start(context: Context, request: HookRequest) -> None:
    """Give the briefing, unless the session has been told things before, as one that is resumed has."""
    current_watchlist(context, request)
    if not request.files.told():
        tell(context, request, at_start(context, request.moment.client, already_told(request)))


def on_prompt(context: Context, request: HookRequest, prompt: str, on_subject: list[Reminder]) -> None:
    """Tell the fixes for an error that a prompt quotes, then what was found on its subject, then about its files."""
    watchlist = current_watchlist(context, request)
    fixes = _for_pasted_error(context, request, watchlist, prompt, already_told(request))
    _tell_with_files(context, request, watchlist, fixes + on_subject, _paths_named(context, request, prompt))


def after_tool(context: Context, request: HookRequest) -> None:
    """Recall for a command that has failed, and for the files that were read."""
    watchlist = current_watchlist(context, request)
    found = []
    if request.failure:
        found = _for_failure(context, request, watchlist, request.failure, already_told(request))
    _tell_with_files(context, request, watchlist, found, request.paths_read)


def current_watchlist(context: Context, request: HookRequest) -> Watchlist:
    """Return the session's watchlist. It is made anew at a session's start, and whenever the store's stamp changes."""
    settings = context.settings
    project_folded = fold(context.caller.project or "")
    if settings.store_is_file:
        stamp = watchlists.stamp_of_file(settings.store, project_folded)
    else:
        stamp = watchlists.stamp_of_server(settings.store, project_folded) or ""
    top = str(request.place.top)
    saved = Watchlist.load(request.files.watchlist)
    if saved and (saved.top, saved.stamp) == (top, stamp) and request.moment.stage not in ("start", "compaction"):
        return saved

    subjects = watchlist_entries.subjects(context, request.moment.client)
    watchlist = Watchlist(
        top=top,
        store_file=settings.store if settings.store_is_file else "",
        project_folded=project_folded,
        stamp=stamp,
        files=subjects.files,
        errors=subjects.errors,
        tests=subjects.tests,
    )
    watchlist.save(request.files.watchlist)
    return watchlist


def _tell_with_files(
    context: Context, request: HookRequest, watchlist: Watchlist, found: list[Reminder], paths: list[str]
) -> None:
    """Tell some reminders, and then those about some files. What does not fit is not offered for those files again."""
    told = already_told(request)
    ids_by_path = {path: watchlist.untold_ids(path, told) for path in paths}
    ids = [id for ids_of_path in ids_by_path.values() for id in ids_of_path]
    tell(context, request, found + about_files(context, list(dict.fromkeys(ids))[:_MOST_ITEMS_OF_FILES]))
    if request.moment.stage == "tool":  # a prompt leaves them their chance when the file is read
        request.files.claim([passed_over_key(id, path) for path in paths for id in ids_by_path[path]])


def _paths_named(context: Context, request: HookRequest, prompt: str) -> list[str]:
    """List the files that a prompt names by their path, or by an ending that only one indexed file has."""
    paths = []
    for name in list(dict.fromkeys(re.findall(FILE_NAME, prompt)))[:_MOST_FILES_OF_PROMPT]:
        path = request.place.relative(name)
        if path and (request.place.top / path).is_file():
            paths.append(path)
        else:
            paths += watchlist_entries.only_path_ending(context, name)
    return list(dict.fromkeys(paths))


def _for_pasted_error(
    context: Context, request: HookRequest, watchlist: Watchlist, prompt: str, told: set[str]
) -> list[Reminder]:
    """List the fixes for an error that a prompt quotes."""
    if not outputs.shows_error(prompt) or not watchlist.may_know_error(prompt):
        return []
    return _for_failure(context, request, watchlist, Event(kind="command", output=prompt), told)


def _for_failure(
    context: Context, request: HookRequest, watchlist: Watchlist, failure: Event, told: set[str]
) -> list[Reminder]:
    """List the fixes for a command's errors, or else for a line of its output, or else for the same failed tests."""
    from lorewell.recall.reminders.failures import for_errors, for_failed_tests  # slow to import

    found = for_errors(context, cleaning.errors_of(failure, request.place), told)
    if not found:
        lines = watchlist.lines_like_known_errors(cleaning.as_query(failure.output))
        found = for_errors(context, lines[:_MOST_LINES_LOOKED_UP], told)
    id = watchlist.fix_of_same_tests(outputs.failed_tests_in(failure.output))
    if id and not found:
        found = for_failed_tests(context, id, told)
    return found
