"""What a hook recalls at each stage of a session.

A prompt may take no longer than a search does. So the watchlist's code is imported only if it is needed.
"""

import re

from lorewell.hooks.requests import HookRequest
from lorewell.hooks.telling import already_told, tell
from lorewell.recall.reminders import prompts
from lorewell.recall.reminders.file_watches import FILE_NAME
from lorewell.registry import Context
from lorewell.sessions import cleaning, outputs


def recall(context: Context, request: HookRequest) -> None:
    """Tell the agent what bears on an event, if anything does."""
    stage = request.moment.stage
    if stage == "prompt":
        _on_prompt(context, request)
    elif stage in ("start", "compaction") or request.failure or request.paths_read:
        from lorewell.hooks import watchlist_recall

        if stage == "tool":
            watchlist_recall.after_tool(context, request)
        else:
            watchlist_recall.at_session_start(context, request)


def _on_prompt(context: Context, request: HookRequest) -> None:
    """Recall for a prompt's subject and, by the watchlist, for any error that it quotes and any file that it names."""
    prompt = cleaning.as_query(request.moment.events[0].text)
    on_subject = prompts.bearing_on(context, prompt, request.moment.client, already_told(request))
    if outputs.shows_error(prompt) or re.search(FILE_NAME, prompt):
        from lorewell.hooks import watchlist_recall

        watchlist_recall.on_prompt(context, request, prompt, on_subject)
    else:
        tell(context, request, on_subject)
