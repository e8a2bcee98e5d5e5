"""`lorewell now`: the item that holds the user's current intentions."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, reports, terminal
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import note
from lorewell.core.errors import InputError
from lorewell.core.types import Data


def now(
    text: Annotated[str | None, Argument(metavar="TEXT", help="What you are doing. Left out, show it.")] = None,
    tags: options.Tags = None,
    project: options.Project = None,
    move: Annotated[str | None, Option(metavar="ID", help="Move its versions, or those with the tags, here.")] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show or set your current intentions."""
    wanted_tags = inputs.tag_map(tags, project=project)
    if text is not None and move:
        raise InputError("now either sets a text or moves versions. Give one of them.")
    only_shows = text is None and not move and not wanted_tags
    with open_session(store, embeds=text is not None, reads=only_shows) as session:
        if only_shows:
            _show_now(session, as_json=as_json)
            return
        if move:
            moved = session.call("move", name=move, tags=wanted_tags)
            reply: Data = {"warnings": [], **moved}
        else:
            if text:
                text = inputs.text_or_stdin(text, session.settings)
            reply = session.call("put", id="now", content=text, tags=wanted_tags)
        reports.finish_save(session, reply, as_json=as_json, no_wait=no_wait)


def _show_now(session: Session, *, as_json: bool) -> None:
    """Print the item `now`, or say how to set it."""
    item = session.call("get", id="now")
    if item and item["content"]:
        reports.show_item(session, item, as_json=as_json)
        return
    if as_json:
        terminal.print_json({})
    note('Nothing is set. Say what you are doing with: lorewell now "..."')
