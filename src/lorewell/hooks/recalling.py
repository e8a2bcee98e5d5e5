"""What a hook tells the agent: that which bears on the moment, fits the budget, and has not been said before."""

from lorewell.core.types import fold
from lorewell.hooks import watchlists
from lorewell.hooks.errands import Errand
from lorewell.hooks.watchlists import Watchlist, passed_over_key
from lorewell.recall import prompts, reminder_texts, reminders, watched
from lorewell.recall.reminder_texts import Reminder
from lorewell.registry import Context
from lorewell.sessions import cleaning, outputs
from lorewell.sessions.events import Event
from lorewell.sessions.records import record_id

_MOST_FILES_OF_PROMPT = 5
_MOST_ITEMS_OF_FILES = 30
_MOST_LINES_LOOKED_UP = 3


def recall(context: Context, errand: Errand) -> None:
    """Tell the agent what bears on an event, if anything does."""
    moment = errand.moment
    if moment.stage in ("reply", "end") or (errand.has_new_fix and not errand.paths_read):
        return
    watchlist = current_watchlist(context, errand)
    told = errand.files.told()
    is_resumed = bool(told)
    told.add(record_id(moment.client, moment.session_id))
    paths = errand.paths_read
    found: list[Reminder] = []

    if moment.stage == "prompt":
        prompt = cleaning.own_words(moment.events[0].text)
        paths = _paths_named(context, errand, prompt)
        found += _for_pasted_error(context, errand, watchlist, prompt, told)
        found += prompts.bearing_on(context, prompt, moment.client, told)
    elif moment.stage != "tool" and not is_resumed:
        found += reminders.at_start(context, moment.client, told)
    elif errand.failure:
        found += _for_failure(context, errand, watchlist, errand.failure, told)

    ids_by_path = {path: watchlist.untold_ids(path, told) for path in paths}
    ids = [id for ids_of_path in ids_by_path.values() for id in ids_of_path]
    found += reminders.about_files(context, list(dict.fromkeys(ids))[:_MOST_ITEMS_OF_FILES])
    _tell(errand, [reminder for reminder in found if reminder.key not in told], context.settings.recall_tokens)
    # What did not fit is not offered again when the same file is read again.
    errand.files.claim([passed_over_key(id, path) for path in paths for id in ids_by_path[path]])


def current_watchlist(context: Context, errand: Errand) -> Watchlist:
    """Return the session's watchlist. It is made anew at a session's start, and whenever the store's stamp changes."""
    settings = context.settings
    project_folded = fold(context.caller.project or "")
    if settings.store_is_file:
        stamp = watchlists.stamp_of_file(settings.store, project_folded)
    else:
        stamp = watchlists.stamp_of_server(settings.store, project_folded) or ""
    top = str(errand.place.top)
    saved = Watchlist.load(errand.files.watchlist)
    if saved and (saved.top, saved.stamp) == (top, stamp) and errand.moment.stage not in ("start", "compaction"):
        return saved

    subjects = watched.subjects(context, errand.moment.client)
    watchlist = Watchlist(
        top=top,
        store_file=settings.store if settings.store_is_file else "",
        project_folded=project_folded,
        stamp=stamp,
        files=subjects.files,
        errors=subjects.errors,
    )
    watchlist.save(errand.files.watchlist)
    return watchlist


def _tell(errand: Errand, found: list[Reminder], budget: int) -> None:
    """Say as many of some reminders as fit, less any that another hook of the session has just said."""
    lines = reminder_texts.lines_that_fit(found, budget)
    claimed = errand.files.claim(list(lines))
    errand.files.claim([reminder.id for reminder in found if reminders.fix_key(reminder.id) in claimed])
    errand.tell(reminder_texts.framed([line for key, line in lines.items() if key in claimed]))


def _paths_named(context: Context, errand: Errand, prompt: str) -> list[str]:
    """List the files that a prompt names by their path, or by an ending that only one indexed file has."""
    paths = []
    for name in list(dict.fromkeys(watched.FILE_NAME.findall(prompt)))[:_MOST_FILES_OF_PROMPT]:
        path = errand.place.relative(name)
        if path and (errand.place.top / path).is_file():
            paths.append(path)
        else:
            paths += watched.only_path_ending(context, name)
    return list(dict.fromkeys(paths))


def _for_pasted_error(
    context: Context, errand: Errand, watchlist: Watchlist, prompt: str, told: set[str]
) -> list[Reminder]:
    """List the fixes for an error that a prompt quotes."""
    if not outputs.shows_error(prompt) or not watchlist.may_know_error(prompt):
        return []
    return _for_failure(context, errand, watchlist, Event(kind="command", output=prompt), told)


def _for_failure(
    context: Context, errand: Errand, watchlist: Watchlist, failure: Event, told: set[str]
) -> list[Reminder]:
    """List the fixes for a command's errors or, failing those, for a line of its output that someone has recorded."""
    found = reminders.for_errors(context, cleaning.errors_of(failure, errand.place), told)
    if found:
        return found
    lines = watchlist.lines_like_known_errors(outputs.readable(cleaning.own_words(failure.output)))
    return reminders.for_errors(context, lines[:_MOST_LINES_LOOKED_UP], told)
