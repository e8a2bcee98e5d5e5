"""`lorewell stale`: listing the items that may no longer hold."""

from lorewell.cli import options, terminal, views, wording
from lorewell.cli.session import open_session
from lorewell.cli.terminal import note, style


def stale(
    project: options.Project = None,
    limit: options.Limit = 20,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List the items whose evidence has changed, with the diffs."""
    with open_session(store, reads=True) as session:
        reply = session.call("stale", project=project, limit=limit)
    if as_json:
        terminal.print_json(reply)
        return
    terminal.warn(reply["warnings"])
    for item in reply["results"]:
        print(style(item["id"], "cyan"), style(wording.label(item), bold=True), sep="  ")
        views.print_stale_evidence(item)
    if reply["count"] == limit:
        note("There may be more. Raise --limit.")
    if reply["results"]:
        note("If one still holds, say so with `lorewell confirm ID`.")
    else:
        note("Nothing is stale.")
