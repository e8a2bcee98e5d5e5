"""Commands on single items."""

from typing import Annotated

from typer import Argument, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import Session, session
from lorewell.errors import InputError, NotFoundError, quote
from lorewell.types import Data

app = Typer()

Text = Annotated[str, Argument(metavar="TEXT", help="The text, or - to read standard input.")]


@app.command()
def put(
    text: Text,
    id: Annotated[str | None, Option("--id", metavar="ID", help="The item to create or update.")] = None,
    title: Annotated[str | None, Option(metavar="TEXT", help="A title.")] = None,
    tags: options.Tags = None,
    project: options.Project = None,
    summary: Annotated[str | None, Option(metavar="TEXT", help="A summary of your own.")] = None,
    link: Annotated[str | None, Option(metavar="URL", help="Where the text comes from.")] = None,
    created: Annotated[str | None, Option(metavar="TIME", help="When it was written, as an ISO time.")] = None,
    if_version: Annotated[int | None, Option(metavar="N", help="Refuse unless the item is at this version.")] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Save a note, and print its id."""
    fields = {"id": id, "title": title, "summary": summary, "link": link, "created": created, "if_version": if_version}
    with session(store, embeds=True) as kb:
        content = options.text_or_stdin(text, kb.settings)
        report_saved(
            kb, kb.call("put", content=content, tags=options.tag_map(tags, project=project), **fields), as_json, no_wait
        )


@app.command()
def append(
    id: options.Id,
    text: Text,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Add a line to a note, or to an indexed file's notes."""
    with session(store, embeds=True) as kb:
        reply = kb.call("append", id=kb.resolve(id), text=options.text_or_stdin(text, kb.settings))
        report_saved(kb, reply, as_json, no_wait)


@app.command()
def get(id: options.Id, store: options.Store = None, as_json: options.Json = False) -> None:
    """Show an item. ID@V{1} is its previous version."""
    with session(store) as kb:
        found = kb.call("get", id=kb.resolve(id))
    if not found:
        raise NotFoundError(f"There is no item {quote(id)}. Look up its id with `lorewell find` or `lorewell list`.")
    (terminal.print_json if as_json else views.item)(found)


@app.command()
def versions(
    id: options.Id, limit: options.Limit = 20, store: options.Store = None, as_json: options.Json = False
) -> None:
    """List an item's earlier versions."""
    with session(store) as kb:
        id = kb.resolve(id)
        reply = kb.call("list_versions", id=id, limit=limit)
        if not reply["versions"]:
            kb.context.store.items.require(id)
            terminal.note("It has no earlier versions.")
    if as_json:
        terminal.print_json(reply)
        return
    terminal.table(
        (f"@V{{{entry['offset']}}}", f"{views.moment(entry['updated'])}  {entry['summary'][:80]}")
        for entry in reply["versions"]
    )


@app.command()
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
    wanted = options.tag_map([*(pairs or []), *(tags or [])]) or {}
    with session(store) as kb:
        reply = kb.call("tag", id=kb.resolve(id), tags=wanted, mode="add" if add else "remove" if remove else "replace")
        if not no_wait:
            kb.finish()
    if as_json:
        terminal.print_json(reply)
        return
    for key, values in reply["mutations"][0]["tags"].items():
        print(terminal.style(f"{key}={values if isinstance(values, str) else ', '.join(values)}"))


@app.command()
def delete(id: options.Id, store: options.Store = None, as_json: options.Json = False) -> None:
    """Delete an item and its history, for good. Files stay."""
    with session(store) as kb:
        reply = kb.call("delete", id=kb.resolve(id))
    if as_json:
        terminal.print_json(reply)
    else:
        print(terminal.style(f"Deleted {reply['deleted']}"))


def report_saved(kb: Session, reply: Data, as_json: bool, no_wait: bool) -> None:
    terminal.warn(reply["warnings"])
    if not no_wait:
        kb.finish(known=reply["warnings"])
    if as_json:
        terminal.print_json(reply)
    else:
        print(terminal.style(reply["id"]))
