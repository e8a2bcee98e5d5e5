"""`lorewell get`: showing an item."""

import sys
from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, reports, terminal, views
from lorewell.cli.session import open_session
from lorewell.core.errors import InputError, NotFoundError, quote


def get(
    id: Annotated[
        str, Argument(metavar="ID", help="An id or a file's path, alone or with ::symbol, :10-20 or #Heading.")
    ],
    raw: Annotated[bool, Option("--raw", help="Print only its content, exactly.")] = False,
    outline: Annotated[
        bool, Option("--outline", help="List its symbols, headings or pages, with their lines.")
    ] = False,
    max_chars: Annotated[int | None, Option(metavar="N", help="Show a page of at most this many characters.")] = None,
    offset: Annotated[int, Option(metavar="N", help="Read on from where a page ended.", show_default=False)] = 0,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show an item with its surroundings, or a place in it. ID@V{1} is its previous version."""
    if raw and outline:
        raise InputError("--raw prints content, and --outline has none. Give one of them.")
    with open_session(store, reads=True) as session:
        item = session.call("get", id=session.resolve_id(id), outline=outline, offset=offset, max_chars=max_chars)
        if not item:
            session.warn_once(session.checkout_warnings("get"))
            raise NotFoundError(
                f"There is no item {quote(id)}. Look up its id with `lorewell find` or `lorewell list`."
            )
        session.warn_once(item["warnings"])
        extent = item["extent"]
        if raw:
            print(terminal.clean(item["content"]) if sys.stdout.isatty() else item["content"], end="")
        elif extent is None:
            reports.show_item(session, item, as_json=as_json)
        elif as_json:
            terminal.print_json(item)
        elif outline:
            views.print_outline(item)
        else:
            views.print_numbered_content(item)
        if extent and (raw or not as_json):
            terminal.note(views.with_flags(extent["note"]))
