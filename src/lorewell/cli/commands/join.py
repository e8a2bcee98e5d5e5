"""`lorewell join`: joining the versions of a work, parting them, and seeing which may belong together."""

from typing import Annotated

from typer import Argument, Option

from lorewell.cli import options, terminal
from lorewell.cli.session import open_session
from lorewell.cli.terminal import columns, note, style
from lorewell.core.errors import InputError
from lorewell.core.types import Data


def join(
    items: Annotated[list[str] | None, Argument(metavar="ITEMS", help="Citation keys, paths, URLs or ids.")] = None,
    split: Annotated[bool, Option("--split", help="Part the first from its work, or from the second.")] = False,
    limit: options.Limit = 50,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Join items that are one work. With one item, show its versions; with none, the offers."""
    names = items or []
    if split and len(names) not in (1, 2):
        raise InputError("--split takes the item to part from its work, or the two to keep apart. Name one or two.")
    with open_session(store, reads=len(names) < 2 and not split) as session:
        ids = [session.resolve_id(name) for name in names]
        if split:
            reply = session.call("split_work", id=ids[0], other=ids[1] if len(ids) > 1 else None)
        elif len(ids) > 1:
            reply = session.call("join_works", ids=ids)
        elif ids:
            reply = session.call("get_work", id=ids[0])
        else:
            reply = session.call("list_join_offers", limit=limit)
    if as_json:
        terminal.print_json(reply)
    elif split:
        print(style(f"{reply['id']} is now kept apart from {', '.join(reply['apart_from'])}."))
    elif names:
        _print_work(reply)
    else:
        _print_offers(reply["results"], reply["total"])


def _print_work(work: Data) -> None:
    """Print the item that stands for a work, each other version with why it was joined, and any offers."""
    print(
        columns(style(work["id"], "cyan"), style(work["title"], bold=True), style("missing" if work["missing"] else ""))
    )
    for version in work["versions"]:
        print("  " + columns(style(version["path"] or version["id"], "cyan"), style(version["reason"], dim=True)))
    if work["offers"]:
        print()
        _print_offers(work["offers"], len(work["offers"]))


def _print_offers(offers: list[Data], total: int) -> None:
    """Print each pair that may be one work, and how to decide about it."""
    if not offers:
        note("There is nothing to decide: no two items are in doubt.")
        return
    for offer in offers:
        print(style(f"May be one work ({offer['reason']}):"))
        print("  " + columns(style(offer["id"], "cyan"), style(offer["title"], bold=True)))
        print("  " + columns(style(offer["other_id"], "cyan"), style(offer["other_title"], bold=True)))
    if total > len(offers):
        note(f"{len(offers):,} of {total:,} offers are shown. See more with --limit.")
    note("Accept with `lorewell join ONE OTHER`, or refuse with `lorewell join --split ONE OTHER`.")
