"""Opening the store for a hook, as the session's project and checkout see it."""

import os
from contextlib import closing
from dataclasses import replace

from lorewell.core.settings import Settings
from lorewell.hooks import recalling
from lorewell.hooks.requests import HookRequest
from lorewell.ingest.projects import project_or_folder
from lorewell.providers.embedders.base import Embedder
from lorewell.registry import Context
from lorewell.runtime.process import Runtime


def recall_and_save(request: HookRequest, settings: Settings, embedder: Embedder | None) -> None:
    """Recall first, so that the agent is told even if the store then cannot be written, and save after."""
    os.chdir(request.place.top)  # the working directory chooses the checkout
    with closing(Runtime(settings, embedder)) as runtime:
        owner = runtime.owner
        project = _project(owner, request)
        caller = replace(owner.caller, project=project, direct=False, agent=request.moment.client)
        context = runtime.context(caller).in_run()
        if request.place.recall:
            recalling.recall(_with_view(context), request)
        if request.saves or request.moment.stage == "start":
            from lorewell.hooks import capturing

            capturing.capture(context, request)
        if request.place.recall and request.saves and request.moment.stage != "end":
            from lorewell.hooks.watchlist_recall import current_watchlist

            current_watchlist(_with_view(context), request)  # or the next tool call would have to wait for it


def _project(owner: Context, request: HookRequest) -> str:
    """Return the project of an event's workplace. Asking git takes time, so the session's own is noted at its start."""
    origin = request.origin
    is_at_origin = str(request.place.top) == origin.top
    if is_at_origin and origin.project and request.moment.stage != "start":
        return origin.project
    project = project_or_folder(owner.store, request.place.top)
    if is_at_origin:
        request.files.note_origin(origin._replace(project=project))
    return project


def _with_view(context: Context) -> Context:
    """Take in the changes to the session's checkout, and return the context that sees it."""
    return replace(context, view=context.checkouts.view_for_reading(context))
