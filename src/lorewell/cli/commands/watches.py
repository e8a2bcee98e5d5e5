"""`lorewell watches`: the folders that are kept current."""

from typing import Annotated

from typer import Option

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note, style


def watches(
    remove: Annotated[str | None, Option(metavar="SOURCE", help="Stop watching this. Its items stay.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List the folders that are kept current."""
    with open_session(store, reads=True) as session:
        reply = session.call("unwatch", source=remove) if remove else session.call("list_watches")
    if as_json:
        terminal.print_json(reply)
    elif reply["sources"]:
        for source in reply["sources"]:
            print(style(source))
    else:
        note("Nothing is watched. Start with `lorewell add --watch FOLDER`.")
