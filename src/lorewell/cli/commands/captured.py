"""`lorewell captured`: reviewing what was captured from coding agents' sessions."""

from typing import Annotated

from typer import Option

from lorewell.cli import options, terminal
from lorewell.cli.session import Session, open_session
from lorewell.cli.terminal import note, style
from lorewell.core.errors import InputError, quote
from lorewell.core.types import CAPTURED, Data

_KIND_NAMES = {"conversation": "session", "errors": "error", "decisions": "decision"}


def captured(
    keep: Annotated[list[str] | None, Option(metavar="ID", help="Let this count as recorded on purpose.")] = None,
    drop: Annotated[list[str] | None, Option(metavar="ID", help="Delete this, and never capture it again.")] = None,
    project: options.Project = None,
    limit: options.Limit = 20,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List what was captured from agents' sessions, or keep or drop it."""
    with open_session(store, reads=True) as session:
        if keep or drop:
            reply = _review(session, keep or [], drop or [])
        else:
            reply = session.call("list_captured", project=project, limit=limit)
    if as_json:
        terminal.print_json(reply)
    elif keep or drop:
        _print_review(reply)
    else:
        _print_list(reply, limit)


def _review(session: Session, kept_ids: list[str], dropped_ids: list[str]) -> Data:
    """Keep and drop some items. If any of them is not a captured one, nothing is done."""
    dropped_ids = list(dict.fromkeys(dropped_ids))
    for id in kept_ids + dropped_ids:
        if not session.context.store.items.require(id).is_captured:
            raise InputError(f"{quote(id)} was not captured, or has been kept. To remove it, use `lorewell delete`.")
        if id in kept_ids and id in dropped_ids:
            raise InputError(f"{quote(id)} cannot be both kept and dropped. Choose one.")
    for id in kept_ids:
        session.call("tag", items=[id], tags={CAPTURED: []}, mode="remove")
    for id in dropped_ids:
        if session.context.store.items.get(id):  # or it has gone with its session
            session.call("delete", id=id)
    session.finish_jobs()
    return {"kept": kept_ids, "dropped": dropped_ids}


def _print_review(reply: Data) -> None:
    for id in reply["kept"]:
        print(style(f"Kept {id}"))
    for id in reply["dropped"]:
        print(style(f"Dropped {id}"))


def _print_list(reply: Data, limit: int) -> None:
    for item in reply["results"]:
        kind = _KIND_NAMES.get(item["kind"], item["kind"])
        print(style(item["id"], "cyan"), style(f"{kind}, {item['project']}, {item['updated'][:10]}"), sep="  ")
        print(f"  {style(item['title'], bold=True)}")
        if item["kind"] != "conversation":
            print(f"  {style(item['summary'])}")
    if reply["count"] == limit:
        note("There may be more. Raise --limit.")
    if reply["results"]:
        note("Read one with `lorewell get ID`. Then pass it to --keep or --drop.")
    else:
        note("Nothing that was captured is waiting for review.")
