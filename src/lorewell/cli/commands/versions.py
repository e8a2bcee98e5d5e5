"""`lorewell versions`: listing an item's history."""

from lorewell.cli import options, terminal, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note


def versions(
    id: options.Id, limit: options.Limit = 20, store: options.Store = None, as_json: options.Json = False
) -> None:
    """List an item's earlier versions."""
    with open_session(store, reads=True) as session:
        id = session.resolve_id(id)
        reply = session.call("list_versions", id=id, limit=limit)
        if not reply["versions"]:
            session.context.store.items.require(id)  # an item that does not exist is an error
            note("It has no earlier versions.")
    if as_json:
        terminal.print_json(reply)
        return
    rows = []
    for version in reply["versions"]:
        summary = version["summary"][: wording.LABEL_WIDTH]
        rows.append((f"@V{{{version['offset']}}}", f"{wording.moment(version['updated'])}  {summary}"))
    terminal.print_table(rows)
