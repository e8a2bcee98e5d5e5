"""`lorewell backup`: copying the store."""

from typing import Annotated

from typer import Argument

from lorewell.cli import options, reports
from lorewell.cli.session import open_session


def backup(
    path: Annotated[str, Argument(metavar="FILE", help="The copy to make, which opens with --store.")],
    force: options.ReplaceFile = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Copy the store, even while others write."""
    with open_session(store, reads=True) as session:
        session.require_store()
        reply = session.call_with_progress("backup", path=path, force=force)
        reports.print_written_file(reply, as_json=as_json)
