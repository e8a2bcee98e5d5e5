"""`lorewell delete`: deleting an item."""

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import style
from lorewell.core.errors import counted


def delete(id: options.Id, store: options.Store = None, as_json: options.Json = False) -> None:
    """Delete an item and its history, for good. Files stay."""
    with open_session(store) as session:
        reply = session.call("delete", id=session.resolve_id(id))
    if as_json:
        terminal.print_json(reply)
    elif reply["entries"]:
        print(style(f"Deleted {reply['deleted']}, and {counted(reply['entries'], 'item')} that only it held"))
    else:
        print(style(f"Deleted {reply['deleted']}"))
