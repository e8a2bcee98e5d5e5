"""`lorewell confirm`: saying that a stale item still holds."""

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import style
from lorewell.core.errors import counted


def confirm(id: options.Id, store: options.Store = None, as_json: options.Json = False) -> None:
    """Say that a stale item still holds."""
    with open_session(store, reads=True) as session:
        reply = session.call("confirm", id=session.resolve_id(id))
    if as_json:
        terminal.print_json(reply)
        return
    terminal.warn(reply["warnings"])
    outcome = "Confirmed" if reply["cleared"] else "It was not stale:"
    print(style(f"{outcome} {reply['id']}, which rests on {counted(len(reply['evidence']), 'citation')}"))
