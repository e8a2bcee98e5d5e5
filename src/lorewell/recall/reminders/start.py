"""The briefing that an agent gets when its session starts, or has been compacted."""

from dataclasses import replace

from lorewell.core.clients import Client
from lorewell.core.errors import some_of
from lorewell.core.types import SESSION_PREFIX, Filter, Item
from lorewell.knowledge.decisions import Decision
from lorewell.recall import gists
from lorewell.recall.history import highlights
from lorewell.recall.reminders import client_guidance, watchlist_entries
from lorewell.recall.reminders.items import of_items
from lorewell.recall.reminders.texts import Reminder
from lorewell.registry import Context
from lorewell.search.filters import build_filter

_DECISIONS_AT_START = 4
_SESSIONS_AT_START = 2
_COMMITMENTS_AT_START = 3
_CANDIDATES = 30
_MOST_FILES_NAMED = 4


def at_start(context: Context, client: Client, told: set[str]) -> list[Reminder]:
    """List where the project stands: its open commitments, its last sessions, its newest decisions, and so on."""
    project = context.caller.project
    commitments = _newest(context, build_filter(context, {"status": ["open"]}, project))
    sessions = _newest(context, replace(build_filter(context, project=project), prefix=SESSION_PREFIX))
    decisions = _newest(context, build_filter(context, kinds=["decisions"]))
    decisions = [item for item in decisions if not item.is_captured and Decision.of(item).stands]

    found = [replace(each, label="Open") for each in of_items(context, commitments[:_COMMITMENTS_AT_START])]
    worked_sessions = [item for item in sessions if item.metadata.get("files") and item.id not in told]
    found += of_items(context, worked_sessions[:_SESSIONS_AT_START])
    found += of_items(context, decisions[:_DECISIONS_AT_START])
    return found + _of_recent_work(context) + _of_general_guidance(context, client)


def _of_recent_work(context: Context) -> list[Reminder]:
    """Say where a repository's latest commits were, and that its history can be asked about."""
    paths = highlights.busiest_paths(context, watchlist_entries.own_checkouts(context))
    if not paths:
        return []
    text = f"The last {highlights.RECENT_COMMITS} commits changed these most: {', '.join(paths)}."
    return [Reminder(id="history", key="history", label="History (Lorewell's brief and find search it)", text=text)]


def _of_general_guidance(context: Context, client: Client) -> list[Reminder]:
    """Name the files of guidance for the whole repository that a client has not read."""
    paths = [each.path for each in client_guidance.unread_by(context, client) if not each.paths]
    if not paths:
        return []
    text = f"The repository has more in {some_of(paths, _MOST_FILES_NAMED)}."
    return [Reminder(id="guidance", key="guidance", label="Guidance", text=text)]


def _newest(context: Context, where: Filter) -> list[Item]:
    """Load the items that pass a filter and were changed last, each as what has superseded it."""
    ids = [item.id for item in context.store.items.list(where, "updated", _CANDIDATES)]
    return gists.current_items(context.store, where, ids)
