"""Telling the agent what has been recalled: within the budget, and nothing twice."""

from lorewell.hooks.requests import HookRequest
from lorewell.recall.reminders import texts
from lorewell.recall.reminders.texts import Reminder
from lorewell.recall.reminders.told_keys import fix_key
from lorewell.registry import Context
from lorewell.sessions.records import record_id


def tell(context: Context, request: HookRequest, found: list[Reminder]) -> None:
    """Say as many of some reminders as are new and fit, less any that another hook of the session has just said."""
    told = already_told(request)
    budget = context.settings.recall_tokens - texts.tokens_in(request.files.held_text())
    lines = texts.lines_that_fit([reminder for reminder in found if reminder.key not in told], budget)
    claimed = request.files.claim(list(lines))
    request.files.claim([reminder.id for reminder in found if fix_key(reminder.id) in claimed])
    request.tell(texts.framed([line for key, line in lines.items() if key in claimed]))


def already_told(request: HookRequest) -> set[str]:
    """Return the keys of what the agent knows: what it has been told, and its own session."""
    return request.files.told() | {record_id(request.moment.client, request.moment.session_id)}
