"""Commands about what still holds."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from lorewell.cli import options, terminal, views
from lorewell.cli.session import session
from lorewell.cli.terminal import counted, style

app = Typer()


@app.command()
def brief(
    task: Annotated[str, Argument(metavar="TASK", help="What you are about to do, in quotes.")],
    files: Annotated[list[str] | None, Argument(metavar="FILE", help="The paths that it will touch.")] = None,
    token_budget: Annotated[int, Option(metavar="N", help="The most tokens of text.")] = 1500,
    project: Annotated[str | None, Option(metavar="NAME", help="Left out, the git repository's name.")] = None,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """Show the decisions, standards, errors and commitments that bear on a task."""
    from lorewell.cli.changes import top
    from lorewell.ingest.projects import project_at

    base, paths = top(), [Path(name).resolve() for name in files or ()]
    files = [(path.relative_to(base) if path.is_relative_to(base) else path).as_posix() for path in paths]

    with session(store, embeds=True, reads=True) as kb:
        project = project_at(kb.context.store, Path.cwd()) if project is None else project
        reply = kb.call("brief", task=task, files=files, token_budget=token_budget, project=project)
    terminal.print_json(reply) if as_json else print(terminal.clean(reply["text"]))
    terminal.warn(reply["warnings"])
    if reply["omitted"]:
        terminal.note(f"{reply['omitted']:,} more did not fit. Raise --token-budget.")


@app.command()
def stale(
    project: options.Project = None,
    limit: options.Limit = 20,
    store: options.Store = None,
    as_json: options.Json = False,
) -> None:
    """List the items whose evidence has changed, with the diffs."""
    with session(store, reads=True) as kb:
        reply = kb.call("stale", project=project, limit=limit)
    if as_json:
        terminal.print_json(reply)
        return
    for item in reply["results"]:
        print(style(item["id"], "cyan"), style(item["title"] or item["summary"][:80], bold=True), sep="  ")
        views.doubts(item)
    if reply["count"] == limit:
        terminal.note("There may be more. Raise --limit.")
    terminal.note("If one still holds, say so with `lorewell confirm ID`." if reply["results"] else "Nothing is stale.")


@app.command()
def confirm(id: options.Id, store: options.Store = None, as_json: options.Json = False) -> None:
    """Say that a stale item still holds."""
    with session(store, reads=True) as kb:
        reply = kb.call("confirm", id=kb.resolve(id))
    if as_json:
        terminal.print_json(reply)
    else:
        gone = [each["evidence"] for each in reply["cleared"] if each["state"] in ("removed", "deleted")]
        terminal.warn(f"{name} has gone, and is no longer cited. Give new evidence with put." for name in gone)
        outcome = "Confirmed" if reply["cleared"] else "It was not stale:"
        print(style(f"{outcome} {reply['id']}, which rests on {counted(len(reply['evidence']), 'citation')}"))
