"""`lorewell chat`: talking to an agent."""

from dataclasses import replace
from typing import Annotated

from typer import Argument, Exit, Option

from lorewell.cli import options
from lorewell.cli.chosen_sources import source_arguments
from lorewell.cli.session import open_session


def chat(
    message: Annotated[
        list[str] | None, Argument(metavar="MESSAGE", help="Say this, and leave after the reply.")
    ] = None,
    agent: Annotated[str | None, Option(metavar="NAME", help="easy, hard or one of your own.")] = None,
    focus: Annotated[str | None, Option(metavar="ID", help="The item to look at.")] = None,
    resume: Annotated[str | None, Option(metavar="ID", help="Go on with a conversation, or with `last`.")] = None,
    ids: options.SourceIds = None,
    tags: options.TagFilters = None,
    folder: options.Folders = None,
    collection: options.Collections = None,
    all_sources: Annotated[bool, Option("--all-sources", help="With --resume, drop its choice of sources.")] = False,
    project: options.Project = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Talk to an agent that searches, writes and links for you."""
    from lorewell.cli.interactive_chat import TerminalChat

    with open_session(store, embeds=True) as session:
        caller = replace(session.context.caller, project=project or None)
        session.context = replace(session.context, caller=caller)
        sources = source_arguments(session, ids=ids, tags=tags, folder=folder, collection=collection)
        conversation = TerminalChat(session, agent, sources | {"all_sources": all_sources}, as_json=as_json)
        if focus:
            conversation.focus_on(focus)
        if resume:
            conversation.resume(resume)
        if not message:
            with session.runtime.working():
                conversation.converse()
            return
        turn = conversation.say(" ".join(message))
        session.finish_jobs(everything=True)
        conversation.show_worker_summaries()
    if turn["status"] != "completed":
        raise Exit(1)
