"""Commands on single items."""

import sys
from typing import Annotated

from typer import Argument, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import Session, session
from lorewell.core.errors import InputError, LorewellError, NotFoundError, quote
from lorewell.core.types import Data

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
    evidence: Annotated[
        list[str] | None, Option(metavar="PLACE", help="What it rests on, such as src/a.py::name. May be repeated.")
    ] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Save a note, and print its id."""
    fields = {"id": id, "title": title, "summary": summary, "link": link, "created": created, "if_version": if_version}
    with session(store, embeds=True) as kb:
        content = options.text_or_stdin(text, kb.settings)
        report_saved(
            kb,
            kb.call("put", content=content, tags=options.tag_map(tags, project=project), evidence=evidence, **fields),
            as_json,
            no_wait,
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
def get(
    id: options.Id,
    raw: Annotated[bool, Option("--raw", help="Print only its content, exactly.")] = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show an item with its surroundings. ID@V{1} is its previous version."""
    with session(store, reads=True) as kb:
        if not (found := kb.call("get", id=kb.resolve(id))):
            raise NotFoundError(
                f"There is no item {quote(id)}. Look up its id with `lorewell find` or `lorewell list`."
            )
        if raw:
            print(terminal.clean(found["content"]) if sys.stdout.isatty() else found["content"], end="")
        else:
            _show(kb, found, as_json)


@app.command()
def now(
    text: Annotated[str | None, Argument(metavar="TEXT", help="What you are doing. Left out, show it.")] = None,
    tags: options.Tags = None,
    project: options.Project = None,
    move: Annotated[str | None, Option(metavar="ID", help="Move its versions, or those with the tags, here.")] = None,
    no_wait: options.NoWait = False,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show or set your current intentions."""
    wanted = options.tag_map(tags, project=project)
    if text is not None and move:
        raise InputError("now either sets a text or moves versions. Give one of them.")
    with session(store, embeds=text is not None, reads=text is None and not (move or wanted)) as kb:
        if move:
            report_saved(kb, {"warnings": []} | kb.call("move", name=move, tags=wanted), as_json, no_wait)
        elif text is not None or wanted:
            content = text and options.text_or_stdin(text, kb.settings)
            report_saved(kb, kb.call("put", id="now", content=content, tags=wanted), as_json, no_wait)
        elif (found := kb.call("get", id="now")) and found["content"]:
            _show(kb, found, as_json)
        else:
            print("{}" if as_json else "", end="\n" * as_json)
            terminal.note('Nothing is set. Say what you are doing with: lorewell now "..."')


@app.command()
def versions(
    id: options.Id, limit: options.Limit = 20, store: options.Store = None, as_json: options.Json = False
) -> None:
    """List an item's earlier versions."""
    with session(store, reads=True) as kb:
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


def _show(kb: Session, found: Data, as_json: bool) -> None:
    """The flow `get` supplies an item's surroundings. If someone has broken it, the item is still shown."""
    around: Data = {}
    try:
        around = {} if "@V{" in found["id"] else kb.flow("get", item_id=found["id"])
    except LorewellError as error:
        terminal.warn([f"The flow get failed. {error}"])
    around.pop("target", None)
    if as_json:
        terminal.print_json(around | found)
    else:
        views.item(found)
        views.surroundings(around)
