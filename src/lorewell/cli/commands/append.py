"""`lorewell append`: adding a line to an item."""

from lorewell.cli import inputs, options, reports
from lorewell.cli.session import open_session


def append(
    id: options.Id,
    text: options.Text,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Add a line to a note, or to an indexed file's notes."""
    with open_session(store, embeds=True) as session:
        reply = session.call("append", id=session.resolve_id(id), text=inputs.text_or_stdin(text, session.settings))
        reports.finish_save(session, reply, as_json=as_json, no_wait=no_wait)
