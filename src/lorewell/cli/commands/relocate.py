"""`lorewell relocate`: saying where a source now is."""

from typing import Annotated

from typer import Argument

from lorewell.cli import options, terminal
from lorewell.cli.commands.sources import print_sources
from lorewell.cli.session import open_session


def relocate(
    old: Annotated[str, Argument(metavar="OLD", help="Where the folder was added from.")],
    new: Annotated[str, Argument(metavar="NEW", help="Where it is now, or where another copy of it is.")],
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Say where an added folder now is, so that its files keep their notes."""
    with open_session(store, reads=True) as session:
        session.require_store()
        reply = session.call_with_progress("relocate", old=old, new=new)
        session.finish_jobs()
    if as_json:
        terminal.print_json(reply)
    else:
        print_sources(reply)
