"""`lorewell get`: showing an item."""

import sys
from typing import Annotated

from typer import Option

from lorewell.cli import options, reports, terminal
from lorewell.cli.session import open_session
from lorewell.core.errors import NotFoundError, quote


def get(
    id: options.Id,
    raw: Annotated[bool, Option("--raw", help="Print only its content, exactly.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show an item with its surroundings. ID@V{1} is its previous version."""
    with open_session(store, reads=True) as session:
        item = session.call("get", id=session.resolve_id(id))
        if not item:
            raise NotFoundError(
                f"There is no item {quote(id)}. Look up its id with `lorewell find` or `lorewell list`."
            )
        if not raw:
            reports.show_item(session, item, as_json=as_json)
        elif sys.stdout.isatty():
            print(terminal.clean(item["content"]), end="")
        else:
            print(item["content"], end="")
