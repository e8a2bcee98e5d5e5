"""`lorewell restore`: putting a backup in the store's place."""

from typing import Annotated

from typer import Argument

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import style
from lorewell.core.errors import counted


def restore(
    path: Annotated[str, Argument(metavar="BACKUP", help="A backup or an export.")],
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Put a backup in the store's place, and keep the old store."""
    with open_session(store) as session:
        reply = session.call_with_progress("restore", path=path)
    if as_json:
        terminal.print_json(reply)
        return
    print(style(f"Restored {counted(reply['items'], 'item')} to {session.settings.store_name}."))
    if reply["replaced"]:
        print(style(f"What was there is kept as {reply['replaced']}."))
