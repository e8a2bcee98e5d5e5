"""`lorewell tag`: changing an item's tags."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import inputs, options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import style
from lorewell.core.errors import InputError


def tag(
    id: options.Id,
    pairs: Annotated[list[str] | None, Argument(metavar="KEY=VALUE", help="Tags; KEY= removes a key.")] = None,
    tags: options.Tags = None,
    add: Annotated[bool, Option("--add", help="Keep the values that the keys already have.")] = False,
    remove: Annotated[bool, Option("--remove", help="Remove these values.")] = False,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Set, add or remove an item's tags."""
    if add and remove:
        raise InputError("--add and --remove exclude each other. Give one of them.")
    mode = "replace"
    if add:
        mode = "add"
    elif remove:
        mode = "remove"
    all_pairs = (pairs or []) + (tags or [])
    wanted_tags = inputs.tag_map(all_pairs) or {}
    with open_session(store) as session:
        reply = session.call("tag", id=session.resolve_id(id), tags=wanted_tags, mode=mode)
        session.warn_once(reply["warnings"])
        if not no_wait:
            session.finish_jobs()
    if as_json:
        terminal.print_json(reply)
        return
    for key, values in reply["mutations"][0]["tags"].items():
        joined = values if isinstance(values, str) else ", ".join(values)
        print(style(f"{key}={joined}"))
