"""Opening the store for a hook, as the session's project and checkout see it."""

import os
from contextlib import closing
from dataclasses import replace

from lorewell.core.settings import Settings
from lorewell.hooks import recalling
from lorewell.hooks.errands import Errand
from lorewell.ingest.projects import project_or_folder
from lorewell.providers.embedders.base import Embedder
from lorewell.registry import Context
from lorewell.runtime.process import Runtime


def attend(errand: Errand, settings: Settings, embedder: Embedder | None) -> None:
    """Recall first, so that the agent is told even if the store then cannot be written, and save after."""
    os.chdir(errand.place.top)  # the working directory chooses the checkout
    with closing(Runtime(settings, embedder)) as runtime:
        owner = runtime.owner
        project = project_or_folder(owner.store, errand.place.top)
        caller = replace(owner.caller, project=project, direct=False, agent=errand.moment.client)
        context = runtime.context(caller).in_run()
        if errand.place.recall:
            recalling.recall(_with_view(context), errand)
        if errand.saves or errand.moment.stage == "start":
            from lorewell.hooks import capturing

            capturing.capture(context, errand)
        if errand.place.recall and errand.saves and errand.moment.stage != "end":
            recalling.current_watchlist(_with_view(context), errand)  # or the next tool call would have to wait for it


def _with_view(context: Context) -> Context:
    """Take in the changes to the session's checkout, and return the context that sees it."""
    return replace(context, view=context.checkouts.prepare_view(context, context.registry["find"], {}))
