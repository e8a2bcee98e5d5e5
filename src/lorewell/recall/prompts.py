"""Finding what bears on a prompt. Nobody has asked for it, so a doubtful entry is better left unsaid."""

from lorewell.core.clients import Client
from lorewell.recall import relevance, reminders
from lorewell.recall.reminder_texts import Reminder
from lorewell.registry import Context
from lorewell.search.filters import build_filter
from lorewell.search.request import text_request
from lorewell.search.retrieval import retrieve


def bearing_on(context: Context, prompt: str, client: Client) -> list[Reminder]:
    """List the few entries that plainly bear on a prompt, best first."""
    if not prompt:
        return []
    where = build_filter(context, project=context.caller.project, kinds=["decisions", "errors", "note"])
    request = text_request(context, where, prompt[:2000])
    hits = retrieve(context, request, 5, per_item=True, to_judge=True).hits
    ids = [hit.item.id for hit in hits if hit.relevant]
    return reminders.of_items(context, relevance.current_items(context.store, where, ids))
